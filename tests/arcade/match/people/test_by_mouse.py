"""Conquest, played through the window's own mouse and key events."""

import pytest

from cannonade_core.api import Command, Hand, Role

HOME = (26, 8)


@pytest.fixture
def practice(game):
    game.play("practice", ready_seconds=0)
    return game


def hold(game, piece, turns=0):
    game.match.seats[0].hand = Hand("piece", f"base:{piece}", turns)


def name_at(game, tile):
    entity = game.match.entities.at(tile)
    return entity and entity.definition.id.partition(":")[2]


def wall_in_a_yard(game):
    """Below the castle's ring, round x 25..27 and z 3..5."""
    for z in (5, 4, 3, 2):
        for x in (24, 28) if z > 2 else range(24, 29):
            hold(game, "one")
            game.click(game.at((x, z)))
    assert game.match.ground()[26, 4] == 0


def test_a_whole_match_from_the_menu_to_victory_and_a_rematch(game):
    game.click("Practice")
    game.click("Seed")
    game.type("1")
    game.click("Start")
    game.wait(2.2)
    wall_in_a_yard(game)

    game.press("enter")
    game.wait(2.2)
    for tile in [(25, 3), (26, 3), (25, 4)]:
        game.click(game.at(tile))
    game.point(game.at((26, 4)))
    game.wait(0)
    assert game.sees("Fuses into Heavy cannon")
    game.click(game.at((26, 4)))
    assert name_at(game, (25, 3)) == "cannon22a"

    game.press("enter")
    game.wait(2.2)
    while not game.match.result:
        game.click(game.at((26, 25)))
        game.wait(2.1, step=0.7)
        assert game.match.tick < 1000
    game.until(lambda: game.sees("Victory"), 5)
    game.until(lambda: game.sees("Rematch"), step=0.5)
    assert game.words[game.words.index("Hits") + 1 :][:2] == ["3", "0"]
    assert game.app.audio.music == "base:music_win"

    game.click("Same map")
    assert (game.match.tick, game.match.setup.seed) == (0, 1)
    game.wait(0)
    game.press("l")
    game.until(lambda: game.sees("Defeat") and game.sees("Rematch"), 8, step=0.5)
    assert game.app.audio.music == "base:music_loss"
    game.click("Rematch")
    assert game.match.result is None
    assert game.match.setup.mode == "base:practice"


def test_x_turns_right_and_y_or_z_left_and_the_piece_lands_as_its_ghost(practice):
    hold(practice, "three")
    turns = []
    for key in "xxyz" + "x":
        practice.press(key)
        turns.append(practice.match.seats[0].hand.turns)
    assert turns == [1, 2, 1, 0, 1]
    practice.point(practice.at((26, 4)))
    practice.wait(0)
    [hand] = practice.screen.view.cursors
    practice.click(practice.at((26, 4)))
    assert {x for x, _ in hand.preview.tiles} == {26}
    assert [name_at(practice, tile) for tile in hand.preview.tiles] == ["wall"] * 3


@pytest.mark.parametrize("by", ["a click off the board", "the key"])
def test_discarding_makes_the_next_piece_wait(practice, by):
    if by == "the key":
        practice.press("c")
    else:
        practice.click(practice.at((-3, 30)))
    assert practice.match.seats[0].hand.ready_at == practice.match.tick + 90


def test_a_ghost_that_cannot_go_says_why_and_a_click_is_refused(practice):
    hold(practice, "one")
    practice.point(practice.at((26, 16)))
    practice.wait(0)
    assert practice.sees("Out of reach")
    practice.click(practice.at((26, 16)))
    assert name_at(practice, (26, 16)) is None
    assert practice.sounds[-1] == "refused"


def test_pointing_at_a_walls_top_stacks_on_that_wall_and_not_on_the_ground_behind(practice):
    wall = (26, 6)
    practice.wait(1)
    practice.wheel(practice.at(wall), 12)
    top = practice.screen.view.scene.above(practice.match.entities.at(wall).id)[1]
    point = practice.at((26, 6.3), top * 0.8)
    window_point = practice.point(point)
    assert practice.screen.view.camera.ground_at(*window_point)[1] > 7
    hold(practice, "one")
    practice.wait(0)
    assert practice.screen.view.cursors[0].preview.storey
    practice.click(point)
    assert practice.match.entities.at(wall).storeys == 1


