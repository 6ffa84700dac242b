import pickle

import pytest

from cannonade_core import loading
from cannonade_core.loading import Override, Refused, Setting, unbundle
from cannonade_core.loading.discovery.user_choices import choices_file

HEAD = 'id = "gun"\nversion = "1"\n'
SETTINGS = """
[settings.power]
default = 2
min = 1
max = 5
[settings.size]
default = "small"
choices = ["small", "large"]
[settings.rare]
default = false
"""
GUN = """
extends = "cannon"
health = { multiply = { setting = "power" } }
size = { setting = "size", values = { small = 1, large = 3 } }
tags = [{ setting = "size" }]
extra.gun.rare = { setting = "rare" }
"""


@pytest.fixture
def gun(mods):
    mods.write("gun/mod.toml", HEAD + SETTINGS)
    mods.write("gun/buildings/gun.toml", GUN)
    return mods


def store(mods, **values):
    loading.store_settings(next(mod for mod in mods.load().mods if mod.id == "gun"), values)


def numbers(catalog):
    gun = catalog.entries["buildings"]["gun:gun"]
    return gun.health, gun.size, gun.tags, gun.extra["gun"]["rare"]


def test_a_setting_stands_for_any_value_and_a_change_is_a_reload(gun):
    before = gun.clean().catalog
    assert numbers(before) == (80, 1, ("small",), False)
    assert before.settings == {"gun": {"power": 2, "size": "small", "rare": False}}
    store(gun, power=3, size="large", rare=True)
    content = gun.clean()
    assert numbers(content.catalog) == (120, 3, ("large",), True)
    assert "setting gun.power 2 -> 3" in content.changes
    assert gun.buildings["base:cannon"] is before.entries["buildings"]["base:cannon"]
    assert gun.clean().catalog is content.catalog
    assert content.explain("buildings", "gun").sources["health"][-1].settings == ("gun.power",)


def test_a_switch_deletes_a_slot_or_an_entry(gun):
    gun.write("gun/patches/base/buildings/wall.toml", 'behaviours.wall.delete.setting = "rare"')
    gun.write("gun/patches/base/buildings/heavy.toml", 'delete = { setting = "rare" }')
    gun.clean()
    assert "base:heavy" in gun.buildings
    assert gun.buildings["base:wall"].behaviours
    store(gun, rare=True)
    gun.clean()
    assert "base:heavy" not in gun.buildings
    assert not gun.buildings["base:wall"].behaviours


def test_extra_is_left_alone_in_a_mod_without_settings(mods):
    mods.add("m", {"buildings/a.toml": 'extends = "wall"\nextra.m.x = { setting = "power" }'})
    mods.clean()
    assert mods.buildings["m:a"].extra["m"]["x"] == {"setting": "power"}
    mods.write("m/buildings/a.toml", 'extends = "wall"\nhealth = { setting = "power" }')
    assert "[settings.power]" in mods.problem().hint


def test_overrides_and_bundles_carry_the_values(gun):
    store(gun, power=4)
    content = unbundle(pickle.loads(pickle.dumps(gun.clean().bundle())))
    assert numbers(content.catalog)[0] == 160
    doubled = Override("buildings", "gun", "health", {"multiply": 2})
    catalog = content.overridden([doubled, Override("settings", "gun", "power", 5.0)])
    assert (numbers(catalog)[0], catalog.settings["gun"]["power"]) == (400, 5)
    assert numbers(content.overridden([doubled]))[0] == 320
    with pytest.raises(Refused, match="from 1 to 5, not 6"):
        content.overridden([Override("settings", "gun", "power", 6)])


def test_a_setting_that_code_could_read_is_in_the_digest(gun):
    gun.write("gun/buildings/gun.toml", 'extends = "cannon"')
    plain = gun.clean().catalog.digest
    store(gun, power=3)
    assert gun.clean().catalog.digest == plain
    gun.write("gun/__init__.py", gun.mason)
    with_code = gun.clean().catalog.digest
    store(gun, power=4)
    assert gun.clean().catalog.digest != with_code


