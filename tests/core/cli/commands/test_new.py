import json
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from jsonschema import Draft7Validator

from cannonade_core.api import BotDef, Match, ModeDef, Setup
from cannonade_core.cli.commands.new import Template
from cannonade_core.loading import load


def is_dealt(catalog):
    return Match(catalog, Setup("versus")).stock.buildings["fresh:fresh"].draw_weight > 0


IN_PLAY = {
    "map": lambda catalog: catalog.entries["maps"]["fresh:fresh"].seats == 2,
    "theme": lambda catalog: "fresh:fresh" in catalog.entries["themes"],
    "campaign": lambda catalog: len(catalog.entries["campaigns"]["fresh:fresh"].levels) == 3,
    "building": is_dealt,
    "effect": is_dealt,
    "behaviour": is_dealt,
    "bot": lambda catalog: catalog.get(BotDef, "fresh").strategy.kind == "fresh:fresh",
    "ruleset": lambda catalog: catalog.get(ModeDef, "fresh").listed,
}


@pytest.mark.parametrize("template", Template)
def test_a_new_mod_is_valid_trusted_and_in_play_with_its_schemas(cannonade, template):
    assert cannonade("new fresh --template", template).status == 0
    content = load()
    assert content.problems == ()
    assert IN_PLAY[template](content.catalog)
    for file in Path("mods/fresh").rglob("*.toml"):
        text = file.read_text("utf-8")
        schema = file.parent / text.splitlines()[0].removeprefix("#:schema ")
        Draft7Validator(json.loads(schema.read_text())).validate(tomllib.loads(text))


def test_the_tests_of_every_pip_template_pass(cannonade):
    for template in Template:
        cannonade(f"new my_{template} --pip --template {template}")
    ran = subprocess.run([sys.executable, "-m", "pytest", "mods"], capture_output=True, text=True)
    assert ran.returncode == 0, ran.stdout
    assert all(f"test_my_{template}.py ." in ran.stdout for template in Template)


def test_an_existing_folder_is_left_alone(cannonade, make_mod):
    mod = make_mod("mine")
    assert cannonade("new mine").status == 2
    assert [path.name for path in mod.iterdir()] == ["mod.toml"]


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("Fire Tower", "cannonade new fire_tower"),
        ("../up", "cannonade new up"),
        ("[red]x", "cannonade new red_x"),
        ("a" * 300, "up to 64"),
        ("nul", "reserved"),
        ("core", "reserved"),
        ("weapons", "already a mod"),
    ],
)
def test_a_name_that_cannot_be_is_refused_and_nothing_is_made(cannonade, name, advice):
    ran = cannonade("new", name)
    assert ran.status == 2
    assert advice in ran.err
    assert not list(Path().iterdir())


def test_making_a_mod_runs_no_other_untrusted_code(cannonade, make_mod):
    make_mod("stranger", {"__init__.py": "open('ran', 'w').close()"})
    assert cannonade("new fresh --template behaviour").status == 0
    assert not Path("ran").exists()


def test_a_place_that_cannot_be_written_is_an_error_in_words(cannonade):
    Path("mods").touch()
    ran = cannonade("new fresh")
    assert ran.status == 1
    assert "cannot be made" in ran.err
