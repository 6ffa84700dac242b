import pytest

from cannonade_core.api import Notice

TWO_YARDS = """
    . # # # # # # # # # # # # # .
    . # . . . . . . . # k k . # .
    . # . . 1 . 2 . . # k k . # .
    . # k k . . . . . # . . . # .
    . # k k 3 . . x . # . . . # .
    . # # # # # # # # # # # # # .
"""


def grant(game):
    return game.match.rules.allowance(0, game.match)


@pytest.mark.parametrize(("breach", "cannons"), [([], 3), ([(13, 2)], 2), ([(1, 1)], 1)])
def test_the_home_castle_earns_two_cannons_and_any_other_one(lay_out, breach, cannons):
    game = lay_out(TWO_YARDS).reach("build")
    game.breach(*breach)
    assert grant(game.reach("cannons")) == cannons


@pytest.mark.parametrize(
    ("tile", "reason"),
    [
        ((4, 1), None),
        ((3, 1), "Castle in the way"),
        ((6, 1), "Rubble in the way"),
        ((8, 2), "Wall in the way"),
        ((14, 2), "Only inside your walls"),
        ((8, 9), "Not your ground"),
        ((15, 2), "Off the board"),
    ],
)
def test_a_cannon_needs_two_by_two_of_clear_territory(lay_out, tile, reason):
    assert lay_out(TWO_YARDS).reach("cannons", 1).refusal(0, "place", tile) == reason


def test_the_phase_ends_as_soon_as_nobody_can_place_more(lay_out):
    game = lay_out(TWO_YARDS).reach("cannons", 1)
    game.command(0, "place", "1")
    game.command(0, "place", "2")
    assert game.match.phase.name == "cannons"
    game.command(0, "place", "3")
    assert game.match.phase.name == "ready"


def test_cannons_left_unplaced_are_lost(lay_out):
    game = lay_out(TWO_YARDS).reach("cannons", 1)
    game.command(0, "place", "1")
    assert (grant(game), grant(game.reach("battle"))) == (2, 0)
    assert game.match.seats[0].hand is None
    assert grant(game.reach("cannons", 2)) == 3


def test_cannons_without_room_are_lost_and_the_player_is_told(lay_out):
    game = lay_out("""
        . # # # # # # # .
        . # k k . . . # .
        . # k k 1 . . # .
        . # # # # # # # .
    """).reach("cannons", 1)
    game.command(0, "place", "1")
    assert game.match.phase.name == "ready"
    assert [str(n.text) for n in game.events(Notice) if n.seat == 0] == [
        "No room for another cannon"
    ]