def test_stored_values_outlive_updates(gun):
    choices_file().parent.mkdir(exist_ok=True)
    choices_file().write_text('[enabled]\nother = false\n[trusted]\nother = ["sha256:0"]\n')
    store(gun, power=5)
    gun.write("gun/mod.toml", HEAD + SETTINGS.replace("max = 5", "max = 3"))
    problem = gun.problem()
    assert (problem.code, problem.severity) == ("unfit-setting", "warning")
    assert problem.excerpt == "power = 5"
    assert numbers(gun.content.catalog)[0] == 80
    store(gun, rare=True)
    gun.write("gun/mod.toml", HEAD + SETTINGS)
    assert numbers(gun.clean().catalog)[0] == 200
    loading.reset_settings("gun")
    assert numbers(gun.clean().catalog)[0] == 80
    assert "other = false" in choices_file().read_text()
    assert "sha256:0" in choices_file().read_text()


@pytest.mark.parametrize(
    ("line", "code", "hint"),
    [
        ('health = { setting = "pwer" }', "unknown-setting", '"power"'),
        ('health.add = { setting = "pwer" }', "unknown-setting", '"power"'),
        ('health = { setting = "power", add = 1 }', "unknown-key", "operand"),
        ('health = { setting = "size", value = {} }', "unknown-key", '"values"'),
        ('health = { setting = "size", values.small = 1 }', "missing-key", "each choice"),
        ('health = { setting = "size", values.smal = 1 }', "unknown-key", '"small"'),
        ('health = { setting = "size", values = [1, 2] }', "wrong-type", "large = ..."),
        ('health = { setting = "power", values.1 = 1 }', "unknown-key", "choices"),
        ('health = { setting = "size" }', "wrong-type", 'gun.size is "small"'),
    ],
)
def test_a_mistake_in_an_entry(gun, line, code, hint):
    gun.write("gun/buildings/gun.toml", f'extends = "cannon"\n{line}')
    problem = gun.problem()
    assert (problem.code, problem.line) == (code, 2)
    assert hint in problem.hint


@pytest.mark.parametrize(
    ("table", "code", "line"),
    [
        ("defualt = true", "unknown-key", 4),
        ("default = 2", "missing-key", 4),
        ("min = 3\nmax = 5\ndefault = 2", "out-of-range", 6),
        ("min = 3\nmax = 3\ndefault = 3", "out-of-range", 5),
        ('default = "2"\nmin = 1\nmax = 3', "unknown-key", 6),
        ('default = "smal"\nchoices = ["small"]', "bad-value", 4),
        ('default = "small"', "missing-key", 4),
        ("default = [1]", "wrong-type", 4),
        ("default = true\nrequires = []", "unknown-key", 5),
    ],
)
def test_a_mistake_in_the_manifest(mods, table, code, line):
    mods.write("gun/mod.toml", f"{HEAD}[settings.power]\n{table}")
    problem = mods.problem()
    assert (problem.code, problem.line) == (code, line)
    assert problem.hint


def test_the_validator_tries_the_ends_and_each_choice(gun):
    assert gun.clean().with_settings_tried().problems == ()
    gun.write("gun/mod.toml", HEAD + SETTINGS.replace("min = 1", "min = 0"))
    gun.write("gun/buildings/gun.toml", GUN.replace("large = 3", 'large = "3"'))
    problems = gun.clean().with_settings_tried().problems
    assert [(p.message.partition(",")[0], p.line) for p in problems] == [
        ("with gun.power = 0", 2),
        ('with gun.size = "large"', 3),
    ]


@pytest.mark.parametrize(
    ("keys", "start", "count"),
    [
        ({"default": 2, "min": 1, "max": 5}, (1, 2, 3), 5),
        ({"default": 1, "min": 0.5, "max": 2}, (0.5, 0.6, 0.7), 16),
        ({"default": 7, "min": 1, "max": 1000}, (1, 7, 10), 102),
        ({"default": 1, "min": 1, "max": 2, "step": 0.25}, (1, 1.25, 1.5), 5),
    ],
)
def test_the_steps_of_a_number(keys, start, count):
    offered = Setting(**keys).offered
    assert (offered[:3], len(offered)) == (start, count)
