"""Conquest's maps."""

from collections.abc import Callable, Iterable, Mapping

import numpy as np
from pydantic import Field

from cannonade_conquest.castle import wall_in
from cannonade_conquest.parameters import Share
from cannonade_conquest.scenery import Feature, objections, scatter
from cannonade_core.api import (
    BuildingDef,
    BuildingId,
    Catalog,
    MapGenerator,
    Match,
    ModeDef,
    Objection,
    Role,
    Terrain,
    Tile,
    grown,
    steps,
    tiles_of,
)

_SHIFT_X, _SHIFT_Z = 3, 2
_APART, _FROM_EDGE, _FROM_MIDDLE = 5, 4, 5
# The tiles of bank between two changes in the width of a river.
_BAY = 3


class Castled(MapGenerator):
    """A map on which each seat starts with a walled castle."""

    castle: BuildingId = Field(default="castle", description="The castle.")
    wall: BuildingId = Field(default="wall", description="The blocks of its first ring.")
    yard: int = Field(
        default=0,
        ge=0,
        le=16,
        description="The tiles between a starting castle and its ring, as far as there is room.",
    )

    def _objections(self, mode: ModeDef, catalog: Catalog, seats: int) -> Iterable[Objection]:
        if len(mode.seats) > seats:
            message = f"this map seats at most {seats}, and the mode has {len(mode.seats)} seats"
            yield Objection("", message, code="cannot-start")
        castle = catalog.of(BuildingDef).get(self.castle)
        if castle is not None and Role.CASTLE not in castle.roles:
            message = f"{castle.id} is no castle, so every seat would be out at once"
            yield Objection("castle", message, "give it [behaviours.castle]", "cannot-start")

    def _place_castle(self, match: Match, owner: int | None, centre: Tile, yard: int = 0) -> None:
        half = match.catalog.get(BuildingDef, self.castle).size // 2
        corner = centre[0] - half, centre[1] - half
        if owner is not None:
            wall_in(match, match.spawn(self.castle, owner, corner), self.wall, yard)
        elif match.fits(self.castle, corner):
            match.spawn(self.castle, None, corner)


