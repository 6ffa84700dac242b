"""Copying, encoding and decoding a value, derived from its type annotation.

A dataclass of numbers, text, entries, stored states, and tuples, lists, sets and dicts of those
needs no code here: a new field is copied, hashed and saved as soon as it is declared. A class may
name fields in `_unhashed`. Any other class brings its own `Codec`, as a class method `_codec`.
"""

from collections.abc import Callable
from dataclasses import MISSING, dataclass, field, fields, is_dataclass
from enum import Enum
from functools import cache
from math import isfinite
from operator import attrgetter, index
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from cannonade_core.sim.content.catalog import Catalog
from cannonade_core.sim.mechanics.state import Stored, plain
from cannonade_core.sim.state import tagged_json
from cannonade_core.sim.state.scope import Scope
from cannonade_core.sim.values.definition import Entry
from cannonade_core.sim.values.text import Text

_LARGEST_NUMBER = 2**63


@dataclass(slots=True)
class Context:
    """What one copy, encoding or decoding needs besides the value."""

    scope: Scope
    """That of the match which is being made."""
    catalog: Catalog = field(default_factory=Catalog)
    canonical: bool = False
    """Encode for the hash: without order in dicts, and with tuples as lists."""
    substitutes: dict[int, Stored] = field(default_factory=dict)
    """What to use in place of a stored state that is no plain data, by its `id()`."""
    board: Any = None
    """The new board, once it is made."""
    work: int = 0
    """The random draws that decoding has repeated so far."""


Step = Callable[[Any, Context], Any]


@dataclass(frozen=True, slots=True)
class Codec:
    """How to handle one type. `decode` validates; None stands for "the value as it is"."""

    decode: Step
    encode: Step | None = None
    copy: Step | None = None

    def encoded(self, value: Any, context: Context) -> Any:
        """The value as JSON data."""
        return value if self.encode is None else self.encode(value, context)

    def copied(self, value: Any, context: Context) -> Any:
        """An equal value that shares nothing changeable."""
        return value if self.copy is None else self.copy(value, context)


@cache
def codec_for(kind: Any) -> Codec:
    """The codec of a type annotation. Raises `TypeError` for a type that cannot be saved."""
    origin, arguments = get_origin(kind), get_args(kind)
    if origin is Annotated:
        return next(mark for mark in arguments if isinstance(mark, Codec))
    if kind in _SIMPLE:
        return _SIMPLE[kind]
    if origin is Literal:
        return Codec(lambda data, _: arguments[arguments.index(data)])
    if origin in (Union, UnionType) and len(arguments) == 2 and arguments[1] is NoneType:
        return _optional(codec_for(arguments[0]))
    if origin is tuple and arguments[-1] is not ...:
        return _fixed_tuple([codec_for(argument) for argument in arguments])
    if origin in (tuple, list, set, frozenset):
        return _collection(origin, codec_for(arguments[0]))
    if origin is dict:
        return _dictionary(*map(codec_for, arguments))
    if hasattr(kind, "_codec"):
        own: Codec = kind._codec()
        return own
    if isinstance(kind, type) and issubclass(kind, Enum):
        return Codec(lambda data, _: kind(data), lambda value, _: value.value)
    if isinstance(kind, type) and issubclass(kind, Entry):
        return _entry(kind)
    if isinstance(kind, type) and is_dataclass(kind):
        return _dataclass(kind)
    raise TypeError(f"the state of a match cannot hold a {kind}")


def typed(data: Any, *kinds: type) -> Any:
    """The data. Raises `TypeError` unless it is of one of the kinds."""
    if not isinstance(data, kinds):
        raise TypeError(f"expected {kinds[0].__name__}, found {type(data).__name__}")
    return data


def _whole(data: Any, context: Context) -> int:
    if abs(number := index(data)) > _LARGEST_NUMBER:
        raise ValueError("a number is too large")
    return number


def _finite(data: Any, context: Context) -> float:
    if not isfinite(data):
        raise ValueError("a number is not finite")
    return float(data)


def _encode_text(text: Text, context: Context) -> Any:
    def argument(value: object) -> object:
        if isinstance(value, Text):
            return _encode_text(value, context)
        return value if type(value) in (int, float) and isfinite(value) else str(value)  # type: ignore[arg-type]

    arguments = {name: argument(value) for name, value in text.arguments.items()}
    variant = [text.plural_template, text.context]
    return [text.template, arguments, *(variant if any(variant) else ())]


def _decode_text(data: Any, context: Context) -> Text:
    template, given, *variant = typed(data, list)
    arguments = {
        name: _decode_text(value, context) if type(value) is list else typed(value, str, int, float)
        for name, value in typed(given, dict).items()
    }
    text = Text(typed(template, str), **arguments)
    if variant:
        text.plural_template, text.context = (typed(each, str, type(None)) for each in variant)
    return text


def _encode_stored(stored: Stored, context: Context) -> Any:
    stored = context.substitutes.get(id(stored), stored)
    return {name: tagged_json.encode(v, context.canonical) for name, v in stored.items()}


def _decode_stored(data: Any, context: Context) -> Stored:
    return {name: tagged_json.decode(value) for name, value in typed(data, dict).items()}


def _copy_stored(stored: Stored, context: Context) -> Any:
    return plain(context.substitutes.get(id(stored), stored))


def _copy_slots(slots: dict[str, Stored], context: Context) -> dict[str, Stored]:
    return {slot: _copy_stored(stored, context) for slot, stored in slots.items()}


