"""Boards as ASCII: a character a tile, rows as seen on screen, so (0, 0) is at the bottom left."""

from collections.abc import Mapping
from dataclasses import dataclass

from cannonade_core.api import (
    BuildingDef,
    Catalog,
    MapGenerator,
    Match,
    Role,
    Terrain,
    Tile,
    UnitDef,
    UnknownName,
    square,
)

Legend = Mapping[str, str | tuple[str, int | None]]
"""What symbols stand for: a building or a unit, with its owner where the case is not to say."""

_GROUND = {".": Terrain.LAND, "~": Terrain.WATER, "_": Terrain.HOLE}
_WALLS = "#%"


@dataclass(frozen=True)
class Figure:
    """What a symbol stands for."""

    id: str
    owner: int | None
    size: int
    is_unit: bool


class Drawing:
    """A drawing, read. Raises `ValueError` for a mistake in it."""

    def __init__(self, text: str, legend: Legend, catalog: Catalog) -> None:
        rows = rows_of(text)
        if not rows:
            raise ValueError("the drawing has no rows")
        if len(set(map(len, rows))) != 1:
            raise ValueError(f"the rows must be of one length, not {[len(row) for row in rows]}")
        self.width, self.depth = len(rows[0]), len(rows)
        self.symbols = {(x, z): s for z, row in enumerate(rows[::-1]) for x, s in enumerate(row)}
        self.figures = _figures(legend, catalog)
        self.corners: dict[Tile, Figure] = {}
        covered: set[Tile] = set()
        for tile, symbol in self.symbols.items():
            if symbol in self.figures and tile not in covered:
                figure = self.corners[tile] = self.figures[symbol]
                under = set(square(tile, figure.size))
                if under & covered or any(self.symbols.get(t) != symbol for t in under):
                    side = figure.size
                    raise ValueError(f'"{symbol}" at {tile} must fill {side} x {side} tiles')
                covered |= under
            elif not (symbol in self.figures or symbol in _GROUND or symbol.isdigit()):
                raise ValueError(f'the legend has no "{symbol}"')

    def of(self, match: Match) -> str:
        """The same tiles as they are now. What the legend lacks is `?`."""
        symbols = {(f.id, f.owner): symbol for symbol, f in self.figures.items()}
        ground = {terrain.value: symbol for symbol, terrain in _GROUND.items()}

        def symbol(tile: Tile) -> str:
            if entity := match.entity_at(tile):
                return symbols.get((entity.definition.id, entity.owner), "?")
            return ground[match.board.terrain.item(tile)]

        rows = ([symbol((x, z)) for x in range(self.width)] for z in reversed(range(self.depth)))
        return "\n".join(map(" ".join, rows))


class DrawnMap(MapGenerator):
    """Lays a drawing out, from the bottom left, row by row."""

    model_config = {"arbitrary_types_allowed": True}

    drawing: Drawing

    def generate(self, match: Match) -> None:
        for tile, symbol in self.drawing.symbols.items():
            if _GROUND.get(symbol) and symbol not in self.drawing.figures:
                match.board.set_terrain([tile], _GROUND[symbol])
        for tile, figure in self.drawing.corners.items():
            (match.spawn_unit if figure.is_unit else match.spawn)(figure.id, figure.owner, tile)


def rows_of(text: str) -> list[str]:
    """The rows of a drawing, without the spaces and blank lines that are there for the eye."""
    return ["".join(line.split()) for line in text.splitlines() if line.strip()]


def _figures(legend: Legend, catalog: Catalog) -> dict[str, Figure]:
    meanings: dict[str, tuple[str, int | None]] = {}
    if walls := [b.id for b in catalog.of(BuildingDef).values() if Role.SEALS in b.roles]:
        meanings = {symbol: (walls[0], seat) for seat, symbol in enumerate(_WALLS)}
    for symbol, meaning in legend.items():
        if len(symbol) != 1:
            raise ValueError(f'a symbol of the legend is one character, not "{symbol}"')
        if isinstance(meaning, str) and symbol.isalpha():
            meanings |= {symbol.lower(): (meaning, 0), symbol.upper(): (meaning, 1)}
    for symbol, meaning in legend.items():
        if not isinstance(meaning, str):
            meanings[symbol] = meaning
        elif symbol.isalpha():
            meanings[symbol] = (meaning, int(symbol.isupper()))
        else:
            meanings[symbol] = (meaning, _WALLS.index(symbol) if symbol in _WALLS else None)
    return {symbol: _figure(*meaning, catalog) for symbol, meaning in meanings.items()}


def _figure(name: str, owner: int | None, catalog: Catalog) -> Figure:
    try:
        building = catalog.get(BuildingDef, name)
    except UnknownName as error:
        try:
            return Figure(catalog.get(UnitDef, name).id, owner, 1, is_unit=True)
        except UnknownName:
            raise ValueError(str(error)) from None
    return Figure(building.id, owner, building.size, is_unit=False)
