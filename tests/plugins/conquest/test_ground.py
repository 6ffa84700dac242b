import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cannonade_core.api import NOBODY, Highlight, outline, rooms


def held(arena, symbols="1"):
    return [int(arena.match.ground()[arena.tile(symbol)]) for symbol in symbols]


@pytest.mark.parametrize(
    ("board", "owner"),
    [
        ("###\n#1#\n###", 0),
        ("%%%\n%1%\n%%%", 1),
        pytest.param("##.\n#1#\n###", NOBODY, id="a corner is missing"),
        pytest.param("###\n#1#", NOBODY, id="the edge is no wall"),
        pytest.param("#%#\n#1#\n###", NOBODY, id="two players share it"),
        pytest.param("#c#\n#1#\n###", NOBODY, id="a gun does not seal"),
        pytest.param("#*#\n#1#\n###", NOBODY, id="nor do rocks"),
        pytest.param("#~#\n#1#\n###", NOBODY, id="nor does water"),
        pytest.param("#####\n#1%.#\n#####", 0, id="a stray block changes nothing"),
    ],
)
def test_ground_belongs_to_whose_walls_alone_close_it(conquest, board, owner):
    assert held(conquest(board)) == [owner]


def test_of_nested_rings_the_inner_one_wins_whatever_their_areas(conquest):
    arena = conquest(
        """
        #############
        #%%%%%%%%%%%#
        #%#######..%#
        #%#.....#..%#
        #%#.....#..%#
        #%#..1..#.2%#
        #%#.....#..%#
        #%#######..%#
        #%%%%%%%%%%%#
        #############
        """
    )
    assert held(arena, "12") == [0, 1]


def test_ground_follows_each_change(conquest):
    arena = conquest("###\n#1#\n###")
    arena.match.remove(arena["#"])
    assert held(arena) == [NOBODY]
    arena.match.spawn("wall", 0, (0, 0))
    assert held(arena) == [0]


def test_a_missing_corner_is_marked_and_explained(conquest):
    arena = conquest(".....\n.##2.\n.#1#.\n.###.\n.....")
    assert Highlight((arena.tile("2"),), "warning", through=True) in arena.match.marks(0)
    assert "corners" in str(arena.match.hud(0).hint)


def naive_flood(blocked, diagonal):
    """The tiles that a walk from outside the board reaches."""
    width, depth = blocked.shape
    reached, edge = set(), [(-1, -1)]
    while edge:
        x, z = edge.pop()
        on_board = 0 <= x < width and 0 <= z < depth
        if (x, z) in reached or not (-1 <= x <= width and -1 <= z <= depth):
            continue
        if not (on_board and blocked[x, z]):
            reached.add((x, z))
            edge += [
                (x + dx, z + dz)
                for dx in (-1, 0, 1)
                for dz in (-1, 0, 1)
                if diagonal or not (dx and dz)
            ]
    return reached


tiles = st.tuples(st.integers(0, 11), st.integers(0, 9))
edits = st.lists(st.tuples(tiles, st.integers(1, 7), st.booleans()), max_size=14)


@given(edits, st.booleans())
def test_the_fast_flood_equals_a_naive_one_on_random_edits(edits, diagonal):
    blocked = np.zeros((12, 10), bool)
    for corner, size, build in edits:
        for x, z in outline(corner, size if build else 1):
            blocked[x : x + 1, z : z + 1] = build
        reached = naive_flood(blocked, diagonal)
        inside = {tile for tile in np.ndindex(12, 10) if not blocked[tile]} - reached
        assert set(map(tuple, np.argwhere(rooms(blocked, diagonal=diagonal)))) == inside
