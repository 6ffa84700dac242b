"""Cues, marks and previews come from mods' code unchecked. A bad one is reported and left out."""

from collections.abc import Callable, Iterable
from math import isfinite
from typing import TypeVar

from cannonade_core.api import Point, Problem

T = TypeVar("T")


class Mishaps:
    """Keeps one problem for each kind of thing that could not be drawn."""

    def __init__(self) -> None:
        self.problems: dict[str, Problem] = {}

    def each(self, things: Iterable[T], show: Callable[[T], None]) -> None:
        for thing in things:
            try:
                show(thing)
            except Exception as error:
                message = f"{thing!r:.200} cannot be drawn: {error}"
                problem = Problem("error", "bad-cue", message, "check the values that it is given")
                self.problems.setdefault(type(thing).__name__, problem)


def checked(point: Point) -> Point:
    """Raises for anything but three finite numbers."""
    if len(point) != 3 or not all(map(isfinite, point)):
        raise ValueError(f"a point is (x, y, z), and {point!r} is not; `middle(tile)` makes one")
    return point
