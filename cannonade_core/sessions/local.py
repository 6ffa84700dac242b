"""A match that runs in this process, for people at this machine."""

from collections.abc import Sequence

from cannonade_core.sessions.session import Session
from cannonade_core.sim.content.catalog import Catalog
from cannonade_core.sim.match import Match
from cannonade_core.sim.mechanics.types import HUMAN, Command
from cannonade_core.sim.supervisor import Supervisor
from cannonade_core.sim.values.clock import TICKS_PER_SECOND
from cannonade_core.sim.values.events import Event
from cannonade_core.sim.values.text import Text

# A longer gap is no slow frame, but a machine that slept or a window that was being dragged.
_LONGEST_FRAME = 2.0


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
        self._fraction = 0.0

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
        return max(self._fraction, 0)

    @property
    def can_pause(self) -> bool:
        return self.match.rules.pausable

    @property
    def can_change_speed(self) -> bool:
        return True

    def advance(self, seconds: float) -> float:
        if self.paused or self.match.held:
            return 0.0
        passed = min(seconds, _LONGEST_FRAME) * self._timescale * self.speed
        # The margin keeps thirty thirtieths from adding up to a hair under one.
        due = int(self._fraction + passed * TICKS_PER_SECOND + 1e-6)
        self._fraction += passed * TICKS_PER_SECOND - due
        if due:
            self._supervisor.advance(due)
        return passed

    def command(self, command: Command) -> Text | None:
        if command.seat not in self.seats:
            return Text("That seat is not yours")
        if self.paused:
            return Text("The match is paused")
        return self._supervisor.command(command)

    def take_events(self) -> Sequence[Event]:
        return self.match.take_events()

    def offer(self, catalog: Catalog) -> None:
        self._supervisor.swap(catalog)
