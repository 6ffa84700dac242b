"""The values in which a fold ends: plain ones, names, files, and the items of a list."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from cannonade_core.loading.merge.field_types import File, Free, Shape, Slot
from cannonade_core.loading.merge.layers import Step, selects
from cannonade_core.loading.merge.resolver import ASSETS
from cannonade_core.loading.merge.trace import MOST_MISTAKES, UNSET, Notes
from cannonade_core.loading.wording import Key, dotted, spelt, suggestion
from cannonade_core.sim.values.definition import Asset, Ref


def scalar(notes: Notes, shape: Shape, step: Step, key: Key) -> Any:
    """One step's value as pydantic takes it, with a name or a path resolved, or `UNSET`."""
    value = step.value
    if isinstance(shape, Ref) and isinstance(value, str) and value not in shape.also:
        answer = notes.ask(shape.kind, step, key, optional=shape.optional)
        if answer and not shape.optional:
            notes.references.append((key, shape.kind, answer.id))
            notes.trail.setdefault(key, [step])
        return answer.id if answer else value if shape.optional else UNSET
    if isinstance(shape, File) and not isinstance(value, Asset):
        answer = notes.ask(ASSETS, step, key)
        return answer.target if answer else UNSET
    if isinstance(shape, Slot):
        message = f"{dotted(key)} must be a table, not {spelt(value)}"
        example = spelt(value if isinstance(value, str) else "...")
        hint = f"write: {key[-1]} = {{ kind = {example} }}"
        return notes.complain(key, "wrong-type", message, hint, [step], at_value=True)
    if isinstance(shape, Free) and isinstance(value, float) and not math.isfinite(value):
        message = f"{dotted(key)} must be a finite number, not {spelt(value)}"
        return notes.complain(key, "out-of-range", message, None, [step], at_value=True)
    return value


def items_of(
    notes: Notes, steps: Sequence[Step], key: Key, meaning: Callable[[Step], str]
) -> list[Step] | None:
    """A list after each remove and append, or None. Items of equal `meaning` are the same."""
    items: list[Step] = []
    for step in steps:
        if isinstance(step.value, list):
            items = step.items()
        elif not step.words & {"remove", "append"}:
            message = f"{dotted(key)} is a list, so it takes only remove and append"
            notes.complain(key, "bad-operator", message, None, [step], at_value=True)
            return None
        else:
            if "remove" in step.value:
                items = _without(notes, items, step.into("remove").items(), key, meaning)
            items += step.into("append").items() if "append" in step.value else []
    return items


def _without(
    notes: Notes, items: list[Step], unwanted: list[Step], key: Key, meaning: Callable[[Step], str]
) -> list[Step]:
    held, gone = [*map(meaning, items)], {meaning(step): step for step in unwanted}
    for absent in sorted(gone.keys() - held):
        if not selects(step := gone[absent]):
            message = f"{dotted(key)} has no {spelt(step.value)} to remove"
            others = (str(item.value) for item in items[:MOST_MISTAKES])
            hint = suggestion(str(step.value), others, "items")
            notes.complain(key, "no-effect", message, hint, [step], severity="warning")
    return [item for item, meant in zip(items, held, strict=True) if meant not in gone]
