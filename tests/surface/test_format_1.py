"""What people wrote for the first release still loads and plays. Never edit format_1/ to pass."""

import shutil
import sys
from pathlib import Path

import pytest

from cannonade_arcade.settings import SettingsFile
from cannonade_core.api import Activity, BuildingDef, Placement, Role
from cannonade_core.cli import main
from cannonade_core.loading import load

FORMAT_1 = Path(__file__).parent / "format_1"
FOLDER, ZIP = FORMAT_1 / "fieldworks", FORMAT_1 / "isles-1.0.0.zip"


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("CANNONADE_HOME", str(shutil.copytree(FORMAT_1 / "home", tmp_path / "home")))
    monkeypatch.chdir(tmp_path)
    return tmp_path / "home"


def test_a_folder_a_zip_and_a_package_load_without_a_warning(monkeypatch):
    monkeypatch.syspath_prepend(FORMAT_1 / "site")
    try:
        content = load(mods=[FOLDER, ZIP], trust=True, search=False)
    finally:
        sys.modules.pop("cannonade_bugle", None)
    assert not content.problems
    forms = {mod.id: mod.form for mod in content.mods if mod.state == "loaded"}
    assert [forms[mod] for mod in ("fieldworks", "isles", "bugle")] == ["folder", "zip", "package"]
    assert "loud" in content.catalog.get(BuildingDef, "cannon").tags
    assert "earthwork" in content.catalog.get(BuildingDef, "wall").tags


def test_a_saved_scenario_is_fought(home, capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["lab", "--scenario=duel", "--runs=1", "--limit=5", "--jobs=1", "--format=json"])
    assert '"battles": 2' in capsys.readouterr().out


def test_settings_are_read_whole(home):
    file = SettingsFile(home / "settings.toml")
    settings = file.load()
    assert not file.problems
    assert (settings.quality, settings.controls["mouse"]["discard"]) == ("low", ("v",))


def test_choices_of_mods_are_kept(home):
    shutil.copytree(FOLDER, home / "mods" / "fieldworks")
    content = load()
    assert not content.problems
    assert [mod.state for mod in content.mods if mod.id == "fieldworks"] == ["disabled"]


def test_a_mine_harms_an_enemy_who_builds_next_to_it(workshop):
    workshop.add(FOLDER)
    arena = workshop.lay_out("1 m 2", {"m": "mine"})
    arena.match.spawn("cannon", 0, arena.tile("1"))
    arena.match.spawn("cannon", 1, arena.tile("2"))
    assert arena["1"].health - arena["2"].health == 30
    assert not arena["m"].alive


def test_soldiers_hack_their_way_to_a_castle(workshop):
    workshop.add(FOLDER)
    arena = workshop.lay_out(
        """
        . . . . K K K
        b . % . K K K
        . . . . K K K
        """,
        {"b": "barracks", "k": "castle"},
    )
    arena.run_until(lambda: arena["K"].hits, within=20)
    assert not arena["%"].alive


def test_three_in_a_row_fuse_into_a_gun_whose_shot_bounces(workshop):
    workshop.add(FOLDER)
    arena = workshop.lay_out("c 1 c . % % % % % % %", {"c": "cannon", "s": "skipper"})
    arena.fire(arena.match.build(Placement("cannon", 0, arena.tile("1"))), "%")
    arena.run(4)
    arena.assert_board(". s . . . % . % . % %")


def test_a_rule_set_gives_a_new_key_on_a_map_of_its_own(workshop):
    workshop.add(ZIP)
    arena = workshop.start("isles", players=["human", "dormant"], rules={"wall_seconds": 1})
    arena.run_until(lambda: arena.match.phase.activity == Activity.BATTLE)
    (castle,) = arena.match.entities.owned_by(0, Role.CASTLE)
    arena.match.damage(castle, 5)
    assert "h" in [control.button for control in arena.match.controls(0)]
    assert arena.refusal(0, "mend") == "Point at a building of yours"
    arena.command(0, "mend", castle)
    assert castle.health == castle.definition.health


def test_a_building_gives_a_new_key(workshop):
    workshop.add(FORMAT_1 / "site" / "cannonade_bugle")
    arena = workshop.lay_out("b . C", {"b": "bugler", "c": "cannon"})
    arena.command(0, "bugle/blow", "C")
    assert not arena.match.working(arena["C"])
    assert arena.refusal(0, "bugle/blow", "C") == "Out of breath"
