"""The words that a trigger's `on` takes, and the events behind them."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from cannonade_base_effects.walker import Arrived
from cannonade_core.api import (
    Damaged,
    Downed,
    Enclosed,
    Event,
    Fired,
    Fused,
    Healed,
    Landed,
    Opened,
    Removed,
    Spawned,
    StatusApplied,
    Text,
    Touched,
    Transferred,
)


@dataclass(frozen=True)
class Occasion:
    """An event as one of its entities sees it.

    `whose` and `other` name the event's fields that hold the two entities. `other` may hold
    several, and then the occasion comes once for each.
    """

    event: type[Event]
    whose: str = "entity"
    other: str | None = None
    tile: str | None = None
    only: Callable[[Any], bool] | None = None

    def others(self, event: Event) -> Iterator[int | None]:
        """The id of the other entity, for each time that the event is this occasion."""
        if self.only is None or self.only(event):
            found = getattr(event, self.other, None) if self.other else None
            yield from found if isinstance(found, tuple) else (found,)


def _is_destruction(event: Removed) -> bool:
    return event.cause == "destroyed"


OCCASIONS: Mapping[str, Occasion] = {
    "placed": Occasion(Spawned),
    "fused": Occasion(Fused),
    "damaged": Occasion(Damaged, other="source"),
    "healed": Occasion(Healed),
    "destroyed": Occasion(Removed, other="source", only=_is_destruction),
    "fired": Occasion(Fired, tile="tile"),
    "hit": Occasion(Landed, "source", "struck", "tile"),
    "killed": Occasion(Removed, "source", "entity", "tile", _is_destruction),
    "intercepted": Occasion(Downed, "by"),
    "touched": Occasion(Touched, other="unit"),
    "arrived": Occasion(Arrived, other="goal"),
    "enclosed": Occasion(Enclosed),
    "opened": Occasion(Opened),
    "captured": Occasion(Transferred),
    "applied": Occasion(StatusApplied),
}

PHASE, PRESSED, APPLIED, EXPIRED = "phase", "pressed", "applied", "expired"
BUILT_IN = (*OCCASIONS, PHASE, PRESSED, EXPIRED)


# Translators: begins a line of the book. {who} is "it", or such as "one of your guns".
def in_words(on: str, who: Text) -> Text:
    """The beginning of a line of the book."""
    known = {
        "placed": Text("When {who} is placed", who=who),
        "fused": Text("When {who} is fused", who=who),
        "damaged": Text("When {who} survives a blow", who=who),
        "healed": Text("When {who} is healed", who=who),
        "destroyed": Text("When {who} is destroyed", who=who),
        "fired": Text("When {who} fires", who=who),
        "hit": Text("When {who} hits something", who=who),
        "killed": Text("When {who} destroys something", who=who),
        "intercepted": Text("When {who} stops a shot", who=who),
        "touched": Text("When {who} is touched by a unit", who=who),
        "arrived": Text("When {who} arrives", who=who),
        "enclosed": Text("When {who} is walled in", who=who),
        "opened": Text("When the ring round {who} is opened", who=who),
        "captured": Text("When {who} changes hands", who=who),
        PHASE: Text("When a phase begins"),
        APPLIED: Text("At first"),
        EXPIRED: Text("At the end"),
    }
    return known.get(on) or Text("On {event}", event=Text(on.rpartition(":")[2].replace("_", " ")))


def named_by_plugin(name: str, events: Mapping[str, type[Event]]) -> list[type[Event]]:
    """The registered events that a full or a bare name could mean."""
    return [kind for full, kind in events.items() if name in (full, full.partition(":")[2])]
