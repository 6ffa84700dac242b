"""The shapes of coasts, lakes and rivers, as masks that are the same for every seat."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from cannonade_core.api import Definition, Mask, Stream, Tile, regions
from cannonade_core.unstable import grown, tiles_of

# The tiles between two changes in the width of a straight river, and in the line of a shore.
_BAY, _HEADLAND = 3, 4


class Lakes(Definition):
    """Round waters inland."""

    count: int = Field(
        default=0, ge=0, le=50, description="Lakes for each seat, as far as there is room."
    )
    radius: float = Field(default=2, ge=1, le=16, description="Their size in tiles, roughly.")


@dataclass(frozen=True)
class Symmetry:
    """How the first seat's part of a board is repeated for the other seats."""

    width: int
    depth: int
    quartered: bool
    turned: bool
    """Whether the second half is the first one turned about, and not its mirror image."""

    @property
    def part(self) -> Tile:
        """The size of the first seat's part, which begins at (0, 0)."""
        return self.width // 2 if self.quartered else self.width, self.depth // 2

    def images(self, tile: Tile) -> list[Tile]:
        """A tile of the first seat's part, and the same place in each other part."""
        (x, z), far_x, far_z = tile, self.width - 1 - tile[0], self.depth - 1 - tile[1]
        if self.quartered:
            return [(x, z), (x, far_z), (far_x, z), (far_x, far_z)]
        return [(x, z), (far_x if self.turned else x, far_z)]

    def greatest(self, grid: NDArray[Any]) -> NDArray[Any]:
        """A grid in which each tile has the greatest value among its images."""
        if self.quartered:
            grid = np.maximum(grid, grid[::-1])
        both: NDArray[Any] = np.maximum(grid, grid[::-1, ::-1] if self.turned else grid[:, ::-1])
        return both


def near(centre: Tile, radius: int, shape: Tile) -> Mask:
    """The square of tiles within a radius of a centre."""
    x, z = np.ogrid[: shape[0], : shape[1]]
    within: Mask = (abs(x - centre[0]) <= radius) & (abs(z - centre[1]) <= radius)
    return within


def coast(reach: int, symmetry: Symmetry, chance: Stream) -> Mask:
    """Sea round the board, which cuts off its corners and comes up to `reach` tiles inland."""
    width, depth = symmetry.width, symmetry.depth
    x, z = np.ogrid[:width, :depth]
    bend = min(2 * reach, width // 2, depth // 2)
    out_x = np.maximum(0, bend - np.minimum(x, width - 1 - x))
    out_z = np.maximum(0, bend - np.minimum(z, depth - 1 - z))
    inland = bend - np.sqrt(out_x * out_x + out_z * out_z)
    noise = symmetry.greatest(_noise((width, depth), chance))
    sea: Mask = inland < reach * noise * noise
    return sea


def lakes(wanted: Lakes, room: Mask, symmetry: Symmetry, chance: Stream) -> Mask:
    """Lakes within `room`. One whose middle would lie near the edge of that is left out."""
    water = np.zeros_like(room)
    x, z = np.ogrid[: symmetry.width, : symmetry.depth]
    radius = wanted.radius * (0.7 + 0.6 * _noise(room.shape, chance)) if wanted.count else 0
    for _ in range(wanted.count):
        room = room & ~grown(grown(water))
        sites = tiles_of(~grown(~room)[: symmetry.part[0], : symmetry.part[1]])
        if not sites:
            break
        at_x, at_z = chance.choice(list(sites))
        lake = (x - at_x) * (x - at_x) + (z - at_z) * (z - at_z) <= radius * radius
        water |= symmetry.greatest(lake & room)
    return water


def river(width: int, bends: int, taken: Mask, symmetry: Symmetry, chance: Stream) -> Mask:
    """Water between the seats' parts, with bays where they spare `taken`."""
    water = np.zeros_like(taken)
    views = [(water, taken), (water.T, taken.T)]
    for wet, spared in views if symmetry.quartered else views[:1]:
        length, across = wet.shape
        bay, course = False, _course(length, bends, spared, width, chance)
        for along, shift in enumerate(course):
            # It widens at a bend, where its banks would else come within reach of each other.
            bank = (across - width) // 2 + min(course[max(0, along - 1) : along + 2])
            bay = chance.random() < 0.5 if along % _BAY == 0 else bay
            wet[along, bank : across // 2 + 1 + shift] = True
            wet[along, bank - 1] |= bay and not spared[along, bank - 1]
    if symmetry.quartered:
        water[(symmetry.width + 1) // 2 :] = water[:, (symmetry.depth + 1) // 2 :] = False
    return symmetry.greatest(water)


def without_scraps(water: Mask, castles: Iterable[Tile]) -> Mask:
    """The water, grown over spits of one tile's width and over islets with no castle."""
    wet = np.pad(water, 1, constant_values=True)
    water = water | (wet[:-2, 1:-1] & wet[2:, 1:-1]) | (wet[1:-1, :-2] & wet[1:-1, 2:])
    labels = regions(~water, diagonal=False)
    return water | ~np.isin(labels, [labels[castle] for castle in castles])


def banks(water: Mask, castles: Iterable[Tile]) -> int:
    """On how many separate stretches of land the castles stand."""
    labels = regions(~water, diagonal=False)
    return len({labels[castle] for castle in castles})


def _course(length: int, bends: int, spared: Mask, width: int, chance: Stream) -> list[int]:
    """How far the river lies from the middle at each tile along it. It spares `spared`."""
    if not bends:
        return [0] * length
    across, heading, half = spared.shape[1], chance.choice((-1, 1)), [0, 0]
    while len(half) < (length + 1) // 2:
        along, shift = length // 2 + len(half), half[-1] + heading
        bank = (across - width) // 2 + shift
        if abs(shift) > bends:
            heading, shift = -heading, half[-1]
        elif bank < 2 or spared[along - 1 :, bank : across // 2 + 1 + shift].any():
            shift = half[-1]
        half += [shift] * chance.integer(2, 3)
    half = half[: (length + 1) // 2]
    return [-shift for shift in reversed(half)][: length // 2] + half


def _noise(shape: tuple[int, ...], chance: Stream) -> NDArray[np.float64]:
    """A value from 0 to 1 for each tile, which changes smoothly from one tile to the next."""
    rows, columns = (side // _HEADLAND + 2 for side in shape)
    grid = np.array([[chance.random() for _ in range(columns)] for _ in range(rows)])
    for side in shape:
        cell, into = np.divmod(np.arange(side), _HEADLAND)
        share = (into / _HEADLAND)[:, None]
        grid = (grid[cell] * (1 - share) + grid[cell + 1] * share).T
    return grid
