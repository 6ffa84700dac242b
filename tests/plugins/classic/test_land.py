import pytest

from cannonade_core.api import Role

# In each board the tiles drawn as 1, and the footprints named beside it, are territory.
BOARDS = {
    "a ring holds its yard and its castle, but not its walls": (
        """
        . . . . . . .
        . # # # # # .
        . # k k 1 # .
        . # k k 1 # .
        . # # # # # .
        """,
        "k",
    ),
    "walls that touch at a corner seal": (
        """
        . . # # . .
        . # 1 1 # .
        # 1 k k 1 #
        # 1 k k 1 #
        . # 1 1 # .
        . . # # . .
        """,
        "k",
    ),
    "one missing block lets the flood in": (
        """
        . # # # # # .
        . # k k . . .
        . # k k . # .
        . # # # # # .
        """,
        "",
    ),
    "water seals and is no territory": (
        """
        . # # # ~ ~ .
        . # k k 1 ~ .
        . # k k ~ ~ .
        . # # # ~ . .
        """,
        "k",
    ),
    "the edge of the board does not seal": (
        """
        # # # # .
        . k k # .
        . k k # .
        # # # # .
        """,
        "",
    ),
    "a castle on the edge is never enclosed, but starts no flood": (
        """
        # # # # .
        k k 1 # .
        k k 1 # .
        # # # # .
        """,
        "",
    ),
    "a cannon in the wall seals, and is itself outside": (
        """
        . # # # # # . .
        . # k k 1 c c .
        . # k k 1 c c .
        . # # # # # . .
        """,
        "k",
    ),
    "a castle in the wall seals, and is itself outside": (
        """
        . # # # # # . .
        . # c c 1 k k .
        . # c c 1 k k .
        . # # # # # . .
        """,
        "c",
    ),
    "rubble does not seal": (
        """
        . # # # # # .
        . # k k . x .
        . # k k . # .
        . # # # # # .
        """,
        "",
    ),
    "rubble in a yard and a pocket without a castle both count": (
        """
        . # # # # # . . # .
        . # k k x # . # 1 #
        . # k k 1 # . . # .
        . # # # # # . . . .
        """,
        "kx",
    ),
    "thick and branching walls change nothing": (
        """
        . # # # # # # # . #
        . # # k k 1 # # # #
        . # # k k # 1 # . .
        . # # # # # # # . .
        """,
        "k",
    ),
}


@pytest.mark.parametrize(("board", "footprints"), BOARDS.values(), ids=BOARDS)
def test_enclosure(lay_out, board, footprints):
    game = lay_out(board)
    assert game.territory() == game.drawn("1" + footprints)


FORT = """
    . # # # # # # # . . . .
    . # k k 1 c c # . . 2 .
    . # k k . c c # . 3 4 5
    . # # # # # # # . . 6 .
"""


def test_territory_is_held_through_a_breach_until_the_next_settlement(lay_out):
    game = lay_out(FORT).reach("battle")
    before = game.territory()
    game.breach((4, 3))
    game.command(0, "fire", (12, 5))
    assert game.reach("grace").territory() == before
    assert not game.settle().territory()


def test_new_ground_is_territory_only_from_the_settlement(lay_out):
    game = lay_out(FORT).reach("build")
    before = game.territory()
    game.wall("2", "3", "5", "6")
    assert game.territory() == before
    assert game.settle().territory() == before | game.drawn("4")


def test_home_ground_is_ones_bank_and_never_changes(start):
    game = start()
    match = game.match
    banks = [match.rules.reach(seat, match) for seat in (0, 1)]
    assert ((banks[0] | banks[1]) == (match.board.terrain == 0)).all()
    assert banks[0][0].all() and banks[1][-1].all() and not (banks[0] & banks[1]).any()
    game.reach("build", 3)
    assert (match.rules.reach(0, match) == banks[0]).all()


def test_without_a_river_land_goes_to_the_nearest_castle(lay_out):
    match = lay_out("""
        k k . . . K K
        k k . . . K K
    """).match
    banks = [match.rules.reach(seat, match)[:7, 0].tolist() for seat in (0, 1)]
    assert banks == [[True] * 3 + [False] * 4, [False] * 4 + [True] * 3]


def test_bots_are_told_what_seals_and_what_is_free(lay_out):
    game = lay_out("""
        # ~ k k c c x .
        . . k k c c . .
    """)
    match = game.match
    sealing, free = match.rules.sealing(0, match), match.rules.free_tiles(0, match)
    drawn = game.drawn("#~kcx.")
    assert {tile for tile in drawn if sealing.blockers[tile]} == game.drawn("#~kc")
    assert {tile for tile in drawn if free[tile]} == game.drawn(".")
    assert not sealing.diagonal
    assert {Role.CASTLE, Role.IMMUNE} <= game["k"].roles
