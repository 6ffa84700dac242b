"""Setting keys in a TOML text, so that all else in it stays as a person wrote it."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

import tomli

from cannonade_core.loading.files.toml_positions import Places

_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")
_OPENING_COMMENTS = re.compile(r"(?:[ \t]*(?:#.*)?\n)*")


def with_value(text: str, key: str, value: object) -> str:
    """Set a key of the top level, or remove it for None. Raises `ValueError` if that fails."""
    data = tomli.loads(text)
    if data.get(key) == value:
        return text
    wanted = {name: each for name, each in {**data, key: value}.items() if each is not None}
    return _first_that_reads_as(wanted, _ways_to_set(text, key, value))


def with_member(text: str, table: str, key: str, value: object) -> str:
    """Add a key to a table of the top level, however that is written. Raises `ValueError`."""
    data = tomli.loads(text)
    wanted = {**data, table: {**data.get(table, {}), key: value}}
    return _first_that_reads_as(wanted, _ways_to_add(text, table, f"{_key(key)} = {_spelt(value)}"))


def _ways_to_set(text: str, key: str, value: object) -> Iterator[str]:
    places = Places(text)
    if span := places.span((key,)):
        start, end = span
        if value is not None:
            yield text[:start] + _spelt(value) + text[end:]
        else:
            yield text[: text.rfind("\n", 0, start) + 1] + text[end:].lstrip(" \t").removeprefix(
                "\n"
            )
        return
    line = f"{_key(key)} = {_spelt(value)}\n"
    # After the last key of the top level, unless the value is short and there is a name to follow.
    plain = [span for name in tomli.loads(text) if (span := places.span((name,)))]
    name = places.span(("name",)) if line.count("\n") == 1 else None
    if last := name or max(plain, default=None):
        yield _after_line(text, last[1], line)
    yield _at_top(text, line)


def _ways_to_add(text: str, table: str, pair: str) -> Iterator[str]:
    places = Places(text)
    members = tomli.loads(text).get(table, {})
    ends = [span[1] for name in members if (span := places.span((table, name)))]
    if inline := places.span((table,)):
        start = inline[0] + 1
        yield f"{text[:start]} {pair}{',' if members else ' '}{text[start:]}"
    if ends:
        yield _after_line(text, max(ends), f"{pair}\n")
        yield _after_line(text, max(ends), f"{table}.{pair}\n")
    if heading := re.search(rf"^[ \t]*\[ *{table} *\]", text, re.MULTILINE):
        yield _after_line(text, heading.end(), f"{pair}\n")
    yield f"{text.rstrip()}\n\n[{table}]\n{pair}\n"


def _first_that_reads_as(wanted: Mapping[str, Any], texts: Iterator[str]) -> str:
    for text in texts:
        with suppress(tomli.TOMLDecodeError):
            if tomli.loads(text) == wanted:
                return text
    raise ValueError("the file is laid out in a way that cannot be changed safely")


def _after_line(text: str, at: int, line: str) -> str:
    before, (rest, _, after) = text[:at], text[at:].partition("\n")
    return f"{before}{rest}\n{line}{after}"


def _at_top(text: str, line: str) -> str:
    comments = _OPENING_COMMENTS.match(text)
    at = comments.end() if comments else 0
    return text[:at] + line + text[at:]


def _key(key: str) -> str:
    return key if _BARE_KEY.fullmatch(key) else _spelt(key)


def _spelt(value: object) -> str:
    """A value on one line, as `tomli_w` cannot write a table. Text with lines keeps them."""
    if isinstance(value, str) and "\n" in value:
        lines = (_spelt(line)[1:-1] for line in value.split("\n"))
        return '"""\n' + "\n".join(lines) + '"""'
    if isinstance(value, Mapping):
        return "{ " + ", ".join(f"{_key(k)} = {_spelt(v)}" for k, v in value.items()) + " }"
    return json.dumps(value, ensure_ascii=False)
