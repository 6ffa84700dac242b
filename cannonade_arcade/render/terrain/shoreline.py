"""Maps how far each spot of the ground is from water, and where its patches lie."""

from dataclasses import dataclass

import numpy as np

from cannonade_arcade.render.meshes.transforms import Floats, Mask
from cannonade_arcade.render.terrain.noise import Pixels, as_pixels, blotches
from cannonade_arcade.render.terrain.relief import TERRACES, map_relief

MARGIN = 12
"""Tiles of land and sea that are mapped round the board."""

_BEACH = 2.1
_LARGE_BOARD = 160


@dataclass(frozen=True, eq=False)
class Shore:
    """A board's shoreline. `inland` is the tiles to water, and below 0 on it, with the margin.

    `cliffs` are the tiles on which a terrace ends.
    `surf` are rectangles that cover the water by the shore: the lowest x and z, and the highest.
    `sea` says whether the sea lies round the board.
    """

    pixels: Pixels
    relief: Pixels
    cliffs: Mask
    inland: Floats
    surf: Floats
    sea: bool


def map_shore(water: Mask, sea: bool, seed: int) -> Shore:
    """Maps a board's water. Round the board lies the `sea`, or else more of what its edge is."""
    from scipy import ndimage  # Slow to import, and a menu can open without it.

    fine = 4 if max(water.shape) <= _LARGE_BOARD else 2
    random = np.random.default_rng([seed % 2**32, 1])
    wet = np.pad(water, MARGIN, mode="edge").repeat(fine, axis=0).repeat(fine, axis=1)
    inland = np.full(wet.shape, 8.0)
    if wet.all():
        inland = -inland
    elif wet.any():
        exact = (ndimage.distance_transform_edt(~wet) - ndimage.distance_transform_edt(wet)) / fine
        # The beach reaches out over the water, so that a wall on the last land tile stands dry.
        inland = np.minimum(ndimage.gaussian_filter(exact, fine * 0.6) + 0.3, exact + 0.28)
        inland = ndimage.gaussian_filter(inland, fine * 0.2)
    x, z = (
        np.abs((np.arange(cells) + 0.5) / fine - MARGIN - side / 2) - side / 2 + 1
        for cells, side in zip(wet.shape, water.shape, strict=True)
    )
    x, z = x[:, None], z[None, :]
    outside = np.hypot(np.maximum(x, 0), np.maximum(z, 0)) + np.minimum(np.maximum(x, z), 0) - 1
    if sea:
        wander = np.tanh(blotches(random, wet.shape, fine * 1.5) * 0.7) * 0.75
        coast = _BEACH - outside + wander
        inland = -np.logaddexp(-3 * coast, -3 * inland) / 3
    relief, height = map_relief(inland, outside, fine, random)
    # Hilltops are drier than hollows, and the sea has shoals where the hills would go on.
    patches = 0.5 + 0.36 * height - np.interp(outside, (0, 2), (0, 0.16))
    depth = -inland * np.interp(height, (-0.2, 0.9), (1, 0.4))
    pixels = as_pixels(np.stack([inland / 2.5 + 0.5, patches, depth / 4, 0 * inland], axis=-1))
    terrace = relief[fine // 2 :: fine, fine // 2 :: fine, 2] * (TERRACES / 255)
    cliffs = (terrace > 0.5) & (terrace % 1 > 0.72)
    by_tile = inland[fine // 2 :: fine, fine // 2 :: fine]
    return Shore(pixels, relief, cliffs, by_tile, _rectangles(np.abs(by_tile + 0.6) < 1.2), sea)


def _rectangles(tiles: Mask) -> Floats:
    """A rectangle for each run of tiles in a row. Those at the margin's edge reach the horizon."""
    steps = np.diff(np.pad(tiles.T, ((0, 0), (1, 1))).astype(np.int8), axis=1)
    (z, first), (_, last) = np.nonzero(steps > 0), np.nonzero(steps < 0)
    xs, zs = (np.arange(cells + 1.0) - MARGIN for cells in tiles.shape)
    for edges in (xs, zs):
        edges[[0, -1]] += np.array((-4, 4)) * max(tiles.shape)
    return np.column_stack([xs[first], zs[z], xs[last], zs[z + 1]]).astype(np.float32)
