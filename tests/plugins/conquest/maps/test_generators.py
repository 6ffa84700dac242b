from itertools import combinations

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from cannonade_core.api import Activity, Match, Role, Setup, SetupError, Terrain, regions, steps
from cannonade_core.sim.state.flood import grown


def start(workshop, mode, seed=0, **board):
    return Match(workshop.load(), Setup(mode, seed, **board), bots=False)


def test_each_seat_starts_inside_sixteen_walls(workshop):
    match = start(workshop, "versus")
    for seat, centre in enumerate([(26, 8), (26, 25)]):
        assert [c.centre for c in match.entities.owned_by(seat, Role.CASTLE)] == [centre]
        walls = match.entities.owned_by(seat, Role.SEALS)
        assert [steps(wall.tile, centre) for wall in walls] == [2] * 16
    assert len(match.entities.with_role(Role.CASTLE)) == 10


def test_four_seats_start_at_the_quarter_points(workshop):
    castles = start(workshop, "ai4").entities.with_role(Role.CASTLE)
    held = [castle.centre for castle in castles if castle.owner is not None]
    assert held == [(14, 10), (14, 25), (37, 10), (37, 25)]


@settings(max_examples=25)
@given(
    st.sampled_from(["versus", "ai4"]),
    st.integers(0, 9999),
    st.integers(16, 70),
    st.integers(16, 50),
)
def test_any_map_is_mirrored_spaced_and_passable(workshop, mode, seed, width, depth):
    match = start(workshop, mode, seed, width=width, depth=depth)
    standing = {tile: e.definition.id for e in match.entities for tile in e.tiles}
    assert standing == {(x, depth - 1 - z): name for (x, z), name in standing.items()}
    castles = [castle.centre for castle in match.entities.with_role(Role.CASTLE)]
    assert all(steps(a, b) >= 5 for a, b in combinations(castles, 2))
    assert all(4 <= x < width - 4 and 4 <= z < depth - 4 for x, z in castles)
    passable = np.ones((width, depth), bool)
    for entity in match.entities:
        if "scenery" in entity.definition.tags:
            assert all(steps(entity.tile, castle) >= 3 for castle in castles)
            passable[entity.tile] = False
    assert len({regions(passable, diagonal=False)[castle] for castle in castles}) == 1
    assert not match.problems


@settings(max_examples=25)
@given(
    st.sampled_from(["duel", "ai4"]),
    st.integers(0, 9999),
    st.integers(24, 70),
    st.integers(24, 50),
)
@example(mode="duel", seed=1259, width=53, depth=24)
def test_waters_are_alike_for_all_and_part_the_seats(workshop, mode, seed, width, depth):
    match = start(workshop, mode, seed, width=width, depth=depth)
    land = match.board.terrain == Terrain.LAND
    for grid in (land, match.board.occupant != 0):
        assert (grid == grid[::-1, ::-1]).all()
    assert not land[0, 0]
    banks = regions(land, diagonal=True)
    homes = [match.entities.owned_by(seat.index, Role.CASTLE)[0] for seat in match.seats]
    for home in homes:
        reached = grown(grown(banks == banks[home.tile]))
        assert not reached[land & (banks != banks[home.tile])].any()
        assert match.ground()[home.tile] == home.owner
    assert len({banks[home.tile] for home in homes}) == len(homes)
    assert not match.problems


def test_a_lake_lies_inland(workshop):
    workshop.write("patches/base/modes/versus.toml", "map.lakes = { count = 2, radius = 2 }")
    water = start(workshop, "versus").board.terrain == Terrain.WATER
    assert 3 <= regions(water, diagonal=True).max() <= 4
    assert (water == water[:, ::-1]).all()


@pytest.mark.parametrize("width", [15, 513])
def test_a_board_is_16_to_512_tiles_a_side(workshop, width):
    with pytest.raises(SetupError, match="16 to 512"):
        start(workshop, "versus", width=width)


@pytest.mark.parametrize("side", [16, 512])
def test_the_smallest_and_the_largest_board_can_be_played_on(workshop, side):
    match = start(workshop, "versus", width=side, depth=side)
    match.advance(90)
    assert (match.board.width, match.board.depth, list(match.problems)) == (side, side, [])


def test_a_mode_with_too_many_seats_for_its_map_cannot_start(workshop):
    workshop.write("modes/crowd.toml", 'extends = "single"\nseats.red.player = "human"')
    assert [problem.code for problem in workshop.problems()] == ["cannot-start"]


PLAIN_COAST = """
    name = "Plain coast"
    width = 20
    depth = 20
    rules.kind = "waves"
    map.kind = "coast"
    seats.blue.player = "human"
"""


def test_the_coast_has_one_castle_and_sea_beyond_three_quarters(workshop):
    workshop.write("modes/plain.toml", PLAIN_COAST)
    match = start(workshop, "plain")
    assert [castle.centre for castle in match.entities.with_role(Role.CASTLE)] == [(10, 10)]
    shores = (match.board.terrain == Terrain.LAND).sum(axis=1)
    assert set(shores) <= {14, 15, 16}
    assert len(match.entities) == 17


def test_each_wave_comes_at_the_battle_after_the_last_sank_and_the_third_wins(workshop):
    workshop.write("patches/base/units/ship.toml", "behaviours.raider.fire_chance = 0")
    workshop.write("modes/plain.toml", PLAIN_COAST)
    match = start(workshop, "plain")
    seen = []
    for survivors in (1, 0, 0, 0):
        match.advance(9999, until=lambda: match.phase.activity == Activity.BATTLE)
        seen.append(len(match.entities.units()))
        assert match.result is None
        for ship in match.entities.units()[survivors:]:
            match.damage(ship, 10)
        match.advance(9999, until=lambda: match.phase.activity == Activity.BUILD)
    assert (seen, match.result.winners) == ([3, 1, 5, 7], (0,))


def test_against_ships_the_match_is_lost_with_the_castle(workshop):
    match = start(workshop, "single")
    match.advance(30 * 600)
    assert (match.result.winners, match.seats[0].out) == ((), True)


def test_more_terrain_than_a_board_holds_is_warned_of_and_plays(workshop):
    hills = "map.terrain.hills = { count = 1000, max_tiles = 100 }"
    workshop.write("patches/base/modes/versus.toml", hills)
    assert {(p.severity, p.line) for p in workshop.problems()} == {("warning", 1)}
    match = workshop.start("versus").match
    assert sum(entity.definition.id == "base:hill" for entity in match.entities) > 300


def test_ships_on_a_map_without_water_are_refused(workshop):
    workshop.write("modes/dry.toml", 'extends = "versus"\nrules.kind = "waves"')
    assert "ships need water" in workshop.problems()[0].message
