"""Measures how quickly mods load and reload, and whether reloading leaks memory.

python benchmarks/loading.py [validate] [scale] [save] [large] [memory] [--beside PATH_OR_REVISION]

With --beside, `validate` and `large` also run with the code of another checkout or git revision.
A save is live once the match has it, by the wall clock, in a loop of at most 60 frames a second.
"""

import argparse
import gc
import io
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PIL import Image
from speed import python_of, report

from cannonade_core.api import Match, Setup, ticks
from cannonade_core.loading import Content, Loader, Watcher, as_text, load

SAVES = 20
RELOADS = 500
LARGE = 5000
SETTLING_SECONDS = 3  # A younger file is read again in each load.
FRAME_SECONDS = 1 / 60
DRAWING_SECONDS = 0.004  # What a frame takes besides.
FROZEN_MS = 100  # A frame that is longer than this is seen as a stop.
CANNON = Path(__file__).parents[1] / "data/models/cannon.toml"

MANIFEST = 'id = "bench"\nversion = "1"'
SIGN = "mtllib sign.mtl\nusemtl skin\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1"
PATCH = "[behaviours.cannon]\nreload = {n}\n[behaviours.idler]"
CODE = """
from cannonade_core.api import Behaviour, hookimpl

class Idler(Behaviour):
    power: int = {n}

@hookimpl
def cannonade_behaviours():
    return dict(idler=Idler)
"""
GUN = """
extends = "cannon"
name = "Gun {n}"
health = {{ add = {n} }}

[behaviours.cannon]
damage = {n}
"""
PARENT = 'extends = "cannon"\nbehaviours.cannon.reload = {n}'
# For each kind of edit, the file and its text.
EDITS = {
    "data": ("patches/base/buildings/cannon.toml", PATCH),
    "model": ("models/gun.toml", CANNON.read_text("utf-8")),
    "code": ("__init__.py", CODE),
}

Take = Callable[[Content], object]


class Save(NamedTuple):
    """The milliseconds until a save was live, and of CPU: in all, and in the longest frame."""

    live: float
    cpu: float
    longest: float


def show(what: str, figure: str) -> None:
    print(f"{what:50}{figure}", flush=True)


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def clean(content: Content) -> Content:
    if not content.ok:
        sys.exit("\n".join(map(as_text, content.problems)))
    return content


def edit(mod: Path, kind: str, n: int) -> None:
    file, text = EDITS[kind]
    write(mod / file, f'tags = ["v{n}"]\n{text}' if kind == "model" else text.format(n=n))


def in_battle(mod: Path) -> tuple[Loader, Match]:
    """A bot match that has reached a battle, with a mod whose files can all be edited."""
    write(mod / "mod.toml", MANIFEST)
    for kind in EDITS:
        edit(mod, kind, 1)
    loader = Loader([mod], trust=True, search=False)
    match = Match(clean(loader.reload()).catalog, Setup(mode="base:ai2", seed=1))
    match.advance(ticks(600), until=lambda: bool(match.shots))
    return loader, match


def validate(folder: Path, other: Path | None) -> None:
    # As an installed game runs: with its bytecode compiled, which the first run sees to.
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
    environment |= {"CANNONADE_HOME": str(folder), "PYTHONPYCACHEPREFIX": str(folder / "pyc")}

    def run(python: str | Path) -> tuple[float, float]:
        command = [python, "-c", "from cannonade_core.cli import main; main(['validate'])"]
        began, before = time.perf_counter(), sum(os.times()[2:4])
        subprocess.run(command, cwd=folder, env=environment, check=True, capture_output=True)
        return time.perf_counter() - began, sum(os.times()[2:4]) - before

    pythons = {"the base game": sys.executable} | ({"there": other} if other else {})
    rounds = [[*map(run, pythons.values())] for _ in range(6)][1:]
    for name, runs in zip(pythons, zip(*rounds, strict=True), strict=True):
        wall, cpu = map(statistics.median, zip(*runs, strict=True))
        show(f"validate {name}, whole process", f"{wall:.2f} s ({cpu:.2f} CPU)")


def scale(folder: Path) -> None:
    clean(load(search=False))
    for count in (1250, 2500, 5000, 10_000):
        mod = folder / str(count)
        write(mod / "mod.toml", MANIFEST)
        for n in range(count):
            write(mod / f"buildings/gun{n}.toml", GUN.format(n=n))
        gc.collect()
        began = time.process_time()
        clean(load([mod], search=False))
        seconds = time.process_time() - began
        show(f"load {count:,} files beside the base game", f"{seconds:.2f} s CPU")


def texture(n: int) -> bytes:
    """A grainy PNG of 1024 x 1024 pixels, another for each `n`."""
    content = io.BytesIO()
    Image.merge("RGB", [Image.effect_noise((1024, 1024), 4 + n / 100)] * 3).save(content, "PNG")
    return content.getvalue()