class Mirrored(Castled):
    """Equal halves for two seats, or equal quarters for three or four."""

    neutrals: tuple[tuple[Share, Share], ...] = Field(
        default=(),
        max_length=100,
        description="Where the first seat's neutral castles lie, roughly, as shares of the "
        "board's width and depth. One that does not fit is left out.",
    )
    terrain: Mapping[str, Feature] = Field(default={}, description="What stands in the way.")
    river: int = Field(
        default=0,
        ge=0,
        le=32,
        description="The least width of the water between the seats. Nobody can build across 2.",
    )

    def check(self, entry: ModeDef, catalog: Catalog) -> Iterable[Objection]:
        yield from self._objections(entry, catalog, 4)
        yield from objections(self.terrain, entry.width * entry.depth)
        castle = catalog.of(BuildingDef).get(self.castle)
        if castle is not None and self._room(entry, castle.size) < 0:
            yield Objection(
                "river" if self.river else "castle",
                f"a board of {entry.width} x {entry.depth} has no room for each seat's castle, "
                f"of size {castle.size}, and its ring",
                "use a larger board, a smaller castle or a narrower river",
                "cannot-start",
            )

    def generate(self, match: Match) -> None:
        width, depth = match.board.shape
        quartered = len(match.seats) > 2
        size = match.catalog.get(BuildingDef, self.castle).size
        yard = max(0, min(self.yard, self._room(match.mode, size)))

        def images(tile: Tile) -> list[Tile]:
            xs = (tile[0], width - 1 - tile[0]) if quartered else (tile[0],)
            return [(x, z) for x in xs for z in (tile[1], depth - 1 - tile[1])]

        homes = images((width // (4 if quartered else 2), depth // 4))
        for number, centre in enumerate(homes):
            self._place_castle(match, number if number < len(match.seats) else None, centre, yard)
        # Each castle's centre, and the tiles that its yard adds to what must stay clear round it.
        castles = dict.fromkeys(homes, yard)
        for share_x, share_z in self.neutrals:
            sites = self._sites(match, (int(share_x * width), int(share_z * depth)), castles)
            for centre in images(match.random("conquest/castles").choice(sites)) if sites else ():
                self._place_castle(match, None, centre)
                castles[centre] = 0
        if self.river:
            self._flood_river(match, images)
        area = width // 2 if quartered else width, depth // 2
        scatter(match, self.terrain.values(), area, images, castles)

    def _room(self, mode: ModeDef, size: int) -> int:
        """The widest yard that fits round every starting castle. Below 0, no ring fits."""
        sides = (mode.depth, mode.width) if len(mode.seats) > 2 else (mode.depth,)
        gaps = [(side - self.river) // 2 - 1 - side // 4 for side in sides]
        return min(*gaps, *[side // 4 for side in sides], mode.width // 2 - 1) - size // 2 - 1

    def _sites(self, match: Match, near: Tile, castles: Mapping[Tile, int]) -> list[Tile]:
        """The centres near a tile at which a neutral castle has room."""
        width, depth = match.board.shape
        from_middle = _FROM_MIDDLE + max(0, self.river - 1) // 2
        last_x = width // 2 - from_middle if len(match.seats) > 2 else width - 1 - _FROM_EDGE
        close = [
            (c, yard) for c, yard in castles.items() if steps(near, c) < _APART + yard + _SHIFT_X
        ]
        return [
            (x, z)
            for x in range(near[0] - _SHIFT_X, near[0] + _SHIFT_X + 1)
            for z in range(near[1] - _SHIFT_Z, near[1] + _SHIFT_Z + 1)
            if _FROM_EDGE <= x <= last_x
            and _FROM_EDGE <= z <= depth // 2 - from_middle
            and all(steps((x, z), other) >= _APART + yard for other, yard in close)
        ]

    def _flood_river(self, match: Match, images: Callable[[Tile], list[Tile]]) -> None:
        """Put water between the halves or the quarters, with bays where nothing is near."""
        board, chance = match.board, match.random("conquest/river")
        water = np.zeros(board.shape, np.bool_)
        near_buildings = grown(grown(board.occupant != 0))
        views = [(water, near_buildings), (water.T, near_buildings.T)]
        for wet, taken in views if len(match.seats) > 2 else views[:1]:
            length, across = wet.shape
            bank, bay = (across - self.river) // 2, False
            wet[:, bank : across // 2 + 1] = True
            for along in range(length):
                bay = chance.random() < 0.5 if along % _BAY == 0 else bay
                wet[along, bank - 1] |= bay and not taken[along, bank - 1]
        width, depth = board.shape
        first = water[: (width + 1) // 2 if len(match.seats) > 2 else width, : (depth + 1) // 2]
        tiles = (image for tile in tiles_of(first) for image in images(tile))
        board.set_terrain([t for t in tiles if not board.occupant.item(t)], Terrain.WATER)


class Coast(Castled):
    """One castle in the middle, and the sea beyond a wavering shore."""

    shore: float = Field(
        default=0.75, ge=0.6, le=0.95, description="Where the sea begins, as a share of the depth."
    )

    def check(self, entry: ModeDef, catalog: Catalog) -> Iterable[Objection]:
        return self._objections(entry, catalog, 1)

    def generate(self, match: Match) -> None:
        width, depth = match.board.shape
        self._place_castle(match, 0, (width // 2, depth // 2), self.yard)
        chance, drift = match.random("conquest/shore"), 0
        for x in range(width):
            if x % 2:
                drift = max(-1, min(1, drift + chance.integer(-1, 1)))
            column = [(x, z) for z in range(min(int(self.shore * depth) + drift, depth - 1), depth)]
            match.board.set_terrain([t for t in column if not match.entities.at(t)], Terrain.WATER)
