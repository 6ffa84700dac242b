"""A layout of two sides, for the sandbox and the lab. It is plain data and runs no code."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count, islice
from typing import Annotated, Literal, Self

from pydantic import Field, field_validator, model_validator

from cannonade_core.sim.content.catalog import BASE, Catalog, UnknownName
from cannonade_core.sim.content.entries import (
    LARGEST_BOARD,
    SMALLEST_BOARD,
    BuildingDef,
    ModeDef,
    UnitDef,
)
from cannonade_core.sim.mechanics.behaviour import Role
from cannonade_core.sim.mechanics.recipe import Placement
from cannonade_core.sim.values.definition import BuildingId, Definition, Entry, Ref, UnitId
from cannonade_core.sim.values.limits import MOST_UNITS
from cannonade_core.sim.values.problem import Finding
from cannonade_core.sim.values.space import Tile, square

FORMAT = 1
SIDES = ("blue", "red")
"""The two layouts, in the order of their seats."""

_MOST_FINDINGS = 20


class Plot(Definition):
    """One building or unit of a scenario, or a row or a rectangle's outline of them."""

    building: BuildingId | None = Field(default=None, description="What stands here.")
    unit: UnitId | None = Field(default=None, description="What starts here, if it is a unit.")
    x: int = Field(ge=0, lt=LARGEST_BOARD, description="Its leftmost tile.")
    z: int = Field(ge=0, lt=LARGEST_BOARD, description="Its tile nearest the camera.")
    width: int = Field(
        default=1, ge=1, le=LARGEST_BOARD, description="How many stand side by side in x."
    )
    depth: int = Field(
        default=1,
        ge=1,
        le=LARGEST_BOARD,
        description="How many in z. With `width` too, only the rectangle's outline is built.",
    )
    turns: int = Field(default=0, ge=0, le=3, description="Quarter turns clockwise, for looks.")
    storeys: int = Field(default=0, ge=0, le=8, description="Each soaks one hit.")

    @model_validator(mode="after")
    def _names_one_thing(self) -> Self:
        if (self.building is None) == (self.unit is None):
            raise ValueError('this needs either "building" or "unit"\nsuch as: building = "cannon"')
        if self.unit is not None and self.storeys:
            raise ValueError("a unit has no storeys\nremove them")
        return self

    def definition(self, catalog: Catalog) -> BuildingDef | UnitDef:
        """What it holds. Raises `UnknownName` if that is not in the catalog."""
        if self.unit is not None:
            return catalog.get(UnitDef, self.unit)
        return catalog.get(BuildingDef, self.building or "")

    def corners(self, size: int = 1) -> list[Tile]:
        """Where each of its buildings goes, if they are so many tiles wide."""
        ends = sorted({0, self.width - 1})
        return [
            (self.x + column * size, self.z + row * size)
            for row in range(self.depth)
            for column in (range(self.width) if row in (0, self.depth - 1) else ends)
        ]


