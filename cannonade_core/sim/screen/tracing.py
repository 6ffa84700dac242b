"""What behaviours tell the workbench about themselves. `trace` is a method of `Match`."""

import sys
from dataclasses import dataclass
from typing import TYPE_CHECKING

from cannonade_core.sim.mechanics.behaviour import Behaviour
from cannonade_core.sim.state.entity import Entity
from cannonade_core.sim.values.events import Event

if TYPE_CHECKING:
    from cannonade_core.sim.match import Match


@dataclass(slots=True)
class Traced(Event):
    """A behaviour's remark. Nothing in the match hears it."""

    entity: int
    slot: str
    text: str


def trace(match: "Match", entity: Entity, behaviour: Behaviour, text: object) -> None:
    """Internal: add a line to the workbench's list of events, if that is open."""
    if match.screen.tracing and not match.state.scope.read_only:
        caller, remark = sys._getframe(1), Traced(entity.id, behaviour.slot, str(text))
        match.screen.events.append((remark, caller.f_code, caller.f_lasti))
