"""Patches: their order, their conflicts, and who is blamed."""

import pytest

CANNON = "patches/base/buildings/cannon.toml"
GUNS = 'select = { kind = "buildings", tags = ["gun"] }\n'
BASE_BUILDINGS = ["base:cannon", "base:heavy", "base:wall"]


def test_a_child_follows_its_patched_parent(mods):
    mods.add("m", {CANNON: "health = 50"})
    mods.clean()
    assert mods.buildings["base:heavy"].health == 100


def test_patches_apply_in_load_order(mods):
    mods.add("a", {CANNON: "health = { add = 1 }"}, requires=["c"])
    mods.add("b", {CANNON: "health = { multiply = 2 }"})
    mods.add("c", {CANNON: "health = { multiply = 10 }"})
    mods.clean()
    assert mods.buildings["base:cannon"].health == 801


def test_a_patch_that_spoils_a_value_is_blamed_and_dropped_whole(mods):
    mods.add("a", {CANNON: "health = 99\n[behaviours.cannon]\nreload = { add = -7 }"})
    mods.add("b", {CANNON: "behaviours.cannon.reload = { multiply = 2 }"})
    problem = mods.problem()
    assert (problem.mod, problem.file, problem.line) == ("a", f"mods/a/{CANNON}", 3)
    assert "not -5" in problem.message
    assert (mods.buildings["base:cannon"].health, mods.cannon.reload) == (40, 4)


def test_a_patch_that_spoils_only_a_child_is_dropped(mods):
    mods.add("m", {CANNON: "health = 900000"})
    problem = mods.problem()
    assert problem.mod == "m"
    assert "base:heavy" in problem.message
    assert mods.buildings["base:heavy"].health == 80


def test_a_patch_that_fails_another_entrys_check_is_dropped(mods):
    mods.add("a", {CANNON: "health = 41"})
    mods.add("m", {CANNON: "size = 2"})
    mods.add("z", {"patches/base/buildings/wall.toml": "health = 3"})
    assert mods.problem().file == f"mods/m/{CANNON}"
    assert [building.health for building in mods.buildings.values()] == [41, 82, 3]


def test_an_entry_whose_recipe_clashes_with_base_is_the_one_left_out(mods):
    twin = (
        'name = "T"\nsize = 2\nrecipes.pattern.rows = [["cannon", "cannon"], ["cannon", "cannon"]]'
    )
    mods.add("a", {"buildings/twin.toml": twin})
    assert mods.problem().file == "mods/a/buildings/twin.toml"
    assert list(mods.buildings) == BASE_BUILDINGS


def test_a_patch_that_needs_a_broken_entry_is_dropped(mods):
    mods.add("m", {"projectiles/p.toml": "", CANNON: 'behaviours.cannon.projectile = "p"'})
    assert mods.codes()[-1] == "left-out"
    assert mods.cannon.projectile == "base:shell"


def test_every_mistake_of_a_patch_is_told(mods):
    mods.add("m", {CANNON: "helth = 1\nsize = 0\nbehaviours.cannon.damge = 9"})
    hints = [problem.hint for problem in mods.load().problems]
    assert hints == ['did you mean "health"?', None, 'did you mean "damage"?']


def test_a_patch_may_delete_its_target(mods):
    mods.add("m", {"patches/base/buildings/wall.toml": "delete = true"})
    mods.clean()
    assert "base:wall" not in mods.buildings


@pytest.mark.parametrize("target", ["projectiles/shell", "buildings/cannon"])
def test_what_is_still_needed_cannot_be_deleted(mods, target):
    mods.add("m", {f"patches/base/{target}.toml": "delete = true"})
    assert set(mods.codes()) == {"still-needed"}
    assert list(mods.buildings) == BASE_BUILDINGS


def test_an_entry_can_be_deleted_together_with_its_users(mods):
    mods.add("m", {"patches/disarm.toml": GUNS + "delete = true"})
    mods.clean()
    assert list(mods.buildings) == ["base:wall"]


def test_a_patch_may_replace_its_whole_target(mods):
    mods.add("m", {"patches/base/buildings/wall.toml": '[replace]\nname = "Hedge"'})
    mods.clean()
    assert (mods.buildings["base:wall"].name, mods.buildings["base:wall"].behaviours) == (
        "Hedge",
        {},
    )


def test_a_patch_for_an_absent_optional_mod_is_skipped(mods):
    mods.add("m", {"patches/fire/buildings/torch.toml": "health = 3"}, optional=["fire"])
    mods.clean()
    mods.add("fire", {"buildings/torch.toml": 'name = "Torch"'})
    mods.clean()
    assert mods.buildings["fire:torch"].health == 3


@pytest.mark.parametrize(
    ("path", "text", "hint"),
    [
        ("patches/base/buildings/canon.toml", "size = 1", '"base:cannon"'),
        ("patches/bsae/buildings/cannon.toml", "size = 1", '"base:cannon"'),
        ("patches/base/building/cannon.toml", "size = 1", '"buildings"'),
        ("patches/buildings/cannon.toml", "size = 1", CANNON),
        ("patches/cannon.toml", "size = 1", "add select"),
        ("patches/all.toml", 'select.kind = "bulidings"', '"buildings"'),
        ("patches/all.toml", GUNS.replace("gun", "guns"), '"gun"'),
        (CANNON, GUNS, "move it"),
        (CANNON, 'extends = "wall"', "of your own"),
        (CANNON, "behaviours.canon = { delete = true }", '"cannon"'),
        (CANNON, 'tags = { remove = ["gn"] }', '"gun"'),
    ],
)
def test_a_patch_that_misses_says_so(mods, path, text, hint):
    mods.add("m", {path: text})
    problem = mods.problem()
    assert problem.file == f"mods/m/{path}"
    assert hint in problem.hint


def test_select_patches_each_entry_once_after_inheritance(mods):
    mods.add("a", {"patches/guns.toml": GUNS + "health = { add = 1 }"})
    mods.add("z", {"buildings/x.toml": 'extends = "heavy"'})
    mods.clean()
    assert [building.health for building in mods.buildings.values()] == [41, 81, 10, 81]


def test_select_scales_a_slot_only_where_there_is_one(mods):
    mods.add(
        "m",
        {
            "patches/guns.toml": GUNS + "behaviours.cannon.damage = { multiply = 2 }",
            "buildings/x.toml": 'name = "X"\ntags = ["gun"]',
        },
    )
    mods.clean()
    assert (mods.cannon.damage, mods.buildings["m:x"].behaviours) == (20, {})


def test_a_select_that_spoils_one_entry_is_dropped_for_all(mods):
    mods.add("m", {"patches/guns.toml": GUNS + "health = { add = -50 }"})
    assert "base:cannon" in mods.problem().message
    assert mods.buildings["base:heavy"].health == 80


def test_two_unrelated_mods_that_replace_one_field_get_a_warning(mods):
    mods.add("a", {CANNON: "health = 1"})
    mods.add("b", {CANNON: "health = 2"})
    problem = mods.problem()
    assert (problem.severity, problem.code, problem.mod) == ("warning", "conflict", "b")
    assert problem.message == '"a" and "b" each set health of base:cannon; "b" wins, with 2'


def test_a_mod_that_names_both_settles_their_conflict(mods):
    mods.add("b", {CANNON: "health = 1"})
    mods.add("c", {CANNON: "health = 2"})
    mods.add("a", {CANNON: "health = 3"}, optional=["b", "c"])
    mods.clean()
    assert mods.buildings["base:cannon"].health == 3
