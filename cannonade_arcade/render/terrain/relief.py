"""Maps the hills, banks and terraces that are painted on the ground. They are only for looks."""

import numpy as np

from cannonade_arcade.render.meshes.transforms import Floats
from cannonade_arcade.render.terrain.noise import Pixels, as_pixels, blotches

TERRACES = 4.0
"""The terrace that a full byte stands for. There is a cliff at each whole number."""

_SWELL, _KNOLLS = 2.6, 1.1
"""The sizes of the hills, in tiles."""


def map_relief(
    inland: Floats, beyond: Floats, fine: int, random: np.random.Generator
) -> tuple[Pixels, Floats]:
    """Return the relief map and the land's height, from the tiles to water and beyond the board.

    The grids have `fine` cells to a tile. Terraces begin beyond the board, and keep off the water.
    """
    swell, knolls = (blotches(random, inland.shape, fine * size) for size in (_SWELL, _KNOLLS))
    # The map's last row is repeated out to the horizon, so it must be level.
    calm = np.interp(beyond, (beyond[0].min() - 3, beyond[0].min() - 0.5), (1, 0))
    height = (0.42 * swell + 0.1 * knolls) * calm
    slopes = [0.5 + slope * fine / 1.6 for slope in np.gradient(height)]

    first = np.interp(beyond - 2.3 + 0.7 * np.tanh(knolls + swell), (-1.5, 1.5), (0.4, 1.6))
    second = np.interp(beyond - 6.6 + 1.3 * np.tanh(swell) + 0.4 * knolls, (-1.2, 1.2), (0, 1))
    valley = 0.4 * (inland - 0.2 + 0.25 * knolls * calm)
    terrace = np.minimum(first + np.maximum(second, 1 - calm), valley)
    bank = np.interp(swell + 0.3 * knolls, (-0.3, 0.6), (0, 1))
    return as_pixels(np.stack([*slopes, terrace / TERRACES, bank], axis=-1)), height
