"""Each theme's frame rate, that of a moving camera, and how soon a saved theme shows.

    python benchmarks/themes.py [--frames 60] [--saves 7]

It runs the real window at 1280 x 720 and the quality `low`, which software GL gets. Without a GPU
or a display, put `xvfb-run -a -s "-screen 0 1280x720x24"` in front.
"""

import argparse
import os
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import TYPE_CHECKING

import numpy as np
from frames import at_least, at_most, frame, running_app, watch
from PIL import Image

from cannonade_core.formats.theme import ThemeDef
from cannonade_core.sim.match import Match
from cannonade_core.sim.mechanics.types import Activity, Setup
from cannonade_core.sim.values.clock import TICKS_PER_SECOND, ticks

if TYPE_CHECKING:
    from cannonade_arcade.app import App
    from cannonade_arcade.match.board.view import BoardView

MODES = ("duel", "classic")
LONGEST_WAIT = 5


def second_battle(app: "App", mode: str) -> Match:
    match = Match(app.catalog, Setup(mode, 1, ("knight", "knight")))
    match.advance(
        ticks(600), until=lambda: match.phase.round > 1 and match.phase.activity == Activity.BATTLE
    )
    match.advance(ticks(3))
    return match


def shown(app: "App", match: Match, theme: str | None) -> "BoardView":
    watch(app, match.copy(), theme)
    assert app.top.view
    for _ in range(3):
        frame(app, 0)
        app.window.flip()
    return app.top.view


def frame_rate(app: "App", name: str, frames: int, least: int, step: Callable[[int], None]) -> bool:
    """Each frame is a tick of the match, so the work is the same on a busy machine."""
    began, cpu = time.perf_counter(), time.process_time()
    for number in range(frames):
        step(number)
        frame(app, 1 / TICKS_PER_SECOND)
        app.window.flip()
    rate, cpu = frames / (time.perf_counter() - began), (time.process_time() - cpu) / frames
    return at_least(f"{name} ({cpu * 1e3:.0f} ms of CPU), frames a second", rate, least)


def measure_frames(app: "App", mode: str, frames: int) -> list[bool]:
    match, met = second_battle(app, mode), []
    for theme in app.catalog.of(ThemeDef):
        shown(app, match, theme)
        met.append(frame_rate(app, f"{mode} in {theme}", frames, 30, lambda _: None))
    camera, (width, depth) = shown(app, match, None).camera, match.board.shape

    def zoom(number: int) -> None:
        camera.zoom_at(640, 360, 0.3 if number % 20 < 10 else -0.25)

    def lean(_: int) -> None:
        if not camera.gliding:
            camera.frame(None if camera.zoom > 1.01 else (0, 0, width / 2, depth / 2), 2)

    met.append(frame_rate(app, f"{mode}, zooming", frames, 20, zoom))
    camera = shown(app, match, None).camera
    return [*met, frame_rate(app, f"{mode}, leaning in and out", frames, 20, lean)]


def write_theme(mod: Path, number: int, more: str = "") -> None:
    text = f'extends = "meadow"\nwater.colour = "#30{number:02x}c0"\nground.texture = "soil.png"\n'
    (mod / "themes" / "trial.toml").write_text(text + more)


def write_texture(mod: Path, number: int) -> None:
    pixels = np.random.default_rng(number).integers(60, 200, (512, 512, 3), np.uint8)
    Image.fromarray(pixels).save(mod / "soil.png", compress_level=1)


def write_leaves(mod: Path, number: int) -> None:
    write_theme(mod, 0, f'colours.leaf = "#{number:02x}8020"')


def measure_saves(app: "App", mod: Path, saves: int) -> list[bool]:
    """From the file being written to the end of the first frame that shows it."""
    scene, met = shown(app, second_battle(app, "duel"), "trial:trial").scene, []
    kinds = {"theme": write_theme, "texture": write_texture, "named colour": write_leaves}
    for name, write in kinds.items():
        delays, work = [], []
        for number in range(1, saves + 1):
            before = scene.theme
            write(mod, number)
            began, cpu = time.perf_counter(), time.process_time()
            while scene.theme == before and time.perf_counter() - began < LONGEST_WAIT:
                frame(app, 0)
                app.window.flip()
            delays.append(time.perf_counter() - began)
            work.append(time.process_time() - cpu)
            for _ in range(20):
                frame(app, 0)
        label = f"a saved {name} ({median(work) * 1e3:.0f} ms of CPU) is live after"
        met.append(at_most(label, median(delays) * 1e3, 300, "ms"))
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--frames", type=int, default=60, help="for each frame rate")
    parser.add_argument("--saves", type=int, default=7, help="of each kind; the median counts")
    options = parser.parse_args()
    with running_app("low") as app:
        met = [each for mode in MODES for each in measure_frames(app, mode, options.frames)]
        mod = Path(os.environ["CANNONADE_HOME"], "mods", "trial")
        (mod / "themes").mkdir(parents=True)
        (mod / "mod.toml").write_text('id = "trial"\nversion = "1"')
        write_texture(mod, 0)
        write_theme(mod, 0)
        app.mods.reload(asked=False)
        met += measure_saves(app, mod, options.saves)
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
