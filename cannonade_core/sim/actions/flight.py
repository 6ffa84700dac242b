"""Launching, steering and landing shots. These are methods of `Match`."""

from dataclasses import replace
from operator import index
from typing import TYPE_CHECKING

from cannonade_core.sim.actions.combat import is_enemy, strike, whole
from cannonade_core.sim.actions.lifecycle import entity_at, id_of
from cannonade_core.sim.content.entries import ProjectileDef
from cannonade_core.sim.effects.cause import Cause, Subject
from cannonade_core.sim.mechanics.behaviour import Role
from cannonade_core.sim.mechanics.shot import Arc, ProjectileKind
from cannonade_core.sim.mechanics.state import ReadOnlyError
from cannonade_core.sim.state.checked import set_unchecked
from cannonade_core.sim.state.entity import Entity
from cannonade_core.sim.state.shot import Shot, new_shot
from cannonade_core.sim.values.alarms import ARRIVAL
from cannonade_core.sim.values.cues import Sound
from cannonade_core.sim.values.events import Downed, Flying, Landed
from cannonade_core.sim.values.grids import Terrain
from cannonade_core.sim.values.limits import MOST_SHOTS, LimitReached
from cannonade_core.sim.values.space import Point, Tile, checked_point, middle

if TYPE_CHECKING:
    from cannonade_core.sim.match import Match


def launch(
    match: "Match", projectile: str, source: Entity | Shot, target: Tile, damage: float, arc: Arc
) -> Shot:
    """Send a projectile toward a tile, from an entity or from a shot that breaks up."""
    if isinstance(source, Shot):
        start, fired_by = source.position(match.tick), source.source
    else:
        start, fired_by = source.position(match.state.tick, 0.3 + 0.25 * source.size), source.id
    return _launch(match, projectile, start, target, damage, arc, source.owner, fired_by)


def launch_from(
    match: "Match",
    projectile: str,
    start: Point,
    target: Tile,
    damage: float,
    arc: Arc,
    *,
    owner: int | None = None,
    source: Entity | int | None = None,
) -> Shot:
    """Send a projectile toward a tile from any point, for a seat and its entity `source`."""
    start, owner = checked_point(start), match.state.scope.checked_owner(owner)
    return _launch(match, projectile, start, target, damage, arc, owner, id_of(source))


def _launch(
    match: "Match",
    projectile: str,
    start: Point,
    target: Tile,
    damage: float,
    arc: Arc,
    owner: int | None,
    fired_by: int | None,
) -> Shot:
    definition = match.catalog.get(ProjectileDef, projectile)
    target, blow, now = match.state.scope.checked_tile(target), whole(damage), match.state.tick
    if not isinstance(arc, Arc):
        raise TypeError(f"a flight is given as an Arc, such as Arc(ticks(1)), and not as {arc!r}")
    if len(match.shots) >= MOST_SHOTS:
        raise LimitReached(f"a match holds at most {MOST_SHOTS:,} shots in the air")
    state, kind = match.state, definition.flight
    number, stored = state.new_id(), kind.State._fresh()
    if type(kind).on_launched is not ProjectileKind.on_launched or match.guard.off:
        way = target, start, start, now, now + 1, now, 0.0
        shot = new_shot(state.scope, number, definition, owner, fired_by, blow, *way, stored)
        match.shots[number] = shot
        steer(match, shot, arc)
        return shot
    # Most shots follow their gun's arc, and can be made as `fly` would leave them.
    due = now + index(arc.ticks) if arc.ticks > 1 else now + 1
    way = target, start, middle(target), now, due, due, float(arc.height)
    shot = new_shot(state.scope, number, definition, owner, fired_by, blow, *way, stored)
    match.shots[number] = shot
    state.schedule.set((ARRIVAL, number, ""), due)
    if Flying not in match.entities.ignored:
        match.emit(Flying(number))
    return shot


