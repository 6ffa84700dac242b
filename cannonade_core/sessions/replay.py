"""A recording that is being watched."""

from collections.abc import Sequence

from cannonade_core.loading import Content
from cannonade_core.sessions.recordings.playback import Playback
from cannonade_core.sessions.session import Session
from cannonade_core.sessions.tick_clock import TickClock
from cannonade_core.sim.match import Match
from cannonade_core.sim.mechanics.types import Command
from cannonade_core.sim.values.events import Event
from cannonade_core.sim.values.problem import Problem
from cannonade_core.sim.values.text import Text


class ReplaySession(Session):
    """Runs a playback in real time. Nobody plays, and it may pause whatever the rule set.

    Seek and step through `playback`, which must have been prepared.
    """

    def __init__(self, playback: Playback) -> None:
        self.playback = playback
        self._clock = TickClock()

    @property
    def match(self) -> Match:
        return self.playback.match

    @property
    def seats(self) -> Sequence[int]:
        return ()

    @property
    def fraction(self) -> float:
        return 0.0 if self.at_end else self._clock.fraction

    @property
    def can_pause(self) -> bool:
        return True

    @property
    def can_change_speed(self) -> bool:
        return True

    @property
    def at_end(self) -> bool:
        """Whether there is no more to play."""
        return self.playback.tick >= self.playback.recording.end

    @property
    def problems(self) -> Sequence[Problem]:
        return self.playback.problems

    def advance(self, seconds: float) -> float:
        if self.paused:
            return 0.0
        # Time passes at the end too, so that the last smoke clears.
        passed, due = self._clock.advance(seconds, self.speed)
        self.playback.advance(due)
        return passed

    def command(self, command: Command) -> Text | None:
        return Text("A recording takes no commands")

    def take_events(self) -> Sequence[Event]:
        return self.playback.take_events()

    def offer(self, content: Content) -> None:
        """A recording keeps the data that it was made with."""
