"""What a reload changed, in lines for the modder: "cannon reload 2 -> 1.5"."""

from collections.abc import Iterator, Mapping
from enum import Enum
from typing import Any

from pydantic import BaseModel

from cannonade_core.loading.wording import Key, dotted, singular, spelt
from cannonade_core.sim.content.catalog import Catalog
from cannonade_core.sim.content.entries import BuildingDef, EntityDef
from cannonade_core.sim.mechanics.mechanic import Mechanic
from cannonade_core.sim.values.definition import Asset

_MOST_LINES_AN_ENTRY = 4
_MOST_ENTRIES = 100


def as_plain(value: object) -> Any:
    """An entry, or any part of one, as JSON would hold it."""
    if isinstance(value, BaseModel):
        return {key: as_plain(item) for key, item in _keys_of(value).items()}
    if isinstance(value, Mapping):
        return {str(key): as_plain(item) for key, item in value.items()}
    if isinstance(value, tuple | list):
        return [as_plain(item) for item in value]
    if isinstance(value, frozenset):
        return sorted(map(as_plain, value), key=repr)
    if isinstance(value, Enum):
        return as_plain(value.value)
    if isinstance(value, Asset):
        return value.path
    return value if isinstance(value, str | int | float | None) else str(value)


def changes(old: Catalog, new: Catalog, except_mods: set[str]) -> Iterator[str]:
    """A line for each entry that came or went, and for each value that changed."""
    for mod, values in new.settings.items():
        for name, value in values.items():
            if (before := old.settings.get(mod, {}).get(name, value)) != value:
                yield f"setting {mod}.{name} {spelt(before)} -> {spelt(value)}"
    yield from _changed_entries(old, new, except_mods)


def _changed_entries(old: Catalog, new: Catalog, except_mods: set[str]) -> Iterator[str]:
    described = others = 0
    for kind in {**old.entries, **new.entries}:
        before, after = old.entries.get(kind, {}), new.entries.get(kind, {})
        for full_id in {**before, **after}:
            was, now = before.get(full_id), after.get(full_id)
            if was is now:
                continue
            mod, _, name = full_id.partition(":")
            if mod in except_mods:
                continue
            if described >= _MOST_ENTRIES:
                others += 1
                continue
            if was is None or now is None:
                described += 1
                yield f"{singular(kind)} {name} {'removed' if was else 'added'}"
                continue
            name += "" if kind == BuildingDef.folder else f" {singular(kind)}"
            lines = [
                f"{name} {dotted(key[2:] if _is_parameter(now, key) else key)} {what}"
                for key, what in _differences(was, now, ())
            ]
            if len(lines) > _MOST_LINES_AN_ENTRY:
                rest = len(lines) - _MOST_LINES_AN_ENTRY + 1
                lines[-rest:] = [f"{name} has {rest} more changes"]
            described += bool(lines)
            yield from lines
    if others:
        yield f"{others:,} more entries were built again"


def _is_parameter(entry: object, key: Key) -> bool:
    """Whether a key is in an entity's only behaviour, whose label can then be left out."""
    is_inside = len(key) > 2 and key[0] == "behaviours"
    return is_inside and isinstance(entry, EntityDef) and len(entry.behaviours) == 1


def _keys_of(model: BaseModel) -> dict[str, object]:
    kind: dict[str, object] = {"kind": model.kind} if isinstance(model, Mechanic) else {}
    fields = type(model).model_fields.items()
    return kind | {info.alias or name: getattr(model, name) for name, info in fields}


def _differences(was: object, now: object, key: Key) -> Iterator[tuple[Key, str]]:
    if type(was) is type(now) and not isinstance(was, BaseModel | Mapping) and was == now:
        return
    was, now = (_keys_of(each) if isinstance(each, BaseModel) else each for each in (was, now))
    if isinstance(was, Mapping) and isinstance(now, Mapping):
        for name in {**was, **now}:
            yield from _differences(was.get(name), now.get(name), (*key, str(name)))
    elif isinstance(was, Asset) and isinstance(now, Asset) and was.path == now.path:
        yield key, "changed"
    elif isinstance(was, Mapping) or isinstance(now, Mapping):
        yield key, "added" if was is None else "removed" if now is None else "changed"
    elif (before := as_plain(was)) != (after := as_plain(now)):
        yield key, " -> ".join("unset" if side is None else spelt(side) for side in (before, after))
