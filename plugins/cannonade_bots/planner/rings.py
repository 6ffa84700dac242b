"""The cheapest ring round some tiles: a minimum vertex cut between them and the open board."""

from collections.abc import Collection, Iterable

import numpy as np

from cannonade_bots.planner.grids import (
    AROUND,
    Counts,
    Window,
    corner_of,
    grown,
    mask_of,
    neighbours,
    rim_of,
    tiles_of,
    window_round,
)
from cannonade_bots.planner.survey import Survey
from cannonade_core.api import Mask, Tile

_UNCUT = 1 << 20

# A ring strays at most this far beyond what it encloses and the walls that it may reuse.
_STRAY = 3

# Measured with the base game's pieces.
_PIECES_A_TILE, _PIECES_A_RUN = 0.42, 0.6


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
    wanted = [mask_of(survey.free.shape, tiles)]
    for _ in range(margin):
        wanted.append(wanted[-1] | (grown(wanted[-1]) & survey.free))
    prices = survey.free.astype(np.int32) if costs is None else costs * survey.free
    for target in reversed(wanted):
        if not (target & survey.exposed).any():
            return []
        window = search_window(survey, target, radius)
        cut = _cut(survey.outside[window], target[window], prices[window], survey.diagonal)
        if cut is not None:
            return tiles_of(cut, corner_of(window))
    return None


def search_window(survey: Survey, target: Mask, radius: int) -> Window:
    """The part of the board in which a ring is looked for. The work grows with its area."""
    near = window_round(target, radius)
    involved = target.copy()
    involved[near] |= survey.blockers[near]
    return window_round(involved, _STRAY)


def pieces_needed(gaps: Collection[Tile]) -> float:
    """About how many pieces it takes to fill these gaps: a lone one takes a whole piece."""
    ends = sum(loose_ends(gaps))
    return _PIECES_A_TILE * len(gaps) + _PIECES_A_RUN * ends / 2


def loose_ends(gaps: Collection[Tile]) -> list[int]:
    """For each gap, 0 in the middle of a run, 1 at the end of one, and 2 if it is alone."""
    held = set(gaps)
    return [max(0, 2 - len(held & {(x + dx, z + dz) for dx, dz in AROUND})) for x, z in gaps]


def nearest_gap(survey: Survey, gaps: list[Tile]) -> tuple[Tile, float]:
    """The gap that is closest to where a seat may build, and how far that is."""
    frontier = np.argwhere(survey.reach & survey.free)
    if not len(frontier):
        return gaps[0], np.inf
    offsets = np.array(gaps)[:, None] - frontier
    distances = (offsets * offsets).sum(axis=2).min(axis=1)
    return gaps[int(distances.argmin())], float(np.sqrt(distances.min()))


def _cut(outside: Mask, target: Mask, prices: Counts, diagonal: bool) -> Mask | None:
    """Each flooded tile is an entry and an exit, joined by an edge as wide as its price."""
    from scipy.sparse import csgraph, csr_array

    rim = rim_of(target.shape)
    if (target & rim).any():
        return None
    passable = outside & ~target
    count = int(np.count_nonzero(passable))
    source, sink = 2 * count, 2 * count + 1
    onward = np.empty((count, 9 if diagonal else 5), np.int32)
    onward[:, :-1] = neighbours(passable, diagonal)
    onward[:, -1] = np.where(grown(target, diagonal=diagonal)[passable], sink, -1)
    linked, shore = onward >= 0, rim[passable].nonzero()[0]
    degrees = ([0], np.ones(count, np.int32), linked.sum(axis=1), [len(shore), 0])
    heads = np.concatenate((np.arange(count, source), onward[linked], shore), dtype=np.int32)
    widths = np.full(len(heads), _UNCUT, np.int32)
    price = prices[passable]
    widths[:count] = np.where(price > 0, price, _UNCUT)
    starts = np.concatenate(degrees).cumsum(dtype=np.int32)
    graph = csr_array((widths, heads, starts), shape=(sink + 1, sink + 1))

    flow = csgraph.maximum_flow(graph, source, sink)
    if flow.flow_value >= _UNCUT:
        return None
    wet = np.zeros(sink + 1, np.bool_)
    wet[csgraph.breadth_first_order(graph - flow.flow, source, return_predecessors=False)] = True
    cut = np.zeros(target.shape, np.bool_)
    cut[passable] = wet[:count] & ~wet[count:source]
    return cut
