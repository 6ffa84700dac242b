"""A run of the lab: an experiment at one set of values, over a grid, or in search of a balance."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product
from math import prod

from cannonade_core.lab import sweeps
from cannonade_core.lab.balance import Crossing, Search
from cannonade_core.lab.dispatch import Workers
from cannonade_core.lab.experiment import Battle, Experiment, Row, Tally
from cannonade_core.lab.games import BadCall, Faults
from cannonade_core.lab.value_paths import ValuePath, resolve
from cannonade_core.loading import Content, Override, Refused
from cannonade_core.loading.wording import spelt
from cannonade_core.sim.content.catalog import Catalog
from cannonade_core.sim.content.entries import BuildingDef

Values = tuple[object, ...]


class Variations:
    """What `--set`, `--sweep` and `--balance` ask for, all validated. Raises `BadCall`."""

    def __init__(
        self,
        content: Content,
        sets: Sequence[str] = (),
        swept: Sequence[str] = (),
        balance: str | None = None,
    ) -> None:
        self._content = content
        self.catalog = content.catalog
        """With what is set, but not what is swept."""
        self.fixed: list[tuple[ValuePath, object]] = []
        self.paths: list[ValuePath] = []
        self.grid: list[Values] = [()]
        self.search: Search | None = None
        if swept and balance:
            raise BadCall("--balance chooses its own values, so it cannot go with --sweep")
        self._set([pair for text in sets for pair in sweeps.assignments(text, "PATH=1.5")])
        if swept:
            self._sweep([pair for text in swept for pair in sweeps.assignments(text, "PATH=1:3:1")])
        if balance is not None:
            self._balance(sweeps.assignments(balance, "PATH=10:80"))

    def overrides(self, values: Values = ()) -> tuple[Override, ...]:
        changes = (*self.fixed, *zip(self.paths, values, strict=False))
        return tuple(path.set_to(value) for path, value in changes)

    def catalog_at(self, values: Values = ()) -> Catalog:
        try:
            return self._content.overridden(self.overrides(values))
        except Refused as refusal:
            changes = (*self.fixed, *zip(self.paths, values, strict=False))
            asked = "; ".join(f"{path.written}={spelt(value)}" for path, value in changes)
            raise BadCall(f"{asked} is refused: {refusal}") from None

    def _set(self, assignments: Sequence[tuple[str, str]]) -> None:
        for written, text in assignments:
            self.fixed.append((resolve(written, self.catalog), sweeps.value_of(text)))
            # A path may lead through an id that was set before it. But one value may be valid
            # only together with a later one, so just the last word counts.
            try:
                self.catalog = self.catalog_at()
            except BadCall:
                if len(self.fixed) == len(assignments):
                    raise

    def _sweep(self, assignments: Sequence[tuple[str, str]]) -> None:
        self.paths = [resolve(written, self.catalog) for written, _ in assignments]
        if len({path.full for path in self.paths}) < len(self.paths):
            raise BadCall("one value is swept twice; list all its values in one --sweep")
        axes = [sweeps.sweep_values(text) for _, text in assignments]
        if (points := prod(map(len, axes))) > sweeps.MOST_POINTS:
            raise BadCall(
                f"the grid has {points:,} points, and the limit is {sweeps.MOST_POINTS:,}"
            )
        self.grid = list(product(*axes))

    def _balance(self, assignments: Sequence[tuple[str, str]]) -> None:
        if len(assignments) > 1:
            raise BadCall("--balance takes one value; fix the others with --set")
        self.paths = [resolve(assignments[0][0], self.catalog)]
        low, high = sweeps.span(assignments[0][1])
        self.catalog_at((low,))
        self.catalog_at((high,))
        try:
            # A field's own validation knows best whether it takes fractions.
            self.catalog_at((low + min(0.5, (high - low) / 2),))
        except BadCall:
            self.search = Search(low, high, whole=True)
        else:
            self.search = Search(low, high, whole=False)
        self.grid = [(value,) for value in self.search.next_values(())]


class Study:
    """Plays an experiment at each set of values, and keeps only the sums.

    Raises `BadCall` or `SetupError` if a value is refused, or there is no battle to fight.
    """

    def __init__(self, experiment: Experiment, variations: Variations) -> None:
        self.experiment, self.variations = experiment, variations
        self.faults = Faults()
        self.played = 0
        self.planned = 0
        """A search adds to it as it goes."""
        self.complete = False
        self._tallies: dict[str, Tally] = {}
        for values in variations.grid:
            catalog = variations.catalog_at(values)
            for misfit in experiment.scenario.findings(catalog):
                raise BadCall(f"with those values the scenario does not fit: {misfit.message}")
            if values is variations.grid[0] or values is variations.grid[-1]:
                experiment.start(Battle(experiment.seeds[0]), catalog)

    def run(
        self, workers: Workers, keep: Callable[[Row], object] | None = None, wait: float = 0.2
    ) -> Iterator[bool]:
        """Yields True after each battle, and False when none has come for `wait` seconds."""
        grid, search = self.variations.grid, self.variations.search
        while grid:
            self.planned += len(grid) * self.experiment.size
            for result in workers.play(self._battles(grid), self.experiment.game, wait):
                if result is not None:
                    battle, outcome = result
                    tally = self._tallies.setdefault(repr(battle.values), Tally(battle.values))
                    if outcome.problems:
                        self.faults.add(battle.seed, outcome)
                    else:
                        tally.add(row := Row.of(battle, outcome))
                        if keep:
                            keep(row)
                    self.played += 1
                yield result is not None
            grid = [(value,) for value in search.next_values(self.tallies)] if search else []
        self.complete = True

    @property
    def tallies(self) -> list[Tally]:
        """In the order of the sweeps, or for a search from its lowest value up."""
        tallies = list(self._tallies.values())
        return sorted(tallies, key=lambda t: t.values) if self.variations.search else tallies

    @property
    def crossing(self) -> Crossing | None:
        search = self.variations.search
        return search.crossing(self.tallies) if search else None

    def idle_paths(self) -> list[ValuePath]:
        """Those into a building that the scenario lacks, which is likely to be a slip."""
        scenario, variations = self.experiment.scenario, self.variations
        present = {plot.building for plot in (*scenario.blue, *scenario.red)}
        paths = (*(path for path, _ in variations.fixed), *variations.paths)
        return [p for p in paths if p.kind == BuildingDef.folder and p.id not in present]

    def _battles(self, grid: Sequence[Values]) -> Iterator[Battle]:
        for values in grid:
            yield from self.experiment.battles(values, self.variations.overrides(values))
