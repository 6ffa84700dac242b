"""What is in the air: each shot's model, its ribbon and its shadow."""

from dataclasses import dataclass
from math import ceil, sqrt

from cannonade_arcade.render.gl import vertex_batch
from cannonade_arcade.render.gl.draw_list import Decal, Row, Stage
from cannonade_arcade.render.gl.vertex_batch import Block
from cannonade_arcade.render.meshes.cache import PLAIN_SHOT, Kit
from cannonade_arcade.render.meshes.mesh import Mesh
from cannonade_arcade.render.meshes.transforms import Quaternion
from cannonade_arcade.render.meshes.variants import Casting
from cannonade_arcade.render.scene.team_colours import emblem_index, livery, tint_of
from cannonade_core.sim.match import Match
from cannonade_core.sim.mechanics.shot import Shot
from cannonade_core.sim.values.clock import TICKS_PER_SECOND
from cannonade_core.sim.values.space import Point

_TRAIL_SECONDS = 0.55
_SHORTEST_STRETCH, _LONGEST_STRETCH = 0.3, 2.0
"""Of a ribbon, in ticks."""


@dataclass(slots=True)
class _Flier:
    shot: Shot
    casting: Casting
    kit: Kit
    mesh: Mesh
    block: Block
    place: Point
    trailed: float
    """The tick up to which its ribbon is drawn."""


class Salvo:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._fliers: dict[int, _Flier] = {}

    @property
    def places(self) -> list[Point]:
        return [flier.place for flier in self._fliers.values()]

    def damage_of(self, shot: int) -> int | None:
        """The damage of a shot that was in the air at the last `follow`."""
        return self._fliers[shot].shot.damage if shot in self._fliers else None

    def follow(self, match: Match, casting: Casting, tick: float) -> None:
        ribbons: list[Row] = []
        for id, flier in list(self._fliers.items()):
            if match.shots.get(id) is not flier.shot or casting is not flier.casting:
                self._stage.batch.remove(self._fliers.pop(id).block)
                if flier.shot.due <= tick < flier.shot.due + _LONGEST_STRETCH * 4:
                    ribbons += self._trail(flier, flier.shot.due)
        slots, poses = [], []
        for id, shot in match.shots.items():
            flier = self._fliers.get(id) or self._launch(shot, casting)
            now = min(tick, shot.due)
            flier.place = shot.position(now)
            ribbons += self._trail(flier, now)
            turn = _pointing(shot.position(now - 0.5), shot.position(now + 0.5))
            scale, seat = 1 / flier.kit.model.size, shot.owner
            pose = (*flier.place, scale, *turn, *livery(seat).tint, emblem_index(seat), 1, 0)
            slots += flier.block.slots.tolist()
            poses += [(*pose, *piece.hinge) for piece in flier.mesh.pieces]
        if slots:
            self._stage.batch.poses[slots] = poses
        if ribbons:
            self._stage.ribbons.add(ribbons)

    def cast_shadows(self) -> None:
        """A spot straight below each shot tells where it is, which its height would hide."""
        for x, y, z in self.places:
            darkness = 0.45 / (1 + 0.1 * max(y, 0))
            self._stage.stamp(Decal.SHADOW, (x, 0, z), 0.28, (0.02, 0.04, 0.1, darkness))

    def _launch(self, shot: Shot, casting: Casting) -> _Flier:
        kit = casting.kit(shot.definition.model, PLAIN_SHOT)
        mesh = kit.mesh(casting.cast(kit, shot.owner, shot.target)[0])
        mesh = mesh if self._stage.batch.can_afford(mesh) else kit.stand_in(mesh)
        block = self._stage.batch.add(mesh)
        self._stage.batch.flags[block.slots] = (
            vertex_batch.MOVING | vertex_batch.OUTLINED * mesh.outline
        )
        flier = self._fliers[shot.id] = _Flier(
            shot, casting, kit, mesh, block, shot.start, shot.departs
        )
        return flier

    def _trail(self, flier: _Flier, tick: float) -> list[Row]:
        shot = flier.shot
        since = max(flier.trailed, shot.departs, tick - _TRAIL_SECONDS * TICKS_PER_SECOND)
        if tick - since < _SHORTEST_STRETCH:
            return []
        flier.trailed = tick
        count = ceil((tick - since) / _LONGEST_STRETCH)
        step = (tick - since) / count
        model = flier.kit.model
        width = 0.68 * flier.mesh.radius / model.size
        look = (*tint_of(model.trail), 0.85, min(width, 0.3), step / TICKS_PER_SECOND, 0, 0)
        ends = [since + step * i for i in range(1, count + 1)]
        return [
            (
                *shot.position(end),
                self._stage.now - (tick - end) / TICKS_PER_SECOND,
                *shot.position(end - step),
                _TRAIL_SECONDS,
                *look,
            )
            for end in ends
        ]


def _pointing(start: Point, end: Point) -> Quaternion:
    """The shortest turn from straight up to the way from `start` to `end`."""
    dx, dy, dz = end[0] - start[0], end[1] - start[1], end[2] - start[2]
    w = sqrt(dx * dx + dy * dy + dz * dz) + dy
    length = sqrt(dz * dz + dx * dx + w * w)
    if length < 1e-9:
        return (1.0, 0.0, 0.0, 0.0) if dy < 0 else (0.0, 0.0, 0.0, 1.0)
    return (dz / length, 0.0, -dx / length, w / length)