def test_the_wheel_zooms_towards_the_cursor_and_a_middle_drag_pans(practice):
    camera, spot = practice.screen.view.camera, practice.at((20, 14))
    practice.wheel(spot, 6)
    assert practice.at((20, 14)) == pytest.approx(spot, abs=6)
    assert camera.zoom > 1.5
    practice.drag(spot, (spot[0] + 60, spot[1] - 30), button="middle")
    assert practice.at((20, 14)) == pytest.approx((spot[0] + 60, spot[1] - 30), abs=8)
    practice.wheel(spot, -50)
    camera.settle()
    assert camera.zoom == 1


def test_where_the_wheel_is_counted_downward_it_still_zooms_in_upward(practice, monkeypatch):
    monkeypatch.setattr("cannonade_arcade.input.router.WHEEL_UP", -1)
    practice.send("on_mouse_scroll", *practice.point(practice.at((20, 14))), 0, -6)
    assert practice.screen.view.camera.zoom > 1.5


def test_under_the_banner_nobody_acts_and_a_middle_drag_still_pans(game):
    game.play("versus")
    assert game.words.count("Build walls") == 2
    game.click(game.at((26, 4)))
    assert game.match.log == []
    centre = game.app.ui.area.centre
    game.wheel(centre, 6)
    before = game.at(HOME)
    game.drag(centre, (centre[0] + 50, centre[1]), button="middle")
    assert game.at(HOME)[0] > before[0] + 30
    game.wait(2.1)
    assert game.words.count("Build walls") == 1


def test_pause_stops_the_clock_and_offers_volume_restart_and_the_menu(game):
    game.play("versus")
    game.wait(3)
    game.press("escape")
    game.wait(5)
    assert game.match.tick == 90
    game.click(game.control("Music").rect.centre)
    assert game.app.settings.music_volume < 0.3
    game.press("escape")
    game.wait(1)
    assert game.match.tick == 120
    game.click("Menu")
    game.click("Restart")
    assert game.match.tick == 0
    game.wait(0)
    game.press("escape")
    game.click("Quit to menu")
    assert game.sees("Sandbox")


@pytest.mark.parametrize("frame", [1 / 144, 1 / 60, 1 / 7, 1.5])
def test_the_clock_is_true_at_any_frame_rate(game, frame):
    from cannonade_core.sim.match import Match

    game.play("ai2", ready_seconds=0)
    game.wait(3, step=frame)
    unwatched = Match(game.app.catalog, game.match.setup)
    unwatched.advance(90)
    assert (game.match.tick, game.match.state_hash()) == (90, unwatched.state_hash())


def test_an_onlooker_can_speed_the_match_up(game):
    game.play("ai2")
    game.press("3")
    game.wait(1)
    assert game.match.tick == 120


def test_hints_can_be_turned_off_and_warnings_cannot(practice):
    assert practice.sees("Guns need a closed yard")
    practice.app.change_settings(hints=False)
    assert not practice.sees("Guns need a closed yard")
    practice.press("enter")
    practice.click(practice.at((26, 4)))
    practice.wait(0)
    assert practice.match.entities.owned_by(0, Role.FIRES)
    assert practice.sees("Will burn")
    assert practice.sees("is lost before the battle")


def test_what_was_pressed_behind_the_loading_screen_never_reaches_the_match(game):
    game.click("Practice")
    game.click("Start")
    game.press("k")
    game.send("on_update", 5.0)
    assert (game.match.tick, game.match.result) == (0, None)


def test_the_loading_bar_moves_with_the_work(game, monkeypatch):
    shares = []
    monkeypatch.setattr("cannonade_arcade.app._SECONDS_BETWEEN_LOADING_FRAMES", -1)
    monkeypatch.setattr("cannonade_arcade.drawing.paint_loading", lambda *a: shares.append(a[2]))
    game.play("versus")
    assert len(shares) > 2
    assert shares == sorted(set(shares))


def test_a_command_from_a_window_match_replays(practice):
    from cannonade_core.sim.replay import replay

    practice.press("x", "c", "enter")
    practice.wait(1)
    practice.click(practice.at((26, 4)))
    match = practice.match
    assert match.log[-1][1] == Command(0, "place", (26, 4))
    again = replay(match.catalog, match.setup, match.log, match.tick)
    assert again.state_hash() == match.state_hash()
