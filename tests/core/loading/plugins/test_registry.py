"""A mod's code: importing it, its hooks, and its faults."""

import random
import sys
from importlib import import_module

import pytest

from cannonade_core.loading.plugins import load_guard

HEAD = "from cannonade_core.api import *\nfrom pydantic import *\n"


def hook(name, body, arguments="", mark="@hookimpl"):
    return f"{HEAD}{mark}\ndef {name}({arguments}):\n    {body}\n"


def behaviour(body):
    registered = hook("cannonade_behaviours", 'return {"thing": Thing}')
    return f"{registered}class Thing(Behaviour):\n" + "".join(f"    {line}\n" for line in body)


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(load_guard, "PATIENCE", 0.2)


@pytest.mark.parametrize(
    ("line", "code"),
    [("1 / 0", "mod-fault"), ("raise SystemExit(3)", "mod-exit"), ("def (:", "python-syntax")],
)
def test_a_mod_that_fails_on_import_leaves_the_healthy_one_running(mods, line, code):
    mods.add("bad", {"__init__.py": "from . import part", "part.py": f"X = 1\n{line}"})
    mods.add("good", {"__init__.py": mods.mason})
    mods.add("user", requires=["bad"])
    assert mods.codes() == [code, "left-out"]
    fault = mods.content.problems[0]
    assert (fault.mod, fault.file, fault.line) == ("bad", "mods/bad/part.py", 2)
    assert mods.states == {"bad": "broken", "good": "loaded", "user": "blocked"}
    assert not [name for name in sys.modules if name.startswith("cannonade_bad")]


def test_an_endless_import_is_stopped(impatient, mods):
    mods.add("m", {"__init__.py": "while True: pass"})
    problem = mods.problem()
    assert (problem.code, problem.file) == ("endless-loop", "mods/m/__init__.py")


def test_a_fault_in_a_zip_shows_its_line(mods):
    mods.zip("m.zip", {"mod.toml": 'id = "m"\nversion = "1"', "__init__.py": "X = 1\nY = X / 0"})
    problem = mods.problem()
    assert (problem.file, problem.line, problem.excerpt) == (
        "mods/m.zip/__init__.py",
        2,
        "Y = X / 0",
    )


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_code_saved_on_windows_runs_and_its_fault_shows_its_line(mods, encoding):
    mods.add("m", {"__init__.py": 'X = "é"\r\nY = X / 0\r\n'.encode(encoding)})
    problem = mods.problem()
    assert (problem.code, problem.line, problem.excerpt) == ("mod-fault", 2, "Y = X / 0")


def test_a_mod_with_broken_code_still_has_its_data_checked(mods):
    mods.add(
        "m", {"__init__.py": "1 / 0", "buildings/x.toml": 'name = "X"\nsise = 1\n[behaviours.mine]'}
    )
    assert mods.codes() == ["mod-fault", "unknown-key"]


def test_each_mod_gets_its_own_modules_and_the_standard_library_is_untouched(mods):
    for name in "ab":
        code = "import random as standard\nfrom . import util, random"
        mods.add(name, {"__init__.py": code, "util.py": f"NAME = {name!r}", "random.py": ""})
    mods.clean()
    assert [import_module(f"cannonade_{name}").util.NAME for name in "ab"] == ["a", "b"]
    assert import_module("cannonade_a").standard is random is sys.modules["random"]
    assert not list(mods.root.rglob("__pycache__"))


def test_a_zipped_mod_can_be_imported_by_one_that_requires_it_also_late(mods):
    files = {"mod.toml": 'id = "z"\nversion = "1"', "__init__.py": "A = 1", "deep/late.py": "B = 2"}
    mods.zip("z.zip", files)
    mods.add("a", {"__init__.py": "from cannonade_z import A"}, requires=["z"])
    mods.clean()
    assert import_module("cannonade_z.deep.late").B == 2


def test_a_print_on_import_stays_out_of_the_results(mods, capsys):
    mods.add("m", {"__init__.py": "print('hello')"})
    mods.clean()
    assert capsys.readouterr() == ("", "hello\n")


@pytest.mark.parametrize(
    ("source", "code", "words"),
    [
        (hook("cannonade_behaviors", "return {}"), "unknown-hook", '"cannonade_behaviours"'),
        (hook("behaviours", "return {}"), "unknown-hook", '"cannonade_behaviours"'),
        (hook("cannonade_behaviours", "return {}", mark=""), "missing-hookimpl", "@hookimpl"),
        (hook("cannonade_event", "pass", "evnt"), "bad-hook", '"event"'),
        (hook("cannonade_event", "yield", mark="@hookimpl(wrapper=True)"), "bad-hook", "wrapper"),
        (hook("cannonade_behaviours", "pass"), "bad-hook", "must return a dict"),
        (hook("cannonade_behaviours", "return {'a': int}"), "bad-hook", "subclass of Behaviour"),
        (hook("cannonade_behaviours", "return {'A b': Behaviour}"), "bad-id", "lower-case"),
        (hook("cannonade_entry_kinds", "return [Entry]"), "bad-hook", "folder"),
        (behaviour(["max: int = 1"]), "reserved-word", '"max"'),
    ],
    ids=lambda value: value[-20:],
)
def test_a_mistaken_hook_is_told_at_its_name_with_the_fix(mods, source, code, words):
    mods.add("m", {"__init__.py": source})
    problem = mods.problem()
    assert (problem.code, problem.file, problem.line, problem.column) == (
        code,
        "mods/m/__init__.py",
        4,
        5,
    )
    assert words in f"{problem.message} {problem.hint}"


