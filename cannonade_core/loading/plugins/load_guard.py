"""Calling a mod's code during a load, so that nothing it does ends or hangs the program."""

import dis
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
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
        except BaseException as error:
            if _is_ctrl_c(error):
                raise
            return located(fault_problem(error, doing, mod, advice(error)))


def located(problem: Problem) -> Problem:
    """Return a problem with its absolute path shortened, as in the loader's other messages."""
    return replace(problem, file=shown(Path(problem.file))) if problem.file else problem


@contextmanager
def daemon_threads(mod: str, root: Path) -> Iterator[list[Problem]]:
    """Make each thread that this one starts meanwhile a daemon, and collect a warning for each.

    Python would wait for any other thread, so no command would ever exit.
    """
    warnings: list[Problem] = []
    start, loading = threading.Thread.start, threading.get_ident()

    def start_as_daemon(thread: threading.Thread) -> None:
        if threading.get_ident() == loading and not thread.daemon:
            thread.daemon = True
            calls = [f for f in traceback.extract_stack() if Path(f.filename).is_relative_to(root)]
            file, line = (calls[-1].filename, calls[-1].lineno) if calls else (None, None)
            message = "this starts a thread while the mod loads; it is cut off when the game exits"
            hint = "each reload starts another; for timed work in a match, use wake_at"
            problem = Problem("warning", "thread-at-import", message, hint, mod, file, line, 1)
            warnings.append(located(problem))
        start(thread)

    threading.Thread.start = start_as_daemon  # type: ignore[method-assign, assignment]
    try:
        yield warnings
    finally:
        threading.Thread.start = start  # type: ignore[method-assign]


def _is_ctrl_c(error: BaseException) -> bool:
    """Tell the user's Ctrl+C from a `raise KeyboardInterrupt` in a mod."""
    last = error.__traceback__
    while last and last.tb_next:
        last = last.tb_next
    is_raised = last and dis.opname[last.tb_frame.f_code.co_code[last.tb_lasti]] == "RAISE_VARARGS"
    return isinstance(error, KeyboardInterrupt) and not is_raised
