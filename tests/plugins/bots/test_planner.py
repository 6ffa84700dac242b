from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from cannonade_core.api import Hand, rooms, square


@pytest.fixture
def bots(workshop):
    """The toolkit, as the loader imported it."""
    workshop.load()
    import cannonade_bots

    return cannonade_bots


def read(drawing):
    rows = [row.strip() for row in drawing.strip().splitlines()]
    return np.array([list(row) for row in reversed(rows)]).T


def marked(grid, symbols):
    return [(x, z) for x, z in np.argwhere(np.isin(grid, list(symbols))).tolist()]


def survey_of(bots, grid, diagonal=True):
    """`#` seals, `^` and `k` are in the way and do not, and `r` is all that is in reach."""
    reach = grid == "r" if (grid == "r").any() else np.ones(grid.shape, bool)
    return bots.Survey(grid == "#", diagonal, ~np.isin(grid, list("#^k")), reach)


# The ring round the `k`s must be the `o`s.
RINGS = {
    "on open ground it hugs": """
        .......
        .ooooo.
        .okkko.
        .ooooo.
        .......
    """,
    "it mends what stands, corners too": """
        .........
        .###o###.
        .#.....#.
        .#..k..#.
        .#.....#.
        .######o.
        .........
    """,
    "it goes round rubble": """
        .......
        .oooo..
        .ok^o..
        .oooo..
        .......
    """,
    "it may stand on the edge": """
        ooo..
        oko..
        ooo..
    """,
    "of equal rings it takes the roomiest": """
        .......
        .#ooo..
        .#k.o..
        .#.ko..
        .####..
        .......
    """,
}


@pytest.mark.parametrize("case", RINGS)
def test_the_cheapest_ring(bots, case):
    grid = read(RINGS[case])
    assert bots.cheapest_ring(survey_of(bots, grid), marked(grid, "k")) == marked(grid, "o")


def test_a_ring_needs_no_corners_if_the_flood_does_not_slip_through_them(bots):
    grid = read(".....\n..o..\n.oko.\n..o..\n.....")
    survey = survey_of(bots, grid, diagonal=False)
    assert bots.cheapest_ring(survey, marked(grid, "k")) == marked(grid, "o")


@pytest.mark.parametrize("drawing", [".....\nk....\n.....", ".....\n.....\n^^k..\n.....\n....."])
def test_there_is_no_ring_round_what_touches_the_edge_itself_or_by_rubble(bots, drawing):
    grid = read(drawing)
    assert bots.cheapest_ring(survey_of(bots, grid), marked(grid, "k")) is None


def test_what_is_closed_has_no_gaps(bots):
    grid = read("###\n#k#\n###")
    assert bots.cheapest_ring(survey_of(bots, grid), [(1, 1)]) == []


def test_a_margin_shrinks_until_a_ring_is_possible(bots):
    grid = read("ooooo...\no...o...\no.k.o...\no...o...\nooooo...")
    assert bots.cheapest_ring(survey_of(bots, grid), [(2, 2)], margin=3) == marked(grid, "o")


def test_a_ring_avoids_dear_and_forbidden_tiles(bots):
    grid = read(".......\n.oooo..\n.okxo..\n.oooo..\n.......")
    for price in (0, 5):
        costs = np.where(grid == "x", price, 1).astype(np.int32)
        assert bots.cheapest_ring(survey_of(bots, grid), [(2, 2)], costs=costs) == marked(grid, "o")


def test_no_smaller_set_of_walls_closes_a_tile_than_its_cheapest_ring(bots):
    @settings(max_examples=40)
    @given(
        arrays("U1", (5, 5), elements=st.sampled_from("..##^"), fill=st.nothing()), st.booleans()
    )
    def check(grid, diagonal):
        grid[2, 2] = "k"
        survey, free = survey_of(bots, grid, diagonal), marked(grid, ".")

        def closes(tiles):
            return rooms(survey.with_walls(tiles).blockers, diagonal=diagonal)[2, 2] > 0

        gaps = bots.cheapest_ring(survey, [(2, 2)])
        if gaps is None:
            assert not closes(free)
        else:
            assert set(gaps) <= set(free) and closes(gaps)
            assert not gaps or not any(map(closes, combinations(free, len(gaps) - 1)))

    check()


