"""Keeps a guest from showing an event twice: once when predicted, and again when confirmed."""

from collections import Counter, deque
from collections.abc import Iterable
from dataclasses import fields

from cannonade_core.sim.values.events import Event

# Another seat's command renumbers what a prediction made, so ids cannot tell two events apart.
_ID_FIELDS = frozenset({"entity", "shot", "source", "struck", "by", "unit", "goal"})


class PlayedEvents:
    """Remembers the predicted events that were played and are not yet confirmed."""

    def __init__(self) -> None:
        self._played: dict[str, deque[int]] = {}
        self._again = Counter[str]()

    def confirmed(self, events: Iterable[Event]) -> list[Event]:
        """Return those of the confirmed match's events that no prediction has played."""
        fresh = []
        for event in events:
            if ticks := self._played.get(_key(event)):
                ticks.popleft()
            else:
                fresh.append(event)
        return fresh

    def go_back(self) -> None:
        """Note that the prediction starts again, and will repeat what it has played."""
        self._again = Counter({key: len(ticks) for key, ticks in self._played.items()})

    def caught_up(self) -> None:
        """Note that the prediction is back where it was. What it did not repeat will not come."""
        self._again.clear()

    def predicted(self, events: Iterable[Event], tick: int) -> list[Event]:
        """Return those of the prediction's events that are no repeats."""
        fresh = []
        for event in events:
            if self._again[key := _key(event)] > 0:
                self._again[key] -= 1
            else:
                self._played.setdefault(key, deque()).append(tick)
                fresh.append(event)
        return fresh

    def forget_before(self, tick: int) -> None:
        """Give up on the events that were predicted for before a tick, and never came."""
        for key, ticks in list(self._played.items()):
            while ticks and ticks[0] < tick:
                ticks.popleft()
            if not ticks:
                del self._played[key]


def _key(event: Event) -> str:
    values = [getattr(event, each.name) for each in fields(event) if each.name not in _ID_FIELDS]
    # A set's order, and so its text, may differ between two equal ones.
    return repr((type(event), [sorted(v) if isinstance(v, frozenset) else v for v in values]))
