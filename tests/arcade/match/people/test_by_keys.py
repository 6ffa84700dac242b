"""Playing without a mouse, two at one machine, and with the mouse captured."""

import pytest

from cannonade_core.api import Activity, Command, Role

WASD = ("a", "d", "s", "w")


def legal(game, seat):
    """The nearest tile to its castle at which a seat's primary button is allowed."""
    match = game.match
    action = next(each.action for each in match.controls(seat) if each.button == "primary")
    x, z = game.screen.people.all[seat].tile
    tiles = [(x + dx, z + dz) for dx in range(-9, 10) for dz in range(-9, 10)]
    tiles.sort(key=lambda tile: abs(tile[0] - x) + abs(tile[1] - z))
    return next(t for t in tiles if t in match.board and not match.judge(Command(seat, action, t)))


def wait_for(game, activity):
    game.until(lambda: game.match.phase.activity == activity, step=0.5)


def given(game, seat):
    return [c.action for _, c in game.match.log if c.seat == seat and c.action != "point"]


def test_a_round_of_classic_from_the_menu_on_with_keys_alone(game):
    while game.screen.focus.current().label != "Classic":
        game.press("tab")
    game.press("enter", "enter")
    game.wait(0)
    assert game.match.mode.name == "Classic"
    assert game.sees("Move")
    wait_for(game, Activity.CHOOSE)
    game.press("enter")
    wait_for(game, Activity.ARM)
    for _ in range(3):
        game.steer(legal(game, 0))
        game.press("enter")
    wait_for(game, Activity.BATTLE)
    game.steer((20, 1))
    game.press("enter")
    assert [shot.owner for shot in game.match.shots.values()].count(0) == 1
    wait_for(game, Activity.BUILD)
    game.press("period")
    game.steer(legal(game, 0), keys=WASD)
    game.press("space")
    assert given(game, 0) == ["choose", "place", "place", "place", "fire", "turn", "place"]
    game.until(lambda: game.match.hud(0).tally, step=0.5)
    [first, *_] = game.match.hud(0).tally[0].readings
    assert game.sees(f"{first.value} {first.label}")


@pytest.mark.parametrize("mode", ["versus", "classic"])
def test_two_people_move_and_build_at_once(game, mode):
    game.play(mode, "human", "human")
    wait_for(game, Activity.BUILD)
    one, two = game.screen.people.all
    starts = one.tile, two.tile
    game.hold("s")
    game.hold("down")
    game.hold("left")
    game.wait(0.3)
    for key in ("s", "down", "left"):
        game.release(key)
    assert one.tile == (starts[0][0], starts[0][1] - 3)
    assert two.tile == (starts[1][0] - 3, starts[1][1] - 3)

    game.steer(legal(game, 0), 0, WASD)
    game.steer(legal(game, 1), 1)
    tick = game.match.tick
    game.hold("space")
    game.hold("enter")
    placed = [(when, c.seat, c.tile) for when, c in game.match.log if c.action == "place"]
    assert placed == [(tick, 0, one.tile), (tick, 1, two.tile)]
    game.wait(0)
    assert [hand.seat for hand in game.screen.view.cursors] == [0, 1]


def test_one_takes_the_mouse_and_the_other_a_controller_chosen_in_the_set_up(game):
    pad = game.plug_in()
    game.click("Versus")
    while game.words.count("A person") != 2:
        game.click("Red player")
    while not game.sees("Controller 1 only"):
        game.click("Red device")
    game.click("Start")
    wait_for(game, Activity.BUILD)
    game.press("period")
    pad.tap("b", "x")
    game.click(game.at((-3, 30)))
    assert (given(game, 0), given(game, 1)) == (["turn", "discard"], ["turn", "discard"])
    before = game.screen.people.all[1].tile
    pad.tap("up", "left")
    assert game.screen.people.all[1].tile == (before[0] - 1, before[1] + 1)


def test_a_controller_alone_starts_pauses_and_leaves_a_match(game):
    pad = game.plug_in()
    pad.tap("a", "a")
    wait_for(game, Activity.BUILD)
    assert game.sees("(A) Place")
    pad.tap("start")
    assert game.sees("Paused")
    pad.tap(*["down"] * 6, "right", "a")
    assert game.sees("Sandbox")


def test_a_controller_that_is_pulled_out_lets_go_of_the_cursor(game):
    from pyglet.math import Vec2

    pad = game.plug_in()
    game.play("versus")
    pad.dispatch_event("on_stick_motion", pad, "leftstick", Vec2(0.9, 0.1))
    game.wait(0.5)
    game.app.router.pads.disconnect(pad)
    stopped = game.screen.people.all[0].tile
    game.wait(0.5)
    assert stopped[0] > 28
    assert game.screen.people.all[0].tile == stopped


@pytest.mark.parametrize("frame", [1 / 100, 1 / 4])
def test_a_held_key_carries_the_cursor_equally_far_at_any_frame_rate(game, frame):
    game.play("versus")
    game.hold("left")
    game.wait(1, step=frame)
    assert game.screen.people.all[0].tile == (9, 8)


def test_a_captured_mouse_moves_the_cursor_by_its_motion_alone(game):
    game.point((300, 300))
    game.play("classic")
    assert game.app.router.mouse_captured
    game.send("on_mouse_motion", 0, 0, 80, 0)
    game.wait(0)
    assert game.app.pointer == pytest.approx((390, 300))
    assert game.screen.people.all[0].tile == game.screen.view.tile_at(390, 300)
    game.send("on_mouse_motion", 0, 0, -5000, 0)
    game.wait(0)
    assert game.screen.people.all[0].tile[0] == 0
    assert game.screen.view.tile_at(*game.app.pointer)[0] == 0


def test_a_captured_mouse_takes_over_where_the_cursor_is(game):
    game.play("classic")
    for keys in ((), ("up", "up", "right")):
        game.press(*keys)
        game.wait(0.2)
        tile = game.screen.people.all[0].tile
        game.send("on_mouse_motion", 0, 0, 1, 0)
        game.wait(0)
        assert game.screen.people.all[0].tile == tile


@pytest.mark.parametrize("by", ["escape", "losing the focus"])
def test_without_a_pause_the_match_runs_on_behind_the_resume_prompt(game, by):
    game.play("classic")
    game.press("escape") if by == "escape" else game.send("on_deactivate")
    game.wait(1)
    assert game.sees("The match goes on")
    assert game.sees("Quit to menu")
    assert (game.match.tick, game.app.router.mouse_captured) == (30, False)
    game.click((100, 400))
    game.wait(0)
    assert game.app.router.mouse_captured
    assert given(game, 0) == []


def test_if_capture_fails_the_free_pointer_plays(game, monkeypatch):
    def refuse(exclusive):
        raise NotImplementedError

    monkeypatch.setattr(game.window, "set_exclusive_mouse", refuse)
    game.play("classic")
    wait_for(game, Activity.CHOOSE)
    castle = game.match.entities.owned_by(0, Role.CASTLE)[-1]
    game.click(game.at(castle.tile))
    assert game.match.log[-1][1] == Command(0, "choose", castle.tile)


def test_the_rule_set_is_told_where_the_cursor_is_once_for_each_tile(game):
    game.play("classic")
    wait_for(game, Activity.CHOOSE)
    start = game.screen.people.all[0].tile
    game.wait(0.5)
    game.press("up")
    game.wait(0.5)
    pointed = [c.tile for _, c in game.match.log if c.action == "point"]
    assert pointed == [start, game.screen.people.all[0].tile]
    assert pointed[1] in game.match.hud(0).stops and pointed[1][1] > start[1]
