"""Whether any building of the arsenal is useless, or always best, for its parts.

python benchmarks/arsenal.py [--seeds N] [--first-seed N] [--set "PATH=VALUE;..."] [--matrix]

Each building gets a battery of equal parts, its supply included. Every battery meets every other,
in a duel and in a race for the castle, and also fires at a fort's walls for a while.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterable
from itertools import combinations

from cannonade_core.cli.output import print_table
from cannonade_core.formats.scenario import Plot, ScenarioDef, mirrored
from cannonade_core.lab.experiment import BattleTerms, Experiment, Row, Tally
from cannonade_core.lab.values.variations import Variations
from cannonade_core.lab.workers.dispatch import Workers, open_pool
from cannonade_core.loading import Loader
from cannonade_core.sim.content.catalog import Catalog
from cannonade_core.sim.content.entries import BuildingDef
from cannonade_core.sim.mechanics.recipe import Placement

HEAVY, CRATE, DEPOT, STORE = "cannon22a", "supply", "supply22", "supply33"
PARTS = 13
"""What a battery costs. Each is tried alone, as in a first round, and doubled."""

BATTERIES = {
    "cannon": ["cannon"] * 13,
    HEAVY: [HEAVY] * 3 + ["cannon"],
    **{gun: [gun, gun, DEPOT, "cannon"] for gun in ("cannon22b", "cannon22c", "cannon22d")},
    **{gun: [gun, DEPOT] for gun in ("cannon33a", "cannon33b", "rocket_station")},
    "cannon33c": ["cannon33c", HEAVY],
    **{guard: [guard, HEAVY, CRATE] + ["cannon"] * 3 for guard in ("flak22", "shield22")},
}
# Nine parts, for the supply of four guns.
SUPPLIES = {CRATE: [CRATE] * 4 + ["cannon"], DEPOT: [DEPOT] * 2 + ["cannon"], STORE: [STORE]}
SUPPLIED = ("cannon22b", "cannon22c", "cannon22d")

WIDTH, DEPTH, CASTLE = 40, 34, "stout_castle"
BATTLE_SECONDS = 15
# At the knight's own two shots a second, no gun could gain by reloading faster than that.
QUICK_HAND = "bots.knight.fire_interval=0.25"


def parts(battery: Iterable[str], catalog: Catalog) -> int:
    """A crate is two blocks on one tile."""
    return sum(2 if name == CRATE else catalog.get(BuildingDef, name).cost for name in battery)


def side(battery: Iterable[str], catalog: Catalog) -> list[Placement]:
    """Two rows before the castle, filled from the middle outward, with defences in the middle."""
    placed = [Placement(catalog.find("buildings", CASTLE), 0, (WIDTH // 2 - 1, 2))]
    edges = [[WIDTH // 2, WIDTH // 2], [WIDTH // 2, WIDTH // 2]]
    buildings = [catalog.get(BuildingDef, name) for name in battery]
    for number, building in enumerate(sorted(buildings, key=lambda b: "defends" not in b.roles)):
        row, right = number % 2, number // 2 % 2
        x = edges[row][right] - (0 if right else building.size)
        edges[row][right] += building.size if right else -building.size
        placed.append(Placement(building.id, 0, (x, (8, 5)[row])))
    return placed


def scenario(blue: Iterable[str], red: Iterable[str], catalog: Catalog) -> ScenarioDef:
    layout = side(blue, catalog) + [mirrored(p, DEPTH, catalog) for p in side(red, catalog)]
    return ScenarioDef(name="Trial", width=WIDTH, depth=DEPTH).with_layout(layout, catalog)


class Trials:
    def __init__(self, workers: Workers, variations: Variations, seeds: range) -> None:
        self.workers, self.seeds = workers, seeds
        changes = variations.at()
        self.catalog, self.overrides = changes.catalog, changes.overrides

    def play(self, scenarios: Iterable[tuple[object, ScenarioDef]], terms: BattleTerms) -> dict:
        """A tally for each key."""
        asked = (
            (key, experiment, battle)
            for key, each in scenarios
            for experiment in [Experiment(self.catalog, each, terms, self.seeds)]
            for battle in experiment.battles((), self.overrides)
        )
        tallies = defaultdict(Tally)
        for result in self.workers.play(asked, lambda each: each[1].game(each[2])):
            if result is not None:
                (key, _, battle), outcome = result
                assert not outcome.problems, outcome.problems
                tallies[key].add(Row.of(battle, outcome))
        return tallies

    def league(self, batteries: dict[str, list[str]], targets: str) -> dict[str, dict[str, float]]:
        """Each battery's share against each other."""
        pairs = combinations(batteries, 2)
        fought = (((a, b), scenario(batteries[a], batteries[b], self.catalog)) for a, b in pairs)
        shares = defaultdict(dict)
        for (a, b), tally in self.play(fought, BattleTerms(targets=(targets, targets))).items():
            shares[a][b], shares[b][a] = tally.share.mean, 1 - tally.share.mean
        return shares

    def breaches(self) -> dict[str, float]:
        """The walls that each battery takes from a dormant fort."""
        fort = Plot(building="wall", x=8, z=DEPTH - 13, width=24, depth=12)
        scenarios = []
        for name, battery in BATTERIES.items():
            bare = scenario(battery, [], self.catalog)
            scenarios.append((name, bare.model_copy(update={"red": (*bare.red, fort)})))
        tallies = self.play(scenarios, BattleTerms((True, False), ("walls", None), BATTLE_SECONDS))
        return {name: tally.mean(1, "walls_lost") for name, tally in tallies.items()}

    def raids(self, targets: str) -> dict[str, float]:
        """The share of four guns on each kind of supply, against as many parts in plain guns."""
        raiders = ([HEAVY] * 6 + ["cannon"], [HEAVY] * 3 + ["cannon"] * 13, ["cannon"] * 25)
        fought = (
            (name, scenario([gun] * 4 + stores, raider, self.catalog))
            for name, stores in SUPPLIES.items()
            for gun in SUPPLIED
            for raider in raiders
        )
        tallies = self.play(fought, BattleTerms(targets=("auto", targets)))
        return {name: tally.share.mean for name, tally in tallies.items()}


