"""Random input, beginning at each screen of the walk. MONKEY_RUNS=30 makes it a long run."""

import os
import random
import socket
from contextlib import closing
from pathlib import Path

import pytest

from cannonade_core.api import Text

RUNS = int(os.environ.get("MONKEY_RUNS", "1"))
STEPS = int(os.environ.get("MONKEY_STEPS", "120"))
# About how many different screens each part of the walk has.
STOPS = {"menus": 10, "matches": 12, "campaigns": 6, "sandbox": 6, "map_editor": 4, "replays": 4}
STOPS |= {"workbench": 1, "online": 9}
KEYS = [
    *"wasdxyzcbqerfgmnkt1234",
    *["up", "down", "left", "right", "enter", "space", "tab", "shift+tab"] * 2,
    *["escape", "backspace", "delete", "period", "comma", "equal", "minus", "home", "end"],
    *["pageup", "pagedown", "f1", "f2", "f3", "f5", "ctrl+z", "ctrl+y", "ctrl+s", "ctrl+v"],
]
BUTTONS = ["a", "b", "x", "y", "start", "back", "up", "down", "left", "right", "leftshoulder"]
TEXTS = ["7", "é", "../", "{0}", "城", " ", "nul", '"\\', "a:1", "x" * 70, "\u202e", "🏰"]
SIZES = [(1024, 640), (640, 400), (1279, 481), (641, 799)]
# These would leave the window, or start processes that outlast the test.
SPARED = ("Quit", "Full screen", "Quality", "Open folder", "Open my mods folder", "Run")
HUTS = ['name = "Hut"\ndraw_weight = 9', 'name = "Hut"\nsize = 2', "name = ", ""]


@pytest.fixture(autouse=True)
def only_the_loopback(monkeypatch):
    """No address that is typed or chosen is looked up, listened on or called."""

    def guarded(function):
        def call(address, *arguments, **options):
            if address[0] != "127.0.0.1":
                raise OSError(0, "this test has only the loopback")
            return function(address, *arguments, **options)

        return call

    for name in ("create_connection", "create_server"):
        monkeypatch.setattr(socket, name, guarded(getattr(socket, name)))


def go_to(stop, walk, game):
    seen = set()
    for name in walk:
        seen.add((type(game.screen), name.split()[0]))
        if len(seen) > stop:
            return


def moves_of(game, rolls):
    app, pad = game.app, game.plug_in()

    def anywhere():
        area = app.ui.area
        return rolls.uniform(-20, area.width + 20), rolls.uniform(-20, area.height + 20)

    def a_control():
        controls = app.laid_out().focus.widgets
        return rolls.choice(controls).rect.centre if controls else anywhere()

    def drop():
        files = sorted([*game.home.rglob("*.cannonade"), *game.home.rglob("*.toml"), game.mods])
        game.send("on_file_drop", 0, 0, [str(rolls.choice(files))])

    def save():
        game.save("m/mod.toml", 'id = "m"\nversion = "1"')
        game.save("m/buildings/hut.toml", rolls.choice(HUTS))
        game.press("f5")

    common = [
        *[lambda: game.click(a_control())] * 3,
        lambda: game.click(anywhere(), rolls.choice(["left", "left", "right"])),
        lambda: game.drag(anywhere(), anywhere(), button=rolls.choice(["left", "middle", "right"])),
        lambda: game.wheel(anywhere(), rolls.uniform(-4, 4)),
        *[lambda: game.press(rolls.choice(KEYS))] * 2,
        lambda: game.hold(rolls.choice(["up", "left", "d", "space"])),
        lambda: game.type(rolls.choice(TEXTS)),
        lambda: pad.tap(rolls.choice(BUTTONS)),
        lambda: game.wait(rolls.choice([0.02, 0.3, 2]), step=2),
    ]
    rare = [
        drop,
        save,
        lambda: game.resize(rolls.choice(SIZES)),
        lambda: game.send("on_deactivate"),
    ]
    return common * 8 + rare


@pytest.mark.parametrize("run", range(RUNS))
@pytest.mark.parametrize("part", STOPS)
def test_nothing_that_is_pressed_makes_the_game_fail(game, walks, part, run, monkeypatch):
    rolls, app = random.Random(f"{part} {run}"), game.app
    monkeypatch.setattr("cannonade_arcade.seeds.random", rolls)
    monkeypatch.setattr(game.window, "get_clipboard_text", lambda: rolls.choice(TEXTS))
    app.change_settings(language=rolls.choice(["en", "de", "fr"]))
    with closing(walks[part](game)) as walk:
        go_to((run + 2) % STOPS[part], walk, game)
        register = app.ui.widget

        def unless_spared(control, *arguments):
            spared = [app.ui.translated(Text(label)) for label in SPARED]
            return control.label not in spared and register(control, *arguments)

        monkeypatch.setattr(app.ui, "widget", unless_spared)
        moves = moves_of(game, rolls)
        for _ in range(STEPS):
            rolls.choice(moves)()
            game.wait(0.02)
            if game.peer:
                game.peer.pump()
        game.resize(SIZES[1])
        game.picture()
    # The walk and the moves write mods with mistakes, and the editor saves unfinished maps.
    errors = [problem for problem in app.problems if problem.severity == "error"]
    assert [problem for problem in errors if "mods" not in Path(problem.file or "").parts] == []
