"""Stopping a mod's endless loop."""

import ctypes
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from types import FrameType
from typing import Any, TypeVar

from cannonade_core.sim.faults.blame import Stuck

T = TypeVar("T")

_POLL_SECONDS = 0.2
# A loop that sleeps uses no processor time. A busy machine gets this much slack on the wall clock.
_WALL_FACTOR = 6
_DEBUGGERS = ("bdb", "pdb", "pydevd", "_pydevd_bundle", "debugpy")


class Watchdog:
    """Raises `Stuck` in a call that makes no progress for `seconds` of processor time.

    It stops Python loops, even those with a bare `except:`, but not a long call into C. It
    leaves a thread in a debugger alone. Its own thread runs only while calls do.
    """

    def __init__(self, seconds: float = 3.0) -> None:
        self.seconds = seconds
        self.beats = 0
        """Add one to show progress inside a long call."""
        self._lock = threading.Lock()
        self._watched: int | None = None
        self._running = False
        self._fired = False
        self._tracer: Any = None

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
            except Stuck:
                self._disarm()
                raise

    def _arm(self) -> None:
        with self._lock:
            self.beats += 1
            self._watched, self._tracer = threading.get_ident(), sys.gettrace()
            if not self._running:
                self._running = True
                threading.Thread(target=self._watch, name="watchdog", daemon=True).start()

    def _disarm(self) -> None:
        with self._lock:
            self._watched = None
            if self._fired:
                self._fired = False
                _absorb_interruption()
                sys.settrace(self._tracer)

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


class _Interruption(Stuck):
    """A `Stuck` that mods cannot swallow: each of their running frames raises it at its next line.

    Python makes the instance in the interrupted thread, which alone can be made to trace itself.
    """

    def __init__(self) -> None:
        frames, frame = [], sys._getframe(0).f_back
        while frame is not None and frame.f_code is not Watchdog.run.__code__:
            package = str(frame.f_globals.get("__name__")).partition(".")[0]
            if package != "cannonade_core" and package not in sys.stdlib_module_names:
                frames.append(frame)
            frame = frame.f_back
        if frame is not None:
            for watched in frames:
                _trap(watched)


class _Trap(partial[Any]):
    """A frame's trace function. Python drops one that raises, so it sets its successor then."""

    frame: FrameType | None = None

    def __del__(self) -> None:
        if self.frame is not None and _is_running(self.frame):
            _trap(self.frame)


def _trap(frame: FrameType) -> None:
    if not isinstance(frame.f_trace, _Trap):
        trap = _Trap(_raise_at_next_line)
        trap.frame, frame.f_trace = frame, trap
    sys.settrace(lambda *_: None)


def _raise_at_next_line(frame: FrameType, event: str, argument: object) -> None:
    if event == "line":
        raise Stuck


def _is_running(wanted: FrameType) -> bool:
    frame: FrameType | None = sys._getframe(0)
    while frame is not None and frame is not wanted:
        frame = frame.f_back
    return frame is not None


def _interrupt(thread: int) -> None:
    error = ctypes.py_object(_Interruption)
    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), error)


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
