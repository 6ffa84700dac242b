"""The Build phase: dealing pieces from the bag, and placing them."""

from collections.abc import Sequence
from dataclasses import replace

from cannonade_classic import land
from cannonade_classic.parameters import ClassicParameters, PhaseName
from cannonade_core.api import (
    Hand,
    Match,
    PieceDef,
    Sound,
    Terrain,
    Text,
    Tile,
    middle,
)


def begin(rules: ClassicParameters, match: Match) -> None:
    """Fill the bag afresh, and deal everyone its first piece."""
    state = rules.state(match)
    state.bag, state.drawn = [], {}
    for seat in match.seats:
        if not seat.out:
            seat.hand = _draw(rules, seat.index, match)


def covered(hand: Hand, tile: Tile, match: Match) -> tuple[Tile, ...]:
    """The tiles under a piece that is held over a tile."""
    return match.catalog.get(PieceDef, hand.id).tiles(tile, hand.turns)


def obstacle(seat: int, tiles: Sequence[Tile], match: Match) -> Text | None:
    """Why a seat cannot build on all of some tiles, or None."""
    free = match.rules.free_tiles(seat, match)
    for tile in tiles:
        if tile not in match.board:
            return Text("Off the board")
        if not free[tile]:
            return _why_not_free(seat, tile, match)
    reach = match.rules.reach(seat, match)
    return None if any(reach[tile] for tile in tiles) else Text("Out of reach")


def _why_not_free(seat: int, tile: Tile, match: Match) -> Text:
    if match.board.terrain.item(tile) != Terrain.LAND:
        return Text("Only on land")
    if not land.home(seat, match)[tile]:
        return Text("Not your ground")
    if (standing := match.entities.at(tile)) is not None:
        return Text("{name} in the way", name=Text(standing.definition.name))
    if match.board.burning.item(tile) > match.tick:
        return Text("The ground is burning")
    return Text("You cannot build there")


def place(rules: ClassicParameters, seat: int, hand: Hand, tile: Tile, match: Match) -> None:
    """Build the piece in hand, and draw the next unless the timer has run out."""
    before = land.enclosed_bits(seat, match)
    tiles = covered(hand, tile, match)
    for block in tiles:
        if match.fits(rules.wall, block):
            match.spawn(rules.wall, seat, block)
    match.count(seat, "pieces")
    match.emit(Sound(rules.sounds.piece_placed, middle(tile)))
    if land.enclosed_bits(seat, match) & ~before:
        match.emit(Sound(rules.sounds.ring_closed, middle(tile)))
    last = match.phase.name == PhaseName.GRACE
    match.seats[seat].hand = None if last else _draw(rules, seat, match)


def turn(rules: ClassicParameters, seat: int, hand: Hand, turns: int, match: Match) -> None:
    """Turn the piece in hand by quarter turns."""
    match.seats[seat].hand = replace(hand, turns=(hand.turns + turns) % 4)
    match.emit(Sound(rules.sounds.piece_turned, seat=seat))


def _draw(rules: ClassicParameters, seat: int, match: Match) -> Hand:
    state, round = rules.state(match), match.phase.round
    drawn = state.drawn.get(seat, 0)
    while drawn >= len(state.bag):
        pieces = [
            piece for piece, count in sorted(rules.bag_of(round).items()) for _ in range(count)
        ]
        # A stream for each round, so that the pace of one round's play never alters the next bag.
        state.bag += match.random(f"classic:bag/{round}").shuffled(pieces)
    state.drawn[seat] = drawn + 1
    return Hand("piece", state.bag[drawn])
