"""A test's board: a drawing with a legend of bare names, which needs no mode and no file."""

from collections.abc import Mapping

from cannonade_core.api import (
    BuildingDef,
    Catalog,
    MapGenerator,
    Match,
    Role,
    Tile,
    UnitDef,
    UnknownName,
)
from cannonade_core.sim.maps.drawing import GROUND, WALLS, Drawing, in_both_cases, owner_of

Legend = Mapping[str, str | tuple[str, int | None]]
"""What symbols stand for: a building or a unit, with its owner where the case is not to say."""


class DrawnBoard:
    """A drawing and its legend, read. Raises `ValueError` for a mistake in them."""

    def __init__(self, text: str, legend: Legend, catalog: Catalog) -> None:
        self.picture = Drawing(text)
        self.figures = _figures(legend, catalog)
        """The definition and the owner that each symbol stands for."""
        self.picture.require_known(self.figures)
        sizes = {symbol: getattr(kind, "size", 1) for symbol, (kind, _) in self.figures.items()}
        self.corners = {corner: symbol for symbol, corner, _ in self.picture.squares(sizes)}

    def of(self, match: Match) -> str:
        """The same tiles as they are now. What the legend lacks is `?`."""
        symbols = {(kind.id, owner): symbol for symbol, (kind, owner) in self.figures.items()}
        ground = {terrain.value: symbol for symbol, terrain in GROUND.items()}

        def symbol(tile: Tile) -> str:
            if entity := match.entity_at(tile):
                return symbols.get((entity.definition.id, entity.owner), "?")
            return ground[match.board.terrain.item(tile)]

        width, depth = self.picture.width, self.picture.depth
        rows = ([symbol((x, z)) for x in range(width)] for z in reversed(range(depth)))
        return "\n".join(map(" ".join, rows))


class BoardGenerator(MapGenerator):
    """Lays a drawn board out, from the bottom left, row by row."""

    model_config = {"arbitrary_types_allowed": True}

    drawing: DrawnBoard

    def generate(self, match: Match) -> None:
        drawing = self.drawing
        for symbol, terrain in GROUND.items():
            if terrain and symbol not in drawing.figures:
                match.board.set_terrain(drawing.picture.tiles(symbol), terrain)
        for tile, symbol in drawing.corners.items():
            kind, owner = drawing.figures[symbol]
            (match.spawn_unit if isinstance(kind, UnitDef) else match.spawn)(kind.id, owner, tile)


def _figures(
    legend: Legend, catalog: Catalog
) -> dict[str, tuple[BuildingDef | UnitDef, int | None]]:
    for symbol in legend:
        if len(symbol) != 1:
            raise ValueError(f'a symbol of the legend is one character, not "{symbol}"')
    wall = next((b.id for b in catalog.of(BuildingDef).values() if Role.SEALS in b.roles), None)
    whole = in_both_cases(legend, lambda meaning: isinstance(meaning, str))
    figures = {}
    for symbol, meaning in {**(dict.fromkeys(WALLS, wall) if wall else {}), **whole}.items():
        name, owner = (meaning, owner_of(symbol)) if isinstance(meaning, str) else meaning
        figures[symbol] = _definition(name, catalog), owner
    return figures


def _definition(name: str, catalog: Catalog) -> BuildingDef | UnitDef:
    try:
        return catalog.get(BuildingDef, name)
    except UnknownName as error:
        try:
            return catalog.get(UnitDef, name)
        except UnknownName:
            raise ValueError(str(error)) from None
