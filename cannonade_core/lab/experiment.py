"""A scenario played many times, with each layout on each side."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum
from typing import get_args

from cannonade_core.formats.scenario import SIDES, ScenarioDef, mirrored
from cannonade_core.lab.errors import BadCall
from cannonade_core.lab.win_share import Share
from cannonade_core.lab.workers.games import Game, Outcome
from cannonade_core.loading import Override
from cannonade_core.loading.wording import listed, spelt
from cannonade_core.sim.content.catalog import Catalog
from cannonade_core.sim.content.entries import BotDef, ModeDef
from cannonade_core.sim.match import Match
from cannonade_core.sim.mechanics.types import HUMAN, Setup, SetupError
from cannonade_core.sim.setup import mode_of
from cannonade_core.sim.values.conventions import LIMIT_OPTION, TARGETS_PARAMETER
from cannonade_core.spelling import suggestion

DRAW = "draw"


@dataclass(frozen=True)
class BattleTerms:
    """How a scenario is fought, for blue's layout and red's. None leaves a value to the mode.

    A layout that has no bot fires only if a person does it.
    """

    bots: tuple[bool, bool] = (True, True)
    targets: tuple[str | None, str | None] = (None, None)
    limit: float | None = None


@dataclass(frozen=True)
class Battle:
    """One battle. If `swapped`, blue's layout stands on red's side and is played from red's seat.

    `values` are those of the sweeps, and `overrides` all that is changed in the content.
    """

    seed: int
    swapped: bool = False
    values: tuple[object, ...] = ()
    overrides: tuple[Override, ...] = ()


@dataclass(frozen=True)
class Row:
    """How a battle went. The winner and the statistics follow the layout, not the seat."""

    battle: Battle
    winner: str
    seconds: float
    statistics: tuple[Mapping[str, int], ...]

    @classmethod
    def of(cls, battle: Battle, outcome: Outcome) -> "Row":
        """Turn an outcome by seat into one by layout."""
        order = -1 if battle.swapped else 1
        seats = outcome.winners or ()
        winner = SIDES[::order][seats[0]] if len(seats) == 1 else DRAW
        return cls(battle, winner, outcome.seconds, outcome.statistics[::order])


@dataclass
class Tally:
    """The sum of the battles at one set of swept values. `share` is that of blue's layout."""

    values: tuple[object, ...] = ()
    winners: Counter[str] = field(default_factory=Counter)
    seat_wins: list[int] = field(default_factory=lambda: [0, 0])
    share: Share = field(default_factory=Share)
    seconds: float = 0.0
    totals: tuple[Counter[str], ...] = field(default_factory=lambda: (Counter(), Counter()))

    def add(self, row: Row) -> None:
        """Count a battle."""
        self.winners[row.winner] += 1
        self.seconds += row.seconds
        for total, counts in zip(self.totals, row.statistics, strict=True):
            total.update(counts)
        if row.winner == DRAW:
            self.share.add(row.battle.seed, 0.5)
        else:
            side = SIDES.index(row.winner)
            self.share.add(row.battle.seed, 1 - side)
            self.seat_wins[side ^ row.battle.swapped] += 1

    @property
    def battles(self) -> int:
        """The number of battles counted."""
        return self.share.games

    def mean(self, side: int, statistic: str) -> float:
        """Return a layout's mean of a statistic."""
        return self.totals[side][statistic] / max(self.battles, 1)


