from pathlib import Path

import pytest

from cannonade_core.api import ModeDef
from cannonade_core.sim.maps.checks import maps_for

MOD = Path(__file__).parents[2] / "examples" / "honey"
LEGEND = {"h": "hive", "b": "bee", "w": "wasp", "s": "smoker", "p": "peashooter", "*": "flower"}


@pytest.fixture(autouse=True)
def _honey(workshop):
    workshop.add(MOD)


def honey(arena):
    return [arena.match.counter(seat, "honey") for seat in (0, 1)]


@pytest.mark.parametrize(("robber", "expected"), [(".", [1, 0]), ("W", [0, 1])])
def test_a_bee_brings_honey_home_unless_a_wasp_robs_it(workshop, robber, expected):
    board = f"""
        h h h . . . . . . . . . . . {robber}
        h h h b . . . . . . . * . . .
        h h h . . . . . . . . . . . .
    """
    arena = workshop.lay_out(board, LEGEND)
    arena.run(10)
    assert honey(arena) == expected


def test_smoke_spares_comb(workshop):
    arena = workshop.lay_out("s . . . . 1 % P", LEGEND)
    arena.fire("s", "1")
    arena.run(2)
    assert (arena["%"].statuses, arena["P"].statuses) == ((), ("honey:drowsy",))


def test_bots_fill_the_jars_with_nothing_of_the_base_games_on_the_board(workshop):
    arena = workshop.start("honey_war", players=["queen", "queen"], seed=3)
    match = arena.match
    match.advance(400 * 30)
    assert str(match.result.reason) == "The jars are full"
    assert {entity.definition.id.partition(":")[0] for entity in match.entities} == {"honey"}
    assert workshop.problems() == []
    assert not list(MOD.rglob("*.py"))


def test_it_keeps_to_its_own_mode_and_map(workshop):
    match = workshop.start("duel").match
    assert not [name for name in match.stock.buildings if name.startswith("honey:")]
    mode = match.catalog.get(ModeDef, "honey_war")
    assert [each.id for each in maps_for(mode, match.catalog)] == ["honey:flower_beds"]
