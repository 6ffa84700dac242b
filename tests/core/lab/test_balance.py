import pytest

from cannonade_core.lab.balance import Search
from cannonade_core.lab.experiment import Tally
from cannonade_core.lab.win_share import Share


def won(wins, games):
    share = Share()
    for seed in range(games):
        share.add(seed, seed < wins)
    return share


def searched(search, wins_at):
    tallies = []
    while values := search.next_values(tallies):
        tallies += [Tally((value,), share=won(wins_at(value), 100)) for value in values]
    return search.crossing(tallies), len(tallies)


def test_a_search_closes_in_on_a_step_in_whole_numbers():
    crossing, played = searched(Search(10, 80, whole=True), lambda v: 100 * (v < 33))
    assert (crossing.below, crossing.above, crossing.low, crossing.high) == (32, 33, 32, 33)
    assert played <= 10


def test_a_search_finds_where_a_slope_is_even_and_how_far_luck_reaches():
    crossing, _ = searched(Search(0.5, 3, whole=False), lambda v: min(round(v / 1.3 * 50), 100))
    assert crossing.value == pytest.approx(1.3, abs=0.02)
    assert crossing.low < 1.1 < 1.5 < crossing.high


def test_a_search_finds_a_crossing_that_the_ends_do_not_show():
    crossing, _ = searched(Search(0, 100, whole=True), lambda v: 90 if 40 < v < 60 else 10)
    assert crossing.value in (40, 41, 59, 60)


@pytest.mark.parametrize("wins", [0, 50, 70])
def test_a_share_that_stays_on_one_side_does_not_cross(wins):
    assert searched(Search(1, 9, whole=True), lambda v: wins) == (None, 5)
