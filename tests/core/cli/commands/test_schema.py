import json
import tomllib
from pathlib import Path

import pytest
from jsonschema import Draft7Validator

from cannonade_core.cli.commands.schema import write_schemas
from cannonade_core.loading import load

ROOT = Path(__file__).parents[4]
EXAMPLES = [*(ROOT / "mods").iterdir(), ROOT / "examples/lightning"]


@pytest.fixture(scope="module")
def content():
    return load(EXAMPLES, trust=True, search=False)


@pytest.fixture(scope="module")
def editors(content, tmp_path_factory):
    paths = write_schemas(content, tmp_path_factory.mktemp("schemas"))
    return {path.stem: Draft7Validator(json.loads(path.read_text())) for path in paths}


def test_every_file_that_we_ship_fits_its_schema(content, editors):
    for editor in editors.values():
        Draft7Validator.check_schema(editor.schema)
    checked = 0
    for mod in content.mods:
        for file in mod.path.rglob("*.toml"):
            data = tomllib.loads(file.read_text("utf-8"))
            kind = "mod" if file.name == "mod.toml" else data.get("select", {}).get("kind")
            if editor := editors.get(kind or file.parent.name):
                checked += 1
                assert [error.message for error in editor.iter_errors(data)] == [], file
    assert checked > 200


@pytest.mark.parametrize(
    ("text", "fits"),
    [
        ("health = { multiply = 1.5 }", True),
        ("behaviours.cannon = { delete = true }", True),
        ("behaviours.mason.radius = 2", True),
        ('behaviours.second = { kind = "weapons:cannon", reload = 1 }', True),
        ('behaviours.cannon = { kind = "flak", ceiling = 1 }', True),
        ("helth = 1", False),
        ("health = true", False),
        ("health = { times = 2 }", False),
        ("behaviours.cannon.relaod = 1", False),
        ("behaviours.cannon.ceiling = 1", False),
        ("behaviours.cannon.reload = -5", False),
        ('behaviours.second = { kind = "flak", reload = 1 }', False),
    ],
)
def test_an_editor_sees_mistakes_and_lets_operators_pass(editors, text, fits):
    assert editors["buildings"].is_valid(tomllib.loads(text)) == fits


def test_a_plugins_own_kind_of_entry_gets_a_schema(cannonade, make_mod):
    code = """
        from cannonade_core.api import Entry, hookimpl

        class Spell(Entry):
            folder = "spells"
            mana: int = 1

        @hookimpl
        def cannonade_entry_kinds():
            return [Spell]
    """
    make_mod("magic", {"__init__.py": code})
    assert cannonade("schema --out out --trust").status == 0
    assert "mana" in json.loads(Path("out/spells.json").read_text())["properties"]
