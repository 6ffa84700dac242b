"""Which tile a line of sight points at, when things stand on the board."""

from math import floor

import numpy as np

from cannonade_arcade.render.meshes.transforms import Floats
from cannonade_arcade.render.scene.entities import EntityModels
from cannonade_core.api import Match, Role, Tile

_WALL_STEP = 0.02
_HIGHEST_WALL = 5.0
_HIGHEST_BODY = 12.0


def pick(match: Match, models: EntityModels, foot: Floats, slope: Floats, bodies: bool) -> Tile:
    """Return the tile of the first thing on a line of sight, or else of the ground.

    The line meets the ground at `foot`, and moves by `slope` for each tile of height. Walls always
    count. With `bodies`, so does every other building and unit, triangle by triangle.
    """
    height, tile = _first_wall(models, foot, slope)
    for id in _near_the_line(match, foot, slope) if bodies else ():
        entity, instance = match.entities.get(id), models.instances.get(id)
        if entity is None or instance is None or Role.SEALS in entity.roles:
            continue
        if (hit := instance.height_hit(foot, slope)) > height:
            # What juts out, such as a barrel or a flag, counts as its owner's nearest tile.
            last = np.add(entity.tile, entity.size - 1)
            x, z = np.clip((foot + slope * hit)[::2], entity.tile, last)
            height, tile = hit, (floor(x), floor(z))
    return tile


def _near_the_line(match: Match, foot: Floats, slope: Floats) -> list[int]:
    """Return the units, and the buildings within a tile of the ground under a line of sight."""
    ends = np.array([foot, foot + slope * _HIGHEST_BODY])[:, ::2]
    (left, near), (right, far) = np.maximum([ends.min(axis=0) - 1, ends.max(axis=0) + 2], 0).astype(
        int
    )
    buildings = np.unique(match.board.occupant[left:right, near:far]).tolist()
    return [*buildings, *(unit.id for unit in match.entities.units())]


def _first_wall(models: EntityModels, foot: Floats, slope: Floats) -> tuple[float, Tile]:
    (x, _, z), (dx, _, dz) = foot.tolist(), slope.tolist()
    highest = min(max(models.walls.values(), default=0), _HIGHEST_WALL)
    for step in range(int(highest / _WALL_STEP), 0, -1):
        height = step * _WALL_STEP
        tile = (floor(x + dx * height), floor(z + dz * height))
        if models.walls.get(tile, 0.0) >= height:
            return height, tile
    return 0.0, (floor(x), floor(z))
