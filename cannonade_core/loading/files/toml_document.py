"""One TOML file, read: its data, and the way from any key back to its line."""

import codecs
import tomllib
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from cannonade_core.loading import limits
from cannonade_core.loading.files.toml_errors import diagnose, too_deep_at
from cannonade_core.loading.files.toml_positions import Place, Places
from cannonade_core.loading.wording import Key
from cannonade_core.sim.values.problem import Problem

Severity = Literal["error", "warning"]

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_LARGEST_INTEGER = 2**63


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
        """Where a key is written, or else the nearest table round it."""
        return self._places.find(key, at_value) if self.text and key else None

    def problem(
        self,
        code: str,
        message: str,
        hint: str | None = None,
        *,
        key: Key = (),
        at_value: bool = False,
        severity: Severity = "error",
    ) -> Problem:
        """A problem that points at a key of this file, or at its value."""
        return self.problem_at(self.place(key, at_value=at_value), code, message, hint, severity)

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
    if not _decode(document):
        return document
    if place := too_deep_at(document.text):
        document.problems.append(document.problem_at(place, "too-deep", _too_deep()))
        return document
    try:
        data = tomllib.loads(document.text)
    except RecursionError:
        document.problems.append(document.problem("too-deep", _too_deep()))
        return document
    except ValueError as error:
        for place, message, hint in diagnose(document.text, error):
            document.problems.append(document.problem_at(place, "syntax", message, hint))
        return document
    if problem := _outsize(document, data, ()):
        document.problems.append(problem)
    else:
        document.data = data
    return document


def _decode(document: Document) -> bool:
    content = document.content
    encoding = next((name for mark, name in _MARKS if content.startswith(mark)), "utf-8-sig")
    if encoding == "utf-8-sig" and content.count(0) * 3 > len(content):
        encoding = "utf-16-be" if content[0] == 0 else "utf-16-le"
    hint = "save it as UTF-8"
    try:
        document.text = _with_newlines(content.decode(encoding))
    except UnicodeDecodeError as error:
        if encoding != "utf-8-sig" or 0 in content:
            document.problems.append(document.problem("encoding", "this is not text", hint))
            return False
        document.text = _with_newlines(error.object.decode("cp1252", errors="replace"))
        before = _with_newlines(error.object[: error.start].decode("cp1252", errors="replace"))
        place = Place(before.count("\n") + 1, len(before) - before.rfind("\n"), 1)
        message = "this file is not UTF-8, so it was read as Windows-1252"
        document.problems.append(document.problem_at(place, "encoding", message, hint, "warning"))
    return True


def _with_newlines(text: str) -> str:
    # Old DOS tools end a file with Ctrl+Z, and a second save can double the byte order mark.
    return text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff").removesuffix("\x1a")


def _outsize(document: Document, value: dict[str, Any] | list[Any], key: Key) -> Problem | None:
    """The first value that is nested too deeply, or is too long a number."""
    if len(key) > limits.TOML_LEVELS:
        return document.problem("too-deep", _too_deep(), key=key)
    for part, item in value.items() if isinstance(value, dict) else enumerate(value):
        if isinstance(item, dict | list):
            if problem := _outsize(document, item, (*key, part)):
                return problem
        elif isinstance(item, int) and not -_LARGEST_INTEGER <= item < _LARGEST_INTEGER:
            message = "a whole number in TOML must fit in 64 bits"
            return document.problem("out-of-range", message, key=(*key, part), at_value=True)
    return None


def _too_deep() -> str:
    return f"a TOML file may nest at most {limits.TOML_LEVELS} levels deep"
