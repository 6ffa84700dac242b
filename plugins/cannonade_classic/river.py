"""Classic's map: two banks of a river, each a half turn of the other."""

from collections.abc import Iterator

import numpy as np
from pydantic import Field

from cannonade_core.api import (
    BuildingDef,
    BuildingId,
    Catalog,
    MapGenerator,
    Match,
    ModeDef,
    Objection,
    Role,
    Stream,
    Terrain,
    Tile,
    steps,
)

_ROWS_A_BEND = 6
_SITES_COMPARED = 6


class River(MapGenerator):
    """A winding river from top to bottom, with the same castles on either bank."""

    width: int = Field(default=4, ge=2, le=64, description="The river's width, in tiles.")
    winding: int = Field(default=2, ge=0, le=3, description="How far it strays from the middle.")
    castle: BuildingId = Field(default="castle", description="What stands on the banks.")
    castles: int = Field(default=4, ge=1, le=64, description="How many stand on each.")
    clearing: int = Field(
        default=8, ge=4, le=32, description="The side of the clear land round each castle."
    )
    margin: int = Field(default=2, ge=0, le=64, description="From a clearing to the board's edge.")

    def check(self, entry: ModeDef, catalog: Catalog) -> Iterator[Objection]:
        castle = catalog.get(BuildingDef, self.castle)
        if len(entry.seats) != 2:
            yield Objection("", f"a river has 2 banks, but the mode has {len(entry.seats)} seats")
        if Role.CASTLE not in castle.roles:
            yield Objection("castle", f"{castle.id} is no castle")
        if castle.size + 2 > self.clearing:
            yield Objection("clearing", f"a clearing must be at least {castle.size + 2} wide")
        elif (room := len(self._grid(entry, castle.size))) < self.castles:
            yield Objection(
                "castles",
                f"a board of {entry.width} x {entry.depth} has room for {room} of the "
                f"{self.castles} castles on a bank",
                "use a larger board or fewer castles",
            )

    def generate(self, match: Match) -> None:
        board, chance = match.board, match.random("classic:river")
        shore = self._shore(board.width, board.depth, chance)
        west = np.arange(board.width)[:, None] < np.array(shore)
        water = np.argwhere(~west & ~west[::-1, ::-1]).tolist()
        board.set_terrain(((x, z) for x, z in water), Terrain.WATER)
        size = match.catalog.get(BuildingDef, self.castle).size
        clearings = self._scatter(shore, size, chance)
        if len(clearings) < self.castles:
            clearings = chance.shuffled(self._grid(match.mode, size))[: self.castles]
        inset = (self.clearing - size) // 2
        for x, z in clearings:
            match.spawn(self.castle, 0, (x + inset, z + inset))
            across = board.width - size - x - inset, board.depth - size - z - inset
            match.spawn(self.castle, 1, across)

    def _shore(self, width: int, depth: int, chance: Stream) -> list[int]:
        """The width of the west bank in each row."""
        side, here, bends = chance.choice((-1, 1)), 0, list[int]()
        while len(bends) < depth // 2:
            there = side * chance.integer(min(1, self.winding), self.winding)
            for row in range(1, _ROWS_A_BEND + 1):
                bends.append(round(here + (there - here) * row / _ROWS_A_BEND))
            side, here = -side, there
        half = bends[: depth // 2]
        strays = [-stray for stray in reversed(half)] + [0] * (depth % 2) + half
        return [(width - self.width) // 2 + stray for stray in strays]

    def _scatter(self, shore: list[int], size: int, chance: Stream) -> list[Tile]:
        """The corners of clearings that lie well apart. Bad luck may give too few."""
        open_sites = np.zeros((len(shore), max(1, *shore)), np.bool_)
        for z in range(self.margin, len(shore) - self.margin - self.clearing + 1):
            beyond = min(shore[z : z + self.clearing]) - self.clearing + 1
            open_sites[z, self.margin : max(0, beyond)] = True
        zs, xs = open_sites.nonzero()
        chosen: list[Tile] = []
        while len(xs) and len(chosen) < self.castles:
            picks = [chance.choice(range(len(xs))) for _ in range(_SITES_COMPARED)]
            offers = [(xs.item(n), zs.item(n)) for n in picks]
            best = max(offers, key=lambda site: min((steps(site, c) for c in chosen), default=0))
            chosen.append(best)
            apart = np.maximum(abs(xs - best[0]), abs(zs - best[1])) >= self._spacing(size)
            xs, zs = xs[apart], zs[apart]
        return chosen

    def _grid(self, mode: ModeDef, size: int) -> list[Tile]:
        """The corners of clearings that fit however the river winds."""
        bank, step = (mode.width - self.width) // 2 - self.winding, self._spacing(size)
        return [
            (x, z)
            for z in range(self.margin, mode.depth - self.margin - self.clearing + 1, step)
            for x in range(self.margin, bank - self.clearing + 1, step)
        ]

    def _spacing(self, size: int) -> int:
        """The least distance between clearings at which no castle touches another's wall."""
        return (self.clearing + size + 1) // 2 + 1
