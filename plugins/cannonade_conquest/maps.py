"""Conquest's maps."""

from collections.abc import Iterable, Mapping
from typing import Annotated

from pydantic import Field

from cannonade_conquest.castle import wall_in
from cannonade_conquest.scenery import Feature, scatter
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

Share = Annotated[float, Field(ge=0, le=1)]

_SHIFT_X, _SHIFT_Z = 3, 2
_APART, _FROM_EDGE, _FROM_MIDDLE = 5, 4, 5


class Castled(MapGenerator):
    """A map on which each seat starts with a walled castle."""

    castle: BuildingId = Field(default="castle", description="The castle.")
    wall: BuildingId = Field(default="wall", description="The blocks of its first ring.")

    def _objections(self, mode: ModeDef, catalog: Catalog, seats: int) -> Iterable[Objection]:
        if len(mode.seats) > seats:
            message = f"this map seats at most {seats}, and the mode has {len(mode.seats)} seats"
            yield Objection("", message, code="cannot-start")
        castle = catalog.of(BuildingDef).get(self.castle)
        if castle is not None and Role.CASTLE not in castle.roles:
            message = f"{castle.id} is no castle, so every seat would be out at once"
            yield Objection("castle", message, "give it [behaviours.castle]", "cannot-start")

    def _raise(self, match: Match, owner: int | None, centre: Tile) -> None:
        half = match.catalog.get(BuildingDef, self.castle).size // 2
        corner = centre[0] - half, centre[1] - half
        if owner is not None:
            wall_in(match, match.spawn(self.castle, owner, corner), self.wall)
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

    def check(self, entry: ModeDef, catalog: Catalog) -> Iterable[Objection]:
        return self._objections(entry, catalog, 4)

    def generate(self, match: Match) -> None:
        width, depth = match.board.shape
        quartered = len(match.seats) > 2

        def images(tile: Tile) -> list[Tile]:
            xs = (tile[0], width - 1 - tile[0]) if quartered else (tile[0],)
            return [(x, z) for x in xs for z in (tile[1], depth - 1 - tile[1])]

        castles = images((width // (4 if quartered else 2), depth // 4))
        for number, centre in enumerate(castles):
            self._raise(match, number if number < len(match.seats) else None, centre)
        last_x = width // 2 - _FROM_MIDDLE if quartered else width - 1 - _FROM_EDGE
        for share_x, share_z in self.neutrals:
            near_x, near_z = int(share_x * width), int(share_z * depth)
            sites = [
                (x, z)
                for x in range(near_x - _SHIFT_X, near_x + _SHIFT_X + 1)
                for z in range(near_z - _SHIFT_Z, near_z + _SHIFT_Z + 1)
                if _FROM_EDGE <= x <= last_x
                and _FROM_EDGE <= z <= depth // 2 - _FROM_MIDDLE
                and all(steps((x, z), other) >= _APART for other in castles)
            ]
            for centre in images(match.random("conquest/castles").choice(sites)) if sites else ():
                self._raise(match, None, centre)
                castles.append(centre)
        area = width // 2 if quartered else width, depth // 2
        scatter(match, self.terrain.values(), area, images, castles)


class Coast(Castled):
    """One castle in the middle, and the sea beyond a wavering shore."""

    shore: float = Field(
        default=0.75, ge=0.6, le=0.95, description="Where the sea begins, as a share of the depth."
    )

    def check(self, entry: ModeDef, catalog: Catalog) -> Iterable[Objection]:
        return self._objections(entry, catalog, 1)

    def generate(self, match: Match) -> None:
        width, depth = match.board.shape
        self._raise(match, 0, (width // 2, depth // 2))
        chance, drift = match.random("conquest/shore"), 0
        for x in range(width):
            if x % 2:
                drift = max(-1, min(1, drift + chance.integer(-1, 1)))
            column = [(x, z) for z in range(min(int(self.shore * depth) + drift, depth - 1), depth)]
            match.board.set_terrain([t for t in column if not match.entities.at(t)], Terrain.WATER)
