"""Printing a problem for the terminal, as JSON, or as a GitHub annotation."""

import unicodedata
from pathlib import Path

from cannonade_core.loading.files.sources import shown
from cannonade_core.sim.values.problem import Problem

_WIDEST_EXCERPT = 100


def as_text(problem: Problem) -> str:
    """The place, the message, the line with its mistake underlined, the hint, and the calls."""
    # The loader has shortened its own paths, but a match knows no files.
    file = shown(Path(problem.file)) if problem.file and problem.stack else problem.file
    place = ":".join(str(part) for part in (file, problem.line, problem.column) if part)
    head = f"{problem.severity}[{problem.code}]: {problem.message}"
    lines = [f"{place}: {head}" if place else head]
    hints = problem.hint.split("\n") if problem.hint else []
    if problem.excerpt and problem.line:
        margin = " " * (len(str(problem.line)) + 2) + " | "
        excerpt, underline = _underlined(problem.excerpt, problem.column or 1, problem.length)
        lines.append(f"  {problem.line} | {excerpt}")
        lines.append(margin + " ".join([underline, *hints[:1]]))
        lines += [margin + hint for hint in hints[1:]]
    else:
        lines += [f"  {hint}" for hint in hints]
    for depth, call in enumerate(problem.stack):
        how = "called by" if depth else "in"
        lines.append(f"  {how} {call.function}, {shown(Path(call.file))}:{call.line}")
        lines += [f"      {call.text}"] if depth and call.text else []
    return "\n".join(map(_printable, lines))


def as_json(problem: Problem) -> dict[str, str | int | None]:
    """One item of the `problems` list of `--format json`."""
    keys = ("severity", "code", "message", "hint", "mod", "file", "line", "column")
    return {key: getattr(problem, key) for key in keys}


def as_github(problem: Problem) -> str:
    """A workflow command, which GitHub shows on the line in a pull request."""
    properties = {
        "file": problem.file,
        "line": problem.line,
        "col": problem.column,
        "title": problem.code,
    }
    written = ",".join(
        f"{name}={_escaped(str(value)).replace(':', '%3A').replace(',', '%2C')}"
        for name, value in properties.items()
        if value
    )
    message = problem.message + (f"\n{problem.hint}" if problem.hint else "")
    return _printable(f"::{problem.severity} {written}::{_escaped(message)}")


def _underlined(excerpt: str, column: int, length: int) -> tuple[str, str]:
    start = column - 1
    if start > _WIDEST_EXCERPT * 3 // 4 and len(excerpt) > _WIDEST_EXCERPT:
        cut = start - _WIDEST_EXCERPT // 4
        excerpt, start = "..." + excerpt[cut:], start - cut + 3
    if len(excerpt) > _WIDEST_EXCERPT:
        excerpt = excerpt[:_WIDEST_EXCERPT] + "..."
    carets = "^" * max(_width(excerpt[start : start + length]), 1)
    return excerpt, " " * _width(excerpt[:start]) + carets


def _width(text: str) -> int:
    """How many cells of a terminal the text takes."""
    wide = sum(unicodedata.east_asian_width(character) in "WF" for character in text)
    return len(text) + wide - sum(bool(unicodedata.combining(character)) for character in text)


def _printable(line: str) -> str:
    """A mod's text must not steer the terminal, nor fail to encode."""
    line = line.replace("\t", " ")
    return "".join("?" if unicodedata.category(c) in ("Cc", "Cs") else c for c in line)


def _escaped(text: str) -> str:
    return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")
