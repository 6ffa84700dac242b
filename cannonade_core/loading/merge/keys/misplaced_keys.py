"""The hint for an unknown key, which often just stands under the wrong heading."""

from collections.abc import Mapping

from pydantic import BaseModel

from cannonade_core.loading.merge.keys.layers import HEADING_KEYS
from cannonade_core.loading.merge.resolver import Resolver
from cannonade_core.loading.schema.field_types import Labelled, Shapes, Slot
from cannonade_core.loading.wording import Key, dotted
from cannonade_core.sim.mechanics.mechanic import Mechanic
from cannonade_core.sim.values.definition import Entry
from cannonade_core.spelling import closest, suggestion


def advice(
    name: str,
    here: Key,
    models: Mapping[Key, type[BaseModel]],
    shapes: Shapes,
    resolver: Resolver | None,
) -> str | None:
    """A hint for a key that the table `here` lacks. `models` has the entry's tables so far."""
    near = dict(models)
    for slots, field in shapes.keys(models[here]).items():
        if resolver and isinstance(field.shape, Labelled) and isinstance(field.shape.value, Slot):
            for kind, mechanic in resolver.names.mechanics[field.shape.value.base.registry].items():
                near.setdefault((*here, slots, kind.partition(":")[2]), mechanic)
    related = {
        key: _writable(model, shapes) for key, model in near.items() if _are_nested(key, here)
    }
    own = related.pop(here)
    for key, keys in related.items():
        if name in keys:
            return f'"{name}" belongs {_where(key)}'
    if not closest(name, own):
        for key, keys in related.items():
            if best := closest(name, keys):
                return f'did you mean "{best}"? It belongs {_where(key)}'
    return suggestion(name, own, "keys")


def _writable(model: type[BaseModel], shapes: Shapes) -> set[str]:
    keys = set(shapes.keys(model))
    if issubclass(model, Entry):
        return keys - {"id"} | {*HEADING_KEYS}
    return keys | {"kind"} if issubclass(model, Mechanic) else keys


def _are_nested(one: Key, other: Key) -> bool:
    """Whether one table lies in the other."""
    depth = min(len(one), len(other))
    return one[:depth] == other[:depth]


def _where(key: Key) -> str:
    return f"under [{dotted(key)}]" if key else "at the top, above the first [heading]"
