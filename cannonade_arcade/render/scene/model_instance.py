"""One copy of a model in a scene: its pose, and its short animations."""

from dataclasses import dataclass
from math import atan2, exp, hypot, pi, sin, tau

import numpy as np

from cannonade_arcade.render.gl import vertex_batch
from cannonade_arcade.render.gl.draw_list import DrawList
from cannonade_arcade.render.meshes.cache import Appearance, ModelMeshes
from cannonade_arcade.render.meshes.mesh import Mesh, MeshPart
from cannonade_arcade.render.meshes.transforms import Box, Floats, farthest_hit, quaternion, swung
from cannonade_arcade.render.team_colours import Tint, colours_of, emblem_index
from cannonade_core.api import Aim, Point

WHOLE = ""
"""To `ModelInstance.hide`, the name of the whole model."""

_USUALLY_AIMED = Aim(0, (0, 0, 0)).parts
_DROP_SECONDS = 0.28
_FLASH_SECONDS = 0.25
_RECOIL_SECONDS = 0.6
_RECOIL_TILES = 0.24
_TURNING = 11.0
_LINGER_SECONDS = 2.5
"""A gun that has just moved will soon move again, so it is left out of the cached picture."""


@dataclass(slots=True)
class Pose:
    """Where an instance stands. `size` is the side of its square, in tiles.

    A `glow` above 0 whitens it, and one below 0 reddens it. `tilt` leans it sideways, in radians.
    """

    place: Point
    size: float = 1.0
    seat: int | None = None
    yaw: float = 0.0
    shade: float = 1.0
    glow: float = 0.0
    tilt: float = 0.0


