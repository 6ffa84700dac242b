"""The changes that the editor makes to a map. Each gives a new `MapDef`, so undo is a list."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain
from string import ascii_lowercase, ascii_uppercase
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cannonade_core.sim.content.catalog import Catalog
from cannonade_core.sim.content.entries import SMALLEST_BOARD, BuildingDef
from cannonade_core.sim.maps.drawing import GROUND, rows_of
from cannonade_core.sim.maps.entry import MapDef, Symbol
from cannonade_core.sim.maps.mirror import Mirror, MirrorName
from cannonade_core.sim.maps.planning import terrain_of
from cannonade_core.sim.values.grids import Terrain
from cannonade_core.sim.values.space import Tile, square

_NO_FIGURE = {"building": None, "unit": None, "role": None, "seat": None, "turns": 0}
_SIGNS, _DIGITS = "^*:=&+!?$<>/|;@", "1234567890"
# For legends that have run out of the keyboard's characters.
_MORE_SIGNS = range(0x2190, 0x2290)
_SEA = "~"


def changed(drawn: MapDef, **values: Any) -> MapDef:
    """A map with other values, and none of the answers that the first has cached."""
    fields: dict[str, Any] = {name: getattr(drawn, name) for name in MapDef.model_fields}
    return MapDef.model_construct(**fields | values)


class MapCanvas:
    """A map's drawing as tiles to paint on. `finished` gives the map again.

    Tiles are those of the whole board, so painting on any copy paints on all of them. Raises
    `DrawingError` for a drawing that cannot be read.
    """

    def __init__(self, drawn: MapDef, catalog: Catalog) -> None:
        self._drawn, self._catalog, self._copies = drawn, catalog, drawn.copies
        self._legend = dict(drawn.legend)
        self._grid: NDArray[np.str_] = np.array([list(r) for r in rows_of(drawn.drawing)[::-1]]).T
        self._terrain = terrain_of(drawn)
        self._cells = _cells_of(drawn)
        sizes = {s: self._size(cell) for s, cell in drawn.used.items() if cell.is_figure}
        self._squares = {
            tile: (corner, side)
            for _, corner, side in drawn.picture.squares({s: n for s, n in sizes.items() if n != 1})
            for tile in square(corner, side)
        }

    def set_ground(self, tiles: Iterable[Tile], terrain: str) -> None:
        """Change what tiles are made of. Only land keeps what stands on it."""
        for tile in self._sources(tiles):
            if terrain != "land" or self._cell(tile).unit:
                self._clear(tile)
            self._write(tile, terrain=terrain)

    def mark(self, tiles: Iterable[Tile], zone: str, *, inside: bool) -> None:
        """Put tiles into a zone, or take them out. A building goes in or out whole."""
        for tile in self._sources(tiles):
            zones = {*self._cell(tile).zones, zone} - (set() if inside else {zone})
            for under in self._under(tile):
                self._write(under, zone=tuple(sorted(zones)))

    def set_home(self, tiles: Iterable[Tile], seat: int | None) -> None:
        """Make tiles a seat's home ground, or leave that to the rules."""
        for tile in self._sources(tiles):
            for under in self._under(tile):
                self._write(under, home=None if seat is None else self._drawn_seat(seat))

    def erase(self, tiles: Iterable[Tile]) -> None:
        """Take away what stands on tiles."""
        for tile in self._sources(tiles):
            self._clear(tile)

    def place(self, corner: Tile, size: int, figure: Symbol, seat: int | None) -> None:
        """Put a figure in place of what is in its way, unless it would cross an edge or a seam."""
        width, depth = self._copies.shape
        if not (0 <= corner[0] <= width - size and 0 <= corner[1] <= depth - size):
            return
        tiles = self._sources(square(corner, size))
        if len({self._copies.source(tile)[0] for tile in square(corner, size)}) > 1:
            return
        ground = self._cell(tiles[len(tiles) // 2])
        values = {key: getattr(figure, key) for key in _NO_FIGURE}
        values |= {"seat": "nobody" if seat is None else self._drawn_seat(seat)}
        for tile in tiles:
            self._clear(tile)
            terrain = self._cell(tile).terrain if figure.unit else "land"
            self._write(tile, terrain=terrain, zone=ground.zone, home=ground.home, **values)

    def grow(self, across: int, deep: int) -> None:
        """Add so many tiles of sea at both sides and at both ends. Below 0, cut them off."""
        drawing = self._grid.shape
        sides = zip((across, deep), self._copies.shape, drawing, strict=True)
        margins = [(by, by if whole == side else 0) for by, whole, side in sides]
        start, end = (
            [max(0, -low) for low, _ in margins],
            [side + min(0, high) for side, (_, high) in zip(drawing, margins, strict=True)],
        )
        self._crop((start[0], start[1]), (end[0], end[1]))
        sea = self._symbol_for(Symbol(terrain="water"))
        widths = [(max(0, low), max(0, high)) for low, high in margins]
        self._grid = np.pad(self._grid, widths, constant_values=sea)

    def unfold(self) -> None:
        """Draw the copies out, so that each can be changed by itself."""
        copies, whole = self._copies, np.full(self._copies.shape, _SEA)
        for number, part in enumerate(copies.parts):
            shift = number * copies.seats
            for tile in self._tiles():
                cell = self._cell(tile)
                seats = {key: getattr(cell, key) for key in ("seat", "home")}
                shifted = {key: n + shift for key, n in seats.items() if isinstance(n, int)}
                kept = not (shift and shifted) and self._grid.item(tile)
                whole[copies.image(part, tile)] = kept or self._symbol_for(_with(cell, shifted))
        self._grid, self._drawn = whole, changed(self._drawn, mirror=None)

    def fold(self, mirror: MirrorName) -> None:
        """Keep the first part of a map that has no copies, as seat 0's, and repeat it."""
        across, deep = Mirror(mirror, 1, 1, 0).shape
        width, depth = self._grid.shape
        for tile in self._tiles():
            seats = {key: getattr(self._cell(tile), key) for key in ("seat", "home")}
            self._write(tile, **{key: 0 for key, n in seats.items() if isinstance(n, int)})
        self._crop((0, 0), (-(-width // across), -(-depth // deep)))
        self._drawn = changed(self._drawn, mirror=mirror)

    def repeat(self, mirror: MirrorName) -> None:
        """Repeat the same drawing in another way. Sea is added where it would be too small."""
        self._drawn = changed(self._drawn, mirror=mirror)
        self._copies = self._drawn.copies
        self.grow(*(max(0, (SMALLEST_BOARD + 1 - side) // 2) for side in self._copies.shape))

    def finished(self) -> MapDef:
        """The map as it is now. At the same size, its drawing keeps its own spacing."""
        rows, before = ["".join(row) for row in self._grid.T[::-1]], self._drawn.drawing
        if [*map(len, rows)] == [*map(len, rows_of(before))]:
            symbols = iter("".join(rows))
            text = "".join(c if c.isspace() else next(symbols) for c in before)
        else:
            text = "".join(" ".join(row) + "\n" for row in rows)
        return changed(self._drawn, drawing=text, legend=self._legend)

    def _size(self, cell: Symbol) -> int | None:
        if cell.building:
            return self._catalog.get(BuildingDef, cell.building).size
        return None if cell.role == "castle" else 1

    def _drawn_seat(self, seat: int) -> int:
        return seat % max(1, self._copies.seats) if self._copies.name else seat

    def _tiles(self) -> Iterator[Tile]:
        width, depth = self._grid.shape
        return ((x, z) for z in range(depth) for x in range(width))

    def _sources(self, tiles: Iterable[Tile]) -> list[Tile]:
        width, depth = self._copies.shape
        return [
            self._copies.source((x, z))[1] for x, z in tiles if 0 <= x < width and 0 <= z < depth
        ]

    def _under(self, tile: Tile) -> list[Tile]:
        return list(square(*self._squares.get(tile, (tile, 1))))

    def _cell(self, tile: Tile) -> Symbol:
        cell = self._cells[self._grid.item(tile)]
        return cell if cell.terrain else _with(cell, {"terrain": _name(self._terrain.item(tile))})

    def _clear(self, tile: Tile) -> None:
        for under in self._under(tile):
            self._squares.pop(under, None)
            self._write(under, **_NO_FIGURE)

    def _crop(self, start: Tile, end: Tile) -> None:
        """A building that the cut would go through is taken away."""
        for tile in list(self._squares):
            if not all(low <= at < high for low, at, high in zip(start, tile, end, strict=True)):
                self._clear(tile)
        self._grid = self._grid[start[0] : end[0], start[1] : end[1]]

    def _write(self, tile: Tile, **values: object) -> None:
        if (cell := _with(self._cell(tile), values)) != self._cell(tile):
            self._grid[tile] = self._symbol_for(cell)

    def _symbol_for(self, cell: Symbol) -> str:
        """The symbol that stands for a cell. If none does, one is added to the legend."""
        for symbol, known in self._cells.items():
            if known == cell and not (symbol.isdigit() and symbol not in self._legend):
                return symbol
        taken = {*self._legend, *map(str.swapcase, self._legend), *self._cells}
        symbol = next(symbol for symbol in _candidates(cell) if symbol not in taken)
        written = _shortest(symbol, cell)
        self._legend[symbol] = written
        self._cells = _cells_of(changed(self._drawn, legend=self._legend))
        return symbol


def remade(drawn: MapDef, catalog: Catalog, change: Callable[[MapCanvas], object]) -> MapDef:
    """A map after a change on its canvas."""
    canvas = MapCanvas(drawn, catalog)
    change(canvas)
    return canvas.finished()


def _cells_of(drawn: MapDef) -> dict[str, Symbol]:
    """What each symbol stands for, with nothing left to its case or to a default.

    Only a unit's terrain may stay open, since that goes by its neighbours.
    """
    plain = [*GROUND, *filter(str.isdigit, drawn.drawing)]
    cells = {}
    for symbol, meaning in {**dict.fromkeys(plain, Symbol()), **drawn.meanings}.items():
        usual = "land" if meaning.is_figure else _name(GROUND.get(symbol, Terrain.LAND))
        owner = meaning.owner(symbol)
        values = {
            "terrain": meaning.terrain or (None if meaning.unit else usual),
            "seat": "nobody" if owner is None and meaning.is_figure else owner,
            "zone": tuple(sorted(meaning.zones)),
        }
        cells[symbol] = _with(meaning, values)
    return cells


def _candidates(cell: Symbol) -> Iterator[str]:
    """Symbols for a new line of a legend, the most readable first."""
    name = "keep" if cell.role == "castle" else cell.building or cell.unit or cell.role or ""
    letters = [c for c in name.rpartition(":")[2] + ascii_lowercase if c in ascii_lowercase]
    if not cell.is_figure:
        first = list(_DIGITS)
    elif cell.seat == "nobody":
        first = list("@" * (cell.role == "castle") + _SIGNS)
    else:
        first = [letter.upper() if cell.seat == 1 else letter for letter in letters]
    return chain(first, _SIGNS, ascii_uppercase, _DIGITS, map(chr, _MORE_SIGNS))


def _shortest(symbol: str, cell: Symbol) -> str | Symbol:
    """A cell as a person would write it in a legend."""
    bare = _with(cell, {"seat": None})
    written = bare if bare.owner(symbol) == cell.owner(symbol) else cell
    terrain = None if cell.terrain == "land" and not cell.unit else cell.terrain
    zone = cell.zones[0] if len(cell.zones) == 1 else cell.zone
    written = _with(written, {"terrain": terrain, "zone": zone})
    return cell.building if cell.building and written == Symbol(building=cell.building) else written


def _with(cell: Symbol, values: Mapping[str, object]) -> Symbol:
    fields: dict[str, Any] = {**cell.__dict__, **values}
    return Symbol.model_construct(**fields)


def _name(terrain: int) -> str:
    return Terrain(terrain).name.lower()
