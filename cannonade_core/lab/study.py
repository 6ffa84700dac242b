"""A run of the lab: an experiment at one set of values, over a grid, or in search of a balance."""

from collections.abc import Callable, Iterator, Sequence

from cannonade_core.formats.scenario import ScenarioDef
from cannonade_core.lab.balance import Crossing
from cannonade_core.lab.errors import BadCall
from cannonade_core.lab.experiment import Battle, Experiment, Row, Tally
from cannonade_core.lab.values import relevance
from cannonade_core.lab.values.changes import Changes, as_text
from cannonade_core.lab.values.variations import Values, Variations
from cannonade_core.lab.workers.dispatch import Workers
from cannonade_core.lab.workers.games import Faults, Game, Outcome
from cannonade_core.lab.workers.repeats import RepeatCheck
from cannonade_core.sim.values.problem import Problem


class Study:
    """Plays an experiment at each set of values, and keeps only the sums.

    Raises `BadCall` or `SetupError` if a value is refused, or there is no battle to fight.
    """

    def __init__(self, experiment: Experiment, variations: Variations) -> None:
        self.experiment, self.variations = experiment, variations
        self.faults = Faults()
        self.repeats = RepeatCheck(variations.content)
        self.played = 0
        self.planned = 0
        """A search adds to it as it goes."""
        self.complete = False
        self.statistics: dict[str, str] = {}
        """The label of each statistic that the battles count."""
        self.fixed: dict[str, object] = {}
        """The values of `--set` that no later one replaces."""
        self.on_game: Callable[[str, Game], object] | None = None
        """Called with a name and the game, for each battle that is counted."""
        self._tallies: dict[str, Tally] = {}
        unused = [self._check(values) for values in variations.grid]
        self.unused = sorted(
            {name for point in unused for path, name in point.items() if _in_all(path, unused)}
        )
        """The ids of entries that are changed but take no part, which is probably a mistake."""

    def run(
        self, workers: Workers, keep: Callable[[Row], object] | None = None, wait: float = 0.2
    ) -> Iterator[bool]:
        """Yield True after each battle, and False when none has come for `wait` seconds."""
        grid, search = self.variations.grid, self.variations.search
        while grid:
            self.planned += len(grid) * self.experiment.size
            for result in workers.play(self._battles(grid), lambda asked: asked[1], wait):
                if result is not None:
                    self._record(*result[0], result[1], keep)
                yield result is not None
            grid = [(value,) for value in search.next_values(self.tallies)] if search else []
        for _ in self.repeats.run(workers, wait):
            yield False
        self.complete = True

    @property
    def tallies(self) -> list[Tally]:
        """In the order of the sweeps, or for a search from its lowest value up."""
        tallies = list(self._tallies.values())
        return sorted(tallies, key=lambda t: t.values) if self.variations.search else tallies

    @property
    def counted(self) -> int:
        """The number of battles that ended without a fault."""
        return self.played - self.faults.games

    @property
    def problems(self) -> list[Problem]:
        """What went wrong in the battles."""
        return [*self.faults.seeds, *filter(None, [self.repeats.problem])]

    def doubt(self, tally: Tally) -> str | None:
        """Return why no verdict can be given at one point, or None if one can."""
        if not tally.battles:
            return "no battle was counted"
        if self.repeats.doubt:
            return self.repeats.doubt
        if tally.share.lost and tally.share.could_be_even:
            return "the battles that were lost to faults could overturn it"
        return None

    @property
    def search_doubt(self) -> str | None:
        """Why a search can give no answer, or None if it can."""
        if not self.complete:
            return "the search was stopped"
        if any(tally.share.lost_could_decide for tally in self.tallies):
            return "the battles that were lost to faults could overturn it"
        return self.repeats.doubt

    @property
    def crossing(self) -> Crossing | None:
        """Where a search found the layouts even, if it can say."""
        search = self.variations.search
        return search.crossing(self.tallies) if search and not self.search_doubt else None

    def _experiment_at(self, values: Values) -> tuple[Experiment, Changes]:
        """Any value may change the seats, the sizes or the scenario, so each point has its own."""
        changes, asked = self.variations.at(values), self.experiment
        scenario = asked.scenario
        if (ScenarioDef.folder, scenario.id) in {(path.kind, path.id) for path in changes.values}:
            scenario = changes.catalog.get(ScenarioDef, scenario.id)
        for misfit in scenario.findings(changes.catalog):
            given = as_text(changes.as_json().items())
            raise BadCall(
                f"{f'with {given} ' if given else ''}the scenario does not fit: {misfit.message}"
            )
        return Experiment(changes.catalog, scenario, asked.terms, asked.seeds, asked.swap), changes

    def _check(self, values: Values) -> dict[str, str]:
        """Set a point's first battle up, and return the id that each unused path leads to."""
        experiment, changes = self._experiment_at(values)
        setup = experiment.start(Battle(experiment.seeds[0])).setup
        relevance.refuse_replaced(changes, setup)
        self.statistics |= experiment.statistics
        self.fixed |= {p: v for p, v in changes.as_json().items() if p not in self.variations.paths}
        own = (ScenarioDef.folder, experiment.scenario.id)
        unused = relevance.unused(changes, setup)
        return {path.written: path.id for path in unused if (path.kind, path.id) != own}

    def _battles(self, grid: Sequence[Values]) -> Iterator[tuple[Battle, Game]]:
        for values in grid:
            experiment, changes = self._experiment_at(values)
            for battle in experiment.battles(values, changes.overrides):
                yield battle, experiment.game(battle, shares_start=not self.repeats.suspects)

    def _record(
        self, battle: Battle, game: Game, outcome: Outcome, keep: Callable[[Row], object] | None
    ) -> None:
        tally = self._tallies.setdefault(repr(battle.values), Tally(battle.values))
        if outcome.problems:
            self.faults.add(battle.seed, outcome)
            tally.share.add_lost(battle.seed)
        else:
            row = Row.of(battle, outcome)
            # First, so that a row which cannot be kept is not counted either.
            if keep:
                keep(row)
            if self.on_game:
                side = "swapped" if battle.swapped else ""
                values = " ".join(map(str, battle.values))
                self.on_game(f"{values} seed {battle.seed} {side}".strip(), game)
            tally.add(row)
            self.repeats.add(game, outcome)
        self.played += 1


def _in_all(path: str, points: Sequence[dict[str, str]]) -> bool:
    return all(path in point for point in points)
