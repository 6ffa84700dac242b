"""A stretch of a match that is played again and again, and how each change made it come out."""

from collections import deque
from collections.abc import Mapping, Sequence
from math import ceil, inf

from cannonade_core.loading import Content
from cannonade_core.loading.pipeline import changes_between
from cannonade_core.sessions.recordings.records import Given
from cannonade_core.sessions.recordings.resuming import Rerun
from cannonade_core.sim.match import Match
from cannonade_core.sim.values.problem import Problem
from cannonade_core.sim.values.space import Tile

_SAMPLES_A_FRAME, _MOST_TAKES = 4, 20


class Take:
    """The stretch under one version of the mods. It is simulated ahead, a little by each `work`.

    `changes` says what differs from the take before. `losses` has, at even steps of time, how much
    health each seat has lost since the start.
    """

    SAMPLES = 60
    """How many steps `losses` has in the end."""

    def __init__(
        self, number: int, changes: Sequence[str], start: Match, rerun: Rerun, length: int
    ) -> None:
        self.number, self.changes, self.start = number, tuple(changes), start
        self.losses: list[tuple[int, ...]] = [(0,) * len(start.seats)]
        self._ahead, self._rerun, self._length = start.copy(), rerun, length
        self._strength = _strength(start)

    @property
    def done(self) -> bool:
        """Whether the simulation has reached the end of the stretch."""
        return len(self.losses) > self.SAMPLES

    @property
    def problems(self) -> list[Problem]:
        """The faults that the stretch runs into."""
        return self._ahead.problems

    @property
    def statistics(self) -> Mapping[str, tuple[int, ...]]:
        """How much the stretch adds to each of the rule set's statistics, by seat."""
        seats = list(zip(self.start.seats, self._ahead.seats, strict=True))
        return {
            name: tuple(b.statistics.get(name, 0) - a.statistics.get(name, 0) for a, b in seats)
            for name in self.start.rules.statistics
        }

    def work(self) -> None:
        """Do a frame's share of the simulation."""
        for _ in range(min(_SAMPLES_A_FRAME, self.SAMPLES + 1 - len(self.losses))):
            tick = self.start.tick + ceil(self._length * len(self.losses) / self.SAMPLES)
            self._rerun.advance(self._ahead, tick - self._ahead.tick)
            pairs = zip(self._strength, _strength(self._ahead), strict=True)
            self.losses.append(tuple(before - now for before, now in pairs))

    def differences(self, other: "Take") -> tuple[tuple[Tile, ...], tuple[Tile, ...]]:
        """Return the tiles of the buildings that end less hurt than in another take, and more."""
        mine, theirs = _harm(self._ahead), _harm(other._ahead)
        better, worse = list[Tile](), list[Tile]()
        for tiles in sorted(mine.keys() | theirs.keys()):
            if (now := mine.get(tiles, inf)) != (before := theirs.get(tiles, inf)):
                (better if now < before else worse).extend(tiles)
        return tuple(better), tuple(worse)


class Loop:
    """`length` ticks from `start`, which plays by `content`, with its people's `commands`.

    Bots think afresh in each take. `takes` has the latest, oldest first.
    """

    def __init__(
        self, start: Match, content: Content, commands: Sequence[Given], length: int
    ) -> None:
        self._start, self._content, self._commands = start, content, commands
        self.length = length
        self.takes: deque[Take] = deque(maxlen=_MOST_TAKES)
        self.differences: tuple[tuple[Tile, ...], tuple[Tile, ...]] = ((), ())
        """Those of the latest take from the one before, once it is done."""
        self._add(start, ())

    @property
    def begins(self) -> int:
        """The first tick."""
        return self._start.tick

    @property
    def ends(self) -> int:
        """The last tick, unless the match is decided before it."""
        return self.begins + self.length

    def rerun(self) -> Rerun:
        """Return the people's commands, for one more pass."""
        return Rerun(self._commands)

    def offer(self, content: Content) -> None:
        """Add a take that plays by other content."""
        changes, self._content = tuple(changes_between(self._content, content)), content
        # From the first state each time, so that undoing a change gives the first take again.
        (start := self._start.copy()).swap(content.catalog)
        self._add(start, changes)

    def edit(self, start: Match, change: str) -> None:
        """Add a take that begins with an edited copy of the latest one's start."""
        self._start = start
        self._add(start, (change,))

    def resize(self, length: int) -> None:
        """Take another length. The earlier takes are dropped, since they no longer compare."""
        latest, self.length = self.takes[-1], length
        self.takes.clear()
        self._add(latest.start, ())

    def work(self) -> None:
        """Do a frame's share of the simulation of the takes."""
        if waiting := next((take for take in reversed(self.takes) if not take.done), None):
            waiting.work()
            if len(self.takes) > 1 and self.takes[-1].done and self.takes[-2].done:
                self.differences = self.takes[-1].differences(self.takes[-2])

    def _add(self, start: Match, changes: Sequence[str]) -> None:
        number = self.takes[-1].number + 1 if self.takes else 1
        self.takes.append(Take(number, changes, start, self.rerun(), self.length))
        self.differences = ((), ())


def _strength(match: Match) -> list[int]:
    health = [0] * len(match.seats)
    for entity in match.entities:
        if entity.owner is not None:
            health[entity.owner] += entity.health
    return health


def _harm(match: Match) -> dict[tuple[Tile, ...], float]:
    """The health that each building lacks, by its tiles."""
    return {e.tiles: e.definition.health - e.health for e in match.entities if not e.is_unit}
