"""Which rectangles of a cached picture are out of date, and which parts show in them."""

from math import ceil, floor

import numpy as np

from cannonade_arcade.render.gl.vertex_batch import VertexBatch
from cannonade_arcade.render.meshes.transforms import Box, Floats, Ints, Rectangle

_MOST_AT_ONCE = 4
_MOST_WAITING = 48
_PATIENCE = 6
"""The frames for which a stale rectangle may be passed over for smaller ones."""
_BLEED = 2

_Bounds = tuple[int, int, int, int]
"""Pixels: left, bottom, right, top."""


class DirtyRegions:
    """The stale rectangles of a picture of `size` pixels, seen through `matrix`. At first, all."""

    def __init__(self, matrix: Floats, size: tuple[int, int]) -> None:
        self.matrix, self._size = matrix, size
        self._stale: list[_Bounds] = [(0, 0, *size)]
        self._overdue: list[_Bounds] = []
        self._frames_behind = 0
        # To and from pixels, as plain floats: there are too few points to repay numpy's calls.
        to_pixels = np.array([(size[0], 0, 0, size[0]), (0, size[1], 0, size[1]), (0, 0, 0, 2)])
        seen = to_pixels @ matrix
        self._seen = seen.tolist()
        self._lifted = [np.linalg.inv(seen @ _plane(height)).tolist() for height in (0, 1)]

    @property
    def clean(self) -> bool:
        """Whether the whole picture is up to date."""
        return not self._stale and not self._overdue

    def mark_stale(self, box: Box) -> None:
        """Marks what shows of a box of the world as stale."""
        (a, b, c, d), (e, f, g, h), (i, j, k, m) = self._seen
        xs, ys = [], []
        for y in {0.0, box[4]}:
            for x in box[0], box[2]:
                for z in box[1], box[3]:
                    depth = max(i * x + j * y + k * z + m, 1e-3)
                    xs.append((a * x + b * y + c * z + d) / depth)
                    ys.append((e * x + f * y + g * z + h) / depth)
        left, bottom = max(floor(min(xs)) - _BLEED, 0), max(floor(min(ys)) - _BLEED, 0)
        right = min(ceil(max(xs)) + _BLEED, self._size[0])
        top = min(ceil(max(ys)) + _BLEED, self._size[1])
        if left < right and bottom < top:
            self._add((left, bottom, right, top))

    def take(self, share: float = 1.0, most: int = _MOST_AT_ONCE) -> list[Rectangle]:
        """Return the rectangles to redraw in this frame, which then count as fresh.

        They are the smallest: up to `most` of them, and about `share` of the picture. With a share
        of 1 nothing is left over. What has been passed over for long gets a share of its own.
        """
        if share >= 1:
            stale, self._stale, self._overdue = self._stale + self._overdue, [], []
            return [_sized(b) for b in (stale if len(stale) <= _MOST_AT_ONCE else [_hull(*stale)])]
        budget = max(int(self._size[0] * self._size[1] * share), 1)
        taken = _take_smallest(self._stale, budget, most)
        self._frames_behind = self._frames_behind + 1 if self._stale else 0
        if self._frames_behind > _PATIENCE and not self._overdue:
            # Set apart, these can neither be overtaken by new changes nor merged with them.
            hull = _hull(*self._stale)
            frames = sum(ceil(_area(bounds) / budget) for bounds in self._stale)
            self._overdue = [hull] if _area(hull) / budget < frames else self._stale
            self._stale, self._frames_behind = [], 0
        return taken + _take_smallest(self._overdue, budget, 1)

    def showing(self, batch: VertexBatch, flag: int, patch: Rectangle) -> Ints:
        """The slots with a flag that may show in a patch."""
        left, bottom, width, height = patch
        corners = [(x, y) for x in (left, left + width) for y in (bottom, bottom + height)]
        (xs, zs), (high_xs, high_zs) = (
            zip(*(_ground(inverse, x, y) for x, y in corners), strict=True)
            for inverse in self._lifted
        )
        # What stands higher is seen against ground that lies further along the line of sight.
        shows = batch.flags & flag != 0
        for axis, (ground, high) in enumerate(((xs, high_xs), (zs, high_zs))):
            leans = [0.0, *(above - below for below, above in zip(ground, high, strict=True))]
            shows &= batch.boxes[axis + 2] > batch.boxes[4] * min(leans) + min(ground)
            shows &= batch.boxes[axis] < batch.boxes[4] * max(leans) + max(ground)
        slots: Ints = shows.nonzero()[0]
        return slots

    def _add(self, new: _Bounds) -> None:
        for old in self._stale:
            both = _hull(old, new)
            if _area(both) <= _area(old) + _area(new):
                self._stale.remove(old)
                self._add(both)
                return
        self._stale.append(new)
        if len(self._stale) > _MOST_WAITING:
            self._stale = [_hull(*self._stale)]


def _take_smallest(stale: list[_Bounds], budget: int, most: int) -> list[Rectangle]:
    """Remove about `budget` pixels from a list, cutting a strip off a rectangle that is larger."""
    stale.sort(key=_area)
    taken: list[Rectangle] = []
    while stale and budget > 0 and len(taken) < most:
        left, bottom, right, top = stale.pop(0)
        cut = min(top, bottom + max(budget // (right - left), 16))
        if cut < top:
            stale.append((left, cut, right, top))
        taken.append(_sized((left, bottom, right, cut)))
        budget -= (right - left) * (cut - bottom)
    return taken


def _plane(height: float) -> Floats:
    """Takes (x, z, 1) to the point at a height."""
    return np.array([(1, 0, 0), (0, 0, height), (0, 1, 0), (0, 0, 1)], float)


def _ground(inverse: list[list[float]], x: float, y: float) -> tuple[float, float]:
    (a, b, c), (d, e, f), (g, h, i) = inverse
    scale = max(g * x + h * y + i, 1e-9)
    return (a * x + b * y + c) / scale, (d * x + e * y + f) / scale


def _hull(*bounds: _Bounds) -> _Bounds:
    lefts, bottoms, rights, tops = zip(*bounds, strict=True)
    return min(lefts), min(bottoms), max(rights), max(tops)


def _area(bounds: _Bounds) -> int:
    return (bounds[2] - bounds[0]) * (bounds[3] - bounds[1])


def _sized(bounds: _Bounds) -> Rectangle:
    return bounds[0], bounds[1], bounds[2] - bounds[0], bounds[3] - bounds[1]
