"""The cheapest way through somebody's walls: a shortest path from the open board."""

from collections.abc import Iterable
from math import ceil

from cannonade_bots.planner.grids import mask_of
from cannonade_bots.planner.survey import BitSurvey
from cannonade_core.api import Entity, Match, Role, Tile


def hits_to_destroy(entity: Entity, damage: int) -> int:
    """The blows of that size which an entity takes, its storeys included."""
    return entity.storeys + ceil(entity.health / max(1, damage))


def cheapest_breach(
    seat: int, match: Match, tiles: Iterable[Tile], damage: int = 10
) -> list[Tile] | None:
    """The walls of a seat that open these tiles to the flood with fewest blows, outermost first.

    The list is empty if they are open already, and None if no walls would do it.
    """
    survey = BitSurvey.of(seat, match)
    grid, diagonal = survey.grid, survey.diagonal
    target = grid.pack(mask_of(match.board.shape, tiles))
    if not target:
        return []
    clear, aim = grid.full ^ survey.blockers | target, grid.tiles(target)[0]

    # Dijkstra's search from the tiles outward. `stages` has, for a number of blows, the walls that
    # fall at it and all that those newly open.
    stages, due, prices = dict[int, tuple[int, int]](), {0: target}, dict[Tile, int]()
    wet = met = blows = 0
    while not wet & grid.rim:
        if not due:
            return None
        blows = min(due)
        fallen = due.pop(blows)
        opened = grid.flood(fallen, clear & ~wet | fallen, diagonal=diagonal)
        stages[blows], wet = (fallen, opened), wet | opened
        touched = grid.grown(opened, diagonal=diagonal) & ~(clear | met)
        met |= touched
        for tile in grid.tiles(touched):
            wall = match.entities.at(tile)
            if wall and Role.SEALS in wall.roles and Role.IMMUNE not in wall.roles:
                prices[tile] = hits_to_destroy(wall, damage)
                due[blows + prices[tile]] = due.get(blows + prices[tile], 0) | grid.bits([tile])

    walls, behind = [], grid.rim
    while blows:
        fallen, opened = stages[blows]
        ground = grid.flood(behind, opened & clear, diagonal=diagonal)
        ways = grid.tiles(fallen & (behind | grid.grown(ground, diagonal=diagonal)))
        walls.append(min(ways, key=lambda way: (way[0] - aim[0]) ** 2 + (way[1] - aim[1]) ** 2))
        blows, behind = (
            blows - prices[walls[-1]],
            grid.grown(grid.bits(walls[-1:]), diagonal=diagonal),
        )
    return walls