def fly(
    match: "Match",
    shot: Shot,
    end: Point,
    arc: Arc,
    *,
    share: float = 1.0,
    target: Tile | None = None,
) -> None:
    """Begin a stretch from where a shot is, even one that has just landed.

    It arrives after `share` of the way. With a `target`, that is the tile on which it will land.
    """
    match.state.scope.require_writable()
    end = checked_point(end)
    target = shot.target if target is None else match.state.scope.checked_tile(target)
    now, length, height = match.state.tick, max(1, index(arc.ticks)), float(arc.height)
    due = now + (length if share == 1 else min(length, max(1, whole(length * share))))
    if shot._landed and match.result is None:
        set_unchecked(shot, "_landed", False)
        # In place and oldest first, as defences expect.
        in_order = sorted({**match.shots, shot.id: shot}.items())
        match.shots.clear()
        match.shots.update(in_order)
    if shot.id in match.shots:
        set_unchecked(shot, "start", shot.position(now))
        set_unchecked(shot, "end", end)
        set_unchecked(shot, "target", target)
        set_unchecked(shot, "height", height)
        set_unchecked(shot, "departs", now)
        set_unchecked(shot, "arrives", now + length)
        set_unchecked(shot, "due", due)
        match.state.schedule.set((ARRIVAL, shot.id, ""), due)
        match.emit(Flying(shot.id))


def steer(match: "Match", shot: Shot, launched: Arc | None = None) -> None:
    """Have a shot's kind decide what follows its launch, or else the end of its stretch."""
    guard, kind = match.guard, shot.definition.flight
    if not (guard.off and ("flight", shot.definition.id) in guard.off):
        try:
            if launched is None:
                kind.on_arrival(shot, match)
            else:
                kind.on_launched(shot, match, launched)
        except BaseException as error:
            guard.switch_off(("flight", shot.definition.id), kind, error)
    if shot.due <= match.state.tick:
        match.shots.pop(shot.id, None)


def _end(match: "Match", shot: Shot) -> bool:
    if match.state.scope.read_only:
        raise ReadOnlyError
    match.state.schedule.clear((ARRIVAL, shot.id, ""))
    return match.shots.pop(shot.id, None) is not None


def down(match: "Match", shot: Shot, by: Entity | None = None, at: Point | None = None) -> None:
    """End a shot in the air, without its damage."""
    at = at and checked_point(at)
    if _end(match, shot):
        match.emit(Downed(shot.id, at or shot.position(match.tick), by.id if by else None))


def land(match: "Match", shot: Shot) -> None:
    """End a shot on its target.

    On each tile of its blast it hits the first of unit, building and ground, whoever owns it,
    and no entity twice.
    """
    definition, target, owner = shot.definition, shot.target, shot.owner
    tiles = []
    for dx, dz in definition.flight.blast(definition):
        tiles.append((target[0] + dx, target[1] + dz))
    if not _end(match, shot):
        return
    set_unchecked(shot, "_landed", True)
    struck: dict[int, Entity] = {}
    is_hit = False
    for tile in tiles:
        victim = entity_at(match, tile)
        if victim is None:
            match.board.scar(tile, shot.damage)
        else:
            struck[victim.id] = victim
            is_hit = is_hit or is_enemy(match, owner, victim)
        if definition.burn:
            match.board.ignite(tile, match.after(definition.burn))
    if is_hit:
        match.count(owner, "hits")
    if Landed not in match.entities.ignored:
        match.emit(Landed(shot.id, definition.id, owner, target, tuple(struck), shot.source))
    if Sound not in match.entities.ignored:
        sounds, is_wet = definition.sounds, match.board.terrain.item(target) == Terrain.WATER
        if cue := sounds.hit if struck else sounds.water if is_wet else sounds.ground:
            match.emit(Sound(cue, middle(target)))
    origin = shot.position(match.state.tick - 3) if struck else None
    for victim in struck.values():
        strike(match, victim, shot.damage, owner, origin, shot.source)
        if definition.stun and Role.FIRES in victim.roles:
            match.stun(victim, definition.stun)
    if definition.effects:
        match.run_effects(definition.effects, _cause_of_landing(match, shot, list(struck.values())))


def _cause_of_landing(match: "Match", shot: Shot, struck: list[Entity]) -> Cause:
    """The bearer is the gun, but for the seat that fired, even if the gun has changed hands."""
    gun = match.entities.get(shot.source)
    bearer = Subject(shot.source, shot.owner, None, health=0.0)
    if gun is not None:
        bearer = replace(Subject.of(gun, match.tick), owner=shot.owner)
    other = Subject.of(struck[0], match.tick) if struck else None
    return Cause(bearer, other, shot.target, tuple(entity.id for entity in struck))
