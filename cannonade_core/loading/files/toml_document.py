"""One parsed TOML file: its data, and the line of each key."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

import tomli

from cannonade_core.formats.text import LEGACY_ENCODING, decode
from cannonade_core.loading import limits
from cannonade_core.loading.files.toml_errors import diagnose, too_deep_at
from cannonade_core.loading.files.toml_positions import Place, Places
from cannonade_core.loading.wording import Key
from cannonade_core.sim.values.problem import Problem
from cannonade_core.spelling import suggestion

Severity = Literal["error", "warning"]

_LARGEST_INTEGER = 2**63
_SAVE_AS_UTF_8 = "save it as UTF-8"


@dataclass(eq=False)
class Document:
    """One version of a file. `data` is None if it could not be parsed.

    `path` is from the mod's root, and `file` is how messages name it. Data that no file holds,
    such as a default, is a document without text.
    """

    mod: str
    path: str
    file: str | None
    data: dict[str, Any] | None
    content: bytes = b""
    text: str = ""
    problems: list[Problem] = field(default_factory=list)

    def place(self, key: Key, *, at_value: bool = False) -> Place | None:
        """Return where a key is written, or else the nearest table that holds it."""
        return self._places.find(key, at_value) if self.text and key else None

    def written(self, key: Key) -> str:
        """Return a value as the file spells it, up to the end of its first line."""
        place = self.place(key, at_value=True)
        return self._lines[place.line - 1][place.column - 1 :][: place.length] if place else ""

    def problem(
        self,
        code: str,
        message: str,
        hint: str | None = None,
        *,
        key: Key = (),
        at_value: bool = False,
        severity: Severity = "error",
        offset: int | None = None,
    ) -> Problem:
        """A problem that points at a key of this file, at its value, or at a character of that."""
        place = None if offset is None else self._places.character(key, offset)
        place = place or self.place(key, at_value=at_value)
        return self.problem_at(place, code, message, hint, severity)

    def unused(self, key: Key, known: Iterable[str]) -> Problem:
        """A warning for a key in one of the user's own files that is none of the `known`."""
        message = f'"{key[-1]}" is kept, but not used'
        hint = suggestion(str(key[-1]), known, "keys")
        return self.problem("unknown-key", message, hint, key=key, severity="warning")

    def problem_at(
        self,
        place: Place | None,
        code: str,
        message: str,
        hint: str | None = None,
        severity: Severity = "error",
    ) -> Problem:
        """A problem that points at a place in this file."""
        mod = self.mod or None
        if place is None:
            line = 1 if self.path.endswith(".toml") else None
            return Problem(severity, code, message, hint, mod, self.file, line, line)
        line, column, length = place
        excerpt = self._lines[line - 1] if line <= len(self._lines) else ""
        return Problem(severity, code, message, hint, mod, self.file, line, column, excerpt, length)

    @cached_property
    def _places(self) -> Places:
        return Places(self.text)

    @cached_property
    def _lines(self) -> list[str]:
        return self.text.split("\n")


def parse(mod: str, path: str, file: str, content: bytes) -> Document:
    """Read TOML as people save it. Whatever is wrong goes into the document's problems."""
    document = Document(mod, path, file, None, content)
    if len(content) > limits.TOML_BYTES:
        message = f"a TOML file may be at most {limits.TOML_BYTES // limits.MIB} MiB"
        document.problems.append(document.problem("file-too-large", message, "split it up"))
        return document
    decoded = decode(content)
    if decoded is None or "\0" in decoded.text:
        document.problems.append(document.problem("encoding", "this is not text", _SAVE_AS_UTF_8))
        return document
    document.text = _with_newlines(decoded.text)
    if decoded.encoding == LEGACY_ENCODING:
        document.problems += _legacy_warning(document)
    if place := too_deep_at(document.text):
        document.problems.append(document.problem_at(place, "too-deep", _too_deep()))
        return document
    try:
        data = tomli.loads(document.text)
    except RecursionError:
        document.problems.append(document.problem("too-deep", _too_deep()))
        return document
    except ValueError as error:
        for place, message, hint in diagnose(document.text, error):
            document.problems.append(document.problem_at(place, "syntax", message, hint))
        return document
    if problem := _over_a_limit(document, data, ()):
        document.problems.append(problem)
    else:
        document.data = data
    return document


def _legacy_warning(document: Document) -> list[Problem]:
    """Return a warning at the first character that UTF-8 would have stored differently."""
    message = "this file is not UTF-8, so it was read as Windows-1252"
    for number, line in enumerate(document.text.split("\n"), 1):
        if match := re.search(r"[^\x00-\x7f]", line):
            place = Place(number, match.end(), 1)
            return [document.problem_at(place, "encoding", message, _SAVE_AS_UTF_8, "warning")]
    return []


def _with_newlines(text: str) -> str:
    # Old DOS tools end a file with Ctrl+Z, and a second save can double the byte order mark.
    return text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff").removesuffix("\x1a")


def _over_a_limit(
    document: Document, value: dict[str, Any] | list[Any], key: Key
) -> Problem | None:
    """Return a problem for the first value that is nested too deeply, or too large a number."""
    if len(key) > limits.TOML_LEVELS:
        return document.problem("too-deep", _too_deep(), key=key)
    for part, item in value.items() if isinstance(value, dict) else enumerate(value):
        if isinstance(item, dict | list):
            if problem := _over_a_limit(document, item, (*key, part)):
                return problem
        elif isinstance(item, int) and not -_LARGEST_INTEGER <= item < _LARGEST_INTEGER:
            message = "a whole number in TOML must fit in 64 bits"
            return document.problem("out-of-range", message, key=(*key, part), at_value=True)
    return None


def _too_deep() -> str:
    return f"a TOML file may nest at most {limits.TOML_LEVELS} levels deep"