class ScenarioDef(Entry):
    """Two layouts that fight a battle in the sandbox or the lab."""

    folder = "scenarios"

    format: int = Field(default=FORMAT, ge=1, description="The version of this file's format.")
    name: str = Field(min_length=1, description="What the sandbox calls it.")
    description: str = Field(default="", description="What it is meant to show.")
    requires: tuple[str, ...] = Field(
        default=(), description="The ids of the mods that it needs, besides the base game."
    )
    mode: Annotated[str, Ref("modes")] = Field(
        default="sandbox", description="The mode that gives it its rules, bots and palette."
    )
    width: int = Field(default=30, ge=SMALLEST_BOARD, le=LARGEST_BOARD, description="Tiles in x.")
    depth: int = Field(default=30, ge=SMALLEST_BOARD, le=LARGEST_BOARD, description="Tiles in z.")
    blue: tuple[Plot, ...] = Field(default=(), description="The first seat's, oldest first.")
    red: tuple[Plot, ...] = Field(default=(), description="The second seat's, oldest first.")

    @field_validator("format")
    @classmethod
    def _readable(cls, format: int) -> int:
        if format > FORMAT:
            raise ValueError(
                f"this scenario has format {format}, and this game reads up to {FORMAT}\n"
                "update Cannonade"
            )
        return format

    def layout(self, catalog: Catalog) -> tuple[Placement, ...]:
        """Every building and unit, blue's first. Raises `UnknownName` for one that is unknown."""
        return tuple(
            Placement(
                plot.building or plot.unit or "",
                seat,
                corner,
                plot.turns,
                plot.storeys,
                is_unit=plot.unit is not None,
            )
            for seat, side in enumerate((self.blue, self.red))
            for plot in side
            for corner in plot.corners(_size(plot.definition(catalog)))
        )

    def with_layout(self, layout: Iterable[Placement], catalog: Catalog) -> Self:
        """A copy that holds another layout. What nobody owns is left out."""
        placements = list(layout)
        sides = {
            side: _plots([placed for placed in placements if placed.owner == seat], catalog)
            for seat, side in enumerate(SIDES)
        }
        return self.model_copy(update=sides)

    def findings(self, catalog: Catalog) -> Iterator[Finding]:
        """What keeps it from being laid out, which depends on the buildings' sizes."""
        mode = catalog.of(ModeDef).get(self.mode)
        if mode is not None and len(mode.seats) != len(SIDES):
            message = f"a scenario needs a mode of two seats, and {mode.id} has {len(mode.seats)}"
            yield Finding(self.folder, self.id, "mode", "bad-value", message)
        # Only a mod's change of a size can spoil base's, and that mod is not wrong to make it.
        ours = self.id.startswith(f"{BASE}:")
        for key, message in islice(self._misfits(catalog), 1 if ours else _MOST_FINDINGS):
            severity: Literal["error", "warning"] = "warning" if ours else "error"
            yield Finding(self.folder, self.id, key, "does-not-fit", message, None, severity)

    def _misfits(self, catalog: Catalog) -> Iterator[tuple[str, str]]:
        taken: dict[Tile, str] = {}
        units = 0
        for side in SIDES:
            for index, plot in enumerate(getattr(self, side)):
                try:
                    building = plot.definition(catalog)
                except UnknownName:
                    continue
                corners = plot.corners(size := _size(building))
                if size > 1:
                    corners = [tile for at in corners for tile in square(at, size)]
                units += len(corners) if plot.unit else 0
                if plot.unit and units > MOST_UNITS:
                    yield f"{side}.{index}", f"a match holds at most {MOST_UNITS:,} units"
                    return
                title = f"{side}'s {building.id}"
                for x, z in corners:
                    if x >= self.width or z >= self.depth:
                        wrong = f"off the board of {self.width} x {self.depth}"
                    elif (x, z) in taken:
                        wrong = f"where {taken[x, z]} stands"
                    else:
                        taken[x, z] = title
                        continue
                    yield f"{side}.{index}", f"{building.id} would cover ({x}, {z}), {wrong}"
                    break


def mirrored(placed: Placement, depth: int, catalog: Catalog) -> Placement:
    """A building or a unit as the other side has it, with the board turned over top to bottom."""
    size = 1 if placed.is_unit else catalog.get(BuildingDef, placed.building).size
    tile = (placed.tile[0], depth - size - placed.tile[1])
    owner = None if placed.owner is None else 1 - placed.owner
    return replace(placed, owner=owner, tile=tile, turns=-placed.turns % 4)


def _size(definition: BuildingDef | UnitDef) -> int:
    return definition.size if isinstance(definition, BuildingDef) else 1


def _plots(placements: list[Placement], catalog: Catalog) -> tuple[Plot, ...]:
    """Walls are gathered into outlines and rows. The rest keep their order, which is their age."""
    walls: dict[tuple[str, int, int], set[Tile]] = {}
    others = []
    for placed in (placed for placed in placements if not placed.is_unit):
        building = catalog.get(BuildingDef, placed.building)
        if building.size == 1 and _is_plain_wall(building):
            walls.setdefault((building.id, placed.turns, placed.storeys), set()).add(placed.tile)
        else:
            others.append((building.id, placed.turns, placed.storeys, (*placed.tile, 1, 1)))
    rows = [(*kind, shape) for kind in sorted(walls) for shape in _shapes(walls[kind])]
    units = [Plot(unit=p.building, x=p.tile[0], z=p.tile[1]) for p in placements if p.is_unit]
    buildings = (
        Plot(building=name, x=x, z=z, width=width, depth=depth, turns=turns, storeys=storeys)
        for name, turns, storeys, (x, z, width, depth) in rows + others
    )
    return (*buildings, *units)


def _is_plain_wall(building: BuildingDef) -> bool:
    acts = building.roles - {Role.SEALS, Role.ANCHORS, Role.STACKS} or building.consumes
    return Role.SEALS in building.roles and not acts


def _shapes(tiles: set[Tile]) -> Iterator[tuple[int, int, int, int]]:
    """Outlines and rows, as x, z, width and depth, that cover each tile once."""
    left = set(tiles)
    for x, z in sorted(tiles, key=lambda tile: tile[::-1]):
        if (x, z) not in left:
            continue
        width = next(n for n in count(1) if (x + n, z) not in left)
        depth = next(n for n in count(1) if (x, z + n) not in left)
        for shape in ((width, depth), (width, 1) if width >= depth else (1, depth)):
            cover = Plot(building="", x=x, z=z, width=shape[0], depth=shape[1]).corners()
            if left.issuperset(cover):
                left.difference_update(cover)
                yield x, z, *shape
                break