class ModelInstance:
    """One copy of a model in a draw list. `layer` is STILL, MOVING (for a unit) or GHOST."""

    def __init__(
        self,
        draw_list: DrawList,
        meshes: ModelMeshes,
        appearance: Appearance,
        pose: Pose,
        layer: int = vertex_batch.STILL,
    ) -> None:
        self.draw_list, self.meshes, self.appearance, self.pose = (
            draw_list,
            meshes,
            appearance,
            pose,
        )
        self.mesh = self._affordable_mesh()
        self._layer = layer
        self._allocation = draw_list.batch.add(self.mesh)
        self._hidden: frozenset[str] = frozenset()
        self._aimed: tuple[str, ...] = ()
        self._aim = self._wanted_aim = 0.0
        self._told = False
        self._dye: Tint | None = None
        self._kicks: dict[str, float] = {}
        self._dropped = self._flashed = -1e9
        self._busy_until: float | None = None
        self.write_poses()
        self._show()

    @property
    def scale(self) -> float:
        """The tiles to one of the model's units."""
        return self.pose.size / self.meshes.model.size

    @property
    def top(self) -> Point:
        """The point over its middle at its full height."""
        x, y, z = self.pose.place
        return x, y + self.mesh.height * self.scale, z

    @property
    def busy(self) -> bool:
        """Whether it needs `animate`."""
        return self._busy_until is not None

    def remove(self) -> None:
        """Take it out of the draw list."""
        self._note_change()
        self.draw_list.batch.remove(self._allocation)

    def replace_with(self, meshes: ModelMeshes, appearance: Appearance, pose: Pose) -> None:
        """Takes another look or place, and carries on with what it was doing."""
        self.remove()
        self.meshes, self.appearance, self.pose = meshes, appearance, pose
        self.mesh = self._affordable_mesh()
        self._allocation = self.draw_list.batch.add(self.mesh)
        self.write_poses()
        self._show()

    def drop(self, time: float) -> None:
        """Falls into place."""
        if not self.draw_list.reduced_motion:
            self._dropped = time
            self._wake(time + _DROP_SECONDS)

    def flash(self, time: float) -> None:
        """Turn white for a moment."""
        if not self.draw_list.reduced_motion:
            self._flashed = time
            self._wake(time + _FLASH_SECONDS)

    def aim_across(self, board: tuple[int, int]) -> None:
        """Points what can be aimed at the opposite side of the board, until it is told better."""
        if len(self.mesh.pieces) > 1:
            x, _, z = self.pose.place
            self._aimed = _USUALLY_AIMED
            self._aim = atan2(board[0] - 2 * x, 2 * z - board[1]) + self.pose.yaw
            self._wanted_aim = self._aim
            self.write_poses()

    def aim(self, parts: tuple[str, ...], toward: Point) -> None:
        """Swings parts round to face a point. The first time, they are there at once."""
        x, _, z = self.pose.place
        wanted = atan2(toward[0] - x, z - toward[2])
        if (parts, wanted) != (self._aimed, self._wanted_aim):
            self._aimed, self._wanted_aim = parts, wanted
            self._wake(self.draw_list.now + _LINGER_SECONDS)
            if not self._told:
                self._aim = wanted
                self.write_poses()
        self._told = True

    def recoil(self, part: str, time: float) -> tuple[Point, Point]:
        """Kicks a part back. Gives where its mouth is, and the way that it points."""
        self._aim = self._wanted_aim
        self._kicks[part] = time
        self._wake(time + _LINGER_SECONDS)
        pieces = [piece for piece in self.mesh.pieces if part in piece.names]
        if not pieces:
            return self.top, (0.0, 1.0, 0.0)
        (x, y, z), yaw = self._placing(pieces[0])
        (dx, dy, dz), scale = swung(pieces[0].tip, yaw), self.scale
        return (x + dx * scale, y + dy * scale, z + dz * scale), swung(pieces[0].bore, yaw)

    def hide(self, parts: frozenset[str]) -> None:
        """Leave out these parts, and show all others."""
        if parts != self._hidden:
            self._hidden = parts
            self._show()

    def dye(self, tint: Tint | None) -> None:
        """Lay a colour over it, but for its owner's colour. None takes it off."""
        if tint != self._dye:
            self._dye = tint
            self.write_poses()
            self._show()

    def animate(self, seconds: float) -> None:
        """Carry on turning, recoiling, falling or flashing."""
        if self._busy_until is None:
            return
        now = self.draw_list.now
        rest = (self._wanted_aim - self._aim + pi) % tau - pi
        turning = abs(rest) > 1e-3
        self._aim += rest * (1 - exp(-_TURNING * seconds))
        latest = max(self._dropped, self._flashed, *self._kicks.values())
        if turning or now - seconds < latest + _RECOIL_SECONDS:
            self.write_poses()
        if now >= self._busy_until:
            self._busy_until = None
            self._show()

    def write_poses(self) -> None:
        """Write where each part is now into the vertex batch."""
        now, pose, scale = self.draw_list.now, self.pose, self.scale
        falling = min(max(1 - (now - self._dropped) / _DROP_SECONDS, 0.0), 1.0)
        lift = 0.7 * max(falling * 2 - 1, 0) ** 2 + 0.06 * sin(pi * min(falling * 2, 1))
        flash = pose.glow or 0.6 * min(max(1 - (now - self._flashed) / _FLASH_SECONDS, 0.0), 1.0)
        emblem = emblem_index(pose.seat) + _packed(self._dye)
        colours = (*colours_of(pose.seat).tint, emblem, pose.shade, flash)
        rows = []
        for piece in self.mesh.pieces:
            (x, y, z), yaw = self._placing(piece)
            if kick := self._kick(piece) * _RECOIL_TILES * pose.size**0.7:
                dx, dy, dz = swung(piece.bore, yaw)
                x, y, z = x - dx * kick, y - dy * kick * 0.5, z - dz * kick
            rows.append(
                (x, y + lift, z, scale, *quaternion(yaw, pose.tilt), *colours, *piece.hinge)
            )
        self.draw_list.batch.poses[self._allocation.slots] = rows

    def height_hit(self, foot: Floats, slope: Floats) -> float:
        """Return the height at which a line of sight first meets it, or 0 if that misses.

        The line meets the ground at `foot`, and moves by `slope` for each tile of height.
        """
        (x, top, z), scale, highest = self.top, self.scale, 0.0
        along = np.subtract((x, z), foot[::2]) @ slope[::2] / max(hypot(*slope[::2]) ** 2, 1e-9)
        nearest = foot + slope * min(max(float(along), 0.0), top)
        if hypot(nearest[0] - x, nearest[2] - z) > self.mesh.radius * scale:
            return 0.0
        points, firsts = self.mesh.vertices["position"], self.mesh.firsts
        for piece, first, count in zip(self.mesh.pieces, firsts, self.mesh.counts, strict=True):
            if self._hidden.isdisjoint((WHOLE, *piece.names)):
                place, yaw = self._placing(piece)
                start, way = (
                    np.array(swung(tuple(v), -yaw)) / scale for v in (foot - place, slope)
                )
                highest = max(highest, farthest_hit(points[first : first + count], start, way))
        return highest

    def _affordable_mesh(self) -> Mesh:
        mesh = self.meshes.mesh(self.appearance)
        return mesh if self.draw_list.batch.can_afford(mesh) else self.meshes.stand_in(mesh)

    def _placing(self, piece: MeshPart) -> tuple[Point, float]:
        """Return a part's origin and yaw. Aimed parts all turn about the first one's pivot."""
        pose = self.pose
        if not piece.names or not any(name in self._aimed for name in piece.names):
            return pose.place, pose.yaw
        pivot = next((p.pivot for p in self.mesh.pieces if self._aimed[0] in p.names), piece.pivot)
        (x, y, z), scale = pose.place, self.scale
        resting, turned = swung(pivot, pose.yaw), swung(pivot, self._aim)
        x, z = x + (resting[0] - turned[0]) * scale, z + (resting[2] - turned[2]) * scale
        return (x, y, z), self._aim

    def _kick(self, piece: MeshPart) -> float:
        times = [self._kicks[name] for name in piece.names if name in self._kicks]
        if not times:
            return 0.0
        return min(max(1 - (self.draw_list.now - max(times)) / _RECOIL_SECONDS, 0.0), 1.0) ** 2

    def _wake(self, until: float) -> None:
        resting = self._busy_until is None
        self._busy_until = max(until, self._busy_until or until)
        if resting:
            self._show()

    def _show(self) -> None:
        flags, boxes, box = self.draw_list.batch.flags, self.draw_list.batch.boxes, self._box()
        extra = (
            vertex_batch.OUTLINED if self.mesh.outline and self._layer != vertex_batch.GHOST else 0
        )
        for slot, piece in zip(self._allocation.slots.tolist(), self.mesh.pieces, strict=True):
            if not self._hidden.isdisjoint((WHOLE, *piece.names)):
                flags[slot] = 0
            elif self._layer != vertex_batch.STILL:
                flags[slot] = self._layer | extra
            elif piece.self_moving:
                flags[slot] = vertex_batch.MOVING | extra
            else:
                layer = (
                    vertex_batch.MOVING if self.busy else vertex_batch.STILL | vertex_batch.FRESH
                )
                flags[slot] = layer | extra | vertex_batch.LASTING_SHADOW
                boxes[:, slot] = box
        self._note_change()

    def _note_change(self) -> None:
        if self._layer == vertex_batch.STILL:
            self.draw_list.change(self._box())

    def _box(self) -> Box:
        """All that it covers and the ground that it darkens, however it is aimed."""
        x, height, z = self.top
        reach = max(self.mesh.radius * self.scale, self.pose.size / 2 + 0.5) + 0.1
        return (x - reach, z - reach, x + reach, z + reach, height + 0.1)


def _packed(dye: Tint | None) -> int:
    """A dye in the bits above an emblem's number, as solid.vert.glsl reads it."""
    if dye is None:
        return 0
    red, green, blue = (round(channel * 31) for channel in dye)
    return (1 << 15 | red << 10 | green << 5 | blue) << 4
