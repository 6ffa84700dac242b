"""The entities that carry a mode's triggers and auras: one for each seat, and one for nobody.

They stand nowhere, have ids below 0, and are in no list of the match's entities. Otherwise they
are like any entity, so alarms, keys, reloads and faults work for them as for a building.
"""

from typing import TYPE_CHECKING

from cannonade_core.sim.actions import redefining
from cannonade_core.sim.content.derived import relabelled
from cannonade_core.sim.content.entries import EntityDef, ModeDef
from cannonade_core.sim.state.entity import Entity, new_entity

if TYPE_CHECKING:
    from cannonade_core.sim.match import Match


class BearerDef(EntityDef):
    """A mode's triggers and auras, as the behaviours of an entity."""

    folder = "modes"


def definition_of(mode: ModeDef) -> BearerDef:
    """The definition of a mode's bearers."""
    slots = {f"triggers/{label}": trigger for label, trigger in mode.triggers.items()}
    slots |= {f"auras/{label}": aura for label, aura in mode.auras.items()}
    behaviours = {slot: relabelled(behaviour, slot, {}) for slot, behaviour in slots.items()}
    return BearerDef.model_construct(id=f"modes/{mode.id}", name=mode.name, behaviours=behaviours)


def restore(match: "Match") -> None:
    """Make the bearers whose state the match has, after a copy or a decoding."""
    kept = match.state.effects.bearers
    if kept and not match.entities._bearers:
        definition = definition_of(match.mode)
        for number, states in kept.items():
            kept[number] = {slot: states.get(slot, {}) for slot in definition.behaviours}
            _add(match, number, definition)


def follow_mode(match: "Match") -> list[tuple[Entity, redefining.Owed]]:
    """Give the bearers the mode's present triggers and auras, and say what they are owed."""
    kept = match.state.effects.bearers
    if not (kept or match.mode.triggers or match.mode.auras):
        return []
    definition = definition_of(match.mode)
    if not kept:
        for number in range(-1, -len(match.seats) - 2, -1):
            kept[number] = {}
            _add(match, number, definition.model_copy(update={"behaviours": {}}))
    owed = []
    for number in kept:
        bearer = match.entities._bearers[number]
        owed.append((bearer, redefining.redefine(match, bearer, definition)))
        kept[number] = bearer._states
    return owed


def _add(match: "Match", number: int, definition: EntityDef) -> None:
    seat = -number - 1
    owner = seat if seat < len(match.seats) else None
    bearer = new_entity(match.state.scope, number, definition, owner, (0, 0), 1, definition.health)
    object.__setattr__(bearer, "_states", match.state.effects.bearers[number])
    match.entities._add_bearer(bearer)
