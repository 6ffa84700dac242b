"""Frame rate, Python's share of a frame, and memory, in the real window at 1280 x 720.

    python benchmarks/frames.py [--quality low] [--seeds 6] [--runs 1] [--matches 10]
                                [--beside PATH_OR_REVISION]

With `--matches 0` it gives the frames' figures alone, in about half a minute. With `--beside` it
also runs that version's own script once, in the busiest battle that its own bots fight.
Without a GPU or a display, put `xvfb-run -a -s "-screen 0 1280x720x24"` in front.
"""

import argparse
import contextlib
import gc
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any
from unittest import mock

import numpy as np
import psutil
from speed import python_of

from cannonade_arcade.settings import Settings
from cannonade_arcade.startup import USUAL, open_window
from cannonade_core.loading import Loader
from cannonade_core.sessions.local import LocalSession
from cannonade_core.sim.match import Match
from cannonade_core.sim.mechanics.types import Activity, Setup
from cannonade_core.sim.supervisor import Supervisor
from cannonade_core.sim.values.clock import TICKS_PER_SECOND

if TYPE_CHECKING:
    from cannonade_arcade.app import App

LATE_ROUND = 4
LAST_ROUND = 10
ZOOM_SECONDS = 8
# With software GL the driver does a GPU's work inside these calls.
DRIVER_CALLS = (
    *("glMultiDrawArrays", "glDrawArraysInstanced", "glDrawElementsInstanced"),
    *("glBlitFramebuffer", "glClear", "glFinish"),
    *("glBufferData", "glBufferSubData", "glTexSubImage2D"),
)


class Stopwatch:
    """The CPU time that this thread spends in some functions."""

    def __init__(self) -> None:
        self.seconds = 0.0

    @contextlib.contextmanager
    def on(self, owner: object, names: Sequence[str]) -> Iterator["Stopwatch"]:
        with contextlib.ExitStack() as stack:
            for name in names:
                stack.enter_context(
                    mock.patch.object(owner, name, self._timed(getattr(owner, name)))
                )
            yield self

    def take(self) -> float:
        seconds, self.seconds = self.seconds, 0.0
        return seconds

    def _timed(self, function: Callable[..., Any]) -> Callable[..., Any]:
        def timed(*arguments: Any) -> Any:
            began = time.thread_time()
            try:
                return function(*arguments)
            finally:
                self.seconds += time.thread_time() - began

        return timed


def siege(seed: int) -> Setup:
    return Setup("siege", seed, ("knight", "knight"))


def late_battles(app: "App", seed: int) -> Iterator[tuple[int, Match]]:
    """The shots fired in each late battle of a match, and the match as that battle began."""
    match = Match(app.catalog, siege(seed))
    while not match.result and match.phase.round <= LAST_ROUND:
        match.advance(1)
        if match.phase.activity == Activity.BATTLE and match.phase.round >= LATE_ROUND:
            start = match.copy()
            while match.phase.activity == Activity.BATTLE and not match.result:
                match.advance(1)
            yield shots(match) - shots(start), start


def busiest_battle(app: "App", seeds: int) -> Match:
    battles = (battle for seed in range(seeds) for battle in late_battles(app, seed))
    fired, match = max(battles, key=lambda battle: battle[0])
    where = f"siege, seed {match.setup.seed}, round {match.phase.round}"
    print(f"{where}: {len(match.entities)} entities, {fired} shots")
    return match


def shots(match: Match) -> int:
    return sum(seat.statistics.get("shots", 0) for seat in match.seats)


def watch(app: "App", match: Match, theme: str | None = None) -> LocalSession:
    from cannonade_arcade.match.match_screen import MatchScreen
    from cannonade_arcade.match.panels.game_panels import GamePanels

    match.take_events()
    session = LocalSession(match)
    app.show(MatchScreen(app, session, GamePanels(), theme=theme))
    return session


def frame(app: "App", seconds: float) -> None:
    app.update(seconds)
    app.draw()


