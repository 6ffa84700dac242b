"""Noticing that a mod's file was saved. A thread watches; the caller's thread reloads."""

import os
import stat
import threading
import time
from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path
from typing import Protocol, Self

from cannonade_core.loading.discovery.user_choices import choices_file
from cannonade_core.loading.files.sources import is_file, is_folder
from cannonade_core.loading.reload.file_events import (
    files_in,
    needs_polling,
    notified,
    polled,
)

# An editor that saves by renaming, or by truncating, leaves a file missing or empty for a moment.
_GRACE_SECONDS = 0.5


class Watched(Protocol):
    """What a Watcher needs of a Loader."""

    @property
    def places(self) -> tuple[Path, ...]:
        """The folders and files to watch."""

    @property
    def began(self) -> float | None:
        """When the last load began, by `time.time()`."""


class Watcher:
    """Tells when `loader.reload()` is worth calling. Close it, or use it in a `with` block."""

    def __init__(self, loader: Watched) -> None:
        self._loader = loader
        self._changed = threading.Event()
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._run, name="mod watcher", daemon=True)
        self._thread.start()

    def changed(self) -> bool:
        """Whether anything was saved since the last time that this said so."""
        return self.wait(0)

    def wait(self, timeout: float | None = None) -> bool:
        """As `changed`, but wait up to `timeout` seconds for it, or without end."""
        deadline = None if timeout is None else time.monotonic() + timeout
        # In slices, since Ctrl+C does not end a wait on Windows.
        while not self._changed.is_set() and not self._closed.is_set():
            left = 0.2 if deadline is None else min(0.2, deadline - time.monotonic())
            if left <= 0:
                break
            self._changed.wait(left)
        if changed := self._changed.is_set():
            self._changed.clear()
        return changed

    def close(self) -> None:
        """Stop the thread."""
        self._closed.set()
        self._thread.join()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _run(self) -> None:
        polling = needs_polling()
        while not self._closed.is_set():
            try:
                self._watch(polling)
            except FileNotFoundError:
                self._changed.set()
            except (OSError, RuntimeError):
                # The system has run out of watches, or the disk does not tell of changes.
                polling = True
                self._closed.wait(_GRACE_SECONDS)

    def _watch(self, polling: bool) -> None:
        """Watch until the places themselves change, since notifications then stop."""
        places = (*self._loader.places, choices_file())
        identities = _identities(places)
        roots = _outermost(places)

        batches = (polled if polling else notified)(roots, self._closed)
        unfinished: set[Path] = set()
        due: float | None = None
        for count, batch in enumerate(batches):
            if batch.paths or (count == 0 and _saved_since(self._loader.began, places)):
                unfinished |= batch.paths
                due = due or time.monotonic() + _GRACE_SECONDS
            unfinished = set(filter(_is_missing_or_empty, unfinished))
            # A folder that is made again at once may get its old number, so ask the batch too.
            has_moved = _identities(places) != identities or not batch.deleted.isdisjoint(roots)
            is_outdated = (*self._loader.places, choices_file()) != places
            if has_moved or (due and (is_outdated or not unfinished or time.monotonic() > due)):
                self._changed.set()
                unfinished, due = set(), None
            if has_moved or is_outdated:
                return


def _identities(places: Iterable[Path]) -> list[object]:
    """What each path is now: which folder, which version of a file, or nothing."""
    identities: list[object] = []
    for place in places:
        try:
            status = place.stat()
            version = None if place.is_dir() else (status.st_mtime_ns, status.st_size)
            identities.append((status.st_dev, status.st_ino, version))
        except OSError:
            identities.append(None)
    return identities


def _outermost(places: Iterable[Path]) -> list[Path]:
    folders = {Path(os.path.realpath(place)) for place in places if is_folder(place)}
    return sorted(folder for folder in folders if folders.isdisjoint(folder.parents))


def _is_missing_or_empty(path: Path) -> bool:
    try:
        status = path.stat()
        return stat.S_ISREG(status.st_mode) and status.st_size == 0
    except OSError:
        return True


def _saved_since(moment: float | None, places: Sequence[Path]) -> bool:
    """Whether anything changed between the start of the last load and the start of the watch."""
    files = (place.stat() for place in places if is_file(place))
    inside = (status for _, status in files_in(_outermost(places)))
    times = (status.st_mtime for status in chain(files, inside))
    return moment is not None and any(moment < saved <= time.time() for saved in times)
