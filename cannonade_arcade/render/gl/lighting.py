"""Where the light comes from, and what its shadow map covers."""

from functools import lru_cache
from itertools import product
from math import ceil, log2

import numpy as np

from cannonade_arcade.render.camera import Viewpoint
from cannonade_arcade.render.meshes.transforms import Floats, view_matrix

SUN = (-0.64, 0.71, -0.294)
"""The way to the sun: high on the left, a little behind the viewer."""

_SURROUNDS = 6
_WIDEST = 96
_TALLEST = 24


def sun_matrix(view: Viewpoint, board: tuple[int, int] | None) -> Floats:
    """Return the matrix from the world to the shadow map.

    The map covers the board. On a large board it covers the view, and moves in steps so that
    shadows keep still.
    """
    x, _, z = view.focus
    if board is not None and max(board) <= _WIDEST:
        return _covering(-_SURROUNDS, -_SURROUNDS, board[0] + _SURROUNDS, board[1] + _SURROUNDS)
    reach = 2.0 ** ceil(log2(view.distance * 0.6))
    x, z = (round(value / reach * 4) * reach / 4 for value in (x, z))
    return _covering(x - reach, z - reach, x + reach, z + reach)


@lru_cache(maxsize=4)
def _covering(left: float, near: float, right: float, far: float) -> Floats:
    view = view_matrix(np.zeros(3), -np.array(SUN))
    corners = np.array(list(product((left, right), (0, 3), (near, far)))) @ view[:3, :3].T
    low, high = corners.min(axis=0) - (0, 0, 2 * _TALLEST), corners.max(axis=0)
    lens = np.diag([*(2 / (high - low)), 1])
    lens[:3, 3] = -(high + low) / (high - low)
    matrix: Floats = lens @ view
    return matrix
