"""Maps how far each spot of the ground is from water, and how lush its grass is."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from cannonade_arcade.render.meshes.transforms import Floats, Mask

MARGIN = 8
"""Tiles of land and sea that are mapped round the board."""

Pixels = NDArray[np.uint8]

_BEACH = 2.1
_LARGE_BOARD = 160


@dataclass(frozen=True, eq=False)
class Shore:
    """A board's shoreline. `inland` is the tiles to water, and below 0 on it, with the margin.

    `waters` are rectangles that cover all water: the lowest x and z of each, and the highest.
    """

    pixels: Pixels
    inland: Floats
    waters: Floats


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
    if sea:
        x, z = (
            np.abs((np.arange(cells) + 0.5) / fine - MARGIN - side / 2) - side / 2 + 1
            for cells, side in zip(wet.shape, water.shape, strict=True)
        )
        x, z = x[:, None], z[None, :]
        outside = np.hypot(np.maximum(x, 0), np.maximum(z, 0)) + np.minimum(np.maximum(x, z), 0) - 1
        wander = np.tanh(blotches(random, wet.shape, fine * 1.5) * 0.7) * 0.75
        coast = _BEACH - outside + wander
        inland = -np.logaddexp(-3 * coast, -3 * inland) / 3
    lushness = 0.5 + 0.17 * blotches(random, wet.shape, fine * 2.5)
    pixels = as_pixels(np.stack([inland / 2.5 + 0.5, lushness, -inland / 4, 0 * inland], axis=-1))
    by_tile = inland[fine // 2 :: fine, fine // 2 :: fine]
    return Shore(pixels, by_tile, _rectangles(by_tile < 1.2))


def _rectangles(tiles: Mask) -> Floats:
    """A rectangle for each run of tiles in a row. Those at the margin's edge reach the horizon."""
    steps = np.diff(np.pad(tiles.T, ((0, 0), (1, 1))).astype(np.int8), axis=1)
    (z, first), (_, last) = np.nonzero(steps > 0), np.nonzero(steps < 0)
    xs, zs = (np.arange(cells + 1.0) - MARGIN for cells in tiles.shape)
    for edges in (xs, zs):
        edges[[0, -1]] += np.array((-4, 4)) * max(tiles.shape)
    return np.column_stack([xs[first], zs[z], xs[last], zs[z + 1]]).astype(np.float32)


def blotches(random: np.random.Generator, shape: tuple[int, ...], size: float) -> Floats:
    """Smooth noise that tiles, with a deviation of 1."""
    rows, columns = np.fft.fftfreq(shape[0])[:, None], np.fft.rfftfreq(shape[1])[None, :]
    blur = np.exp(-2 * (np.pi * size) ** 2 * (rows**2 + columns**2))
    noise = np.fft.irfft2(np.fft.rfft2(random.normal(size=shape)) * blur, s=shape)
    smooth: Floats = (noise - noise.mean()) / noise.std()
    return smooth


def grain() -> Pixels:
    """Noise of four sizes, for the shaders."""
    random = np.random.default_rng(4)
    layers = [blotches(random, (256, 256), size) for size in (8, 3, 1.3, 14)]
    return as_pixels(np.stack(layers, axis=-1) * 0.17 + 0.5)


def as_pixels(values: Floats) -> Pixels:
    """Convert values from 0 to 1 to bytes."""
    return (np.clip(values, 0, 1) * 255 + 0.5).astype(np.uint8)
