"""The effect `terrain`."""

from typing import Literal

from pydantic import Field

from cannonade_base_effects.effects.parameters import Lasting
from cannonade_core.api import Cause, Match, Terrain, Tile


class ChangeTerrain(Lasting):
    """Changes each tile that has no building. With `seconds` or `rounds` it is then undone."""

    becomes: Literal["land", "water", "hole", "burning"] = Field(
        description="What the tile turns into. Only land burns, and `land` puts a fire out."
    )

    def on_tile(self, tile: Tile, cause: Cause, match: Match) -> None:
        burning = self.becomes == "burning"
        if burning and match.board.terrain.item(tile) != Terrain.LAND:
            return
        terrain = Terrain.LAND if burning else Terrain[self.becomes.upper()]
        match.reshape(tile, terrain, burning=burning, seconds=self.seconds, rounds=self.rounds)
