from concurrent.futures import Future

import pytest

from cannonade_core.lab import scenario_store
from cannonade_core.lab.errors import BadCall
from cannonade_core.lab.experiment import BattleTerms, Experiment
from cannonade_core.lab.reports import summary
from cannonade_core.lab.study import Study
from cannonade_core.lab.values.variations import Variations
from cannonade_core.lab.workers.dispatch import Workers
from cannonade_core.lab.workers.games import Outcome
from cannonade_core.sim.values.problem import Problem

BLUE, RED = (Outcome((seat,), 30, 1, ({}, {})) for seat in (0, 1))
LOST = Outcome(problems=(Problem("error", "mod-fault", "oops"),))
TERMS = BattleTerms()


def study_of(content, sets=(), swept=(), balance=None, terms=TERMS, seeds=1, swap=False):
    scenario = scenario_store.find("mirror_forts", content)
    experiment = Experiment(content.catalog, scenario, terms, range(seeds), swap)
    return Study(experiment, Variations(content, sets, swept, balance))


def run(study, outcome_of=lambda game: BLUE):
    """Run it with outcomes that the test chooses, and return the games that were asked for."""
    asked = []

    def submit(games):
        asked.extend(games)
        future = Future()
        future.set_result([outcome_of(game) for game in games])
        return future

    list(study.run(Workers(submit, 1)))
    return asked


@pytest.mark.parametrize(
    ("path", "values"),
    [
        ("modes.sandbox.seats.blue.player", ["dormant", "squire"]),
        ("scenarios.mirror_forts.depth", [40, 100]),
        ("castle.size", [2, 3]),
    ],
)
def test_each_point_of_a_sweep_plays_what_the_same_set_plays(content, path, values):
    swept = run(study_of(content, swept=[f"{path}={values[0]},{values[1]}"], swap=True))[1::2]
    assert swept == [run(study_of(content, [f"{path}={value}"], swap=True))[1] for value in values]
    assert swept[0].setup != swept[1].setup


@pytest.mark.parametrize(
    ("value", "terms"),
    [
        ("modes.sandbox.depth=40", BattleTerms()),
        ("modes.sandbox.limit_seconds=5", BattleTerms(limit=9)),
        ("bots.knight.targets=walls", BattleTerms(targets=("guns", "guns"))),
        ("modes.sandbox.seats.red.player=squire", BattleTerms((True, False))),
    ],
)
def test_a_value_that_something_else_replaces_is_refused(content, value, terms):
    with pytest.raises(BadCall, match="would have no effect"):
        study_of(content, [value], terms=terms)


def test_values_for_what_takes_no_part_are_named(content):
    used = "cannon.health=9;shell.stun=1;bots.knight.accuracy=1;scenarios.mirror_forts.width=31"
    unused = "heavy_shell.stun=1;bots.squire.accuracy=1;scenarios.flak_vs_cannons.width=31"
    names = ["base:flak_vs_cannons", "base:heavy_shell", "base:squire"]
    assert study_of(content, [used, unused]).unused == names


@pytest.mark.parametrize(
    ("outcomes", "share", "ahead", "verdict"),
    [
        ([BLUE] * 43 + [RED] * 9 + [LOST] * 28, 0.8269, None, "No verdict: the battles that were"),
        ([BLUE] * 43 + [RED] * 9 + [LOST], 0.8269, "blue", "Blue's layout is ahead."),
        ([LOST] * 4, None, None, "No verdict: no battle was counted."),
    ],
)
def test_there_is_no_verdict_that_lost_battles_could_overturn(
    content, outcomes, share, ahead, verdict
):
    study = study_of(content, seeds=len(outcomes))
    run(study, lambda game: outcomes[game.setup.seed])
    (result,) = summary.document(study)["results"]
    assert (result["share"], result["ahead"]) == (share, ahead)
    assert str(summary.verdict(study, study.tallies[0])).startswith(verdict)


def test_a_search_gives_no_crossing_that_lost_battles_could_move(content):
    def outcome_of(game):
        damage = game.overrides[0].value
        return BLUE if damage < 3 else RED if damage > 3 or not game.setup.seed else LOST

    study = study_of(content, balance="cannon.damage=1:5", seeds=4)
    run(study, outcome_of)
    assert summary.document(study)["balance"] is None
    assert summary.balance_verdict(study).startswith("No verdict")
