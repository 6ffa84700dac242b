"""Arithmetic on whole grids of numbers, and on squares within sets of tiles."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from cannonade_core.api import Mask, Tile
from cannonade_core.unstable import BitGrid

Counts = NDArray[np.int32]


def mask_of(shape: tuple[int, ...], tiles: Iterable[Tile]) -> Mask:
    """A mask that holds these tiles, which must be on the board."""
    mask = np.zeros(shape, np.bool_)
    for tile in tiles:
        mask[tile] = True
    return mask


def box_round(grid: BitGrid, bits: int, margin: int) -> int:
    """The box that holds a set, which must not be empty, and a margin."""
    x, z, end_x, end_z = grid.bounds(bits)
    return grid.box(x - margin, z - margin, end_x + margin, end_z + margin)


def touching_squares(grid: BitGrid, bits: int, side: int) -> int:
    """The low corners of the squares that hold a tile of a set."""
    for _ in range(side - 1):
        bits |= bits >> grid.depth
        bits |= grid.moved(bits, 0, -1)
    return bits


def nearly_whole_squares(grid: BitGrid, bits: int, side: int) -> int:
    """The low corners of the squares of which at most one tile is not in a set."""
    whole = nearly = grid.full
    for dz in range(side):
        row = grid.moved(bits, 0, -dz)
        for dx in range(side):
            held = row >> dx * grid.depth
            whole, nearly = whole & held, whole | nearly & held
    return nearly


def square_sums(values: Counts, side: int) -> Counts:
    """The sum over the square at each low corner, by that corner's bit in a `BitGrid`.

    The sum means nothing where the square leaves the board, and the last such sums are absent.
    """
    sums = values.ravel()
    for step in (values.shape[1], 1):
        line, length = sums, max(0, len(sums) - step * (side - 1))
        sums = line[:length]
        for offset in range(step, side * step, step):
            sums = sums + line[offset : offset + length]
    return sums


def squared_distances(shape: tuple[int, ...], tile: Tile) -> Counts:
    """The square of each tile's straight distance from one."""
    xs = np.arange(-tile[0], shape[0] - tile[0], dtype=np.int32)
    zs = np.arange(-tile[1], shape[1] - tile[1], dtype=np.int32)
    distances: Counts = (xs * xs)[:, None] + zs * zs
    return distances
