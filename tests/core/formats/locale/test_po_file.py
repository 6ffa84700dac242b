import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cannonade_core.api import Text
from cannonade_core.formats.locale.language import Language, number_marks
from cannonade_core.formats.locale.po_file import Unreadable, read_translations

PLURAL = 'msgid "{n} gun"\nmsgid_plural "{n} guns"\n'


def language(text, code="de"):
    messages, problems = read_translations(text.encode(), code)
    assert not problems
    return Language(code, messages, number_marks(code))


def test_plurals_follow_the_languages_rule():
    forms = 'msgstr[0] "{n} działo"\nmsgstr[1] "{n} działa"\nmsgstr[2] "{n} dział"\n'
    polish = language(PLURAL + forms, "pl")
    said = [polish.translate(Text.plural("{n} gun", "{n} guns", n)) for n in (1, 22, 5, 1.5)]
    assert said == ["1 działo", "22 działa", "5 dział", "1,5 działa"]


def test_texts_are_translated_as_arguments_and_strings_are_not():
    german = language('msgid "{a} or {b}"\nmsgstr "{b} oder {a}"\nmsgid "Red"\nmsgstr "Rot"')
    assert german.translate(Text("{a} or {b}", a=Text("Red"), b="Red {a}")) == "Red {a} oder Rot"
    assert german.translate(Text("{n:,.1f}", n=1234.5)) == "1.234,5"


def test_a_context_keeps_words_apart_and_a_fuzzy_one_stays_english():
    german = language(
        'msgctxt "key"\nmsgid "Home"\nmsgstr "Pos1"\n#, fuzzy\nmsgid "Home"\nmsgstr "Heim"'
    )
    assert german.translate(Text.in_context("key", "Home")) == "Pos1"
    assert german.translate(Text("Home")) == "Home"


@pytest.mark.parametrize(
    "wrong", ["{nmae}", "{name.__class__}", "{name[0]}", "{name:>999999999}", "{name", "{}", "weg"]
)
def test_a_wrong_placeholder_is_a_problem_at_its_line_and_costs_only_that_text(wrong):
    text = f'msgid "Red"\nmsgstr "Rot"\n\nmsgid "{{name}} is out"\nmsgstr "{wrong}"\n'
    messages, problems = read_translations(text.encode(), "de")
    assert [(each.code, each.line) for each in problems] == [("bad-placeholder", 5)]
    assert [*messages] == [(None, "Red")]


@pytest.mark.parametrize("template", ["{a.__class__}", "{a:>999999999}", "{a:{a}}", "{a[0]}"])
def test_a_template_reaches_no_further_than_its_arguments(template):
    assert str(Text(template, a="9")) == template


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ('msgid "Red"\nmsgstr "Rot', 2),
        ('msgid "Red"\nmsgstr „Rot“', 2),
        ('msgid "Red"\nmsgstr "Rot"\nmsgid "Red"\nmsgstr "Rouge"', 3),
        ('msgid ""\nmsgstr "Plural-Forms: nplurals=999999999; plural=0;"', 1),
        ('msgid ""\nmsgstr "Plural-Forms: nplurals=2; plural=1/n;"', 2),
        ('msgid ""\nmsgstr "Plural-Forms: nplurals=2; plural=exit();"', 2),
    ],
)
def test_a_broken_file_names_its_line(text, line):
    with pytest.raises(Unreadable) as caught:
        read_translations(text.encode(), "de")
    assert caught.value.problem.line == line


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_from_notepad_reads_like_a_clean_one(encoding):
    messages, _ = read_translations('msgid "Size"\r\nmsgstr "Größe"\r\n'.encode(encoding), "de")
    assert messages[None, "Size"].forms == ("Größe",)


LINES = [*PLURAL.split("\n"), 'msgstr "{n}"', 'msgstr[1] "a"', 'msgctxt "a"', '"a"', 'msgid ""']
LINES += ["#, fuzzy", '#~ msgid "a"', "#~ x", '#~| msgid "a"', "#: a:b", '"Language: x y\\n"']


@settings(max_examples=50)
@given(st.lists(st.sampled_from(LINES) | st.text(max_size=5), max_size=8))
def test_any_file_is_read_or_refused(lines):
    try:
        messages, _ = read_translations("\n".join(lines).encode(), "de")
    except Unreadable as error:
        assert error.problem.message
    else:
        assert Language("de", messages).translate(Text.plural("{n} gun", "{n} guns", 3))


@pytest.mark.parametrize(
    ("code", "written"), [("de", "1.234,5\xa0%"), ("fr", "1\u202f234,5\xa0%"), ("ja", "1,234.5%")]
)
def test_a_number_gets_its_languages_marks_and_space_before_a_percent_sign(code, written):
    assert language("", code).translate(Text("{share:,.1%}", share=12.345)) == written
