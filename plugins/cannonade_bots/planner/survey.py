"""The board as one seat's builder sees it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from cannonade_bots.planner.grids import grown, mask_of
from cannonade_core.api import Entity, Mask, Match, Tile, rooms


@dataclass(frozen=True, eq=False)
class Survey:
    """What seals, what may be built on and what is in reach, as masks indexed by tile.

    `diagonal` says whether the flood slips through corners. Take a new one after each placement.
    """

    blockers: Mask
    diagonal: bool
    free: Mask
    reach: Mask

    @classmethod
    def of(cls, seat: int, match: Match) -> "Survey":
        """Ask the match's rule set."""
        rules = match.rules
        sealing = rules.sealing(seat, match)
        free, reach = rules.free_tiles(seat, match), rules.reach(seat, match)
        return cls(sealing.blockers, sealing.diagonal, free, reach)

    @cached_property
    def outside(self) -> Mask:
        """The tiles that the flood from the board's edge reaches."""
        outside: Mask = (rooms(self.blockers, diagonal=self.diagonal) == 0) & ~self.blockers
        return outside

    @cached_property
    def exposed(self) -> Mask:
        """The tiles that the flood reaches or laps against."""
        return grown(self.outside, diagonal=self.diagonal)

    @cached_property
    def yard(self) -> Mask:
        """The free tiles on closed ground."""
        return self.free & ~self.outside

    def encloses(self, entity: Entity) -> bool:
        """Whether the flood keeps clear of a building."""
        exposed = self.exposed
        return not any(exposed.item(tile) for tile in entity.tiles)

    def with_walls(self, tiles: Iterable[Tile]) -> "Survey":
        """The board as it would be with walls on these tiles. Reach stays as it is."""
        walls = mask_of(self.free.shape, tiles)
        return Survey(self.blockers | walls, self.diagonal, self.free & ~walls, self.reach)

    def without_walls(self, tiles: Iterable[Tile]) -> "Survey":
        """The board as it would be with the walls on these tiles shot away."""
        holes = mask_of(self.free.shape, tiles) & self.blockers
        return Survey(self.blockers & ~holes, self.diagonal, self.free | holes, self.reach)
