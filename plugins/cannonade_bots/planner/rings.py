"""The cheapest ring round some tiles: a minimum vertex cut between them and the open board."""

from collections.abc import Iterable
from math import inf, sqrt

import numpy as np

from cannonade_bots.planner.grids import Counts, box_round
from cannonade_bots.planner.min_cut import minimum_cut
from cannonade_bots.planner.survey import BitSurvey, Survey
from cannonade_core.api import Tile
from cannonade_core.unstable import BitGrid

# A ring strays at most this far beyond what it encloses and the walls that it may reuse.
_STRAY = 3

# Measured with the base game's pieces.
_PIECES_A_TILE, _PIECES_A_RUN = 0.42, 0.6

MENDING_RADIUS = 16
"""How far off a wall may be and still serve in a repair."""


def cheapest_ring(
    survey: Survey,
    tiles: Iterable[Tile],
    *,
    margin: int = 0,
    costs: Counts | None = None,
    radius: int = 16,
) -> list[Tile] | None:
    """The gaps to fill so that the flood reaches none of the tiles; None if no ring can do it.

    What stands is free. A free tile costs 1, or what `costs` says: up to 1000, and 0 forbids it.
    `margin` keeps the ring that many tiles away, and shrinks until a ring is possible. Of equal
    rings it gives the roomiest. It reuses walls up to `radius` tiles away; less is quicker.
    """
    prices = None if costs is None else (costs * survey.free).astype(int)
    gaps = find_ring(survey._bits, survey._pack(tiles), radius, margin, prices)
    return None if gaps is None else survey._bits.grid.tiles(gaps)


def find_ring(
    survey: BitSurvey, tiles: int, radius: int, margin: int = 0, prices: Counts | None = None
) -> int | None:
    """`cheapest_ring` on integers. `prices` is 0 on what is not free."""
    grid, wanted = survey.grid, [tiles]
    for _ in range(margin):
        wanted.append(wanted[-1] | (grid.grown(wanted[-1]) & survey.free))
    for target in reversed(wanted):
        if not target & survey.exposed:
            return 0
        x, z, end_x, end_z = search_window(survey, target, radius)
        window = grid.box(x, z, end_x, end_z)
        rim = window ^ grid.box(x + 1, z + 1, end_x - 1, end_z - 1)
        if target & rim:
            continue
        flooded = survey.outside & window & ~target
        sinks = grid.grown(target, diagonal=survey.diagonal) & flooded
        # Ground that does not lead to the target, such as another bank, would only cost time.
        passable = grid.flood(sinks, flooded, diagonal=survey.diagonal)
        first = x * grid.depth
        if prices is None:
            prices = grid.unpack(survey.free).astype(np.int32)
        cut = minimum_cut(
            passable >> first,
            (rim & passable) >> first,
            sinks >> first,
            prices[x:end_x].ravel().tolist(),
            grid.depth,
            survey.diagonal,
        )
        if cut is not None:
            return cut << first
    return None


def search_window(survey: BitSurvey, target: int, radius: int) -> tuple[int, int, int, int]:
    """The box in which a ring is looked for. The work grows with its area."""
    grid = survey.grid
    x, z, end_x, end_z = grid.bounds(target | survey.blockers & box_round(grid, target, radius))
    end_x, end_z = min(grid.width, end_x + _STRAY), min(grid.depth, end_z + _STRAY)
    return max(0, x - _STRAY), max(0, z - _STRAY), end_x, end_z


def pieces_needed(grid: BitGrid, gaps: int) -> float:
    """About how many pieces it takes to fill these gaps: a lone one takes a whole piece."""
    ends, alone = loose_ends(grid, gaps)
    runs = (ends.bit_count() + alone.bit_count()) / 2
    return _PIECES_A_TILE * gaps.bit_count() + _PIECES_A_RUN * runs


def loose_ends(grid: BitGrid, gaps: int) -> tuple[int, int]:
    """The gaps that touch at most one other, and those that touch none."""
    depth, above, below = grid.depth, grid.moved(gaps, 0, 1), grid.moved(gaps, 0, -1)
    beside = above | below
    one_of_three, two_of_three = beside | gaps, above & below | beside & gaps
    left, right = one_of_three << depth, one_of_three >> depth
    two = above & below | two_of_three << depth | two_of_three >> depth
    two |= left & right | beside & (left | right)
    return gaps & ~two, gaps & ~(beside | left | right)


def nearest_gap(survey: BitSurvey, gaps: int) -> tuple[Tile, float]:
    """The gap that is closest to where a seat may build, and how far that is."""
    grid, frontier = survey.grid, survey.reach & survey.free
    if not frontier:
        return grid.tiles(gaps)[0], inf
    near, rings = gaps, 0
    while not near & frontier:
        near, rings = grid.grown(near), rings + 1
    # A straight line is less than one and a half times as long as the steps along it.
    around = frontier
    for _ in range(rings // 2):
        near, around = grid.grown(near), grid.grown(around)
    for _ in range(rings):
        around = grid.grown(around)
    starts = grid.tiles(near & frontier)
    squared, gap = min(
        (min([(x - a) * (x - a) + (z - b) * (z - b) for a, b in starts]), (x, z))
        for x, z in grid.tiles(gaps & around)
    )
    return gap, sqrt(squared)
