from math import log10
from random import Random

import pytest

from cannonade_core.lab.balance import Search
from cannonade_core.lab.experiment import Tally
from cannonade_core.lab.ratings import ratings
from cannonade_core.lab.win_share import Share


def share_of(seeds):
    """Each seed is the scores of its games."""
    share = Share()
    for seed, scores in enumerate(seeds):
        for score in scores:
            share.add(seed, score)
    return share


def won(wins, games):
    return share_of([[1]] * wins + [[0]] * (games - wins))


def test_single_games_give_agresti_and_coulls_interval():
    assert won(30, 100).interval == pytest.approx((0.2186, 0.3961), abs=1e-4)


def test_a_seeds_two_battles_are_one_sample():
    twice = share_of([[1, 1]] * 30 + [[0, 0]] * 70)
    assert (twice.games, twice.seeds) == (200, 100)
    assert twice.interval == pytest.approx(won(30, 100).interval)


def test_a_draw_is_half_a_win():
    assert share_of([[1, 0.5], [0.5, 0]]).mean == 0.5


def test_a_few_wins_prove_nothing_and_many_do():
    assert won(3, 3).could_be_even
    assert not won(10, 10).could_be_even


@pytest.mark.parametrize("truth", [0.1, 0.5, 0.8])
@pytest.mark.parametrize("shared_luck", [0, 0.5, 1])
def test_the_interval_holds_the_true_share_nineteen_times_in_twenty(truth, shared_luck):
    chance = Random(1)

    def seed():
        first = chance.random() < truth
        return first, first if chance.random() < shared_luck else chance.random() < truth

    intervals = [share_of(seed() for _ in range(30)).interval for _ in range(400)]
    assert sum(low <= truth <= high for low, high in intervals) >= 0.93 * 400


def test_ratings_are_on_the_elo_scale_about_a_mean_of_1500():
    strong, weak = ratings(2, {(0, 1): won(7500, 10_000)})
    assert strong.value - weak.value == pytest.approx(400 * log10(3), abs=0.1)
    assert strong.value + weak.value == pytest.approx(3000)
    assert strong.high - strong.value == pytest.approx(3.93, abs=0.02)


def test_a_bot_that_never_lost_has_a_finite_rating_above_the_rest():
    pairs = {(0, 1): won(0, 20), (0, 2): won(0, 20), (1, 2): won(0, 20)}
    first, second, third = (rating.value for rating in ratings(3, pairs))
    assert 500 < first < second < third < 2500


def test_with_no_games_all_are_rated_alike():
    assert [round(rating.value) for rating in ratings(2, {(0, 1): Share()})] == [1500, 1500]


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
