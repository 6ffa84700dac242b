"""Squares of ground: how many a seat has for guns, and where another is cheapest to wall in."""

from collections.abc import Iterator

import numpy as np

from cannonade_bots.planner.grids import (
    corner_of,
    square_sums,
    squared_distances,
    tiles_of,
    window_round,
)
from cannonade_bots.planner.survey import Survey
from cannonade_core.api import Tile, square

# What a tile of an outline costs if a ring must go round it.
_DETOUR = 4


def count_plots(survey: Survey, side: int, enough: int) -> int:
    """How many separate squares of closed ground are free and in reach, up to `enough`."""
    whole = square_sums(survey.yard, side) == side * side
    # The placement that completes a recipe needs no reach.
    reached = square_sums(survey.reach, side) >= max(1, side * side - 1)
    taken, found = set[Tile](), 0
    for corner in tiles_of(whole & reached):
        if found >= enough:
            break
        if corner not in taken and taken.isdisjoint(square(corner, side)):
            taken.update(square(corner, side))
            found += 1
    return found


def cheap_squares(survey: Survey, side: int, toward: Tile) -> Iterator[Tile]:
    """The corners of bare squares in reach, by the price of their outline and then by nearness."""
    window = window_round(survey.reach & survey.free, side)
    free, (left, near) = survey.free[window], corner_of(window)
    if min(free.shape) < side + 2:
        return
    prices = np.where(free, np.int32(1), ~survey.blockers[window] * np.int32(_DETOUR))
    outline = square_sums(prices, side + 2) - square_sums(prices, side)[1:-1, 1:-1]
    bare = square_sums(free & survey.outside[window], side)[1:-1, 1:-1]
    reached = square_sums(survey.reach[window], side + 2) > 0
    centre = toward[0] - left - side // 2, toward[1] - near - side // 2
    scores = outline - bare + np.sqrt(squared_distances(outline.shape, centre)) / 4
    # A large room may hold a rock or two.
    scores[~reached | (bare < side * side - max(0, side - 4) * side // 2)] = np.inf
    while np.isfinite(scores.min()):
        x, z = divmod(int(scores.argmin()), scores.shape[1])
        yield left + x + 1, near + z + 1
        scores[max(0, x - 2) : x + 3, max(0, z - 2) : z + 3] = np.inf
