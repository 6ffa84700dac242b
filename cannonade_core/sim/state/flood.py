"""Flood fills and masks. SciPy is imported on first use, so the validator does not pay for it."""

import numpy as np
from numpy.typing import NDArray

from cannonade_core.sim.values.grids import Mask
from cannonade_core.sim.values.space import Tile

_SIDES = np.array([[0, 1, 0], [1, 1, 1], [0, 1, 0]], np.bool_)
_SIDES_AND_CORNERS = np.ones((3, 3), np.bool_)


def regions(tiles: Mask, *, diagonal: bool) -> NDArray[np.int32]:
    """A number from 1 for each joined group of the tiles, and 0 elsewhere."""
    from scipy import ndimage

    labels: NDArray[np.int32] = ndimage.label(tiles, _SIDES_AND_CORNERS if diagonal else _SIDES)[0]
    return labels


def rooms(blockers: Mask, *, diagonal: bool) -> NDArray[np.int32]:
    """A number for each room that a flood from the board's edge cannot reach, and 0 elsewhere.

    Blockers are in no room, and one on the edge starts no flood.
    """
    labels = regions(~blockers, diagonal=diagonal)
    numbers = np.arange(labels.max() + 1, dtype=np.int32)
    for edge in (labels[0], labels[-1], labels[:, 0], labels[:, -1]):
        numbers[edge] = 0
    return numbers.take(labels)


def grown(mask: Mask, *, diagonal: bool = True) -> Mask:
    """The tiles of a mask and those next to them."""
    wide = mask.copy()
    wide[1:] |= mask[:-1]
    wide[:-1] |= mask[1:]
    source = wide.copy() if diagonal else mask
    wide[:, 1:] |= source[:, :-1]
    wide[:, :-1] |= source[:, 1:]
    return wide


def tiles_of(mask: Mask, corner: Tile = (0, 0)) -> list[Tile]:
    """The tiles that are set in a mask, by x and then z. `corner` is the mask's first tile."""
    xs, zs = mask.nonzero()
    return list(zip((xs + corner[0]).tolist(), (zs + corner[1]).tolist(), strict=True))
