"""What is in the air: each shot's model, its ribbon and its shadow."""

from collections.abc import Hashable
from dataclasses import dataclass
from math import ceil, sqrt

from cannonade_arcade.render.gl import vertex_batch
from cannonade_arcade.render.gl.draw_list import Decal, DrawList, Row
from cannonade_arcade.render.gl.vertex_batch import Allocation
from cannonade_arcade.render.meshes.cache import PLAIN_SHOT, ModelMeshes
from cannonade_arcade.render.meshes.mesh import Mesh
from cannonade_arcade.render.meshes.transforms import Quaternion
from cannonade_arcade.render.scene.model_picker import ModelPicker
from cannonade_arcade.render.team_colours import colours_of, emblem_index, tint_of
from cannonade_core.api import TICKS_PER_SECOND, Match, Point, Shot

_TRAIL_SECONDS = 0.55
_SHORTEST_STRETCH, _LONGEST_STRETCH = 0.3, 2.0
"""Of a ribbon, in ticks."""
_LONGEST_SLIP = 10
"""By how many ticks a predicted shot may really have left later."""


@dataclass(slots=True, eq=False)
class _FlyingShot:
    shot: Shot
    picker: ModelPicker
    meshes: ModelMeshes
    mesh: Mesh
    allocation: Allocation
    place: Point
    trailed: float
    """The tick up to which its ribbon is drawn."""


class Projectiles:
    """The models and ribbons of the shots in the air."""

    def __init__(self, draw_list: DrawList) -> None:
        self._draw_list = draw_list
        self._in_flight: dict[int, _FlyingShot] = {}

    @property
    def places(self) -> list[Point]:
        """Where each shot is."""
        return [flying.place for flying in self._in_flight.values()]

    def damage_of(self, shot: int) -> int | None:
        """The damage of a shot that was in the air at the last `follow`."""
        return self._in_flight[shot].shot.damage if shot in self._in_flight else None

    def follow(self, match: Match, picker: ModelPicker, tick: float) -> None:
        """Move every shot to where it is at `tick`, and extend its ribbon."""
        ribbons: list[Row] = []
        for flying in self._take_ended(match, picker):
            self._draw_list.batch.remove(flying.allocation)
            if flying.shot.due <= tick < flying.shot.due + _LONGEST_STRETCH * 4:
                ribbons += self._trail(flying, flying.shot.due)
        slots, poses = [], []
        for id, shot in match.shots.items():
            flying = self._in_flight.get(id) or self._launch(shot, picker)
            now = min(tick, shot.due)
            flying.place = shot.position(now)
            ribbons += self._trail(flying, now)
            turn = _pointing(shot.position(now - 0.5), shot.position(now + 0.5))
            scale, seat = 1 / flying.meshes.model.size, shot.owner
            pose = (*flying.place, scale, *turn, *colours_of(seat).tint, emblem_index(seat), 1, 0)
            slots += flying.allocation.slots.tolist()
            poses += [(*pose, *piece.hinge) for piece in flying.mesh.pieces]
        if slots:
            self._draw_list.batch.poses[slots] = poses
        if ribbons:
            self._draw_list.ribbons.add(ribbons)

    def cast_shadows(self) -> None:
        """Draw a spot straight below each shot, which shows where it is despite its height."""
        for x, y, z in self.places:
            darkness = 0.45 / (1 + 0.1 * max(y, 0))
            self._draw_list.stamp(Decal.SHADOW, (x, 0, z), 0.28, (0.02, 0.04, 0.1, darkness))

    def _take_ended(self, match: Match, picker: ModelPicker) -> list[_FlyingShot]:
        """A shot of a replaced match flies on as its like in this one, whatever its id there."""
        loose: dict[Hashable, list[_FlyingShot]] = {}
        for id, flying in list(self._in_flight.items()):
            if match.shots.get(id) is not flying.shot or picker is not flying.picker:
                del self._in_flight[id]
                loose.setdefault(_course(flying.shot, flying.picker), []).append(flying)
        for id, shot in match.shots.items() if loose else ():
            if id not in self._in_flight and (alike := loose.get(_course(shot, picker))):
                flying = min(alike, key=lambda each: abs(each.shot.departs - shot.departs))
                if abs(flying.shot.departs - shot.departs) <= _LONGEST_SLIP:
                    alike.remove(flying)
                    flying.shot, self._in_flight[id] = shot, flying
        return [flying for alike in loose.values() for flying in alike]

    def _launch(self, shot: Shot, picker: ModelPicker) -> _FlyingShot:
        meshes = picker.meshes(shot.definition.model, PLAIN_SHOT)
        mesh = meshes.mesh(picker.pick(meshes, shot.owner, shot.target)[0])
        mesh = mesh if self._draw_list.batch.can_afford(mesh) else meshes.stand_in(mesh)
        allocation = self._draw_list.batch.add(mesh)
        self._draw_list.batch.flags[allocation.slots] = (
            vertex_batch.MOVING | vertex_batch.OUTLINED * mesh.outline
        )
        flying = self._in_flight[shot.id] = _FlyingShot(
            shot, picker, meshes, mesh, allocation, shot.start, shot.departs
        )
        return flying

    def _trail(self, flying: _FlyingShot, tick: float) -> list[Row]:
        shot = flying.shot
        since = max(flying.trailed, shot.departs, tick - _TRAIL_SECONDS * TICKS_PER_SECOND)
        if tick - since < _SHORTEST_STRETCH:
            return []
        flying.trailed = tick
        count = ceil((tick - since) / _LONGEST_STRETCH)
        step = (tick - since) / count
        model = flying.meshes.model
        width = 0.68 * flying.mesh.radius / model.size
        look = (*tint_of(model.trail), 0.85, min(width, 0.3), step / TICKS_PER_SECOND, 0, 0)
        ends = [since + step * i for i in range(1, count + 1)]
        return [
            (
                *shot.position(end),
                self._draw_list.now - (tick - end) / TICKS_PER_SECOND,
                *shot.position(end - step),
                _TRAIL_SECONDS,
                *look,
            )
            for end in ends
        ]


def _course(shot: Shot, picker: ModelPicker) -> Hashable:
    return picker, shot.definition.id, shot.owner, shot.start, shot.end


def _pointing(start: Point, end: Point) -> Quaternion:
    """The shortest turn from straight up to the way from `start` to `end`."""
    dx, dy, dz = end[0] - start[0], end[1] - start[1], end[2] - start[2]
    w = sqrt(dx * dx + dy * dy + dz * dz) + dy
    length = sqrt(dz * dz + dx * dx + w * w)
    if length < 1e-9:
        return (1.0, 0.0, 0.0, 0.0) if dy < 0 else (0.0, 0.0, 0.0, 1.0)
    return (dz / length, 0.0, -dx / length, w / length)
