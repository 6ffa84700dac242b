"""The events and triggers of a match, as lines for a modder to read."""

from collections import deque
from collections.abc import Sequence
from dataclasses import fields
from typing import NamedTuple

from cannonade_core.sim.match import Match
from cannonade_core.sim.screen.checks import CUES
from cannonade_core.sim.screen.tracing import Traced
from cannonade_core.sim.values.events import Event, Flying, Removed, Spawned

_MOST_LINES, _LONGEST = 2000, 300
_NAMING_ENTITIES = ("entity", "source", "other", "unit", "by", "struck")
# The entity's name says the first, and the others are for the renderer.
_LEFT_OUT = ("definition", "origin", "roles", "at", "shot")


class LogLine(NamedTuple):
    """An event's class or a behaviour's slot, the details, and the entities that it names."""

    tick: int
    title: str
    details: str
    entities: frozenset[int]
    is_trace: bool


class EventLog:
    """The latest `lines`, oldest first. Cues are left out."""

    def __init__(self) -> None:
        self.lines: deque[LogLine] = deque(maxlen=_MOST_LINES)

    def add(self, match: Match, events: Sequence[Event]) -> None:
        """Take the events of the match's present tick."""
        gone = {e.entity: e.definition for e in events if isinstance(e, Spawned | Removed)}
        for event in events[-_MOST_LINES:]:
            if not isinstance(event, (*CUES, Flying)):
                self.lines.append(_line(event, match, gone))

    def forget_after(self, tick: int) -> None:
        """Drop the lines of a future that was rewound."""
        while self.lines and self.lines[-1].tick > tick:
            self.lines.pop()


def _line(event: Event, match: Match, gone: dict[int, str]) -> LogLine:
    named: set[int] = set()

    def name(number: int) -> str:
        named.add(number)
        entity = match.entities.get(number)
        if entity is not None and not entity.on_board:
            return "mode" if entity.owner is None else f"mode, seat {entity.owner}"
        definition = entity.definition.id if entity else gone.get(number, "")
        return f"{definition.rpartition(':')[2]}#{number}"

    if isinstance(event, Traced):
        details = f"{name(event.entity)} {event.text}"[:_LONGEST]
        return LogLine(match.tick, event.slot.rpartition(":")[2], details, frozenset(named), True)
    words = []
    for key in (field.name for field in fields(event) if field.name not in _LEFT_OUT):
        value = getattr(event, key)
        if value is None or value is False or (isinstance(value, tuple) and not value):
            continue
        ids = value if isinstance(value, tuple) else (value,)
        if key in _NAMING_ENTITIES and all(type(each) is int for each in ids):
            value = ",".join(map(name, ids))
        words.append(str(value) if key == "entity" else f"{key}={value}")
    details = " ".join(words)[:_LONGEST]
    return LogLine(match.tick, type(event).__name__, details, frozenset(named), False)
