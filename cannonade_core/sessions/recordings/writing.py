"""Writing a recording: whole, or to a file that grows as the match goes."""

import zlib
from collections.abc import Iterable
from pathlib import Path

from cannonade_core import home
from cannonade_core.sessions.recordings import limits
from cannonade_core.sessions.recordings.reading import GZIP
from cannonade_core.sessions.recordings.recording import Recording
from cannonade_core.sessions.recordings.records import Record, Snapshot, Time

SUFFIX = ".cannonade"


class Packer:
    """Packs records into gzip members. It refuses to make what could not be read again."""

    def __init__(self) -> None:
        self._member = zlib.compressobj(wbits=GZIP)
        self._packed: list[bytes] = []
        self._size = self._lines = 0

    def add(self, record: Record) -> bytes:
        """Take a record, and return a member if it ends one. Raises `ValueError` past a limit.

        A snapshot or a time ends a member, so a file that is cut loses only what came after.
        """
        line, ends = record.line(), isinstance(record, Snapshot | Time)
        self._size += len(line) + 1
        self._lines += 1 + ends
        too_long = self._size > limits.MOST_BYTES or self._lines > limits.MOST_LINES
        if too_long or len(line) > limits.LINE_BYTES:
            raise ValueError("it would pass the limits of a recording")
        self._packed.append(self._member.compress(line + b"\n"))
        if not ends:
            return b""
        member = b"".join([*self._packed, self._member.flush()])
        self._member, self._packed = zlib.compressobj(wbits=GZIP), []
        return member

    def add_all(self, records: Iterable[Record]) -> bytes:
        """Take records, and return the members that they end."""
        return b"".join(map(self.add, records))


class GrowingFile:
    """A file to which records are appended. Every method raises `OSError` and `ValueError`.

    It begins as a copy of `recording`. A file that was there is kept, and `kept` says where.
    """

    def __init__(self, path: Path, recording: Recording) -> None:
        self.path, self._packer = path, Packer()
        self.kept = _replace(path, self._packer.add_all(recording.records()))
        self._file = path.open("ab")
        home.hold(self._file)

    def add(self, record: Record) -> None:
        """Append a record. It is safe from a kill once a snapshot or a time has followed."""
        if member := self._packer.add(record):
            self._file.write(member)
            self._file.flush()

    def close(self) -> None:
        """Let go of the file."""
        self._file.close()


def pack(recording: Recording) -> bytes:
    """Return the bytes of a recording's file. Raises `ValueError` past a limit."""
    *records, _ = recording.records()
    return Packer().add_all([*records, Time(tick=recording.end, closed=True)])


def write(path: Path, recording: Recording) -> Path | None:
    """Write a recording atomically, and return where the file that it replaced is kept, if any.

    Raises `OSError`, or `ValueError` past a limit.
    """
    return _replace(path, pack(recording))


def _replace(path: Path, content: bytes) -> Path | None:
    if path.exists() and not path.is_file():
        raise ValueError("it is not a plain file")
    kept = home.keep_copy(path) if path.exists() and path.read_bytes() != content else None
    home.write_atomically(path, content)
    return kept
