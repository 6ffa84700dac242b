"""A mechanic's state as JSON data that keeps tuples, keys of any type, and infinities."""

from math import isfinite
from typing import Any

from cannonade_core.sim.mechanics.state import plain

_AS_THEY_ARE = frozenset({type(None), bool, int, str})
_DEEPEST = 64


def encode(value: Any, canonical: bool) -> Any:
    """Encode plain data. The `canonical` form has sorted dicts, and tuples as lists."""
    kind = type(value)
    if kind in _AS_THEY_ARE:
        return value
    if kind is float:
        return value if isfinite(value) else {"float": str(value)}
    if kind is list or kind is tuple:
        items = [each if type(each) in _AS_THEY_ARE else encode(each, canonical) for each in value]
        return items if canonical or kind is list else {"tuple": items}
    if kind is dict:
        pairs = [[encode(key, canonical), encode(item, canonical)] for key, item in value.items()]
        return {"dict": sorted(pairs, key=lambda pair: ascii(pair[0])) if canonical else pairs}
    return encode(plain(value), canonical)


def decode(data: Any, depth: int = 0) -> Any:
    """Undo `encode`. Raises `ValueError` or `TypeError` for what it cannot have made."""
    if depth > _DEEPEST:
        raise ValueError(f"a state is nested more than {_DEEPEST} deep")
    match data:
        case None | bool() | int() | float() | str():
            return data
        case list():
            return [decode(each, depth + 1) for each in data]
        case {"tuple": list(items)}:
            return tuple(decode(each, depth + 1) for each in items)
        case {"dict": list(pairs)}:
            return {decode(key, depth + 1): decode(item, depth + 1) for key, item in pairs}
        case {"float": "inf" | "-inf" | "nan" as name}:
            return float(name)
    raise ValueError("a state holds a value of an unknown kind")
