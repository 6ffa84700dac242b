"""Inheritance, operators and names."""

import pytest

from cannonade_core.loading import Source

CHILD = 'extends = "cannon"\n'


def child(mods, text):
    mods.add("m", {"buildings/x.toml": CHILD + text})
    mods.clean()
    return mods.buildings["m:x"]


def test_a_child_holds_only_what_differs(mods):
    x = child(mods, "[behaviours.cannon]\nreload = 4")
    gun = x.behaviours["cannon"]
    assert (x.name, x.health, gun.reload, gun.damage) == ("Cannon", 40, 4, 10)
    assert (gun.projectile, gun.kind, gun.slot) == ("base:shell", "weapons:cannon", "cannon")


def test_recipes_draw_weight_and_parking_are_never_inherited(mods):
    mods.add(
        "m",
        {
            "buildings/x.toml": 'extends = "heavy"',
            "patches/base/buildings/heavy.toml": "parked = true\ndraw_weight = 2",
        },
    )
    mods.clean()
    x = mods.buildings["m:x"]
    assert (x.recipes, x.draw_weight, x.parked, x.size) == ({}, 0, False, 2)


@pytest.mark.parametrize(
    ("text", "key", "value"),
    [
        ("health = { multiply = 1.5 }", "health", 60),
        ("health = { add = 2, multiply = 2 }", "health", 82),
        ("health = { delete = true }", "health", 10),
        ("health = { replace = 7 }", "health", 7),
        ("size = { add = 1 }", "size", 2),
        ('tags = { append = ["a"], remove = ["gun"] }', "tags", ("a",)),
        ('tags = { append = ["gun"], remove = ["gun"] }', "tags", ("gun",)),
        ('tags = ["a"]', "tags", ("a",)),
        ("produces.wood = { add = 3 }", "produces", {"wood": 3}),
        ("behaviours.cannon = { delete = true }", "behaviours", {}),
    ],
)
def test_operators(mods, text, key, value):
    assert getattr(child(mods, text), key) == value


def test_replace_starts_a_table_afresh(mods):
    x = child(mods, "behaviours = { replace = { wall = {} } }")
    assert list(x.behaviours) == ["wall"]


def test_a_whole_number_rounds_once_at_the_end_and_half_up(mods):
    mods.add(
        "m",
        {
            "buildings/a.toml": 'name = "A"\nhealth = { multiply = 1.15 }',
            "buildings/b.toml": 'extends = "a"\nhealth = { multiply = 2 }',
            "buildings/c.toml": 'name = "C"\nhealth = { multiply = 1.25 }',
        },
    )
    mods.clean()
    assert [mods.buildings[f"m:{name}"].health for name in "abc"] == [12, 23, 13]


@pytest.mark.parametrize(
    ("text", "code", "words"),
    [
        ('health = { multiply = "2" }', "bad-operator", "multiply takes a number"),
        ("health = { multiply = true }", "bad-operator", "multiply takes a number"),
        ("health = { mutliply = 2 }", "bad-operator", 'did you mean "multiply"?'),
        ("health = { add = 1, append = [] }", "bad-operator", "cannot stand beside"),
        ("health = { append = [1] }", "bad-operator", "append cannot change health"),
        ("health = { delete = false }", "bad-operator", "only true"),
        ("health = { multiply = nan }", "out-of-range", "finite"),
        ("health = { multiply = 1e300 }", "out-of-range", "too large"),
        ("name = { add = 1 }", "bad-operator", "add cannot change name"),
        ("tags = { add = 1 }", "bad-operator", "is a list"),
        ('tags = { append = "a" }', "bad-operator", 'append = ["a"]'),
        ("parts = { add = 1 }", "no-value", "no value yet"),
        ("produces.max = 1", "reserved-word", "max"),
        ("health = true", "wrong-type", "whole number, not true"),
        ('health = "3"', "wrong-type", "leave out the quotes"),
        ("health = 0", "out-of-range", "at least 1, not 0"),
        ("draw_weight = inf", "out-of-range", "inf"),
        ("extra.m.x = nan", "out-of-range", "finite"),
        ('tags = "gun"', "wrong-type", '["gun"]'),
        ('behaviours.cannon.arc = "stepe"', "bad-value", 'did you mean "steep"?'),
        ("[behaviours.canon]", "unknown-kind", 'did you mean "cannon"?'),
        ('[[behaviours]]\nkind = "wall"', "wrong-type", "label"),
        ('behaviours.cannon.projectile = "shel"', "unknown-id", 'did you mean "shell"?'),
        ('model = "gone:tower"', "unknown-id", 'the mod "gone" is not loaded'),
        ('id = "y"', "unknown-key", "the file's name is the id"),
        ("delete = true", "unknown-key", "only a patch"),
        ("abstarct = true", "unknown-key", 'did you mean "abstract"?'),
        ("damge = 9", "unknown-key", 'did you mean "damage"? It belongs under [behaviours.cannon]'),
        ("radius = 9", "unknown-key", "under [behaviours.shield]"),
        ("behaviours.cannon.health = 9", "unknown-key", "above the first [heading]"),
        ("abstract = 1", "wrong-type", "true or false"),
    ],
)
def test_a_bad_value_is_one_error_on_its_line(mods, text, code, words):
    mods.add("m", {"buildings/x.toml": CHILD + text})
    problem = mods.problem()
    assert (problem.severity, problem.code, problem.mod, problem.line) == ("error", code, "m", 2)
    assert words in f"{problem.message} {problem.hint}"
    assert "m:x" not in mods.buildings


