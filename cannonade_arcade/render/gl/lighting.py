"""Where the light comes from, and what its shadow map covers."""

from functools import lru_cache
from itertools import product
from math import ceil, cos, log2, radians, sin

import numpy as np

from cannonade_arcade.render.camera import Viewpoint
from cannonade_arcade.render.meshes.transforms import Floats, view_matrix
from cannonade_core.api import Point
from cannonade_core.frontend import ThemeDef

_SURROUNDS = 6
_WIDEST = 96
_TALLEST = 24


def way_to_sun(theme: ThemeDef) -> Point:
    """Return the unit vector that points at a theme's sun."""
    height, bearing = radians(theme.light.height), radians(theme.light.bearing)
    return cos(height) * sin(bearing), sin(height), -cos(height) * cos(bearing)


def sun_matrix(view: Viewpoint, sun: Point, board: tuple[int, int] | None) -> Floats:
    """Return the matrix from the world to the shadow map.

    The map covers the board. On a large board it covers the view, and moves in steps so that
    shadows keep still.
    """
    x, _, z = view.focus
    if board is not None and max(board) <= _WIDEST:
        return _covering(
            sun, -_SURROUNDS, -_SURROUNDS, board[0] + _SURROUNDS, board[1] + _SURROUNDS
        )
    reach = 2.0 ** ceil(log2(view.distance * 0.6))
    x, z = (round(value / reach * 4) * reach / 4 for value in (x, z))
    return _covering(sun, x - reach, z - reach, x + reach, z + reach)


@lru_cache(maxsize=4)
def _covering(sun: Point, left: float, near: float, right: float, far: float) -> Floats:
    view = view_matrix(np.zeros(3), -np.array(sun))
    corners = np.array(list(product((left, right), (0, 3), (near, far)))) @ view[:3, :3].T
    low, high = corners.min(axis=0) - (0, 0, 2 * _TALLEST), corners.max(axis=0)
    lens = np.diag([*(2 / (high - low)), 1])
    lens[:3, 3] = -(high + low) / (high - low)
    matrix: Floats = lens @ view
    return matrix
