"""An index of the entities that want to know of changes near them."""

from collections.abc import Iterator

from cannonade_core.sim.values.space import Tile

_CELL = 8
_WIDEST = 24
_EVERYWHERE = (-1, -1)


class Watchers:
    """Entities' ids by the coarse cells that their reach touches. It may name too many."""

    def __init__(self) -> None:
        self._cells: dict[Tile, set[int]] = {}

    def add(self, entity: int, corner: Tile | None, size: int, radius: int) -> None:
        """Enter an entity. One without a fixed `corner` is named for every place."""
        is_local = corner is not None and radius <= _WIDEST
        for cell in _cells(corner, size, radius) if corner and is_local else (_EVERYWHERE,):
            self._cells.setdefault(cell, set()).add(entity)

    def near(self, corner: Tile, size: int) -> list[int]:
        """Those whose reach may touch a square, oldest first."""
        found: set[int] = set()
        for cell in (_EVERYWHERE, *_cells(corner, size, 0)):
            found.update(self._cells.get(cell, ()))
        return sorted(found)

    def forget(self, entity: int, corner: Tile, size: int) -> None:
        """Stop naming an entity for a square."""
        for cell in (_EVERYWHERE, *_cells(corner, size, 0)):
            self._cells.get(cell, set()).discard(entity)


def _cells(corner: Tile, size: int, radius: int) -> Iterator[Tile]:
    xs, zs = (range(max(0, c - radius) // _CELL, (c + size + radius) // _CELL + 1) for c in corner)
    return ((x, z) for x in xs for z in zs)
