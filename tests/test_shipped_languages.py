"""The translations that come with the game and its example mods."""

from pathlib import Path

import pytest

from cannonade_core.api import Text
from cannonade_core.formats.locale.po_file import key_of, read_catalog
from cannonade_core.loading import load
from cannonade_core.translating import updating
from cannonade_core.translating.collecting import collect

ROOT = Path(__file__).parents[1]
LANGUAGES = {"de": "Sprachmodell", "fr": "modèle de langage"}
FOLDERS = {"cannonade": ROOT / "data", **{mod.name: mod for mod in sorted(ROOT.glob("mods/*/"))}}


@pytest.fixture(scope="module")
def content():
    return load([*FOLDERS.values()][1:], trust=True, search=False)


@pytest.fixture(scope="module")
def texts(content):
    return {owner: collect(content, owner) for owner in FOLDERS}


@pytest.mark.parametrize("owner", FOLDERS)
def test_each_file_has_all_of_todays_text_and_none_that_is_gone(texts, owner):
    collected, folder = texts[owner], FOLDERS[owner].relative_to(ROOT)
    # Of any owner, since a patch takes over the label of each slot that it changes.
    in_use = {(text.context, text.template) for each in texts.values() for text in each.texts}
    assert collected.problems == []
    for code in {*LANGUAGES, *(path.stem for path in FOLDERS[owner].glob("locale/*.po"))}:
        path = folder / "locale" / f"{code}.po"
        command = f"uv run cannonade translate {folder.as_posix()} --language {code} --trust"
        assert (ROOT / path).exists(), f"run `{command}`, and translate {path}"
        catalog = read_catalog((ROOT / path).read_bytes(), code)
        messages = updating.update(catalog, collected)
        missing = [key_of(each)[1] for each in messages if not updating.is_translated(each)]
        assert not missing, f"run `{command}`, and fill in each empty msgstr of {path}"
        stale = [key[1] for key in catalog.obsolete if key not in in_use]
        assert not stale, f"run `{command}`, and delete the lines behind #~ at the end of {path}"


@pytest.mark.parametrize("code", LANGUAGES)
def test_no_translation_has_a_mistake_and_a_player_is_told_who_made_them(content, code):
    language, problems = content.locales.language(code)
    assert problems == []
    assert LANGUAGES[code] in language.translate(Text("translator-credits"))


def test_no_translation_goes_into_a_recording_or_to_a_guest(content):
    sent = [path for mod in content.bundle().mods for path in mod.files]
    assert "mod.toml" in sent and not [path for path in sent if path.endswith(".po")]