def test_a_misspelt_required_key_is_not_also_missing(mods):
    mods.add("m", {"buildings/x.toml": 'nmae = "X"'})
    assert mods.problem().hint == 'did you mean "name"?'


def test_a_slot_may_have_any_label_beside_its_kind(mods):
    x = child(mods, '[behaviours.second]\nkind = "cannon"\nprojectile = "shell"')
    assert [(b.slot, b.kind) for b in x.behaviours.values()] == [
        ("cannon", "weapons:cannon"),
        ("second", "weapons:cannon"),
    ]


def test_a_slot_that_changes_kind_keeps_what_the_new_kind_takes(mods):
    assert (
        child(mods, 'behaviours.cannon.kind = "wall"').behaviours["cannon"].kind == "weapons:wall"
    )


def test_extra_tables_are_free_and_merge(mods):
    mods.add(
        "m",
        {
            "buildings/a.toml": 'name = "A"\nextra.m = { max = 2, list = [1] }',
            "buildings/b.toml": 'extends = "a"\nextra.m.max = { add = 1 }',
        },
    )
    mods.clean()
    assert mods.buildings["m:b"].extra == {"m": {"max": 3, "list": [1]}}


def test_a_template_may_be_incomplete_and_is_not_in_play(mods):
    mods.add(
        "m",
        {
            "buildings/a.toml": "abstract = true\nhealth = 7",
            "buildings/b.toml": 'extends = "a"\nname = "B"',
        },
    )
    mods.clean()
    assert "m:a" not in mods.buildings
    assert mods.buildings["m:b"].health == 7


def test_a_template_is_checked_though_nothing_extends_it(mods):
    mods.add("m", {"buildings/a.toml": "abstract = true\nhealth = -1\nsise = 1"})
    assert mods.codes() == ["out-of-range", "unknown-key"]


def test_a_template_cannot_be_referred_to(mods):
    mods.add(
        "m",
        {
            "projectiles/p.toml": "abstract = true",
            "buildings/x.toml": CHILD + 'behaviours.cannon.projectile = "p"',
        },
    )
    assert mods.problem().code == "abstract-entry"


def test_extends_never_means_the_entry_itself(mods):
    mods.add("m", {"buildings/cannon.toml": CHILD + "health = { add = 1 }"})
    mods.clean()
    assert mods.buildings["m:cannon"].health == 41


def test_a_misspelt_parent_is_suggested(mods):
    mods.add("m", {"buildings/x.toml": 'extends = "canon"'})
    problem = mods.problem()
    assert (problem.column, problem.hint) == (11, 'did you mean "cannon"?')


def test_a_cycle_is_printed_once_and_dependants_follow(mods):
    parents = {"a": "b", "b": "a", "c": "a"}
    mods.add("m", {f"buildings/{k}.toml": f'extends = "{v}"' for k, v in parents.items()})
    assert mods.codes() == ["cycle", "left-out", "left-out"]
    assert "m:a -> m:b -> m:a" in mods.content.problems[0].message


def test_a_bad_entry_takes_out_what_depends_on_it_and_nothing_else(mods):
    mods.add(
        "m",
        {
            "projectiles/p.toml": 'extends = "shell"\nburn = -1',
            "buildings/a.toml": CHILD + 'behaviours.cannon.projectile = "p"',
            "buildings/b.toml": 'extends = "a"',
            "buildings/c.toml": CHILD,
        },
    )
    assert mods.codes() == ["out-of-range", "left-out", "left-out"]
    assert [name for name in mods.buildings if name.startswith("m:")] == ["m:c"]


