"""Plays the real game with the X server's own key events, under each layout that is named.

It changes the server's layout, so test_keyboard.py gives it a server of its own. For each layout it
prints a line of JSON with what the keys did and what the screen said.
"""

import json
import subprocess
import sys
import time

from cannonade_arcade.startup import open_window

# X11's codes for the keys in these places on a US keyboard.
W, A, E, MINUS, PERIOD, SLASH, SHIFT = "25", "38", "26", "20", "60", "61", "50"


def main(layouts):
    window = open_window((1024, 640))

    from cannonade_arcade import app as app_module
    from cannonade_arcade.app import App
    from cannonade_arcade.audio import Audio
    from cannonade_arcade.match.match_screen import MatchScreen
    from cannonade_arcade.match.panels.game_panels import GamePanels
    from cannonade_arcade.menu.main_menu import MainMenu
    from cannonade_core.api import Match, Setup
    from cannonade_core.loading import Loader
    from cannonade_core.sessions.local import LocalSession

    app_module._SECONDS_BETWEEN_LOADING_FRAMES = float("inf")
    app = App(window, Loader(search=False), MainMenu, audio=Audio(lambda: None))
    released = []
    window.push_handlers(on_key_release=lambda *key: released.append(key))

    def tap(*keys):
        released.clear()
        subprocess.run(["xdotool", "key", "--delay", "0", *keys], check=True)
        deadline = time.monotonic() + 30
        while len(released) < len(keys) and time.monotonic() < deadline:
            time.sleep(0.005)
            window.dispatch_events()

    subprocess.run(["xdotool", "windowfocus", "--sync", str(window._window)], check=True)
    session = LocalSession(Match(app.catalog, Setup("versus", 1, ("human", "human"))))
    app.show(MatchScreen(app, session, GamePanels(), decorations=False))
    for seconds in (0, 2, 2):
        app.update(seconds)
    tap(SHIFT)  # The server makes xdotool's keyboard the current one at its first key.
    for layout in layouts:
        subprocess.run(["setxkbmap", layout], check=True)
        tap(SHIFT)
        app.update(1)
        left, given = app.top.people.all[0], len(session.match.log)
        start = left.tile
        tap(W, W, A, E, PERIOD, MINUS, SLASH)
        app.laid_out()
        result = {
            "moved": [left.tile[0] - start[0], left.tile[1] - start[1]],
            "commands": [[each.seat, each.action] for _, each in session.match.log[given:]],
            "last_press": app.router.latest.name,
            "words": [text for text, _ in app.ui.words],
            "undo": [name for name in "zyw" if app.keyboard.letter(name) == "z"],
            "problems": [problem.message for problem in app.problems],
        }
        print(json.dumps(result), flush=True)
    app.close()


if __name__ == "__main__":
    main(sys.argv[1:])
