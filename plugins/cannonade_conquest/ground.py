"""Whose ground is whose, and where a seat may build."""

import numpy as np

from cannonade_core.api import NOBODY, BuildingDef, Mask, Match, Owners, Role, Tile, rooms
from cannonade_core.unstable import BitGrid, grown, tiles_of

_INSIDE = "conquest:inside"
_AXES = ((1, 0), (0, 1))
_CORNERS = ((1, 1), (1, -1), (-1, 1), (-1, -1))


def held_ground(match: Match) -> Owners:
    """The seat whose walls alone close off each tile. Of nested rings the inner one wins."""
    board, grid = match.board, BitGrid.of(match.board.shape)
    enclosed = []
    for seat in match.seats:
        sealing = match.rules.sealing(seat.index, match)
        walls = 0 if seat.out else grid.pack(sealing.blockers)
        enclosed.append(grid.full ^ walls ^ grid.outside(walls, diagonal=sealing.diagonal))

    def paint() -> Owners:
        ground, taken = np.full(board.shape, NOBODY, np.int8), 0
        for seat, inside in enumerate(enclosed):
            if inside & taken:
                return _nested_ground(match)
            taken |= inside
            np.putmask(ground, grid.unpack(inside), seat)
        return ground

    # Most pieces close nothing.
    return match.cached("conquest/ground", paint, stamp=tuple(enclosed))


def _nested_ground(match: Match) -> Owners:
    """Rings cannot cross, so an inner room is the narrower one. Its area may well be larger."""
    from scipy.ndimage import find_objects

    board = match.board
    ground = np.full(board.shape, NOBODY, np.int8)
    narrowest = np.full(board.shape, board.width + 1)
    for seat in (seat.index for seat in match.seats if not seat.out):
        sealing = match.rules.sealing(seat, match)
        labels = rooms(sealing.blockers, diagonal=sealing.diagonal)
        widths = [box[0].stop - box[0].start if box else 0 for box in find_objects(labels)]
        width = np.array([0, *widths])[labels]
        inner = (labels > 0) & (width < narrowest)
        ground[inner], narrowest[inner] = seat, width[inner]
    return ground


def reach_of(seat: int, match: Match) -> Mask:
    """The tiles within two of a seat's anchors, with no structure on the tile between."""
    board, grid = match.board, BitGrid.of(match.board.shape)
    anchors = _anchors(seat, match, grid)
    empty, reach = grid.pack(board.occupant == 0), 0
    for dx, dz in _CORNERS:
        beside = grid.moved(anchors, dx, dz)
        reach |= beside | grid.moved(beside & empty, dx, dz)
    for dx, dz in _AXES:
        ahead, behind = grid.moved(anchors, dx, dz), grid.moved(anchors, -dx, -dz)
        beyond = grid.moved(ahead & empty, dx, dz) | grid.moved(behind & empty, -dx, -dz)
        reach |= ahead | behind | beyond | grid.moved(beyond, dz, dx) | grid.moved(beyond, -dz, -dx)
    return grid.unpack(reach)


def _anchors(seat: int, match: Match, grid: BitGrid) -> int:
    """The tiles under a seat's anchors."""

    def every_wall_anchors() -> bool:
        walls = (b for b in match.catalog.of(BuildingDef).values() if Role.SEALS in b.roles)
        return all(Role.ANCHORS in wall.roles for wall in walls)

    board, anchors = match.board, 0
    unsure = board.owners == seat
    # There are hundreds of walls, and this runs after every piece.
    if match.cached("conquest/walls anchor", every_wall_anchors, stamp=match.stock):
        walls = board.walls == seat
        anchors, unsure = grid.pack(walls), unsure ^ walls
    for building in map(match.entities.get, set(board.occupant[unsure].tolist())):
        if building and Role.ANCHORS in building.roles:
            anchors |= grid.square(building.tile, building.size)
    return anchors


def open_corners(seat: int, match: Match) -> tuple[Tile, ...]:
    """Free tiles through which a ring leaks, though its walls touch at their corners."""
    nearly = rooms(match.rules.sealing(seat, match).blockers, diagonal=False) > 0
    leaking = nearly & (match.ground() == NOBODY)
    beside = np.zeros_like(leaking)
    for here, there in ((np.s_[1:], np.s_[:-1]), (np.s_[:-1], np.s_[1:])):
        beside[here, 1:] |= leaking[there, :-1]
        beside[here, :-1] |= leaking[there, 1:]
    return tuple(tiles_of(beside & ~nearly & (match.board.occupant == 0)))


def remember_rings(match: Match) -> None:
    """Store what lies inside each seat's outermost walls, for `breaches` to compare with."""
    ground = match.ground()
    inside = ground.copy()
    for seat in match.seats:
        walls, held = match.board.walls == seat.index, ground == seat.index
        inside[walls & grown(held) & ~grown(~held & ~walls)] = seat.index
    match.board.set_layer(_INSIDE, inside)


def breaches(seat: int, match: Match) -> tuple[Tile, ...]:
    """The tiles where a seat's remembered rings have lost a wall, and let the flood in."""
    inside = match.board.layer(_INSIDE) == seat
    sealing = match.rules.sealing(seat, match)
    flooded = ~sealing.blockers & (match.ground() != seat)
    return tuple(tiles_of(grown(inside & flooded, diagonal=sealing.diagonal) & flooded & ~inside))