_SIMPLE: dict[object, Codec] = {
    int: Codec(_whole),
    float: Codec(_finite, lambda value, _: float(value)),
    bool: Codec(lambda data, _: typed(data, bool)),
    str: Codec(lambda data, _: typed(data, str)),
    Text: Codec(_decode_text, _encode_text),
    Scope: Codec(lambda _, c: c.scope, lambda *_: None, lambda _, c: c.scope),
    Stored: Codec(_decode_stored, _encode_stored, _copy_stored),
    dict[str, Stored]: Codec(
        lambda data, c: {k: _decode_stored(v, c) for k, v in typed(data, dict).items()},
        lambda slots, c: {k: _encode_stored(v, c) for k, v in slots.items() if v},
        _copy_slots,
    ),
}


def _optional(inner: Codec) -> Codec:
    def unless_none(step: Step) -> Step:
        return lambda value, context: None if value is None else step(value, context)

    encode, copy = (step and unless_none(step) for step in (inner.encode, inner.copy))
    return Codec(unless_none(inner.decode), encode, copy)


def _fixed_tuple(parts: list[Codec]) -> Codec:
    def each(method: str, build: type) -> Step:
        steps = [getattr(part, method) for part in parts]
        return lambda items, c: build(
            [step(item, c) for step, item in zip(steps, typed(items, list, tuple), strict=True)]
        )

    flat = not any(part.encode for part in parts)
    encode = (lambda items, _: list(items)) if flat else each("encoded", list)
    copy = each("copied", tuple) if any(part.copy for part in parts) else None
    return Codec(each("decode", tuple), encode, copy)


def _collection(build: Any, item: Codec) -> Codec:
    def encode(items: Any, context: Context) -> list[Any]:
        data = [item.encoded(each, context) for each in items]
        return sorted(data, key=ascii) if build in (set, frozenset) else data

    def decode(data: Any, context: Context) -> Any:
        return build([item.decode(each, context) for each in typed(data, list, tuple)])

    def copy(items: Any, context: Context) -> Any:
        return build([item.copy(each, context) for each in items] if item.copy else items)

    return Codec(decode, encode, None if build in (tuple, frozenset) and not item.copy else copy)


def _dictionary(key: Codec, item: Codec) -> Codec:
    """As a list of pairs, since JSON keeps neither other keys than text nor their order."""

    def encode(items: Any, c: Context) -> list[Any]:
        pairs = [[key.encoded(k, c), item.encoded(v, c)] for k, v in items.items()]
        return sorted(pairs, key=lambda pair: ascii(pair[0])) if c.canonical else pairs

    def decode(data: Any, c: Context) -> Any:
        return {key.decode(k, c): item.decode(v, c) for k, v in typed(data, list)}

    def copy(items: Any, c: Context) -> Any:
        return {k: item.copy(v, c) for k, v in items.items()} if item.copy else dict(items)

    return Codec(decode, encode, copy)


def _entry(kind: type[Entry]) -> Codec:
    """By folder and id, since a field may take entries of several folders."""

    def decode(data: Any, context: Context) -> Entry:
        folder, _, name = typed(data, str).partition("/")
        entry: Entry = context.catalog.entries[folder][context.catalog.find(folder, name)]
        typed(entry, kind)
        return entry

    return Codec(decode, lambda entry, _: f"{entry.folder}/{entry.id}")


def _dataclass(kind: Any) -> Codec:
    hints, declared = get_type_hints(kind, include_extras=True), fields(kind)
    names = [each.name for each in declared]
    codecs = [codec_for(hints[name]) for name in names]
    # With `__class__` the getter gives a tuple even for a single field.
    keys, read = [name.lstrip("_") for name in names], attrgetter(*names, "__class__")
    defaults = [each.default for each in declared]
    build = kind._builder() if hasattr(kind, "_builder") else kind
    unhashed = [names.index(name) for name in getattr(kind, "_unhashed", ())]
    encoders = [(n, codec.encode) for n, codec in enumerate(codecs) if codec.encode]
    copiers = [(n, codec.copy) for n, codec in enumerate(codecs) if codec.copy]
    hashers = [(n, step) for n, step in encoders if n not in unhashed]
    hashers += [(n, lambda *_: None) for n in unhashed]

    def converted(value: Any, context: Context, steps: list[tuple[int, Step]]) -> list[Any]:
        *values, _ = read(value)
        for number, step in steps:
            if values[number] is not None:
                values[number] = step(values[number], context)
        return values

    def encode(value: Any, context: Context) -> Any:
        if context.canonical:
            return converted(value, context, hashers)
        written = zip(keys, converted(value, context, encoders), defaults, strict=True)
        return {key: data for key, data, default in written if data != default}

    def decode(data: Any, context: Context) -> Any:
        if unknown := typed(data, dict).keys() - keys:
            raise ValueError(f"a {kind.__name__} has no {min(unknown)!r:.60}")
        values = []
        for each, key, codec in zip(declared, keys, codecs, strict=True):
            if key in data:
                values.append(codec.decode(data[key], context))
            elif each.default_factory is not MISSING:
                values.append(each.default_factory())
            elif each.default is not MISSING:
                values.append(each.default)
            else:
                raise ValueError(f"a {kind.__name__} lacks its {key}")
        return build(*values) if build is kind else build(context.scope, *values)

    def copy(value: Any, context: Context) -> Any:
        values = converted(value, context, copiers)
        return build(*values) if build is kind else build(context.scope, *values)

    return Codec(decode, encode, None if kind.__dataclass_params__.frozen and not copiers else copy)
