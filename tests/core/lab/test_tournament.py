import pytest

from cannonade_core.lab.errors import BadCall
from cannonade_core.lab.tournament import Tournament
from cannonade_core.lab.values.changes import apply
from cannonade_core.lab.workers.games import Outcome
from cannonade_core.sim.values.problem import Problem


def draw(content, bots, mode="ai2", games=4):
    return [
        (f.seed, f.seating)
        for f in Tournament(content, apply(content, ()), bots, mode, games, 7).fixtures()
    ]


def test_each_seed_is_played_twice_with_the_seats_swapped(content):
    assert draw(content, ["knight", "squire"]) == [
        (7, (0, 1)),
        (7, (1, 0)),
        (8, (0, 1)),
        (8, (1, 0)),
    ]


def test_every_pair_meets(content):
    seatings = [seating for _, seating in draw(content, ["knight", "squire", "dormant"], games=1)]
    assert seatings == [(0, 1), (0, 2), (1, 2)]


def test_a_bot_against_itself_gets_a_new_seed_for_every_game(content):
    assert [seed for seed, _ in draw(content, ["knight", "base:knight"])] == [7, 8, 9, 10]


def test_allies_are_played_by_one_bot(content):
    held = Tournament(content, apply(content, ()), ["knight", "squire"], "teams", 1)
    (fixture,) = held.fixtures()
    assert len({(seat.team, fixture.seating[seat.index]) for seat in held.seats}) == 2


def test_a_mode_without_opponents_is_refused(content):
    with pytest.raises(BadCall, match="no opposing seats"):
        draw(content, ["knight", "squire"], "single")


def test_wins_go_to_the_bot_and_to_the_seat_and_a_faulted_game_to_nobody(content):
    held = Tournament(content, apply(content, ()), ["knight", "squire"], "ai2", 6)
    faulted = Outcome((0,), problems=(Problem("error", "mod-fault", "oops"),))
    outcomes = [Outcome((0,)), Outcome((1,)), Outcome((1,)), Outcome(()), Outcome(None), faulted]
    for fixture, outcome in zip(held.fixtures(), outcomes, strict=True):
        held.record(fixture, outcome)
    pairing = held.pairings[0, 1]
    assert (held.wins(0), held.wins(1), held.seat_wins) == (2, 1, [1, 2])
    assert (pairing.draws, pairing.unfinished, held.counted, held.faults.games) == (1, 1, 5, 1)
    assert pairing.share.mean == 0.6
    assert held.ratings() is None, "a defeat in the lost game would make the two even"
