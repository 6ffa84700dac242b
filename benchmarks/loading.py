"""Measures how quickly mods load and reload, and whether reloading leaks memory.

python benchmarks/loading.py [validate] [scale] [save] [large] [memory] [--beside CHECKOUT]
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
from collections.abc import Callable
from pathlib import Path

from PIL import Image

from cannonade_core.api import Match, Setup, ticks
from cannonade_core.formats.image import decode_image
from cannonade_core.loading import Content, Loader, Watcher, as_text, load
from cannonade_core.loading.discovery.finder import base_folder

SAVES = 20
RELOADS = 500
LARGE = 5000
SETTLING_SECONDS = 3  # A younger file is read again in each load.
FRAME_SECONDS = 1 / 60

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
    "model": ("models/gun.toml", (base_folder() / "models/cannon.toml").read_text("utf-8")),
    "code": ("__init__.py", CODE),
}


def show(what: str, figure: str) -> None:
    print(f"{what:52}{figure:>22}")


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


def validate(folder: Path) -> None:
    command = [sys.executable, "-c", "from cannonade_core.cli import main; main(['validate'])"]
    # As an installed game runs: with its bytecode compiled, which the first run sees to.
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
    environment |= {"CANNONADE_HOME": str(folder), "PYTHONPYCACHEPREFIX": str(folder / "pyc")}
    walls, processors = [], []
    for _ in range(6):
        began, before = time.perf_counter(), sum(os.times()[2:4])
        subprocess.run(command, cwd=folder, env=environment, check=True, capture_output=True)
        walls.append(time.perf_counter() - began)
        processors.append(sum(os.times()[2:4]) - before)
    wall, processor = statistics.median(walls[1:]), statistics.median(processors[1:])
    show("validate the base game, whole process", f"{wall:.2f} s ({processor:.2f} CPU)")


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


def save(folder: Path) -> None:
    write(folder / "models/sign.obj", SIGN)
    write(folder / "models/sign.mtl", "newmtl skin\nmap_Kd skin.png")
    (folder / "models/skin.png").write_bytes(texture(1))
    loader, match = in_battle(folder)
    gc.freeze()  # As the game does, once its first match is set up.
    with Watcher(loader) as watcher:
        time.sleep(0.5)
        for kind in (*EDITS, "texture"):
            waits, holds = [], []
            for n in range(2, SAVES + 2):
                time.sleep(0.1)
                image = texture(n) if kind == "texture" else None
                saved = time.perf_counter()
                if image:
                    (folder / "models/skin.png").write_bytes(image)
                else:
                    edit(folder, kind, n)
                while not watcher.changed():
                    time.sleep(FRAME_SECONDS)
                content, frames = reload_in_frames(loader, match, FRAME_SECONDS)
                began = time.thread_time()
                if image:
                    decode_image(image, 2048)  # As the renderer does, before the upload.
                holds.append(1000 * max(*frames, frames[-1] + time.thread_time() - began))
                waits.append(1000 * (time.perf_counter() - saved))
                if not content.changes:
                    sys.exit(f"the edit of {kind} changed nothing")
            show(f"save to live, {kind} (median, worst)", spread(waits))
            show("  the longest of its frames, CPU", spread(holds))
    gc.unfreeze()


def reload_in_frames(loader: Loader, match: Match, between: float) -> tuple[Content, list[float]]:
    """Reload and swap as the game does, and return the processor time that each frame took."""
    task, frames = loader.begin_reload(), []
    while True:
        began = time.thread_time()
        if is_done := task.advance_a_frame():
            match.swap(clean(task.result).catalog)
        frames.append(time.thread_time() - began)
        if is_done:
            return task.result, frames
        time.sleep(between)


def large(folder: Path) -> None:
    write(folder / "mod.toml", MANIFEST)
    edits = {
        "one line": ("buildings/gun7.toml", GUN.replace("cannon", "parent", 1), 9),
        "a line that all inherit": ("buildings/parent.toml", PARENT, 3),
    }
    write(folder / "buildings/parent.toml", PARENT.format(n=1))
    for n in range(LARGE):
        write(folder / f"buildings/gun{n}.toml", edits["one line"][1].format(n=n))
    time.sleep(SETTLING_SECONDS)
    loader = Loader([folder], search=False)
    match = Match(clean(loader.reload()).catalog, Setup(mode="base:ai2", seed=1))
    gc.collect()
    gc.freeze()
    for what, (file, text, saves) in edits.items():
        totals, longest = [], []
        for n in range(saves):
            write(folder / file, text.format(n=n + 10))
            frames = reload_in_frames(loader, match, 0)[1]
            totals.append(1000 * sum(frames))
            longest.append(1000 * max(frames))
        show(f"{LARGE:,} buildings, {what}, CPU", spread(totals))
        show("  the longest of its frames, CPU", spread(longest))
    gc.unfreeze()


def spread(milliseconds: list[float]) -> str:
    return f"{statistics.median(milliseconds):.0f} ms, {max(milliseconds):.0f} ms"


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


def run_beside(checkout: Path, part: str) -> None:
    python = checkout / ".venv" / ("Scripts" if os.name == "nt" else "bin") / "python"
    command = [str(python), "benchmarks/loading.py", part]
    run = subprocess.run(command, cwd=checkout, capture_output=True, text=True, check=False)
    print(f"In {checkout.name}:\n{run.stdout or run.stderr.splitlines()[-1]}".rstrip(), end="\n\n")


def main() -> None:
    parts: dict[str, Callable[[Path], None]] = {
        f.__name__: f for f in (validate, scale, save, large, memory)
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(parts))
    parser.add_argument(
        "--beside",
        type=Path,
        metavar="CHECKOUT",
        help="also run each part that another checkout has, with the Python in its .venv",
    )
    arguments = parser.parse_args()
    chosen = arguments.parts or parts
    if unknown := set(chosen) - set(parts):
        parser.error(f"there is no part {unknown.pop()}")
    for name in chosen:
        with tempfile.TemporaryDirectory() as folder:
            parts[name](Path(folder))
        if arguments.beside:
            run_beside(arguments.beside.absolute(), name)


if __name__ == "__main__":
    main()
