"""What a command prints, and how it fails. Results go to stdout, all else to stderr."""

import errno
import json
import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from contextvars import ContextVar
from pathlib import Path
from typing import TextIO

import typer

from cannonade_core import home

# A mod's text must not send escape codes to the terminal, or reverse the direction of text.
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_COLOURS = {"error": "red", "warning": "yellow"}
_RESULTS: ContextVar[TextIO] = ContextVar("results")


class Failed(Exception):
    """Ends a command with a message and the exit status 1."""

    status = 1

    def __init__(self, message: str, hint: str | None = None) -> None:
        super().__init__(message, hint)
        self.message, self.hint = message, hint


class WrongCall(Failed):
    """Ends a command that was called wrongly, with a message and the exit status 2."""

    status = 2


@contextmanager
def results_only() -> Iterator[None]:
    """Keep stdout for `say`. A mod's `print` goes to stderr, where it cannot spoil a result."""
    token = _RESULTS.set(sys.stdout)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        _RESULTS.reset(token)


def say(text: str = "", *, err: bool = False, severity: str | None = None) -> None:
    """Print text as it is. On a terminal, the first mention of its `severity` is coloured."""
    stream = sys.stderr if err else _RESULTS.get(sys.stdout)
    text = _CONTROLS.sub("?", text)
    try:
        if severity and stream.isatty() and not os.environ.get("NO_COLOR"):
            label = re.compile(rf"\b{severity}(\[[\w-]+\])?:")
            text = label.sub(lambda m: typer.style(m[0], _COLOURS[severity], bold=True), text, 1)
            typer.echo(text, stream)
        else:
            print(text, file=stream, flush=True)
    except OSError as error:
        # Or what is left in the buffer would fail once more as Python exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        # Windows reports a pipe whose reader has gone as an invalid argument.
        if error.errno in (errno.EPIPE, errno.EINVAL):
            raise typer.Exit(1) from None
        raise Failed(f"the output cannot be written: {home.reason_of(error)}") from None


def complain(message: str, hint: str | None = None, severity: str = "error") -> None:
    """Print an error or a warning that belongs to no mod's file, on stderr."""
    hints = "".join(f"\n  {line}" for line in hint.splitlines()) if hint else ""
    say(f"{severity}: {message}{hints}", err=True, severity=severity)


def print_json(document: object) -> None:
    """Print one JSON document on one line, in ASCII, which every encoding carries."""
    say(json.dumps(document, default=str))


def print_table(rows: Iterable[Sequence[str]]) -> None:
    """Print rows in aligned columns, a line each, so that they can be searched and cut."""
    from rich.cells import cell_len, set_cell_size

    cells = [[" ".join(cell.split()) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        padded = (set_cell_size(c, width) for c, width in zip(row, widths, strict=True) if width)
        say("  ".join(padded).rstrip())


def check_output(path: Path, *suffixes: str) -> None:
    """Refuse to write a result over a file of another sort. Call it before the work starts.

    Raises `WrongCall` if a file is there and its name has none of the result's `suffixes`.
    """
    if os.path.isfile(path) and Path(os.path.realpath(path)).suffix.lower() not in suffixes:  # noqa: PTH113
        sort = " or ".join(suffixes)
        raise WrongCall(f"{path} is already there, and is not a {sort} file", "name another file")


def write_output(path: Path, content: bytes | str, command: str) -> None:
    """Write a command's result. A user's file that was there is kept, and a note says where.

    Raises `Failed`.
    """
    try:
        kept = home.write_output(path, content, command)
    except OSError as error:
        raise Failed(f"{path} cannot be written: {home.reason_of(error)}") from None
    if kept:
        say(f"The earlier {path} is kept as {kept}", err=True)


def counted(number: int, noun: str) -> str:
    """A number with its noun in the right form: `1 error`, `2 errors`."""
    return f"{number} {noun}{'' if number == 1 else 's'}"
