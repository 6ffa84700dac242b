"""What a drawn map puts on the board, as a rule set sees it before the match begins."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from cannonade_core.sim.values.grids import Mask, Owners, Terrain
from cannonade_core.sim.values.space import Tile
from cannonade_core.sim.values.text import Text

if TYPE_CHECKING:
    from cannonade_core.sim.content.entries import BuildingDef, UnitDef


class Misfit(ValueError):
    """A map cannot be played in a mode. The validator points at `tile` in the map's drawing.

    The map editor shows the message too, in the player's language if it is a `Text`.
    """

    def __init__(
        self, message: Text | str, tile: Tile | None = None, hint: str | None = None
    ) -> None:
        super().__init__(str(message))
        self.message, self.tile, self.hint = str(message), tile, hint
        self._given = message

    @property
    def text(self) -> Text:
        """Internal: the message, for a screen."""
        given = self._given
        return given if isinstance(given, Text) else Text("{message}", message=given)


@dataclass(frozen=True, slots=True)
class Figure:
    """A building or a unit of a plan. `tile` is a building's corner of lowest x and z."""

    definition: "BuildingDef | UnitDef"
    owner: int | None
    tile: Tile
    turns: int = 0

    @property
    def size(self) -> int:
        """The side of its square, which is 1 for a unit."""
        return getattr(self.definition, "size", 1)

    @property
    def is_unit(self) -> bool:
        """Whether it moves, and so fills no tile."""
        return self.definition.folder == "units"


@dataclass(eq=False)
class MapPlan:
    """A whole drawn map, mirrored, with one mode's castle and wall. `RuleSet.fit` may change it.

    `homes` has the seat whose home ground the map says each tile is, or `NOBODY`. `yard` is the
    space that the mode likes between a starting castle and a ring of its `wall`.
    """

    terrain: NDArray[np.uint8]
    homes: Owners
    zones: dict[str, Mask]
    wall: "BuildingDef | None"
    yard: int
    figures: list[Figure] = field(default_factory=list)

    def owned_by(self, owner: int | None, role: str) -> list[Figure]:
        """The figures of an owner that have a role."""
        return [f for f in self.figures if f.owner == owner and role in f.definition.roles]

    def covered(self, figures: list[Figure]) -> Mask:
        """The tiles under the buildings among some figures."""
        mask = np.zeros(self.terrain.shape, np.bool_)
        for figure in figures:
            if not figure.is_unit:
                (x, z), size = figure.tile, figure.size
                mask[x : x + size, z : z + size] = True
        return mask

    def land(self) -> Mask:
        """The tiles of land."""
        land: Mask = self.terrain == Terrain.LAND
        return land

    def vacant(self) -> Mask:
        """The land with no building on it."""
        return self.land() & ~self.covered(self.figures)
