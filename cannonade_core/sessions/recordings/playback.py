"""Playing a recording: simulating from its snapshots, and checking the result against them."""

from collections.abc import Callable
from dataclasses import replace

from cannonade_core.loading import Content, Refused
from cannonade_core.loading.foreign import ForeignLoader
from cannonade_core.sessions.recordings.contents import RecordedContent
from cannonade_core.sessions.recordings.recording import Recording
from cannonade_core.sessions.recordings.records import Given, Reload, Snapshot, Step
from cannonade_core.sim import saving
from cannonade_core.sim.content.catalog import UnknownName
from cannonade_core.sim.match import Match
from cannonade_core.sim.mechanics.types import SetupError
from cannonade_core.sim.values.clock import as_clock
from cannonade_core.sim.values.events import Event
from cannonade_core.sim.values.problem import Problem

_INEXACT_HINT = "a mod's code or the game has changed since, or the file was edited"


class Playback:
    """A place in a recording, and the match as it was there. It has no bots.

    The recording gives the data, and `local` the code. Where that code gives another result than
    was recorded, the next snapshot is taken and `exact` turns false. The recording may grow or be
    rewound meanwhile: `seek` after that. Every method raises `Refused` if the recording needs
    code that is not running here, or holds nothing that can be played.
    """

    match: Match
    """Any call may replace it."""

    def __init__(self, recording: Recording, local: Content, tick: int = 0) -> None:
        self.recording = recording
        self.tick = 0
        """The match's own, unless newer rules have ended or stopped it too early."""
        self.content_number = 0
        self._inexact: Problem | None = None
        self._next = 0
        self._events: list[Event] = []
        self._contents: list[Content] = []
        self._starts: list[Match] = []
        self.use(local)
        self.seek(tick)

    @property
    def exact(self) -> bool:
        """Whether all that has been played so far came out as it was recorded."""
        return self._inexact is None

    @property
    def problems(self) -> list[Problem]:
        """What is wrong with the file, the first difference from it, and the match's faults."""
        return [*filter(None, (self.recording.damage, self._inexact)), *self.match.problems]

    @property
    def content(self) -> Content:
        """The content that was in play here."""
        return self.content_at(self.content_number)

    def content_at(self, number: int) -> Content:
        """Return one of the recording's contents, loaded."""
        self._start_with(number)
        return self._contents[number]

    def match_at(self, snapshot: Snapshot) -> Match:
        """Return a new match in a snapshot's state, with no bots. Raises `SnapshotError`."""
        match = self._start_with(snapshot.content).copy()
        saving.restore(match, self.recording.saved(snapshot))
        if match.tick != snapshot.tick:
            raise saving.SnapshotError("a snapshot is not of the tick that it names")
        return match

    def use(self, local: Content) -> None:
        """Take the code of a later load for the recording's contents that are yet to be loaded."""
        self._local, self._loader = local, ForeignLoader(local)

    def prepare(self, progress: Callable[[float], object] = lambda share: None) -> None:
        """Load every content now, so that no later seek waits for one or is refused."""
        for number in range(count := len(self.recording.contents)):
            progress(number / count)
            self._start_with(number)

    def seek(self, tick: int) -> None:
        """Go to a tick, after all of its commands. The events on the way are dropped."""
        steps, reason = self.recording.steps, None
        tick = min(max(tick, self.recording.start), self.recording.end)
        for number in reversed(range(self.recording.steps_until(tick))):
            if isinstance(snapshot := steps[number], Snapshot):
                try:
                    self._go_to(self.match_at(snapshot), snapshot)
                except saving.SnapshotError as error:
                    reason = error
                    continue
                self._next = number + 1
                self.advance(tick - self.tick)
                self.take_events()
                return
        raise _unplayable(reason)

    def advance(self, ticks: int, after_tick: Callable[[], object] | None = None) -> None:
        """Play on, at most to the end. `after_tick` is called whenever something has happened."""
        steps, target = self.recording.steps, min(self.tick + max(ticks, 0), self.recording.end)
        while self._next < len(steps) and (step := steps[self._next]).tick <= target:
            self._run_to(step.tick, after_tick)
            self._next += 1
            self._carry_out(step)
            if after_tick:
                after_tick()
        self._run_to(target, after_tick)

    def take_events(self) -> list[Event]:
        """Return what has happened since the last call."""
        events, self._events = self._events, []
        return [*events, *self.match.take_events()]

    def _run_to(self, tick: int, after_tick: Callable[[], object] | None) -> None:
        if tick > self.match.tick:
            self.match.advance(tick - self.match.tick, until=after_tick)
        self.tick = tick

    def _carry_out(self, step: Step) -> None:
        match step:
            case Given():
                if self.match.command(step.command) is not None:
                    self._differs()
            case Reload():
                self.match.swap(self.content_at(step.content).catalog)
                self.content_number = step.content
            case Snapshot():
                self._check(step)

    def _check(self, snapshot: Snapshot) -> None:
        """Compare states, since a stored hash would differ once a release has added a field."""
        saved = self.recording.saved(snapshot)
        is_comparable = not self.match.held and snapshot.content == self.content_number
        if is_comparable and saving.describes(saved, self.match):
            return
        try:
            recorded = self.match_at(snapshot)
        except saving.SnapshotError:
            self._differs()
            return
        if not snapshot.jump and recorded.state_hash() != self.match.state_hash():
            self._differs()
        self._events = self.take_events()
        self._go_to(recorded, snapshot)

    def _differs(self) -> None:
        if self._inexact is None:
            message = (
                f"playback is not exact: by {as_clock(self.tick)} the match goes otherwise than "
                "it was recorded, so it is set right at each snapshot"
            )
            self._inexact = Problem("warning", "not-exact", message, _INEXACT_HINT)

    def _go_to(self, match: Match, snapshot: Snapshot) -> None:
        self.match, self.tick, self.content_number = match, snapshot.tick, snapshot.content

    def _start_with(self, number: int) -> Match:
        """Return a match that has taken each content up to this one, as the recorded match had.

        So it has the entries that a reload removed, and the board and seats that it began with.
        """
        while len(self._starts) <= number:
            try:
                content = self._load(self.recording.contents[len(self._starts)])
                if self._starts:
                    (match := self._starts[-1].copy()).swap(content.catalog)
                else:
                    match = Match(content.catalog, self.recording.setup, bots=False)
            except (SetupError, UnknownName) as error:
                raise _unplayable(error) from None
            self._contents.append(content)
            self._starts.append(match)
        return self._starts[number]

    def _load(self, recorded: RecordedContent) -> Content:
        if recorded == RecordedContent.of(self._local):
            return self._local
        content = self._loader.load(recorded.bundle)
        if not recorded.overrides:
            return content
        catalog = content.overridden(recorded.overrides)
        return replace(content, catalog=catalog, overrides=recorded.overrides)


def _unplayable(reason: object) -> Refused:
    return Refused(Problem("error", "bad-recording", f"this recording cannot be played: {reason}"))
