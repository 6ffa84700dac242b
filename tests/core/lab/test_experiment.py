import pytest

from cannonade_core.lab import scenario_store
from cannonade_core.lab.errors import BadCall
from cannonade_core.lab.experiment import Battle, BattleTerms, Experiment, Row, Tally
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
    assert (tally.battles, tally.share.counted.seeds, tally.share.mean) == (4, 2, 1)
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


def test_no_seat_has_an_edge_because_a_swapped_battle_is_the_mirror_image(content):
    """A building of even size has no middle tile, so an aim may favour one side of the board."""
    scenario = scenario_store.find("heavy_vs_cannons", content)
    experiment, flights = Experiment(content.catalog, scenario, BattleTerms((True, False))), []
    for swapped in (False, True):
        match = experiment.start(Battle(1, swapped))
        match.advance(300, until=lambda match=match: match.shots)
        (shot,) = match.shots.values()
        x, z = shot.target
        flights.append((x, scenario.depth - 1 - z if swapped else z, shot.arrives - shot.departs))
    assert flights[0] == flights[1]
