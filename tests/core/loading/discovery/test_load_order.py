"""Which mods load, and in what order."""

import pytest

from cannonade_core.loading import Refused, disable, enable
from cannonade_core.loading.discovery.user_choices import choices_file


def order(mods):
    return [mod.id for mod in mods.clean().mods]


def test_the_base_game_comes_first_then_dependencies_then_ids(mods):
    mods.add("a", requires=["d"])
    mods.add("b", optional=["c", "absent"])
    mods.add("c")
    mods.add("d")
    assert order(mods) == ["recipes", "weapons", "base", "c", "b", "d", "a"]


def test_two_mods_that_are_optional_to_each_other_both_load(mods):
    mods.add("a", optional=["b"])
    mods.add("b", optional=["a"])
    assert order(mods)[-2:] == ["a", "b"]


def test_a_cycle_is_printed_and_dependants_follow(mods):
    mods.add("c", requires=["d"])
    mods.add("d", requires=["e"])
    mods.add("e", requires=["c"])
    mods.add("a", requires=["c"])
    assert mods.codes() == ["cycle", "left-out"]
    assert "c -> d -> e -> c" in mods.content.problems[0].message
    assert set(mods.states.values()) == {"blocked"}


@pytest.mark.parametrize(
    ("manifest", "code"),
    [
        ({"requires": ["fire>=1.10"]}, "wrong-version"),
        ({"optional": ["fire<1"]}, "wrong-version"),
        ({"requires": ["cannonade>=99"]}, "wrong-version"),
        ({"requires": ["fier"]}, "missing-mod"),
        ({"conflicts": ["fire"]}, "conflicting-mods"),
        ({"conflicts": ["base"]}, "conflicting-mods"),
    ],
)
def test_a_mod_whose_needs_are_not_met_is_blocked(mods, manifest, code):
    mods.add("fire", version="1.9")
    mods.add("m", **manifest)
    problem = mods.problem()
    assert (problem.code, problem.file, problem.line) == (code, "mods/m/mod.toml", 3)
    assert mods.states == {"fire": "loaded", "m": "blocked"}


def test_versions_that_fit_load(mods):
    mods.add("fire", version="1.10rc1")
    mods.add("m", requires=["fire >= 1.9, <2", "cannonade>=0.1"], conflicts=["fire<1"])
    assert order(mods)[-1] == "m"


def test_of_two_mods_that_conflict_with_each_other_the_first_loads(mods):
    mods.add("a", conflicts=["b"])
    mods.add("b", conflicts=["a"])
    mods.problem()
    assert mods.states == {"a": "loaded", "b": "blocked"}


def test_a_blocked_mod_still_has_its_typos_told(mods):
    mods.add("m", {"buildings/x.toml": 'extends = "torch"\nsise = 2'}, requires=["fire"])
    assert mods.codes() == ["missing-mod", "unknown-key"]


def test_a_requirement_comes_on_by_itself_unless_the_player_turned_it_off(mods):
    mods.add("fire", enabled_by_default=False)
    mods.add("m", requires=["fire"], enabled_by_default=False)
    *_, fire, mod = mods.clean().mods
    assert mods.states == {"fire": "disabled", "m": "disabled"}
    enable(mod)
    assert mods.clean().changes == ("mod fire loaded", "mod m loaded")
    disable(fire)
    assert "cannonade mods enable fire" in mods.problem().hint


def test_a_broken_mod_that_is_disabled_is_quiet(mods):
    mods.add("m", version="?")
    disable(mods.load().mods[-1])
    mods.clean()


def test_the_base_game_cannot_be_disabled(mods):
    with pytest.raises(Refused, match="base game"):
        disable(mods.clean().mods[0])


@pytest.mark.parametrize("damage", [b"\0\xff", b"enabled = 3", b"[enabled]\nm = 1"])
def test_damaged_choices_give_the_defaults_and_are_kept(mods, damage):
    mods.add("m")
    mods.write(choices_file(), damage)
    assert mods.problem().code == "bad-choices"
    disable(mods.content.mods[-1])
    mods.clean()
    assert mods.states == {"m": "disabled"}
    assert choices_file().with_suffix(".toml.1.bak").read_bytes() == damage


def test_a_choice_that_cannot_be_saved_says_so(mods):
    mods.add("m")
    mods.write("../home", "a file where the folder should be")
    with pytest.raises(Refused, match="cannot be written"):
        disable(mods.clean().mods[-1])


def test_choices_of_a_newer_format_are_left_alone(mods):
    mods.add("m")
    mods.write(choices_file(), text := "format = 2\nenabled.m = false")
    assert (mods.problem().code, mods.states) == ("newer-format", {"m": "loaded"})
    with pytest.raises(Refused, match="newer Cannonade"):
        disable(mods.content.mods[-1])
    assert choices_file().read_text() == text


def test_a_misspelt_table_of_choices_is_reported_and_stays_in_the_file(mods):
    mods.add("m")
    mods.write(choices_file(), "[enable]\nm = false")
    assert mods.problem().hint == 'did you mean "enabled"?'
    disable(mods.content.mods[-1])
    assert (mods.problem().code, mods.states) == ("unknown-key", {"m": "disabled"})
