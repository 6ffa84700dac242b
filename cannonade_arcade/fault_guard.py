"""Keeps the game running when a part of it raises an exception."""

import traceback
from types import TracebackType

from cannonade_core.api import Problem
from cannonade_core.frontend import fault_problem, whole_stack

_MOST_PROBLEMS = 20
_HINT = "the game goes on without that; the terminal has the details for a bug report"


class FaultGuard:
    """A context manager that turns an exception into a problem, and goes on after its block.

    The core guards a mod's code in a match. This is for all else: drawing, sound, devices, screens.
    A block that fails is tried again in the next frame, and each place of failure is reported once.
    """

    def __init__(self) -> None:
        self._problems: dict[tuple[str, int | None], Problem] = {}

    @property
    def problems(self) -> tuple[Problem, ...]:
        return tuple(self._problems.values())

    def forget(self) -> None:
        """Drop the problems, after a change that may have mended them."""
        self._problems.clear()

    def report(self, error: BaseException) -> None:
        """Keep a problem for an exception, and print its traceback, unless its place is known."""
        *_, (frame, line) = traceback.walk_tb(error.__traceback__)
        place = (frame.f_code.co_filename, line)
        if place in self._problems or len(self._problems) >= _MOST_PROBLEMS:
            return
        problem = fault_problem(error, "a part of the game", outcome=_HINT)
        if problem.mod is None:
            stack = whole_stack(error)
            problem = Problem("error", "game-fault", problem.message, _HINT, stack=stack)
        self._problems[place] = problem
        traceback.print_exception(error)

    def __enter__(self) -> None:
        pass

    def __exit__(
        self, kind: object, error: BaseException | None, trace: TracebackType | None
    ) -> bool:
        if error is None or isinstance(error, KeyboardInterrupt):
            return False
        self.report(error)
        return True
