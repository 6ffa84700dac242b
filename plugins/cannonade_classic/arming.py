"""The Cannon phase."""

from numpy.lib.stride_tricks import sliding_window_view

from cannonade_classic import building, land
from cannonade_classic.parameters import Terms
from cannonade_core.api import BuildingDef, Hand, Match, Notice, Sound, Text, Tile, square


def begin(terms: Terms, match: Match) -> None:
    for seat in match.seats:
        _deal(terms, seat.index, match)


def refusal(seat: int, hand: Hand, tile: Tile, match: Match) -> Text | None:
    tiles = tuple(square(tile, match.catalog.get(BuildingDef, hand.id).size))
    if (obstacle := building.obstacle(seat, tiles, match)) is not None:
        return obstacle
    territory = land.territory(seat, match)
    return None if all(territory[tile] for tile in tiles) else Text("Only inside your walls")


def place(terms: Terms, seat: int, hand: Hand, tile: Tile, match: Match) -> None:
    cannon = match.spawn(hand.id, seat, tile)
    terms.state(match).grants[seat] -= 1
    match.emit(Sound(terms.sounds.cannon_placed, cannon.position(match.tick)))
    _deal(terms, seat, match)


def _deal(terms: Terms, seat: int, match: Match) -> None:
    """Hand a seat its next cannon. What has no room is lost."""
    grants = terms.state(match).grants
    if grants.get(seat) and not _has_room(terms, seat, match):
        grants[seat] = 0
        match.emit(Notice(Text("No room for another cannon"), seat=seat, tone="warning"))
    match.seats[seat].hand = Hand("building", terms.cannon) if grants.get(seat) else None


def _has_room(terms: Terms, seat: int, match: Match) -> bool:
    size = match.catalog.get(BuildingDef, terms.cannon).size
    clear = land.territory(seat, match) & terms.free_tiles(seat, match)
    return bool(sliding_window_view(clear, (size, size)).all(axis=(2, 3)).any())
