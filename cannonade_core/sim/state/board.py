"""The board of a match, as arrays. Every array is indexed by a tile, `[x, z]`."""

import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterable
from copy import copy
from hashlib import sha256
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cannonade_core.sim.mechanics.state import ReadOnlyError
from cannonade_core.sim.state.codec import Codec, Context, typed
from cannonade_core.sim.values.grids import NOBODY, Mask, Owners, Terrain
from cannonade_core.sim.values.limits import MOST_LAYERS, LimitReached
from cannonade_core.sim.values.space import Tile, square

_CRATER_STAGES = (1, 25, 50)
_SAVED_GRIDS = ("terrain", "scars", "burning")
# These follow from the entities.
_DERIVED_GRIDS = ("occupant", "owners", "walls", "blocked")


class Board:
    """The tiles, and what stands on them. Read the arrays freely; change them through methods.

    `revision` grows whenever terrain, a building or a layer changes.
    """

    __slots__ = (
        *("width", "depth", "shape", "revision", "_blockers", "_layers"),
        *_SAVED_GRIDS,
        *_DERIVED_GRIDS,
    )

    def __init__(self, width: int, depth: int) -> None:
        self.width, self.depth = self.shape = (width, depth)
        self.revision = 0
        self.terrain = np.zeros(self.shape, np.uint8)
        self.occupant = np.zeros(self.shape, np.int32)
        """The id of the building on each tile, or 0."""
        self.owners: Owners = np.full(self.shape, NOBODY, np.int8)
        """The owner of that building."""
        self.walls: Owners = np.full(self.shape, NOBODY, np.int8)
        """Its owner, if it seals."""
        self.blocked = np.zeros(self.shape, np.int16)
        """Internal: how many units that block building are on each tile, or heading for it."""
        self.scars = np.zeros(self.shape, np.int32)
        """The damage that the ground has taken."""
        self.burning = np.zeros(self.shape, np.int32)
        """The tick at which each tile stops burning."""
        self._blockers = 0
        self._layers: dict[str, NDArray[np.int32]] = {}

    def __copy__(self) -> "Board":
        twin = object.__new__(Board)
        for name in self.__slots__:
            value = getattr(self, name)
            setattr(twin, name, value.copy() if isinstance(value, np.ndarray | dict) else value)
        return twin

    def __contains__(self, tile: Tile) -> bool:
        """`tile in board` says whether a tile is on it."""
        return 0 <= tile[0] < self.width and 0 <= tile[1] < self.depth

    def vacant(self, tick: int) -> Mask:
        """Land that has no building or blocking unit on it, and is not burning."""
        vacant: Mask = (self.terrain == 0) & (self.occupant == 0) & (self.burning <= tick)
        if self._blockers:
            vacant &= self.blocked == 0
        return vacant

    def craters(self) -> NDArray[np.intp]:
        """The crater stage of each tile, from 0 to 3."""
        return np.searchsorted(_CRATER_STAGES, self.scars, side="right")

    def set_terrain(self, tiles: Iterable[Tile], terrain: Terrain) -> None:
        """Change what tiles are made of. Those off the board are skipped."""
        for tile in tiles:
            if tile in self:
                self.terrain[tile] = terrain
                self.scars[tile] = 0
        self.revision += 1

    def scar(self, tile: Tile, damage: int) -> None:
        """Add to the damage of a land tile."""
        if tile in self and not self.terrain.item(tile):
            self.scars[tile] = min(self.scars.item(tile) + damage, 1_000_000)

    def ignite(self, tile: Tile, until: int) -> None:
        """Have a land tile burn until a tick."""
        if tile in self and not self.terrain.item(tile):
            self.burning[tile] = max(self.burning.item(tile), until)

    def layer(self, name: str) -> NDArray[np.int32]:
        """A grid of a plugin's own, read-only, and `NOBODY` all over until it is set."""
        if name in self._layers:
            return self._layers[name]
        return np.broadcast_to(np.int32(NOBODY), self.shape)

    def set_layer(self, name: str, values: NDArray[np.integer] | Mask) -> None:
        """Store a grid of whole numbers as part of the match's state."""
        if not self.terrain.flags.writeable:
            raise ReadOnlyError
        if name not in self._layers and len(self._layers) >= MOST_LAYERS:
            raise LimitReached(f"a board has at most {MOST_LAYERS} layers")
        layer = np.array(np.broadcast_to(values, self.shape), np.int32)
        layer.flags.writeable = False
        self._layers[str(name)] = layer
        self.revision += 1

    def _set_writable(self, writable: bool) -> None:
        for name in _SAVED_GRIDS + _DERIVED_GRIDS:
            getattr(self, name).setflags(writable)

    @classmethod
    def _codec(cls) -> Codec:
        def encode(board: Board, context: Context) -> dict[str, Any]:
            data: dict[str, Any] = {n: _packed(getattr(board, n), context) for n in _SAVED_GRIDS}
            return data | {"layers": {n: _packed(g, context) for n, g in board._layers.items()}}

        def decode(data: Any, context: Context) -> Board:
            board = context.board = cls(context.scope.width, context.scope.depth)
            for name in _SAVED_GRIDS:
                grid = _unpacked(typed(data, dict)[name], board.shape)
                if grid.min() < 0 or (name == "terrain" and grid.max() > max(Terrain)):
                    raise ValueError(f"the board's {name} is out of range")
                getattr(board, name)[:] = grid
            for name, text in typed(data["layers"], dict).items():
                board.set_layer(name, _unpacked(text, board.shape))
            return board

        def copied(board: Board, context: Context) -> Board:
            twin = context.board = copy(board)
            return twin

        return Codec(decode, encode, copied)

    def _is_clear(self, corner: Tile, size: int) -> bool:
        for x, z in (corner,) if size == 1 else square(corner, size):
            is_on_board = 0 <= x < self.width and 0 <= z < self.depth
            if not is_on_board or self.occupant.item(x, z) or self.terrain.item(x, z):
                return False
        return True

    def _block(self, tile: Tile, change: int) -> None:
        self.blocked[tile] += change
        self._blockers += change
        self.revision += 1

    def _fill(self, corner: Tile, size: int, entity: int, owner: int | None, seals: bool) -> None:
        where = area(corner, size)
        seat = NOBODY if owner is None else owner
        self.occupant[where] = entity
        self.owners[where] = seat
        self.walls[where] = seat if seals else NOBODY
        self.revision += 1


def area(corner: Tile, size: int) -> Tile | tuple[slice, slice]:
    """The index of a square of tiles in a grid."""
    x, z = corner
    return corner if size == 1 else (slice(x, x + size), slice(z, z + size))


def _packed(grid: NDArray[Any], context: Context) -> str:
    raw = np.asarray(grid, "<i4").tobytes()
    return sha256(raw).hexdigest() if context.canonical else b64encode(zlib.compress(raw)).decode()


def _unpacked(text: Any, shape: tuple[int, int]) -> NDArray[np.int32]:
    packed = b64decode(typed(text, str), validate=True)
    raw = zlib.decompressobj().decompress(packed, 4 * shape[0] * shape[1] + 1)
    return np.frombuffer(raw, "<i4").reshape(shape)
