"""Finding the parts of an entry that are of some class, however deeply they are nested."""

from collections.abc import Iterator, Mapping
from typing import Any, get_args

from pydantic import BaseModel

from cannonade_core.sim.mechanics.mechanic import Mechanic

_SEARCHES = "__searches__"

Found = list[tuple[str, Any]]


def parts_of(model: BaseModel, kinds: tuple[type, ...], key: str = "") -> Iterator[tuple[str, Any]]:
    """Each table of these classes within a model, outermost first, with its dotted key."""
    found: Found = []
    _search_fields(model, kinds, f"{key}." if key else "", found)
    return iter(found)


def _search_fields(model: BaseModel, kinds: tuple[type, ...], prefix: str, found: Found) -> None:
    values = model.__dict__
    for name in _fields_to_search(type(model), kinds):
        if values[name]:
            _search(values[name], kinds, prefix + name, found)


def _search(value: object, kinds: tuple[type, ...], key: str, found: Found) -> None:
    if type(value) is not dict and isinstance(value, BaseModel):
        if isinstance(value, kinds):
            found.append((key, value))
        _search_fields(value, kinds, f"{key}.", found)
    elif isinstance(value, dict | tuple | Mapping):
        for label, item in enumerate(value) if isinstance(value, tuple) else value.items():
            _search(item, kinds, f"{key}.{label}", found)


def _fields_to_search(model: type[BaseModel], kinds: tuple[type, ...]) -> tuple[str, ...]:
    # Kept on the class, since a cache elsewhere would keep a reloaded mod's old classes alive.
    if _SEARCHES not in model.__dict__:
        setattr(model, _SEARCHES, {})
    known: dict[tuple[type, ...], tuple[str, ...]] = model.__dict__[_SEARCHES]
    if kinds not in known:
        fields = model.model_fields.items()
        known[kinds] = tuple(
            n for n, field in fields if _may_hold(field.annotation, kinds, {model})
        )
    return known[kinds]


def _may_hold(annotation: object, kinds: tuple[type, ...], seen: set[type]) -> bool:
    if get_args(annotation) or not isinstance(annotation, type):
        return any(_may_hold(part, kinds, seen) for part in get_args(annotation))
    # A mechanic's class is known only from the data.
    if issubclass(annotation, (Mechanic, *kinds)):
        return True
    if not issubclass(annotation, BaseModel) or annotation in seen:
        return False
    seen.add(annotation)
    inner = (field.annotation for field in annotation.model_fields.values())
    return any(_may_hold(part, kinds, seen) for part in inner)
