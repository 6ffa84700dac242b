"""Finding the words for players in an entry, or in any other table."""

from collections.abc import Iterator, Mapping
from typing import Annotated, NamedTuple, get_args, get_origin

from pydantic import BaseModel

from cannonade_core.sim.values.definition import Entry, Translatable

_ENTRY_FIELDS = ("name", "description")

Key = tuple[str | int, ...]


class FoundText(NamedTuple):
    """A string, where it is in its table, and the description of its field."""

    text: str
    key: Key
    meaning: str


def player_texts(model: BaseModel, key: Key = ()) -> Iterator[FoundText]:
    """Each string of a field that is marked `Translatable`, and an entry's name and description.

    A model whose text is made from its values gives that by a method `implied_texts`.
    """
    for name, field in type(model).model_fields.items():
        is_marked = any(map(_is_mark, field.metadata))
        is_marked |= isinstance(model, Entry) and name in _ENTRY_FIELDS
        annotation = Annotated[str, Translatable()] if is_marked else field.annotation
        yield from _within(getattr(model, name), annotation, (*key, name), field.description or "")
    for name, text in getattr(model, "implied_texts", tuple)():
        yield FoundText(text, (*key, name), "")


def _within(value: object, annotation: object, key: Key, meaning: str) -> Iterator[FoundText]:
    if isinstance(value, BaseModel):
        yield from player_texts(value, key)
    elif isinstance(value, str) and _has_mark(annotation):
        yield FoundText(value, key, meaning)
    elif isinstance(value, tuple):
        for index, item in enumerate(value):
            yield from _within(item, annotation, (*key, index), meaning)
    elif isinstance(value, Mapping):
        is_plain = get_origin(annotation) in (Mapping, dict)
        of_keys, of_items = get_args(annotation) if is_plain else (None, annotation)
        for label, item in value.items():
            yield from _within(label, of_keys, (*key, label), meaning)
            yield from _within(item, of_items, (*key, label), meaning)


def _is_mark(value: object) -> bool:
    return isinstance(value, Translatable)


def _has_mark(annotation: object) -> bool:
    return _is_mark(annotation) or any(map(_has_mark, get_args(annotation)))
