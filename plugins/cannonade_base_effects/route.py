"""Finding a walker's way: a breadth-first search on sets of tiles, with steps to the four sides."""

from collections.abc import Mapping
from typing import Literal

import numpy as np

from cannonade_core.api import SIDES, Entity, Match, Role, Terrain, Tile
from cannonade_core.unstable import BitGrid, gap

Over = Literal["land", "water", "both", "air"]
PASSABLE: Mapping[Over, frozenset[int]] = {
    "land": frozenset({Terrain.LAND}),
    "water": frozenset({Terrain.WATER}),
    "both": frozenset({Terrain.LAND, Terrain.WATER}),
    "air": frozenset(Terrain),
}
"""The terrain that each way of moving can cross."""

# A detour stays within so many tiles of the box round the walker and its goal.
_WIDEST_DETOUR = 32
_MOST_STEPS = 1200
# A step of the search costs as much as this many tiles more, and so many make a unit of work.
_TILES_A_STEP, _TILES_A_UNIT_OF_WORK = 6_000, 100_000


def find_route(
    match: Match, unit: Entity, goal: tuple[Tile, int], reach: int, over: Over, breaks: bool
) -> list[Tile]:
    """A unit's steps to within `reach` of a square, or else as near to it as there is.

    Any way round is taken before a way through. A step onto a building, which only a unit that
    `breaks` takes, means that it must be destroyed first.
    """
    (corner, size), shape = goal, match.board.shape
    low = [max(0, min(a, b) - _WIDEST_DETOUR) for a, b in zip(unit.tile, corner, strict=True)]
    high = [min(shape[n], max(unit.tile[n], corner[n] + size) + _WIDEST_DETOUR) for n in (0, 1)]
    grid = BitGrid(high[0] - low[0], high[1] - low[1])
    start = unit.tile[0] - low[0], unit.tile[1] - low[1]
    free, breakable = _ways(match, unit, over, breaks, grid, (low[0], low[1]))
    free |= grid.bits([start])
    reachable = grid.flood(grid.bits([start]), free | breakable, diagonal=False)
    wanted = grid.square((corner[0] - low[0] - reach, corner[1] - low[1] - reach), size + 2 * reach)
    steps = 0
    while not wanted & reachable:
        wanted, steps = grid.grown(wanted, diagonal=False), steps + 1
    rings = _rings(grid, wanted, free & reachable, breakable & reachable, grid.bits([start]))
    area = grid.width * grid.depth
    match.spend(6 + (steps + len(rings)) * (area + _TILES_A_STEP) // _TILES_A_UNIT_OF_WORK)
    return [(x + low[0], z + low[1]) for x, z in _descend(grid, rings, start)]


def _ways(
    match: Match, unit: Entity, over: Over, breaks: bool, grid: BitGrid, low: Tile
) -> tuple[int, int]:
    """The tiles that a unit can walk on, and those whose building it could destroy."""
    if over == "air":
        return grid.full, 0
    board = match.board
    window = np.s_[low[0] : low[0] + grid.width, low[1] : low[1] + grid.depth]
    ground = sum(grid.pack(board.terrain[window] == int(kind)) for kind in PASSABLE[over])
    foes = [seat.index for seat in match.seats if breaks and match.hostile(unit.owner, seat.index)]
    breakable = sum(grid.pack(board.owners[window] == foe) for foe in foes)
    for entity in match.entities.with_role(Role.IMMUNE) if breakable else ():
        if entity.owner in foes and not entity.is_unit:
            corner = entity.tile[0] - low[0], entity.tile[1] - low[1]
            breakable &= ~grid.square(corner, entity.size)
    return ground & grid.pack(board.occupant[window] == 0), ground & breakable


def _rings(grid: BitGrid, wanted: int, free: int, breakable: int, start: int) -> list[int]:
    """All tiles so far at each step outward from the goal, until `start` is among them.

    Buildings are entered only once no free tile is left to reach.
    """
    rings = [wanted & free or wanted & breakable]
    while not rings[-1] & start and len(rings) < _MOST_STEPS:
        seen = rings[-1]
        beside = (grid.grown(seen, diagonal=False) | wanted) & ~seen
        rings.append(seen | (beside & free or beside & breakable))
    return rings


def _descend(grid: BitGrid, rings: list[int], start: Tile) -> list[Tile]:
    """The way from the outermost ring inward. It is empty if the search gave up first."""
    route, tile, number = list[Tile](), start, len(rings) - 1
    while number and grid.has(rings[number], tile):
        beside = [(tile[0] + dx, tile[1] + dz) for dx, dz in SIDES]
        beside = [(x, z) for x, z in beside if 0 <= x < grid.width and 0 <= z < grid.depth]
        nearer = [each for each in beside if grid.has(rings[number - 1], each)]
        if not nearer:
            break
        # Along the two sides in turn, which makes a diagonal and not a corner.
        tile = nearer[len(route) % len(nearer)]
        route.append(tile)
        while number and grid.has(rings[number - 1], tile):
            number -= 1
    return route


def is_within(tile: Tile, goal: tuple[Tile, int], reach: int) -> bool:
    """Whether a tile is within reach of a square."""
    return gap(tile, 1, *goal) <= reach
