from collections import Counter
from dataclasses import replace

import pytest

from cannonade_core.api import Activity, Arc, Match, outline
from cannonade_core.sessions.playthrough import Playthrough
from cannonade_core.sessions.progress import Progress
from cannonade_core.sim.campaigns.entry import CampaignDef

BEACH = """
    ~~~~~~~~
    ~~~~~~~~
    ........
    ........
    ........
    ..kkk...
    ..kkk.#.
    c.kkk...
"""


def test_endless_waves_are_mixed_come_one_by_one_and_grow(workshop):
    rules = {"waves": (1, 2), "escorts": {"base:lander": (0, 1)}, "growth": 1, "wall_seconds": 1}
    match = workshop.start("endless", rules=rules).match
    waves, ticks = [Counter() for _ in range(4)], set()
    while match.phase.round < 4:
        match.advance(9999, until=lambda: match.entities.units() or match.phase.round > 3)
        for unit in match.entities.units():
            waves[match.phase.round][unit.definition.name] += 1
            ticks.add(match.tick)
            match.remove(unit)
        for shot in list(match.shots.values()):
            match.down(shot)
    assert waves[1:] == [{"Ship": 1}, {"Ship": 2, "Lander": 1}, {"Ship": 4, "Lander": 2}]
    assert (len(ticks), match.result) == (10, None)


def test_a_lander_puts_soldiers_ashore_who_march_on_the_castle(workshop):
    arena = workshop.lay_out(BEACH, {"k": "castle", "c": "cannon"})
    arena.match.spawn_unit("lander", None, (3, 7))
    arena.run(25)
    assert [unit.definition.name for unit in arena.match.entities.units()] == ["Foot soldier"] * 3
    assert arena["k"].health < 120


def test_a_soldier_blocks_walls_and_dies_when_he_is_walled_in(workshop):
    match = workshop.start("single").match
    soldier = match.spawn_unit("foot_soldier", None, (10, 2))
    assert not match.rules.free_tiles(0, match)[10, 2]
    for tile in outline((9, 1), 3):
        match.spawn("wall", 0, tile)
    match.advance(90)
    assert not soldier.alive


def test_a_fire_ships_crater_burns_for_two_rounds(workshop):
    arena = workshop.lay_out(BEACH, {"k": "castle", "c": "cannon"})
    match, free = arena.match, []
    match.launch("pitch", arena["c"], (6, 1), 10, Arc(5))
    for round in (2, 3, 4):
        arena.run(60)
        free.append(match.rules.free_tiles(0, match)[6, 1])
        match.begin_phase(match.phase.name, Activity.BATTLE, round, None)
    assert free == [False, False, True]


@pytest.mark.parametrize("campaign", ["lessons", "coast"])
def test_the_warlord_wins_every_level_of_the_base_game(workshop, campaign):
    playthrough = Playthrough(workshop.load().get(CampaignDef, campaign), Progress())
    for label in playthrough.campaign.levels:
        match = Match(workshop.load(), replace(playthrough.setup(label, 0), players=("warlord",)))
        match.advance(30 * 600)
        assert (label, match.problems, match.result and match.result.winners) == (label, [], (0,))
