"""When a shot is inside a defence's space, worked out from its parabola.

Times are fractional ticks, so that no shot is fast enough to slip through between two ticks.
"""

from math import ceil, sqrt

from cannonade_core.api import Point, Shot

Span = tuple[float, float]

# How far, in tiles, the straight steps that stand for a parabola may stray from it.
_TOLERANCE = 0.01


def enters_box(
    shot: Shot, since: float, centre: Point, reach: float, ceiling: float
) -> float | None:
    """The first time from `since` at which a shot is within `reach` in x and z, and low enough."""
    first, last = _rest(shot, since)
    for axis in (0, 2):
        offset, run = shot.start[axis] - centre[axis], shot.end[axis] - shot.start[axis]
        if run:
            one, other = (-reach - offset) / run, (reach - offset) / run
            enters, leaves = (one, other) if run > 0 else (other, one)
            first, last = enters if enters > first else first, leaves if leaves < last else last
        elif abs(offset) > reach:
            return None
    if first > last:
        return None
    # Its height less the ceiling, as a quadratic in the share of the way flown.
    a, c = -4 * shot.height, shot.start[1] - ceiling
    b = shot.end[1] - shot.start[1] - a
    if (a * first + b) * first + c >= 0:
        later = [root for root in _roots(a, b, c) if root >= first and 2 * a * root + b < 0]
        if not later:
            return None
        first = later[0]
    return _tick(shot, first) if first <= last else None


def enters_dome(shot: Shot, since: float, centre: Point, radius: float) -> float | None:
    """The first time from `since` at which a shot is within `radius` of a point on the ground."""
    first, last = _rest(shot, since)
    flat_start, flat_end = (shot.start[0], 0.0, shot.start[2]), (shot.end[0], 0.0, shot.end[2])
    over = _in_ball(flat_start, flat_end, centre, radius)
    if over is None:
        return None
    first, last = max(first, over[0]), min(last, over[1])
    if first > last:
        return None
    steps = max(1, ceil((last - first) * sqrt(abs(shot.height) / _TOLERANCE)))
    stride = (_tick(shot, last) - _tick(shot, first)) / steps
    for step in range(steps):
        begins = _tick(shot, first) + step * stride
        inside = _in_ball(shot.position(begins), shot.position(begins + stride), centre, radius)
        if inside is not None:
            return begins + inside[0] * stride
    return None


def _rest(shot: Shot, since: float) -> Span:
    """What is left of a shot's stretch, in shares of its way."""
    length = shot.arrives - shot.departs
    flown = (since - shot.departs) / length if since > shot.departs else 0.0
    return flown, (shot.due - shot.departs) / length


def _tick(shot: Shot, share: float) -> float:
    return shot.departs + share * (shot.arrives - shot.departs)


def _in_ball(start: Point, end: Point, centre: Point, radius: float) -> Span | None:
    """The part of a straight line, in shares from 0 to 1, that lies in a ball."""
    x, y, z = start[0] - centre[0], start[1] - centre[1], start[2] - centre[2]
    dx, dy, dz = end[0] - start[0], end[1] - start[1], end[2] - start[2]
    a, c = dx * dx + dy * dy + dz * dz, x * x + y * y + z * z - radius * radius
    if not a:
        return (0.0, 1.0) if c <= 0 else None
    roots = _roots(a, 2 * (x * dx + y * dy + z * dz), c)
    if not roots or roots[0] > 1 or roots[1] < 0:
        return None
    return max(0.0, roots[0]), min(1.0, roots[1])


def _roots(a: float, b: float, c: float) -> list[float]:
    if not a:
        return [-c / b] if b else []
    square = b * b - 4 * a * c
    if square < 0:
        return []
    return sorted([(-b - sqrt(square)) / (2 * a), (-b + sqrt(square)) / (2 * a)])
