import pytest

from cannonade_core.sessions.recordings import library


@pytest.fixture
def viewer(game):
    """A person who has played for 40 seconds, and now watches that."""
    game.play("versus", "human", "knight")
    game.wait(40, step=2)
    game.app.to_menu()
    game.click("Recordings")
    game.wait(0.3)
    game.click("Watch")
    game.wait(0)
    return game


def test_seeking_stepping_and_speeds(viewer):
    def tick_after(*keys, seconds=0):
        viewer.press(*keys)
        viewer.wait(seconds)
        return viewer.screen.match.tick

    assert tick_after("right", "right", "period") == 301
    assert tick_after("comma", seconds=1) == 300
    assert tick_after("space", "up", "up", seconds=1) == 420
    assert tick_after("end") == 1200
    assert viewer.sees("0:40 / 0:40")
    assert tick_after("space") == 0
    viewer.click("timeline")
    assert tick_after() == pytest.approx(600, abs=3)
    assert viewer.screen.session.playback.exact


def test_playing_on_in_the_other_seat_leaves_the_recording(viewer):
    [file] = library.automatic()
    before = file.read_bytes()
    viewer.press("right", "right")
    viewer.wait(0)
    viewer.click("Play on from here")
    viewer.click("Red")
    assert (viewer.match.tick, viewer.app.stack[0].session.seats) == (300, [1])
    assert viewer.match.strategies.keys() == {0}
    assert file.read_bytes() == before


def test_a_dropped_file_opens_or_is_refused(game, tmp_path):
    from cannonade_arcade.replays.viewer import accept_drops

    accept_drops(game.app)
    (tmp_path / "a.cannonade").write_text("a letter")
    game.send("on_file_drop", 0, 0, [str(tmp_path / "a.cannonade")])
    assert game.sees("this is not a recording")
    game.play("classic", "knight", "knight")
    game.send("on_file_drop", 0, 0, [str(library.automatic()[0])])
    assert game.control("timeline")


def test_without_a_stand_in_bot_the_other_seat_stays_a_persons(game):
    game.save("bare/mod.toml", 'id = "bare"\nversion = "1.0"')
    game.save("bare/patches/base/bots/knight.toml", "tags = []")
    game.press("f5")
    game.play("versus", "human", "knight")
    game.wait(12, step=3)
    game.app.to_menu()
    game.click("Recordings")
    game.wait(0.3)
    game.click("Watch")
    game.wait(0)
    game.click("Play on from here")
    game.click("Red")
    assert game.app.stack[0].session.seats == [0, 1]
