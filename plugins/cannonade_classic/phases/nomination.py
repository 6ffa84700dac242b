"""Choosing a home castle, and the wall that comes with it."""

from cannonade_classic import land
from cannonade_classic.parameters import ClassicParameters
from cannonade_core.api import (
    Entity,
    Figure,
    Match,
    Preview,
    Role,
    Sound,
    Text,
    Tile,
    distance,
    middle,
    outline,
)


def choosing(rules: ClassicParameters, seat: int, match: Match) -> bool:
    """Whether a seat has yet to choose, and has anything to choose from."""
    chosen = seat in rules.state(match).homes
    return not chosen and bool(match.entities.owned_by(seat, Role.CASTLE))


def refusal(rules: ClassicParameters, seat: int, tile: Tile, match: Match) -> Text | None:
    """Why a seat cannot choose the castle nearest a tile, or None."""
    if not choosing(rules, seat, match):
        return Text("Your home castle is chosen")
    if not land.home(seat, match)[tile]:
        return Text("Choose a castle on your own bank")
    return None


def preview(
    rules: ClassicParameters, seat: int, tile: Tile, reason: Text | None, match: Match
) -> Preview | None:
    """The wall that the nearest castle would get."""
    if not choosing(rules, seat, match):
        return None
    tiles = _starting_wall(rules, seat, _nearest(seat, tile, match), match)
    return Preview(tiles, rules.wall, reason, style="choose")


def choose(rules: ClassicParameters, seat: int, tile: Tile | None, match: Match) -> None:
    """Make the castle nearest a tile a seat's home. Without a tile it is their first."""
    castle = _nearest(seat, tile, match)
    rules.state(match).homes[seat] = castle.id
    for block in _starting_wall(rules, seat, castle, match):
        match.spawn(rules.wall, seat, block)
    match.emit(Sound(rules.sounds.castle_claimed, castle.position(match.tick)))


def close(rules: ClassicParameters, match: Match) -> None:
    """Choose for whoever has not, write territory and make the opening grant."""
    state = rules.state(match)
    for seat in match.seats:
        if choosing(rules, seat.index, match):
            choose(rules, seat.index, state.cursors.get(seat.index), match)
        state.grants[seat.index] = rules.opening_cannons
    state.cursors = {}
    land.write_territory(match)


def ring_corner(rules: ClassicParameters, castle: Entity | Figure) -> Tile:
    """The corner of a castle's starting wall."""
    margin = (rules.ring - castle.size) // 2
    return castle.tile[0] - margin, castle.tile[1] - margin


def _nearest(seat: int, tile: Tile | None, match: Match) -> Entity:
    castles = match.entities.owned_by(seat, Role.CASTLE)
    if tile is None:
        return castles[0]
    return min(castles, key=lambda castle: distance(castle.position(match.tick), middle(tile)))


def _starting_wall(
    rules: ClassicParameters, seat: int, castle: Entity, match: Match
) -> tuple[Tile, ...]:
    free = rules.free_tiles(seat, match)
    ring = outline(ring_corner(rules, castle), rules.ring)
    return tuple(
        tile for tile in ring if tile in match.board and free[tile] and match.fits(rules.wall, tile)
    )
