import pytest

from cannonade_core.api import Badge, Highlight, Prop, Result, Role, Text

FORT = """
    . # # # # # # # .
    . # k k . c c # .
    . # k k . c c # .
    . # # # # # # # .
"""
# The home castle is the first of the lower row.
FOUR_CELLS = """
    # # # # # # #
    # k k # k k #
    # k k # k k #
    # # # # # # #
    # k k # k k #
    # k k # k k #
    # # # # # # #
"""
HOME, OTHERS = (0, 1), [(6, 1), (0, 4), (6, 4)]
FAR_WALL = (0, 7)


@pytest.mark.parametrize(
    ("breaches", "points"),
    [
        ([HOME, *OTHERS[:2]], 500 + 4),
        (OTHERS, 700 + 4),
        ([HOME, OTHERS[0]], 700 + 8),
        (OTHERS[:2], 900 + 8),
        (OTHERS[:1], 1000 + 12),
        ([], 1200 + 16),
    ],
)
def test_castles_score_by_the_table_with_the_home_as_two_and_tiles_one_each(
    lay_out, breaches, points
):
    game = lay_out(FOUR_CELLS)
    game.breach(*breaches)
    assert game.settle().score() == points


def test_score_is_paid_only_at_a_settlement_and_never_taken_back(lay_out):
    game = lay_out(FOUR_CELLS)
    assert game.reach("grace").score() == 0
    assert game.settle().score() == 1216
    game.breach(HOME, *OTHERS[:2])
    assert game.reach("grace").score() == 1216
    assert game.settle().score() == 1216 + 504
    assert game.match.seats[0].statistics["castles_lost"] == 3


def test_the_tally_shows_what_was_paid(lay_out):
    game = lay_out(FOUR_CELLS).settle().settle()
    assert [(str(r.label), str(r.value)) for r in game.match.hud(0).tally[0].readings] == [
        ("Territory", "+16"),
        ("Castles", "+1,200"),
        ("Bonus squares", "+0"),
        ("Score", "2,432"),
    ]
    assert not game.reach("battle").match.hud(0).tally


def squares(game, seat=0):
    return [prop.tile for prop in game.marks(Prop) if prop.seat == seat]


def turned_about(tiles):
    return [(39 - x, 29 - z) for x, z in tiles]


def enclose(game, tile, seat=0):
    around = [(tile[0] + x, tile[1] + z) for x, z in ((1, 0), (0, 1), (-1, 0), (0, -1))]
    free = game.match.rules.free_tiles(seat, game.match)
    game.wall(*[tile for tile in around if free[tile]], seat=seat)


def test_an_enclosed_bonus_square_pays_and_moves(start):
    game = start().reach("build")
    first, *others = squares(game)
    enclose(game, first)
    game.settle()
    assert game.score(0) - game.score(1) == 200 + 1
    assert squares(game)[:2] == others
    assert squares(game)[2] not in game.territory()


def test_a_bonus_square_that_is_built_over_pays_nothing_and_moves(start):
    game = start().reach("build")
    first, *others = squares(game)
    enclose(game, first)
    game.wall(first)
    game.settle()
    assert game.score(0) == game.score(1)
    assert squares(game)[:2] == others and len(squares(game)) == 3


def test_both_banks_take_their_squares_from_one_mirrored_list(start):
    game = start().reach("build")
    assert len(squares(game)) == 3
    enclose(game, squares(game)[0])
    game.settle().reach("build")
    enclose(game, squares(game, 1)[0], seat=1)
    assert squares(game.settle(), 1) == turned_about(squares(game))


def test_bots_are_told_where_the_bonus_squares_are(start):
    game = start().reach("build")
    enclose(game, squares(game)[0])
    prizes = game.settle().match.board.layer("prizes")
    assert [prizes[prop.tile] for prop in game.marks(Prop)] == [200] * 6
    assert (prizes > 0).sum() == 6


def test_whoever_alone_encloses_no_castle_is_out_whatever_the_score(lay_out):
    game = lay_out(FORT + ". . # # # . . . .\n . . # . # . . . .\n . . # # # . . . .").settle()
    banked, standing = game.score(), game.match.entities.owned_by(0)
    assert banked > game.score(1)
    game.breach((1, 4))
    match = game.settle().match
    assert (match.result.winners, str(match.result.reason)) == ((1,), "Blue enclosed no castle")
    assert match.seats[0].out and game.score() == banked and not game.territory()
    assert len(match.entities.owned_by(0)) == len(standing) - 1
    assert not match.can_fire(game["c"])
    assert not match.rules.free_tiles(1, match)[:, :7].any()


