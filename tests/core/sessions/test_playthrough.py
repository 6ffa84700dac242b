from dataclasses import replace
from functools import partial

import pytest

from cannonade_core.api import Match, Setup
from cannonade_core.sessions.best_scores import best_scores, enter_score, score_of
from cannonade_core.sessions.playthrough import Playthrough, count_win, is_fair_win, take_reward
from cannonade_core.sessions.progress import BestScore, Progress, ProgressFile
from cannonade_core.sim.campaigns.entry import CampaignDef

LEVELS = {
    "a": 'carry = ["sunk"]\nrewards = ["x", "y"]\nstars.s.when.counter.name = "shots"',
    "b": "",
    "c": "",
    "new": "",
}


def campaign_of(workshop, *labels):
    levels = "".join(f'[levels.{each}]\nmode = "raid"\n{LEVELS[each]}\n' for each in labels)
    head = 'name = "War"\nupgrades = { x.name = "X", y.name = "Y" }\n'
    workshop.write("campaigns/war.toml", head + levels)
    return workshop.load().get(CampaignDef, "war")


def win(workshop, playthrough, label, **counters):
    match = Match(workshop.load(), replace(playthrough.setup(label, 0), counters=counters))
    match.finish([0])
    count_win(playthrough.campaign.levels[label], match, playthrough.progress)


def test_the_best_win_and_the_reward_are_carried_to_every_later_level(workshop):
    playthrough = Playthrough(campaign_of(workshop, "a", "b", "c"), Progress())
    assert (playthrough.open_levels, playthrough.counters("c")) == (["a"], {"x": 1})
    win(workshop, playthrough, "a", sunk=7, shots=1, score=10)
    win(workshop, playthrough, "a", sunk=2, score=50)
    take_reward(playthrough.campaign.id, "a", "y", playthrough.progress)
    assert (playthrough.stars("a"), playthrough.record("a").score, playthrough.current) == (
        2,
        50,
        "b",
    )
    assert playthrough.setup("c", 0).counters == {"sunk": 7, "y": 1}


def test_an_update_that_adds_and_reorders_levels_closes_none(workshop):
    playthrough = Playthrough(campaign_of(workshop, "a", "b", "c"), Progress())
    for label in "ab":
        win(workshop, playthrough, label)
    updated = Playthrough(campaign_of(workshop, "new", "b", "c", "a"), playthrough.progress)
    assert (updated.open_levels, updated.current) == (["new", "b", "c", "a"], "new")
    assert [updated.stars(label) for label in updated.open_levels] == [0, 1, 0, 1]


@pytest.mark.parametrize(
    ("changes", "fair"),
    [
        ({}, True),
        ({"players": ("warlord",)}, False),
        ({"players": ("human", "dormant")}, False),
        ({"rules": {"wall_seconds": 99}}, False),
    ],
)
def test_only_a_persons_win_on_the_levels_own_terms_is_fair(workshop, changes, fair):
    playthrough = Playthrough(workshop.load().get(CampaignDef, "coast"), Progress())
    match = Match(workshop.load(), replace(playthrough.setup("marsh", 0), **changes))
    match.finish([0])
    assert is_fair_win(match) == fair


def test_five_best_scores_are_kept_and_a_damaged_line_spoils_no_other(workshop, tmp_path):
    def line(mode, score, **changes):
        return score_of(ended(Match(workshop.load(), Setup(mode, **changes)), score))

    def ended(match, score):
        match.set_counter(0, "score", score)
        return match

    assert [line("duel", 5), line("single", 5, width=40)] == [None, None]
    path = tmp_path / "progress.toml"
    path.write_text('scores.m = [1, { score = 8 }, "x", { score = 6, date = 1 }]')
    file = ProgressFile(path)
    assert (len(file.problems), file.progress.scores["m"][1]) == (3, BestScore(score=6))
    for score in (3, 9, 1, 7):
        file.update(partial(enter_score, "m", line("single", score)))
    assert [each.score for each in best_scores("m", ProgressFile(path).progress)] == [9, 8, 7, 6, 3]


def test_a_stored_reward_that_the_level_lacks_is_reported(workshop):
    playthrough = Playthrough(campaign_of(workshop, "a", "b"), Progress())
    take_reward(playthrough.campaign.id, "a", "y", playthrough.progress)
    assert playthrough.problems == []
    take_reward(playthrough.campaign.id, "a", "Y", playthrough.progress)
    assert [p.message for p in playthrough.problems] == [
        'the level "a" has no reward "Y", so you have "x"'
    ]
