"""The Cannon phase: placing the cannons that a settlement granted."""

from cannonade_classic import land
from cannonade_classic.parameters import ClassicParameters
from cannonade_classic.phases import building
from cannonade_core.api import (
    BuildingDef,
    Hand,
    Match,
    Notice,
    Placement,
    Sound,
    Text,
    Tile,
    square,
)
from cannonade_core.unstable import BitGrid


def begin(rules: ClassicParameters, match: Match) -> None:
    """Hand each seat its first cannon."""
    for seat in match.seats:
        _deal(rules, seat.index, match)


def price(rules: ClassicParameters, match: Match) -> int:
    """The parts of a seat's allowance that one cannon takes."""
    return max(1, match.catalog.get(BuildingDef, rules.cannon).cost)


def refusal(seat: int, hand: Hand, tile: Tile, match: Match) -> Text | None:
    """Why a seat cannot put the cannon in its hand on a tile, or None."""
    tiles = tuple(square(tile, match.catalog.get(BuildingDef, hand.id).size))
    if (obstacle := building.obstacle(seat, tiles, match)) is not None:
        return obstacle
    if not match.fits(hand.id, tile):
        return Text("There is no room for it")
    territory = land.territory(seat, match)
    return None if all(territory[tile] for tile in tiles) else Text("Only inside your walls")


def place(rules: ClassicParameters, seat: int, hand: Hand, tile: Tile, match: Match) -> None:
    """Build the cannon in hand, or what it fuses into, and deal the next."""
    cannon = match.build(Placement(hand.id, seat, tile))
    grants = rules.state(match).grants
    grants[seat] = grants.get(seat, 0) - 1
    match.emit(Sound(rules.sounds.cannon_placed, cannon.position(match.tick)))
    _deal(rules, seat, match)


def _deal(rules: ClassicParameters, seat: int, match: Match) -> None:
    """Hand a seat its next cannon. Those for which it has no room are lost."""
    due = not match.seats[seat].out and rules.allowance(seat, match) >= price(rules, match)
    if due and not _has_room(rules, seat, match):
        due, rules.state(match).grants[seat] = False, 0
        match.emit(Notice(Text("No room for another cannon"), seat=seat, tone="warning"))
    match.seats[seat].hand = Hand("building", rules.cannon) if due else None


def _has_room(rules: ClassicParameters, seat: int, match: Match) -> bool:
    size = match.catalog.get(BuildingDef, rules.cannon).size
    clear = land.territory(seat, match) & rules.free_tiles(seat, match)
    grid = BitGrid.of(clear.shape)
    return bool(grid.whole_squares(grid.pack(clear), size))
