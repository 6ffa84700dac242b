"""TOML as people save it, and how its problems are shown."""

import codecs

import pytest

from cannonade_core.loading import as_github, as_json, as_text
from cannonade_core.loading.files.toml_document import parse
from cannonade_core.sim.values.problem import Problem

TEXT = 'name = "Möser"\nhealth = 3\n'


def read(content):
    return parse(
        "m", "x.toml", "x.toml", content if isinstance(content, bytes) else content.encode()
    )


@pytest.mark.parametrize(
    "content",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.encode("utf-32"),
        TEXT.encode("utf-16-le"),
        codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("\n", "\r").encode(),
    ],
)
def test_an_ordinary_file_reads_like_a_clean_one(content):
    document = read(content)
    assert (document.data, document.problems) == ({"name": "Möser", "health": 3}, [])
    assert document.place(("health",)) == (2, 1, 6)


def test_windows_1252_loads_with_a_warning_at_the_accent():
    document = read(TEXT.encode("cp1252"))
    (problem,) = document.problems
    assert document.data["name"] == "Möser"
    assert (problem.severity, problem.column, problem.hint) == ("warning", 10, "save it as UTF-8")


@pytest.mark.parametrize(
    ("line", "column", "corrected"),
    [
        ("name = “Mortar”", 8, 'name = "Mortar"'),
        ("reload = 1,5", 10, "reload = 1.5"),
        ("health = 1,000", 10, "health = 1000"),
        ("reload = .5", 10, "reload = 0.5"),
        ("reload = 2s", 11, "reload = 2"),
        ("reload: 2", 7, "reload = 2"),
        ("reload = 2;", 11, "reload = 2"),
        ("reload =\u00a02", 9, "reload = 2"),
        ("parked = True", 10, "parked = true"),
        ("name = Big gun", 8, 'name = "Big gun"'),
        ('name = "Big', 8, 'name = "Big"'),
        ("version = 1.0.0", 11, 'version = "1.0.0"'),
        ("colour = #aa00ff", 10, 'colour = "#aa00ff"'),
        (r'file = "sounds\zap.wav"', 15, 'file = "sounds/zap.wav"'),
        ("[behaviours.cannon", 1, "[behaviours.cannon]"),
    ],
)
def test_a_common_slip_is_shown_corrected(line, column, corrected):
    (problem,) = read(f"size = 1\n{line}\n").problems
    assert (problem.code, problem.line, problem.column) == ("syntax", 2, column)
    assert problem.hint == f"write: {corrected}"


def test_the_slips_of_one_file_are_told_together():
    assert [problem.line for problem in read("a = 1,5\nb = 2\nc = True\nb = 3").problems] == [
        1,
        3,
        4,
    ]


@pytest.mark.parametrize(
    ("key", "at_value", "place"),
    [
        (("é", "b"), False, (1, 17, 1)),
        (("é", "b"), True, (1, 21, 2)),
        (("t", "u", "rows", 1, 0), True, (4, 4, 1)),
        (("list", 1, "k"), False, (8, 1, 1)),
        (("t", "u", "absent"), False, (2, 4, 1)),
    ],
)
def test_columns_count_characters(key, at_value, place):
    text = '"é" = { a = "ü",b = 12 }\n[t.u]\nrows = [[1], # c\n  [2]]\n' + "[[list]]\nk = 1\n" * 2
    assert read(text).place(key, at_value=at_value) == place


def test_a_problem_as_text_json_and_github(mods):
    mods.add("m", {"buildings/x.toml": 'extends = "cannon"\n[behaviours.cannon]\nrelaod = 4'})
    problem = mods.problem()
    assert as_text(problem) == (
        'mods/m/buildings/x.toml:3:1: error[unknown-key]: the cannon behaviour has no "relaod"\n'
        "  3 | relaod = 4\n"
        '    | ^^^^^^ did you mean "reload"?'
    )
    assert as_json(problem) == {
        "severity": "error",
        "code": "unknown-key",
        "message": 'the cannon behaviour has no "relaod"',
        "hint": 'did you mean "reload"?',
        "mod": "m",
        "file": "mods/m/buildings/x.toml",
        "line": 3,
        "column": 1,
    }
    assert as_github(problem) == (
        "::error file=mods/m/buildings/x.toml,line=3,col=1,title=unknown-key::"
        'the cannon behaviour has no "relaod"%0Adid you mean "reload"?'
    )


def test_a_mods_text_cannot_steer_the_terminal_or_github():
    problem = Problem("error", "c", "[red]\x1b[2J\n::stop", file="a,b")
    assert as_text(problem) == "a,b: error[c]: [red]?[2J?::stop"
    assert as_github(problem) == "::error file=a%2Cb,title=c::[red]?[2J%0A::stop"


def test_a_long_line_is_cut_round_the_mistake():
    problem = Problem("error", "c", "m", None, None, "f", 1, 501, "x" * 500 + "BAD" + "x" * 500, 3)
    _, excerpt, underline = as_text(problem).split("\n")
    assert len(excerpt) < 120
    assert excerpt.index("BAD") == underline.index("^^^")
