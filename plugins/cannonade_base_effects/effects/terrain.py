"""The effect `terrain`."""

from typing import Literal

from pydantic import Field

from cannonade_base_effects.effects.parameters import Lasting
from cannonade_core.api import Catalog, Cause, Match, Terrain, Text, Tile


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

    # Translators: in the book, after "it". {whom} is such as "itself" or "enemy guns".
    def in_words(self, whom: Text, catalog: Catalog) -> Text | None:
        words = {
            "land": Text("makes land of {whom}", whom=whom),
            "water": Text("floods {whom}", whom=whom),
            "hole": Text("digs a hole in {whom}", whom=whom),
            "burning": Text("sets fire to {whom}", whom=whom),
        }
        return self.for_its_time(words[self.becomes])
