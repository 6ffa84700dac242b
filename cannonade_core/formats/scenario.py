"""A layout of two sides, for the sandbox and the lab. It is plain data and runs no code."""

from collections.abc import Iterable, Iterator
from itertools import count, islice
from typing import Annotated, Literal, Self

from pydantic import Field, field_validator

from cannonade_core.sim.content.catalog import BASE, Catalog
from cannonade_core.sim.content.entries import LARGEST_BOARD, SMALLEST_BOARD, BuildingDef, ModeDef
from cannonade_core.sim.mechanics.behaviour import Role
from cannonade_core.sim.mechanics.recipe import Placement
from cannonade_core.sim.values.definition import BuildingId, Definition, Entry, Ref
from cannonade_core.sim.values.problem import Finding
from cannonade_core.sim.values.space import Tile, square

FORMAT = 1
SIDES = ("blue", "red")
"""The two layouts, in the order of their seats."""

_MOST_FINDINGS = 20


class Plot(Definition):
    """One building of a scenario, or a row or a rectangle's outline of them."""

    building: BuildingId = Field(description="What stands here.")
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
        """Every building, blue's first. Raises `UnknownName` if one is not in the catalog."""
        return tuple(
            Placement(plot.building, seat, corner, plot.turns, plot.storeys)
            for seat, side in enumerate((self.blue, self.red))
            for plot in side
            for corner in plot.corners(catalog.get(BuildingDef, plot.building).size)
        )

    def with_layout(self, layout: Iterable[Placement], catalog: Catalog) -> Self:
        """A copy that holds other buildings. What nobody owns is left out."""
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
        for side in SIDES:
            for index, plot in enumerate(getattr(self, side)):
                if (building := catalog.of(BuildingDef).get(plot.building)) is None:
                    continue
                corners = plot.corners(building.size)
                if building.size > 1:
                    corners = [tile for at in corners for tile in square(at, building.size)]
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
    """A building as the other side has it, with the board turned over top to bottom."""
    size = catalog.get(BuildingDef, placed.building).size
    tile = (placed.tile[0], depth - size - placed.tile[1])
    owner = None if placed.owner is None else 1 - placed.owner
    return Placement(placed.building, owner, tile, -placed.turns % 4, placed.storeys)


def _plots(placements: list[Placement], catalog: Catalog) -> tuple[Plot, ...]:
    """Walls are gathered into outlines and rows. The rest keep their order, which is their age."""
    walls: dict[tuple[str, int, int], set[Tile]] = {}
    others = []
    for placed in placements:
        building = catalog.get(BuildingDef, placed.building)
        if building.size == 1 and _is_plain_wall(building):
            walls.setdefault((building.id, placed.turns, placed.storeys), set()).add(placed.tile)
        else:
            others.append((building.id, placed.turns, placed.storeys, (*placed.tile, 1, 1)))
    rows = [(*kind, shape) for kind in sorted(walls) for shape in _shapes(walls[kind])]
    return tuple(
        Plot(building=name, x=x, z=z, width=width, depth=depth, turns=turns, storeys=storeys)
        for name, turns, storeys, (x, z, width, depth) in rows + others
    )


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
