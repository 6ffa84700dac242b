"""Finding a walker's way: A* over the tiles, with steps to the four sides."""

from collections.abc import Callable, Mapping
from heapq import heappop, heappush
from typing import Literal

from cannonade_core.api import SIDES, Match, Terrain, Tile, gap

MOST_TILES = 4000
"""How many tiles one search may visit. Past that, it heads for the best one that it has seen."""

Over = Literal["land", "water", "both", "air"]
PASSABLE: Mapping[Over, frozenset[int]] = {
    "land": frozenset({Terrain.LAND}),
    "water": frozenset({Terrain.WATER}),
    "both": frozenset({Terrain.LAND, Terrain.WATER}),
    "air": frozenset(Terrain),
}
"""The terrain that each way of moving can cross."""

# Any way round is taken before a way through.
_BREACH = 10_000
_TILES_A_UNIT_OF_WORK = 8


def find_route(
    match: Match,
    start: Tile,
    goal: tuple[Tile, int],
    reach: int,
    over: Over,
    can_breach: Callable[[Tile], bool],
) -> list[Tile]:
    """The steps from `start` to within `reach` of a square, or else as near to it as there is.

    A step onto a building means that it must be broken through, unless the walker flies.
    """
    board, (corner, size) = match.board, goal
    terrain, occupant, passable = board.terrain, board.occupant, PASSABLE[over]
    low_x, low_z = corner[0] - reach, corner[1] - reach
    high_x, high_z = corner[0] + size - 1 + reach, corner[1] + size - 1 + reach

    def left(tile: Tile) -> int:
        x, z = tile
        return max(low_x - x, x - high_x, 0) + max(low_z - z, z - high_z, 0)

    came_from: dict[Tile, Tile] = {}
    costs = {start: 0}
    best = start
    frontier = [(left(start), left(start), 0, start)]
    visited = 0
    while frontier and visited < MOST_TILES:
        _, remaining, cost, tile = heappop(frontier)
        if cost > costs[tile]:
            continue
        visited += 1
        if remaining < left(best):
            best = tile
        if not remaining:
            break
        for dx, dz in SIDES:
            step = tile[0] + dx, tile[1] + dz
            if step not in board or terrain.item(step) not in passable:
                continue
            price = cost + 1
            if occupant.item(step) and over != "air":
                if not can_breach(step):
                    continue
                price += _BREACH
            if price < costs.get(step, price + 1):
                costs[step], came_from[step] = price, tile
                away = left(step)
                heappush(frontier, (price + away, away, price, step))
    match.spend(1 + visited // _TILES_A_UNIT_OF_WORK)
    route = []
    while best != start:
        route.append(best)
        best = came_from[best]
    return route[::-1]


def is_within(tile: Tile, goal: tuple[Tile, int], reach: int) -> bool:
    """Whether a tile is within reach of a square."""
    return gap(tile, 1, *goal) <= reach
