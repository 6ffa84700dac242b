"""The keys that Duel is made of, each in a mode that has no other."""

from collections import Counter

import numpy as np
import pytest

from cannonade_conquest import Conquest
from cannonade_conquest.phases.placing import deal
from cannonade_core.api import Activity, PieceDef, Role, Sealing, Terrain, regions

ARM, BATTLE = Activity.ARM, Activity.BATTLE
BATTERY = "######\n#cc..#\n######"
RINGED = "#####\n#+++#\n#+++#\n#+++#\n#####\n"
YARDS = """
    .........  .  .........
    .........  .  .........
    ..#####..  .  ..%%%%%..
    ..#kkk#..  .  ..%KKK%..
    ..#kkk#..  .  ..%KKK%..
    ..#kkk#..  .  ..%KKK%..
    ..#####..  .  ..%%%%%..
    .*.......  .  .........
    .........  .  .........
"""


def reach(arena, activity, round):
    match = arena.match
    match.advance(
        10**6, until=lambda: (match.phase.activity, match.phase.round) == (activity, round)
    )
    return match


def scores(match):
    return [seat.statistics.get("score", 0) for seat in match.seats]


def test_a_check_pays_for_ground_and_castles_and_more_each_round(conquest):
    arena = conquest(
        RINGED, BATTLE, scoring={"tile_points": 1, "castle_points": 100, "growth": 0.5}
    )
    assert scores(arena.match) == [218, 109]
    assert scores(reach(arena, BATTLE, 2)) == [218 + 327, 109 + 164]


def test_only_a_hit_on_an_enemys_wall_pays(conquest):
    arena = conquest("#%*", BATTLE, scoring={"wall_points": 5})
    for target in "#%*K":
        arena.match.damage(arena[target], 10, attacker=0)
    assert scores(arena.match) == [5, 0]


@pytest.mark.parametrize(
    ("board", "points", "winners", "reason"),
    [
        (RINGED, 10, (0,), "Won on points, 40 to 20"),
        (RINGED, 0, (0,), "Level on points, and won on castles, 2 to 1"),
        ("%%%\n%.%\n%%%", 10, (1,), "Level on points and castles, and won on ground, 10 to 9"),
        (".", 10, (), "Level on points, castles and ground"),
    ],
)
def test_the_last_round_is_walls_only_and_then_decides(conquest, board, points, winners, reason):
    match = reach(conquest(board, scoring={"last_round": 2, "castle_points": points}), ARM, 2)
    assert (match.phase.name, match.phase.round) == ("walls", 2)
    assert (match.result.winners, str(match.result.reason)) == (winners, reason)


def test_when_both_fail_at_one_check_the_score_decides(conquest):
    arena = conquest(YARDS, BATTLE, homes=False, scoring={"wall_points": 1})
    arena.match.damage(arena["#"], 10, attacker=1)
    arena.match.remove(arena["%"])
    assert reach(arena, BATTLE, 2).result.winners == (1,)


def test_clocks_and_caps_move_each_round_as_far_as_their_limits(conquest):
    pressure = {"wall_cut_seconds": 10, "shortest_wall_seconds": 30, "parts": 2}
    arena = conquest(BATTERY, pressure={**pressure, "battle_gain_seconds": 20})
    rounds = []
    for round in (1, 2, 3):
        walls = arena.match.phase if round == 1 else reach(arena, Activity.BUILD, round).phase
        parts = arena.match.rules.allowance(1, arena.match)
        battle = reach(arena, BATTLE, round).phase
        rounds.append(((walls.ends - walls.began) / 30, (battle.ends - battle.began) / 30, parts))
    assert rounds == [(45, 30, 6), (35, 50, 8), (30, 60, 10)]


def test_pieces_grow_but_a_side_that_is_behind_gets_easier_ones_and_more_parts(conquest):
    arena = conquest(
        RINGED,
        scoring={"castle_points": 1},
        pressure={"piece_growth": 1},
        comeback={"easier_rounds": 1, "parts": 3},
    )
    match = reach(arena, Activity.BUILD, 2)

    def singles(seat):
        sizes = Counter()
        for _ in range(1000):
            deal(match.rules, seat, match)
            sizes[len(match.catalog.get(PieceDef, match.seats[seat].hand.id).cells)] += 1
        return sizes[1] / 1000

    assert [singles(0), singles(1)] == pytest.approx([30 / 412, 0.3], abs=0.04)
    assert [match.rules.allowance(seat, match) for seat in (0, 1)] == [10, 6 + 3]


