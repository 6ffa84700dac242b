"""Whose ground is whose, and where a seat may build."""

import numpy as np
from numpy.typing import NDArray

from cannonade_core.api import NOBODY, Mask, Match, Owners, Role, Tile, rooms

# Each offset two steps from an anchor, after the tile between them, which must be empty.
_BEYOND = {
    (x, z): tuple(
        (dx, dz)
        for dx in range(-2, 3)
        for dz in range(-2, 3)
        if (int(dx / 2), int(dz / 2)) == (x, z)
    )
    for x in (-1, 0, 1)
    for z in (-1, 0, 1)
    if x or z
}


def held_ground(match: Match) -> Owners:
    """The seat whose walls alone close off each tile. Of nested rings the inner one wins."""
    board = match.board
    ground = np.full(board.shape, NOBODY, np.int8)
    enclosures = {seat.index: _rooms_of(seat.index, match) for seat in match.seats if not seat.out}
    enclosed = 0
    for seat, (_, inside) in enclosures.items():
        np.putmask(ground, inside, seat)
        enclosed += int(np.count_nonzero(inside))
    if np.count_nonzero(ground != NOBODY) < enclosed:
        from scipy.ndimage import find_objects

        # Rings cannot cross, so an inner room is the narrower one. Its area may well be larger.
        narrowest = np.full(board.shape, board.width + 1)
        for seat, (labels, inside) in enclosures.items():
            widths = [box[0].stop - box[0].start if box else 0 for box in find_objects(labels)]
            width = np.array([0, *widths])[labels]
            inner = inside & (width < narrowest)
            ground[inner], narrowest[inner] = seat, width[inner]
    return ground


def _rooms_of(seat: int, match: Match) -> tuple[NDArray[np.int32], Mask]:
    walls = match.board.walls == seat

    def flood() -> tuple[NDArray[np.int32], Mask]:
        labels = rooms(walls, diagonal=True)
        return labels, labels > 0

    return match.cached(("conquest/rooms", seat), flood, stamp=walls.tobytes())


def reach_of(seat: int, match: Match) -> Mask:
    """The tiles within two of a seat's anchors, with no structure on the tile between."""
    board = match.board
    ids = [anchor.id for anchor in match.entities.owned_by(seat, Role.ANCHORS)]
    is_anchor = np.zeros(max(ids, default=0) + 2, np.bool_)
    is_anchor[ids] = True
    # The board as one integer, a bit a tile, so that moving it all is a single shift. The two
    # spare bits after each column keep a shift from wrapping into the next.
    stride = board.depth + 2
    anchors = _bits(is_anchor.take(board.occupant, mode="clip"), stride)
    empty = _bits(board.occupant == 0, stride)
    reach = 0
    for (x, z), offsets in _BEYOND.items():
        beside = _shifted(anchors, x * stride + z)
        reach |= beside
        for dx, dz in offsets:
            reach |= _shifted(beside & empty, (dx - x) * stride + dz - z)
    count = (board.width + 3) * stride
    raw = np.frombuffer(reach.to_bytes(count // 8 + 1, "little"), np.uint8)
    grid = np.unpackbits(raw, count=count, bitorder="little").reshape(-1, stride)
    return grid[: board.width, : board.depth].astype(np.bool_)


def _bits(mask: Mask, stride: int) -> int:
    padded = np.zeros((len(mask), stride), np.bool_)
    padded[:, : mask.shape[1]] = mask
    return int.from_bytes(np.packbits(padded, bitorder="little").tobytes(), "little")


def _shifted(bits: int, by: int) -> int:
    return bits << by if by >= 0 else bits >> -by


def open_corners(seat: int, match: Match) -> tuple[Tile, ...]:
    """Free tiles through which a ring leaks, though its walls touch at their corners."""
    walls = match.board.walls == seat
    nearly = rooms(walls, diagonal=False) > 0
    leaking = nearly & (match.ground() == NOBODY)
    beside = np.zeros_like(leaking)
    for here, there in ((np.s_[1:], np.s_[:-1]), (np.s_[:-1], np.s_[1:])):
        beside[here, 1:] |= leaking[there, :-1]
        beside[here, :-1] |= leaking[there, 1:]
    gaps = beside & ~nearly & (match.board.occupant == 0)
    return tuple((int(x), int(z)) for x, z in np.argwhere(gaps))
