"""Recipes for a square of single-tile buildings."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Annotated

from pydantic import Field

from cannonade_core.api import (
    BuildingDef,
    Catalog,
    Fusion,
    Layout,
    Match,
    Objection,
    Placement,
    Recipe,
    Ref,
    Text,
    Tile,
    square,
)

ANY = "*"

Rows = tuple[tuple[str, ...], ...]
"""A square of ids as seen on screen: the first row is the one of highest z."""

# Its place in the order tried, its corner, what stands in it, and the entities that it uses up.
_Square = tuple[int, Tile, Rows, tuple[int, ...]]

# The corners of the squares that a placement tries, from the placed tile, in order.
_CORNERS = {3: ((-1, -1),), 2: ((0, 0), (-1, 0), (0, -1), (-1, -1))}
# A pattern as written is rank 0, turned about 1, and turned a quarter 2.
_DEFAULT_RANK = 3


class Pattern(Recipe):
    """Made from a square of its owner's single-tile buildings, as written or turned."""

    rows: tuple[tuple[Annotated[str, Ref("buildings", also=(ANY,))], ...], ...] = Field(
        description='Rows of ids as seen on screen, as many as `size`. "*" is any ingredient.'
    )

    @cached_property
    def orientations(self) -> tuple[tuple[int, Rows], ...]:
        """The rows as written and turned, each with its rank."""
        quarter = _turned(self.rows)
        half = _turned(quarter)
        return (0, self.rows), (1, half), (2, quarter), (2, _turned(half))

    def check(self, entry: BuildingDef, catalog: Catalog) -> Iterable[Objection]:
        yield from _size_objections(entry)
        size = entry.size
        if size in _CORNERS and [len(row) for row in self.rows] != [size] * size:
            message = f"a building of size {size} needs {size} rows of {size} ids"
            yield Objection("rows", message, "change the rows, or the building's size")
        for name in self.ingredients():
            ingredient = catalog.of(BuildingDef).get(name)
            if ingredient is not None and ingredient.size != 1:
                message = f"{name} has size {ingredient.size}, and an ingredient must have size 1"
                yield Objection("rows", message)

    def ingredients(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for row in self.rows for name in row if name != ANY))

    def fusion(self, product: BuildingDef, match: Match, placed: Placement) -> Fusion | None:
        for order, corner, found, used in _squares(match, placed, product.size):
            for rank, rows in self.orientations:
                if _fits(rows, found):
                    wild = sum(row.count(ANY) for row in rows)
                    return Fusion(product.id, corner, used, (-product.size, order, rank, wild))
        return None

    def layouts(self, product: BuildingDef) -> tuple[Layout, ...]:
        return tuple(dict.fromkeys(_layout(rows) for _, rows in self.orientations))

    def describe(self, product: BuildingDef, match: Match) -> Text:
        if product.size == 3:
            return Text("Lay out this square, its centre last")
        return Text("Lay out this square")


class Default(Recipe):
    """Made from any square of ingredients of its size that fits no pattern."""

    def check(self, entry: BuildingDef, catalog: Catalog) -> Iterable[Objection]:
        return _size_objections(entry)

    def fusion(self, product: BuildingDef, match: Match, placed: Placement) -> Fusion | None:
        for order, corner, _, used in _squares(match, placed, product.size):
            return Fusion(product.id, corner, used, (-product.size, order, _DEFAULT_RANK))
        return None

    def layouts(self, product: BuildingDef) -> tuple[Layout, ...]:
        return (_layout(((ANY,) * product.size,) * product.size),)

    def describe(self, product: BuildingDef, match: Match) -> Text:
        return Text("Any other {size} x {size} square of ingredients", size=product.size)


def _size_objections(entry: BuildingDef) -> Iterator[Objection]:
    if entry.size not in _CORNERS:
        message = f"a square makes a building of size 2 or 3, and this one has size {entry.size}"
        yield Objection("", message, "set size = 2, or use a combine recipe")


def _turned(rows: Rows) -> Rows:
    return tuple(zip(*reversed(rows), strict=False))


def _fits(rows: Rows, found: Rows) -> bool:
    pairs = (
        pair
        for row, other in zip(rows, found, strict=True)
        for pair in zip(row, other, strict=True)
    )
    return all(wanted in (ANY, there) for wanted, there in pairs)


def _layout(rows: Rows) -> Layout:
    size = len(rows)
    # The centre of a 3 x 3 goes last: it is in each of the 2 x 2 squares, which would fuse first.
    tiles = sorted(square((0, 0), size), key=lambda tile: size == 3 and tile == (1, 1))
    return tuple((rows[size - 1 - z][x], (x, z)) for x, z in tiles)


def _squares(match: Match, placed: Placement, size: int) -> list[_Square]:
    """The squares that a placement would fill with one owner's ingredients."""
    key = "recipes/squares", placed.building, placed.owner, placed.tile, size
    return match.cached(key, lambda: list(_find_squares(match, placed, size)))


def _find_squares(match: Match, placed: Placement, size: int) -> Iterator[_Square]:
    ingredients = match.stock.ingredients
    if placed.building not in ingredients or match.entities.at(placed.tile) is not None:
        return
    for order, (dx, dz) in enumerate(_CORNERS.get(size, ())):
        corner = placed.tile[0] + dx, placed.tile[1] + dz
        names, used = [], []
        for tile in square(corner, size):
            if tile == placed.tile:
                names.append(placed.building)
                continue
            entity = match.entities.at(tile)
            if entity is None or entity.owner != placed.owner or entity.size != 1:
                break
            if entity.definition.id not in ingredients:
                break
            names.append(entity.definition.id)
            used.append(entity.id)
        else:
            rows = tuple(tuple(names[z * size : (z + 1) * size]) for z in reversed(range(size)))
            yield order, corner, rows, tuple(used)
