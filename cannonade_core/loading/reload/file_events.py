"""Changes to files under some folders, as the system reports them or as polling finds them."""

import os
import platform
import stat
import threading
import time
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from cannonade_core.loading import limits
from cannonade_core.loading.files.litter import is_litter
from cannonade_core.loading.files.sources import is_folder

_QUIET_MS = 10
_LONGEST_BURST_MS = 200
_EMPTY_BATCH_MS = 100
_POLL_SECONDS = 0.2
# FAT keeps times to 2 s, so a file this young can change again and keep its time.
_YOUNG_SECONDS = 3


class Batch(NamedTuple):
    """The paths that changed since the batch before, and those of them that were deleted."""

    paths: set[Path]
    deleted: set[Path]


class _Version(NamedTuple):
    stamp: tuple[int, ...]
    checksum: int | None


def needs_polling() -> bool:
    """Return whether notifications cannot be relied on: under WSL, or if the user says so."""
    if asked := os.environ.get("WATCHFILES_FORCE_POLLING"):
        return asked.lower() not in ("false", "disable", "disabled")
    return platform.system() == "Linux" and "microsoft-standard" in platform.release().lower()


def notified(roots: Sequence[Path], stop: threading.Event) -> Iterator[Batch]:
    """Yield the changes that the system reports, and an empty batch whenever there are none."""
    import watchfiles

    def matters(change: watchfiles.Change, path: str) -> bool:
        # Windows calls a folder modified whenever a file in it comes or goes, a swap file too.
        is_echo = change == watchfiles.Change.modified and is_folder(Path(path))
        return not is_echo and not _is_in_litter(Path(path), roots)

    for changes in watchfiles.watch(
        *roots,
        watch_filter=matters,
        step=_QUIET_MS,
        debounce=_LONGEST_BURST_MS,
        rust_timeout=_EMPTY_BATCH_MS,
        yield_on_timeout=True,
        stop_event=stop,
        force_polling=False,
        ignore_permission_denied=True,
    ):
        deleted = {Path(path) for change, path in changes if change == watchfiles.Change.deleted}
        yield Batch({Path(path) for _, path in changes}, deleted)


def polled(roots: Sequence[Path], stop: threading.Event) -> Iterator[Batch]:
    """Like `notified`, by listing the files again and again.

    watchfiles can poll too, but compares whole seconds, and so misses a quick second save.
    """
    before = _versions(roots)
    while not stop.wait(_POLL_SECONDS):
        now = _versions(roots)
        deleted = before.keys() - now.keys()
        changed = {path for path, version in now.items() if _differs(before.get(path), version)}
        yield Batch(changed | deleted, deleted)
        before = now


def files_in(roots: Iterable[Path]) -> Iterator[tuple[Path, os.stat_result]]:
    """Yield each file and folder under some folders, litter apart, with its status."""
    for root in roots:
        for folder, inner, files in os.walk(root):
            inner[:] = [name for name in inner if not is_litter(name)]
            for name in (".", *(file for file in files if not is_litter(file))):
                path = Path(folder, name)
                with suppress(OSError):
                    yield path, path.stat()


def _versions(roots: Iterable[Path]) -> dict[Path, _Version]:
    versions = {}
    for path, status in files_in(roots):
        if stat.S_ISREG(status.st_mode):
            checksum = None
            is_young = abs(time.time() - status.st_mtime) < _YOUNG_SECONDS
            if is_young and status.st_size <= limits.TOML_BYTES:
                with suppress(OSError):
                    checksum = zlib.crc32(path.read_bytes())
            stamp = (status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino)
            versions[path] = _Version(stamp, checksum)
    return versions


def _differs(before: _Version | None, now: _Version) -> bool:
    if before is None or before.stamp != now.stamp:
        return True
    return None not in (before.checksum, now.checksum) and before.checksum != now.checksum


def _is_in_litter(path: Path, roots: Iterable[Path]) -> bool:
    inside = (path.relative_to(root).parts for root in roots if path.is_relative_to(root))
    return any(map(is_litter, next(inside, (path.name,))))