def measure_battle(app: "App", battle: Match) -> list[bool]:
    from pyglet import gl

    session = watch(app, battle)
    # A driver compiles each shader at its first use, which is no part of a late battle.
    for _ in range(3):
        frame(app, 0)
        app.window.flip()
    gc.freeze()  # As the game's own loop does, once its first match is set up.
    match, python, simulation, whole = session.match, [], [], []
    first_tick, cpu, last = match.tick, time.process_time(), time.perf_counter()
    seconds = 0.0
    with Stopwatch().on(gl, DRIVER_CALLS) as driver, Stopwatch().on(Supervisor, ["advance"]) as sim:
        while match.phase.activity == Activity.BATTLE and not match.result:
            began = time.thread_time()
            frame(app, seconds)
            simulation.append(sim.take())
            python.append(time.thread_time() - began - driver.take() - simulation[-1])
            app.window.flip()
            app.window.dispatch_events()
            seconds = time.perf_counter() - last
            last += seconds
            whole.append(seconds)
    cpu = (time.process_time() - cpu) / len(whole)
    drift = abs((match.tick - first_tick) / TICKS_PER_SECOND / sum(whole[:-1]) - 1)
    print(f"{len(whole)} frames, each {cpu * 1e3:.0f} ms of CPU on all threads")
    print(f"Python, median: {np.median(python) * 1e3:.1f} ms")
    print(f"simulation and bots, 99th percentile: {np.percentile(simulation, 99) * 1e3:.1f} ms")
    print(f"whole frame, 99th percentile: {np.percentile(whole, 99) * 1e3:.0f} ms")
    return [
        at_most("Python, 99th percentile", np.percentile(python, 99) * 1e3, 4, "ms"),
        at_least("frames a second", len(whole) / sum(whole), 20),
        at_most("match clock against real time", drift * 100, 1, "%"),
    ]


def measure_zoom(app: "App", battle: Match) -> bool:
    """Zoom in and out without a rest, so that no frame can reuse the picture before it."""
    watch(app, battle)
    assert app.top.view
    camera, times, seconds = app.top.view.camera, [], 0.0
    for _ in range(3):
        frame(app, 0)
        app.window.flip()
    cpu, began = time.process_time(), time.perf_counter()
    while (passed := time.perf_counter() - began) < ZOOM_SECONDS:
        camera.zoom_at(640, 360, seconds * (6 if int(passed) % 2 == 0 else -5))
        frame(app, seconds)
        app.window.flip()
        seconds = time.perf_counter() - began - passed
        times.append(seconds)
    cpu = (time.process_time() - cpu) / len(times)
    name = f"zooming ({cpu * 1e3:.0f} ms of CPU), frames a second"
    return at_least(name, len(times) / sum(times), 20)


def measure_memory(app: "App", matches: int) -> list[bool]:
    sizes = []
    for seed in range(matches):
        session = watch(app, Match(app.catalog, siege(seed)))
        while not session.match.result and session.match.phase.round <= LAST_ROUND:
            for _ in range(30):
                app.update(1)
            app.draw()
            app.window.flip()
        gc.collect()
        sizes.append(psutil.Process().memory_info().rss / 1e6)
    print("MB after each match:", " ".join(f"{size:.0f}" for size in sizes))
    # The first match fills the caches, and the allocator swings by some 20 MB between the others.
    half = len(sizes) // 2
    growth = np.mean(sizes[half:]) - np.mean(sizes[1:half] or sizes)
    return [
        at_most("memory", max(sizes), 500, "MB"),
        at_most("growth from the earlier matches to the later", growth, 20, "MB"),
    ]


def at_most(name: str, value: float, limit: float, unit: str) -> bool:
    print(
        f"{name}: {value:.1f} {unit}" + (f", above the limit of {limit}" if value > limit else "")
    )
    return bool(value <= limit)


def at_least(name: str, value: float, limit: float) -> bool:
    print(f"{name}: {value:.1f}" + (f", below the limit of {limit}" if value < limit else ""))
    return value >= limit


@contextlib.contextmanager
def running_app(quality: str) -> Iterator["App"]:
    """The game in its window, with an empty user's folder."""
    window = open_window(USUAL)
    window.set_vsync(False)

    from cannonade_arcade.app import App
    from cannonade_arcade.menu.main_menu import MainMenu

    with tempfile.TemporaryDirectory() as home, contextlib.chdir(home):
        os.environ["CANNONADE_HOME"] = home
        app = App(window, Loader(), MainMenu, settings=Settings(quality=quality))
        print(f"{window.ctx.info.RENDERER}, {os.cpu_count()} cores, quality {quality}")
        with contextlib.closing(app):
            yield app


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quality", default="low", choices=("low", "medium", "high"))
    parser.add_argument("--seeds", type=int, default=6, help="to find the busiest battle in")
    parser.add_argument("--runs", type=int, default=1, help="of that battle; 0 skips it")
    parser.add_argument("--matches", type=int, default=10, help="for memory; 0 skips it")
    parser.add_argument("--beside", metavar="PATH_OR_REVISION", help="compare with this version")
    options = parser.parse_args()
    with running_app(options.quality) as app:
        met = []
        if options.runs:
            battle = busiest_battle(app, options.seeds)
            for _ in range(options.runs):
                met += measure_battle(app, battle.copy())
            met.append(measure_zoom(app, battle.copy()))
        met += measure_memory(app, options.matches) if options.matches else []
    if options.beside:
        print(f"With {options.beside}:", flush=True)
        with python_of(options.beside) as python:
            command = [python, "benchmarks/frames.py", "--matches", "0"]
            subprocess.run(command, cwd=python.parents[2], check=False)
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
