"""Are the bots as strong as those of another version? Plays each against its namesake.

python benchmarks/strength.py --beside PATH_OR_REVISION [--games 100] [--seed 10000]

The other version's bots are loaded as a mod, so both play by today's rules. Each seed is played
from both seats. The exit status is 1 if one of ours is weaker, with 95% confidence.
"""

import argparse
import shutil
import sys
import tempfile
from math import sqrt
from pathlib import Path

from speed import play, python_of, report

from cannonade_core.api import Catalog, Setup
from cannonade_core.loading import as_text, load

BOTS, MODES = ("knight", "warlord"), ("ai2", "classic")


def write_mod(checkout: Path, mod: Path) -> None:
    """Make the mod `other` from a checkout's bots."""
    source = checkout / "plugins/cannonade_bots"
    shutil.copytree(source, mod, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copytree(checkout / "data/bots", mod / "bots")
    (mod / "mod.toml").write_text('id = "other"\nversion = "1"', "utf-8")
    for file in mod.rglob("*.py"):
        code = file.read_text("utf-8")
        file.write_text(code.replace("cannonade_bots", "cannonade_other"), "utf-8")


def share_of_ours(catalog: Catalog, mode: str, bot: str, seeds: range) -> float:
    """A game without one winner counts half."""
    points = 0.0
    for seed in seeds:
        for seat in (0, 1):
            players = [f"other:{bot}"] * 2
            players[seat] = f"base:{bot}"
            result = play(catalog, Setup(mode, seed, tuple(players))).result
            points += result.winners == (seat,) if result and len(result.winners) == 1 else 0.5
    return points / (2 * len(seeds))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--beside", metavar="PATH_OR_REVISION", required=True)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seed", type=int, default=10_000)
    options = parser.parse_args()
    seeds = range(options.seed, options.seed + max(1, options.games // 2))
    least = 50 - 100 * 1.645 * sqrt(0.25 / (2 * len(seeds)))
    with python_of(options.beside) as python, tempfile.TemporaryDirectory() as scratch:
        write_mod(python.parents[2], Path(scratch, "other"))
        content = load(mods=[Path(scratch, "other")], trust=True, search=False)
        if not content.ok:
            sys.exit("\n".join(map(as_text, content.problems)))
        met = []
        for bot in BOTS:
            for mode in MODES:
                won = 100 * share_of_ours(content.catalog, mode, bot, seeds)
                label = f"{mode}, our {bot} against the other's"
                met.append(report(label, won, "% won", f"{least:.0f} or more", won >= least))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
