"""Places on the board. x runs right, z away from the camera, and y is height."""

from collections.abc import Iterable, Iterator
from math import isfinite, sqrt

Tile = tuple[int, int]
"""(x, z), from 0. It indexes every grid: `board.terrain[tile]`."""

Point = tuple[float, float, float]
"""(x, y, z) in tiles. The middle of the tile (3, 5) on the ground is (3.5, 0, 5.5)."""

SIDES: tuple[Tile, ...] = ((1, 0), (0, 1), (-1, 0), (0, -1))


def checked_point(point: Point) -> Point:
    """A point that a mod gave. Raises `TypeError` unless it is three finite numbers."""
    if len(point) != 3 or not isfinite(point[0] + point[1] + point[2]):
        raise TypeError(f"a point is (x, y, z), such as middle(tile), and not {point!r}")
    return float(point[0]), float(point[1]), float(point[2])


def middle(tile: Tile, height: float = 0.0) -> Point:
    """The point above the middle of a tile."""
    return (tile[0] + 0.5, height, tile[1] + 0.5)


def distance(a: Point, b: Point) -> float:
    """The straight distance over the ground, whatever the heights."""
    dx, dz = a[0] - b[0], a[2] - b[2]
    return sqrt(dx * dx + dz * dz)


def steps(a: Tile, b: Tile) -> int:
    """The Chebyshev distance: a diagonal step counts as one."""
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]))


def gap(a: Tile, a_size: int, b: Tile, b_size: int) -> int:
    """The steps between two squares, given by corner and size: 1 if their corners touch."""
    across = max(b[0] - a[0] - a_size, a[0] - b[0] - b_size)
    return max(0, across + 1, b[1] - a[1] - a_size + 1, a[1] - b[1] - b_size + 1)


def square(corner: Tile, size: int) -> Iterator[Tile]:
    """The tiles of a square, from its corner of lowest x and z."""
    for z in range(corner[1], corner[1] + size):
        for x in range(corner[0], corner[0] + size):
            yield x, z


def outline(corner: Tile, size: int) -> Iterator[Tile]:
    """The tiles along the edge of a square."""
    xs, zs = (corner[0], corner[0] + size - 1), (corner[1], corner[1] + size - 1)
    return (tile for tile in square(corner, size) if tile[0] in xs or tile[1] in zs)


def turned(cells: Iterable[Tile], turns: int) -> tuple[Tile, ...]:
    """Cells turned about (0, 0) by quarter turns, clockwise as seen on screen."""
    result = tuple(cells)
    for _ in range(turns % 4):
        result = tuple((z, -x) for x, z in result)
    return result