def test_a_seat_with_no_closed_ring_is_rescued_without_points_until_it_has_no_rescue_left(conquest):
    comeback = {"rescues": 1, "rescue_yard": 1}
    arena = conquest(YARDS, homes=False, comeback=comeback, scoring={"castle_points": 1})
    arena.match.remove(arena[4, 2])
    match = reach(arena, BATTLE, 1)
    arena.assert_board("""
        .........  .  .........
        .#######.  .  .........
        .#######.  .  ..%%%%%..
        .##kkk##.  .  ..%KKK%..
        .##kkk##.  .  ..%KKK%..
        .##kkk##.  .  ..%KKK%..
        .###.###.  .  ..%%%%%..
        .#######.  .  .........
        .........  .  .........
    """)
    assert scores(match) == [0, 1]
    match.remove(arena[4, 1])
    result = reach(arena, BATTLE, 2).result
    assert str(result.reason) == "Blue had no castle inside a closed ring when time ran out"


def test_armour_spares_guns_alone_and_a_check_mends_them(conquest):
    arena = conquest(BATTERY, BATTLE, protection={"armour": 0.6, "mend": True})
    gun, castle = arena["c"], arena["k"]
    for target in (gun, castle, arena["%"]):
        arena.match.damage(target, 10)
    assert (gun.health, castle.health, arena["%"].alive) == (36, 110, False)
    arena.match.spawn("wall", 1, arena["%"].tile)
    reach(arena, BATTLE, 2)
    assert (gun.health, gun.hits, castle.health) == (40, 0, 110)


def test_an_open_castle_that_does_not_burn_is_neutral_again(conquest):
    castle = conquest("kkk\nkkk\nkkk", BATTLE, protection={"castles_burn": False})["k"]
    assert (castle.alive, castle.owner) == (True, None)


@pytest.mark.parametrize("mode", ["duel", "siege", "arsenal", "three_corners", "ai4", "teams"])
def test_a_seat_that_does_nothing_has_a_yard_and_outlasts_round_2(workshop, mode):
    arena = workshop.start(mode, seed=4, players=["dormant", "knight"])
    match = arena.match
    assert (match.board.vacant(0) & (match.ground() == 0)).sum() >= 40
    assert not reach(arena, BATTLE, 2).seats[0].out


@pytest.mark.parametrize(("mode", "banks"), [("duel", 2), ("ai4", 4)])
def test_a_river_parts_the_seats_beyond_reach(workshop, mode, banks):
    land = workshop.start(mode, seed=1).match.board.terrain == Terrain.LAND
    assert regions(land, diagonal=True).max() == banks
    assert (land == land[:, ::-1]).all() or (land == land[::-1, ::-1]).all()


def subclassed(workshop, rules):
    workshop.write("modes/variant.toml", 'extends = "duel"\nrules.kind = "variant"')
    workshop.register(variant=rules)
    return workshop.start("variant", players=["human"] * 2)


@pytest.mark.parametrize("before", ["walls", "guns", "battle"])
def test_a_subclass_puts_a_phase_of_its_own_before_any_other(workshop, before):
    class Market(Conquest):
        def open_phase(self, match, name, round):
            if name == before:
                match.begin_phase("market", Activity.WAIT, round, match.after(5))
                self.wake_at(match, match.phase.ends)
            else:
                super().open_phase(match, name, round)

    match = (arena := subclassed(workshop, Market)).match
    arena.run_until(lambda: match.phase.name == "market")
    assert str(match.hud(0).title).startswith("Market")
    arena.run(5)
    assert match.phase.name == before


def test_a_subclass_says_what_seals(workshop):
    class Moated(Conquest):
        def sealing(self, seat, match):
            rim = np.ones(match.board.shape, bool)
            rim[1:-1, 1:-1] = False
            return Sealing((match.board.walls == seat) | (rim & (seat == 0)), diagonal=True)

    match = subclassed(workshop, Moated).match
    assert match.ground()[1, 1] == 0
    assert match.ground()[match.entities.owned_by(1, Role.CASTLE)[0].centre] == 1
