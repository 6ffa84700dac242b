"""The types of arrays that hold one value for each tile, and of the terrain in them."""

from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

Mask = NDArray[np.bool_]
Owners = NDArray[np.int8]
"""A seat for each tile, or `NOBODY`."""

NOBODY = -1


class Terrain(IntEnum):
    """What a tile is made of. Only land can be built on."""

    LAND = 0
    WATER = 1
    HOLE = 2
