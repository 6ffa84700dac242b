"""Cuts a flat polygon into triangles. It may be concave, as the faces of OBJ files often are."""

from collections.abc import Sequence

_MOST_CONCAVE = 64
"""Cutting takes cubic time at worst, so a polygon of more corners is taken to be convex."""

_Point = tuple[float, float]


def triangulate(outline: Sequence[Sequence[float]]) -> list[int]:
    """Return three corner numbers for each triangle. The triangles wind as the outline does."""
    left, triangles = list(range(len(outline))), []
    points = _flattened(outline)
    while 3 < len(left) <= _MOST_CONCAVE:
        ears = ([left[i - 2], left[i - 1], left[i]] for i in range(len(left)))
        ear = next((ear for ear in ears if _can_be_cut(ear, left, points)), None)
        if ear is None:
            break
        triangles += ear
        left.remove(ear[1])
    return triangles + [
        corner for i in range(2, len(left)) for corner in (left[0], *left[i - 1 : i + 1])
    ]


def _flattened(outline: Sequence[Sequence[float]]) -> list[_Point]:
    """Drop the axis that the polygon faces most, so that it is seen winding anticlockwise."""
    views = [[(p[a], p[b]) for p in outline] for a, b in ((0, 1), (1, 2), (2, 0))]
    areas = [sum(_turn(v[0], v[i - 1], v[i]) for i in range(2, len(v))) for v in views]
    area, view = max(zip(areas, views, strict=True), key=lambda each: abs(each[0]))
    return view if area > 0 else [(y, x) for x, y in view]


def _can_be_cut(ear: list[int], left: list[int], points: list[_Point]) -> bool:
    a, b, c = (points[i] for i in ear)
    others = (points[i] for i in left if points[i] not in (a, b, c))
    return _turn(a, b, c) > 0 and not any(
        _turn(a, b, p) >= 0 and _turn(b, c, p) >= 0 and _turn(c, a, p) >= 0 for p in others
    )


def _turn(a: _Point, b: _Point, c: _Point) -> float:
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
