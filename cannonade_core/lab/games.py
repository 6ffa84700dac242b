"""One match of a batch: what is asked of a worker, and what comes back."""

import json
from dataclasses import dataclass, field
from typing import Self

from cannonade_core.loading import Override
from cannonade_core.sim.match import Match
from cannonade_core.sim.mechanics.types import Setup
from cannonade_core.sim.values.clock import TICKS_PER_SECOND
from cannonade_core.sim.values.problem import Problem


class BadCall(ValueError):
    """A batch was asked for that cannot be run. The message is for the user."""


@dataclass(frozen=True)
class Game:
    """With the content, it decides the outcome, whichever process plays it."""

    setup: Setup
    overrides: tuple[Override, ...] = ()
    max_rounds: int = 30


@dataclass(frozen=True)
class Outcome:
    """How a game went. One with `problems` never counts.

    `winners` is empty for a draw, and None if the game did not finish. `statistics` is by seat.
    """

    winners: tuple[int, ...] | None = None
    ticks: int = 0
    rounds: int = 0
    statistics: tuple[dict[str, int], ...] = ()
    problems: tuple[Problem, ...] = ()
    cpu_seconds: float = field(default=0.0, compare=False)

    @classmethod
    def of(cls, match: Match, max_rounds: int, cpu_seconds: float) -> Self:
        return cls(
            match.result.winners if match.result else None,
            match.tick,
            min(match.phase.round, max_rounds),
            tuple(seat.statistics for seat in match.seats),
            tuple(match.problems),
            cpu_seconds,
        )

    @classmethod
    def from_json(cls, line: bytes) -> Self:
        said = json.loads(line)
        return cls(
            None if said["winners"] is None else tuple(said["winners"]),
            said["ticks"],
            said["rounds"],
            tuple(said["statistics"]),
            tuple(Problem(**problem) for problem in said["problems"]),
            said["cpu_seconds"],
        )

    def as_json(self) -> bytes:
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
        self.games += 1
        # Problems at one line differ only in their details, and could be one for each game.
        for problem in outcome.problems:
            known = next((old for old in self.seeds if _place(old) == _place(problem)), problem)
            self.seeds.setdefault(known, seed)
            self.counts[known] = self.counts.get(known, 0) + 1


def _place(problem: Problem) -> tuple[object, ...]:
    return problem.code, problem.file or problem.message, problem.line
