from pathlib import Path

import pytest

from cannonade_core.api import Beam, Sound

LEGEND = {"t": "lightning:tower", "c": "cannon"}


@pytest.fixture(autouse=True)
def plugin(workshop):
    workshop.add(Path(__file__).parent.parent)


def lost(arena, tile):
    return arena[tile].definition.health - arena[tile].health


def test_a_bolt_leaps_twice_to_the_nearest_enemy_and_halves_each_time(workshop):
    arena = workshop.lay_out("t . . C c C . C C", LEGEND)
    arena.fire("t", (3, 0))
    assert [lost(arena, (x, 0)) for x in (3, 4, 5, 7, 8)] == [12, 0, 6, 3, 0]


def test_a_bolt_is_seen_and_heard(workshop):
    arena = workshop.lay_out("t . . C . C", LEGEND)
    arena.fire("t", "C")
    assert [beam.end[0] for beam in arena.events(Beam)] == [3.5, 5.5]
    assert [sound.cue for sound in arena.events(Sound)] == ["lightning:thunder"]


def test_the_tower_reloads_in_five_seconds(workshop):
    arena = workshop.lay_out("t . . 1", LEGEND)
    arena.command(0, "fire", "1")
    arena.run_until(lambda: arena.refusal(0, "fire", "1") is None)
    assert arena.match.tick == 150


def test_it_plays_alike_from_one_seed_in_a_copy_and_after_a_reload(workshop):
    workshop.check_conformance("lightning")
