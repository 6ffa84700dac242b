"""Keeps a model instance for each building and unit of a match."""

from collections.abc import Hashable, Iterable
from dataclasses import replace
from math import pi
from typing import Any, NamedTuple

from cannonade_arcade.render.gl import chores, vertex_batch
from cannonade_arcade.render.gl.draw_list import DrawList
from cannonade_arcade.render.meshes.cache import AROUND, Appearance, ModelMeshes
from cannonade_arcade.render.scene.gait import Blow, pose_unit
from cannonade_arcade.render.scene.model_instance import ModelInstance, Pose
from cannonade_arcade.render.scene.model_picker import ModelPicker
from cannonade_arcade.render.terrain.ground_maps import GroundMaps
from cannonade_core.api import Damaged, Entity, Event, Match, Removed, Role, Terrain, Tile, square
from cannonade_core.frontend import STAGES, gap

_MOST_STOREYS = 8
_MOST_WAITING = 24


class _Traits(NamedTuple):
    """All of an entity that decides its instance. Only how it is `standing` matters to others."""

    standing: Hashable
    health: tuple[int, int]


def damage_stage(entity: Entity) -> int:
    """Return how many quarters of an entity's health are lost, from 0 to 3."""
    lost = entity.definition.health - entity.health
    return min(max(lost * STAGES // entity.definition.health, 0), STAGES - 1)


class EntityModels:
    """The instances of a match's entities, by id.

    `worn` holds the damage stage of those that are not whole, and `walls` the height of each tile
    that seals.
    """

    def __init__(self, draw_list: DrawList, ground: GroundMaps) -> None:
        self._draw_list, self._ground = draw_list, ground
        self.instances: dict[int, ModelInstance] = {}
        self.worn: dict[int, int] = {}
        self.walls: dict[Tile, float] = {}
        self._squares: dict[int, tuple[Tile, int]] = {}
        self._shown_traits: dict[int, _Traits | None] = {}
        self._busy: set[int] = set()
        self._waiting: set[int] = set()
        self._blows: dict[int, Blow] = {}

    def differences(self, match: Match, picker: ModelPicker) -> set[int]:
        """Return the entities whose instances are out of date, for when no event says so."""
        models = {entity.definition.model for entity in match.entities}
        by_model = {model: picker.meshes(model) for model in models}
        now = {
            entity.id: _traits(entity, by_model[entity.definition.model])
            for entity in match.entities
        }
        return {id for id, _ in now.items() ^ self._shown_traits.items()}

    def follow(
        self, match: Match, picker: ModelPicker, changed: Iterable[int], *, hurried: bool = False
    ) -> None:
        """Bring some entities' instances up to date, and their neighbours'.

        A neighbour may need a new mesh. If `hurried`, the neighbours wait for frames that have
        time for one.
        """
        ids = set(changed)
        self._waiting |= {other for id in ids for other in self._neighbours(match, picker, id)}
        if not hurried or len(self._waiting) > _MOST_WAITING:
            ids |= self._waiting
        elif self._waiting and not ids and self._draw_list.chores.take(chores.NEIGHBOUR):
            ids = self._next_outdated(match)
        self._waiting -= ids
        entities = {id: match.entities.get(id) for id in sorted(ids)}
        for id, entity in entities.items():
            if id in self.instances and (entity is None or self._has_moved(entity)):
                self._remove(id)
        for entity in entities.values():
            if entity is not None:
                self._update_instance(match, picker, entity)

    def renumber(self, match: Match) -> dict[int, ModelInstance]:
        """Give each building's instance the id of what stands in its place in another match.

        Going back in time renumbers what was built since. Returns the instances, by their old ids,
        whose places are empty now. They are no longer drawn.
        """
        now: dict[int, int | None] = {}
        for id, (tile, size) in self._squares.items():
            there = match.entities.at(tile) if tile in match.board else None
            fits = (
                there is not None and not there.is_unit and (there.tile, there.size) == (tile, size)
            )
            now[id] = there.id if there and fits else None
        gone = {id: self.instances[id] for id, new in now.items() if new is None}
        beside = [match.entities.at(tile) for id in gone for tile in _around(*self._squares[id])]
        moved = {id: new for id, new in now.items() if new is not None and new != id}
        units = {*moved.values()} & self.instances.keys() - now.keys()
        for id in (*gone, *units):
            self._remove(id)
        tables: tuple[dict[int, Any], ...] = (
            self.instances,
            self.worn,
            self._squares,
            self._shown_traits,
        )
        for table in tables:
            table.update({new: table.pop(id) for id, new in moved.items() if id in table})
        self._busy = {moved.get(id, id) for id in self._busy}
        self._waiting = {moved.get(id, id) for id in self._waiting}
        # Those that were joined to one of them are out of date.
        for other in beside:
            if other and other.id in self._shown_traits:
                self._shown_traits[other.id] = None
        return gone

    def wake(self, entity: int) -> ModelInstance | None:
        """Return an entity's instance, and have it animated from now on."""
        if entity in self.instances:
            self._busy.add(entity)
        return self.instances.get(entity)

    def healed(self, match: Match) -> list[int]:
        """Return the damaged entities whose stage has changed. Mending makes no event."""
        entities = ((match.entities.get(id), stage) for id, stage in self.worn.items())
        return [entity.id for entity, stage in entities if entity and damage_stage(entity) != stage]

    def note_blow(self, event: Event, match: Match) -> None:
        """If an event is a unit's blow at something beside it, have the unit lunge."""
        if isinstance(event, Damaged | Removed):
            unit, victim = match.entities.get(event.source), self.instances.get(event.entity)
            if unit is not None and unit.is_unit and victim is not None:
                x, _, z = at = victim.pose.place
                if gap(unit.tile, 1, (int(x), int(z)), 1) <= 1 + victim.pose.size // 2:
                    self._blows[unit.id] = Blow(match.tick, at)

    def animate(self, match: Match, tick: float, seconds: float) -> None:
        """Move the units, and carry on the animations that are running."""
        for unit in match.entities.units():
            if instance := self.instances.get(unit.id):
                afloat = match.board.terrain.item(unit.tile) == Terrain.WATER
                blow = self._blows.get(unit.id)
                pose_unit(instance, unit, tick, seconds, afloat=afloat, blow=blow)
        for id in self._busy:
            self.instances[id].animate(seconds)
        self._busy = {id for id in self._busy if self.instances[id].busy}

    def _next_outdated(self, match: Match) -> set[int]:
        """The first of those that wait whose joins have changed. Those before it wait no more."""
        for id in sorted(self._waiting):
            self._waiting.remove(id)
            entity, instance = match.entities.get(id), self.instances.get(id)
            if not (entity and instance) or instance.appearance.beside != _beside(match, entity):
                return {id}
        return set()

    def _has_moved(self, entity: Entity) -> bool:
        """After a rollback or an undo, an id may belong to something else."""
        place = None if entity.is_unit else (entity.tile, entity.size)
        return self._squares.get(entity.id) != place

    def _neighbours(self, match: Match, picker: ModelPicker, id: int) -> list[int]:
        """Those that may have been joined to an entity, or may be now."""
        entity, before = match.entities.get(id), self.instances.get(id)
        meshes = entity and picker.meshes(entity.definition.model)
        if not ((before and before.meshes.joins) or (meshes and meshes.joins)):
            return []
        shown = self._shown_traits.get(id)
        if entity and meshes and shown and shown.standing == _traits(entity, meshes).standing:
            return []
        squares = {self._squares.get(id), entity and (entity.tile, entity.size)}
        around = (match.entities.at(tile) for each in squares if each for tile in _around(*each))
        return [
            other.id
            for other in around
            if other and (instance := self.instances.get(other.id)) and instance.meshes.joins
        ]

    def _update_instance(self, match: Match, picker: ModelPicker, entity: Entity) -> None:
        meshes = picker.meshes(entity.definition.model)
        appearance, pose = _appearance(match, picker, meshes, entity)
        self._shown_traits[entity.id] = _traits(entity, meshes)
        instance = self.instances.get(entity.id)
        if stage := damage_stage(entity):
            self.worn[entity.id] = stage
        else:
            self.worn.pop(entity.id, None)
        if instance is None:
            layer = vertex_batch.MOVING if entity.is_unit else vertex_batch.STILL
            instance = self.instances[entity.id] = ModelInstance(
                self._draw_list, meshes, appearance, pose, layer
            )
            instance.aim_across(match.board.shape)
        else:
            if entity.is_unit:
                pose = replace(pose, place=instance.pose.place, yaw=instance.pose.yaw)
            if (meshes, appearance, pose) == (instance.meshes, instance.appearance, instance.pose):
                return
            instance.replace_with(meshes, appearance, pose)
        if not entity.is_unit:
            self._squares[entity.id] = (entity.tile, entity.size)
            deck = max(instance.mesh.deck * instance.scale, 0.01)
            self._occupy(entity.tile, entity.size, deck, Role.SEALS in entity.roles)
            filled = 0.85 if meshes.joins else min(0.2 + 0.2 * instance.top[1], 0.7)
            self._ground.crowd(entity.tile, entity.size, filled)

    def _remove(self, id: int) -> None:
        self.instances.pop(id).remove()
        del self._shown_traits[id]
        self.worn.pop(id, None)
        self._busy.discard(id)
        self._blows.pop(id, None)
        if place := self._squares.pop(id, None):
            self._occupy(*place, 0, seals=False)
            self._ground.crowd(*place, 0)

    def _occupy(self, tile: Tile, size: int, height: float, seals: bool) -> None:
        for under in square(tile, size):
            self._ground.decks[under] = height
            if seals:
                self.walls[under] = height
            else:
                self.walls.pop(under, None)


def _traits(entity: Entity, meshes: ModelMeshes) -> _Traits:
    standing = meshes, entity.tile, entity.size, entity.owner, entity.storeys, entity.turns
    return _Traits(standing, (entity.health, entity.definition.health))


def _around(tile: Tile, size: int) -> list[Tile]:
    return [(tile[0] + dx * size, tile[1] + dz * size) for dx, dz in AROUND]


def _appearance(
    match: Match, picker: ModelPicker, meshes: ModelMeshes, entity: Entity
) -> tuple[Appearance, Pose]:
    appearance, pose = picker.pick(meshes, entity.owner, entity.tile, entity.size)
    storeys = min(entity.storeys + 1, _MOST_STOREYS)
    appearance = appearance._replace(
        stage=damage_stage(entity) if meshes.staged else 0, storeys=storeys
    )
    if not meshes.staged:
        pose.shade *= 1 - 0.08 * damage_stage(entity)
    if not meshes.joins:
        pose.yaw -= entity.turns * pi / 2
    elif not entity.is_unit:
        appearance = appearance._replace(beside=_beside(match, entity))
    return appearance, pose


def _beside(match: Match, entity: Entity) -> tuple[int, ...]:
    """The storeys up to which an entity is joined to each neighbour."""
    storeys = min(entity.storeys + 1, _MOST_STOREYS)
    beside = [
        min(other.storeys + 1, storeys)
        if (other := match.entities.at(tile))
        and (other.tile, other.size, other.owner) == (tile, entity.size, entity.owner)
        and other.definition.model == entity.definition.model
        else 0
        for tile in _around(entity.tile, entity.size)
    ]
    # A corner shows only between two joined sides. Without the others, fewer meshes differ.
    for corner in range(1, len(beside), 2):
        beside[corner] = min(beside[corner - 1], beside[corner], beside[(corner + 1) % len(beside)])
    return tuple(beside)
