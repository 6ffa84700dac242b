"""Bonus squares, and the list of sites through which they move."""

import numpy as np

from cannonade_classic import land
from cannonade_classic.parameters import ClassicParameters
from cannonade_classic.phases import nomination
from cannonade_core.api import NOBODY, Mask, Match, Role, Tile
from cannonade_core.unstable import PRIZES

_SITES = "classic:sites"


def lay_out(rules: ClassicParameters, match: Match) -> None:
    """Shuffle the list of sites, and put the first squares outside every possible starting wall.

    A tile and its image under a half turn have the same place in the list, so both banks are alike.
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
        x, z = nomination.ring_corner(rules, castle)
        rings[max(0, x) : x + rules.ring, max(0, z) : z + rules.ring] = True
    for seat in match.seats:
        _top_up(rules, seat.index, match, [], rings)


def collect(rules: ClassicParameters, seat: int, match: Match) -> list[Tile]:
    """The squares in a seat's new territory. They move on, as do those that were built over."""
    territory, squares = land.territory(seat, match), showing(rules, seat, match)
    _top_up(rules, seat, match, [tile for tile in squares if not territory[tile]], territory)
    return [tile for tile in squares if territory[tile]]


def showing(rules: ClassicParameters, seat: int, match: Match) -> list[Tile]:
    """A seat's squares that nothing covers."""
    squares = rules.state(match).bonuses.get(seat, [])
    return [tile for tile in squares if match.entities.at(tile) is None]


def _top_up(
    rules: ClassicParameters, seat: int, match: Match, kept: list[Tile], avoid: Mask
) -> None:
    """Add the next free sites of the list, which starts again when it runs out."""
    state, sites = rules.state(match), match.board.layer(_SITES)
    free = rules.free_tiles(seat, match) & ~avoid & (sites != NOBODY)
    for tile in kept:
        free[tile] = False
    turn = (sites[free] - state.last_sites.get(seat, -1) - 1) % sites.size
    wanted = max(0, rules.bonus_squares - len(kept))
    added = [(x, z) for x, z in np.argwhere(free)[turn.argsort(kind="stable")[:wanted]].tolist()]
    if added:
        state.last_sites[seat] = sites.item(added[-1])
    state.bonuses[seat] = kept + added
    prizes = np.where(land.home(seat, match), 0, match.board.layer(PRIZES))
    for tile in state.bonuses[seat]:
        prizes[tile] = rules.bonus_points
    match.board.set_layer(PRIZES, prizes)
