"""Adding, moving, handing over and removing entities. These are methods of `Match`.

Each checks its arguments before it changes anything, so a mod's mistake leaves the match whole.
"""

from operator import index
from typing import TYPE_CHECKING

from cannonade_core.sim.actions import timers
from cannonade_core.sim.actions.nearby import wake_watchers
from cannonade_core.sim.actions.supply import share_out
from cannonade_core.sim.content.entries import BuildingDef, EntityDef, UnitDef
from cannonade_core.sim.content.traits import SUPPLY, UNITS, WATCHING
from cannonade_core.sim.mechanics.behaviour import Role
from cannonade_core.sim.state.board import area
from cannonade_core.sim.state.checked import set_unchecked
from cannonade_core.sim.state.entity import Entity, Loan, Motion, new_entity
from cannonade_core.sim.values.alarms import STEP, TIMER, WAKE
from cannonade_core.sim.values.clock import whole_tick
from cannonade_core.sim.values.cues import Sound
from cannonade_core.sim.values.events import (
    Enclosed,
    Opened,
    Removed,
    Spawned,
    Stacked,
    Touched,
    Transferred,
)
from cannonade_core.sim.values.limits import MOST_UNITS, LimitReached
from cannonade_core.sim.values.space import Point, Tile, checked_point

if TYPE_CHECKING:
    from cannonade_core.sim.match import Match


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
    tile, owner = match.state.scope.checked_tile(tile), match.state.scope.checked_owner(owner)
    if not match.board._is_clear(tile, definition.size):
        raise ValueError(f"{definition.id} does not fit at {tile}; ask match.fits first")
    cost = definition.cost if parts is None else index(parts)
    return _enter(match, definition, owner, tile, definition.size, cost, index(turns) % 4)


def spawn_unit(match: "Match", unit: str, owner: int | None, tile: Tile) -> Entity:
    """Put a unit on any tile of the board."""
    definition = match.catalog.get(UnitDef, unit)
    tile, owner = match.state.scope.checked_tile(tile), match.state.scope.checked_owner(owner)
    if match.entities._count(UNITS) >= MOST_UNITS:
        raise LimitReached(f"a match holds at most {MOST_UNITS:,} units")
    return _enter(match, definition, owner, tile, 1, 0, 0)


def _enter(
    match: "Match",
    definition: EntityDef,
    owner: int | None,
    tile: Tile,
    size: int,
    parts: int,
    turns: int,
) -> Entity:
    state, health, traits = match.state, definition.health, definition.traits
    entity = new_entity(
        state.scope, state.new_id(), definition, owner, tile, size, health, parts, turns
    )
    states = traits.empty_states
    if states is None:
        states = {slot: b.State._fresh() for slot, b in definition.behaviours.items()}
    set_unchecked(entity, "_states", states)
    match.entities._add(entity)
    if traits.is_unit and Role.BLOCKS in definition.roles:
        match.board._block(tile, 1)
    register(match, entity)
    match.emit(Spawned(entity.id, definition.id, owner, tile))
    for behaviour in traits.on_attached:
        if entity.alive:
            match.guard.tell(entity, behaviour, "on_attached", match)
    return entity


def register(match: "Match", entity: Entity) -> None:
    """Bring the grids and the supply in line with an entity, and wake what watches its place."""
    traits = entity.definition.traits
    if match.entities._groups.get(WATCHING):
        wake_watchers(match, entity.standing_on(match.tick), entity.size)
    if not traits.is_unit:
        here, owner = (entity.id, entity.owner) if entity.alive else (0, None)
        match.board._fill(entity.tile, entity.size, here, owner, traits.seals)
        if here:
            match.board.scars[area(entity.tile, entity.size)] = 0
    if traits.in_supply:
        share_out(match.entities._group(SUPPLY))


