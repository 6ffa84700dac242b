"""Boards as text: a character a tile, rows as seen on screen, so (0, 0) is at the bottom left.

Maps and the boards of tests are both read here.
"""

from collections.abc import Callable, Collection, Iterator, Mapping
from itertools import islice
from types import MappingProxyType
from typing import TypeVar

import numpy as np

from cannonade_core.sim.values.grids import Mask, Terrain
from cannonade_core.sim.values.space import Tile

T = TypeVar("T")

GROUND = MappingProxyType({".": Terrain.LAND, "~": Terrain.WATER, "_": Terrain.HOLE})
WALLS = "#%"
"""The signs for the walls of the first two seats."""


class DrawingError(ValueError):
    """A mistake in a drawing. `offset` is that of the character at fault in the text."""

    def __init__(self, message: str, offset: int | None = None, hint: str | None = None) -> None:
        super().__init__(message)
        self.message, self.offset, self.hint = message, offset, hint


class Drawing:
    """The symbol on each tile of a text. Raises `DrawingError` unless its rows are a rectangle."""

    def __init__(self, text: str) -> None:
        self._text, rows = text, rows_of(text)
        if not rows:
            raise DrawingError("the drawing has no rows")
        lengths = [len(row) for row in rows]
        self.width, self.depth = max(dict.fromkeys(lengths), key=lengths.count), len(rows)
        for number, length in enumerate(lengths):
            if length != self.width:
                raise DrawingError(
                    f"the rows must be of one length: this one has {length} tiles, "
                    f"and most have {self.width}",
                    self._offset(sum(lengths[:number]) + min(length - 1, self.width)),
                )
        codes = np.frombuffer("".join(rows[::-1]).encode("utf-32-le", "replace"), "<u4")
        self._codes = codes.reshape(self.depth, self.width).T
        self.symbols = tuple(dict.fromkeys("".join(rows)))
        """The symbols that it uses, in the order of reading."""

    def __getitem__(self, tile: Tile) -> str:
        return chr(self._codes.item(tile))

    def mask(self, symbol: str) -> Mask:
        """Where a symbol is."""
        mask: Mask = self._codes == ord(symbol)
        return mask

    def tiles(self, symbols: Collection[str]) -> list[Tile]:
        """The tiles that hold any of some symbols, from the bottom left, row by row."""
        held = np.zeros(self._codes.shape, np.bool_)
        for symbol in symbols:
            held |= self.mask(symbol)
        zs, xs = held.T.nonzero()
        return list(zip(xs.tolist(), zs.tolist(), strict=True))

    def offset(self, tile: Tile) -> int:
        """Where a tile's character is in the text."""
        return self._offset((self.depth - 1 - tile[1]) * self.width + tile[0])

    def require_known(self, legend: Collection[str]) -> None:
        """Raise for the first symbol that is no ground, no digit and not in a legend."""
        for symbol in self.symbols:
            if not (symbol in legend or symbol in GROUND or symbol.isdigit()):
                shown = symbol if symbol.isprintable() else f"\\u{ord(symbol):04x}"
                hint = 'add it to the legend, or write "." for land, "~" for water, "_" for a hole'
                raise DrawingError(f'the legend has no "{shown}"', self._text.index(symbol), hint)

    def squares(self, sizes: Mapping[str, int | None]) -> Iterator[tuple[str, Tile, int]]:
        """The symbol, corner and side of each square that is filled with one of some symbols.

        Where a symbol has no size, each square is as large as it was drawn.
        """
        covered = np.zeros(self._codes.shape, np.bool_)
        for x, z in self.tiles(sizes):
            symbol = self[x, z]
            side = sizes[symbol]
            if side != 1:
                if covered[x, z]:
                    continue
                same = (self._codes[x:, z:] == ord(symbol)) & ~covered[x:, z:]
                side = side or min(_run(same[:, 0]), _run(same[0]))
                if same[:side, :side].sum() < side * side:
                    message = f'"{symbol}" at {(x, z)} must fill {side} x {side} tiles'
                    raise DrawingError(message, self.offset((x, z)))
                covered[x : x + side, z : z + side] = True
            yield symbol, (x, z), side

    def _offset(self, tiles_before: int) -> int:
        marks = (at for at, character in enumerate(self._text) if not character.isspace())
        return next(islice(marks, tiles_before, None))


def rows_of(text: str) -> list[str]:
    """The rows of a drawing, without the spaces and blank lines that are there for the eye."""
    return ["".join(line.split()) for line in text.splitlines() if line.strip()]


def owner_of(symbol: str) -> int | None:
    """Whose a figure is unless its legend says: seat 0's in lower case, and 1's in upper case.

    Of the signs, `#` is seat 0's and `%` seat 1's. The others are nobody's.
    """
    if symbol.isalpha():
        return int(symbol.isupper())
    return WALLS.index(symbol) if symbol in WALLS else None


def in_both_cases(legend: Mapping[str, T], goes_by_case: Callable[[T], bool]) -> dict[str, T]:
    """A legend in which a letter stands in its other case too, where the case tells the owner."""
    letters = {s: meaning for s, meaning in legend.items() if s.isalpha() and goes_by_case(meaning)}
    return {s.swapcase(): m for s, m in letters.items() if len(s.swapcase()) == 1} | dict(legend)


def _run(line: Mask) -> int:
    return len(line) if line.all() else int(line.argmin())
