from math import log10

import pytest

from cannonade_core.lab.ratings import ratings
from cannonade_core.lab.win_share import Share


def won(wins, games, lost=0):
    share = Share()
    for seed in range(games):
        share.add(seed, seed < wins)
    for seed in range(lost):
        share.add_lost(games + seed)
    return share


def test_ratings_are_on_the_elo_scale_about_a_mean_of_1500():
    strong, weak = ratings(2, {(0, 1): won(7500, 10_000)})
    assert strong.value - weak.value == pytest.approx(400 * log10(3), abs=0.1)
    assert strong.value + weak.value == pytest.approx(3000)
    assert strong.high - strong.value == pytest.approx(3.93, abs=0.02)


@pytest.mark.parametrize("games", [4, 40])
def test_a_bot_that_never_lost_has_no_upper_limit(games):
    weak, strong = ratings(2, {(0, 1): won(0, games)})
    assert (weak.low, strong.high) == (None, None)
    assert weak.high < strong.value > strong.low


def test_an_interval_is_open_toward_every_bot_that_no_chain_of_points_reaches():
    pairs = {(0, 1): won(0, 20), (0, 2): won(0, 20), (1, 2): won(0, 20)}
    found = ratings(3, pairs)
    assert found[0].value < found[1].value < found[2].value
    assert [(r.low is None, r.high is None) for r in found] == [(1, 0), (1, 1), (0, 1)]
    assert not any(rating.is_open for rating in ratings(3, {**pairs, (0, 2): won(1, 20)}))


def test_lost_games_widen_an_interval_to_what_they_could_have_made_it():
    rating = ratings(2, {(0, 1): won(30, 40, lost=5)})[0]
    assert rating.low == pytest.approx(ratings(2, {(0, 1): won(30, 45)})[0].low)
    assert rating.high == pytest.approx(ratings(2, {(0, 1): won(35, 45)})[0].high)
