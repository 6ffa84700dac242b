import csv
from contextlib import closing

import pytest

from cannonade_core.lab import scenario_store
from cannonade_core.lab.errors import BadCall
from cannonade_core.lab.experiment import Battle, BattleTerms, Experiment, Row, Tally
from cannonade_core.lab.reports.csv_log import CsvLog
from cannonade_core.lab.workers.games import Outcome
from cannonade_core.sim.mechanics.behaviour import Role
from cannonade_core.sim.replay import play_out


def played(content, name, terms=BattleTerms(), seeds=range(1, 3)):  # noqa: B008
    experiment = Experiment(content.catalog, scenario_store.find(name, content), terms, seeds)
    for battle in experiment.battles():
        match = experiment.start(battle)
        play_out(match)
        yield Row.of(battle, Outcome.of(match, 30, 0))


def test_a_swap_puts_blues_layout_on_reds_side_in_red(content):
    experiment = Experiment(content.catalog, scenario_store.find("heavy_vs_cannons", content))
    guns = experiment.start(Battle(1, swapped=True)).entities.with_role(Role.FIRES)
    assert [(gun.definition.id, gun.owner, gun.tile) for gun in guns[:2]] == [
        ("base:cannon22a", 0, (18, 10)),
        ("base:cannon", 1, (10, 19)),
    ]


def test_winner_statistics_targets_and_dormancy_follow_the_layout(content):
    terms = BattleTerms(bots=(True, False), targets=("castles", "walls"))
    tally = Tally()
    for row in played(content, "heavy_vs_cannons", terms):
        blue, red = row.statistics
        assert (row.winner, blue["hits"], red) == ("blue", 12, {"castles_lost": 1})
        tally.add(row)
    assert (tally.battles, tally.share.seeds, tally.share.mean) == (4, 2, 1)
    assert tally.seat_wins == [2, 2]


def test_a_battle_that_reaches_the_limit_is_a_draw(content):
    rows = played(content, "mirror_forts", BattleTerms(limit=3))
    assert {(row.winner, row.seconds) for row in rows} == {("draw", 3)}


def test_mirror_forts_is_its_own_mirror_image_and_mostly_has_a_winner(content):
    rows = list(played(content, "mirror_forts", seeds=range(1, 16)))
    assert [row.seconds for row in rows[::2]] == [row.seconds for row in rows[1::2]]
    assert sum(row.winner == "draw" for row in rows) <= len(rows) / 4


def test_a_side_without_a_castle_is_no_battle(content):
    scenario = scenario_store.find("mirror_forts", content).model_copy(update={"red": ()})
    with pytest.raises(BadCall, match="Red has no castle"):
        Experiment(content.catalog, scenario).start(Battle(1))


def test_text_that_looks_like_a_formula_stays_text_in_the_csv():
    with closing(CsvLog(["=a.b", "a.c"], ["shots"])) as log:
        log.add(Row(Battle(1, True, ("=1+1,x", -2)), "red", 1.5, ({"shots": 3}, {})))
        assert list(csv.reader(log.text().splitlines())) == [
            ["'=a.b", "a.c", "seed", "swapped", "winner", "time", "b_shots", "r_shots"],
            ["'=1+1,x", "-2", "1", "true", "red", "1.50", "3", "0"],
        ]
