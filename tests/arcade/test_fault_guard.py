"""No fault in the drawing, the sound, a device or a screen ends the game."""

import asyncio

import pytest


@pytest.fixture
def game(launch):
    game = launch(guarded=True)
    game.play("practice")
    return game


def fail(*_, **__):
    raise asyncio.CancelledError("planted")  # Which is not even an Exception.


PARTS = {
    "drawing": lambda app: (app.renderer, "draw"),
    "scene": lambda app: (app.top.view.scene, "update"),
    "sounds": lambda app: (app.audio, "hear"),
    "music": lambda app: (app.audio, "play_music"),
    "widgets": lambda app: (app.top, "compose"),
    "keys": lambda app: (app.top, "on_press"),
    "mouse": lambda app: (app.top, "on_point"),
    "watching": lambda app: (app.mods, "update"),
}


def test_each_part_that_fails_is_reported_once_and_the_match_goes_on(game, monkeypatch, capsys):
    for name, part in PARTS.items():
        tick = game.match.tick
        with monkeypatch.context() as patch:
            patch.setattr(*part(game.app), fail)
            game.press("x")
            game.point((400, 300))
            game.wait(0.5)
            if name == "drawing":
                assert len(game.picture().getcolors(1 << 24)) > 50, "the interface is drawn"
                game.wait(0)
            assert game.match.tick == tick + 15, name
            assert [problem.code for problem in game.app.problems] == ["game-fault"], name
            assert game.sees("CancelledError: planted"), name
        assert capsys.readouterr().err.count("Traceback") == 1
        game.press("f5")
        assert game.app.problems == ()


def test_the_loop_is_started_again_after_a_device_raises_in_it(game, monkeypatch):
    errors = [OSError("the controller is gone")]

    def run():
        if errors:
            raise errors.pop()
        game.app.finished = True

    monkeypatch.setattr(game.window, "run", run)
    game.app.run()
    assert game.app.finished
    assert "the controller is gone" in game.app.problems[0].message


def test_ctrl_c_still_ends_the_game(game):
    with pytest.raises(KeyboardInterrupt), game.app.guard:
        raise KeyboardInterrupt
