"""Where on closed ground a new building is best placed."""

import numpy as np

from cannonade_bots.phases.designs import Design
from cannonade_bots.phases.influences import coverage
from cannonade_bots.planner.grids import nearly_whole_squares, square_sums, touching_squares
from cannonade_bots.planner.survey import BitSurvey
from cannonade_core.api import Match, Tile

_SITES_TRIED = 24
# What a site gains for each thing that an aura there would reach: more than by being snug.
_A_THING_REACHED = 40


def best_sites(
    design: Design, reserved: int, loose: int, survey: BitSurvey, seat: int, match: Match
) -> list[Tile]:
    """Corners for a design: where most of it stands already, then the snuggest.

    Other projects have `reserved` their tiles, and `loose` ingredients may be built into it.
    """
    grid, size, fused = survey.grid, design.product.size, len(design.layouts[0]) > 1
    loose &= ~(survey.outside | reserved)
    usable = survey.yard & ~(reserved | grid.rim) | (loose if fused else 0)
    in_reach = nearly_whole_squares if fused else touching_squares
    corners = grid.whole_squares(usable, size) & in_reach(grid, survey.reach | loose, size)
    if not corners:
        return []
    # A big gun against a wall shares its blasts, and is in the way of mending it.
    wall_worth = 2 if fused or size == 1 else -1
    worth = grid.unpack(grid.full ^ survey.free) * np.int32(2)
    np.putmask(worth, match.board.walls == seat, wall_worth)
    if reserved:
        worth -= grid.unpack(reserved) * np.int32(10)
    places = grid.unpack(corners).ravel().nonzero()[0]
    scores = square_sums(worth, size + 2).take(places - (grid.depth + 1))
    if loose:
        scores += square_sums(grid.unpack(loose) * np.int32(100), size).take(places)
    if (reached := coverage(design.product, seat, match)) is not None:
        scores += _A_THING_REACHED * reached.take(places)
    best = places.take((-scores).argsort(kind="stable")[:_SITES_TRIED])
    return [divmod(place, grid.depth) for place in best.tolist()]
