import json

import pytest

from cannonade_core.api import Command, Match, Setup, ticks
from cannonade_core.cli import main
from cannonade_core.formats.scenario import mirrored
from cannonade_core.lab.scenario_store import as_toml
from cannonade_core.loading import load

FILES = {
    "mod.toml": 'id = "raid"\nversion = "1"\n[settings.power]\ndefault = 50\nmin = 0\nmax = 99',
    "units/ogre.toml": """
        name = "Ogre"
        [behaviours.walker]
        speed = 8
        reload = 0.2
        damage = { setting = "power" }
    """,
    "scenarios/ogres.toml": """
        name = "Ogres"
        blue = [{ building = "castle", x = 13, z = 4 }, { unit = "ogre", x = 9, z = 9, width = 2 }]
        red = [{ building = "castle", x = 13, z = 23 }]
    """,
}


@pytest.fixture
def mod(tmp_path):
    for path, text in FILES.items():
        (tmp_path / "raid" / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "raid" / path).write_text(text)
    return tmp_path / "raid"


def test_units_are_laid_out_mirrored_edited_and_saved(mod):
    content = load([mod], search=False)
    assert content.ok
    catalog = content.catalog
    scenario = catalog.entries["scenarios"]["raid:ogres"]
    layout = scenario.layout(catalog)
    image = mirrored(layout[1], 30, catalog)
    assert (image.owner, image.tile, image.is_unit) == (1, (9, 20), True)
    assert scenario.with_layout(layout, catalog).layout(catalog) == layout
    assert 'unit = "raid:ogre"' in as_toml(scenario, content)
    battle = Match(catalog, Setup("sandbox", layout=layout), bots=False)
    battle.advance(ticks(60))
    assert battle.result.winners == (0,)
    editor = Match(catalog, Setup("sandbox", rules={"editing": True}, layout=layout), bots=False)
    tool = next(tool for tool in editor.tools() if tool.unit == "raid:ogre")
    editor.command(Command(1, tool.action, (3, 3), tool.value))
    editor.command(Command(0, "erase", (9, 9)))
    assert [(u.owner, u.tile) for u in editor.entities.units()] == [(0, (10, 9)), (1, (3, 3))]


def test_the_lab_sweeps_a_setting_and_sets_a_units_key(mod, capsys):
    words = ["lab", "--scenario", "ogres", "--mods", str(mod), "--runs", "2", "--jobs", "1"]
    words += ["--sweep", "settings.raid.power=0,60", "--set", "ogre.speed=9", "--limit", "20"]
    with pytest.raises(SystemExit):
        main([*words, "--format", "json"])
    results = json.loads(capsys.readouterr().out)["results"]
    assert [(each["blue"], each["draw"]) for each in results] == [(0, 4), (4, 0)]