def mean(shares: dict[str, float]) -> float:
    return sum(shares.values()) / len(shares)


def report(trials: Trials, matrix: bool) -> None:
    leagues = {
        f"{kind}, {PARTS * times} parts": trials.league(
            {name: battery * times for name, battery in BATTERIES.items()}, targets
        )
        for kind, targets in (("duel", "auto"), ("race", "castles"))
        for times in (1, 2)
    }
    for title, league in leagues.items() if matrix else ():
        rows = [[a, *(f"{league[a].get(b, 0.5):.0%}" for b in BATTERIES)] for a in BATTERIES]
        print_table([[title, *(name[-6:] for name in BATTERIES)], *rows])
        print()
    walls = trials.breaches()
    table = [["battery", *leagues, "mean", f"walls in {BATTLE_SECONDS} s"]]
    for name in BATTERIES:
        shares = {title: mean(league[name]) for title, league in leagues.items()}
        cells = [f"{share:.0%}" for share in (*shares.values(), mean(shares))]
        table.append([name, *cells, f"{walls[name]:.0f}"])
    print_table(table)
    unbeaten = [
        a
        for a in BATTERIES
        if all(share >= 0.5 for league in leagues.values() for share in league[a].values())
    ]
    print(f"Never beaten: {', '.join(unbeaten) or 'none'}\n")
    raids = [trials.raids(targets) for targets in ("auto", "supply")]
    rows = [[name, *(f"{shares[name]:.0%}" for shares in raids)] for name in SUPPLIES]
    print_table([["supply", "guns are shot at", "supply is shot at"], *rows])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument("--first-seed", type=int, default=10_001)
    parser.add_argument("--set", action="append", default=[], help="as for `cannonade lab`")
    parser.add_argument("--matrix", action="store_true", help="show every pairing")
    options = parser.parse_args()
    content = Loader(search=False).reload()
    assert all(parts(battery, content.catalog) == PARTS for battery in BATTERIES.values())
    seeds = range(options.first_seed, options.first_seed + options.seeds)
    with open_pool(content) as workers:
        report(
            Trials(workers, Variations(content, [QUICK_HAND, *options.set]), seeds), options.matrix
        )


if __name__ == "__main__":
    main()
