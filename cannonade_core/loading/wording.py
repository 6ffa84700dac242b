"""The parts that the loader's messages share: ids, keys, lists and values as text."""

import json
import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

Key = tuple[str | int, ...]
"""The path to a value in a table: names of keys, and indices of lists."""

LEFT_OUT = "left-out"
"""The code of a problem that only follows from another."""

ID = re.compile(r"[a-z][a-z0-9_]*")
ID_RULE = "lower-case letters, digits and _, starting with a letter"

_BARE_KEY = re.compile(r"[A-Za-z0-9_:-]+")
_LONGEST_VALUE = 60


class Message(NamedTuple):
    """What a problem says, before it is known which line it points at."""

    code: str
    text: str
    hint: str | None = None


def as_id(name: str) -> str:
    """The valid id that is nearest to a name."""
    return re.sub(r"[^a-z0-9]+", "_", name.lower()).lstrip("0123456789_").rstrip("_") or "my_name"


@cache
def singular(kind: str) -> str:
    """Return the noun for one of a kind: `buildings` as "building", `strategies` as "strategy"."""
    noun = kind.replace("_", " ").replace("rulesets", "rule sets")
    noun = noun.removesuffix("es") + "s" if noun.endswith("statuses") else noun
    return noun[:-3] + "y" if noun.endswith("ies") else noun.removesuffix("s")


def listed(words: Sequence[str], joint: str = "and") -> str:
    """Join words as `a, b and c`."""
    return f"{', '.join(words[:-1])} {joint} {words[-1]}" if len(words) > 1 else "".join(words)


def dotted(key: Key) -> str:
    """Write a key as `behaviours.cannon.reload`, or `rows[0][1]`."""
    text = ""
    for part in key:
        if isinstance(part, int):
            text += f"[{part}]"
        else:
            text += "." + (part if _BARE_KEY.fullmatch(part) else json.dumps(part))
    return text.removeprefix(".")


def spelt(value: object) -> str:
    """A value as a modder would write it, cut short if it is long."""
    text = _spell(value)
    return text if len(text) <= _LONGEST_VALUE else text[: _LONGEST_VALUE - 3] + "..."


def _spell(value: object) -> str:
    if isinstance(value, bool | str):
        return json.dumps(value, ensure_ascii=False)
    if isinstance(value, float):
        return f"{value:.10g}"
    if isinstance(value, Mapping):
        return "{ " + ", ".join(f"{key} = {_spell(item)}" for key, item in value.items()) + " }"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_spell, value)) + "]"
    return str(value)
