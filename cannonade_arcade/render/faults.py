"""Turns an exception in the drawing into a problem, so that the game goes on."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from cannonade_core.api import Problem


class DrawingFaults:
    """The first fault of each thing that could not be drawn, by what that thing is."""

    def __init__(self) -> None:
        self.problems: dict[str, Problem] = {}

    @contextmanager
    def caught(self, what: str) -> Iterator[None]:
        """Run a block that draws `what`. An exception ends the block, and is recorded."""
        try:
            yield
        except Exception as error:
            self.record(what, error)

    def record(self, what: str, error: Exception) -> None:
        """Note that `what` could not be drawn."""
        if what not in self.problems:
            logging.getLogger(__name__).error("%s cannot be drawn", what, exc_info=error)
            message = f"{what} cannot be drawn: {type(error).__name__}: {error}"
            hint = "this is a fault of the game or of the graphics driver; try another quality"
            self.problems[what] = Problem("error", "drawing-fault", message, hint)

    def forget(self, what: str) -> None:
        """Drop a thing's problem, since it has changed or is no longer shown."""
        self.problems.pop(what, None)
