"""Spreading over frames the work that can wait, so that no frame is much longer than the rest."""

from typing import NamedTuple

# Costs are counted and never timed, so the same match gives the same frames on every machine.
# One is about a tenth of a millisecond on a slow one.
_BUDGET = 10


class Chore(NamedTuple):
    """A kind of work, what it costs, and for how many frames it may be put off."""

    name: str
    cost: int
    patience: int


TOUCH_UP = Chore("redrawing a part of the cached picture", 4, 2)
GROUND = Chore("following the paving and the craters", 6, 3)
NEIGHBOUR = Chore("rebuilding a wall whose neighbour has changed", 4, 6)
MARKS = Chore("asking for the marks and cursors", 7, 1)
HUD = Chore("asking for the HUD, and painting it anew", 10, 5)


class Chores:
    """Says which of the chores that are due get their turn in this frame."""

    def __init__(self) -> None:
        self._spent: int | None = None
        self._waited: dict[Chore, int] = {}
        self._put_off: dict[Chore, int] = {}

    def begin_frame(self, cost: int | None) -> None:
        """Start a frame with the cost of what cannot wait. With None, nothing is put off."""
        self._spent, self._waited, self._put_off = cost, self._put_off, {}

    def take(self, chore: Chore) -> bool:
        """Return whether to do a chore now. If not, ask again in the next frame."""
        if self._spent is None:
            return True
        waited = self._waited.pop(chore, 0)
        # Room is kept for those that are asked for later in a frame, and have waited longer.
        kept = sum(other.cost for other, frames in self._waited.items() if frames > waited)
        if waited < chore.patience and self._spent + kept + chore.cost > _BUDGET:
            self._put_off[chore] = waited + 1
            return False
        self._spent += chore.cost
        return True
