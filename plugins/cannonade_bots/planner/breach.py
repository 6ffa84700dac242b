"""The cheapest way through somebody's walls: a shortest path from the open board."""

from collections.abc import Iterable
from math import ceil

import numpy as np

from cannonade_bots.planner.grids import Counts, mask_of
from cannonade_bots.planner.survey import Survey
from cannonade_core.api import SIDES, Entity, Mask, Match, Role, Tile, tiles_of

# Far dearer than any walk over open ground, which only breaks ties.
_HIT = 1 << 20
_AROUND = tuple((dx, dz) for dx in (-1, 0, 1) for dz in (-1, 0, 1) if dx or dz)


def hits_to_destroy(entity: Entity, damage: int) -> int:
    """The blows of that size which an entity takes, its storeys included."""
    return entity.storeys + ceil(entity.health / max(1, damage))


def cheapest_breach(
    seat: int, match: Match, tiles: Iterable[Tile], damage: int = 10
) -> list[Tile] | None:
    """The walls of a seat that open these tiles to the flood with fewest blows, outermost first.

    The list is empty if they are open already, and None if no walls would do it.
    """
    from scipy.sparse import csgraph, csr_array

    survey = Survey.of(seat, match)
    target = mask_of(survey.free.shape, tiles)
    if not target.any():
        return []
    prices = (target | ~survey.blockers).astype(np.float64)
    for wall in match.entities.with_role(Role.SEALS):
        if survey.blockers.item(wall.tile) and Role.IMMUNE not in wall.roles:
            for tile in wall.tiles:
                prices[tile] = _HIT * hits_to_destroy(wall, damage)
    passable = prices > 0
    price, onward = prices[passable], _neighbours(passable, survey.diagonal)
    linked = onward >= 0
    starts = np.concatenate(([0], linked.sum(axis=1))).cumsum(dtype=np.int32)
    graph = csr_array((price[onward[linked]], onward[linked], starts), shape=(len(price),) * 2)
    costs = csgraph.dijkstra(graph, indices=target[passable].nonzero()[0], min_only=True)
    grid = survey._bits.grid
    shore = np.where(grid.unpack(grid.rim)[passable], costs, np.inf)
    if not np.isfinite(shore).any():
        return None
    places, node, walls = tiles_of(passable), int(shore.argmin()), []
    # Walked back by cost, since SciPy's own choice among equal paths varies with its version.
    while costs[node]:
        if price[node] >= _HIT:
            walls.append(places[node])
        beside = onward[node][linked[node]]
        node = int(beside[costs[beside].argmin()])
    return walls


def _neighbours(tiles: Mask, diagonal: bool) -> Counts:
    """With the tiles numbered in order, a row for each: its neighbours' numbers, or -1."""
    numbers = np.full((tiles.shape[0] + 2, tiles.shape[1] + 2), -1, np.int32)
    numbers[1:-1, 1:-1][tiles] = np.arange(np.count_nonzero(tiles))
    flat, stride = numbers.ravel(), numbers.shape[1]
    steps = sorted(dx * stride + dz for dx, dz in (_AROUND if diagonal else SIDES))
    rows: Counts = flat.take((flat >= 0).nonzero()[0][:, None] + np.array(steps))
    return rows