class Experiment:
    """Turns a scenario into battles. Raises `UnknownName` or `BadCall` if it cannot."""

    def __init__(
        self,
        catalog: Catalog,
        scenario: ScenarioDef,
        terms: BattleTerms = BattleTerms(),
        seeds: range = range(1),
        swap: bool = True,
    ) -> None:
        self.scenario, self.terms, self.seeds, self.swap = scenario, terms, seeds, swap
        self.mode = catalog.get(ModeDef, scenario.mode)
        self.statistics = dict(self.mode.rules.statistics)
        self._catalog = catalog
        self._rules = self._rules_for(terms.limit)
        seats = zip(self.mode.seats.values(), terms.bots, strict=True)
        # Nobody sits in a person's seat in the lab, so it never fires.
        self._players = tuple(seat.player if bot else HUMAN for seat, bot in seats)
        self._tactics = tuple(self._tactics_for(side) for side in range(len(SIDES)))
        layout = scenario.layout(catalog)
        turned = [mirrored(placed, scenario.depth, catalog) for placed in layout]
        self._layouts = (layout, tuple(sorted(turned, key=lambda placed: placed.owner or 0)))

    @property
    def size(self) -> int:
        """The number of battles at each set of values."""
        return len(self.seeds) * (1 + self.swap)

    def battles(
        self, values: tuple[object, ...] = (), overrides: tuple[Override, ...] = ()
    ) -> Iterator[Battle]:
        """Yield the battles at one set of values, seed by seed."""
        for seed in self.seeds:
            for swapped in (False, True)[: 1 + self.swap]:
                yield Battle(seed, swapped, values, overrides)

    def game(self, battle: Battle, *, shares_start: bool = False) -> Game:
        """Return what a worker needs to play a battle."""
        order = -1 if battle.swapped else 1
        setup = Setup(
            self.mode.id,
            battle.seed,
            self._players[::order],
            self.scenario.width,
            self.scenario.depth,
            self._rules,
            self._tactics[::order],
            self._layouts[battle.swapped],
        )
        return Game(setup, battle.overrides, shares_start=shares_start)

    def start(self, battle: Battle) -> Match:
        """Set a battle up. Raises `SetupError`, or `BadCall` if it is over at once."""
        match = Match(self._catalog, self.game(battle).setup)
        if match.result is not None:
            raise BadCall(
                f"there is no battle to fight: {match.result.reason or 'it ends at once'}"
            )
        return match

    def _rules_for(self, limit: float | None) -> dict[str, object]:
        if limit is None:
            return {}
        if LIMIT_OPTION not in self.mode.rules.options:
            raise BadCall(f"the mode {self.mode.id} has no time limit to set")
        rules: dict[str, object] = {self.mode.rules.options[LIMIT_OPTION]: limit}
        try:
            mode_of(self._catalog, Setup(self.mode.id, rules=rules))
        except SetupError as error:
            why = str(error).rpartition(": ")[2]
            raise BadCall(f"the time limit cannot be {limit:g}: {why}") from None
        return rules

    def _tactics_for(self, side: int) -> dict[str, object]:
        target, player = self.terms.targets[side], self._players[side]
        choices = target_choices(self._catalog, self.mode, side)
        if target is not None and choices and target not in choices:
            hint = suggestion(target, choices, "targets") or f"choose {listed(choices, 'or')}"
            raise BadCall(f"there is no target {spelt(target)}; {hint}")
        return {} if target is None or player == HUMAN else {TARGETS_PARAMETER: target}


def target_choices(catalog: Catalog, mode: ModeDef, side: int) -> list[str]:
    """Return what a side's bot can be told to aim at, with its own choice first."""
    bot = catalog.of(BotDef).get(list(mode.seats.values())[side].player)
    info = type(bot.strategy).model_fields.get(TARGETS_PARAMETER) if bot else None
    if bot is None or info is None:
        return []
    kind = info.annotation
    words = kind if isinstance(kind, type) and issubclass(kind, Enum) else get_args(kind)
    named = [str(getattr(word, "value", word)) for word in words if isinstance(word, str | Enum)]
    own = str(getattr(bot.strategy, TARGETS_PARAMETER))
    return sorted(named, key=lambda word: word != own)


def default_limit(mode: ModeDef) -> float | None:
    """Return the mode's own time limit in seconds, if its rule set has one."""
    name = mode.rules.options.get(LIMIT_OPTION)
    return None if name is None else float(getattr(mode.rules, name))
