"""Turns a shape of a model into triangles, in the layout that the shaders read."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, get_args
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from cannonade_arcade.render.meshes.surface import Surface
from cannonade_arcade.render.meshes.transforms import Floats, cross, lean, unit
from cannonade_arcade.render.team_colours import tint_of
from cannonade_core.frontend import PALETTE, Material, Motion, Shape

VERTEX = np.dtype(
    [
        ("position", "f4", 3),
        ("slot", "f4"),
        ("surface", "f4", 2),
        ("normal", "u1", 3),
        ("material", "u1"),
        ("swell", "u1", 3),
        ("motion", "u1"),
        ("colour", "u1", 3),
        ("team", "u1"),
    ]
)
"""`surface` is the UV of a material's pattern or texture, and `swell` is how the outline grows."""

Vertices = NDArray[np.void]


class Extent(NamedTuple):
    """How far triangles reach from the upright axis, how high, and how high over that axis."""

    radius: float = 0.0
    height: float = 0.0
    deck: float = 0.0

    @classmethod
    def of(cls, vertices: Vertices) -> "Extent":
        """Measure some triangles."""
        x, y, z = vertices["position"].T
        triangles = vertices["position"].reshape(-1, 3, 3)
        low, high = triangles.min(axis=1), triangles.max(axis=1)
        over_the_middle = ((low[:, ::2] <= 0) & (high[:, ::2] >= 0)).all(axis=1)
        return cls(
            float(np.sqrt((x * x + z * z).max(initial=0))),
            float(y.max(initial=0)),
            float(high[over_the_middle, 1].max(initial=0)),
        )


@dataclass(frozen=True, eq=False)
class Solid:
    """Vertices, the names of the parts that they belong to, and any surface that they need."""

    names: tuple[str, ...]
    vertices: Vertices
    surface: Surface | None = None

    @cached_property
    def extent(self) -> Extent:
        """How far it reaches."""
        return Extent.of(self.vertices)


MATERIALS: tuple[Material, ...] = get_args(Material)
MOTIONS: tuple[Motion, ...] = get_args(Motion)
TUMBLING = len(MOTIONS)
"""The motion of debris."""
_SQUARE = np.array([(1, 1), (-1, 1), (-1, -1), (1, -1)], float)
_COARSE_CLOTH = 48
_THINNEST = 1e-6
_SHEET = 0.03
"""A box this thin, lying flat, needs only its top."""


def solids_of(label: str, shape: Shape, motion: Motion, outlined: bool) -> list[Vertices]:
    """Return the vertices of a shape, and of each of its copies."""
    size = np.maximum(shape.size, _THINNEST)
    local = _surface(shape, np.random.default_rng(crc32(label.encode())))
    while motion == "wave" and 0 < len(local) <= _COARSE_CLOTH:
        local = _quartered(local)
    centred = local - (0, size[1] / 2, 0)
    inward = (face_normals(local) * centred.mean(axis=1)).sum(axis=1) < 0
    local[inward], centred[inward] = local[inward, ::-1], centred[inward, ::-1]
    if shape.turn[0] == shape.turn[2] == 0:
        rise = face_normals(local)[:, 1]
        if shape.shape == "box" and size[1] <= _SHEET:
            local, centred = local[rise > 0.5], centred[rise > 0.5]
        elif shape.at[1] == 0 or not outlined:
            local, centred = local[rise > -0.98], centred[rise > -0.98]

    turn = lean(shape.turn).T
    points = (local + np.array([0, shape.along, 0])) @ turn + shape.at
    swell = unit(centred / size) @ turn
    team = shape.colour == "team"
    paint = (0.5, 0.5, 0.5) if team else tint_of(PALETTE.get(shape.colour, shape.colour))
    colours = _darker_below(points) * paint * shape.shade
    smooth = shape.shape == "sphere" and shape.material in ("metal", "glow")
    solid = pack(points, swell if smooth else None, swell, colours, team)
    solid["material"] = MATERIALS.index(shape.material)
    solid["motion"] = MOTIONS.index(motion)
    if shape.material == "emblem":
        solid["surface"] = _emblem_surface(centred, size).reshape(-1, 2)

    copies = [solid]
    for axis, letter in ((0, "x"), (2, "z")):
        if letter in shape.mirror:
            flip = np.diag([-1.0 if i == axis else 1.0 for i in range(3)])
            copies += [transformed(copy, flip)[::-1] for copy in copies]
    spokes = [lean((0, 360 * step / shape.around, 0)) for step in range(1, shape.around)]
    return copies + [transformed(copy, spoke) for spoke in spokes for copy in copies]


