"""Asking whether guns can fire, and firing them. These are methods of `Match`."""

from math import sqrt
from typing import TYPE_CHECKING

from cannonade_core.sim.actions.combat import working
from cannonade_core.sim.mechanics.behaviour import Role, Weapon
from cannonade_core.sim.mechanics.state import ReadOnlyError
from cannonade_core.sim.state.entity import Entity
from cannonade_core.sim.values.events import Fired
from cannonade_core.sim.values.space import Tile

if TYPE_CHECKING:
    from cannonade_core.sim.match import Match

_FIRES = Role.FIRES.value


def can_fire(match: "Match", entity: Entity, tile: Tile | None = None) -> bool:
    """Whether an entity is working and has a weapon loaded, and in range if a tile is given."""
    if not match.guard.entered:
        return match.look("can_fire", lambda: can_fire(match, entity, tile), False)
    return _first_ready(match, [entity], entity.owner, tile) is not None


def oldest_ready_gun(match: "Match", seat: int, tile: Tile | None) -> Entity | None:
    """Internal: the first of a seat's guns of which `can_fire` is true."""
    if not match.guard.entered:
        guns = match.entities.owned_by(seat, _FIRES)
        return next((gun for gun in guns if can_fire(match, gun, tile)), None)
    found = _first_ready(match, match.entities.with_role(_FIRES), seat, tile)
    return found and found[0]


def fire(match: "Match", entity: Entity, tile: Tile) -> bool:
    """Fire an entity's first weapon that can, whatever the phase. Says whether one did."""
    scope = match.state.scope
    if scope.read_only:
        raise ReadOnlyError
    tile = scope.checked_tile(tile)
    found = _first_ready(match, [entity], entity.owner, tile)
    if found is None:
        return False
    # A weapon that strikes at once, with no shot, need not say that the blow is its own.
    weapon, before, match.firing = found[1], match.firing, entity.id
    try:
        weapon.fire(entity, match, tile)
    except BaseException as error:
        match.guard.switch_off((entity.definition.id, weapon.slot), weapon, error)
    finally:
        match.firing = before
    if Fired not in match.entities.ignored:
        match.emit(Fired(entity.id, tile))
    match.count(entity.owner, "shots")
    return True


def _first_ready(
    match: "Match", guns: list[Entity], owner: int | None, tile: Tile | None
) -> tuple[Entity, Weapon] | None:
    """The first of an owner's guns that can fire, and its weapon.

    It runs four times a shot, so for a plain gun it makes the tests of `Weapon.loaded` and
    `Weapon.reaches` itself.
    """
    now, off = match.state.tick, match.guard.off
    for gun in guns:
        if gun.owner != owner:
            continue
        plain = gun.definition.traits.plain_gun
        if plain is not None and not off:
            try:
                if not (gun._states[plain.slot]["ready_at"] <= now and working(match, gun)):
                    continue
                if tile is None:
                    return gun, plain.weapon
                x = gun.tile[0] + plain.half_size - (tile[0] + 0.5)
                z = gun.tile[1] + plain.half_size - (tile[1] + 0.5)
                if plain.min_range <= sqrt(x * x + z * z) <= plain.max_range:
                    return gun, plain.weapon
                continue
            except TypeError:
                # Its `ready_at` or a range is no number. Asked below, the weapon gets the blame.
                pass
        if working(match, gun) and (weapon := _ask_weapons(match, gun, tile)):
            return gun, weapon
    return None


def _ask_weapons(match: "Match", gun: Entity, tile: Tile | None) -> Weapon | None:
    guard, definition = match.guard, gun.definition
    for weapon in definition.traits.weapons:
        key = definition.id, weapon.slot
        try:
            is_loaded = key not in guard.off and weapon.loaded(gun, match)
            if is_loaded and (tile is None or weapon.reaches(gun, match, tile)):
                return weapon
        except BaseException as error:
            guard.switch_off(key, weapon, error)
    return None
