"""A seat's counters, and nobody's. The public functions are methods of `Match`."""

from operator import index
from typing import TYPE_CHECKING

from cannonade_core.sim.effects.vocabulary import LARGEST_COUNT

if TYPE_CHECKING:
    from cannonade_core.sim.match import Match


def counter(match: "Match", seat: int | None, name: str) -> int:
    """One of a seat's counters, or of nobody's. A seat's statistics are counters too."""
    return _counters(match, seat).get(name, 0)


def set_counter(match: "Match", seat: int | None, name: str, value: int) -> None:
    """Set a counter, to at most a thousand million either side of 0."""
    match.state.scope.require_writable()
    _counters(match, seat)[str(name)] = max(-LARGEST_COUNT, min(index(value), LARGEST_COUNT))


def _counters(match: "Match", seat: int | None) -> dict[str, int]:
    return match.state.effects.counters if seat is None else match.seats[seat].statistics