def pack(
    points: Floats, normals: Floats | None, swell: Floats, colours: Floats, team: bool
) -> Vertices:
    """Triangles as vertices, flat-faceted if they have no normals."""
    facing = np.repeat(face_normals(points), 3, axis=0)
    flat = points.reshape(-1, 3)
    vertices = np.zeros(len(flat), VERTEX)
    vertices["position"] = flat
    vertices["normal"] = _as_bytes(facing if normals is None else normals.reshape(-1, 3))
    vertices["swell"] = _as_bytes(swell.reshape(-1, 3))
    vertices["colour"] = np.clip(colours.reshape(-1, 3) * 255 + 0.5, 0, 255)
    vertices["team"] = 255 * team
    level = np.hypot(facing[:, 0], facing[:, 2])
    along = (flat[:, 0] * facing[:, 2] - flat[:, 2] * facing[:, 0]) / np.maximum(level, 1e-6)
    upright = np.column_stack([along, flat[:, 1]])
    vertices["surface"] = np.where(level[:, None] > 0.3, upright, flat[:, ::2])
    return vertices


def transformed(vertices: Vertices, matrix: Floats) -> Vertices:
    """A copy, turned or mirrored about the model's middle."""
    result = vertices.copy()
    result["position"] = vertices["position"] @ matrix.T
    for direction in ("normal", "swell"):
        result[direction] = _as_bytes((vertices[direction] / 127.5 - 1) @ matrix.T)
    return result


def joined(solids: list[Vertices]) -> Vertices:
    """`np.concatenate`, which is slow for records."""
    return np.frombuffer(bytearray().join(solid.tobytes() for solid in solids), VERTEX)


def face_normals(triangles: Floats) -> Floats:
    """Return the unit normal of each triangle."""
    first, second, third = triangles[:, 0], triangles[:, 1], triangles[:, 2]
    return unit(cross(third - first, second - first))


def _as_bytes(directions: Floats) -> Floats:
    return np.clip(directions * 127.5 + 128, 0, 255)


def _surface(shape: Shape, random: np.random.Generator) -> Floats:
    """Every solid is a stack of rings, joined by bands and closed at both ends."""
    width, height, depth = shape.size
    sides = 4 if shape.shape in ("box", "prism") else shape.sides
    rings = []
    for level, (rise, wide, deep) in enumerate(_profile(shape)):
        twist = 0.5 * level if shape.shape == "sphere" else 0
        angles = (np.arange(sides) + 0.5 + twist) * 2 * np.pi / sides
        around = np.column_stack([np.sin(angles), np.cos(angles)])
        plan = (_SQUARE if shape.shape in ("box", "prism") else around) * (wide, deep) / 2
        ring = np.column_stack([plan[:, 0], np.full(sides, rise), plan[:, 1]])
        if shape.rough:
            dents = random.uniform(-1, 1, (sides if wide else 1, 3)) * shape.rough
            ring += dents * (0.5, 1.0 if rise and shape.shape != "sphere" else 0.4, 0.5)
            ring[:, 1] *= rise > 0
        rings.append(ring * (width, height, depth))
    corners = np.array(rings)
    following = np.roll(corners, -1, axis=1)
    fan = np.arange(1, sides - 1)
    triangles = np.concatenate(
        [
            np.stack([corners[:-1], following[:-1], corners[1:]], axis=2).reshape(-1, 3, 3),
            np.stack([following[:-1], following[1:], corners[1:]], axis=2).reshape(-1, 3, 3),
            *(corners[end][np.column_stack([0 * fan, fan, fan + 1])] for end in (0, -1)),
        ]
    )
    kept: Floats = triangles[np.abs(face_normals(triangles)).sum(axis=1) > 0.5]
    return kept


def _profile(shape: Shape) -> list[tuple[float, float, float]]:
    """The height, width and depth of each ring, as shares of the shape's size."""
    if shape.shape == "cone":
        return [(0, 1, 1), (1, 0, 0)]
    if shape.shape == "prism":
        return [(0, 1, 1), (1, 1, 0)]
    if shape.shape == "sphere":
        bands = max(3, round(shape.sides * 0.55))
        angles = np.pi * np.arange(1, bands) / bands
        belts = [(0.5 - np.cos(a) / 2, np.sin(a) * 1.04, np.sin(a) * 1.04) for a in angles]
        return [(0, 0, 0), *belts, (1, 0, 0)]
    top = shape.taper
    if not shape.bevel:
        return [(0, 1, 1), (1, top, top)]
    wide, high, deep = (shape.bevel / length for length in shape.size)
    lid = (1, max(top - 2 * wide, 0), max(top - 2 * deep, 0))
    return [(0, 1, 1), (max(1 - high, 0), top, top), lid]


def _quartered(triangles: Floats) -> Floats:
    """Cloth needs corners to bend at."""
    middles = (triangles + np.roll(triangles, -1, axis=1)) / 2
    tips = np.stack([triangles, middles, np.roll(middles, 1, axis=1)], axis=2)
    return np.concatenate([tips.reshape(-1, 3, 3), middles])


def _darker_below(points: Floats) -> Floats:
    heights = points[..., 1:2]
    span = float(np.ptp(heights)) if heights.size else 0.0
    if span < 0.2:
        return np.ones_like(heights)
    shades: Floats = 0.88 + 0.12 * (heights - heights.min()) / span
    return shades


def _emblem_surface(centred: Floats, size: Floats) -> Floats:
    """Centres the emblem on the two broadest faces."""
    across = [axis for axis in range(3) if axis != int(np.argmin(size))]
    surface: Floats = centred[..., across] / size[across].min()
    return surface
