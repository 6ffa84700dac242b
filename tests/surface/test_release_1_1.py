"""What the second release stored still opens whole. Never edit release_1_1/ to pass.

The game itself wrote `home/`: packed mods, a map from the editor, a scenario, choices of mods,
settings, progress and recordings.
"""

import json
import shutil
from pathlib import Path

import pytest

from cannonade_arcade.settings import SettingsFile
from cannonade_core.api import Match, Setup, SetupError, Terrain, Text
from cannonade_core.cli import main
from cannonade_core.lab import scenario_store
from cannonade_core.loading import load
from cannonade_core.sessions.playthrough import Playthrough
from cannonade_core.sessions.progress import ProgressFile
from cannonade_core.sim.campaigns.entry import CampaignDef

RELEASE = Path(__file__).parent / "release_1_1"
RESULTS = json.loads((RELEASE / "results.json").read_text("utf-8"))


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("CANNONADE_HOME", str(shutil.copytree(RELEASE / "home", tmp_path / "home")))
    monkeypatch.chdir(tmp_path)
    return tmp_path / "home"


@pytest.fixture(scope="module")
def content(tmp_path_factory):
    folder = tmp_path_factory.mktemp("release_1_1")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CANNONADE_HOME", str(shutil.copytree(RELEASE / "home", folder / "home")))
        patch.chdir(folder)
        yield load()


def test_every_mod_loads_with_its_trust_and_settings_and_no_warning(content):
    assert not content.problems
    stored = {file.stem for file in (RELEASE / "home/mods").iterdir()}
    assert stored <= {mod.id for mod in content.mods if mod.state == "loaded"}
    assert content.catalog.settings["contraptions"] == {"plenty": 2, "everywhere": True}


def test_every_mode_and_level_of_those_mods_is_played(content):
    catalog, stored = content.catalog, tuple(f"{f.stem}:" for f in RELEASE.glob("home/mods/*"))
    setups = [Setup(mode) for mode in catalog.entries["modes"] if mode.startswith(stored)]
    for campaign in catalog.of(CampaignDef).values():
        if campaign.id.startswith(stored):
            levels = Playthrough(campaign, ProgressFile(RELEASE / "home/progress.toml").progress)
            setups += [levels.setup(label, 0) for label in campaign.levels]
    assert len(setups) > 6
    for setup in setups:
        match = Match(catalog, setup)
        match.advance(300)
        assert (match.tick, match.problems) == (300, []), setup


def test_a_map_from_the_editor_has_what_was_painted(content):
    board = Match(content.catalog, Setup("duel", map="my_maps:my_fords")).board
    assert board.terrain[20, 0] == Terrain.HOLE
    assert board.layer("zone/ford")[20, 14]


def test_a_theme_and_a_translation_are_there(content):
    assert content.catalog.entries["themes"]["frostholm:midwinter"].paving.texture
    german, problems = content.locales.language("de")
    assert (german.translate(Text("The Sound")), problems) == ("Der Sund", [])


def test_a_scenario_keeps_its_unit(content):
    scenario = scenario_store.read(RELEASE / "home/scenarios/landing.toml", content)
    units = [placed.building for placed in scenario.layout(content.catalog) if placed.is_unit]
    assert units == ["base:foot_soldier"]


def test_settings_are_read_whole(home):
    file = SettingsFile(home / "settings.toml")
    settings = file.load()
    assert not file.problems
    assert (settings.language, settings.lean_in, settings.mouse_speed) == ("de", False, 2.5)
    assert (settings.online_name, settings.relay) == ("Blå", "relay.example:7778")
    assert settings.controls == {"mouse": {"ready": ("k",)}, "left_keys": {"more": ("h",)}}


def test_progress_opens_the_same_levels_with_the_same_rewards(home, content):
    file = ProgressFile(home / "progress.toml")
    coast = Playthrough(content.catalog.get(CampaignDef, "base:coast"), file.progress)
    assert [*file.problems, *coast.problems] == []
    assert (coast.stars("cove"), coast.reward("cove"), coast.current) == (3, "powder", "strand")
    assert file.progress.campaigns["base:coast"]["point"].carried == {"gold": 7}
    assert file.progress.wins == {"base:duel": {"base:squire": 2}}
    assert [best.score for best in file.progress.scores["base:single"]] == [4100]


@pytest.mark.parametrize("name", RESULTS)
def test_a_recording_ends_as_it_did_for_somebody_without_its_mods(name, home, capsys):
    shutil.rmtree(home / "mods")
    with pytest.raises(SystemExit, match="0"):
        main(["sim", "--replay", str(home / f"recordings/{name}.cannonade"), "--format=json"])
    result = json.loads(capsys.readouterr().out)
    statistics = [seat["statistics"] for seat in result["seats"]]
    assert result["ticks"] == RESULTS[name]["ticks"]
    for now, then in zip(statistics, RESULTS[name]["statistics"], strict=True):
        assert then.items() <= now.items()


def test_a_plugins_effect_sets_off_a_trigger_by_its_own_event(workshop):
    workshop.add(RELEASE / "toll")
    arena = workshop.lay_out("t . C . D", {"t": "tollgate", "c": "cannon", "d": "cannon"})
    arena.run(2)
    assert arena.match.counter(0, "coins") == 3
    assert (arena["C"].statuses, arena["D"].statuses) == (("toll:paid",), ())
    assert arena["D"].health - arena["C"].health == 5


def test_a_plugins_bot_takes_an_offer_and_its_rules_refuse_a_map(workshop):
    workshop.add(RELEASE / "toll")
    arena = workshop.start("harbours", players=["miser", "dormant"], map="fords")
    arena.run_until(lambda: arena.match.counter(0, "coins"), within=20)
    assert arena.match.counter(0, "walls_chosen") == 0
    drawing = "\n".join(" ".join(row) for row in ["." * 16] * 4 + ["....kkk........."] * 3)
    workshop.write(
        "maps/dry.toml",
        f'name = "Dry"\nmirror = "z"\nlegend.k.role = "castle"\n'
        f'drawing = """\n{drawing}\n{drawing[: 4 * 32]}"""',
    )
    with pytest.raises(SetupError, match="no water"):
        workshop.start("harbours", map="dry")
