"""What a player is shown and told."""

import pytest

from cannonade_core.api import Activity, Badge, Command, Highlight

ARM, BATTLE = Activity.ARM, Activity.BATTLE
BATTERY = "#######\n#ccc.1#\n#######\n....2.."


def badges(arena):
    return [str(mark.text) for mark in arena.match.marks(0) if isinstance(mark, Badge)]


def readings(arena, seat=0):
    return {str(r.label): str(r.value) for r in arena.match.hud(0).panels[seat].readings}


def test_gaps_are_marked_through_what_hides_them_until_the_ring_is_closed(conquest):
    arena = conquest(BATTERY)
    for tile in ((0, 1), (3, 3)):
        arena.match.remove(arena[tile])
    assert Highlight(((0, 1), (3, 3)), "bad", through=True) in arena.match.marks(0)
    assert badges(arena) == ["3 will burn"]
    for tile in ((0, 1), (3, 3)):
        arena.match.spawn("wall", 0, tile)
    assert not [mark for mark in arena.match.marks(0) if isinstance(mark, Highlight | Badge)]


def test_a_ghost_outside_the_ring_says_that_it_will_burn(conquest):
    arena = conquest(BATTERY, ARM)
    notes = [arena.match.preview(Command(0, "place", arena.tile(place))).note for place in "12"]
    assert [note and str(note) for note in notes] == [None, "Will burn"]


def test_a_ringed_neutral_castle_will_be_yours(conquest):
    assert badges(conquest("#####\n#+++#\n#+++#\n#+++#\n#####")) == ["Will be yours"]


def test_loaded_guns_are_counted_in_battle(conquest):
    arena = conquest(BATTERY, BATTLE)
    arena.command(0, "fire", (15, 0))
    assert readings(arena)["Loaded"] == "2 / 3"


def test_a_phase_ends_once_all_are_ready_or_have_nothing_to_place(conquest):
    arena = conquest("%%%%%%%%\n%CCCCCC%\n%%%%%%%%")
    arena.command(1, "ready")
    arena.command(1, "ready", value=0)
    arena.command(0, "ready")
    assert arena.match.phase.name == "walls"
    arena.command(1, "ready")
    assert arena.match.phase.name == "guns"
    arena.command(0, "ready")
    assert (arena.match.phase.name, arena.match.tick) == ("battle", 0)
    assert arena.refusal(0, "ready")


@pytest.mark.parametrize(
    ("ring", "reason"),
    [
        (".", "Red had no castle inside a closed ring when time ran out"),
        ("#", "Red's last castle was walled in by another player, and taken"),
        ("%", "Red's last castle was shot down"),
    ],
)
def test_a_loss_says_what_happened(conquest, ring, reason):
    board = "#####.ooooo\n" + "#kkk#.oKKKo\n" * 3 + "#####.ooooo"
    arena = conquest(board.replace("o", ring), BATTLE, homes=False)
    arena.match.damage(arena["K"], 120)
    arena.run(3)
    assert str(arena.match.result.reason) == reason


def test_only_statistics_that_apply_are_shown(conquest):
    match = conquest(".").match
    assert match.rules.shown_statistics(match) == ["shots", "hits", "walls_lost", "guns_lost"]
    match.count(1, "score", 5)
    assert match.rules.shown_statistics(match)[0] == "score"


def test_teams_are_shown_where_there_are_any(workshop):
    assert [readings(workshop.start("teams"), seat)["Team"] for seat in range(4)] == [*"1212"]
    assert "Team" not in readings(workshop.start("ai4"))


def test_the_recipes_on_screen_are_those_whose_ingredients_are_dealt(conquest):
    assert conquest(".", ARM).match.hud(0).recipes == ("base:cannon22a",)
    assert "base:rocket_station" in conquest(".", ARM, mode="arsenal").match.hud(0).recipes
