"""Setting up the process for a command, and making sure that it ends afterwards."""

import atexit
import gc
import io
import os
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from cannonade_core.cli.output import Failed, complain

_SECONDS_FOR_THREADS = 1.5


def prepare() -> None:
    """Tune the process for a short life, and make its output able to carry any text."""
    # Each saves a short command about a tenth of its time: nothing here uses BLAS's threads, and
    # a process that is ending need not look for garbage.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        # A pipe on Windows has a legacy encoding, which lacks most of what a mod may be called.
        if isinstance(stream, io.TextIOWrapper):
            is_chosen = stream.isatty() or "PYTHONIOENCODING" in os.environ
            stream.reconfigure(encoding=None if is_chosen else "utf-8", errors="backslashreplace")


@contextmanager
def without_garbage_collection() -> Iterator[None]:
    """Spare a short command the search for garbage among all that it imports and loads."""
    gc.disable()
    try:
        yield
    finally:
        # The two together make every object old, so that the next search is a short one.
        gc.freeze()
        gc.unfreeze()
        gc.enable()


def check_current_folder() -> None:
    """Raise `Failed` if the current folder has been deleted."""
    try:
        Path.cwd()
    except FileNotFoundError:
        hint = "change to another folder, or enter this one again if it was made anew"
        raise Failed("the current folder has been deleted", hint) from None


def end_despite_threads(status: int) -> None:
    """Exit with `status` shortly, even if a mod left a thread that Python would wait for."""
    if _waited_for():
        timer = threading.Timer(_SECONDS_FOR_THREADS, _abandon_threads, [status])
        timer.daemon = True
        timer.start()


def _waited_for() -> list[threading.Thread]:
    return [t for t in threading.enumerate() if not t.daemon and t is not threading.main_thread()]


def _abandon_threads(status: int) -> None:
    threads = _waited_for()
    if not threads:
        return
    with suppress(Exception):
        for thread in threads:
            message = f'the thread "{thread.name}"{_place_of(thread)} did not end, and is stopped'
            complain(message, "start it with daemon=True", "warning")
        # `os._exit` would skip both.
        atexit._run_exitfuncs()
        sys.stdout.flush()
    os._exit(status)


def _place_of(thread: threading.Thread) -> str:
    """The line of a mod's code that a thread is running, as words for a message."""
    from cannonade_core.loading.discovery.manifest import mod_of_module

    running = sys._current_frames().get(thread.ident or 0)
    for frame, line in traceback.walk_stack(running) if running else ():
        if mod := mod_of_module(frame.f_globals.get("__name__", "")):
            return f' of the mod "{mod}" ({frame.f_code.co_filename}:{line})'
    return ""
