"""Real time into ticks, so that a match runs at one pace whatever the frame rate."""

from collections.abc import Container

from cannonade_arcade.match.board_view import BoardView
from cannonade_core.api import TICKS_PER_SECOND
from cannonade_core.frontend import Supervisor

# A longer gap is no slow frame, but a machine that slept or a window that was being dragged.
_LONGEST_FRAME = 2.0


class Clock:
    """Runs a match and keeps a view of it up to date. `speed` is game seconds to a real one."""

    def __init__(self, supervisor: Supervisor, view: BoardView, speed: float = 1.0) -> None:
        self._supervisor, self._view = supervisor, view
        self._fraction = 0.0
        self.speed = speed

    def run(self, seconds: float, seats: Container[int] | None = ()) -> None:
        """Let real time pass. `seats` are those whose people listen; with None it is silent."""
        passed = 0.0 if self._supervisor.match.held else min(seconds, _LONGEST_FRAME) * self.speed
        # The margin keeps thirty thirtieths from adding up to a hair under one.
        due = int(self._fraction + passed * TICKS_PER_SECOND + 1e-6)
        self._fraction += passed * TICKS_PER_SECOND - due
        if due:
            self._supervisor.advance(due)
        match = self._supervisor.match
        if self._view.scene.match is not match:
            self._view.scene.match = match
        self._view.advance(passed, match.take_events(), max(self._fraction, 0), seats)
