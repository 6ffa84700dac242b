"""The line and column of each key and value in a TOML text, which tomli does not report."""

import re
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

import tomli

from cannonade_core.loading import limits
from cannonade_core.loading.wording import Key

_Span = tuple[int, int]

_ONE_LINE_STRING = r""""(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'"""
_BLANK = re.compile(r"(?:\s|#.*)*+")
_KEY_PART = re.compile(rf"[\w-]+|{_ONE_LINE_STRING}")
_SCALAR = re.compile(
    r'"{3}(?:[^"\\]|\\[\s\S]|"(?!""))*+"{3,5}'
    r"|'{3}[\s\S]*?'{3,5}"
    rf"|{_ONE_LINE_STRING}"
    r"|[\w:.+-]+(?: \d\d:[\w:.+-]+)?"  # A space may stand between a date and its time.
)
_OPENING_QUOTES = re.compile(r"(?:\"{3}|'{3})\n?|[\"']")
# A backslash at the end of a line stands for no character.
_BASIC_CHARACTER = re.compile(r"\\[ \t]*\n\s*|(\\x..|\\u.{4}|\\U.{8}|\\.|[\s\S])")
_LITERAL_CHARACTER = re.compile(r"([\s\S])")


class Place(NamedTuple):
    """A stretch of one line. Lines and columns count characters from 1."""

    line: int
    column: int
    length: int


class Places:
    """The places of the keys and values in a text, as far as it is valid TOML."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._at = 0
        self._keys: dict[Key, _Span] = {}
        self._values: dict[Key, _Span] = {}
        self._array_lengths: dict[Key, int] = {}
        with suppress(ValueError):
            self._read_document()

    def find(self, key: Key, at_value: bool) -> Place | None:
        """Return the place of a key or its value, or else of the nearest key above it."""
        span = self._values.get(key) if at_value else None
        while span is None and key:
            span, key = self._keys.get(key), key[:-1]
        if span is None:
            return None
        return self._place(*span)

    def character(self, key: Key, offset: int) -> Place | None:
        """Return the place of one character of a string, which an escape may spell."""
        start, end = self._values.get(key, (0, 0))
        if not (quotes := _OPENING_QUOTES.match(self._text, start, end)):
            return None
        spelling = _BASIC_CHARACTER if quotes[0][0] == '"' else _LITERAL_CHARACTER
        characters = (c for c in spelling.finditer(self._text, quotes.end(), end) if c[1])
        found = next(islice(characters, offset, None), None)
        return found and self._place(*found.span())

    def span(self, key: Key) -> _Span | None:
        """Return where a value begins and ends in the text. A table under a heading has no span."""
        return self._values.get(key)

    def _place(self, start: int, end: int) -> Place:
        text = self._text
        length = len(text[start:end].partition("\n")[0])
        return Place(text.count("\n", 0, start) + 1, start - text.rfind("\n", 0, start), length)

    def _read_document(self) -> None:
        table: Key = ()
        while self._skip_blank() < len(self._text):
            if self._take("[["):
                start = self._skip_blank()
                array = self._read_key(())
                index = self._array_lengths.get(array, 0)
                self._array_lengths[array] = index + 1
                table = (*array, index)
                self._keys[table] = (start, self._at)
                self._take("]]")
            elif self._take("["):
                table = self._read_key(())
                self._take("]")
            else:
                self._read_pair(table)

    def _read_pair(self, table: Key) -> None:
        key = self._read_key(table)
        self._take("=")
        self._read_value(key)

    def _read_key(self, key: Key) -> Key:
        while True:
            if key in self._array_lengths:
                key = (*key, self._array_lengths[key] - 1)
            part = self._read(_KEY_PART, key)
            name = tomli.loads(f"name = {part[0]}")["name"] if part[0][0] in "\"'" else part[0]
            key = (*key, name)
            self._keys.setdefault(key, part.span())
            if not self._take("."):
                return key

    def _read_value(self, key: Key) -> None:
        start = self._skip_blank()
        self._keys.setdefault(key, (start, start + 1))
        if self._take("{"):
            while not self._take("}"):
                self._read_pair(key)
                self._take(",")
        elif self._take("["):
            _check_depth(key)
            index = 0
            while not self._take("]"):
                self._read_value((*key, index))
                self._take(",")
                index += 1
        else:
            self._read(_SCALAR, key)
        self._values[key] = (start, self._at)
        if isinstance(key[-1], int):
            self._keys[key] = self._values[key]

    def _read(self, pattern: re.Pattern[str], key: Key) -> re.Match[str]:
        _check_depth(key)
        match = pattern.match(self._text, self._skip_blank())
        if match is None:
            raise ValueError("not TOML")
        self._at = match.end()
        return match

    def _take(self, mark: str) -> bool:
        """Move past a punctuation mark if it comes next, and return whether it did."""
        before = self._at
        is_next = self._text.startswith(mark, self._skip_blank())
        self._at = self._at + len(mark) if is_next else before
        return is_next

    def _skip_blank(self) -> int:
        blank = _BLANK.match(self._text, self._at)
        assert blank
        self._at = blank.end()
        return self._at


def _check_depth(key: Key) -> None:
    if len(key) > limits.TOML_LEVELS:
        raise ValueError("nested too deeply")
