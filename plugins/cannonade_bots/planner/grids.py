"""Whole-grid arithmetic that the planner is made of."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from cannonade_core.api import SIDES, Mask, Tile

Counts = NDArray[np.int32]
Window = tuple[slice, slice]

AROUND = tuple((dx, dz) for dx in (-1, 0, 1) for dz in (-1, 0, 1) if dx or dz)


def mask_of(shape: tuple[int, ...], tiles: Iterable[Tile]) -> Mask:
    """A mask that holds these tiles, which must be on the board."""
    mask = np.zeros(shape, np.bool_)
    for tile in tiles:
        mask[tile] = True
    return mask


def tiles_of(mask: Mask, corner: Tile = (0, 0)) -> list[Tile]:
    """The tiles of a mask whose first tile is `corner`."""
    xs, zs = mask.nonzero()
    return list(zip((xs + corner[0]).tolist(), (zs + corner[1]).tolist(), strict=True))


def rim_of(shape: tuple[int, ...]) -> Mask:
    """A mask of the outermost tiles."""
    rim = np.ones(shape, np.bool_)
    rim[1:-1, 1:-1] = False
    return rim


def grown(mask: Mask, *, diagonal: bool = True) -> Mask:
    """A mask with its neighbours."""
    wide = mask.copy()
    wide[1:] |= mask[:-1]
    wide[:-1] |= mask[1:]
    source = wide.copy() if diagonal else mask
    wide[:, 1:] |= source[:, :-1]
    wide[:, :-1] |= source[:, 1:]
    return wide


def window_round(mask: Mask, margin: int) -> Window:
    """The box that holds a mask and a margin. For an empty mask it is the whole board."""
    spans = []
    for line in (np.asarray(mask.any(axis=1)), np.asarray(mask.any(axis=0))):
        first, beyond = int(line.argmax()), len(line) - int(line[::-1].argmax())
        spans.append(slice(max(0, first - margin), min(len(line), beyond + margin)))
    return spans[0], spans[1]


def corner_of(window: Window) -> Tile:
    """A window's first tile."""
    return window[0].start, window[1].start


def square_sums(grid: Mask | Counts, side: int) -> Counts:
    """For each corner at which a square fits on the grid, the sum of the grid over that square."""
    totals = np.zeros((grid.shape[0] + 1, grid.shape[1] + 1), np.int32)
    totals[1:, 1:] = grid.cumsum(axis=0).cumsum(axis=1)
    strips = totals[side:] - totals[:-side]
    sums: Counts = strips[:, side:] - strips[:, :-side]
    return sums


def squared_distances(shape: tuple[int, ...], tile: Tile) -> Counts:
    """The square of each tile's straight distance from one."""
    xs = np.arange(shape[0], dtype=np.int32) - tile[0]
    zs = np.arange(shape[1], dtype=np.int32) - tile[1]
    distances: Counts = (xs * xs)[:, None] + zs * zs
    return distances


def neighbours(tiles: Mask, diagonal: bool) -> Counts:
    """With the tiles numbered in order, a row for each: its neighbours' numbers, or -1."""
    numbers = np.full((tiles.shape[0] + 2, tiles.shape[1] + 2), -1, np.int32)
    numbers[1:-1, 1:-1][tiles] = np.arange(np.count_nonzero(tiles))
    flat, stride = numbers.ravel(), numbers.shape[1]
    steps = sorted(dx * stride + dz for dx, dz in (AROUND if diagonal else SIDES))
    rows: Counts = flat.take((flat >= 0).nonzero()[0][:, None] + np.array(steps))
    return rows
