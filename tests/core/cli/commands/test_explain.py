import tomllib

import pytest

PATCH = "mods/m/patches/base/buildings/cannon.toml"


@pytest.fixture
def patched(make_mod):
    make_mod("m", {PATCH.removeprefix("mods/m/"): "[behaviours.cannon]\nreload = { add = 1 }"})


def test_a_value_has_every_line_that_made_it(cannonade, patched):
    explained = cannonade("explain buildings cannon --format json").json
    first, last = explained["sources"]["behaviours.cannon.reload"]
    assert explained["value"]["behaviours"]["cannon"]["reload"] == 3
    assert (first["mod"], last) == ("base", {"mod": "m", "file": PATCH, "line": 2})


def test_the_text_is_toml_with_the_sources_as_comments(cannonade, patched):
    text = cannonade("explain building cannon").out
    (line,) = [line for line in text.splitlines() if "reload" in line]
    assert tomllib.loads(text)["behaviours"]["cannon"]["reload"] == 3
    assert "# <base>/buildings/cannon.toml:" in line
    assert line.endswith(f" -> {PATCH}:2")


def test_a_behaviour_is_explained_by_its_keys(cannonade):
    lines = [
        " ".join(line.split()) for line in cannonade("explain behaviours cannon").out.split("\n")
    ]
    assert "reload = 2 # Seconds between shots. (number above 0, up to 3600)" in lines


def test_a_misspelt_id_gets_a_suggestion(cannonade):
    ran = cannonade("explain buildings canon")
    assert ran.status == 2
    assert 'did you mean "cannon"?' in ran.err


def test_a_name_that_two_mods_have_is_answered_with_both(cannonade, make_mod):
    for mod in ("one", "two"):
        make_mod(mod, {"buildings/hut.toml": 'name = "Hut"'})
    ran = cannonade("explain buildings hut")
    assert ran.status == 2
    assert "one:hut, two:hut" in ran.err
