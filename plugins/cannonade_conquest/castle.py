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


def wall_in(match: Match, castle: Entity, wall: str) -> None:
    """Ring a castle with its holder's walls, wherever they fit."""
    for tile in ring_of(castle.tile, castle.size):
        if match.fits(wall, tile):
            match.spawn(wall, castle.owner, tile, parts=0)


def ring_of(corner: Tile, size: int) -> list[Tile]:
    """The tiles that hug a square."""
    return list(outline((corner[0] - 1, corner[1] - 1), size + 2))
