"""The time from the command to the menu, and memory over matches started from the menu.

    python benchmarks/startup.py [--runs 5] [--matches 10]

Without a display, put `xvfb-run -a -s "-screen 0 1280x720x24"` in front.
"""

import argparse
import gc
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import psutil
from frames import at_most

from cannonade_arcade.settings import Settings
from cannonade_arcade.startup import USUAL, open_window
from cannonade_core.loading import Loader
from cannonade_core.sim.mechanics.types import Setup

# The bare command. It prints its CPU time at the menu's first frame, and again at the first with a
# match behind it.
UNTIL_THE_MENU = """
import contextlib, sys, time
from cannonade_core.cli import main
from cannonade_arcade.cli.launch import Launch

@contextlib.contextmanager
def reporting(*arguments, window=Launch.window, **options):
    def frame():
        app.update(0), app.draw(), app.window.flip(), app.window.ctx.finish()

    def run():
        frame()
        print(time.process_time(), file=sys.__stdout__, flush=True)
        while not app.top.view:
            frame()
        print(time.process_time(), file=sys.__stdout__, flush=True)

    with window(*arguments, **options) as app:
        app.run = run
        yield app

Launch.window = reporting
main([])
"""


def start(home: str) -> list[tuple[float, float]]:
    """The seconds, real and of CPU, to the menu and to the match behind it."""
    # With compiled modules kept, as they are by default.
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": home}
    command, began = [sys.executable, "-c", UNTIL_THE_MENU], time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as game:
        return [(time.perf_counter() - began, float(line)) for line in game.stdout or ()]


def measure_start(runs: int, home: str) -> list[bool]:
    print(f"the first start ever, which compiles every module: {start(home)[0][0]:.1f} s")
    menu, match = np.median([start(home) for _ in range(runs)], axis=0)
    print(f"to the match behind the menu: {match[0]:.1f} s ({match[1]:.1f} s of CPU)")
    print(f"CPU to the menu, on all threads: {menu[1]:.1f} s")
    return [at_most(f"from the command to the menu, median of {runs}", menu[0], 3, "s")]


def measure_memory(matches: int) -> list[bool]:
    """Each time the menu, a match to its end screen, and the book."""
    window = open_window(USUAL)

    from cannonade_arcade.app import App
    from cannonade_arcade.match.local_game import MatchOptions, launch_match
    from cannonade_arcade.match.match_screen import MatchScreen
    from cannonade_arcade.menu.main_menu import MainMenu
    from cannonade_arcade.screens.book import BookScreen

    app = App(window, Loader(search=False), MainMenu, settings=Settings(quality="low"))

    def show(seconds: int) -> None:
        for _ in range(seconds):
            app.update(1)
        app.draw()
        window.flip()

    sizes = []
    for seed in range(matches):
        app.to_menu()
        while not app.top.view:
            app.update(0)
        show(3)
        screen = launch_match(app, MatchOptions(Setup("versus", seed, ("knight", "squire"))))
        while not screen.covered and screen.match.phase.round <= 10:
            show(30)
        app.push(BookScreen(app, "base:arsenal"))
        show(1)
        gc.collect()
        sizes.append(psutil.Process().memory_info().rss / 1e6)
    kept = sum(isinstance(each, MatchScreen) for each in gc.get_objects()) - 1
    app.close()
    print("MB after each match:", " ".join(f"{size:.0f}" for size in sizes))
    growth = sizes[-1] - max(sizes[: matches // 2 + 1])
    return [
        at_most("memory", max(sizes), 500, "MB"),
        # What the allocator holds in reserve swings by about this much from match to match.
        at_most("growth over the second half", growth, 30, "MB"),
        at_most("earlier matches still in memory", kept, 0, "matches"),
    ]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5, help="of the command; 0 skips it")
    parser.add_argument("--matches", type=int, default=10, help="for memory; 0 skips it")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ["CANNONADE_HOME"] = home
        # Or the offer of the lessons would stand in front of the menu.
        Path(home, "progress.toml").write_text("introduced = true", encoding="utf-8")
        met = measure_start(options.runs, home) if options.runs else []
        met += measure_memory(options.matches) if options.matches else []
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
