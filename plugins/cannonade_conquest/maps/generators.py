"""Conquest's maps."""

from collections.abc import Iterable, Mapping

import numpy as np
from pydantic import Field

from cannonade_conquest.castle import wall_in
from cannonade_conquest.maps import waters
from cannonade_conquest.maps.scenery import Feature, objections, scatter
from cannonade_conquest.maps.waters import Lakes, Symmetry
from cannonade_conquest.parameters import Share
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
    steps,
)
from cannonade_core.unstable import grown, tiles_of

_SHIFT_X, _SHIFT_Z = 3, 2
_APART, _FROM_EDGE, _FROM_MIDDLE = 5, 4, 5
# The dry tiles that coasts and lakes leave round a starting ring, and round a neutral castle.
_DRY_RING, _DRY_NEUTRAL = 2, 2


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
    bends: int = Field(
        default=0,
        ge=0,
        le=16,
        description="How far the river between two seats winds from the middle. With bends, the "
        "second half is the first one turned about, and not its mirror image.",
    )
    coast: int = Field(
        default=0,
        ge=0,
        le=32,
        description="How far the sea may come in from the board's edge. The castles move in by "
        "half of that.",
    )
    lakes: Lakes = Field(default=Lakes(), description="Waters inland.")

    @property
    def has_water(self) -> bool:
        """Internal: whether it asks for a river, a coast or lakes."""
        return bool(self.river or self.coast or self.lakes.count)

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
        turned = bool(self.river and self.bends) and not quartered
        symmetry = Symmetry(width, depth, quartered, turned)
        size = match.catalog.get(BuildingDef, self.castle).size
        yard = max(0, min(self.yard, self._room(match.mode, size)))
        homes = symmetry.images(self._tile(match.mode, 0.25 if quartered else 0.5, 0.25))
        for number, centre in enumerate(homes):
            self._place_castle(match, number if number < len(match.seats) else None, centre, yard)
        # Each castle's centre, and the tiles that its yard adds to what must stay clear round it.
        castles = dict.fromkeys(homes, yard)
        for shares in self.neutrals:
            if sites := self._sites(match, self._tile(match.mode, *shares), castles):
                for centre in symmetry.images(match.random("conquest/castles").choice(sites)):
                    self._place_castle(match, None, centre)
                    castles[centre] = 0
        if self.has_water:
            self._flood(match, symmetry, castles, size)
        scatter(match, self.terrain.values(), symmetry.part, symmetry.images, castles)

    def _margin(self, mode: ModeDef) -> int:
        """The tiles along each edge that castles leave to the sea."""
        return min(self.coast // 2, min(mode.width, mode.depth) // 12)

    def _tile(self, mode: ModeDef, share_x: float, share_z: float) -> Tile:
        margin = self._margin(mode)
        width, depth = mode.width - 2 * margin, mode.depth - 2 * margin
        return margin + int(share_x * width), margin + int(share_z * depth)

    def _room(self, mode: ModeDef, size: int) -> int:
        """The widest yard that fits round every starting castle. Below 0, no ring fits."""
        x, z = self._tile(mode, 0.25, 0.25)
        sides = [(mode.depth, z), (mode.width, x)][: 2 if len(mode.seats) > 2 else 1]
        gaps = [min(home, (side - self.river) // 2 - 1 - home) for side, home in sides]
        return min(*gaps, mode.width // 2 - 1) - size // 2 - 1

    def _sites(self, match: Match, near: Tile, castles: Mapping[Tile, int]) -> list[Tile]:
        """The centres near a tile at which a neutral castle has room."""
        width, depth = match.board.shape
        from_middle = _FROM_MIDDLE + max(0, self.river - 1) // 2
        from_edge = _FROM_EDGE + self._margin(match.mode)
        last_x = width // 2 - from_middle if len(match.seats) > 2 else width - 1 - from_edge
        close = [
            (c, yard) for c, yard in castles.items() if steps(near, c) < _APART + yard + _SHIFT_X
        ]
        return [
            (x, z)
            for x in range(near[0] - _SHIFT_X, near[0] + _SHIFT_X + 1)
            for z in range(near[1] - _SHIFT_Z, near[1] + _SHIFT_Z + 1)
            if from_edge <= x <= last_x
            and from_edge <= z <= depth // 2 - from_middle
            and all(steps((x, z), other) >= _APART + yard for other, yard in close)
        ]

    def _flood(
        self, match: Match, symmetry: Symmetry, castles: Mapping[Tile, int], size: int
    ) -> None:
        """Lay out the river, the coast and the lakes, with room left to build round each castle."""
        board = match.board
        built = symmetry.greatest(board.occupant != 0)
        dry, water = built.copy(), np.zeros_like(built)
        for centre, yard in castles.items():
            out = yard + 1 + _DRY_RING if yard else _DRY_NEUTRAL
            dry |= waters.near(centre, size // 2 + out, board.shape)
        if self.coast:
            water |= waters.coast(self.coast, symmetry, match.random("conquest/coast")) & ~dry
        if self.river:
            bends, chance = self.bends * symmetry.turned, match.random("conquest/river")
            water |= waters.river(self.river, bends, grown(grown(built)), symmetry, chance)
        room = ~dry & ~grown(water)
        lakes = waters.lakes(self.lakes, room, symmetry, match.random("conquest/lakes"))
        choices = [
            wet | waters.without_scraps(wet & ~built, castles) & ~dry
            for wet in (water | lakes, water)
        ]
        # Lakes that would cut a castle off are left out.
        water = min(choices, key=lambda wet: waters.banks(wet & ~built, castles))
        board.set_terrain(tiles_of(water & ~built), Terrain.WATER)


class Coast(Castled):
    """One castle in the middle, and the sea beyond a wavering shore."""

    shore: float = Field(
        default=0.75, ge=0.6, le=0.95, description="Where the sea begins, as a share of the depth."
    )
    inland: int = Field(
        default=0, ge=0, le=256, description="How far the castle stands back from the middle."
    )
    outposts: bool = Field(
        default=False, description="Whether a neutral castle stands on either side of it."
    )

    def check(self, entry: ModeDef, catalog: Catalog) -> Iterable[Objection]:
        return self._objections(entry, catalog, 1)

    def generate(self, match: Match) -> None:
        width, depth = match.board.shape
        row = depth // 2 - self.inland
        self._place_castle(match, 0, (width // 2, max(row, 2)), self.yard)
        places = match.random("conquest/outposts")
        for x in (width // 6, width - 1 - width // 6) if self.outposts else ():
            self._place_castle(match, None, (x, max(row + places.integer(-3, 1), 2)))
        chance, drift = match.random("conquest/shore"), 0
        for x in range(width):
            if x % 2:
                drift = max(-1, min(1, drift + chance.integer(-1, 1)))
            column = [(x, z) for z in range(min(int(self.shore * depth) + drift, depth - 1), depth)]
            match.board.set_terrain([t for t in column if not match.entities.at(t)], Terrain.WATER)
