"""How fast are whole matches, how long is the worst tick, and what does a big board cost?

python benchmarks/speed.py [--games 10] [--seed 10000] [--beside PATH_OR_REVISION]

With --beside it compares the speed of matches with that of another checkout or git revision, and
times the worst tick. The two play each seed in turn, so that both meet the same load. A revision
needs git and uv. The exit status is 1 if a target is missed.

Times are the CPU time of the thread that plays, so they are less at the mercy of other programs.
"""

import argparse
import gc
import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from math import sqrt
from pathlib import Path

from cannonade_core.api import TICKS_PER_SECOND, Catalog, Match, ModeDef, Setup, ticks
from cannonade_core.loading import Loader

MODES = ("ai2", "duel", "classic")
KNIGHTS = ("knight", "knight")


def play(catalog: Catalog, setup: Setup, rounds: int = 30) -> Match:
    match = Match(catalog, setup)
    match.advance(ticks(36_000), until=lambda: match.phase.round > rounds)
    if match.problems:
        raise RuntimeError(f"{setup}: {match.problems[0].message}")
    return match


def speed(catalog: Catalog, setups: Iterable[Setup], rounds: int = 30) -> float:
    """Game seconds a CPU second, with the making of the map."""
    began = time.thread_time()
    played = sum(play(catalog, setup, rounds).tick for setup in setups)
    return played / TICKS_PER_SECOND / (time.thread_time() - began)


def tick_times(catalog: Catalog, setup: Setup) -> list[float]:
    """The milliseconds of each tick."""
    match, times = Match(catalog, setup), []
    # As the window does. A full collection over the libraries' objects would take 50 ms.
    gc.collect()
    gc.freeze()
    while match.result is None and match.phase.round <= 30 and not match.held:
        began = time.thread_time()
        match.advance(1)
        times.append(1000 * (time.thread_time() - began))
        match.take_events()
    gc.unfreeze()
    return times


def match_memory(catalog: Catalog, setup: Setup, rounds: int) -> int:
    """The most bytes that a match holds at once."""
    tracemalloc.start()
    play(catalog, setup, rounds)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def process_megabytes() -> float | None:
    if sys.platform == "win32":
        return None
    import resource

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def report(label: str, figure: float, unit: str, target: str, met: bool) -> bool:
    print(f"{label:50}{figure:8.2f} {unit:20}{target:16}{'' if met else 'MISSED'}", flush=True)
    return met


def worst_ticks(catalog: Catalog, seeds: range) -> Iterable[bool]:
    print("Ticks are timed with what was loaded frozen against garbage collection, as in the game.")
    for mode in (*MODES, "arsenal", "ai4"):
        warlords = ("warlord",) * len(catalog.get(ModeDef, mode).seats)
        setups = [Setup(mode, seed, warlords) for seed in seeds]
        # Each match is played twice, and a tick counts at its quicker time: noise seldom repeats.
        runs = ((tick_times(catalog, setup), tick_times(catalog, setup)) for setup in setups)
        worst = max(max(map(min, *twice)) for twice in runs)
        yield report(f"{mode}, warlords, worst tick", worst, "ms", "8 or less", worst <= 8)


def measure(catalog: Catalog, seeds: range) -> Iterable[bool]:
    play(catalog, Setup("ai2", 0, KNIGHTS), 1)
    for mode in MODES:
        figure = speed(catalog, (Setup(mode, seed, KNIGHTS) for seed in seeds))
        yield report(f"{mode}, knights", figure, "game s a CPU s", "800 or more", figure >= 800)
    if (memory := process_megabytes()) is not None:
        yield report("the whole process", memory, "MB", "under 250", memory < 250)

    yield from worst_ticks(catalog, seeds[:3])

    for mode in ("ai2", "classic"):
        usual = catalog.get(ModeDef, mode)
        width, depth = (2 * round(side * sqrt(10) / 2) for side in (usual.width, usual.depth))
        small = [Setup(mode, seed, KNIGHTS) for seed in seeds[:3]]
        large = [Setup(mode, seed, KNIGHTS, width, depth) for seed in seeds[:3]]
        slower = speed(catalog, small, 4) / speed(catalog, large, 4)
        yield report(
            f"{mode} on {width} x {depth}, time", slower, "times", "10 or less", slower <= 10
        )
        more = match_memory(catalog, large[0], 2) / match_memory(catalog, small[0], 2)
        yield report(
            f"{mode} on {width} x {depth}, memory", more, "times", "10 or less", more <= 10
        )


def serve(catalog: Catalog) -> None:
    """Play each match that a line of input names, and print its game seconds and CPU seconds."""
    play(catalog, Setup("ai2", 0, KNIGHTS), 1)
    # As the commands do, so that a full collection does not walk all that was imported.
    gc.freeze()
    for mode, seed in map(str.split, sys.stdin):
        began = time.thread_time()
        match = play(catalog, Setup(mode, int(seed), KNIGHTS))
        print(match.tick / TICKS_PER_SECOND, time.thread_time() - began, flush=True)


@contextmanager
def python_of(other: str) -> Iterator[Path]:
    """The interpreter of a checkout's environment, or of a new one for a git revision."""
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(other).absolute()
        if not root.is_dir():
            root = Path(scratch)
            subprocess.run(["git", "clone", "-qn", Path(__file__).parents[1], root], check=True)
            subprocess.run(["git", "-C", root, "checkout", "-q", other], check=True)
        if not (root / ".venv").is_dir():
            subprocess.run(["uv", "sync", "-q", "--python", sys.executable], cwd=root, check=True)
        yield root / ".venv" / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


def compare(other: str, seeds: range) -> Iterable[bool]:
    def start(python: str | Path) -> subprocess.Popen[str]:
        pipe = subprocess.PIPE
        return subprocess.Popen([python, __file__, "--serve"], stdin=pipe, stdout=pipe, text=True)

    def ask(player: subprocess.Popen[str], mode: str, seed: int) -> list[float]:
        print(mode, seed, file=player.stdin, flush=True)
        return [float(number) for number in player.stdout.readline().split()]

    with python_of(other) as python, start(sys.executable) as here, start(python) as there:
        for mode in ("ai2", "classic"):
            rows = [ask(here, mode, seed) + ask(there, mode, seed) for seed in seeds]
            game, cpu, other_game, other_cpu = map(sum, zip(*rows, strict=True))
            ours, theirs = game / cpu, other_game / other_cpu
            label = f"{mode}, knights: {ours:.0f} and {theirs:.0f} game s a CPU s"
            yield report(label, ours / theirs, "times", "2 or more", ours >= 2 * theirs)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10)
    parser.add_argument("--seed", type=int, default=10_000)
    parser.add_argument("--beside", metavar="PATH_OR_REVISION", help="compare with this version")
    parser.add_argument("--serve", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    seeds = range(options.seed, options.seed + max(1, options.games))
    catalog = Loader(search=False).reload().catalog
    if options.serve:
        serve(catalog)
        return 0
    if options.beside:
        met = list(compare(options.beside, seeds))
        play(catalog, Setup("ai2", 0, KNIGHTS), 1)
        met += worst_ticks(catalog, seeds[:3])
    else:
        met = list(measure(catalog, seeds))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
