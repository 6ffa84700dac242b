"""Finding the place at which a box hides least of what is on the screen."""

from collections.abc import Sequence

import numpy as np

from cannonade_arcade.ui.rect import Rect

_STEP = 16
# What a unit of distance from the favourite place weighs, against a square unit that is hidden.
_PULL = 0.05


def clearest_place(
    sizes: Sequence[tuple[float, float]],
    area: Rect,
    taken: Sequence[Rect],
    favourite: tuple[float, float],
) -> Rect:
    """Return the box in `area`, of one of some sizes, that overlaps `taken` least.

    Of places that are equally clear it takes the nearest to `favourite`, a top right corner.
    """
    edges = np.array([(r.x, r.y, r.right, r.bottom) for r in taken]).reshape(-1, 4)
    best: list[tuple[float, Rect]] = []
    for width, height in sizes:
        xs = _starts(area.x, area.right - width, favourite[0] - width)
        ys = _starts(area.y, area.bottom - height, favourite[1])
        across = np.minimum(xs + width, edges[:, 2]) - np.maximum(xs, edges[:, 0])
        down = np.minimum(ys + height, edges[:, 3]) - np.maximum(ys, edges[:, 1])
        cost = across.clip(0) @ down.clip(0).T
        cost += _PULL * (abs(xs + width - favourite[0]) + abs(ys - favourite[1]).T)
        column, row = np.unravel_index(cost.argmin(), cost.shape)
        best.append((cost.min(), Rect(xs.item(column), ys.item(row), width, height)))
    return min(best, key=lambda each: each[0])[1]


def _starts(first: float, last: float, favourite: float) -> np.typing.NDArray[np.float64]:
    """A column of the positions to try."""
    last = max(last, first)
    return np.append(np.arange(first, last, _STEP), (last, favourite)).clip(first, last)[:, None]
