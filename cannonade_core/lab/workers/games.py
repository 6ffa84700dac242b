"""One match of a batch: what is asked of a worker, and what comes back."""

import json
from dataclasses import dataclass, field
from typing import Any, Self

from cannonade_core.loading import Override
from cannonade_core.sim.match import Match
from cannonade_core.sim.mechanics.types import Setup
from cannonade_core.sim.values.clock import TICKS_PER_SECOND
from cannonade_core.sim.values.problem import Call, Problem


@dataclass(frozen=True)
class Game:
    """A match for a worker to play. With the content it decides the outcome, in any process.

    With `new_process`, the batch that it begins goes to a process that has played nothing yet.
    With `shares_start`, no code that is loaded reads the seed but through a random stream, so the
    match may begin as a copy of one that had another seed.
    """

    setup: Setup
    overrides: tuple[Override, ...] = ()
    max_rounds: int = 30
    new_process: bool = False
    shares_start: bool = False


@dataclass(frozen=True)
class Outcome:
    """How a game went. One with `problems` never counts.

    `winners` is empty for a draw, and None if the game did not finish. `statistics` is by seat.
    A game is `stalled` if it was given up in a phase that has no clock.
    """

    winners: tuple[int, ...] | None = None
    ticks: int = 0
    rounds: int = 0
    statistics: tuple[dict[str, int], ...] = ()
    problems: tuple[Problem, ...] = ()
    stalled: bool = False
    cpu_seconds: float = field(default=0.0, compare=False)

    @classmethod
    def of(cls, match: Match, max_rounds: int, cpu_seconds: float) -> Self:
        """Return the outcome of a match that has been played."""
        return cls(
            match.result.winners if match.result else None,
            match.tick,
            min(match.phase.round, max_rounds),
            tuple(seat.statistics for seat in match.seats),
            tuple(match.problems),
            match.result is None and match.phase.ends is None and match.phase.round <= max_rounds,
            cpu_seconds,
        )

    @classmethod
    def from_json(cls, line: bytes) -> Self:
        """Read what `as_json` wrote."""
        fields = json.loads(line)
        return cls(
            None if fields["winners"] is None else tuple(fields["winners"]),
            fields["ticks"],
            fields["rounds"],
            tuple(fields["statistics"]),
            tuple(map(_problem, fields["problems"])),
            fields["stalled"],
            fields["cpu_seconds"],
        )

    def as_json(self) -> bytes:
        """Return it as one line, for a worker's reply."""
        return json.dumps(self, default=vars).encode()

    @property
    def seconds(self) -> float:
        """Its length in game time."""
        return self.ticks / TICKS_PER_SECOND


@dataclass
class Faults:
    """The problems that spoilt games, each with how often it did and the first seed it hit."""

    seeds: dict[Problem, int] = field(default_factory=dict)
    counts: dict[Problem, int] = field(default_factory=dict)
    games: int = 0

    def add(self, seed: int, outcome: Outcome) -> None:
        """Count a game that had problems."""
        self.games += 1
        # Problems at one line differ only in their details, and could be one for each game.
        for problem in outcome.problems:
            known = next((old for old in self.seeds if _place(old) == _place(problem)), problem)
            self.seeds.setdefault(known, seed)
            self.counts[known] = self.counts.get(known, 0) + 1


def _place(problem: Problem) -> tuple[object, ...]:
    return problem.code, problem.file or problem.message, problem.line


def _problem(fields: dict[str, Any]) -> Problem:
    return Problem(**{**fields, "stack": tuple(Call(*call) for call in fields["stack"])})