def time_save(loader: Loader, watcher: Watcher, save: Callable[[], object], take: Take) -> Save:
    """Save a file, then watch and reload as the game does. `take` is given the new content."""
    time.sleep(0.1)
    saved, frames = time.perf_counter(), []
    save()
    while not watcher.changed():
        time.sleep(FRAME_SECONDS)
    # The first release reloads in one piece.
    task = loader.begin_reload() if hasattr(loader, "begin_reload") else None
    while True:
        began, cpu = time.perf_counter(), time.thread_time()
        if is_done := not task or task.advance_a_frame():
            take(content := clean(task.result if task else loader.reload()))
        # The rest of a frame makes enough objects to wake the collector.
        [[] for _ in range(2 * gc.get_threshold()[0])]
        frames.append(1000 * (time.thread_time() - cpu))
        if is_done:
            break
        time.sleep(max(began + FRAME_SECONDS - time.perf_counter(), DRAWING_SECONDS))
    if not content.changes:
        sys.exit("a save changed nothing")
    return Save(1000 * (time.perf_counter() - saved), sum(frames), max(frames))


def taker(match: Match, content: Content) -> Take:
    """What gives a match new content: a session that records it, as in the game."""
    try:
        from cannonade_core.sessions.recorded import RecordedSession
    except ImportError:  # The first release has no sessions.
        return lambda content: match.swap(content.catalog)
    return RecordedSession(match, content).offer


def show_saves(what: str, saves: list[Save]) -> Save:
    """Print the median and the worst of each figure, and return the medians."""
    labels = (f"{what}, live (median, worst)", "  CPU", "  the longest frame, CPU")
    columns = list(zip(*saves, strict=True))
    for label, column in zip(labels, columns, strict=True):
        show(label, f"{statistics.median(column):.0f} ms, {max(column):.0f} ms")
    return Save(*map(statistics.median, columns))


def save(folder: Path) -> None:
    from cannonade_core.formats.image import decode_image

    skin = folder / "models/skin.png"
    write(folder / "models/sign.obj", SIGN)
    write(folder / "models/sign.mtl", "newmtl skin\nmap_Kd skin.png")
    skin.write_bytes(texture(1))
    loader, match = in_battle(folder)
    take, numbers = taker(match, loader.reload()), range(2, SAVES + 2)

    def take_texture(content: Content) -> None:
        take(content)
        decode_image(skin.read_bytes(), 2048)  # As the renderer does, before the upload.

    gc.freeze()  # As the game does, once its first match is set up.
    with Watcher(loader) as watcher:
        time.sleep(0.5)
        for kind in EDITS:
            edits = (partial(edit, folder, kind, n) for n in numbers)
            show_saves(kind, [time_save(loader, watcher, each, take) for each in edits])
        edits = (partial(skin.write_bytes, texture(n)) for n in numbers)
        show_saves("texture", [time_save(loader, watcher, each, take_texture) for each in edits])
    gc.unfreeze()


def large(folder: Path) -> Iterator[bool]:
    gun = GUN.replace("cannon", "parent", 1)
    write(folder / "mod.toml", MANIFEST)
    write(folder / "buildings/parent.toml", PARENT.format(n=1))
    for n in range(LARGE):
        write(folder / f"buildings/gun{n}.toml", gun.format(n=n))
    time.sleep(SETTLING_SECONDS)
    loader = Loader([folder], search=False)
    content = clean(loader.reload())
    take = taker(Match(content.catalog, Setup(mode="base:ai2", seed=1)), content)
    del content
    gc.collect()
    gc.freeze()
    with Watcher(loader) as watcher:
        time.sleep(1)
        for what, file, text, count, most in (
            ("one line", "buildings/gun7.toml", gun, 9, 150),
            ("a line that all inherit", "buildings/parent.toml", PARENT, 5, 1000),
        ):
            edits = (partial(write, folder / file, text.format(n=n + 10)) for n in range(count))
            saves = [time_save(loader, watcher, each, take) for each in edits]
            live = show_saves(what, saves).live
            longest = max(each.longest for each in saves)
            label = f"{LARGE:,} buildings, {what}"
            yield report(label, live, "ms until live", f"{most} or less", live <= most)
            goal = f"{FROZEN_MS} or less"
            yield report(label, longest, "ms, longest frame", goal, longest <= FROZEN_MS)
    gc.unfreeze()


def memory(folder: Path) -> None:
    loader, match = in_battle(folder)
    blocks = {}
    for n in range(1, RELOADS + 1):
        edit(folder, list(EDITS)[n % len(EDITS)], n + 1)
        match.swap(clean(loader.reload()).catalog)
        if n in (RELOADS // 5, RELOADS):
            gc.collect()
            blocks[n] = sys.getallocatedblocks()
    early, late = blocks.values()
    what = f"live objects from reload {RELOADS // 5} to {RELOADS}, in one match"
    show(what, f"{late / early - 1:+.2%}")


def main() -> int:
    names = ("validate", "scale", "save", "large", "memory")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(names))
    parser.add_argument("--beside", metavar="PATH_OR_REVISION", help="compare with this version")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(names):
        parser.error(f"there is no part {unknown.pop()}")
    met: list[bool] = []
    with python_of(options.beside) if options.beside else nullcontext() as other:
        parts = (partial(validate, other=other), scale, save, large, memory)
        for name in options.parts or names:
            with tempfile.TemporaryDirectory() as folder:
                met += parts[names.index(name)](Path(folder)) or ()
            if other and name == "large":
                print(f"With {options.beside}:", flush=True)
                subprocess.run([other, __file__, name], check=False)
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
