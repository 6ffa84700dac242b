"""The user's data folder, and the safe ways to write a user's file.

`write_atomically` replaces a file whole. `locked` makes reading, changing and writing it one step
among processes. `write_output` writes a command's result, and keeps what it replaces.
"""

import contextlib
import errno
import hashlib
import os
import re
import shutil
import sys
import time
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import BinaryIO

import platformdirs

if sys.platform != "win32":
    import fcntl

_WINDOWS = os.name == "nt"
_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9]", re.IGNORECASE)
_PAUSES = (0.01, 0.03, 0.1, 0.3, 0.6)
_LOCK_SECONDS = 10
_OUTPUTS_REMEMBERED = 1000


def user_folder() -> Path:
    """Where the user's mods, settings and scenarios live. It may not exist yet."""
    chosen = os.environ.get("CANNONADE_HOME")
    if chosen:
        return Path(chosen).expanduser().absolute()
    return platformdirs.user_data_path("cannonade", appauthor=False)


def is_device(stem: str) -> bool:
    """Whether Windows takes a file of this name for a device, whatever its suffix."""
    return bool(_DEVICES.fullmatch(stem))


def reason_of(error: Exception) -> str:
    """Why something failed, for a message: the system's own words if there are any."""
    return getattr(error, "strerror", None) or str(error)


def write_atomically(path: Path, content: bytes | str) -> None:
    """Replace a file whole or not at all, making its folder if need be. Text is UTF-8.

    Raises `OSError` on a full disk or for a read-only file, and the old file is then as it was.
    """
    # Through a link, so that a file kept elsewhere stays there.
    path = Path(os.path.realpath(path))
    _require_writable(path)
    _replace(path, _as_bytes(content), mode_from=path)


@contextlib.contextmanager
def locked(path: Path) -> Iterator[None]:
    """Make other processes wait to lock this file. Read, change and write it inside the block.

    The system releases the lock of a process that is killed. Raises `OSError`.
    """
    import filelock

    path.parent.mkdir(parents=True, exist_ok=True)
    lock = filelock.FileLock(path.with_name(f".{path.name}.lock"))
    try:
        lock.acquire(_LOCK_SECONDS, poll_interval=0.01)
    except filelock.Timeout:
        raise OSError(errno.EBUSY, "another process is still changing it") from None
    try:
        yield
    finally:
        lock.release()


def write_output(path: Path, content: bytes | str, command: str) -> Path | None:
    """Write a command's result atomically. Return where the file that it replaced is kept, if any.

    A file is not kept if the same command wrote it there and nobody has changed it since.
    Raises `OSError`, and the old file is then as it was.
    """
    content = _as_bytes(content)
    if path.exists() and not path.is_file():
        # A pipe or a device, such as /dev/stdout, takes the bytes and must stay what it is.
        path.write_bytes(content)
        return None
    record = user_folder() / ".outputs"
    new, kept = _fingerprint(path, hashlib.sha256(content).hexdigest(), command), None
    if path.exists():
        with path.open("rb") as file:
            old = _fingerprint(path, hashlib.file_digest(file, "sha256").hexdigest(), command)
        if old != new and old not in _fingerprints(record):
            kept = keep_copy(path)
    write_atomically(path, content)
    # Without the record, the next run only keeps one copy more than it needs to.
    with contextlib.suppress(OSError), locked(record):
        others = [each for each in _fingerprints(record) if each != new]
        write_atomically(record, b"\n".join([*others, new][-_OUTPUTS_REMEMBERED:]))
    return kept


def keep_copy(path: Path) -> Path:
    """Copy a file that is about to go to the first free `NAME.N.bak` beside it, and return that.

    Raises `OSError`, also if the file is read-only.
    """
    _require_writable(path)
    names = (path.with_name(f"{path.name}.{number}.bak") for number in count(1))
    copy = next(name for name in names if not os.path.lexists(name))
    _replace(copy, path.read_bytes(), mode_from=path)
    return copy


def move(source: Path, target: Path) -> None:
    """Rename a file, over another if need be, or a folder. Raises `OSError`.

    Windows refuses while anything has either open, as a virus scanner briefly has each new file.
    """
    for pause in _PAUSES if _WINDOWS else ():
        with contextlib.suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(pause)
    source.replace(target)


def hold(file: BinaryIO) -> None:
    """Keep `delete_unless_held` from deleting a file for as long as it is open here."""
    # Windows deletes no file that is open.
    if sys.platform != "win32":
        with contextlib.suppress(OSError):
            fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)


def delete_unless_held(path: Path) -> None:
    """Delete a file, unless some process holds it or the system refuses."""
    with contextlib.suppress(OSError):
        if sys.platform != "win32":
            with path.open("r+b") as file:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        path.unlink()


def _require_writable(path: Path) -> None:
    # Only Windows refuses by itself to rename another file over a read-only one.
    if path.exists() and not os.access(path, os.W_OK):
        raise OSError(errno.EACCES, "the file is read-only", str(path))


def _replace(path: Path, content: bytes, mode_from: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    # Hidden, so that neither the loader nor the watcher sees what a kill leaves behind.
    draft = path.with_name(f".{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        # Windows' only mode is read-only, and such a draft could not be deleted.
        if not _WINDOWS:
            with contextlib.suppress(OSError):
                shutil.copymode(mode_from, draft)
        move(draft, path)
    except BaseException:
        with contextlib.suppress(OSError):
            draft.unlink()
        raise


def _as_bytes(content: bytes | str) -> bytes:
    return content.encode("utf-8") if isinstance(content, str) else content


def _fingerprint(path: Path, digest: str, command: str) -> bytes:
    words = os.fsencode(f"{command} {digest} {os.path.realpath(path)}")
    return hashlib.sha256(words).hexdigest().encode()


def _fingerprints(record: Path) -> list[bytes]:
    try:
        return record.read_bytes().split()
    except OSError:
        return []
