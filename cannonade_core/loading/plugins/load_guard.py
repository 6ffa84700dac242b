"""Calling a mod's code while it loads, whatever that code does."""

import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from cannonade_core.loading.files.sources import shown
from cannonade_core.sim.faults.blame import fault_problem
from cannonade_core.sim.faults.watchdog import Watchdog
from cannonade_core.sim.values.problem import Problem

T = TypeVar("T")

PATIENCE = 5.0
"""Seconds of processor time for one call. An import may bring in a large library."""


class LoadGuard:
    """Turns an exception, an exit or an endless loop into a Problem."""

    def __init__(self) -> None:
        self._watchdog = Watchdog(PATIENCE)

    def call(
        self,
        call: Callable[[], T],
        doing: str,
        mod: str | None = None,
        advice: Callable[[BaseException], str | None] = lambda _: None,
    ) -> T | Problem:
        """The result of the call, or the problem that it ran into."""
        try:
            # A mod's print() must not end up among a command's results.
            with redirect_stdout(sys.stderr):
                return self._watchdog.run(call)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            return located(fault_problem(error, doing, mod, advice(error)))


def located(problem: Problem) -> Problem:
    """A problem in code, with its file named as other problems name theirs."""
    return replace(problem, file=shown(Path(problem.file))) if problem.file else problem
