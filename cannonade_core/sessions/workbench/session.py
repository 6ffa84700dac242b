"""A local match that can be stepped, rewound, edited and looped."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from cannonade_core.loading import Content, Refused
from cannonade_core.sessions.recorded import RecordedSession
from cannonade_core.sessions.recordings.playback import Playback
from cannonade_core.sessions.recordings.recording import Recording
from cannonade_core.sessions.recordings.resuming import Rerun, resume
from cannonade_core.sessions.workbench.event_log import EventLog
from cannonade_core.sessions.workbench.loop import Loop
from cannonade_core.sim.content.entries import EntityDef, UnitDef
from cannonade_core.sim.match import Match
from cannonade_core.sim.mechanics.types import Activity, Command
from cannonade_core.sim.screen.tracing import Traced
from cannonade_core.sim.skipping import to_next_phase
from cannonade_core.sim.supervisor import Supervisor
from cannonade_core.sim.values.clock import TICKS_PER_SECOND, ticks
from cannonade_core.sim.values.events import Event
from cannonade_core.sim.values.limits import MOST_UNITS
from cannonade_core.sim.values.problem import Problem
from cannonade_core.sim.values.space import Tile
from cannonade_core.sim.values.text import Text

COUNTS = "counts"
"""The note by which a recording says that a win in it goes into the player's progress."""

# A loop shows its last moment for so long, while the smoke clears.
_REST_SECONDS = 0.8
_MOST_PHASES_SKIPPED = 16
_LOGGED_BEFORE_OPENING = ticks(10)


