"""Reading a recording's file, up to its first damage."""

import gzip
import io
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from pydantic import ValidationError

from cannonade_core.loading import Refused
from cannonade_core.loading.files.litter import lfs_pointer
from cannonade_core.loading.files.sources import shown, unreadable
from cannonade_core.loading.limits import MIB
from cannonade_core.sessions.recordings import limits
from cannonade_core.sessions.recordings.recording import Recording
from cannonade_core.sessions.recordings.records import Header, NewerFormat, parse
from cannonade_core.sim.values.clock import as_clock
from cannonade_core.sim.values.problem import Problem

GZIP = 16 + zlib.MAX_WBITS
"""The `wbits` with which zlib writes and reads a gzip member."""

_GZIP_MARK = b"\x1f\x8b"
# Deflate packs at most about a thousand to one, so this bounds what one call can unpack.
_BYTES_AT_ONCE = 8 * 1024
_TOO_LARGE = f"a recording may hold at most {limits.MOST_BYTES // MIB} MiB"
_OTHER_FILES = {
    b'{"type":"cannonade': ("it has been unpacked", "pack it again with gzip"),
    b"PK\x03\x04": ("it is a zip", "unpack it, if the recording is inside"),
}


def read(path: Path) -> Recording:
    """Return the recording in a file. Raises `Refused` if not even its start is sound."""
    name = shown(path)
    try:
        if path.exists() and not path.is_file():
            raise _refusal(name, "this is not a recording: it is no plain file")
        if path.stat().st_size > limits.MOST_BYTES:
            raise _refusal(name, _TOO_LARGE)
        with path.open("rb") as file:
            return _read(file, name)
    except OSError as error:
        raise Refused(unreadable(name, error)) from None


def unpack(content: bytes, name: str = "the recording") -> Recording:
    """Do what `read` does, for the bytes of a file."""
    return _read(io.BytesIO(content), name)


def is_of_newer_format(path: Path) -> bool:
    """Return whether a file's first line names the format of a later release."""
    try:
        with gzip.open(path) as file:
            parse(file.readline(limits.LINE_BYTES))
    except (OSError, EOFError, zlib.error, ValueError, RecursionError) as error:
        return isinstance(error, NewerFormat)
    return False


def _read(file: BinaryIO, name: str) -> Recording:
    _refuse_other_files(file.read(200), name)
    file.seek(0)
    recording, reason = None, None
    try:
        for line in _lines(file):
            record = parse(line)
            if recording:
                recording.add(record)
            elif isinstance(record, Header):
                recording = Recording(record)
            else:
                raise ValueError("it has no header")
    except NewerFormat as release:
        message = f"this recording is of a newer format, from Cannonade {release}"
        problem = Problem("error", "newer-recording", message, "update Cannonade", file=name)
        raise Refused(problem) from None
    except ValidationError:
        reason = "a line holds something else than a record"
    except RecursionError:
        reason = "a line is nested too deeply"
    except ValueError as error:
        reason = str(error) if type(error) is ValueError else "a line is not JSON"
    if recording is None or not recording.steps:
        raise _refusal(name, f"this recording cannot be played: {reason or 'it is cut short'}")
    if reason or not recording.closed:
        cause = reason or "it was cut short, or the game stopped while writing it"
        message = f"this recording plays only as far as {as_clock(recording.end)}: {cause}"
        recording.damage = Problem("warning", "cut-recording", message, file=name)
    return recording


def _refuse_other_files(start: bytes, name: str) -> None:
    if start.startswith(_GZIP_MARK):
        return
    if pointer := lfs_pointer(start):
        raise Refused(Problem("error", *pointer, file=name))
    for mark, (cause, hint) in _OTHER_FILES.items():
        if start.startswith(mark):
            raise _refusal(name, f"this is not a recording: {cause}", hint)
    raise _refusal(name, "this is not a recording" + ("" if start else ": it is empty"))


def _lines(file: BinaryIO) -> Iterator[bytes]:
    """Yield the lines of each gzip member whose checksum is right. Raises `ValueError`."""
    packed, size, count = file.read(_BYTES_AT_ONCE), 0, 0
    begun = bytearray()
    while packed:
        member, lines = zlib.decompressobj(GZIP), list[bytes]()
        while not member.eof:
            if not (packed := packed or file.read(_BYTES_AT_ONCE)):
                raise ValueError("it is cut short")
            try:
                text = member.decompress(packed)
            except zlib.error:
                raise ValueError("its bytes have been altered") from None
            packed, size = member.unused_data, size + len(text)
            # A member counts as a line, or millions of empty ones would take minutes.
            count += text.count(b"\n") + member.eof
            if size > limits.MOST_BYTES:
                raise ValueError(f"{_TOO_LARGE}, unpacked")
            if count > limits.MOST_LINES:
                raise ValueError(f"a recording may hold at most {limits.MOST_LINES:,} lines")
            for number, part in enumerate(text.split(b"\n")):
                if number:
                    lines.append(bytes(begun))
                    begun.clear()
                begun += part
                if len(begun) > limits.LINE_BYTES:
                    raise ValueError(f"a line may hold at most {limits.LINE_BYTES // MIB} MiB")
        yield from filter(bytes.strip, lines)
        packed = packed or file.read(_BYTES_AT_ONCE)
    if begun.strip():
        yield bytes(begun)


def _refusal(name: str, message: str, hint: str | None = None) -> Refused:
    return Refused(Problem("error", "bad-recording", message, hint, file=name))