def remove(
    match: "Match",
    entity: Entity,
    cause: str = "erased",
    *,
    attacker: int | None = None,
    origin: Point | None = None,
    source: Entity | int | None = None,
) -> None:
    """Take an entity off the board. "destroyed" and "burned" count as its owner's losses."""
    if not (entity.alive and entity.on_board):
        return
    definition, attacker = entity.definition, match.state.scope.checked_owner(attacker)
    match.state.scope.require_writable()
    origin = origin and checked_point(origin)
    match.entities._discard(entity)
    set_unchecked(entity, "alive", False)
    register(match, entity)
    for slot in definition.behaviours:
        match.state.schedule.clear((WAKE, entity.id, slot))
    if entity.stacks or entity.loan or entity.is_unit or match.state.effects.enclosed:
        _forget(match, entity)
    if cause in ("destroyed", "burned"):
        match.count(entity.owner, definition.traits.loss)
    if cause == "destroyed" and definition.sounds.destroyed:
        match.emit(Sound(definition.sounds.destroyed, entity.position(match.state.tick)))
    event = Removed(
        entity.id,
        definition.id,
        entity.owner,
        entity.tile,
        entity.roles,
        cause,
        attacker,
        origin,
        id_of(source),
    )
    match.emit(event)
    for behaviour in definition.traits.on_removed:
        match.guard.tell(entity, behaviour, "on_removed", match, event)


def id_of(entity: Entity | int | None) -> int | None:
    """The id of an entity that a mod gave as itself or by its id."""
    return entity.id if isinstance(entity, Entity) else None if entity is None else index(entity)


def _forget(match: "Match", entity: Entity) -> None:
    """Drop what the match keeps elsewhere about an entity that has gone."""
    effects = match.state.effects
    effects.stacks -= len(entity.stacks)
    effects.enclosed.discard(entity.id)
    for name in (timers.STATUSES, timers.LOAN):
        timers.set_timer(match, (TIMER, entity.id, name), ())
    if entity.is_unit:
        match.state.schedule.clear((STEP, entity.id, ""))
        if Role.BLOCKS in entity.roles:
            match.board._block(entity.tile, -1)


def transfer(
    match: "Match",
    entity: Entity,
    owner: int | None,
    *,
    seconds: float | None = None,
    rounds: int | None = None,
) -> None:
    """Give an entity to another seat, or to nobody. It keeps its damage.

    With `seconds` or `rounds` it is a loan, after which it goes back to its real owner.
    """
    previous, owner = entity.owner, match.state.scope.checked_owner(owner)
    if not (entity.alive and entity.on_board):
        return
    lender = entity.loan.owner if entity.loan else previous
    if (seconds is None and rounds is None) or owner == lender:
        entity.loan = None
    else:
        entity.loan = Loan(lender, timers.term_from_now(match, seconds, rounds))
    terms = [entity.loan.term] if entity.loan else []
    timers.set_timer(match, (TIMER, entity.id, timers.LOAN), terms)
    if owner != previous:
        entity.owner = owner
        register(match, entity)
        match.emit(Transferred(entity.id, previous, owner))


def end_loan(match: "Match", entity: Entity) -> None:
    """Give back an entity whose loan is over."""
    if entity.loan is not None and timers.is_over(match, entity.loan.term):
        transfer(match, entity, entity.loan.owner)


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
    tile, arrives = match.state.scope.checked_tile(tile), whole_tick(arrives)
    match.state.scope.require_writable()
    now, entities = match.tick, match.entities
    if unit.alive and Role.BLOCKS in unit.roles:
        match.board._block(unit.tile, -1)
        match.board._block(tile, 1)
    set_unchecked(unit, "motion", Motion(unit.position(now), now, max(arrives, now + 1)))
    set_unchecked(unit, "tile", tile)
    if entities._groups.get(WATCHING) or any(map(entities._is_heard, (Touched, Enclosed, Opened))):
        match.state.set_alarm((STEP, unit.id, ""), arrives)


def entity_at(match: "Match", tile: Tile) -> Entity | None:
    """What a blow on a tile would hit now: the oldest unit over it, else its building."""
    if match.entities._groups.get(UNITS):
        for entity in match.within(tile, 1, 0):
            if entity.is_unit:
                return entity
    return match.entities.at(tile)
