"""Firing weapons, and damaging, healing and stunning entities. These are methods of `Match`."""

from functools import partial
from typing import TYPE_CHECKING

from cannonade_core.sim.actions import lifecycle
from cannonade_core.sim.actions.nearby import wake_watchers
from cannonade_core.sim.content.derived import NumberRange, changed, derivation_of
from cannonade_core.sim.mechanics.behaviour import Behaviour, Role, Weapon
from cannonade_core.sim.state.checked import set_unchecked
from cannonade_core.sim.state.entity import Entity
from cannonade_core.sim.state.entity_index import traits_of
from cannonade_core.sim.values.events import Damaged, Fired, Healed
from cannonade_core.sim.values.limits import MOST_DAMAGE
from cannonade_core.sim.values.space import Point, Tile, checked_point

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


def can_fire(match: "Match", entity: Entity, tile: Tile | None = None) -> bool:
    """Whether an entity is working and has a weapon loaded, and in range if a tile is given."""
    if not match.guard.entered:
        return match.look("can_fire", lambda: can_fire(match, entity, tile), False)
    return _ready_weapon(match, entity, tile) is not None


def fire(match: "Match", entity: Entity, tile: Tile) -> bool:
    """Fire an entity's first weapon that can, whatever the phase. Says whether one did."""
    match.state.scope.require_writable()
    tile = match.state.scope.checked_tile(tile)
    weapon = _ready_weapon(match, entity, tile)
    if weapon is None:
        return False
    # A weapon that strikes at once, with no shot, need not say that the blow is its own.
    before, match.firing = match.firing, entity.id
    try:
        match.guard.tell(entity, weapon, "fire", match, tile)
    finally:
        match.firing = before
    match.emit(Fired(entity.id, tile))
    match.count(entity.owner, "shots")
    return True


def _ready_weapon(match: "Match", entity: Entity, tile: Tile | None) -> Weapon | None:
    if not working(match, entity):
        return None
    for slot, weapon, loads_by_clock in traits_of(entity.definition).weapons:
        # Most guns that are asked are reloading, and that can be told without a guarded call.
        if loads_by_clock and entity._states.get(slot, {}).get("ready_at", 0) > match.state.tick:
            continue
        ready = partial(_ready, weapon, entity, match, tile)
        if match.guard.optional((entity.definition.id, slot), weapon, ready, False):
            return weapon
    return None


def _ready(weapon: Weapon, entity: Entity, match: "Match", tile: Tile | None) -> bool:
    return weapon.loaded(entity, match) and (tile is None or weapon.reaches(entity, match, tile))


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
    if not entity.alive or entity.id < 0 or Role.IMMUNE in entity.definition.roles:
        return
    source = match.firing if source is None else lifecycle.id_of(source)
    if entity.stacks and blow and (derivation := derivation_of(entity.definition)):
        blow = int(changed(blow, derivation.damage_taken, NumberRange(True, 0, MOST_DAMAGE)))
    blow = _altered(match, entity, blow, attacker)
    if not blow or not entity.alive:
        return
    if entity.storeys:
        entity.storeys -= 1
        match.board.revision += 1
        match.emit(Damaged(entity.id, blow, attacker, origin, True, source))
    elif blow < entity.health:
        set_unchecked(entity, "health", entity.health - blow)
        set_unchecked(entity, "hits", entity.hits + 1)
        event = Damaged(entity.id, blow, attacker, origin, source=source)
        match.emit(event)
        for behaviour in entity.definition.behaviours.values():
            if entity.alive and type(behaviour).on_damaged is not Behaviour.on_damaged:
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
    for slot, behaviour in entity.definition.behaviours.items():
        if type(behaviour).soak is not Behaviour.soak:
            soaked = partial(_soaked, behaviour, entity, match, blow)
            blow = guard.optional((entity.definition.id, slot), behaviour, soaked, blow)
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