def test_if_both_fail_neither_is_out(lay_out):
    game = lay_out(FORT)
    game.breach((4, 0), FAR_WALL)
    game.settle().reach("battle", 2)
    assert not any(seat.out for seat in game.match.seats)
    assert game.refusal(0, "fire", (9, 9)) == "Your cannons are cut off"
    assert game.match.seats[0].statistics["guns_cut_off"] == 1


@pytest.mark.parametrize(
    ("board", "rules", "winners", "reason"),
    [
        (FORT, {}, (0,), "Decided by score"),
        (FOUR_CELLS, {"castle_points": [0]}, (0,), "Level on score, decided by castles"),
        (FORT, {"tile_points": 0}, (0,), "Level on score and castles, decided by territory"),
        ("####\n#kk#\n#kk#\n####", {}, (), "Level on score, castles and territory"),
    ],
)
def test_the_last_round_is_decided_by_score_then_castles_then_territory(
    lay_out, board, rules, winners, reason
):
    game = lay_out(board, rounds=1, **({"tile_points": 0, **rules} if rules else {})).settle()
    assert game.match.result == Result(winners, Text(reason))
    assert game.match.hud(0).tally


def test_banked_score_outweighs_more_castles_at_the_end(lay_out):
    game = lay_out(FOUR_CELLS, rounds=1)
    game.match.count(1, "score", 600)
    assert game.settle().match.result.winners == (1,)


def test_with_three_seats_play_goes_on_round_the_inert_remains(workshop, write_mod):
    write_mod("modes/three.toml", THREE_SEATS)
    legend = {"k": "classic:castle", "c": "classic:cannon", "q": ("classic:castle", 2)}
    islands = """
        ~ ~ ~ ~ ~ ~ ~ . . . .
        ~ K K ~ q q ~ k k c c
        ~ K K ~ q q ~ k k c c
        ~ ~ ~ ~ ~ ~ ~ . . . .
    """
    arena = workshop.lay_out(islands, legend, mode="three", rules={"ring": 32})
    match = arena.match
    arena.run_until(lambda: (match.phase.name, match.phase.round) == ("build", 2))
    assert [seat.out for seat in match.seats] == [True, False, False]
    assert match.entities.owned_by(0, Role.FIRES) and not match.can_fire(arena["c"])
    assert arena.refusal(0, "place", (12, 12)) == "You are out"
    assert arena.refusal(1, "place", (12, 12)) == "Not your ground"


THREE_SEATS = """
    extends = "classic:classic"
    map = { delete = true }
    seats.green.player = "human"
"""


def test_before_a_settlement_a_player_is_shown_the_gaps_and_what_they_would_cost(lay_out):
    game = lay_out(FORT).reach("build")
    assert game.match.hud(0).warning is None and not game.marks(Highlight)
    game.breach((3, 0), (4, 0), (5, 0), (1, 0))
    assert "with no castle enclosed in time" in str(game.match.hud(0).warning)
    assert game.marks(Highlight) == [Highlight(((3, 0), (4, 0), (5, 0)), "bad", through=True)]
    assert {(b.entity, str(b.text)) for b in game.marks(Badge)} == {
        (game["k"].id, "Open"),
        (game["c"].id, "Open"),
    }
    assert game.match.hud(1).warning is None and not game.marks(Badge, seat=1)
    game.wall((3, 0), (4, 0))
    assert str(game.match.hud(0).warning) == "Cannons left outside your walls will be cut off"
    game.wall((5, 0))
    assert game.match.hud(0).warning is None and not game.marks(Badge)


def test_guns_that_stand_together_share_a_label(lay_out):
    game = lay_out("""
        ####.cccc.....cc
        #kk#.cccc.....cc
        #kk#.cc.........
        ####.cc.........
    """).reach("battle")
    assert sorted(str(badge.text) for badge in game.marks(Badge)) == [
        "3 cannons cut off",
        "Cut off",
    ]
