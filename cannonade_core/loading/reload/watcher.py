"""Noticing that a mod was saved. The thread only watches: loading is left to the game's thread."""

import os
import stat
import threading
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Self

from cannonade_core.loading.discovery.user_choices import choices_file
from cannonade_core.loading.files.sources import is_folder, is_litter
from cannonade_core.loading.loader import Loader

_QUIET_MS = 20
_LONGEST_BURST_MS = 200
_LOOK_ROUND_MS = 100
# An editor that saves by renaming, or by truncating, leaves a file missing or empty for a moment.
_GRACE_SECONDS = 0.5


class Watcher:
    """Tells when `loader.reload()` is worth calling. Close it, or use it in a `with` block."""

    def __init__(self, loader: Loader) -> None:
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
        polling = None
        while not self._closed.is_set():
            try:
                self._watch(polling)
            except FileNotFoundError:
                self._changed.set()
            except (OSError, RuntimeError):
                # The system has run out of watches, or the disk does not tell of changes.
                polling = True
                self._closed.wait(_GRACE_SECONDS)

    def _watch(self, polling: bool | None) -> None:
        """Watch until the places themselves change, after which the system would go deaf."""
        import watchfiles

        places = (*self._loader.places, choices_file())
        identities = _identities(places)
        roots = _outermost(places)

        def matters(change: watchfiles.Change, path: str) -> bool:
            # Windows calls a folder modified whenever a file in it comes or goes, a swap file too.
            is_echo = change == watchfiles.Change.modified and is_folder(Path(path))
            return not is_echo and not _is_in_litter(Path(path), roots)

        batches = watchfiles.watch(
            *roots,
            watch_filter=matters,
            step=_QUIET_MS,
            debounce=_LONGEST_BURST_MS,
            rust_timeout=_LOOK_ROUND_MS,
            yield_on_timeout=True,
            stop_event=self._closed,
            force_polling=polling,
            ignore_permission_denied=True,
        )
        unfinished: set[str] = set()
        due: float | None = None
        for count, batch in enumerate(batches):
            if batch or (count == 0 and _saved_since(self._loader.began, roots)):
                unfinished |= {path for _, path in batch}
                due = due or time.monotonic() + _GRACE_SECONDS
            unfinished = set(filter(_is_missing_or_empty, unfinished))
            # A folder that is made again at once may get its old number, so ask the batch too.
            deleted = {Path(path) for change, path in batch if change == watchfiles.Change.deleted}
            has_moved = _identities(places) != identities or not deleted.isdisjoint(roots)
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


def _is_in_litter(path: Path, roots: Iterable[Path]) -> bool:
    inside = (path.relative_to(root).parts for root in roots if path.is_relative_to(root))
    return any(map(is_litter, next(inside, (path.name,))))


def _is_missing_or_empty(path: str) -> bool:
    try:
        status = Path(path).stat()
        return stat.S_ISREG(status.st_mode) and status.st_size == 0
    except OSError:
        return True


def _saved_since(moment: float | None, roots: Iterable[Path]) -> bool:
    """Whether anything changed between the start of the last load and the start of the watch."""
    return moment is not None and any(moment < saved <= time.time() for saved in _times(roots))


def _times(folders: Iterable[Path]) -> Iterator[float]:
    for root in folders:
        for folder, inner, files in os.walk(root):
            inner[:] = [name for name in inner if not is_litter(name)]
            for name in (".", *(file for file in files if not is_litter(file))):
                try:
                    yield Path(folder, name).stat().st_mtime
                except OSError:
                    continue
