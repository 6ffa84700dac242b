"""What the parts of one match share, so that each can check a change made to it."""

from dataclasses import dataclass, field
from operator import index

from cannonade_core.sim.mechanics.state import ReadOnlyError, ReadOnlyState, Stored, plain
from cannonade_core.sim.values.space import Tile

_MOST_COPIES = 2000


@dataclass(slots=True)
class Scope:
    """A match's number of seats and size of board, and whether it is only being looked at."""

    seats: int
    width: int
    depth: int
    read_only: bool = False
    copies: dict[int, Stored] = field(default_factory=dict, compare=False, repr=False)
    """What `read_only_copy` has made. Each serves for as long as it equals its original."""

    def require_writable(self) -> None:
        """Raise `ReadOnlyError` while the match is being looked at."""
        if self.read_only:
            raise ReadOnlyError

    def read_only_copy(self, stored: Stored) -> Stored:
        """A mechanic's stored state, as it may be seen while the match is being looked at."""
        copy = self.copies.get(id(stored))
        if copy is None or copy != stored:
            if len(self.copies) >= _MOST_COPIES:
                self.copies.clear()
            copy = self.copies[id(stored)] = ReadOnlyState(plain(stored))
        return copy

    def checked_tile(self, tile: Tile) -> Tile:
        """A tile that a mod gave. Raises unless it is two whole numbers, and on the board."""
        try:
            x, z = tile
            if type(x) is not int or type(z) is not int:
                x, z = index(x), index(z)
        except (TypeError, ValueError):
            raise TypeError(f"a tile is two whole numbers, (x, z), and not {tile!r}") from None
        if not (0 <= x < self.width and 0 <= z < self.depth):
            raise ValueError(f"the tile {(x, z)} is off the board")
        return x, z

    def checked_owner(self, owner: int | None) -> int | None:
        """An owner that a mod gave. Raises unless it is None or the number of a seat."""
        if owner is None or (type(owner) is int and 0 <= owner < self.seats):
            return owner
        if not hasattr(owner, "__index__"):
            given = type(owner).__name__
            raise TypeError(f"a seat is given as its number, such as entity.owner, not as {given}")
        if not 0 <= index(owner) < self.seats:
            raise ValueError(f"there is no seat {owner}")
        return index(owner)
