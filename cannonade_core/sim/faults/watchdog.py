"""Stopping a mod's endless loop."""

import ctypes
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from cannonade_core.sim.faults.blame import Stuck

T = TypeVar("T")

_POLL_SECONDS = 0.2
# A loop that sleeps uses no processor time. A busy machine gets this much slack on the wall clock.
_WALL_FACTOR = 6
_DEBUGGERS = ("bdb", "pdb", "pydevd", "_pydevd_bundle", "debugpy")


class Watchdog:
    """Raises `Stuck` in a call that makes no progress for `seconds` of processor time.

    It stops Python loops, but not a long call into C. It leaves a thread in a debugger alone.
    Its own thread runs only while calls do.
    """

    def __init__(self, seconds: float = 3.0) -> None:
        self.seconds = seconds
        self.beats = 0
        """Add one to show progress inside a long call."""
        self._lock = threading.Lock()
        self._watched: int | None = None
        self._running = False
        self._fired = False

    def run(self, call: Callable[[], T]) -> T:
        """Make a call under watch. The caller must catch `Stuck`."""
        if self._watched is not None:
            return call()
        try:
            self._arm()
            return call()
        finally:
            # The interruption may land in here too, and the watch must still end.
            try:
                self._disarm()
            finally:
                self._disarm()

    def _arm(self) -> None:
        with self._lock:
            self.beats += 1
            self._watched = threading.get_ident()
            if not self._running:
                self._running = True
                threading.Thread(target=self._watch, name="watchdog", daemon=True).start()

    def _disarm(self) -> None:
        with self._lock:
            self._watched = None
            if self._fired:
                self._fired = False
                _absorb_interruption()

    def _watch(self) -> None:
        beats, busy_since, polls = -1, 0.0, 0
        while True:
            time.sleep(_POLL_SECONDS)
            with self._lock:
                if self._watched is None and beats == self.beats:
                    self._running = False
                    return
                if self._watched is None or beats != self.beats or _debugged(self._watched):
                    beats, busy_since, polls = self.beats, time.process_time(), 0
                    continue
                # Polls are counted, not timed, so that a suspended machine trips nothing.
                polls += 1
                waited = polls * _POLL_SECONDS
                busy = min(waited, time.process_time() - busy_since)
                if busy >= self.seconds or waited >= self.seconds * _WALL_FACTOR:
                    self._fired = True
                    _interrupt(self._watched)


def _interrupt(thread: int) -> None:
    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(Stuck))


def _absorb_interruption() -> None:
    """Have an interruption that may be pending land here, by sending one more and awaiting it.

    It cannot be withdrawn instead: on Python 3.11 that hangs the next profiler or debugger.
    """
    with suppress(Stuck):
        _interrupt(threading.get_ident())
        while True:
            pass


def _debugged(thread: int) -> bool:
    frame = sys._current_frames().get(thread)
    while frame is not None:
        if str(frame.f_globals.get("__name__")).partition(".")[0] in _DEBUGGERS:
            return True
        frame = frame.f_back
    return False
