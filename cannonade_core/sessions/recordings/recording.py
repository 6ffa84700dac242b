"""A recording in memory: the sum of its records."""

import json
from bisect import bisect_right
from collections.abc import Iterator
from itertools import islice
from operator import attrgetter
from typing import Any

from cannonade_core.sessions.recordings import limits
from cannonade_core.sessions.recordings.compact import expanded
from cannonade_core.sessions.recordings.contents import ContentReader, RecordedContent
from cannonade_core.sessions.recordings.records import (
    FilePart,
    Given,
    Grid,
    Header,
    Mods,
    Note,
    Record,
    Reload,
    Snapshot,
    Step,
    Time,
)
from cannonade_core.sim.match import Match
from cannonade_core.sim.mechanics.types import Setup
from cannonade_core.sim.values.problem import Problem


class Recording:
    """A match's set-up, the data that was in play, and its steps in the order of time.

    The first step is a snapshot. `damage` says why a file could be read only so far.
    """

    def __init__(self, header: Header) -> None:
        self.header = header
        self.contents: list[RecordedContent] = []
        self.grids: list[str] = []
        self.steps: list[Step] = []
        self.notes: dict[str, Any] = {}
        self.end = 0
        """The last tick that it covers."""
        self.closed = False
        """Whether it was ended in good order, and not by a crash or a cut."""
        self.damage: Problem | None = None
        self._reader = ContentReader()

    @property
    def setup(self) -> Setup:
        """The set-up with which the match began. A snapshot says who played later."""
        return self.header.setup

    @property
    def start(self) -> int:
        """The first tick that it covers. It is above 0 for one who joined a running match."""
        return self.steps[0].tick

    @property
    def snapshots(self) -> list[Snapshot]:
        """The steps that are snapshots."""
        return [step for step in self.steps if isinstance(step, Snapshot)]

    def saved(self, snapshot: Snapshot) -> Any:
        """Return a snapshot's data for `saving.restore`, which refuses it if it is damaged."""
        try:
            return expanded(json.loads(snapshot.line()).get("saved"), self.grids)
        except RecursionError:
            return None

    def commands(self, after: int, until: int) -> list[Given]:
        """Return the commands of the ticks after one, up to and including another."""
        steps = self.steps[self.steps_until(after) : self.steps_until(until)]
        return [step for step in steps if isinstance(step, Given)]

    def rounds_played(self, match: Match) -> int:
        """Return how many rounds a match of this recording has had, less one that only begins."""
        earlier = [each.round for each in self.snapshots if each.tick < match.tick]
        return earlier[-1] if earlier and match.result is None else match.phase.round

    def steps_until(self, tick: int) -> int:
        """Return the number of steps up to and including a tick."""
        return bisect_right(self.steps, tick, key=attrgetter("tick"))

    def add(self, record: Record) -> None:
        """Take the next record. Raises `ValueError` if it cannot follow the earlier ones."""
        match record:
            case Header():
                raise ValueError("another recording begins there")
            case FilePart():
                self._reader.add(record)
            case Mods():
                if len(self.contents) > limits.MOST_RELOADS:
                    raise ValueError(f"a recording holds at most {limits.MOST_RELOADS:,} reloads")
                self.contents.append(self._reader.finish(record))
            case Grid():
                self.grids.append(record.data)
            case Note():
                self.notes[record.name] = record.value
            case _:
                self._add_timed(record)

    def records(self, until: int | None = None) -> Iterator[Record]:
        """Yield records that make this recording again, or its part up to a tick."""
        end = self.end if until is None else min(max(until, self.start), self.end)
        steps, written = self.steps[: self.steps_until(end)], 0
        yield self.header
        yield from (Grid(data=data) for data in self.grids)
        for step in steps:
            needed = written if isinstance(step, Given) else max(written, step.content + 1)
            for number in range(written, needed):
                before = self.contents[number - 1] if number else None
                yield from self.contents[number].records(before)
            written = needed
            yield step
        yield from (Note(name=name, value=value) for name, value in self.notes.items())
        yield Time(tick=end)

    def until(self, tick: int) -> "Recording":
        """Return a new recording with the part of this one up to a tick."""
        part = Recording(self.header)
        for record in islice(self.records(tick), 1, None):
            part.add(record)
        return part

    def _add_timed(self, record: Step | Time) -> None:
        if isinstance(record, Reload | Snapshot) and record.content >= len(self.contents):
            raise ValueError("it names content that has not come")
        if isinstance(record, Snapshot) and record.jump:
            del self.steps[self.steps_until(record.tick) :]
        elif record.tick < self.end:
            raise ValueError("its time runs backwards")
        elif not self.steps and not isinstance(record, Snapshot):
            raise ValueError("it does not begin with a snapshot")
        self.end, self.closed = record.tick, isinstance(record, Time) and record.closed
        if not isinstance(record, Time):
            self.steps.append(record)