def test_a_ring_costs_what_the_maximum_flow_carries(bots):
    from scipy.sparse import csgraph, lil_array

    def flow(prices, diagonal):
        count = prices.size
        graph = lil_array((2 * count + 1,) * 2, dtype=np.int32)
        for (x, z), price in np.ndenumerate(prices):
            graph[x * 11 + z, count + x * 11 + z] = price
            for dx, dz in square((-1, -1), 3):
                if 0 <= x + dx < 11 and 0 <= z + dz < 11:
                    graph[count + x * 11 + z, (x + dx) * 11 + z + dz] = 9999 * (
                        diagonal or not dx * dz
                    )
                else:
                    graph[2 * count, x * 11 + z] = 9999
        return csgraph.maximum_flow(graph.tocsr(), 2 * count, 60).flow_value

    chance = np.random.default_rng(0)
    for case in range(40):
        grid = chance.choice(list("......#"), (11, 11))
        grid[5, 5], grid[0, 0], grid[10, 10], diagonal = "k", "#", "#", case % 2 == 0
        prices = chance.choice([1, 2, 9, 30], (11, 11)) * (grid == ".")
        survey = survey_of(bots, grid, diagonal)
        gaps = bots.cheapest_ring(survey, [(5, 5)], costs=prices)
        assert not survey.with_walls(gaps).exposed[5, 5]
        assert sum(prices[gap] for gap in gaps) == flow(prices, diagonal)


THREE = ((-1, 0), (0, 0), (1, 0))
BREACHED = """
    ........
    ...###..
    ...o.#..
    ...ok#..
    ...o.#..
    ...###..
    ........
"""


def test_a_piece_is_turned_to_cover_most_gaps(bots):
    grid = read(BREACHED)
    move = bots.best_placement(survey_of(bots, grid), THREE, marked(grid, "o"))
    assert (sorted(move.covers), move.turns) == (marked(grid, "o"), 1)


def test_a_piece_bulges_outward_rather_than_in(bots):
    grid = read("........\n...#####\n...#...#\n...o...#\n...#...#\n...#####")
    move = bots.best_placement(survey_of(bots, grid), THREE, marked(grid, "o"))
    assert sorted(move.covers) == [(1, 2), (2, 2), (3, 2)]


def test_a_piece_starts_at_the_end_of_a_run_and_leaves_no_lone_gap(bots):
    grid = read(".......\n#ooooo#\n#.....#\n#######")
    move = bots.best_placement(survey_of(bots, grid), THREE, marked(grid, "o"))
    assert sorted(x for x, _ in move.covers) in ([1, 2, 3], [3, 4, 5])


def test_there_is_no_move_for_gaps_that_are_out_of_reach(bots):
    grid = read(BREACHED)
    grid[7, 0] = "r"
    assert bots.best_placement(survey_of(bots, grid), THREE, marked(grid, "o")) is None


def test_a_move_that_is_played_closes_the_ring_and_a_refused_one_changes_nothing(bots, workshop):
    board = """
        ..............
        .#####..%%%%%.
        ..kkk#..%KKK%.
        ..kkk#..%KKK%.
        ..kkk#..%KKK%.
        .#####..%%%%%.
        ..............
    """
    match = workshop.lay_out(
        board, {"k": "castle"}, mode="versus", rules={"ready_seconds": 0}
    ).match
    held = match.seats[0].hand = Hand("piece", "base:three")
    assert not bots.Move((3, 3), 1, (), 0).play(0, match)
    assert match.seats[0].hand == held

    survey = bots.Survey.of(0, match)
    gaps = bots.cheapest_ring(survey, square((2, 2), 3))
    assert bots.best_placement(survey, bots.piece_in_hand(0, match), gaps).play(0, match)
    assert match.ground()[3, 3] == 0


FORT = """
    .........
    .%%%%%%%.
    .%%%%%%%.
    .%%.1..%.
    .%%%%%%%.
    .%%%%%%%.
    .........
"""


def test_the_cheapest_breach_is_where_the_wall_is_thinnest(bots, workshop):
    arena = workshop.lay_out(FORT)
    ((x, z),) = bots.cheapest_breach(1, arena.match, [arena.tile("1")])
    assert x == 7 and z in (2, 3, 4)


def test_storeys_make_a_breach_dearer(bots, workshop):
    arena = workshop.lay_out(FORT.replace(".%%.1..%.", ".%%.1.%%."))
    for wall in arena.match.entities.owned_by(1):
        if wall.tile not in ((1, 3), (2, 3)):
            arena.match.stack(wall)
    assert bots.cheapest_breach(1, arena.match, [arena.tile("1")]) == [(1, 3), (2, 3)]


def test_a_breach_opens_its_tile_and_no_fewer_walls_would(bots, workshop):
    chance = np.random.default_rng(0)
    match = workshop.lay_out(FORT).match
    for _ in range(15):
        for wall in match.entities.owned_by(1):
            match.remove(wall)
        tiles = [tile for tile in square((0, 0), 5) if tile != (2, 2) and chance.random() < 0.93]
        for tile in tiles:
            match.spawn("base:wall", 1, tile)
        survey, breach = bots.Survey.of(1, match), bots.cheapest_breach(1, match, [(2, 2)])
        assert survey.without_walls(breach).outside[2, 2]
        fewer = combinations(tiles, len(breach) - 1) if breach else ()
        assert not any(survey.without_walls(walls).outside[2, 2] for walls in fewer)


def test_open_ground_needs_no_breach(bots, workshop):
    assert bots.cheapest_breach(1, workshop.lay_out(FORT).match, [(10, 10)]) == []
