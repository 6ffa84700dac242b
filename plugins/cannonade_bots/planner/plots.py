"""Squares of ground: how many a seat has for guns, and where another is cheapest to wall in."""

from collections.abc import Iterator

import numpy as np

from cannonade_bots.planner.grids import (
    box_round,
    nearly_whole_squares,
    square_sums,
    touching_squares,
)
from cannonade_bots.planner.survey import BitSurvey
from cannonade_core.api import Tile

# What a tile of an outline costs if a ring must go round it.
_DETOUR = 4


def count_plots(survey: BitSurvey, side: int, enough: int) -> int:
    """How many separate squares of closed ground are free and in reach, up to `enough`."""
    grid, found = survey.grid, 0
    # The placement that completes a recipe needs no reach.
    reached = survey.reach if side == 1 else nearly_whole_squares(grid, survey.reach, side)
    corners = grid.whole_squares(survey.yard, side) & reached
    while corners and found < enough:
        x, z = divmod((corners & -corners).bit_length() - 1, grid.depth)
        corners &= ~grid.box(x - side + 1, z - side + 1, x + side, z + side)
        found += 1
    return found


def cheap_squares(survey: BitSurvey, side: int, toward: Tile) -> Iterator[Tile]:
    """The corners of bare squares in reach, by the price of their outline and then by nearness."""
    grid, frontier, depth = survey.grid, survey.reach & survey.free, survey.grid.depth
    window = box_round(grid, frontier, side) if frontier else grid.full
    bare = survey.free & survey.outside
    # These are the corners of the outlines, one tile short of their squares' each way.
    corners = grid.whole_squares(window, side + 2) & touching_squares(grid, survey.reach, side + 2)
    # A large room may hold a rock or two.
    rocks = max(0, side - 4) * side // 2
    if not rocks:
        corners &= grid.whole_squares(bare, side) >> depth + 1
    if not corners:
        return
    places = grid.unpack(corners).ravel().nonzero()[0]
    inner = places + (depth + 1)
    awkward = grid.unpack(grid.full ^ (survey.free | survey.blockers))
    prices = awkward * np.int32(_DETOUR) + grid.unpack(survey.free)
    scores = square_sums(prices, side + 2).take(places) - 0.0
    if rocks:
        held = square_sums(grid.unpack(bare).astype(np.int32), side).take(inner)
        scores -= square_sums(prices, side).take(inner) + held
        scores[held < side * side - rocks] = np.inf
    else:
        scores -= 2 * side * side
    xs, zs = np.divmod(places, depth)
    across, along = xs - (toward[0] - side // 2), zs - (toward[1] - side // 2)
    scores += np.sqrt(across * across + along * along) / 4
    while scores.item(best := scores.argmin()) < np.inf:
        x, z = xs.item(best), zs.item(best)
        yield x + 1, z + 1
        scores[(abs(xs - x) <= 2) & (abs(zs - z) <= 2)] = np.inf
