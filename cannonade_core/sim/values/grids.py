"""The types of arrays that hold one value for each tile."""

import numpy as np
from numpy.typing import NDArray

Mask = NDArray[np.bool_]
Owners = NDArray[np.int8]
"""A seat for each tile, or `NOBODY`."""

NOBODY = -1
