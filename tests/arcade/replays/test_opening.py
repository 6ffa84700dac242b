import shutil
import subprocess
import sys
import time
from contextlib import suppress

from cannonade_core.api import Match
from cannonade_core.loading import Refused
from cannonade_core.sessions.recordings import library
from cannonade_core.sessions.recordings.reading import read


def test_continue_after_a_quit_is_the_very_match(game):
    assert not game.sees("Continue")
    game.play("versus", "human", "knight")
    game.wait(13, step=1)
    before = game.match.state_hash()
    game.press("escape")
    game.click("Quit to menu")
    game.click("Continue")
    game.wait(1)
    assert game.sees("Paused")
    assert game.match.state_hash() == before
    assert len(library.automatic()) == 1


def test_a_real_game_that_is_killed_is_continued(game):
    options = "play --mode versus --players human,knight --seed 4 --timescale 10 --no-decorations"
    process = subprocess.Popen([sys.executable, "-m", "cannonade_core.cli", *options.split()])
    try:
        reached, deadline = 0, time.monotonic() + 120
        while reached < 450:
            assert time.monotonic() < deadline and process.poll() is None
            time.sleep(0.2)
            with suppress(Refused, IndexError):
                reached = read(library.automatic()[0]).end
    finally:
        process.kill()
        process.wait()
    game.app.to_menu()
    game.click("Continue")
    match = game.match
    assert match.tick >= reached
    straight = Match(match.catalog, match.setup)
    straight.advance(match.tick + 300)
    match.advance(300)
    assert match.state_hash() == straight.state_hash()


def test_a_match_saved_by_name_resumes_with_todays_mods(game):
    game.play("versus", "human", "knight")
    game.wait(3, step=1)
    game.press("escape")
    game.click("Save")
    game.app.laid_out()
    game.type("Before/ the storm")
    game.press("enter")
    assert [path.stem for path in library.named()] == ["Before the storm"]

    game.click("Quit to menu")
    game.save("tough/mod.toml", 'id = "tough"\nversion = "1"')
    game.save("tough/patches/base/buildings/wall.toml", "health = 99")
    game.app.mods.reload()
    game.click("Recordings")
    game.wait(0.3)
    game.click("Resume")
    assert game.match.tick == 90
    assert game.sees("Changed since it was recorded") and game.sees("-> 99")


def test_rules_without_a_pause_get_none_by_saving_or_continuing(game):
    game.play("classic", "human", "knight")
    game.press("escape")
    game.wait(0)
    game.click("Save")
    game.wait(1)
    assert game.control("Name")
    assert game.match.tick == 30
    game.app.to_menu()
    game.wait(0)
    game.click("Continue")
    game.wait(0)
    game.wait(1)
    assert game.match.tick == 60


def test_a_mode_that_is_not_installed_is_offered_in_words(game):
    game.save("odd/mod.toml", 'id = "odd"\nversion = "1"')
    game.save("odd/modes/odd_one.toml", 'extends = "duel"')
    game.press("f5")
    game.play("odd_one", "human", "knight")
    game.wait(4, step=1)
    game.app.to_menu()
    shutil.rmtree(game.mods / "odd")
    game.press("f5")
    game.app.to_menu()
    assert game.sees("Odd one")