def test_a_child_of_a_broken_parent_still_has_its_own_typos_told(mods):
    mods.add("m", {"buildings/a.toml": "name = ", "buildings/b.toml": 'extends = "a"\nsise = 1'})
    assert mods.codes() == ["syntax", "unknown-key", "left-out"]


def test_an_inherited_value_that_fails_only_in_the_child_is_blamed_on_the_child(mods):
    mods.add("m", {"buildings/x.toml": "behaviours.cannon.min_range = 99\n" + CHILD})
    mods.write("../base/buildings/cannon.toml", 'name = "C"\nbehaviours.cannon.max_range = 50')
    problem = mods.problem()
    assert (problem.mod, problem.file) == ("m", "mods/m/buildings/x.toml")


def test_a_bare_name_is_the_mods_own_then_its_dependencies_then_base(mods):
    shell = {"projectiles/shell.toml": 'extends = "shell"'}
    gun = {"buildings/x.toml": CHILD + 'behaviours.cannon.projectile = "shell"'}
    mods.add("own", shell | gun | {"buildings/y.toml": CHILD})
    mods.add("user", gun, requires=["own"])
    mods.add("stranger", gun)
    mods.clean()
    names = ("own:x", "user:x", "stranger:x", "own:y")
    shots = [mods.buildings[name].behaviours["cannon"].projectile for name in names]
    assert shots == ["own:shell", "own:shell", "base:shell", "base:shell"]


def test_a_name_that_two_dependencies_have_lists_both(mods):
    for name in "ab":
        mods.add(name, {"buildings/tower.toml": 'name = "T"'})
    mods.add("m", {"buildings/x.toml": 'extends = "tower"'}, requires=["a", "b"])
    assert mods.problem().message == '"tower" could mean a:tower or b:tower'


def test_a_name_of_an_undeclared_mod_says_what_to_declare(mods):
    mods.add("a", {"buildings/tower.toml": 'name = "T"'})
    mods.add(
        "m", {"buildings/x.toml": 'extends = "tower"', "buildings/y.toml": 'extends = "a:tower"'}
    )
    assert mods.codes() == ["unknown-id", "undeclared-dependency"]
    assert all('add "a" to requires' in problem.hint for problem in mods.content.problems)
    assert "m:y" in mods.buildings


def test_a_former_name_still_works_with_a_warning(mods):
    mods.add("a", {"buildings/new.toml": 'name = "N"\nrenamed_from = ["old"]'})
    mods.add(
        "m",
        {"buildings/x.toml": 'extends = "old"', "patches/a/buildings/old.toml": "health = 3"},
        requires=["a"],
    )
    assert mods.codes() == ["renamed", "renamed"]
    assert mods.buildings["m:x"].health == 3
    assert mods.content.catalog.find("buildings", "a:old") == "a:new"


def test_explain_gives_every_line_that_made_a_value(mods):
    mods.add("m", {"patches/base/buildings/cannon.toml": "\n# more\nhealth = { add = 10 }"})
    value, sources = mods.clean().explain("buildings", "heavy")
    assert value["health"] == 100
    assert value["behaviours"]["cannon"]["kind"] == "weapons:cannon"
    assert sources["health"] == (
        Source("base", "base/buildings/cannon.toml", 3),
        Source("m", "mods/m/patches/base/buildings/cannon.toml", 2),
        Source("base", "base/buildings/heavy.toml", 4),
    )
    assert "description" not in sources


def test_mistakes_in_three_files_are_told_in_one_run(mods):
    files = {
        "buildings/a.toml": "name = “A”",
        "patches/base/buildings/cannon.toml": "behaviours.cannon.reload = -5",
        "projectiles/b.toml": 'extends = "shel"',
    }
    mods.add("m", files)
    assert [problem.file for problem in mods.load().problems] == [f"mods/m/{f}" for f in files]


@pytest.mark.parametrize("operator", ["multiply = 2", "add = 1"])
def test_arithmetic_on_a_draw_weight_that_is_not_inherited_is_reported(mods, operator):
    mods.add("m", {"buildings/x.toml": f"{CHILD}draw_weight = {{ {operator} }}"})
    problem = mods.problem()
    assert (problem.code, problem.severity, problem.line) == ("no-value", "warning", 2)
    assert "never inherited" in problem.message
    assert "m:x" in mods.buildings


def test_a_patch_may_multiply_the_draw_weight_of_a_child(mods):
    patch = 'select.kind = "buildings"\ndraw_weight = { multiply = 2 }'
    mods.add("m", {"buildings/y.toml": CHILD, "patches/all.toml": patch})
    assert child(mods, "draw_weight = 3").draw_weight == 6
