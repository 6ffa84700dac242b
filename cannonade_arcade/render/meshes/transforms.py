"""Vector and matrix helpers, in the game's axes: x right, y up, z away."""

from math import cos, radians, sin
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cannonade_core.api import Point

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Mask = NDArray[np.bool_]

Box = tuple[float, float, float, float, float]
"""A part of the world: its lowest x and z, its highest x and z, and its height."""

Rectangle = tuple[int, int, int, int]
"""Pixels: left, bottom, width, height."""

Quaternion = tuple[float, float, float, float]


def view_matrix(eye: Floats, forward: Floats) -> Floats:
    """Takes the world to the space of an eye that looks along +z. Rows are right, up, forward."""
    x, y, z = forward
    level = float(np.hypot(x, z))
    axes = np.array(
        [(z / level, 0, -x / level), (-x * y / level, level, -z * y / level), (x, y, z)]
    )
    matrix = np.identity(4)
    matrix[:3, :3] = axes
    matrix[:3, 3] = -axes @ eye
    return matrix


def lean(turn: tuple[float, float, float]) -> Floats:
    """The matrix of a shape's `turn`."""
    (cx, sx), (cy, sy), (cz, sz) = ((cos(radians(a)), sin(radians(a))) for a in turn)
    toward_viewer = np.array([(1, 0, 0), (0, cx, sx), (0, -sx, cx)])
    to_the_right = np.array([(cz, sz, 0), (-sz, cz, 0), (0, 0, 1)])
    anticlockwise = np.array([(cy, 0, -sy), (0, 1, 0), (sy, 0, cy)])
    matrix: Floats = anticlockwise @ to_the_right @ toward_viewer
    return matrix


def swung(point: Point, yaw: float) -> Point:
    """A point turned anticlockwise, as seen from above, about the upright axis."""
    c, s = cos(yaw), sin(yaw)
    return (point[0] * c - point[2] * s, point[1], point[0] * s + point[2] * c)


def quaternion(yaw: float, tilt: float) -> Quaternion:
    """Return the turn that `swung` makes, followed by a lean to the left by `tilt`."""
    s, c, lean_s, lean_c = -sin(yaw / 2), cos(yaw / 2), sin(tilt / 2), cos(tilt / 2)
    return (-lean_s * s, lean_c * s, lean_s * c, lean_c * c)


def farthest_hit(corners: Floats, start: Floats, way: Floats) -> float:
    """Return the largest t at which `start + t * way` is in a triangle, or 0 if it never is."""
    first = corners[0::3].astype(float)
    along, across, offset = corners[1::3] - first, corners[2::3] - first, start - first
    p, q = cross(way, across), cross(offset, along)
    with np.errstate(all="ignore"):
        u, v, t = np.array([(offset * p).sum(1), q @ way, (across * q).sum(1)]) / (along * p).sum(1)
        return float(t[(u >= 0) & (v >= 0) & (u + v <= 1)].max(initial=0))


def unit(vectors: Floats) -> Floats:
    """Vectors of length 1, along the last axis. A zero stays zero."""
    lengths = np.sqrt((vectors * vectors).sum(axis=-1, keepdims=True))
    result: Floats = vectors / np.maximum(lengths, 1e-12)
    return result


def cross(a: Floats, b: Floats) -> Floats:
    """`np.cross`, without its cost for each call."""
    ahead, behind = [1, 2, 0], [2, 0, 1]
    result: Floats = a[..., ahead] * b[..., behind] - a[..., behind] * b[..., ahead]
    return result
