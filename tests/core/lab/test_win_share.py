from random import Random

import pytest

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
    assert (twice.games, twice.counted.seeds) == (200, 100)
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


def test_the_interval_covers_whatever_the_lost_games_would_have_been():
    share = won(43, 52)
    for seed in range(100, 128):
        share.add_lost(seed)
    assert (share.games, share.lost, share.mean) == (52, 28, 43 / 52)
    assert share.interval == (won(43, 80).interval[0], won(71, 80).interval[1])
    assert share.could_be_even
    assert not share.lost_could_decide
