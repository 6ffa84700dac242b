"""The base class of map generators."""

from typing import TYPE_CHECKING

from cannonade_core.sim.mechanics.mechanic import Mechanic

if TYPE_CHECKING:
    from cannonade_core.sim.match import Match


class MapGenerator(Mechanic):
    """Fills the empty board before the rule set starts."""

    registry = "map_generators"

    def generate(self, match: "Match") -> None:
        """Set terrain and spawn buildings, drawing chance from `match.random`."""
