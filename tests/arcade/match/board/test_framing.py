"""The camera, the cursors, and what is painted over the board."""

import pytest

from cannonade_core.api import Activity, Role


def until(game, activity):
    game.until(lambda: game.match.phase.activity == activity, step=0.5)


def in_clear_view(game, seat):
    """Whether all of a seat's buildings are inside the window, and under no panel's words."""
    points = [game.at(entity.centre) for entity in game.match.entities.owned_by(seat)]
    area = game.app.ui.area.inset(0, 70)
    return all(area.holds(*point) for point in points)


def box_of(game, words):
    game.app.laid_out()
    return next(rect for text, rect in game.app.ui.words if words in text)


def test_the_camera_leans_in_while_building_and_shows_the_whole_battle(game):
    game.play("duel", wall_seconds=2, gun_seconds=2, battle_seconds=2)
    camera = game.screen.view.camera
    until(game, Activity.BUILD)
    walls = camera.zoom
    assert walls > 1.2 and in_clear_view(game, 0)
    until(game, Activity.ARM)
    assert camera.zoom > walls and in_clear_view(game, 0)
    until(game, Activity.BATTLE)
    assert camera.zoom == 1
    game.until(lambda: game.sees("Round 2 of"), step=0.5)
    assert (game.match.phase.activity, camera.zoom) == (Activity.WAIT, walls)


@pytest.mark.parametrize("settings", [{"lean_in": False}, {"reduced_motion": True}])
def test_a_setting_keeps_the_camera_still(game, settings):
    game.app.change_settings(**settings)
    game.play("duel", ready_seconds=0)
    assert game.screen.view.camera.zoom == 1


def test_a_cursor_that_keys_move_stays_in_view(game):
    game.play("duel", ready_seconds=0)
    far = (game.match.board.width - 1, game.match.board.depth - 1)
    game.steer(far)
    assert game.app.ui.area.inset(0, 60).holds(*game.at(far))


def test_when_one_of_two_people_zooms_both_stay_in_view(game):
    game.play("versus", "human", "human", ready_seconds=0)
    game.wheel(game.at((26, 5)), 8)
    game.drag((500, 300), (100, 600), button="middle")
    game.wait(0)
    assert in_clear_view(game, 0) and in_clear_view(game, 1)


def test_building_and_aiming_each_remember_their_cursor(game):
    game.play("duel", wall_seconds=2, gun_seconds=1, battle_seconds=2, ready_seconds=0)
    person = game.screen.people.all[0]
    game.press("a", "a")
    building = person.tile
    until(game, Activity.BATTLE)
    assert game.match.entities.at(person.tile).owner == 1
    game.press("w", "d")
    aiming = person.tile
    until(game, Activity.BUILD)
    assert person.tile == building
    until(game, Activity.BATTLE)
    assert person.tile == aiming


def test_a_bots_cursor_is_shown(game):
    game.play("duel", ready_seconds=0)
    game.until(lambda: game.match.bot_cursor(1), 10, step=0.5)
    shown = {cursor.seat: cursor.tile for cursor in game.screen.view.cursors}
    assert shown[1] == game.match.bot_cursor(1)


def test_a_badge_leaves_a_gap_behind_the_castle_in_sight(game):
    game.play("practice", seed=226173, ready_seconds=0)
    game.press("enter", "enter")
    castle = game.match.entities.owned_by(0, Role.CASTLE)[0]
    gap = (castle.centre[0], castle.tile[1] + castle.size)
    game.match.remove(game.match.entities.at(gap), "destroyed")
    game.press("enter")
    until(game, Activity.BUILD)
    game.wait(0)
    point = game.at(gap)
    assert not box_of(game, "Will burn").inset(-10).holds(*point)


def test_a_hurt_castle_shows_its_health_and_a_whole_one_does_not(game, monkeypatch):
    game.play("versus", "human", "dormant")
    shares = []
    monkeypatch.setattr(
        "cannonade_arcade.match.board.labels.paint_health", lambda *given: shares.append(given[-1])
    )
    game.app.laid_out()
    assert shares == []
    castle = game.match.entities.owned_by(1, Role.CASTLE)[0]
    game.match.damage(castle, castle.health // 2)
    game.app.laid_out()
    assert shares == [pytest.approx(0.5, abs=0.02)]


def test_a_refusal_in_the_bottom_row_is_not_under_the_panels(game):
    game.play("versus", ready_seconds=0)
    game.point(game.at((8, 0)))
    game.wait(0)
    reason = str(game.screen.view.cursors[-1].preview.reason)
    assert box_of(game, reason).bottom < box_of(game, "Discard").y - 36


def test_a_message_covers_no_words_and_no_castle_and_does_not_follow_to_the_menu(game):
    def say_and_check():
        game.app.notifications.say("Reloaded", ["cannon reload 2 -> 1.5"])
        game.wait(0)
        box = box_of(game, "cannon reload").inset(-6)
        others = [r for text, r in game.app.ui.words if "eload" not in text]
        assert not any(box.touches(rect) for rect in others)
        return box

    game.play("versus")
    box = say_and_check().inset(-30)
    assert not any(box.holds(*game.at(c.centre)) for c in game.match.entities.with_role("castle"))
    game.match.finish([0])
    game.wait(4, step=1)
    say_and_check()
    game.click("Menu")
    assert not game.sees("Reloaded")


def test_arsenal_shows_every_recipe_while_guns_are_placed(game):
    game.play("arsenal", wall_seconds=1, ready_seconds=0)
    until(game, Activity.ARM)
    names = {game.match.stock.buildings[each].name for each in game.screen.huds[0].recipes}
    assert len(names) > 5 and names <= set(game.words)
