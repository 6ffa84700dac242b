"""Which parts of a cached picture are out of date, and which pieces show in them."""

from itertools import product

import numpy as np

from cannonade_arcade.render import batch
from cannonade_arcade.render.batch import Batch
from cannonade_arcade.render.geometry import Floats, Ints, Mask, Rectangle

_CELL = 16
_MOST_PATCHES = 5
_CORNERS = np.array(list(product((0, 2), (5, 4), (1, 3))))
"""The columns of a box that make each of its corners. Column 5 is the ground."""


class Patchwork:
    """A picture of `size` pixels, seen through `matrix`. It begins all stale."""

    def __init__(self, matrix: Floats, size: tuple[int, int]) -> None:
        self.matrix, self._size = matrix, size
        self._stale: Mask = np.ones((-(-size[0] // _CELL), -(-size[1] // _CELL)), np.bool_)

    @property
    def clean(self) -> bool:
        return not self._stale.any()

    def soil(self, boxes: Floats) -> None:
        """Marks what shows of some boxes of the world as stale."""
        corners = np.column_stack([boxes, np.zeros(len(boxes))])[:, _CORNERS]
        pixels, _ = self._project(corners)
        low = np.maximum((pixels.min(axis=1) - 2) // _CELL, 0).astype(int)
        high = np.maximum((pixels.max(axis=1) + 2) // _CELL + 1, 0).astype(int)
        for (left, bottom), (right, top) in zip(low.tolist(), high.tolist(), strict=True):
            self._stale[left:right, bottom:top] = True

    def take(self, share: float = 1.0) -> list[Rectangle]:
        """Stale rectangles, of about `share` of the picture at most, that now count as fresh.

        The smallest come first. With a share of 1 nothing is left over.
        """
        from scipy import ndimage  # Slow to import, and a menu can open without it.

        if self.clean:
            return []
        regions = ndimage.find_objects(ndimage.label(self._stale)[0])
        if share >= 1 and len(regions) > _MOST_PATCHES:
            regions = ndimage.find_objects(self._stale.view(np.uint8))
        regions.sort(key=lambda region: self._stale[region].size)
        budget, patches = int(self._stale.size * share), []
        for across, up in regions[:_MOST_PATCHES]:
            width = across.stop - across.start
            height = up.stop - up.start
            if share < 1:
                if budget <= 0:
                    break
                height = min(height, max(budget // width, 1))
            budget -= width * height
            self._stale[across, up.start : up.start + height] = False
            left, bottom = across.start * _CELL, up.start * _CELL
            width = min(width * _CELL, self._size[0] - left)
            patches.append((left, bottom, width, min(height * _CELL, self._size[1] - bottom)))
        return patches

    def showing(self, pieces: Batch, slots: Ints, patches: list[Rectangle]) -> list[Ints]:
        """For each patch, those of the slots that may show in it."""
        poses = pieces.poses[slots, :4]
        pixels, depths = self._project(poses[:, batch.PLACE])
        stretch = np.sqrt((self.matrix[:2, :3] ** 2).sum(axis=1)) * self._size / 2
        reach = ((pieces.radii[slots] * poses[:, batch.SCALE] * 1.1 + 0.1) / depths)[:, None]
        (left, bottom), (right, top) = (pixels - reach * stretch).T, (pixels + reach * stretch).T
        return [
            slots[(right > x) & (left < x + width) & (top > y) & (bottom < y + height)]
            for x, y, width, height in patches
        ]

    def _project(self, points: Floats) -> tuple[Floats, Floats]:
        seen = points @ self.matrix[:, :3].T + self.matrix[:, 3]
        depths = np.maximum(seen[..., 3], 1e-3)
        return (seen[..., :2] / depths[..., None] + 1) * self._size / 2, depths
