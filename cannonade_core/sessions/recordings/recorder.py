"""Making a recording of a running match, a little in each frame."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from pydantic import JsonValue

from cannonade_core.home import reason_of
from cannonade_core.loading import Content
from cannonade_core.loading.discovery.load_order import engine_version
from cannonade_core.sessions.recordings import limits
from cannonade_core.sessions.recordings.compact import compacted
from cannonade_core.sessions.recordings.contents import RecordedContent
from cannonade_core.sessions.recordings.recording import Recording
from cannonade_core.sessions.recordings.records import (
    Given,
    Grid,
    Header,
    Note,
    Record,
    Reload,
    Snapshot,
    Time,
)
from cannonade_core.sessions.recordings.standing import standing
from cannonade_core.sessions.recordings.writing import GrowingFile
from cannonade_core.sim import saving
from cannonade_core.sim.match import Match
from cannonade_core.sim.values.clock import as_clock, ticks
from cannonade_core.sim.values.problem import Problem

_SNAPSHOT_TICKS = ticks(10)
_WRITE_TICKS = ticks(3)
# More than this many jobs wait only if the match outruns the frames, and they are then hurried.
_MOST_WAITING = 32

_Job = Iterator[Record | None]
"""Yields records, and None wherever the rest can wait for the next frame."""


class Recorder:
    """Records a match that plays by `content`, in memory and, after `write_to`, in files too.

    Call `follow` after each command and advance, `work` once a frame, and `close` at the end. With
    `earlier`, the recording goes on from that one. `before` has the contents that the match took
    before any recording of it. Nothing that goes wrong stops the match: it is added to `problems`.
    """

    def __init__(
        self,
        content: Content,
        match: Match,
        earlier: Recording | None = None,
        before: Sequence[Content] = (),
    ) -> None:
        header = Header(format=limits.FORMAT, release=engine_version(), setup=match.setup)
        self.problems: list[Problem] = []
        self._recording = earlier or Recording(header)
        self._files: list[GrowingFile] = []
        self._jobs: deque[_Job] = deque()
        self._contents = len(self._recording.contents)
        self._content = self._recording.contents[-1] if self._contents else None
        self._grids = {data: number for number, data in enumerate(self._recording.grids)}
        self._stopped = False
        self._logged = self._snapshot_tick = self._written_tick = 0
        self._summary: object = None
        for each in (*before, content):
            self._take(each)
        if earlier and self._contents > len(earlier.contents):
            self._queue([Reload(tick=match.tick, content=self._contents - 1)])
        self.jump(match)
        self._finish_jobs()

    def write_to(self, path: Path) -> Path | None:
        """Write the recording to one more file, and return where any that was there is kept.

        Raises `OSError` or `ValueError`, and then goes on as before.
        """
        self._finish_jobs()
        self._files.append(file := GrowingFile(path, self._recording))
        return file.kept

    def follow(self, match: Match) -> None:
        """Note the commands since the last call, and begin a snapshot if one is due."""
        if match.held or self._stopped:
            return
        if match.tick > limits.LAST_TICK:
            self._finish_jobs()
            self._stop()
            return
        self._queue_commands(match)
        if self._summary != _summary(match) or match.tick - self._snapshot_tick >= _SNAPSHOT_TICKS:
            self._snapshot(match)
        elif match.tick - self._written_tick >= _WRITE_TICKS:
            self._written_tick = match.tick
            self._queue([Time(tick=match.tick)])

    def work(self) -> None:
        """Do a frame's share of the encoding and writing that wait."""
        self._step()
        while len(self._jobs) > _MOST_WAITING:
            self._step()

    def reload(self, match: Match, content: Content) -> None:
        """Note new content. Call it just before the match takes it."""
        self._take(content)
        if not (match.held or self._stopped):
            self._queue_commands(match)
            self._queue([Reload(tick=match.tick, content=self._contents - 1)])

    def jump(self, match: Match) -> None:
        """Go on from a state that no command led to, and forget all that came after its tick.

        Call it after a rewind, a fault's rollback, or any change to the match from outside.
        `match` must play by the last content that was noted.
        """
        self._logged = len(match.log)
        self._snapshot(match, jump=True)

    def note(self, name: str, value: JsonValue) -> None:
        """Keep a fact with the match. It is in `Recording.notes`, also after a resume."""
        self._queue([Note(name=name, value=value)])

    def recording(self, match: Match | None = None) -> Recording:
        """Return the recording so far, which goes on growing. With `match`, it ends in that."""
        if match is not None and not match.held:
            self._snapshot(match)
        self._finish_jobs()
        return self._recording

    def close(self, match: Match) -> Recording:
        """End the recording in the match's present state, and return it."""
        recording = self.recording(match)
        self._queue([Time(tick=recording.end, closed=True)])
        self._finish_jobs()
        for file in self._files[:]:
            self._close(file)
        self._stopped = True
        return recording

    def _take(self, content: Content) -> None:
        recorded = RecordedContent.of(content)
        if recorded != self._content:
            self._jobs.append(_one_a_frame(recorded.records(self._content)))
            self._content, self._contents = recorded, self._contents + 1

    def _snapshot(self, match: Match, *, jump: bool = False) -> None:
        if match.state.unheard:
            match.advance(0)
        self._queue_commands(match)
        self._snapshot_tick = self._written_tick = match.tick
        self._summary = _summary(match)
        self._jobs.append(_encoding(match.copy(), self._contents - 1, jump, self._number_of))

    def _number_of(self, data: str) -> int:
        """Store a grid if it is new. Only a job calls this, so the records stay in order."""
        if data not in self._grids:
            self._grids[data] = len(self._recording.grids)
            self._recording.add(grid := Grid(data=data))
            self._write(grid)
        return self._grids[data]

    def _queue_commands(self, match: Match) -> None:
        if len(match.log) > self._logged:
            entries, self._logged = match.log[self._logged :], len(match.log)
            self._queue(Given.of(*entry) for entry in entries)

    def _queue(self, records: Iterable[Record]) -> None:
        self._jobs.append(iter(records))

    def _finish_jobs(self) -> None:
        while self._jobs:
            self._step()

    def _step(self) -> None:
        try:
            while self._jobs and not self._stopped:
                for record in self._jobs[0]:
                    if record is None:
                        return
                    self._recording.add(record)
                    self._write(record)
                self._jobs.popleft()
        except ValueError:
            self._stop()
        self._jobs.clear()

    def _stop(self) -> None:
        self._stopped = True
        self._report("it has reached a limit of recordings")

    def _write(self, record: Record) -> None:
        for file in self._files[:]:
            try:
                file.add(record)
            except (OSError, ValueError) as error:
                self._report(reason_of(error), str(file.path))
                self._close(file)

    def _report(self, reason: object, file: str | None = None) -> None:
        message = f"the match is not recorded past {as_clock(self._recording.end)}: {reason}"
        self.problems.append(Problem("warning", "not-recorded", message, file=file))

    def _close(self, file: GrowingFile) -> None:
        self._files.remove(file)
        # Every member was flushed as it was written, and a failure was reported then.
        with suppress(OSError):
            file.close()


def _summary(match: Match) -> object:
    """Return a value that differs after anything that deserves a snapshot of its own."""
    return match.phase, match.result, [(seat.out, seat.player) for seat in match.seats]


def _one_a_frame(records: Iterable[Record]) -> _Job:
    for record in records:
        yield record
        yield None


def _encoding(spare: Match, content: int, jump: bool, number_of: Callable[[str], int]) -> _Job:
    # The frame that made the copy has done its share.
    yield None
    snapshot = Snapshot(
        tick=spare.tick,
        content=content,
        jump=jump,
        phase=spare.phase.name,
        activity=spare.phase.activity,
        round=spare.phase.round,
        players=tuple(seat.player for seat in spare.seats),
        out=tuple(seat.index for seat in spare.seats if seat.out),
        winners=spare.result.winners if spare.result else None,
        standing=standing(spare),
    )
    yield None
    saved = yield from saving.encode_in_steps(spare)
    yield None
    saved = compacted(saved, number_of)
    yield None
    snapshot.holding(saved)
    yield None
    yield snapshot
    yield None
