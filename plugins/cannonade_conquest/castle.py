"""The castle."""

from pydantic import Field

from cannonade_core.api import Behaviour, BuildingId, Entity, Match, Removed, Role, Tile, outline


class Castle(Behaviour):
    """Is held, captured and ruined, and lets its holder build nearby."""

    roles = (Role.CASTLE, Role.ANCHORS)

    ruin: BuildingId = Field(default="ruin", description="What it leaves when shot or burned.")

    def on_removed(self, entity: Entity, match: Match, event: Removed) -> None:
        if event.cause in ("destroyed", "burned") and match.fits(self.ruin, entity.tile):
            match.spawn(self.ruin, None, entity.tile, turns=entity.turns)


def wall_in(match: Match, castle: Entity, wall: str, yard: int = 0) -> None:
    """Ring a castle with its holder's walls wherever they fit, with a yard if there is room."""
    rings = (ring_of(castle, width) for width in range(yard, 0, -1))
    whole = (ring for ring in rings if all(match.fits(wall, tile) for tile in ring))
    for tile in next(whole, ring_of(castle, 0)):
        if match.fits(wall, tile):
            match.spawn(wall, castle.owner, tile, parts=0)


def ring_of(castle: Entity, yard: int) -> list[Tile]:
    """The tiles of the square ring that leaves so many tiles between itself and a castle."""
    (x, z), out = castle.tile, yard + 1
    return list(outline((x - out, z - out), castle.size + 2 * out))
