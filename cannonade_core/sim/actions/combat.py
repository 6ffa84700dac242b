"""Damaging, healing and stunning entities. These are methods of `Match`."""

from functools import partial
from typing import TYPE_CHECKING

from cannonade_core.sim.actions import lifecycle
from cannonade_core.sim.actions.nearby import wake_watchers
from cannonade_core.sim.content.derived import NumberRange, changed, derivation_of
from cannonade_core.sim.mechanics.behaviour import Behaviour
from cannonade_core.sim.state.checked import set_unchecked
from cannonade_core.sim.state.entity import Entity
from cannonade_core.sim.values.events import Damaged, Healed
from cannonade_core.sim.values.limits import MOST_DAMAGE
from cannonade_core.sim.values.space import Point, checked_point

if TYPE_CHECKING:
    from cannonade_core.sim.match import Match


def whole(amount: float) -> int:
    """An amount of damage or health: rounded half up, and never below 0."""
    rounded = int(amount + 0.5)
    return 0 if rounded < 0 else rounded if rounded < MOST_DAMAGE else MOST_DAMAGE


def is_enemy(match: "Match", seat: int | None, entity: Entity) -> bool:
    """Whether an entity is hostile to a seat. Scenery, which nobody owns, is not."""
    scenery = entity.owner is None and not entity.is_unit
    return not scenery and match.hostile(seat, entity.owner)


def working(match: "Match", entity: Entity) -> bool:
    """Whether an entity is standing, supplied, not stunned or idled, and its owner is not out."""
    return (
        entity.alive
        and entity.lacks is None
        and entity.stunned_until <= match.state.tick
        and (entity.owner is None or not match.seats[entity.owner].out)
        and not (entity.stacks and is_idled(entity))
    )


def is_idled(entity: Entity) -> bool:
    """Whether a status keeps an entity from working."""
    derivation = derivation_of(entity.definition)
    return derivation is not None and derivation.idles


def damage(
    match: "Match",
    entity: Entity,
    amount: float,
    *,
    attacker: int | None = None,
    origin: Point | None = None,
    source: Entity | int | None = None,
) -> None:
    """Strike an entity, for the seat `attacker` and its entity `source`, from the point `origin`.

    Statuses, hooks and its behaviours may alter the blow. A storey takes all of it.
    A killing blow scars the tiles that it frees.
    """
    match.state.scope.require_writable()
    origin = origin and checked_point(origin)
    blow, attacker = whole(amount), match.state.scope.checked_owner(attacker)
    strike(match, entity, blow, attacker, origin, lifecycle.id_of(source))


def strike(
    match: "Match",
    entity: Entity,
    blow: int,
    attacker: int | None,
    origin: Point | None,
    source: int | None,
) -> None:
    """Do as `damage` does, with values that have been checked."""
    if not entity.alive or entity.id < 0 or entity.definition.traits.is_immune:
        return
    source = match.firing if source is None else source
    if entity.stacks and blow and (derivation := derivation_of(entity.definition)):
        blow = int(changed(blow, derivation.damage_taken, NumberRange(True, 0, MOST_DAMAGE)))
    blow = _altered(match, entity, blow, attacker)
    if not blow or not entity.alive:
        return
    traits = entity.definition.traits
    if entity.storeys:
        entity.storeys -= 1
        match.board.revision += 1
        match.emit(Damaged(entity.id, blow, attacker, origin, True, source))
    elif blow < entity.health:
        set_unchecked(entity, "health", entity.health - blow)
        set_unchecked(entity, "hits", entity.hits + 1)
        if Damaged in match.entities.ignored and not traits.on_damaged:
            return
        event = Damaged(entity.id, blow, attacker, origin, False, source)
        match.emit(event)
        for behaviour in traits.on_damaged:
            if entity.alive:
                match.guard.tell(entity, behaviour, "on_damaged", match, event)
    else:
        set_unchecked(entity, "health", 0)
        for tile in () if entity.is_unit else entity.tiles:
            match.board.scar(tile, blow)
        lifecycle.remove(
            match, entity, "destroyed", attacker=attacker, origin=origin, source=source
        )


def _altered(match: "Match", entity: Entity, blow: int, attacker: int | None) -> int:
    name, guard = "cannonade_damage", match.guard
    for hook in match.catalog.hooks.get(name, ()):
        answer = guard.hook(
            name, hook, whole, match=match, entity=entity, damage=blow, attacker=attacker
        )
        blow = blow if answer is None else answer
    for behaviour in entity.definition.traits.soak:
        soaked = partial(_soaked, behaviour, entity, match, blow)
        blow = guard.optional((entity.definition.id, behaviour.slot), behaviour, soaked, blow)
    return blow


def _soaked(behaviour: Behaviour, entity: Entity, match: "Match", blow: int) -> int:
    through = behaviour.soak(entity, match, blow)
    if through is None:
        raise TypeError("soak() must return the damage that gets through")
    return whole(through)


def heal(match: "Match", entity: Entity, amount: float) -> None:
    """Give back health, up to the full amount. Once whole, an entity has survived no hits."""
    if entity.alive:
        before = entity.health
        entity.health = min(entity.definition.health, before + whole(amount))
        if entity.health > before:
            match.emit(Healed(entity.id, entity.health - before))
        if entity.health == entity.definition.health:
            entity.hits = 0


def stun(match: "Match", entity: Entity, seconds: float) -> None:
    """Keep an entity from working for a while. Stuns overlap; they do not add up."""
    entity.stunned_until = max(entity.stunned_until, match.after(seconds))
    wake_watchers(match, entity.standing_on(match.tick), entity.size)