@pytest.mark.parametrize(
    ("files", "hint"),
    [
        ({"__init__.py": "import util", "util.py": ""}, "from . import util"),
        ({"__init__.py": "import cannonade_fire"}, 'add "fire" to requires'),
        (
            {"__init__.py": "from . import hooks", "hooks.py": hook("cannonade_event", "pass")},
            "from .hooks import cannonade_event",
        ),
    ],
)
def test_a_mistaken_import_says_the_fix(mods, files, hint):
    mods.add("m", files)
    assert hint in mods.problem().hint


def test_hooks_run_in_load_order(mods):
    mods.add("a", {"__init__.py": hook("cannonade_damage", "return 1")}, requires=["b"])
    mods.add("b", {"__init__.py": hook("cannonade_damage", "return damage", "damage")})
    chain = mods.clean().catalog.hooks["cannonade_damage"]
    assert [(link.mod, link(damage=5)) for link in chain] == [("b", 5), ("a", 1)]


@pytest.mark.parametrize(
    ("line", "code", "file"),
    [
        ("raise ValueError('too many')", "bad-value", "buildings/x.toml"),
        ("raise KeyError", "mod-fault", "__init__.py"),
        ("raise SystemExit", "mod-exit", "__init__.py"),
    ],
)
def test_a_validator_that_fails_takes_out_only_its_entry(mods, line, code, file):
    body = ["n: int = 1", "@field_validator('n')", "def check_n(cls, n):", f"    {line}"]
    x = 'name = "X"\nbehaviours.thing = { n = 2 }'
    mods.add(
        "m",
        {"__init__.py": behaviour(body), "buildings/x.toml": x, "buildings/y.toml": 'name = "Y"'},
    )
    problem = mods.problem()
    assert (problem.code, problem.file) == (code, f"mods/m/{file}")
    assert "m:y" in mods.buildings


def test_a_default_name_is_as_seen_from_the_mod_that_declares_it(mods):
    shell = {"projectiles/shell.toml": 'extends = "shell"'}
    mods.add("a", shell | {"__init__.py": behaviour(["shot: ProjectileId = 'shell'"])})
    mods.add("m", shell | {"buildings/x.toml": 'name = "X"\n[behaviours.thing]'}, requires=["a"])
    mods.clean()
    assert mods.buildings["m:x"].behaviours["thing"].shot == "a:shell"


def test_remove_compares_names_by_what_they_mean(mods):
    code = behaviour(["shuns: tuple[BuildingId, ...] = ('wall', 'cannon')"])
    x = 'name = "X"\nbehaviours.thing.shuns = { remove = ["base:wall"], append = ["x"] }'
    mods.add("m", {"__init__.py": code, "buildings/x.toml": x})
    mods.clean()
    assert mods.buildings["m:x"].behaviours["thing"].shuns == ("base:cannon", "m:x")


def test_a_new_kind_of_entry_has_inheritance_and_patches(mods):
    kind = "class Spell(Entry):\n    folder = 'spells'\n    power: int = 1\n"
    mods.add(
        "a",
        {
            "__init__.py": hook("cannonade_entry_kinds", "return [Spell]") + kind,
            "spells/a.toml": "power = 2",
        },
    )
    mods.add(
        "m",
        {"spells/b.toml": 'extends = "a"', "patches/a/spells/a.toml": "power = { add = 1 }"},
        requires=["a"],
    )
    assert mods.clean().catalog.entries["spells"]["m:b"].power == 3


def test_a_plugins_check_points_at_the_line_and_drops_the_patch(mods):
    finding = "Finding('buildings', b.id, 'health', 'unlucky', 'not 13')"
    check = f"return [{finding} for b in catalog.of(BuildingDef).values() if b.health == 13]"
    mods.add("a", {"__init__.py": hook("cannonade_checks", check, "catalog")})
    mods.add("m", {"patches/base/buildings/wall.toml": "size = 1\nhealth = 13"})
    problem = mods.problem()
    assert (problem.code, problem.mod, problem.line) == ("unlucky", "m", 2)
    assert mods.buildings["base:wall"].health == 10


def test_a_finding_on_a_value_from_another_mod_points_at_extends(mods):
    finding = "Finding('buildings', 'm:x', 'health', 'unlucky', 'not 40')"
    check = f"return [{finding}] * ('m:x' in catalog.of(BuildingDef))"
    x = 'size = 1\nextends = "cannon"'
    mods.add(
        "m", {"__init__.py": hook("cannonade_checks", check, "catalog"), "buildings/x.toml": x}
    )
    problem = mods.problem()
    assert (problem.mod, problem.line) == ("m", 2)
    assert problem.hint == "health comes from base/buildings/cannon.toml:3"


@pytest.mark.parametrize(("body", "code"), [("1 / 0", "mod-fault"), ("return ['bad']", "bad-hook")])
def test_a_check_that_fails_takes_nothing_out(mods, body, code):
    mods.add("m", {"__init__.py": hook("cannonade_checks", body)})
    assert (mods.problem().code, len(mods.buildings)) == (code, 3)


def test_a_strategy_is_a_bot_at_once(mods):
    code = (
        hook("cannonade_strategies", "return {'old_fox': Fox}") + "class Fox(Strategy):\n    'Sly.'"
    )
    mods.add("m", {"__init__.py": code})
    bot = mods.clean().catalog.entries["bots"]["m:old_fox"]
    assert (bot.name, bot.description, bot.strategy.kind) == ("Old fox", "Sly.", "m:old_fox")
