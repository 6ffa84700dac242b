"""The Build phase: the bag, and placing its pieces."""

from collections.abc import Iterable
from dataclasses import replace

from cannonade_classic import land
from cannonade_classic.parameters import Stage, Terms
from cannonade_core.api import (
    Hand,
    Match,
    PieceDef,
    Sound,
    Terrain,
    Text,
    Tile,
    middle,
    turned,
)


def begin(terms: Terms, match: Match) -> None:
    """Fill the bag afresh, and deal everyone its first piece."""
    state = terms.state(match)
    state.bag, state.drawn = [], {}
    for seat in match.seats:
        if not seat.out:
            seat.hand = _draw(terms, seat.index, match)


def covered(hand: Hand, tile: Tile, match: Match) -> tuple[Tile, ...]:
    """The tiles under a piece that is held over a tile."""
    cells = turned(match.catalog.get(PieceDef, hand.id).cells, hand.turns)
    return tuple((tile[0] + x, tile[1] + z) for x, z in cells)


def obstacle(seat: int, tiles: Iterable[Tile], match: Match) -> Text | None:
    """Why a seat cannot build on all of some tiles."""
    board, home = match.board, land.home(seat, match)
    for tile in tiles:
        if tile not in board:
            return Text("Off the board")
        if board.terrain.item(tile) != Terrain.LAND:
            return Text("Only on land")
        if not home[tile]:
            return Text("Not your ground")
        if (standing := match.entities.at(tile)) is not None:
            return Text("{name} in the way", name=standing.definition.name)
    return None


def place(terms: Terms, seat: int, hand: Hand, tile: Tile, match: Match) -> None:
    """Build the piece in hand, and draw the next unless the timer has run out."""
    before = land.enclosed_bits(match)
    tiles = covered(hand, tile, match)
    for block in tiles:
        match.spawn(terms.wall, seat, block)
    match.count(seat, "pieces")
    match.emit(Sound(terms.sounds.piece_placed, middle(tile)))
    if land.enclosed_bits(match) & ~before:
        match.emit(Sound(terms.sounds.ring_closed, middle(tile)))
    last = match.phase.name == Stage.GRACE
    match.seats[seat].hand = None if last else _draw(terms, seat, match)


def turn(terms: Terms, seat: int, hand: Hand, turns: int, match: Match) -> None:
    match.seats[seat].hand = replace(hand, turns=(hand.turns + turns) % 4)
    match.emit(Sound(terms.sounds.piece_turned, seat=seat))


def _draw(terms: Terms, seat: int, match: Match) -> Hand:
    state, round = terms.state(match), match.phase.round
    drawn = state.drawn.get(seat, 0)
    while drawn >= len(state.bag):
        pieces = [
            piece for piece, count in sorted(terms.bag_of(round).items()) for _ in range(count)
        ]
        # A stream for each round, so that the pace of one round's play never alters the next bag.
        state.bag += match.random(f"classic:bag/{round}").shuffled(pieces)
    state.drawn[seat] = drawn + 1
    return Hand("piece", state.bag[drawn])
