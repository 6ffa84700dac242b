"""Giving an entity another definition, as a reload or a status does."""

from typing import TYPE_CHECKING

from cannonade_core.sim.actions.combat import whole
from cannonade_core.sim.actions.nearby import wake_watchers
from cannonade_core.sim.content.digest import deciding_values
from cannonade_core.sim.content.entries import EntityDef
from cannonade_core.sim.mechanics.behaviour import Behaviour, Role
from cannonade_core.sim.mechanics.mechanic import Mechanic
from cannonade_core.sim.mechanics.state import Stored
from cannonade_core.sim.state.checked import set_unchecked
from cannonade_core.sim.state.entity import Entity
from cannonade_core.sim.state.match_state import MatchState
from cannonade_core.sim.values.alarms import WAKE

if TYPE_CHECKING:
    from cannonade_core.sim.match import Match

Owed = list[tuple[Behaviour, str]]
"""Behaviours, each with the method to call once the change is complete."""


def carried(old: Mechanic, new: Mechanic, state: Stored) -> Stored:
    """A stored state as it fits the class of a mechanic's successor."""
    return state if old.State is new.State else new.State._rebuilt(state)


def redefine(match: "Match", entity: Entity, new: EntityDef) -> Owed:
    """Change an entity over. It keeps its share of health, and the state of each slot that stays.

    The behaviours that go are told at once, while their state is still there.
    """
    for slot, behaviour in entity.definition.behaviours.items():
        if not _stays(behaviour, new.behaviours.get(slot)):
            if entity.alive and type(behaviour).on_detached is not Behaviour.on_detached:
                match.guard.tell(entity, behaviour, "on_detached", match)
            match.state.schedule.clear((WAKE, entity.id, slot))
    old = entity.definition
    if not entity.alive:
        return []
    if new.health != old.health:
        entity.health = max(1, whole(entity.health * new.health / old.health))
    if getattr(new, "parts", None) != getattr(old, "parts", None):
        entity.parts = getattr(new, "cost", 0)
    states: dict[str, Stored] = {}
    owed: Owed = []
    for slot, behaviour in new.behaviours.items():
        before = old.behaviours.get(slot)
        if before is None or not _stays(before, behaviour):
            states[slot] = behaviour.State._fresh()
            owed.append((behaviour, "on_attached"))
            continue
        states[slot] = carried(before, behaviour, entity._states[slot])
        listens = (
            before is not behaviour and type(behaviour).on_redefined is not Behaviour.on_redefined
        )
        if listens and deciding_values(before) != deciding_values(behaviour):
            owed.append((behaviour, "on_redefined"))
    set_unchecked(entity, "_states", states)
    set_unchecked(entity, "definition", new)
    regroup(match.state, entity, old)
    if entity.on_board and (new.roles != old.roles or new.tags != old.tags):
        wake_watchers(match, entity.standing_on(match.tick), entity.size)
    return owed


def regroup(state: MatchState, entity: Entity, old: EntityDef) -> None:
    """Bring the index and the grids in line with an entity's new definition."""
    state.entities._regroup(entity, old)
    roles = entity.roles
    if roles == old.roles or not entity.on_board:
        return
    if entity.is_unit:
        state.board._block(entity.tile, (Role.BLOCKS in roles) - (Role.BLOCKS in old.roles))
    else:
        state.board._fill(entity.tile, entity.size, entity.id, entity.owner, Role.SEALS in roles)


def settle_up(match: "Match", entity: Entity, owed: Owed) -> None:
    """Make the calls that `redefine` gave, to the behaviours that the entity still has."""
    for behaviour, method in owed:
        current = entity.definition.behaviours.get(behaviour.slot)
        if entity.alive and current is not None:
            match.guard.tell(entity, current, method, match)


def _stays(old: Behaviour, new: Behaviour | None) -> bool:
    return new is not None and new.kind == old.kind
