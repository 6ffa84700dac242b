from collections import Counter
from dataclasses import replace
from itertools import pairwise

import pytest

from cannonade_core.api import Match, Placement, Role, Setup, SetupError, steps

LEGEND = {
    "k": "castle",
    "c": "cannon",
    "h": "cannon22a",
    "f": "flak22",
    "s": "supply",
    "+": "castle",
}
FORT = """
    ..............
    .%%%%%%%%%%%%.
    .%KKK..C...S%.
    .%KKK.......%.
    .%KKK.......%.
    .%%%%%%%%%%%%.
    ..............
    ..............
    ..............
    ..............
    ..............
    .cccccc.......
"""


@pytest.fixture
def battle(workshop):
    """An endless battle in which seat 0 is a bot of a strategy, with these parameters."""

    def lay_out(board, kind="knight", **parameters):
        lines = "".join(f"{key} = {value!r}\n" for key, value in parameters.items())
        workshop.write("bots/it.toml", f'name = "It"\n[strategy]\nkind = "{kind}"\n{lines}')
        return workshop.lay_out(board, LEGEND, players=["test:it"])

    return lay_out


def shots(arena):
    return [command.tile for _, command in arena.match.log if command.action == "fire"]


def first_target(arena):
    arena.run_until(lambda: shots(arena), within=2)
    return arena[shots(arena)[0]]


@pytest.mark.parametrize("kind", ["knight", "warlord"])
@pytest.mark.parametrize(
    ("targets", "role"),
    [
        ("auto", Role.FIRES),
        ("guns", Role.FIRES),
        ("castles", Role.CASTLE),
        ("supply", Role.SUPPLIES),
        ("walls", Role.SEALS),
    ],
)
def test_a_bot_shoots_at_the_kind_that_it_is_told(battle, kind, targets, role):
    assert role in first_target(battle(FORT, kind, targets=targets)).roles


@pytest.mark.parametrize("targets", ["guns", "castles", "supply"])
def test_with_none_of_that_kind_left_it_shoots_at_walls(battle, targets):
    bare = FORT.replace("K", ".").replace("C", ".").replace("S", ".")
    assert Role.SEALS in first_target(battle(bare, targets=targets)).roles


def test_random_spreads_its_shots_over_all_that_the_enemy_has(battle):
    arena = battle(FORT, targets="random")
    owners = arena.match.board.owners.copy()
    arena.run(8)
    assert len(set(shots(arena))) > 8
    assert {owners[tile] for tile in shots(arena)} == {1}


def test_auto_takes_guns_then_the_weakest_castle_then_walls(battle):
    arena = battle(
        FORT.replace("S", ".").replace("KKK..C...", "KKK.C.KKK").replace("K.......", "K...KKK.")
    )
    gun, whole, weak = arena["C"], arena[3, 8], arena[9, 8]
    arena.match.damage(weak, 50)
    for target, spared in ((gun, weak), (weak, whole), (whole, arena["%"])):
        health = spared.health
        arena.run_until(lambda target=target: not target.alive)
        assert spared.health == health
    arena.run(3)
    assert len(arena.match.entities.with_role(Role.SEALS)) < 30


@pytest.mark.parametrize(("kind", "gap"), [("squire", 60), ("knight", 15), ("warlord", 15)])
def test_a_bot_fires_no_faster_than_its_pace(battle, kind, gap):
    arena = battle(FORT, kind)
    arena.run(10)
    assert {b - a for (a, _), (b, _) in pairwise(arena.match.log)} == {gap}


def test_a_poor_shot_strays_no_further_than_its_scatter(battle):
    arena = battle(FORT, targets="castles", accuracy=0, scatter=2)
    arena.run(6)
    assert {steps(tile, (3, 8)) for tile in shots(arena)} == {1, 2}


def test_dormant_does_nothing(battle):
    arena = battle(FORT, "dormant")
    arena.run(10)
    assert not arena.match.log


def test_warlord_counts_its_shells_in_the_air_where_knight_wastes_some(battle):
    fired = {}
    for kind in ("knight", "warlord"):
        arena = battle("cccccc" + "." * 30 + "C%", kind, targets="guns")
        arena.run_until(lambda arena=arena: not arena["C"].alive)
        fired[kind] = Counter(shots(arena))[arena.tile("C")]
    assert fired["knight"] > fired["warlord"] == 4


def test_warlord_makes_separate_holes_in_the_walls_that_hold_a_castle(battle):
    arena = battle(
        FORT.replace("..............\n    .ccc", "%%%%%%%%%%%%%%\n    .ccc"),
        "warlord",
        targets="walls",
    )
    arena.run_until(lambda: len(shots(arena)) == 4)
    holes = shots(arena)
    assert all(z >= 6 for _, z in holes)
    assert all(steps(a, b) > 1 for a, b in pairwise(holes))


def test_a_lone_gun_stops_feeding_flak_and_shoots_out_its_supply(battle):
    arena = battle("""
        .FF..........S
        .FF...........
        ..............
        ..............
        ..............
        ..............
        ..............
        .............c
    """)
    arena.run_until(lambda: not arena["S"].alive, within=15)
    assert arena["F"].lacks == "supply"


def test_it_passes_over_a_target_that_is_out_of_range(workshop):
    workshop.write("buildings/stub.toml", 'extends = "cannon"\nbehaviours.cannon.max_range = 5')
    arena = workshop.lay_out("c..%.........C", {"c": "test:stub"}, players=["knight"])
    arena.run(3)
    assert not arena["%"].alive


def test_it_spares_its_allies(workshop):
    arena = workshop.start("teams", players=["knight"] * 4, rules={"wall_seconds": 12})
    match = arena.match
    arena.run_until(lambda: match.phase.activity == "battle")
    owners = match.board.owners.copy()
    arena.run(5)
    fired = [command for _, command in match.log if command.action == "fire"]
    assert {command.seat for command in fired} == {0, 1, 2, 3}
    assert all(match.hostile(command.seat, owners[command.tile]) for command in fired)


def test_tactics_set_the_targets_of_each_seat(workshop):
    layout = (
        *(Placement("base:castle", seat, (3, 3 + 20 * seat)) for seat in (0, 1)),
        *(Placement("base:cannon", seat, (10, 4 + 20 * seat)) for seat in (0, 1)),
    )
    setup = Setup("sandbox", layout=layout, tactics=({"targets": "castles"}, {"targets": "guns"}))
    match = Match(workshop.load(), setup)
    match.advance(30)
    assert {(command.seat, command.tile) for _, command in match.log} == {
        (0, (4, 24)),
        (1, (10, 4)),
    }
    with pytest.raises(SetupError, match="targets"):
        Match(match.catalog, replace(setup, tactics=({"targets": "birds"},)))


def test_a_squires_stray_shots_never_land_on_a_castle(battle):
    arena = battle(FORT, "squire", accuracy=0, fire_interval=0.4)
    castle = arena["K"]
    arena.run(12)
    assert len(shots(arena)) > 25
    assert castle.health == castle.definition.health
