"""Subclasses of Classic."""

import numpy as np
import pytest

from cannonade_classic import Classic
from cannonade_core.api import NOBODY, Activity, Command, PhaseBegan, Sealing


@pytest.fixture
def variant(workshop, write_mod):
    def variant(rules, players=("human", "human")):
        write_mod("modes/variant.toml", 'extends = "classic:classic"\nrules.kind = "variant"')
        workshop.register(variant=rules)
        return workshop.start("variant", players=players)

    return variant


def reach(arena, name):
    arena.run_until(lambda: arena.match.phase.name == name)
    return arena


def accepted(arena, action):
    match = arena.match
    tiles = np.ndindex(match.board.shape)
    return [tile for tile in tiles if match.judge(Command(0, action, tile)) is None]


@pytest.mark.parametrize("method", ["free_tiles", "reach"])
def test_nothing_is_built_where_a_subclass_forbids_it(variant, method):
    def nowhere(self, seat, match):
        return np.zeros(match.board.shape, bool)

    arena = reach(variant(type("Barren", (Classic,), {method: nowhere})), "build")
    assert not accepted(arena, "place")


def test_a_subclass_says_how_many_cannons_there_are(variant):
    class Generous(Classic):
        def allowance(self, seat, match):
            return 4 - len(match.entities.owned_by(seat, "fires"))

    arena = reach(variant(Generous), "cannons")
    while arena.match.seats[0].hand:
        arena.command(0, "place", accepted(arena, "place")[0])
    assert len(arena.match.entities.owned_by(0, "fires")) == 4


def test_a_subclass_says_which_gun_fires(variant):
    class Truce(Classic):
        def gun_for(self, seat, match, tile):
            return None

    arena = reach(variant(Truce, ("knight", "knight")), "battle")
    assert arena.refusal(0, "fire", (5, 5)) == "No cannon is ready"


def test_a_subclass_says_what_seals(variant):
    class Leaky(Classic):
        def sealing(self, seat, match):
            return Sealing(np.zeros(match.board.shape, bool), diagonal=False)

    assert (reach(variant(Leaky), "battle").match.ground() == NOBODY).all()


def test_a_subclass_says_whose_territory_is_whose(variant):
    class Landless(Classic):
        def ground(self, match):
            return np.full(match.board.shape, NOBODY)

    arena = reach(variant(Landless, ("knight", "knight")), "tally")
    assert [seat.statistics["score"] for seat in arena.match.seats] == [0, 0]


@pytest.mark.parametrize("before", ["battle", "build", "cannons"])
def test_a_subclass_puts_a_phase_of_its_own_before_any_other(variant, before):
    class Market(Classic):
        def open_phase(self, match, name, round):
            if name == before:
                match.begin_phase("market", Activity.WAIT, round, match.after(5))
                self.wake_at(match, match.phase.ends)
            else:
                super().open_phase(match, name, round)

    arena = reach(variant(Market), "market")
    assert str(arena.match.hud(0).title) == "Market"
    assert arena.refusal(0, "fire", (5, 5)) == "That cannot be done now"
    assert arena.match.controls(0) == [] and arena.match.marks(0)
    reach(arena, before)
    assert [began.name for began in arena.events(PhaseBegan)][-3:] == ["market", "ready", before]


@pytest.mark.parametrize("during", ["nomination", "cannons", "battle", "build", "tally"])
def test_a_second_start_goes_back_to_nomination(variant, during):
    class Again(Classic):
        def on_wake(self, match, alarm):
            if alarm == "again":
                self.start(match)
            else:
                super().on_wake(match, alarm)

    arena = reach(variant(Again), during)
    match = arena.match
    match.rules.wake_at(match, match.tick + 1, "again")
    arena.run(1)
    assert (match.phase.name, match.phase.round) == ("nomination", 0)
    arena.command(0, "choose", match.hud(0).stops[1])
    assert reach(arena, "tally").match.phase.round == 1
