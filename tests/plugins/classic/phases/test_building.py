from collections import Counter

import pytest

from cannonade_core.api import PieceDef, Prop, Sound, turned

YARD = """
    . . . . . . . . ~ . .
    . # # # # . x . . . .
    . # k k # . . . . . .
    . # k k # . c c . . .
    . # # # # . c c . . .
    . . . . . . . . . . .
"""
PIECES = ["i1", "i2", "i3", "l3", "t4", "l4", "j4", "s4", "z4", "u5", "s5", "z5", "x5"]
BAGS = {
    1: [4, 5, 4, 4, 1, 1, 1, 0, 0, 0, 0, 0, 0],
    2: [3, 4, 3, 4, 2, 1, 1, 1, 1, 0, 0, 0, 0],
    3: [2, 3, 3, 3, 1, 2, 2, 1, 1, 2, 0, 0, 0],
    4: [2, 2, 2, 3, 1, 2, 2, 1, 1, 2, 1, 1, 0],
    5: [1, 2, 2, 2, 1, 2, 2, 1, 1, 2, 1, 1, 2],
    6: [1, 1, 1, 2, 1, 1, 1, 2, 2, 2, 2, 2, 2],
    7: [1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 3],
    8: [1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 3, 3, 3],
}


def bag(round):
    return +Counter(dict(zip(PIECES, BAGS[round], strict=True)))


def test_each_round_draws_exactly_its_own_bag_however_much_was_left_of_the_last(start):
    game = start(rounds=9)
    for round in range(1, 10):
        game.reach("build", round)
        assert Counter(game.take_piece(0) for _ in range(20)) == bag(min(round, 8))
        game.take_piece(0)


def test_both_players_draw_in_the_same_order_at_their_own_pace(start):
    game = start().reach("build")
    assert [game.take_piece(0) for _ in range(45)] == [game.take_piece(1) for _ in range(45)]


def test_an_empty_bag_is_shuffled_again(start):
    game = start().reach("build")
    first, second = ([game.take_piece(0) for _ in range(20)] for _ in range(2))
    assert Counter(second) == bag(1)
    assert second != first


def test_the_order_depends_on_the_seed_and_not_on_earlier_play(start):
    def second_round(seed, drawn_in_first):
        game = start(seed).reach("build")
        for _ in range(drawn_in_first):
            game.take_piece(0)
        game.reach("build", 2)
        return [game.take_piece(0) for _ in range(10)]

    assert second_round(1, 0) == second_round(1, 25) != second_round(2, 0)


def test_the_pieces_are_thirteen_different_shapes_of_the_size_that_they_are_named_for(workshop):
    def shape(cells):
        left, bottom = (min(axis) for axis in zip(*cells, strict=True))
        return tuple(sorted((x - left, z - bottom) for x, z in cells))

    cells = {name: workshop.load().get(PieceDef, f"classic:{name}").cells for name in PIECES}
    assert all(len(cells[name]) == int(name[1]) and (0, 0) in cells[name] for name in PIECES)
    assert len({min(shape(turned(c, turns)) for turns in range(4)) for c in cells.values()}) == 13


def test_a_piece_turns_and_goes_anywhere_on_ones_own_ground(lay_out):
    game = lay_out(YARD).reach("build")
    game.hold("l3")
    game.command(0, "turn", value=1)
    game.command(0, "turn", value=1)
    game.command(0, "turn", value=-1)
    game.command(0, "place", (9, 3))
    game.assert_board("""
        . . . . . . . . ~ . .
        . # # # # . x . . . .
        . # k k # . . . . # #
        . # k k # . c c . # .
        . # # # # . c c . . .
        . . . . . . . . . . .
    """)
    assert game.match.seats[0].hand.turns == 0


@pytest.mark.parametrize(
    ("tile", "reason"),
    [
        ((-1, 0), "Off the board"),
        ((15, 0), "Off the board"),
        ((7, 5), "Only on land"),
        ((8, 9), "Not your ground"),
        ((0, 1), "Wall in the way"),
        ((2, 2), "Castle in the way"),
        ((5, 1), "Cannon in the way"),
        ((5, 4), "Rubble in the way"),
    ],
)
def test_one_bad_tile_refuses_a_piece(lay_out, tile, reason):
    game = lay_out(YARD).reach("build")
    game.hold("i2")
    assert game.refusal(0, "place", tile) == reason


def test_a_bonus_square_may_be_built_over(start):
    game = start().reach("build")
    square = next(prop.tile for prop in game.marks(Prop) if prop.seat == 0)
    game.wall(square)
    assert square not in [prop.tile for prop in game.marks(Prop)]


def test_in_the_grace_period_only_the_piece_in_hand_may_be_placed(lay_out):
    game = lay_out(YARD).reach("build")
    held = game.match.seats[0].hand
    game.reach("grace")
    assert game.match.seats[0].hand == held
    game.command(0, "turn")
    game.command(0, "place", (12, 3))
    assert game.refusal(0, "place", (12, 0)) == "Nothing left to place"


def test_a_piece_placed_in_the_grace_period_counts(lay_out):
    game = lay_out(YARD).reach("grace")
    game.breach((1, 2))
    game.run(3.9)
    game.wall((1, 2))
    assert game.settle().match.result is None


def test_closing_a_ring_is_heard(lay_out):
    game = lay_out(YARD).reach("build")
    game.breach((1, 2), (1, 3))
    game.wall((1, 2))
    assert "base:ring_closed" not in [sound.cue for sound in game.events(Sound)]
    game.wall((1, 3))
    assert game.events(Sound)[-1].cue == "base:ring_closed"
