"""Whose ground is whose, and where a seat may build."""

import numpy as np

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
    enclosures = [
        (seat.index, rooms(board.walls == seat.index, diagonal=True))
        for seat in match.seats
        if not seat.out
    ]
    inside = [labels > 0 for _, labels in enclosures]
    for (seat, _), mask in zip(enclosures, inside, strict=True):
        ground[mask] = seat
    if np.count_nonzero(ground != NOBODY) < sum(map(np.count_nonzero, inside)):
        from scipy.ndimage import find_objects

        # Rings cannot cross, so an inner room is the narrower one. Its area may well be larger.
        narrowest = np.full(board.shape, board.width + 1)
        for (seat, labels), mask in zip(enclosures, inside, strict=True):
            widths = [box[0].stop - box[0].start if box else 0 for box in find_objects(labels)]
            width = np.array([0, *widths])[labels]
            inner = mask & (width < narrowest)
            ground[inner], narrowest[inner] = seat, width[inner]
    return ground


def reach_of(seat: int, match: Match) -> Mask:
    """The tiles within two of a seat's anchors, with no structure on the tile between."""
    board = match.board
    width, depth = board.shape
    anchors = np.zeros((width + 4, depth + 4), np.bool_)
    for anchor in match.entities.owned_by(seat, Role.ANCHORS):
        x, z = anchor.tile
        if anchor.size == 1:
            anchors[x + 2, z + 2] = True
        else:
            anchors[x + 2 : x + 2 + anchor.size, z + 2 : z + 2 + anchor.size] = True
    reach = np.zeros_like(anchors)
    empty = board.occupant == 0

    def moved(grid: Mask, dx: int, dz: int) -> Mask:
        return grid[2 + dx : 2 + dx + width, 2 + dz : 2 + dz + depth]

    for (x, z), offsets in _BEYOND.items():
        beside = moved(anchors, -x, -z)
        moved(reach, 0, 0)[...] |= beside
        between = beside & empty
        for dx, dz in offsets:
            moved(reach, dx - x, dz - z)[...] |= between
    return moved(reach, 0, 0)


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
