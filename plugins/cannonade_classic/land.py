"""Home ground, the flood from the board's edge, and territory."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from cannonade_core.api import NOBODY, Entity, Figure, Mask, Match, Owners, Role, Terrain, regions
from cannonade_core.unstable import HOME_LAYER, BitGrid

_HOME, _TERRITORY = "classic:home", "classic:territory"


@dataclass(frozen=True, slots=True)
class Flood:
    """What the flood reaches and misses. `enclosed` has castles and guns, and no walls."""

    flooded: Mask
    enclosed: Mask


def share_out(match: Match) -> None:
    """Give each seat its home ground, and clear all territory."""
    board, castles = match.board, match.entities.with_role(Role.CASTLE)
    drawn = board.layer(HOME_LAYER).astype(np.int8)
    board.set_layer(_HOME, nearest_homes(board.terrain == Terrain.LAND, castles, drawn))
    board.set_layer(_TERRITORY, np.full(board.shape, NOBODY))


def nearest_homes(land: Mask, castles: Iterable[Entity | Figure], drawn: Owners) -> Owners:
    """Whose each tile of land is: as `drawn`, else the seat's with its bank's nearest castle."""
    banks = regions(land, diagonal=False)
    x, z = np.indices((land.shape[0], land.shape[1]), np.int32, sparse=True)
    owners = np.full(land.shape, NOBODY, np.int8)
    least = np.full(land.shape, np.iinfo(np.int32).max, np.int32)
    for castle in castles:
        if castle.owner is not None:
            # In half tiles, so that an even castle's middle is a whole number.
            dx = 2 * (x - castle.tile[0]) + 1 - castle.size
            dz = 2 * (z - castle.tile[1]) + 1 - castle.size
            away, same_bank = dx * dx + dz * dz, banks == banks[castle.tile]
            owners[same_bank & (away == least) & (owners != castle.owner)] = NOBODY
            nearer = same_bank & (away < least)
            owners[nearer] = castle.owner
            np.copyto(least, away, where=nearer)
    np.copyto(owners, drawn, where=land & (drawn != NOBODY))
    return owners


def home(seat: int, match: Match) -> Mask:
    """The ground on which a seat may build. Once it is out there is none."""
    if match.seats[seat].out:
        return np.zeros(match.board.shape, np.bool_)
    ground: Mask = match.board.layer(_HOME) == seat
    return ground


def territory(seat: int, match: Match) -> Mask:
    """What a seat enclosed at the last settlement."""
    held: Mask = match.ground() == seat
    return held


def holders(match: Match) -> Owners:
    """The seat in whose territory each tile lies."""
    return match.board.layer(_TERRITORY).astype(np.int8)


def held(entity: Entity, match: Match) -> bool:
    """Whether a castle or a gun stands in its owner's territory."""
    return stands_on(entity, match.ground())


def stands_on(entity: Entity, ground: Owners) -> bool:
    """`held`, for a caller that asks about many and has `match.ground()` at hand."""
    holder = ground.item(entity.tile)
    # One on loan serves its new owner from wherever it served its old one.
    return bool(holder != NOBODY if entity.on_loan else holder == entity.owner)


def write_territory(match: Match) -> None:
    """Make each seat's territory what it encloses now."""
    owners = np.full(match.board.shape, NOBODY)
    for seat in match.seats:
        owners[flood(seat.index, match).enclosed & home(seat.index, match)] = seat.index
    match.board.set_layer(_TERRITORY, owners)


def sealing_water(water: Mask) -> Mask:
    """The water that stops the flood. On an island none does, or all of it would be walled in."""
    rim = np.concatenate([water[0], water[-1], water[1:-1, 0], water[1:-1, -1]])
    return np.zeros_like(water) if rim.mean() > 0.75 else water


def blockers(match: Match) -> Mask:
    """What stops the flood: water, and anyone's walls, castles and guns."""

    def find() -> Mask:
        board = match.board
        found: Mask = sealing_water(board.terrain.astype(np.bool_)) | (board.walls != NOBODY)
        return found | _footprints(match).mask

    return match.cached("classic:blockers", find).copy()


def flood(seat: int, match: Match) -> Flood:
    """Flood the board as it stands, up to what the rule set says seals for a seat."""
    grid, (flooded, enclosed) = BitGrid.of(match.board.shape), _flood_bits(seat, match)
    return Flood(grid.unpack(flooded), grid.unpack(enclosed))


def enclosed_bits(seat: int, match: Match) -> int:
    """The flood's `enclosed`, as a `BitGrid` set."""
    return _flood_bits(seat, match)[1]


def _flood_bits(seat: int, match: Match) -> tuple[int, int]:
    grid, sealing = BitGrid.of(match.board.shape), match.rules.sealing(seat, match)
    blocked, diagonal = grid.pack(sealing.blockers), sealing.diagonal

    def run() -> tuple[int, int]:
        flooded, footprints = grid.outside(blocked, diagonal=diagonal), _footprints(match)
        enclosed = grid.full ^ blocked ^ flooded | footprints.together
        if exposed := footprints.together & (grid.grown(flooded, diagonal=diagonal) | grid.rim):
            enclosed ^= sum([footprint for footprint in footprints.each if footprint & exposed])
        return flooded, enclosed

    return match.cached(("classic:flood", blocked, diagonal), run)


class _Footprints(NamedTuple):
    """The tiles under castles and guns, as `BitGrid` sets and as a mask."""

    each: set[int]
    together: int
    mask: Mask


def _footprints(match: Match) -> _Footprints:
    standing = match.entities.with_role(Role.CASTLE) + match.entities.with_role(Role.FIRES)

    def find() -> _Footprints:
        grid = BitGrid.of(match.board.shape)
        each = {grid.square(e.tile, e.size) for e in standing if not e.is_unit}
        return _Footprints(each, sum(each), grid.unpack(sum(each)))

    return match.cached("classic:footprints", find, stamp=tuple(standing))
