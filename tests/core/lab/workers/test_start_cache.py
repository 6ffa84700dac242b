"""A match that begins as a copy, with nobody watching, goes as one that is set up afresh."""

from dataclasses import replace

import pytest

from cannonade_core.api import Match, Setup
from cannonade_core.lab import scenario_store
from cannonade_core.lab.experiment import Experiment
from cannonade_core.lab.study import Study
from cannonade_core.lab.values.variations import Variations
from cannonade_core.lab.workers.games import Game
from cannonade_core.lab.workers.start_cache import StartCache
from cannonade_core.sim.replay import play_out


def experiment(content, scenario="flak_vs_cannons"):
    return Experiment(content.catalog, scenario_store.find(scenario, content), seeds=range(3))


def games(content, scenario="flak_vs_cannons"):
    asked = experiment(content, scenario)
    return [asked.game(battle, shares_start=True) for battle in asked.battles()]


@pytest.mark.parametrize("scenario", ["flak_vs_cannons", "heavy_vs_cannons"])
def test_a_shared_start_leads_to_the_same_battle(content, scenario):
    starts, watchdogs = StartCache(), []
    for game in games(content, scenario):
        shared, fresh = starts.match(content.catalog, game), Match(content.catalog, game.setup)
        play_out(shared)
        play_out(fresh)
        assert (shared.state_hash(), shared.log) == (fresh.state_hash(), fresh.log)
        watchdogs.append(shared.guard.watchdog)
    # Copies share a watchdog, so each side's layout was set up once.
    assert len(set(watchdogs)) == 2


def test_other_content_gets_a_start_of_its_own(content):
    starts, game = StartCache(), games(content)[0]
    starts.match(content.catalog, game)
    changed = Variations(content, ["cannon.health=77"]).at(()).catalog
    assert 77 in {entity.health for entity in starts.match(changed, game).entities}


def test_a_start_that_took_chance_is_not_shared(content):
    starts, setup = StartCache(), Setup("ai2", 1, ("knight", "knight"))
    for each in (setup, replace(setup, seed=2)):
        match = starts.match(content.catalog, Game(each, shares_start=True))
        assert match.state_hash() == Match(content.catalog, each).state_hash()


def test_no_start_is_shared_where_a_mods_python_could_read_the_seed(content, modded):
    for loaded, is_shared in ((content, True), (modded, False)):
        study = Study(experiment(loaded), Variations(loaded))
        assert {game.shares_start for _, game in study._battles([()])} == {is_shared}
