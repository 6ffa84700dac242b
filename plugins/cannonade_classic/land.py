"""Home ground, the flood from the board's edge, and territory."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from cannonade_core.api import NOBODY, BitGrid, Entity, Mask, Match, Owners, Role, Terrain, regions

_HOME, _TERRITORY = "classic:home", "classic:territory"


@dataclass(frozen=True, slots=True)
class Survey:
    """What the flood would find now. `enclosed` has footprints and no walls."""

    flooded: Mask
    enclosed: Mask


def share_out(match: Match) -> None:
    """Fix home ground: land is the seat's whose castle is the nearest on the same bank."""
    board = match.board
    banks = regions(board.terrain == Terrain.LAND, diagonal=False)
    x, z = np.indices(board.shape)
    owners, least = np.full(board.shape, NOBODY), np.full(board.shape, np.iinfo(np.int64).max)
    for castle in match.entities.with_role(Role.CASTLE):
        if castle.owner is not None:
            # In half tiles, so that an even castle's middle is a whole number.
            dx = 2 * (x - castle.tile[0]) + 1 - castle.size
            dz = 2 * (z - castle.tile[1]) + 1 - castle.size
            away, same_bank = dx * dx + dz * dz, banks == banks[castle.tile]
            owners[same_bank & (away == least) & (owners != castle.owner)] = NOBODY
            nearer = same_bank & (away < least)
            owners[nearer], least[nearer] = castle.owner, away[nearer]
    board.set_layer(_HOME, owners)


def home(seat: int, match: Match) -> Mask:
    """The ground on which a seat may build. Once it is out there is none."""
    ground: Mask = (match.board.layer(_HOME) == seat) & (not match.seats[seat].out)
    return ground


def territory(seat: int, match: Match) -> Mask:
    """What a seat enclosed at the last settlement."""
    held: Mask = match.board.layer(_TERRITORY) == seat
    return held


def holders(match: Match) -> Owners:
    """The seat in whose territory each tile lies."""
    return match.board.layer(_TERRITORY).astype(np.int8)


def held(entity: Entity, match: Match) -> bool:
    """Whether a castle or a gun stands in its owner's territory."""
    return bool(match.board.layer(_TERRITORY).item(entity.tile) == entity.owner)


def write_territory(match: Match) -> None:
    """Make each seat's territory what it encloses now."""
    owners = np.full(match.board.shape, NOBODY)
    for seat in match.seats:
        owners[survey(match).enclosed & home(seat.index, match)] = seat.index
    match.board.set_layer(_TERRITORY, owners)


def blockers(match: Match) -> Mask:
    """What stops the flood: water, and anyone's walls, castles and guns."""
    return BitGrid.of(match.board.shape).unpack(_flood(match).blocked)


def survey(match: Match) -> Survey:
    """Flood the board as it stands."""
    grid, flood = BitGrid.of(match.board.shape), _flood(match)
    return Survey(grid.unpack(flood.flooded), grid.unpack(flood.enclosed))


def enclosed_bits(match: Match) -> int:
    """The survey's `enclosed`, as a `BitGrid` set."""
    return _flood(match).enclosed


class _Flood(NamedTuple):
    blocked: int
    flooded: int
    enclosed: int


def _flood(match: Match) -> _Flood:
    def flood() -> _Flood:
        board, grid = match.board, BitGrid.of(match.board.shape)
        footprints, under = _footprints(match, grid)
        blocked = under | grid.pack(board.terrain.astype(np.bool_) | (board.walls != NOBODY))
        flooded = grid.outside(blocked, diagonal=False)
        enclosed = grid.full ^ blocked ^ flooded | under
        if exposed := under & (grid.grown(flooded, diagonal=False) | grid.rim):
            enclosed ^= sum([footprint for footprint in footprints if footprint & exposed])
        return _Flood(blocked, flooded, enclosed)

    return match.cached("classic:flood", flood)


def _footprints(match: Match, grid: BitGrid) -> tuple[set[int], int]:
    """The tiles under each castle and gun, and under them all."""
    standing = match.entities.with_role(Role.CASTLE) + match.entities.with_role(Role.FIRES)

    def find() -> tuple[set[int], int]:
        footprints = {grid.square(e.tile, e.size) for e in standing if not e.is_unit}
        return footprints, sum(footprints)

    return match.cached("classic:footprints", find, stamp=tuple([e.id for e in standing]))
