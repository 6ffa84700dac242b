"""The base class of recipes, by which buildings fuse into another."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from cannonade_core.sim.mechanics.mechanic import Mechanic
from cannonade_core.sim.values.space import Tile
from cannonade_core.sim.values.text import Text

if TYPE_CHECKING:
    from cannonade_core.sim.content.entries import BuildingDef
    from cannonade_core.sim.match import Match

Layout = tuple[tuple[str, Tile], ...]
"""Buildings and their offsets from the product's corner, in an order in which they can be
placed. The id "*" stands for any ingredient."""


@dataclass(frozen=True, slots=True)
class Placement:
    """A building on a tile, which is its corner of lowest x and z. `turns` is for looks.

    In a layout it may be a unit, whose id is then in `building`.
    """

    building: str
    owner: int | None
    tile: Tile
    turns: int = 0
    storeys: int = 0
    is_unit: bool = False


@dataclass(frozen=True, slots=True)
class Fusion:
    """What a placement turns into: `product` at `tile`, using up the entities in `consumed`.

    Of several that fit, the one of lowest `rank` happens.
    """

    product: str
    tile: Tile
    consumed: tuple[int, ...]
    rank: tuple[int, ...] = ()


class Recipe(Mechanic):
    """One way to obtain the building in whose file it stands, its product."""

    registry = "recipes"

    def ingredients(self) -> tuple[str, ...]:
        """The ids of the buildings that it names."""
        return ()

    def fusion(self, product: "BuildingDef", match: "Match", placed: Placement) -> Fusion | None:
        """The fusion that a placement would set off, if any. It must change nothing."""
        raise NotImplementedError(f"{type(self).__name__} needs a fusion() method")

    def layouts(self, product: "BuildingDef") -> tuple[Layout, ...]:
        """The ways to lay it out, for bots to follow. The book draws the first."""
        return ()

    def describe(self, product: "BuildingDef", match: "Match") -> Text:
        """One sentence for the book."""
        return Text((type(self).__doc__ or self.kind).strip().splitlines()[0])
