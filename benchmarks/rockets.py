"""What the rocket station's holes are worth, which only whole matches can show.

    python benchmarks/rockets.py [--seeds 100] [--first-seed 10000]

Two knights play `arsenal`. For the length of each battle, each is lent a battery beside its castle.
"""

import argparse
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path

from bots import MOST_ROUNDS, run_activity

from cannonade_core.api import Activity, BuildingDef, Catalog, Entity, Match, Role, Setup, steps
from cannonade_core.loading import Loader

Battery = tuple[str, ...]

ROCKET, DUD, BOMBARD = ((gun, "supply22") for gun in ("rocket_station", "dud", "cannon33a"))
TRIALS = ((ROCKET, ()), (DUD, ()), (ROCKET, DUD), (ROCKET, BOMBARD))
# It draws as much fire as a rocket station, and leaves no hole.
DUD_FILE = 'extends = "rocket_station"\nrecipes = {}\nbehaviours.rocket.projectile = "shell"\n'


@cache
def catalog() -> Catalog:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "buildings").mkdir()
        Path(folder, "mod.toml").write_text('id = "dud"\nversion = "1.0.0"\n')
        Path(folder, "buildings", "dud.toml").write_text(DUD_FILE)
        content = Loader([Path(folder)], search=False).reload()
    assert not content.problems, content.problems
    return content.catalog


def lend(battery: Battery, seat: int, match: Match) -> list[Entity]:
    """Put each building on the free square that is nearest to the seat's first castle."""
    home, lent = match.entities.owned_by(seat, Role.CASTLE)[0].centre, []
    for name in battery:
        building = match.catalog.get(BuildingDef, name)
        free, size = match.rules.free_tiles(seat, match), building.size
        corners = (
            (x, z)
            for x in range(free.shape[0] - size + 1)
            for z in range(free.shape[1] - size + 1)
            if free[x : x + size, z : z + size].all()
        )
        lent.append(match.spawn(building.id, seat, min(corners, key=partial(steps, home))))
    return lent


def share(batteries: tuple[Battery, Battery], seed: int) -> float:
    """The first battery's share of two matches, one from each seat."""
    won = 0.0
    for seats in (0, 1), (1, 0):
        match = Match(catalog(), Setup("arsenal", seed, ("knight", "knight")))
        while match.result is None and match.phase.round <= MOST_ROUNDS:
            lent = []
            if match.phase.activity == Activity.BATTLE:
                for battery, seat in zip(batteries, seats, strict=True):
                    lent += lend(battery, seat, match)
            run_activity(match)
            assert not match.problems, match.problems
            for entity in lent:
                match.remove(entity)
            match.take_events()
        winners = match.result.winners if match.result else ()
        won += seats[0] in winners if winners else 0.5
    return won / 2


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=100)
    parser.add_argument("--first-seed", type=int, default=10_000)
    options = parser.parse_args()
    seeds = range(options.first_seed, options.first_seed + options.seeds)
    with ProcessPoolExecutor() as pool:
        for batteries in TRIALS:
            mean = sum(pool.map(partial(share, batteries), seeds)) / len(seeds)
            first, second = (battery[0] if battery else "nothing" for battery in batteries)
            print(f"{first} against {second}: {mean:.1%} of {2 * len(seeds)} matches", flush=True)


if __name__ == "__main__":
    main()