class WorkbenchSession(RecordedSession):
    """A recorded session, which is like any other until `open_workbench` is called.

    After `seek`, `match` is the past, and the present is kept. Playing on or editing makes that
    past the present, under today's mods. A method that needs the recording raises `Refused` if
    that cannot be played.
    """

    def __init__(
        self,
        match: Match,
        content: Content,
        earlier: Recording | None = None,
        seats: Sequence[int] | None = None,
        timescale: float = 1.0,
    ) -> None:
        super().__init__(match, content, earlier, seats, timescale)
        self.is_open = False
        self.takes_commands = True
        """Whether people may play while it is open. In a loop they never do."""
        self.log = EventLog()
        self.loop: Loop | None = None
        self._rerun = Rerun(())
        self._playback: Playback | None = None
        self._past: Playback | None = None
        self._events: list[Event] = []
        self._rested = self._stepped = 0.0

    @property
    def match(self) -> Match:
        return self._past.match if self._past else self.present

    @property
    def present(self) -> Match:
        """The match at the latest tick that has been played."""
        return self._supervisor.match

    @property
    def seats(self) -> Sequence[int]:
        return () if self.loop or (self.is_open and not self.takes_commands) else super().seats

    @property
    def shown_content(self) -> Content:
        """The content by which `match` plays."""
        return self._past.content if self._past else self.content

    @property
    def fraction(self) -> float:
        return 0.0 if self.is_open and (self.paused or self._at_loops_end) else super().fraction

    @property
    def can_pause(self) -> bool:
        return self.is_open or super().can_pause

    @property
    def problems(self) -> Sequence[Problem]:
        # A loop's faults stay listed from one pass to the next.
        coming = self.loop.takes[-1].problems if self.loop else ()
        return list(dict.fromkeys([*coming, *self.present.problems, *self.recorder.problems]))

    def open_workbench(self) -> None:
        """Allow all that follows. From now on the match earns no progress, even once resumed."""
        self.is_open = self.used_workbench = True
        self.recorder.note(COUNTS, False)
        with suppress(Refused):
            self._log_the_last_seconds()

    def close_workbench(self) -> None:
        """Go on as an ordinary match, from what is shown."""
        self._go_on_from_here()
        self.is_open, self.loop, self.speed = False, None, 1.0
        self.match.screen.tracing = False

    def advance(self, seconds: float) -> float:
        stepped, self._stepped = self._stepped, 0.0
        if self._past and self.paused:
            self.recorder.work()
            return stepped
        self._go_on_from_here()
        if self.loop:
            self.loop.work()
            self._rested += seconds * (self._at_loops_end and not self.paused)
            if self._rested > _REST_SECONDS:
                self._begin_pass(self.loop)
        return stepped + super().advance(seconds)

    def command(self, command: Command) -> Text | None:
        self.match.screen.tracing = self.is_open
        return Text("The match is paused") if self._past else super().command(command)

    def take_events(self) -> Sequence[Event]:
        self._collect()
        events, self._events = self._events, []
        return events

    def offer(self, content: Content) -> None:
        self._go_on_from_here()
        super().offer(content)
        if self.loop:
            self.loop.offer(self.content)
            self._begin_pass(self.loop)

    def close(self) -> None:
        self._past = None
        super().close()

    def step(self) -> None:
        """Let one tick pass, even while paused."""
        self._stepped = 1 / TICKS_PER_SECOND
        if self._past and self._past.tick + 1 < self.present.tick:
            self._past.advance(1)
        elif self._past:
            self._past = None
        else:
            self._run(1)
            self.recorder.follow(self.match)

    def seek(self, tick: int) -> None:
        """Show an earlier tick, or at most the present. In a loop, go to any tick of it."""
        if self.loop:
            if tick < self.match.tick:
                self._begin_pass(self.loop)
            self._run(tick - self.match.tick)
            self._start_afresh()
        elif tick >= self.present.tick:
            self._past = None
        else:
            playback = self._past or self._up_to_date_playback()
            playback.seek(tick)
            self._past = playback

    def skip_to(self, activity: Activity | None) -> bool:
        """Run to the next phase of an activity, or of any in which players act. It ends a loop.

        If the match ends first, or no such phase comes, nothing changes and the answer is False.
        """
        self._go_on_from_here()
        before = self.match.copy()
        for _ in range(_MOST_PHASES_SKIPPED):
            if not to_next_phase(self.match) or self.match.result:
                break
            self.recorder.follow(self.match)
            now = self.match.phase.activity
            if now == activity or (activity is None and now != Activity.WAIT):
                self.loop = None
                self._start_afresh()
                return True
        if self.match.held:
            self._run(0)
        else:
            self.go_on_from(before)
        return False

    def refusal_to_place(self, definition: EntityDef, tile: Tile) -> Text | None:
        """Why `place` would be refused, or None."""
        match = self._to_edit
        if tile not in match.board:
            return Text("Point at the board")
        if isinstance(definition, UnitDef):
            is_full = len(match.entities.units()) >= MOST_UNITS
            return Text("There are too many units") if is_full else None
        return None if match.fits(definition.id, tile) else Text("It does not fit there")

    def place(self, definition: EntityDef, owner: int | None, tile: Tile) -> Text | None:
        """Put a building or a unit down, whatever the rules say. In a loop, at its start."""
        self._go_on_from_here()
        if (refusal := self.refusal_to_place(definition, tile)) is None:
            spawn = Match.spawn_unit if isinstance(definition, UnitDef) else Match.spawn
            change = f"{definition.id} placed at {tile}"
            self._edit(lambda match: spawn(match, definition.id, owner, tile), change)
        return refusal

    def erase(self, tile: Tile) -> None:
        """Take away what is on a tile. In a loop, at its start."""
        self._go_on_from_here()
        if tile in self._to_edit.board and (entity := self._to_edit.entity_at(tile)):
            change = f"{entity.definition.id} erased at {tile}"
            self._edit(lambda match: match.remove(match.entity_at(tile) or entity), change)

    def start_loop(self, length: int) -> None:
        """Loop so many ticks: from the past that is shown, or else those just played.

        The latter begin no earlier than this phase or the last edit, and run on into the future.
        """
        recording, now = self.recorder.recording(self.present), self.present.tick
        if not self._past:
            edited = max(snapshot.tick for snapshot in recording.snapshots if snapshot.jump)
            self.seek(max(now - length, self.present.phase.began, edited))
        commands = recording.commands(self.match.tick, now)
        self._go_on_from_here()
        self.loop = Loop(self.match.copy(), self.content, commands, length)
        self._begin_pass(self.loop)

    def resize_loop(self, length: int) -> None:
        """Give the loop another number of ticks."""
        if self.loop and length != self.loop.length:
            self.loop.resize(length)
            self._begin_pass(self.loop)

    def go_on_from(self, match: Match) -> None:
        self._past = None
        self.log.forget_after(match.tick)
        super().go_on_from(match)

    @property
    def _at_loops_end(self) -> bool:
        return bool(self.loop and (self.match.tick >= self.loop.ends or self.match.result))

    @property
    def _to_edit(self) -> Match:
        return self.loop.takes[-1].start if self.loop else self.match

    def _run(self, due: int) -> None:
        if not self.is_open:
            super()._run(due)
            return
        self._collect()
        # A tick at a time, so that each event is logged with its own.
        for _ in range(due):
            if self._at_loops_end or self.match.result or self.match.held:
                break
            self.match.screen.tracing = True
            if self.loop:
                self._rerun.advance(self.match, 1)
            else:
                super()._run(1)
            self._collect()
        super()._run(0)

    def _collect(self) -> None:
        events = (self._past or self.match).take_events()
        if self.is_open and not self._past:
            self.log.add(self.match, events)
        self._events += [event for event in events if not isinstance(event, Traced)]

    def _log_the_last_seconds(self) -> None:
        """Play them again from the recording, so that the log costs nothing while it is closed."""
        playback, now = self._up_to_date_playback(), self.present.tick
        playback.seek(now - _LOGGED_BEFORE_OPENING)
        self.log.forget_after(playback.tick)
        for _ in range(now - playback.tick):
            playback.match.screen.tracing = True
            playback.advance(1)
            self.log.add(playback.match, playback.take_events())

    def _start_afresh(self) -> None:
        """Drop the events that were not shown. A new match object has the screen redraw it all."""
        self.recorder.follow(self.match)
        self._events.clear()
        if not self.match.held:
            self._supervisor = Supervisor(self.match.copy())

    def _begin_pass(self, loop: Loop) -> None:
        self._rerun, self._rested = loop.rerun(), 0.0
        self._events.clear()
        self.go_on_from(loop.takes[-1].start.copy())

    def _edit(self, change: Callable[[Match], object], words: str) -> None:
        match = self._to_edit.copy() if self.loop else self.match
        if match.held:
            return
        match.screen.tracing = True
        match.guard.enter(lambda: match.change(change, match), None)
        if self.loop:
            self.loop.edit(match, words)
            self._begin_pass(self.loop)
        elif match.held:
            self._run(0)
        else:
            self.go_on_from(match)

    def _go_on_from_here(self) -> None:
        if self._past:
            past, self._past = self._past, None
            self.go_on_from(resume(past, self.content).match)

    def _up_to_date_playback(self) -> Playback:
        recording = self.recorder.recording(self.present)
        self._playback = self._playback or Playback(recording, self.content, recording.end)
        self._playback.use(self.content)
        return self._playback
