"""Finding the words for players in an entry, or in any other table."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, get_args, get_origin

from pydantic import BaseModel

from cannonade_core.sim.values.definition import Entry, Translatable
from cannonade_core.sim.values.text import TranslatableKey

_ENTRY_FIELDS = ("name", "description")

Key = tuple[str | int, ...]


class FoundText(NamedTuple):
    """A string, where it is in its table, and the description of its field."""

    text: str
    key: Key
    meaning: str


def player_texts(model: BaseModel, key: Key = ()) -> Iterator[FoundText]:
    """Each string that is marked `Translatable`, and an entry's name and description."""
    for name, field in type(model).model_fields.items():
        types = [field.annotation, *field.metadata]
        if isinstance(model, Entry) and name in _ENTRY_FIELDS:
            types.append(Translatable())
        yield from _within(getattr(model, name), types, (*key, name), field.description or "")


def _within(value: object, types: Sequence[object], key: Key, meaning: str) -> Iterator[FoundText]:
    if isinstance(value, BaseModel):
        yield from player_texts(value, key)
    elif isinstance(value, str):
        for mark in _marks(types):
            text = mark.spell(value) if isinstance(mark, TranslatableKey) else value
            yield FoundText(text, key, meaning)
    elif isinstance(value, tuple):
        for index, item in enumerate(value):
            yield from _within(item, types, (*key, index), meaning)
    elif isinstance(value, Mapping):
        pairs = [get_args(each) for each in _parts(types) if get_origin(each) in (Mapping, dict)]
        of_keys, of_items = pairs[0] if pairs else (None, None)
        for label, item in value.items():
            yield from _within(label, [of_keys], (*key, label), meaning)
            yield from _within(item, [of_items], (*key, label), meaning)


def _parts(types: Sequence[object]) -> Iterator[object]:
    """Some annotations and all that is nested in them, outermost first."""
    for each in types:
        yield each
        yield from _parts(get_args(each))


def _marks(types: Sequence[object]) -> list[Translatable]:
    return [each for each in _parts(types) if isinstance(each, Translatable)]
