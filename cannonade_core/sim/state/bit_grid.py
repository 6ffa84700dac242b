"""Sets of tiles as integers, for geometry that runs after every command.

On a board of a few thousand tiles an integer operation takes a tenth of the time of a NumPy call.
"""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from cannonade_core.sim.values.grids import Mask
from cannonade_core.sim.values.space import Tile

# Squares of a side below this, which all buildings have, are kept ready.
_SIDES = 9


class BitGrid:
    """Operations on sets of tiles held as integers. The tile (x, z) is the bit `x * depth + z`.

    Combine the sets with `&`, `|` and `& ~`, and count one with `int.bit_count`. `full` is the
    whole board, and `rim` its outermost tiles.
    """

    def __init__(self, width: int, depth: int) -> None:
        self.width, self.depth = width, depth
        self.full = (1 << width * depth) - 1
        self._first_row = self.full // ((1 << depth) - 1)
        self._but_first_row = self.full ^ self._first_row
        self._but_last_row = self.full ^ (self._first_row << depth - 1)
        self.rim = self.full ^ self.box(1, 1, width - 1, depth - 1)
        self._squares = [self.box(0, 0, side, side) for side in range(_SIDES)]

    @staticmethod
    @lru_cache(maxsize=16)
    def of(shape: tuple[int, ...]) -> "BitGrid":
        """The grid for a board's or a mask's `shape`."""
        return BitGrid(*shape)

    def pack(self, mask: Mask) -> int:
        """The set of a mask's tiles."""
        return int.from_bytes(np.packbits(mask, None, "little").tobytes(), "little")

    def unpack(self, bits: int) -> Mask:
        """A set as a new mask."""
        count = self.width * self.depth
        raw = np.frombuffer(bits.to_bytes(count // 8 + 1, "little"), np.uint8)
        flags = np.unpackbits(raw, None, count, "little")
        return np.ndarray((self.width, self.depth), np.bool_, flags)

    def bits(self, tiles: Iterable[Tile]) -> int:
        """The set of these tiles, which must be on the board."""
        bits, depth = 0, self.depth
        for x, z in tiles:
            bits |= 1 << int(x * depth + z)
        return bits

    def tiles(self, bits: int) -> list[Tile]:
        """The tiles of a set, by x and then by z."""
        tiles, depth = [], self.depth
        while bits:
            last = bits.bit_length() - 1
            tiles.append(divmod(last, depth))
            bits ^= 1 << last
        tiles.reverse()
        return tiles

    def has(self, bits: int, tile: Tile) -> bool:
        """Whether a set holds a tile of the board."""
        return bits >> tile[0] * self.depth + tile[1] & 1 == 1

    def box(self, x: int, z: int, end_x: int, end_z: int) -> int:
        """The board's tiles from (x, z) up to, but not including, `end_x` and `end_z`."""
        x, z, depth = x if x > 0 else 0, z if z > 0 else 0, self.depth
        if end_x > self.width:
            end_x = self.width
        if end_z > depth:
            end_z = depth
        if x >= end_x or z >= end_z:
            return 0
        row = self._first_row >> (self.width - end_x + x) * depth
        return (row << end_z) - (row << z) << x * depth

    def square(self, corner: Tile, side: int) -> int:
        """The board's tiles in a square, such as a building's `tile` and `size`."""
        x, z = corner
        if 0 < side < _SIDES and 0 <= x <= self.width - side and 0 <= z <= self.depth - side:
            return self._squares[side] << x * self.depth + z
        return self.box(x, z, x + side, z + side)

    def bounds(self, bits: int) -> tuple[int, int, int, int]:
        """The arguments of the smallest `box` that holds a set, which must not be empty."""
        depth = self.depth
        x, end_x = ((bits & -bits).bit_length() - 1) // depth, (bits.bit_length() - 1) // depth + 1
        folded, columns = bits >> x * depth, end_x - x
        while columns > 1:
            columns = (columns + 1) // 2
            folded = folded >> columns * depth | folded & (1 << columns * depth) - 1
        return x, (folded & -folded).bit_length() - 1, end_x, folded.bit_length()

    def moved(self, bits: int, dx: int, dz: int) -> int:
        """A set moved by an offset, less what leaves the board."""
        if dz == 1:
            bits &= self._but_last_row
        elif dz == -1:
            bits &= self._but_first_row
        elif dz:
            bits &= self.box(0, -dz, self.width, self.depth - dz)
        by = dx * self.depth + dz
        return bits << by & self.full if by > 0 else bits >> -by

    def whole_squares(self, bits: int, side: int) -> int:
        """The low corners of the squares that lie wholly in a set."""
        for _ in range(side - 1):
            bits &= bits >> self.depth
            bits &= (bits & self._but_first_row) >> 1
        return bits

    def grown(self, bits: int, *, diagonal: bool = True) -> int:
        """A set with its neighbours."""
        deep = bits | (bits & self._but_last_row) << 1 | (bits & self._but_first_row) >> 1
        source = deep if diagonal else bits
        return (deep | source << self.depth | source >> self.depth) & self.full

    def flood(self, start: int, within: int, *, diagonal: bool) -> int:
        """The tiles of `within` that are joined, through it, to one of `start`."""
        depth, upward, downward = self.depth, within & self._but_first_row, self._but_last_row
        but_first, wet, before = self._but_first_row, start & within, 0
        while wet != before:
            before = wet
            deep = wet | wet << 1 & but_first | wet >> 1 & downward
            source = deep if diagonal else wet
            wet = (deep | source << depth | source >> depth) & within
            # The carry of an addition runs to the end of each stretch of open tiles at once.
            wet |= (upward + (wet & upward) ^ upward) & upward
        return wet

    def outside(self, blockers: int, *, diagonal: bool) -> int:
        """The tiles that a flood from the board's edge reaches."""
        return _outside(self, blockers, diagonal)


# A rule set and a bot ask about the same walls, and one seat's walls stand while another builds.
@lru_cache(maxsize=32)
def _outside(grid: BitGrid, blockers: int, diagonal: bool) -> int:
    return grid.flood(grid.rim, grid.full ^ blockers, diagonal=diagonal)
