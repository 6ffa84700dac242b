"""Bonus squares, and the list of sites through which they move."""

import numpy as np

from cannonade_classic import land, nomination
from cannonade_classic.parameters import Terms
from cannonade_core.api import NOBODY, Mask, Match, Role, Tile

_SITES = "classic:sites"
# Bots read this layer, whichever rule set writes it: the points for enclosing each tile.
_PRIZES = "prizes"


def lay_out(terms: Terms, match: Match) -> None:
    """Draw up the list of sites, and put the first squares where no starting wall can take them.

    A tile and its image under a half turn share a place in the list, as the banks do their shape.
    """
    width, depth = match.board.shape
    number = np.arange(width * depth).reshape(width, depth)
    pairs = np.minimum(number, number[::-1, ::-1])
    order = np.array(match.random("classic:sites").shuffled(range(pairs.max() + 1)))
    sites = order[pairs]
    # The flood starts on the edge, so nothing there can be enclosed.
    sites[[0, -1], :] = sites[:, [0, -1]] = NOBODY
    match.board.set_layer(_SITES, sites)
    rings = np.zeros(match.board.shape, np.bool_)
    for castle in match.entities.with_role(Role.CASTLE):
        x, z = nomination.ring_corner(terms, castle)
        rings[max(0, x) : x + terms.ring, max(0, z) : z + terms.ring] = True
    for seat in match.seats:
        _top_up(terms, seat.index, match, [], rings)


def collect(terms: Terms, seat: int, match: Match) -> list[Tile]:
    """The squares in a seat's new territory. They move on, as do those that were built over."""
    territory, squares = land.territory(seat, match), showing(terms, seat, match)
    _top_up(terms, seat, match, [tile for tile in squares if not territory[tile]], territory)
    return [tile for tile in squares if territory[tile]]


def showing(terms: Terms, seat: int, match: Match) -> list[Tile]:
    """A seat's squares that nothing covers."""
    squares = terms.state(match).bonuses.get(seat, [])
    return [tile for tile in squares if match.entities.at(tile) is None]


def _top_up(terms: Terms, seat: int, match: Match, kept: list[Tile], avoid: Mask) -> None:
    """Add the next free sites of the list, which starts again when it runs out."""
    state, sites = terms.state(match), match.board.layer(_SITES)
    free = terms.free_tiles(seat, match) & ~avoid & (sites != NOBODY)
    for tile in kept:
        free[tile] = False
    turn = (sites[free] - state.last_sites.get(seat, -1) - 1) % sites.size
    wanted = max(0, terms.bonus_squares - len(kept))
    added = [(x, z) for x, z in np.argwhere(free)[turn.argsort(kind="stable")[:wanted]].tolist()]
    if added:
        state.last_sites[seat] = sites.item(added[-1])
    state.bonuses[seat] = kept + added
    prizes = np.where(land.home(seat, match), 0, match.board.layer(_PRIZES))
    for tile in state.bonuses[seat]:
        prizes[tile] = terms.bonus_points
    match.board.set_layer(_PRIZES, prizes)
