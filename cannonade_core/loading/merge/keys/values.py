"""Merging the values that are not tables: numbers, text, names, files and lists."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from cannonade_core.loading import limits
from cannonade_core.loading.files.index import Address
from cannonade_core.loading.merge.keys.layers import Layer, selects
from cannonade_core.loading.merge.keys.trace import UNSET, MergeTrace
from cannonade_core.loading.merge.resolver import ASSETS
from cannonade_core.loading.schema.field_types import File, Free, Shape, Slot
from cannonade_core.loading.wording import Key, dotted, spelt
from cannonade_core.sim.values.definition import Asset, Ref
from cannonade_core.spelling import suggestion


def scalar(trace: MergeTrace, shape: Shape, layer: Layer, key: Key) -> Any:
    """Return a layer's value as pydantic takes it, with a name or a path resolved, or `UNSET`."""
    value = layer.value
    if isinstance(shape, Ref) and isinstance(value, str) and value not in shape.also:
        resolution = trace.resolve(shape.kind, layer, key, optional=shape.optional)
        if resolution and not shape.optional:
            trace.references.append((key, Address(shape.kind, resolution.id)))
            trace.origins.setdefault(key, [layer])
        return resolution.id if resolution else value if shape.optional else UNSET
    if isinstance(shape, File) and not isinstance(value, Asset):
        resolution = trace.resolve(ASSETS, layer, key)
        return resolution.target if resolution else UNSET
    if isinstance(shape, Slot):
        message = f"{dotted(key)} must be a table, not {spelt(value)}"
        example = spelt(value if isinstance(value, str) else "...")
        hint = f"write: {key[-1]} = {{ kind = {example} }}"
        return trace.report(key, "wrong-type", message, hint, [layer], at_value=True)
    if isinstance(shape, Free) and isinstance(value, float) and not math.isfinite(value):
        message = f"{dotted(key)} must be a finite number, not {spelt(value)}"
        return trace.report(key, "out-of-range", message, None, [layer], at_value=True)
    return value


def items_of(
    trace: MergeTrace, layers: Sequence[Layer], key: Key, meaning: Callable[[Layer], str]
) -> list[Layer] | None:
    """Apply each remove and append to a list. Items are compared by their `meaning`."""
    items: list[Layer] = []
    for layer in layers:
        if isinstance(layer.value, list):
            items = layer.items()
        elif not layer.words & {"remove", "append"}:
            message = f"{dotted(key)} is a list, so it takes only remove and append"
            trace.report(key, "bad-operator", message, None, [layer], at_value=True)
            return None
        else:
            if "remove" in layer.value:
                items = _without(trace, items, layer.into("remove").items(), key, meaning)
            items += layer.into("append").items() if "append" in layer.value else []
    return items


def _without(
    trace: MergeTrace,
    items: list[Layer],
    unwanted: list[Layer],
    key: Key,
    meaning: Callable[[Layer], str],
) -> list[Layer]:
    held, gone = [*map(meaning, items)], {meaning(layer): layer for layer in unwanted}
    for absent in sorted(gone.keys() - held):
        if not selects(layer := gone[absent]):
            message = f"{dotted(key)} has no {spelt(layer.value)} to remove"
            others = (str(item.value) for item in items[: limits.PROBLEMS_PER_ENTRY])
            hint = suggestion(str(layer.value), others, "items")
            trace.report(key, "no-effect", message, hint, [layer], severity="warning")
    return [item for item, meant in zip(items, held, strict=True) if meant not in gone]
