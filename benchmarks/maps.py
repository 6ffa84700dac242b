"""Is each of our maps fair, and is a saved map soon live? Prints each figure beside its target.

python benchmarks/maps.py [fair live] [--maps ID,ID] [--games 200] [--rounds N] [--bot squire]
"""

import argparse
import gc
import statistics
import sys
import tempfile
import time
from collections import Counter
from itertools import count
from pathlib import Path

from cannonade_core.api import Catalog, Match, Setup, Terrain
from cannonade_core.loading import Loader, Override, Watcher
from cannonade_core.sim.maps.checks import modes_for
from cannonade_core.sim.maps.entry import MapDef
from cannonade_core.sim.replay import play_out

MOST_POINTS_OFF, MOST_MILLISECONDS = 8, 300
MOST_ROUNDS, SAVES, FRAME_SECONDS = 30, 15, 1 / 60


def is_fair(catalog: Catalog, drawn: MapDef, options: argparse.Namespace) -> bool:
    """Play the first mode of the map's seats until so many games have had one winner."""
    mode, wins, undecided = modes_for(drawn, catalog)[0], Counter[int](), 0
    players, began = (options.bot,) * drawn.seats, time.process_time()
    for seed in count(options.seed):
        if wins.total() == options.games or undecided > options.games:
            break
        match = Match(catalog, Setup(mode.id, seed, players, map=drawn.id))
        play_out(match, MOST_ROUNDS)
        if match.result and len(match.result.winners) == 1 and not match.problems:
            wins.update(match.result.winners)
        else:
            undecided += 1
    shares = [100 * wins[seat] / max(1, wins.total()) for seat in range(drawn.seats)]
    off = max(abs(share - 100 / drawn.seats) for share in shares)
    met = off <= MOST_POINTS_OFF and wins.total() == options.games
    print(
        f"{drawn.id:20} {mode.id:20} {' / '.join(f'{share:.1f}' for share in shares):28}"
        f"{off:4.1f} points off (at most {MOST_POINTS_OFF}), {undecided} undecided, "
        f"{time.process_time() - began:.0f} s CPU{'' if met else '  MISSED'}",
        flush=True,
    )
    return met


def is_soon_live(catalog: Catalog, folder: Path) -> bool:
    """Save a copy of our largest map with one tile changed, until the running match has it."""
    drawn = max(catalog.of(MapDef).values(), key=lambda each: len(each.drawing))
    file = folder / "maps/edited.toml"
    file.parent.mkdir()
    (folder / "mod.toml").write_text('id = "bench"\nversion = "1"', "utf-8")

    def save(corner: str) -> None:
        drawing = corner + drawn.drawing[1:]
        file.write_text(f'extends = "{drawn.id}"\ndrawing = """\n{drawing}"""', "utf-8")

    save("~")
    loader, waits = Loader([folder], search=False), []
    setup = Setup(modes_for(drawn, catalog)[0].id, map="bench:edited")
    match = Match(loader.reload().catalog, setup)
    gc.freeze()  # As the game does, once its first match is set up.
    with Watcher(loader) as watcher:
        for number in range(SAVES):
            time.sleep(0.3)
            saved = time.perf_counter()
            save("_~"[number % 2])
            while not watcher.changed():
                time.sleep(FRAME_SECONDS)
            reload = loader.begin_reload()
            while not reload.advance_a_frame():  # As in the game.
                time.sleep(FRAME_SECONDS)
            match.swap(reload.result.catalog)
            waits.append(1000 * (time.perf_counter() - saved))
            if (match.board.terrain == Terrain.HOLE).any() == bool(number % 2):
                sys.exit("the match does not have the saved drawing")
    print(
        f"save to live, {drawn.id}: {statistics.median(waits):.0f} ms, "
        f"at worst {max(waits):.0f} ms (at most {MOST_MILLISECONDS})"
    )
    return max(waits) <= MOST_MILLISECONDS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help="fair, live")
    parser.add_argument("--maps", help="Only these, with commas between them.")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--rounds", type=int, help="Shorter games than the mode's own.")
    parser.add_argument("--bot", default="squire")
    parser.add_argument("--seed", type=int, default=10_000)
    options = parser.parse_args()
    parts = options.parts or ["fair", "live"]
    if unknown := set(parts) - {"fair", "live"}:
        parser.error(f"there is no part {unknown.pop()}")
    content, met = Loader(search=False).reload(), []
    modes = {modes_for(each, content.catalog)[0].id for each in content.catalog.of(MapDef).values()}
    shorter = [Override("modes", m, "rules.scoring.last_round", options.rounds) for m in modes]
    catalog = content.overridden(shorter if options.rounds else ())
    if "fair" in parts:
        names = options.maps.split(",") if options.maps else catalog.of(MapDef)
        met += [is_fair(catalog, catalog.get(MapDef, name), options) for name in names]
    if "live" in parts:
        with tempfile.TemporaryDirectory() as folder:
            met.append(is_soon_live(catalog, Path(folder)))
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
