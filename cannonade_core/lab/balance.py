"""Searching a range for the value at which two layouts are even."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from math import floor, log10

from cannonade_core.lab.experiment import Tally

_FIRST_VALUES = 5
_FINEST_SHARE_OF_RANGE = 1 / 64


@dataclass(frozen=True)
class Crossing:
    """The share passes 50% at about `value`: between `below` and `above`, which were both played.

    `low` and `high` are the nearest played values at which one layout is surely ahead, if any is.
    """

    value: float
    below: float
    above: float
    low: float | None
    high: float | None


class Search:
    """Plays five values across a range, since a share may rise and fall, then bisects a crossing.

    Every value is played on the same seeds, so that luck differs little between neighbours.
    """

    def __init__(self, low: float, high: float, *, whole: bool) -> None:
        self.low, self.high = low, high
        self._finest = (high - low) * _FINEST_SHARE_OF_RANGE
        self._digits = 0 if whole else -floor(log10(self._finest))

    def next_values(self, tallies: Iterable[Tally]) -> list[float]:
        """Return the values to play next, or none once the search is over."""
        played = _by_value(tallies)
        if not played:
            step = (self.high - self.low) / (_FIRST_VALUES - 1)
            inner = (self._rounded(self.low + step * n) for n in range(1, _FIRST_VALUES - 1))
            return sorted({self.low, *inner, self.high})
        bracket = _bracket(played)
        if bracket is None:
            return []
        inside = [value for value in played if bracket[0] <= value <= bracket[1]]
        if len(inside) > 2 or bracket[1] - bracket[0] <= self._finest:
            # A value inside the bracket came out exactly even, or there is no room for one.
            return []
        middle = self._rounded(sum(bracket) / 2)
        return [] if middle in played else [middle]

    def crossing(self, tallies: Iterable[Tally]) -> Crossing | None:
        """Return where the lead changes hands, if it does."""
        played = _by_value(tallies)
        bracket = _bracket(played)
        if bracket is None:
            return None
        below, above = bracket
        before, after = played[below].share.mean, played[above].share.mean
        even = [value for value in played if below < value < above and played[value].battles]
        value = below + (above - below) * (0.5 - before) / (after - before)
        sure = {v: t.share.mean > 0.5 for v, t in played.items() if not t.share.could_be_even}
        return Crossing(
            even[len(even) // 2] if even else self._rounded(value),
            below,
            above,
            max((v for v in sure if v <= below and sure[v] == (before > 0.5)), default=None),
            min((v for v in sure if v >= above and sure[v] == (after > 0.5)), default=None),
        )

    def _rounded(self, value: float) -> float:
        value = round(value, self._digits)
        return int(value) if value == int(value) else value


def _by_value(tallies: Iterable[Tally]) -> dict[float, Tally]:
    played = {value: t for t in tallies if isinstance(value := t.values[0], int | float)}
    return {value: played[value] for value in sorted(played)}


def _bracket(played: dict[float, Tally]) -> tuple[float, float] | None:
    """The neighbours between which the lead changes hands. Of several, those that fit best.

    Near 50% luck makes the lead change back and forth, so the best is the one that leaves most of
    the lead on its own side.
    """
    leads = {v: t.share.mean - 0.5 for v, t in played.items() if t.share.mean != 0.5}
    changes = [(a, b) for a, b in pairwise(leads) if leads[a] * leads[b] < 0]

    def fit(bracket: tuple[float, float]) -> float:
        rising = 1 if leads[bracket[1]] > 0 else -1
        return rising * sum(lead if v >= bracket[1] else -lead for v, lead in leads.items())

    return max(changes, key=fit, default=None)
