"""A figure for each building and unit of a match."""

from collections.abc import Hashable, Iterable
from dataclasses import replace
from math import atan2, exp, pi, tau

from cannonade_arcade.render.gl import vertex_batch
from cannonade_arcade.render.gl.draw_list import Stage
from cannonade_arcade.render.meshes.cache import AROUND, Form, Kit
from cannonade_arcade.render.meshes.variants import Casting
from cannonade_arcade.render.scene.model_instance import Figure, Stance
from cannonade_arcade.render.terrain.ground_maps import Ground
from cannonade_core.formats.model import STAGES
from cannonade_core.sim.match import Match
from cannonade_core.sim.mechanics.behaviour import Role
from cannonade_core.sim.state.entity import Entity
from cannonade_core.sim.values import space
from cannonade_core.sim.values.space import Tile

_MOST_STOREYS = 8
_STEERING = 4.0


def damage_stage(entity: Entity) -> int:
    lost = entity.definition.health - entity.health
    return min(max(lost * STAGES // entity.definition.health, 0), STAGES - 1)


class Population:
    """`figures` is by entity id. `worn` holds the damage stage of those that are not whole.

    `walls` holds the height of the top of each tile that seals.
    """

    def __init__(self, stage: Stage, ground: Ground) -> None:
        self._stage, self._ground = stage, ground
        self.figures: dict[int, Figure] = {}
        self.worn: dict[int, int] = {}
        self.walls: dict[Tile, float] = {}
        self._squares: dict[int, tuple[Tile, int]] = {}
        self._dressed: dict[int, Hashable] = {}
        self._busy: set[int] = set()

    def differences(self, match: Match, casting: Casting) -> set[int]:
        """The entities whose figures are out of date, for when no event says so."""
        models = {entity.definition.model for entity in match.entities}
        kits = {model: casting.kit(model) for model in models}
        now = {
            entity.id: _traits(entity, kits[entity.definition.model]) for entity in match.entities
        }
        return {id for id, _ in now.items() ^ self._dressed.items()}

    def follow(self, match: Match, casting: Casting, changed: Iterable[int]) -> None:
        """Brings the figures of some entities up to date, and their neighbours'."""
        ids = set(changed)
        ids |= {neighbour for id in ids for neighbour in self._neighbours(match, casting, id)}
        entities = {id: match.entities.get(id) for id in sorted(ids)}
        for id, entity in entities.items():
            if id in self.figures and (entity is None or self._has_moved(entity)):
                self._remove(id)
        for entity in entities.values():
            if entity is not None:
                self._dress(match, casting, entity)

    def stir(self, entity: int) -> Figure | None:
        """The figure of an entity, which is about to be set in motion."""
        if entity in self.figures:
            self._busy.add(entity)
        return self.figures.get(entity)

    def healed(self, match: Match) -> list[int]:
        """Mending makes no event, so the damaged are watched."""
        entities = ((match.entities.get(id), stage) for id, stage in self.worn.items())
        return [entity.id for entity, stage in entities if entity and damage_stage(entity) != stage]

    def animate(self, match: Match, tick: float, seconds: float) -> None:
        for unit in match.entities.units():
            if figure := self.figures.get(unit.id):
                _sail(figure, unit, tick, seconds)
        for id in self._busy:
            self.figures[id].animate(seconds)
        self._busy = {id for id in self._busy if self.figures[id].busy}

    def _has_moved(self, entity: Entity) -> bool:
        """After a rollback or an undo, an id may belong to something else."""
        square = None if entity.is_unit else (entity.tile, entity.size)
        return self._squares.get(entity.id) != square

    def _neighbours(self, match: Match, casting: Casting, id: int) -> list[int]:
        """Those that may have been joined to an entity, or may be now."""
        entity, before = match.entities.get(id), self.figures.get(id)
        joined = before is not None and before.kit.joins
        if not (joined or (entity and casting.kit(entity.definition.model).joins)):
            return []
        squares = {self._squares.get(id), entity and (entity.tile, entity.size)}
        around = (match.entities.at(tile) for each in squares if each for tile in _around(*each))
        return [
            other.id
            for other in around
            if other and (figure := self.figures.get(other.id)) and figure.kit.joins
        ]

    def _dress(self, match: Match, casting: Casting, entity: Entity) -> None:
        kit = casting.kit(entity.definition.model)
        form, stance = _appearance(match, casting, kit, entity)
        self._dressed[entity.id] = _traits(entity, kit)
        figure = self.figures.get(entity.id)
        if stage := damage_stage(entity):
            self.worn[entity.id] = stage
        else:
            self.worn.pop(entity.id, None)
        if figure is None:
            layer = vertex_batch.MOVING if entity.is_unit else vertex_batch.STILL
            figure = self.figures[entity.id] = Figure(self._stage, kit, form, stance, layer)
            figure.stand_guard(match.board.shape)
        else:
            if entity.is_unit:
                stance = replace(stance, place=figure.stance.place, yaw=figure.stance.yaw)
            if (kit, form, stance) == (figure.kit, figure.form, figure.stance):
                return
            figure.become(kit, form, stance)
        if not entity.is_unit:
            self._squares[entity.id] = (entity.tile, entity.size)
            deck = max(figure.mesh.deck * figure.scale, 0.01)
            self._occupy(entity.tile, entity.size, deck, Role.SEALS in entity.roles)
            filled = 0.85 if kit.joins else min(0.2 + 0.2 * figure.top[1], 0.7)
            self._ground.crowd(entity.tile, entity.size, filled)

    def _remove(self, id: int) -> None:
        self.figures.pop(id).remove()
        del self._dressed[id]
        self.worn.pop(id, None)
        self._busy.discard(id)
        if square := self._squares.pop(id, None):
            self._occupy(*square, 0, seals=False)
            self._ground.crowd(*square, 0)

    def _occupy(self, tile: Tile, size: int, height: float, seals: bool) -> None:
        for under in space.square(tile, size):
            self._ground.decks[under] = height
            if seals:
                self.walls[under] = height
            else:
                self.walls.pop(under, None)


def _traits(entity: Entity, kit: Kit) -> Hashable:
    """All of an entity that decides its figure."""
    health = (entity.health, entity.definition.health)
    return kit, entity.tile, entity.size, entity.owner, entity.storeys, entity.turns, health


def _around(tile: Tile, size: int) -> list[Tile]:
    return [(tile[0] + dx * size, tile[1] + dz * size) for dx, dz in AROUND]


def _appearance(match: Match, casting: Casting, kit: Kit, entity: Entity) -> tuple[Form, Stance]:
    form, stance = casting.cast(kit, entity.owner, entity.tile, entity.size)
    storeys = min(entity.storeys + 1, _MOST_STOREYS)
    form = form._replace(stage=damage_stage(entity) if kit.staged else 0, storeys=storeys)
    if not kit.staged:
        stance.shade *= 1 - 0.08 * damage_stage(entity)
    if not kit.joins:
        stance.yaw -= entity.turns * pi / 2
    elif not entity.is_unit:
        beside = tuple(
            min(other.storeys + 1, storeys)
            if (other := match.entities.at(tile))
            and (other.tile, other.size, other.owner) == (tile, entity.size, entity.owner)
            and other.definition.model == entity.definition.model
            else 0
            for tile in _around(entity.tile, entity.size)
        )
        form = form._replace(beside=beside)
    return form, stance


def _sail(figure: Figure, unit: Entity, tick: float, seconds: float) -> None:
    stance = figure.stance
    stance.place = unit.position(tick)
    dx, dz = unit.tile[0] + 0.5 - stance.place[0], unit.tile[1] + 0.5 - stance.place[2]
    if abs(dx) + abs(dz) > 1e-3:
        rest = (atan2(dx, -dz) - stance.yaw + pi) % tau - pi
        stance.yaw += rest * (1 - exp(-_STEERING * seconds))
    figure.pose()
