"""How entities come, change and go. These are methods of `Match`.

Each checks its arguments before it changes anything, so a mod's mistake leaves the match whole.
"""

from operator import index
from typing import TYPE_CHECKING

from cannonade_core.sim.actions.supply import share_out
from cannonade_core.sim.content.entries import BuildingDef, UnitDef
from cannonade_core.sim.mechanics.behaviour import Behaviour, Role
from cannonade_core.sim.state.entity import Entity, Motion
from cannonade_core.sim.values.alarms import WAKE
from cannonade_core.sim.values.clock import whole_tick
from cannonade_core.sim.values.cues import Sound
from cannonade_core.sim.values.events import Removed, Spawned, Stacked, Transferred
from cannonade_core.sim.values.space import Point, Tile

if TYPE_CHECKING:
    from cannonade_core.sim.match import Match

_LOSSES = ((Role.CASTLE, "castles_lost"), (Role.SEALS, "walls_lost"), (Role.FIRES, "guns_lost"))


def fits(match: "Match", building: str, tile: Tile) -> bool:
    """Whether a building with its corner on a tile would stand on land that has no other."""
    return match.board._is_clear(tile, match.catalog.get(BuildingDef, building).size)


def spawn(
    match: "Match",
    building: str,
    owner: int | None,
    tile: Tile,
    *,
    turns: int = 0,
    parts: int | None = None,
) -> Entity:
    """Put a building on the board, whatever the rules say. Raises `ValueError` unless it `fits`."""
    definition = match.catalog.get(BuildingDef, building)
    tile, owner = match._checked_tile(tile), match._checked_owner(owner)
    if not match.board._is_clear(tile, definition.size):
        raise ValueError(f"{definition.id} does not fit at {tile}; ask match.fits first")
    cost = definition.cost if parts is None else index(parts)
    size, health = definition.size, definition.health
    return _enter(match, Entity(0, definition, owner, tile, size, health, cost, index(turns) % 4))


def spawn_unit(match: "Match", unit: str, owner: int | None, tile: Tile) -> Entity:
    """Put a unit on any tile of the board."""
    definition = match.catalog.get(UnitDef, unit)
    tile, owner = match._checked_tile(tile), match._checked_owner(owner)
    return _enter(match, Entity(0, definition, owner, tile, 1, definition.health))


def _enter(match: "Match", entity: Entity) -> Entity:
    definition = entity.definition
    entity.id = match._new_id()
    entity._states = {slot: b.State._fresh() for slot, b in definition.behaviours.items()}
    match.entities._add(entity)
    register(match, entity)
    match.emit(Spawned(entity.id, definition.id, entity.owner, entity.tile))
    for behaviour in definition.behaviours.values():
        # Most are walls, which have nothing to be told.
        if entity.alive and type(behaviour).on_attached is not Behaviour.on_attached:
            match._guard.tell(entity, behaviour, "on_attached", match)
    return entity


def register(match: "Match", entity: Entity) -> None:
    """Bring the grids and the supply in line with an entity."""
    if not entity.is_unit:
        here, owner = (entity.id, entity.owner) if entity.alive else (0, None)
        match.board._fill(entity.tile, entity.size, here, owner, Role.SEALS in entity.roles)
    if entity.definition.produces or entity.definition.consumes:
        share_out(match.entities._group(("supply",)))


def remove(
    match: "Match",
    entity: Entity,
    cause: str = "erased",
    *,
    attacker: int | None = None,
    origin: Point | None = None,
) -> None:
    """Take an entity off the board. "destroyed" and "burned" count as its owner's losses."""
    if not entity.alive:
        return
    definition, attacker = entity.definition, match._checked_owner(attacker)
    match.entities._discard(entity)
    entity.alive = False
    register(match, entity)
    for slot in definition.behaviours:
        match._schedule.clear((WAKE, entity.id, slot))
    if cause in ("destroyed", "burned"):
        lost = next((name for role, name in _LOSSES if role in entity.roles), "buildings_lost")
        match.count(entity.owner, lost)
    if cause == "destroyed" and definition.sounds.destroyed:
        match.emit(Sound(definition.sounds.destroyed, entity.position(match.tick)))
    event = Removed(
        entity.id, definition.id, entity.owner, entity.tile, entity.roles, cause, attacker, origin
    )
    match.emit(event)
    for behaviour in definition.behaviours.values():
        match._guard.tell(entity, behaviour, "on_removed", match, event)


def transfer(match: "Match", entity: Entity, owner: int | None) -> None:
    """Give an entity to another seat, or to nobody. It keeps its damage."""
    previous, owner = entity.owner, match._checked_owner(owner)
    if entity.alive and owner != previous:
        entity.owner = owner
        register(match, entity)
        match.emit(Transferred(entity.id, previous, owner))


def stack(match: "Match", entity: Entity) -> None:
    """Add a storey, which soaks one whole hit of any size."""
    if entity.alive:
        entity.storeys += 1
        match.board.revision += 1
        match.emit(Stacked(entity.id))


def move(match: "Match", unit: Entity, tile: Tile, arrives: int) -> None:
    """Send a unit straight to a tile, to be there at the tick `arrives`. Nothing blocks it."""
    if not unit.is_unit:
        raise ValueError(f"{unit.definition.id} is a building, and only units move")
    tile, arrives = match._checked_tile(tile), whole_tick(arrives)
    unit.motion = Motion(unit.position(match.tick), match.tick, max(arrives, match.tick + 1))
    unit.tile = tile


def entity_at(match: "Match", tile: Tile) -> Entity | None:
    """What a blow on a tile would hit now: the oldest unit over it, else its building."""
    for unit in match.entities.units():
        x, _, z = unit.position(match.tick)
        if (int(x), int(z)) == tile:
            return unit
    return match.entities.at(tile)
