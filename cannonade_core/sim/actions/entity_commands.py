"""Commands that behaviours add to the rule set's, such as a building's special attack."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from cannonade_core.sim.content.traits import CONTROLLED
from cannonade_core.sim.faults.guard import expect, expect_each
from cannonade_core.sim.mechanics.behaviour import Behaviour
from cannonade_core.sim.mechanics.display import Control
from cannonade_core.sim.mechanics.types import Command
from cannonade_core.sim.state.entity import Entity
from cannonade_core.sim.values.text import Text

if TYPE_CHECKING:
    from cannonade_core.sim.match import Match

Taker = tuple[Entity, Behaviour]


def entity_controls(match: "Match", seat: int) -> Iterator[tuple[Entity, Behaviour, Control]]:
    """Internal: the controls that a seat's working entities give it, with each one's giver."""
    for entity in match.entities._group(CONTROLLED):
        if entity.owner == seat and match.working(entity):
            for slot, behaviour in entity.definition.behaviours.items():
                if (entity.definition.id, slot) in match.guard.off or not behaviour.needs_call(
                    "controls"
                ):
                    continue
                # A switch of its own: the behaviour's other work goes on without its buttons.
                key = entity.definition.id, slot, "controls"
                ask = partial(_ask, behaviour, entity, match)
                for control in match.guard.optional(key, behaviour, ask, list[Control]()):
                    yield entity, behaviour, control


def taker(match: "Match", command: Command) -> Taker | Text | None:
    """Find the oldest entity that allows a command, or else the oldest one's refusal.

    Returns None if no entity offers the action, which is then the rule set's.
    """
    if not match.entities._groups.get(CONTROLLED):
        return None
    refusal = None
    for entity, behaviour, control in entity_controls(match, command.seat):
        if control.action == command.action:
            key = entity.definition.id, behaviour.slot, "judge"
            ask = partial(_judge, behaviour, entity)
            broken: Text | None = Text("It is out of order")
            reason = match.guard.optional(key, behaviour, partial(ask, match, command), broken)
            if reason is None:
                return entity, behaviour
            refusal = refusal or reason
    return refusal


def _ask(behaviour: Behaviour, entity: Entity, match: "Match") -> list[Control]:
    return expect_each(behaviour.controls(entity, match), Control, "controls")


def _judge(behaviour: Behaviour, entity: Entity, match: "Match", command: Command) -> Text | None:
    return expect(behaviour.judge(entity, match, command), Text | None, "judge")
