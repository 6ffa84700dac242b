"""Finding the parts of an entry that are of some class, however deeply they are nested."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any, get_args

from pydantic import BaseModel

from cannonade_core.sim.mechanics.mechanic import Mechanic


def parts_of(model: BaseModel, kinds: tuple[type, ...], key: str = "") -> Iterator[tuple[str, Any]]:
    """Each table of these classes within a model, outermost first, with its dotted key."""
    for name in _fields_to_search(type(model), kinds):
        yield from _within(getattr(model, name), kinds, f"{key}.{name}" if key else name)


def _within(value: object, kinds: tuple[type, ...], key: str) -> Iterator[tuple[str, Any]]:
    if isinstance(value, BaseModel):
        if isinstance(value, kinds):
            yield key, value
        yield from parts_of(value, kinds, key)
    elif isinstance(value, Mapping | tuple):
        for label, item in value.items() if isinstance(value, Mapping) else enumerate(value):
            yield from _within(item, kinds, f"{key}.{label}")


# Most entries are models and sounds, which hold none, and this runs in every reload.
@lru_cache(maxsize=1024)
def _fields_to_search(model: type[BaseModel], kinds: tuple[type, ...]) -> tuple[str, ...]:
    fields = model.model_fields.items()
    return tuple(name for name, field in fields if _may_hold(field.annotation, kinds, {model}))


def _may_hold(annotation: object, kinds: tuple[type, ...], seen: set[type]) -> bool:
    if get_args(annotation) or not isinstance(annotation, type):
        return any(_may_hold(part, kinds, seen) for part in get_args(annotation))
    # A mechanic's class is known only from the data.
    if issubclass(annotation, (Mechanic, *kinds)):
        return True
    if not issubclass(annotation, BaseModel) or annotation in seen:
        return False
    inner = (field.annotation for field in annotation.model_fields.values())
    return any(_may_hold(part, kinds, seen | {annotation}) for part in inner)
