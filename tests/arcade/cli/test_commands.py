"""The window commands, as whole processes."""

import os
import shutil
import subprocess
import sys

import pytest
from PIL import Image, ImageChops

from cannonade_core.cli import main
from cannonade_core.home import user_folder

CANNONADE = [sys.executable, "-c", "from cannonade_core.cli import main; main()"]
# The bare command, which also prints its window's id once it takes input.
TELLING = """
import sys
from cannonade_arcade.menu.main_menu import MainMenu
from cannonade_core.cli import main

def tell(menu, seconds):
    if not menu.app.router.drops_presses:
        print(menu.app.window._window, file=sys.__stdout__, flush=True)
        MainMenu.update = update

update, MainMenu.update = MainMenu.update, tell
main([])
"""
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs an X display")


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CANNONADE_HOME", str(tmp_path))
    (tmp_path / "settings.toml").write_text('quality = "low"')


def run(*words, **environment):
    environment = {**os.environ, **environment}
    return subprocess.run(
        [*CANNONADE, *words], env=environment, capture_output=True, text=True, timeout=300
    )


def test_the_commands_are_listed_without_importing_arcade():
    code = (
        "import sys; from cannonade_core.cli import build_app;"
        "print(*[c.name for c in build_app('play').registered_commands],"
        "*{'arcade', 'pyglet', 'numpy', 'pydantic'} & set(sys.modules))"
    )
    listed = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert listed.stdout.split() == ["menu", "play", "replay", "sandbox", "preview", "screenshot"]


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("play --mode versas", 'did you mean "versus"'),
        ("play --timescale 0", "above 0"),
        ("play --quit-after nan", "above 0"),
        ("play --size 3", "16 to 512"),
        ("play --scenario miror_forts", 'did you mean "mirror_forts"'),
        ("screenshot --scenario mirror_forts --mode duel", "--mode cannot go with --scenario"),
        ("screenshot --scenario mirror_forts --look 30,0", "0,0 to 29,29"),
        ("preview canon", 'did you mean "cannon"'),
        ("screenshot --at soon", "as in 5,30"),
        ("screenshot --at -1", "as in 5,30"),
        ("screenshot --fire 3", "as in 26,16"),
        ("screenshot --mode versus --look 52,0", "0,0 to 51,33"),
        ("screenshot --wet", "needs --fire"),
    ],
)
def test_a_wrong_call_is_refused_before_a_window_opens(words, said, capsys, monkeypatch):
    monkeypatch.setattr("cannonade_arcade.cli.launch.open_window", None)
    with pytest.raises(SystemExit) as stop:
        main(words.split())
    assert stop.value.code == 2
    assert said in capsys.readouterr().err


@linux_only
@pytest.mark.parametrize("words", [[], ["play"]])
def test_without_a_display_it_says_so_and_names_what_works(words, capsys, monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    with pytest.raises(SystemExit) as stop:
        main(words)
    said = capsys.readouterr().err
    assert stop.value.code == 1
    assert "there is no display" in said
    assert "sim, lab, tournament, validate" in said


@linux_only
def test_without_opengl_3_3_it_says_so(display):
    done = run("play", LIBGL_ALWAYS_SOFTWARE="1", MESA_GL_VERSION_OVERRIDE="2.1")
    assert done.returncode == 1
    assert "OpenGL 3.3 is not available" in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize(
    ("name", "found"),
    [
        ("castle", ("buildings", "base:castle")),
        ("ship", ("units", "base:ship")),
        ("oak", ("models", "base:oak")),
        ("models/castle.toml", ("models", "base:castle")),
    ],
)
def test_preview_takes_a_building_a_unit_or_a_model(name, found, game):
    from cannonade_arcade.cli.launch import Launch
    from cannonade_arcade.screens.preview import PreviewScreen

    kind, full_id = Launch((), trust=False).find_among(("buildings", "units", "models"), name)
    assert (kind, full_id) == found
    game.app.show(PreviewScreen(game.app, full_id, kind))
    game.picture()
    assert game.sees(full_id)
    assert not game.app.problems


def test_screenshot_saves_each_time_and_a_shot(display, tmp_path):
    done = run(
        *[
            "screenshot",
            "--mode=single",
            "--at",
            "3,0.5",
            "--out",
            "a/b",
            "--fire",
            "4,4",
            "--wet",
            "--firegun",
        ]
    )
    assert (done.returncode, done.stderr) == (0, "")
    paths = [tmp_path / line for line in done.stdout.splitlines()]
    moments = [path.stem.removeprefix("single-") for path in paths]
    assert moments == ["0.5s", "3s", "muzzle", "landing"]
    first, *_, last = map(Image.open, paths)
    assert first.width / first.height == 16 / 9
    assert ImageChops.difference(first, last).getbbox()


FAULTY = """
from cannonade_core.api import Behaviour, hookimpl

class Odd(Behaviour):
    def on_attached(self, entity, match):
        self.wake_at(entity, match, 1)

    def on_wake(self, entity, match):
        (lambda: 1 / 0)()

@hookimpl
def cannonade_behaviours():
    return {"odd": Odd}
"""


def test_a_fault_reaches_the_terminal_and_the_log_while_the_game_runs(display, tmp_path):
    with pytest.raises(SystemExit):
        main(["new", "odd", "--template", "behaviour"])
    (tmp_path / "mods/odd/__init__.py").write_text(FAULTY)
    (tmp_path / "mods/odd/buildings/odd.toml").write_text('extends = "wall"\n[behaviours.odd]')
    words = ["play", "--scenario", "odd", "--loop", "2", "--no-decorations", "--quit-after", "120"]
    call = "  called by Odd.on_wake, mods/odd/__init__.py:9\n"
    with subprocess.Popen([*CANNONADE, *words], stderr=subprocess.PIPE, text=True) as game:
        try:
            assert call in game.stderr
            assert game.poll() is None
        finally:
            game.kill()
    assert call in (user_folder() / "problems.log").read_text("utf-8")


def test_play_quits_by_itself_and_an_error_in_a_mod_makes_the_status_1(display, tmp_path):
    (tmp_path / "mods/bad").mkdir(parents=True)
    (tmp_path / "mods/bad/mod.toml").write_text("id = 3")
    done = run(
        *["play", "--mode", "single", "--timescale", "4", "--quit-after", "0.5", "--no-decorations"]
    )
    assert done.returncode == 1
    assert "mod.toml:1" in done.stderr
    assert "Traceback" not in done.stderr


@linux_only
def test_the_bare_command_opens_a_menu_that_the_systems_own_key_events_work(display, tmp_path):
    if not shutil.which("xdotool"):
        pytest.skip("xdotool is not installed")

    with subprocess.Popen([sys.executable, "-c", TELLING], stdout=subprocess.PIPE) as game:
        try:
            window = game.stdout.readline().decode().strip()
            # Refuse the lessons, and go from the first button back to the last, which is Quit.
            keys = ["--delay", "500", "Escape", "shift+Tab", "Return"]
            subprocess.run(["xdotool", "key", "--window", window, *keys], capture_output=True)
            assert game.wait(60) == 0
        finally:
            game.kill()
