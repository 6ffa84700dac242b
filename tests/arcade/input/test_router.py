import pytest


def test_a_key_without_a_symbol_is_ignored(game):
    before = game.words
    game.send("on_key_press", None, 0)
    game.send("on_key_release", None, 0)
    assert (game.words, game.app.router.held) == (before, set())


def test_the_wheel_leaves_the_pointer_alone(game):
    x, y = game.point((300, 200))
    game.send("on_mouse_scroll", x * 1.5, y * 1.5, 0, 1)
    assert game.app.pointer == pytest.approx((300, 200))


# What pyglet reports on a screen of scale 2 when the mouse moves by 10 of the window's units.
@pytest.mark.parametrize(
    ("system", "moved", "dragged"), [("linux", 10, 10), ("win32", 20, 40), ("darwin", 20, 10)]
)
def test_a_captured_mouse_has_one_speed_that_can_be_set(game, monkeypatch, system, moved, dragged):
    router = game.app.router
    game.point((300, 200))
    with monkeypatch.context() as patch:
        patch.setattr(router, "mouse_captured", True)
        patch.setattr(type(game.window), "scale", 2.0)
        patch.setattr("sys.platform", system)
        for speed in (1.0, 0.5):
            game.app.change_settings(mouse_speed=speed)
            start, step = router.pointer[0], 10 * speed / game.app.unit
            router.on_mouse_motion(0, 0, moved, 0)
            assert router.pointer[0] == pytest.approx(start + step)
            router.on_mouse_drag(0, 0, dragged, 0, 1, 0)
            assert router.pointer[0] == pytest.approx(start + 2 * step)
