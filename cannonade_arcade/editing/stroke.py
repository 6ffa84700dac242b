"""A drag across the board, as the tiles that it paints."""

from collections.abc import Iterator
from math import dist

from cannonade_core.api import Tile

# A click that trembles must not go on to what its first tile hid.
_DRAG_FROM = 6


class Stroke:
    """One press of a mouse button. It comes to each tile once."""

    def __init__(self, button: str, pointer: tuple[float, float], tile: Tile) -> None:
        self.button = button
        self._began: tuple[float, float] | None = pointer
        self._tile = tile
        self._visited = {tile}

    def move_to(self, pointer: tuple[float, float], tile: Tile) -> Iterator[Tile]:
        """The new tiles on the way, each beside the last, so that a quick drag still seals."""
        if self._began is not None and dist(self._began, pointer) < _DRAG_FROM:
            return
        (x, z), self._tile, self._began = self._tile, tile, None
        across, along = abs(tile[0] - x), abs(tile[1] - z)
        while (x, z) != tile:
            # Step on the axis that has the greater share of its way still to go.
            if (2 * abs(tile[0] - x) - 1) * along >= (2 * abs(tile[1] - z) - 1) * across and (
                x != tile[0]
            ):
                x += 1 if tile[0] > x else -1
            else:
                z += 1 if tile[1] > z else -1
            if (x, z) not in self._visited:
                self._visited.add((x, z))
                yield x, z
