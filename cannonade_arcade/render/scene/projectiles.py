"""What is in the air: each shot's model, its ribbon and its shadow."""

from collections.abc import Hashable
from dataclasses import dataclass
from math import ceil, sqrt

from cannonade_arcade.render.gl import vertex_batch
from cannonade_arcade.render.gl.draw_list import Decal, DrawList, Row
from cannonade_arcade.render.gl.vertex_batch import Allocation
from cannonade_arcade.render.meshes.cache import PLAIN_SHOT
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
    allocation: Allocation
    scale: float
    looks: list[Row]
    """The numbers of each part's pose that follow its turn."""
    ribbon: Row
    """Its ribbon's colour, opacity and width."""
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
            turn = _pointing(shot, now)
            slots += flying.allocation.slots.tolist()
            for looks in flying.looks:
                poses.append((*flying.place, flying.scale, *turn, *looks))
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
        model, seat = meshes.model, shot.owner
        colours = (*colours_of(seat).tint, emblem_index(seat), 1, 0)
        flying = self._in_flight[shot.id] = _FlyingShot(
            shot,
            picker,
            allocation,
            scale=1 / model.size,
            looks=[(*colours, *piece.hinge) for piece in mesh.pieces],
            ribbon=(*tint_of(model.trail), 0.85, min(0.68 * mesh.radius / model.size, 0.3)),
            place=shot.start,
            trailed=shot.departs,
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
        look = (*flying.ribbon, step / TICKS_PER_SECOND, 0, 0)
        rows, tail = [], shot.position(since)
        for number in range(1, count + 1):
            end = since + step * number
            head, birth = shot.position(end), self._draw_list.now - (tick - end) / TICKS_PER_SECOND
            rows.append((*head, birth, *tail, _TRAIL_SECONDS, *look))
            tail = head
        return rows


def _course(shot: Shot, picker: ModelPicker) -> Hashable:
    return picker, shot.definition.id, shot.owner, shot.start, shot.end


def _pointing(shot: Shot, tick: float) -> Quaternion:
    """The shortest turn from straight up to the way that a shot is going."""
    (x, y, z), (end_x, end_y, end_z) = shot.start, shot.end
    share = min(max((tick - shot.departs) / (shot.arrives - shot.departs), 0.0), 1.0)
    dx, dy, dz = end_x - x, end_y - y + 4 * shot.height * (1 - 2 * share), end_z - z
    w = sqrt(dx * dx + dy * dy + dz * dz) + dy
    length = sqrt(dz * dz + dx * dx + w * w)
    if length < 1e-9:
        return (1.0, 0.0, 0.0, 0.0) if dy < 0 else (0.0, 0.0, 0.0, 1.0)
    return (dz / length, 0.0, -dx / length, w / length)
