"""The words that messages share: suggestions, lists and values as TOML spells them."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches

Key = tuple[str | int, ...]
"""The way to a value: names of keys, and places in lists."""

ID = re.compile(r"[a-z][a-z0-9_]*")
ID_RULE = "lower-case letters, digits and _, starting with a letter"

_BARE_KEY = re.compile(r"[A-Za-z0-9_:-]+")
_LONGEST_VALUE = 60
_LONGEST_LIST = 16


def closest(word: str, choices: Iterable[str]) -> str | None:
    """The choice that the word is probably a slip for."""
    by_spelling = {choice.casefold(): choice for choice in choices}
    matches = get_close_matches(word[:_LONGEST_VALUE].casefold(), by_spelling, n=1, cutoff=0.7)
    return by_spelling[matches[0]] if matches else None


def suggestion(word: str, choices: Iterable[str], plural: str) -> str | None:
    """A hint with the closest choice, or else with all of them if they are few."""
    known = sorted(choices)
    if best := closest(word, known):
        return f'did you mean "{best}"?'
    if 0 < len(known) <= _LONGEST_LIST:
        return f"the {plural} are: {', '.join(known)}"
    return None


def as_id(name: str) -> str:
    """The valid id that is nearest to a name."""
    return re.sub(r"[^a-z0-9]+", "_", name.lower()).lstrip("0123456789_").rstrip("_") or "my_name"


def singular(kind: str) -> str:
    """`buildings` as "building", `strategies` as "strategy"."""
    noun = kind.replace("_", " ").replace("rulesets", "rule sets")
    return noun[:-3] + "y" if noun.endswith("ies") else noun.removesuffix("s")


def listed(words: Sequence[str], joint: str = "and") -> str:
    """`a, b and c`."""
    return f"{', '.join(words[:-1])} {joint} {words[-1]}" if len(words) > 1 else "".join(words)


def dotted(key: Key) -> str:
    """`behaviours.cannon.reload`, or `rows[0][1]`."""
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
