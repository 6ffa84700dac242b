"""Repeating a drawing over the board, once for each group of seats."""

from dataclasses import dataclass
from types import MappingProxyType
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cannonade_core.sim.values.space import Tile

MirrorName = Literal["x", "z", "xz", "turn_x", "turn_z"]


class Part(NamedTuple):
    """One copy of a drawing: whether it is flipped in x and in z, across the whole board."""

    flips_x: bool
    flips_z: bool


_FIRST, _ACROSS = Part(False, False), Part(True, True)
# The board's size in drawings, and the copies in the order of their seats.
_LAYOUTS = MappingProxyType(
    {
        None: ((1, 1), (_FIRST,)),
        "x": ((2, 1), (_FIRST, Part(True, False))),
        "z": ((1, 2), (_FIRST, Part(False, True))),
        "xz": ((2, 2), (_FIRST, Part(False, True), Part(True, False), _ACROSS)),
        "turn_x": ((2, 1), (_FIRST, _ACROSS)),
        "turn_z": ((1, 2), (_FIRST, _ACROSS)),
    }
)


@dataclass(frozen=True)
class Mirror:
    """The copies of a drawing of some size and number of seats. The first is at the bottom left."""

    name: MirrorName | None
    width: int
    depth: int
    seats: int

    @property
    def parts(self) -> tuple[Part, ...]:
        """The copies, the drawing itself first."""
        return _LAYOUTS[self.name][1]

    @property
    def shape(self) -> Tile:
        """The width and the depth of the whole board."""
        across, deep = _LAYOUTS[self.name][0]
        return self.width * across, self.depth * deep

    def image(self, part: Part, corner: Tile, size: int = 1) -> Tile:
        """Where a square of the drawing lies in a copy. It also leads back from there."""
        (x, z), (width, depth) = corner, self.shape
        return width - size - x if part.flips_x else x, depth - size - z if part.flips_z else z

    def source(self, tile: Tile) -> tuple[int, Tile]:
        """The number of the copy that holds a tile of the board, and its tile in the drawing."""
        images = enumerate(self.image(part, tile) for part in self.parts)
        return next((n, (x, z)) for n, (x, z) in images if x < self.width and z < self.depth)

    def spread(self, grid: NDArray[Any], *, of_seats: bool = False) -> NDArray[Any]:
        """A grid of the drawing over the whole board. A grid `of_seats` names the next ones."""
        whole = np.empty(self.shape, grid.dtype)
        for number, part in enumerate(self.parts):
            view = whole[:: -1 if part.flips_x else 1, :: -1 if part.flips_z else 1]
            shift = (grid >= 0) * number * self.seats if of_seats else None
            view[: self.width, : self.depth] = grid if shift is None else grid + shift
        return whole
