"""Turning real time into whole ticks."""

from cannonade_core.sim.values.clock import TICKS_PER_SECOND

# A longer gap is no slow frame, but a machine that slept or a window that was being dragged.
_LONGEST_FRAME = 2.0


class TickClock:
    """Keeps the part of a tick that each frame leaves over."""

    def __init__(self) -> None:
        self._left_over = 0.0

    @property
    def fraction(self) -> float:
        """How much of the next tick has passed, from 0 to 1."""
        return max(self._left_over, 0)

    def advance(self, seconds: float, speed: float) -> tuple[float, int]:
        """Let real time pass, and return the game seconds and the whole ticks that did."""
        passed = min(seconds, _LONGEST_FRAME) * speed
        # The margin keeps thirty thirtieths from adding up to a hair under one.
        due = int(self._left_over + passed * TICKS_PER_SECOND + 1e-6)
        self._left_over += passed * TICKS_PER_SECOND - due
        return passed, due
