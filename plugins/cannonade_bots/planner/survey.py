"""The board as one seat's builder sees it: as masks for mods, and as integers for speed."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from cannonade_bots.planner.grids import mask_of
from cannonade_core.api import Entity, Mask, Match, Tile
from cannonade_core.unstable import BitGrid


class BitSurvey:
    """A `Survey` whose sets of tiles are integers of `grid`. The planner works on these."""

    __slots__ = ("blockers", "diagonal", "exposed", "free", "grid", "outside", "reach", "yard")

    def __init__(self, grid: BitGrid, blockers: int, diagonal: bool, free: int, reach: int) -> None:
        self.grid, self.diagonal = grid, diagonal
        self.blockers, self.free, self.reach = blockers, free, reach
        self.outside = grid.outside(blockers, diagonal=diagonal)
        self.exposed = grid.grown(self.outside, diagonal=diagonal)
        self.yard = free ^ (free & self.outside)

    @staticmethod
    def of(seat: int, match: Match) -> "BitSurvey":
        """Ask the match's rule set."""
        rules, grid = match.rules, BitGrid.of(match.board.shape)
        sealing = rules.sealing(seat, match)
        free, reach = grid.pack(rules.free_tiles(seat, match)), grid.pack(rules.reach(seat, match))
        return BitSurvey(grid, grid.pack(sealing.blockers), sealing.diagonal, free, reach)

    def under(self, entity: Entity) -> int:
        """The tiles under a building."""
        return self.grid.square(entity.tile, entity.size)

    def encloses(self, entity: Entity) -> bool:
        """Whether the flood keeps clear of a building."""
        return not self.exposed & self.grid.square(entity.tile, entity.size)

    def with_walls(self, walls: int) -> "BitSurvey":
        """The board as it would be with walls on these tiles."""
        free = self.free & ~walls
        return BitSurvey(self.grid, self.blockers | walls, self.diagonal, free, self.reach)

    def without_walls(self, tiles: int) -> "BitSurvey":
        """The board as it would be with the walls on these tiles shot away."""
        holes = tiles & self.blockers
        free = self.free | holes
        return BitSurvey(self.grid, self.blockers ^ holes, self.diagonal, free, self.reach)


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
        return cls._unpacked(BitSurvey.of(seat, match))

    @cached_property
    def outside(self) -> Mask:
        """The tiles that the flood from the board's edge reaches."""
        return self._bits.grid.unpack(self._bits.outside)

    @cached_property
    def exposed(self) -> Mask:
        """The tiles that the flood reaches or laps against."""
        return self._bits.grid.unpack(self._bits.exposed)

    @cached_property
    def yard(self) -> Mask:
        """The free tiles on closed ground."""
        return self._bits.grid.unpack(self._bits.yard)

    def encloses(self, entity: Entity) -> bool:
        """Whether the flood keeps clear of a building."""
        return self._bits.encloses(entity)

    def with_walls(self, tiles: Iterable[Tile]) -> "Survey":
        """The board as it would be with walls on these tiles. Reach stays as it is."""
        return self._unpacked(self._bits.with_walls(self._pack(tiles)))

    def without_walls(self, tiles: Iterable[Tile]) -> "Survey":
        """The board as it would be with the walls on these tiles shot away."""
        return self._unpacked(self._bits.without_walls(self._pack(tiles)))

    @cached_property
    def _bits(self) -> BitSurvey:
        grid = BitGrid.of(self.free.shape)
        blockers, free, reach = map(grid.pack, (self.blockers, self.free, self.reach))
        return BitSurvey(grid, blockers, self.diagonal, free, reach)

    def _pack(self, tiles: Iterable[Tile]) -> int:
        """Through a mask, so that a mod's tile that is off the board raises an error."""
        return self._bits.grid.pack(mask_of(self.free.shape, tiles))

    @classmethod
    def _unpacked(cls, bits: BitSurvey) -> "Survey":
        blockers, free, reach = map(bits.grid.unpack, (bits.blockers, bits.free, bits.reach))
        return cls(blockers, bits.diagonal, free, reach)
