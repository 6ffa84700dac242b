"""The match that a guest sees: the confirmed one, run ahead with the guest's pending commands."""

from collections import deque
from dataclasses import dataclass

from cannonade_core.sessions.network.guest.played_events import PlayedEvents
from cannonade_core.sim.match import Match
from cannonade_core.sim.mechanics.types import Command
from cannonade_core.sim.values.clock import ticks
from cannonade_core.sim.values.events import Event, Finished
from cannonade_core.sim.values.text import Text

# How much later than predicted a command may be confirmed, and still not be heard twice.
_LONGEST_SLIP = ticks(1)


@dataclass(frozen=True, slots=True)
class Pending:
    """A command that the guest has given at a tick, and the host has yet to deal with."""

    number: int
    tick: int
    command: Command


class Prediction:
    """Keeps `match` ahead of a confirmed match. It goes back only when it was wrong.

    It never shows the end of a match, or a fault, before the host does.
    """

    def __init__(self, confirmed: Match) -> None:
        self.match = confirmed.copy()
        self.pending: deque[Pending] = deque()
        self.events: list[Event] = []
        """What the screen has yet to play."""
        self.is_wrong = False
        """Set it when the confirmed match has done something that this did not foresee."""
        self._played = PlayedEvents()
        self._ceiling: int | None = None

    def confirm(self, confirmed: Match) -> None:
        """Take the events of the confirmed match."""
        self.events += self._played.confirmed(confirmed.take_events())
        self._played.forget_before(confirmed.tick - _LONGEST_SLIP)

    def give(self, number: int, command: Command) -> Text | None:
        """Carry out a command at once, or say why it is refused."""
        refusal = self.match.command(command)
        if refusal is None:
            self.note(number, command)
        return refusal

    def note(self, number: int, command: Command) -> None:
        """Count a command that `match` has just carried out among the pending ones."""
        self.pending.append(Pending(number, self.match.tick, command))
        self._collect()

    def run_to(self, tick: int, confirmed: Match) -> None:
        """Bring `match` to a tick, or as near as it may go."""
        if self.is_wrong or self.match.tick < confirmed.tick:
            self._ceiling = None
            self._go_back(max(min(tick, self.match.tick), confirmed.tick), confirmed)
        if self._ceiling is None or confirmed.tick >= self._ceiling:
            self.match.advance(max(0, tick - self.match.tick))
            self._collect()
        self._stay_undecided(confirmed)

    def _stay_undecided(self, confirmed: Match) -> None:
        if self._has_stopped() and confirmed.result is None and not confirmed.held:
            self._ceiling = self.match.tick
            self._go_back(self._ceiling - 1, confirmed)
            if self._has_stopped():
                self.match = confirmed.copy()

    def _has_stopped(self) -> bool:
        return self.match.result is not None or self.match.held

    def _go_back(self, tick: int, confirmed: Match) -> None:
        self.match, self.is_wrong = confirmed.copy(), False
        self._played.go_back()
        for pending in self.pending:
            if self._ceiling is None or pending.tick <= tick:
                self.match.advance(max(0, min(pending.tick, tick) - self.match.tick))
                self.match.command(pending.command)
        self.match.advance(max(0, tick - self.match.tick))
        self._collect()
        self._played.caught_up()

    def _collect(self) -> None:
        events = self.match.take_events()
        if not any(isinstance(event, Finished) for event in events):
            self.events += self._played.predicted(events, self.match.tick)
