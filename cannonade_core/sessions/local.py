"""A match that runs in this process, for people at this machine."""

from collections.abc import Sequence

from cannonade_core.loading import Content
from cannonade_core.sessions.session import Session
from cannonade_core.sessions.tick_clock import TickClock
from cannonade_core.sim.match import Match
from cannonade_core.sim.mechanics.types import HUMAN, Command
from cannonade_core.sim.supervisor import Supervisor
from cannonade_core.sim.values.events import Event
from cannonade_core.sim.values.text import Text


class LocalSession(Session):
    """Turns real time into ticks, so that the match has one pace whatever the frame rate.

    `seats` are by default all those without a bot. `timescale` is the usual speed, in game seconds
    to a real second. A mod's fault takes the match back to a sound state, as `Supervisor` says.
    """

    def __init__(
        self, match: Match, seats: Sequence[int] | None = None, timescale: float = 1.0
    ) -> None:
        self._supervisor = Supervisor(match)
        self._seats = seats
        self._timescale = timescale
        self._clock = TickClock()

    @property
    def match(self) -> Match:
        return self._supervisor.match

    @property
    def seats(self) -> Sequence[int]:
        if self._seats is None:
            return [seat.index for seat in self.match.seats if seat.player == HUMAN]
        return self._seats

    @property
    def fraction(self) -> float:
        return self._clock.fraction

    @property
    def can_pause(self) -> bool:
        return self.match.rules.pausable

    @property
    def can_change_speed(self) -> bool:
        return True

    def advance(self, seconds: float) -> float:
        if self.paused or self.match.held:
            return 0.0
        passed, due = self._clock.advance(seconds, self._timescale * self.speed)
        if due:
            self._run(due)
        return passed

    def command(self, command: Command) -> Text | None:
        if command.seat not in self.seats:
            return Text("That seat is not yours")
        if self.paused:
            return Text("The match is paused")
        return self._supervisor.command(command)

    def take_events(self) -> Sequence[Event]:
        return self.match.take_events()

    def offer(self, content: Content) -> None:
        self._supervisor.swap(content.catalog)

    def _run(self, due: int) -> None:
        self._supervisor.advance(due)
