"""pydantic's validation errors, reworded in the terms of a TOML file."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from cannonade_core.loading.wording import Key, Message, dotted, listed, spelt
from cannonade_core.spelling import did_you_mean

_TYPES = {
    "int": "a whole number",
    "float": "a number",
    "string": "text in quotes",
    "bool": "true or false",
    **dict.fromkeys(("tuple", "list", "set", "frozen_set", "sequence"), "a list"),
    **dict.fromkeys(("dict", "mapping", "model", "model_attributes"), "a table"),
}
_BOUNDS = {
    "greater_than": "must be more than {gt}",
    "greater_than_equal": "must be at least {ge}",
    "less_than": "must be less than {lt}",
    "less_than_equal": "must be at most {le}",
    "multiple_of": "must be a multiple of {multiple_of}",
    "finite_number": "must be a finite number",
}
_LENGTHS = {
    "too_short": "needs at least {min_length} items",
    "too_long": "takes at most {max_length} items",
    "string_too_short": "needs at least {min_length} characters",
    "string_too_long": "takes at most {max_length} characters",
}
_COLOUR = "^#[0-9a-fA-F]{6}$"


def explain(
    error: ValidationError, data: dict[str, Any], noun: str
) -> Iterator[tuple[Key, Message]]:
    """Yield each key at fault with its message. `noun` names the table that was validated."""
    by_key: dict[Key, list[ErrorDetails]] = {}
    for detail in error.errors():
        by_key.setdefault(_key_of(detail, data), []).append(detail)
    # A tuple counts only its good items, so a bad item makes it look too short as well.
    parents = {key[:depth] for key in by_key for depth in range(len(key))}
    for key, details in by_key.items():
        if key in parents:
            continue
        # Each option of a union gives an error. The useful one is that whose type fitted.
        fitted = [detail for detail in details if _wanted_type(detail) is None]
        if fitted:
            yield key, _message(fitted[-1 if fitted[0]["type"] == "missing" else 0], key, noun)
        else:
            yield key, _wrong_type(details, key)


def _key_of(detail: ErrorDetails, data: Any) -> Key:
    """Return the key of an error: pydantic's path without the names of unions' options."""
    key: list[str | int] = []
    for depth, part in enumerate(detail["loc"], 1):
        in_list = isinstance(data, list) and isinstance(part, int) and part < len(data)
        if in_list or (isinstance(data, dict) and part in data):
            data = data[part]
            key.append(part)
        elif detail["type"] == "missing" and depth == len(detail["loc"]) and isinstance(part, str):
            key.append(part)
    return tuple(key)


def _wanted_type(detail: ErrorDetails) -> str | None:
    return _TYPES.get(detail["type"].removesuffix("_type"))


def _wrong_type(details: list[ErrorDetails], key: Key) -> Message:
    value = details[0]["input"]
    wanted = list(dict.fromkeys(_wanted_type(detail) or "" for detail in details))
    message = f"{dotted(key[-1:] if _is_named(key) else key)} must be {listed(wanted, 'or')}"
    return Message("wrong-type", f"{message}, not {spelt(value)}", _retyped(value, wanted))


def _retyped(value: object, wanted: list[str]) -> str | None:
    if _TYPES["string"] in wanted and not isinstance(value, list | dict):
        return f'put it in quotes: "{spelt(value)}"'
    if _TYPES["tuple"] in wanted and not isinstance(value, dict):
        return f"write it in brackets: [{spelt(value)}]"
    if _TYPES["dict"] in wanted and isinstance(value, list):
        return "give each item a label, under a [single.bracket] heading"
    if _TYPES["int"] in wanted and isinstance(value, float) and value.is_integer():
        return f"write {spelt(value)}, without a point"
    if isinstance(value, str) and re.fullmatch(r"-?[\d.]+|true|false", value):
        return "leave out the quotes"
    if isinstance(value, str) and re.fullmatch(r"-?\d+,\d\d?", value):
        return f"write {value.replace(',', '.')}, without quotes"
    return None


def _message(detail: ErrorDetails, key: Key, noun: str) -> Message:
    kind, value = detail["type"], detail["input"]
    context = detail.get("ctx", {})
    name = dotted(key[-1:] if _is_named(key) else key) or noun
    if "url" not in detail:  # A PydanticCustomError, whose type is the problem's code.
        return Message(kind.replace("_", "-"), detail["msg"], context.get("hint"))
    if kind in ("value_error", "assertion_error"):
        message, _, hint = str(context.get("error", detail["msg"])).partition("\n")
        return Message("bad-value", message or f"{name} is not valid", hint or None)
    if kind == "missing" and isinstance(last := detail["loc"][-1], int):
        return Message("out-of-range", f"{name} needs {last + 1} items")
    if kind == "missing":
        return Message("missing-key", f'{dotted(key[:-1]) or noun} needs "{key[-1]}"')
    if kind in _BOUNDS:
        bound = _BOUNDS[kind].format_map({word: spelt(limit) for word, limit in context.items()})
        return Message("out-of-range", f"{name} {bound}, not {spelt(value)}")
    if kind in _LENGTHS:
        length = re.sub(r"\b(1 \w+)s$", r"\1", _LENGTHS[kind].format_map(context))
        return Message("out-of-range", f"{name} {length}")
    if kind in ("literal_error", "enum"):
        return _not_among(name, value, context["expected"])
    if kind == "string_pattern_mismatch" and context["pattern"] == _COLOUR:
        message = f'{name} must be a colour such as "#c08040", not {spelt(value)}'
        return Message("bad-value", message)
    reason = re.sub(r"^\w+ should", "must", detail["msg"])
    found = "" if isinstance(value, Mapping) else f", not {spelt(value)}"
    return Message("bad-value", f"{name} {reason}{found}")


def _not_among(name: str, value: object, expected: str) -> Message:
    hint = did_you_mean(str(value), re.findall(r"'([^']*)'", expected))
    choices = expected.replace("'", '"')
    message = f"{name} must be {choices}, not {spelt(value)}"
    return Message("bad-value", message, hint)


def _is_named(key: Key) -> bool:
    return bool(key) and isinstance(key[-1], str)
