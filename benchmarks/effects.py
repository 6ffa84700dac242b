"""What do auras, statuses, chains and walkers cost a tick, and does that grow in proportion?

python benchmarks/effects.py [--seconds 10]

Each load is played twice and a tick counts at its quicker CPU time, since noise seldom repeats.
What effects cost a match that has none is shown by `speed.py --beside`.
"""

import argparse
import gc
import tempfile
import time
from collections.abc import Callable
from math import ceil, sqrt
from pathlib import Path

from cannonade_core.api import Catalog, Match, Placement, Setup, ticks
from cannonade_core.loading import Loader

FILES = {
    "mod.toml": 'id = "load"\nversion = "1"',
    "modes/field.toml": 'extends = "sandbox"\nwidth = 256\ndepth = 256',
    "statuses/drilled.toml": 'name = "Drilled"\nmodifiers.reload.times = 0.5',
    "statuses/burning.toml": """
name = "Burning"
seconds = 4
behaviours.trigger = { every = 1, effects.damage.amount = 1 }
""",
    "buildings/post.toml": 'extends = "cannon"\nhealth = 1000',
    "buildings/drum.toml": """
name = "Drum"
behaviours.aura = { status = "drilled", to = { radius = 2, side = "ally", roles = ["fires"] } }
behaviours.trigger = { every = 4, effects.status = { id = "burning", to.radius = 1, to.count = 1 } }
""",
    "buildings/mine.toml": """
name = "Mine"
behaviours.trigger = { on = "destroyed", effects.damage = { amount = 30, to.radius = 1 } }
""",
    "units/soldier.toml": """
name = "Soldier"
behaviours.walker = { speed = 2, damage = 1, to = { side = "enemy", roles = ["fires"] } }
""",
}


def auras(match: Match, scale: int) -> None:
    """200 auras over 500 guns, of which 200 also burn."""
    across = ceil(sqrt(200 * scale))
    for number in range(200 * scale):
        x, z = 5 * (number % across), 5 * (number // across)
        match.spawn("drum", 0, (x + 1, z + 1))
        for tile in [(x, z), (x + 3, z), (x, z + 3)][: 2 + number % 2]:
            match.spawn("post", 0, tile)


def mines(match: Match, scale: int) -> None:
    """A field of 500 mines, set off at one corner."""
    across = ceil(sqrt(500 * scale))
    laid = [match.spawn("mine", 0, divmod(number, across)) for number in range(500 * scale)]
    match.damage(laid[0], 99)


def walkers(match: Match, scale: int) -> None:
    """100 soldiers, who go round a wall to one gun."""
    for z in range(10, 40):
        match.spawn("wall", 1, (40, z))
    match.spawn("post", 1, (45, 25))
    for number in range(100 * scale):
        match.spawn_unit("soldier", 0, (30 - number // 50, number % 50))


def tick_times(
    catalog: Catalog, lay: Callable[[Match, int], None], scale: int, seconds: float
) -> list[float]:
    forts = [(name, seat) for name in ("castle", "post") for seat in (0, 1)]
    layout = tuple(Placement(*fort, (230 + 5 * n, 250)) for n, fort in enumerate(forts))
    match = Match(catalog, Setup("field", players=("dormant", "dormant"), layout=layout))
    lay(match, scale)
    match.advance(0)
    gc.collect()
    gc.freeze()
    times = []
    for _ in range(ticks(seconds)):
        began = time.thread_time()
        match.advance(1)
        times.append(1000 * (time.thread_time() - began))
        match.take_events()
    gc.unfreeze()
    if match.problems or match.result:
        raise RuntimeError(f"the load did not run: {match.problems or match.result}")
    times.append(match.state.effects.head)
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=10, help="of game time")
    seconds = parser.parse_args().seconds
    with tempfile.TemporaryDirectory() as folder:
        for name, text in FILES.items():
            (Path(folder) / name).parent.mkdir(exist_ok=True)
            (Path(folder) / name).write_text(text, encoding="utf-8")
        content = Loader([Path(folder)]).reload()
    if content.problems:
        raise RuntimeError(content.problems[0])
    print(f"{'':24}{'worst tick':>12}{'all ticks':>12}{'turns taken':>13}{'each':>10}")
    for lay in (auras, mines, walkers):
        for scale in (1, 10):
            twice = [tick_times(content.catalog, lay, scale, seconds) for _ in range(2)]
            *times, turns = map(min, *twice)
            label, total = f"{lay.__name__}, times {scale}", sum(times)
            each = 1000 * total / turns
            print(f"{label:24}{max(times):9.1f} ms{total:9.0f} ms{turns:13,}{each:7.0f} µs")


if __name__ == "__main__":
    main()
