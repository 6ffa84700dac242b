"""Hashing the content that decides outcomes, and none of its text, looks or sounds."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from hashlib import sha256
from typing import Any, get_args

from pydantic import BaseModel

from cannonade_core.sim.mechanics.mechanic import Mechanic
from cannonade_core.sim.values.definition import Asset, Colour, Cosmetic, Entry, Ref, is_built_in

# Bots act through commands, and only the mode, the map and the level in play count.
_IGNORED_FOLDERS = frozenset(
    {"models", "sounds", "themes", "scenarios", "bots", "modes", "maps", "campaigns"}
)
_IGNORED_ENTRY_FIELDS = frozenset({"name", "description", "order", "listed", "sounds"})
_SCALARS = (bool, int, float, str)
_MATCH_HOOKS = ("cannonade_event", "cannonade_damage")
_COLOUR_MARKS = tuple(get_args(Colour)[1].metadata)


def digest_of_entries(
    entries: Mapping[str, Mapping[str, Entry]],
    hooks: Mapping[str, list[str]],
    settings: Mapping[str, object],
    digest: Callable[[Entry], str],
) -> str:
    """Hash the entries of every folder that matches play by, the hooking mods, and `settings`."""
    outline: list[object] = [
        (name, digests)
        for name, held in sorted(entries.items())
        if (digests := [digest(held[key]) for key in sorted(held) if is_deciding(held[key])])
    ]
    chains = [hooks.get(name, []) for name in _MATCH_HOOKS]
    outline += [(mod, [deciding_values(settings[mod])]) for mod in sorted(settings)]
    return sha256(ascii((outline, chains)).encode()).hexdigest()


def is_deciding(entry: Entry) -> bool:
    """Whether an entry is of a kind that matches play by."""
    return entry.folder not in _IGNORED_FOLDERS or not is_built_in(type(entry))


def digest_of_entry(entry: Entry) -> str:
    """Hash an entry's deciding values."""
    return sha256(ascii(deciding_values(entry)).encode()).hexdigest()


def deciding_values(value: Any) -> object:
    """Reduce a definition to nested lists of its deciding values. Slots keep their order."""
    if value is None or isinstance(value, _SCALARS):
        return value
    if type(value) in (dict, tuple) and not value:
        return []
    if isinstance(value, BaseModel):
        fields = [(n, deciding_values(getattr(value, n))) for n in _deciding_fields(type(value))]
        return [value.kind, fields] if isinstance(value, Mechanic) else fields
    if isinstance(value, Mapping):
        pairs = [(key, deciding_values(item)) for key, item in value.items()]
        is_slots = any(isinstance(item, BaseModel) for item in value.values())
        return pairs if is_slots else sorted(pairs, key=ascii)
    if isinstance(value, tuple | list):
        return [deciding_values(item) for item in value]
    if isinstance(value, frozenset):
        return sorted(map(deciding_values, value), key=ascii)
    return value.digest if isinstance(value, Asset) else type(value).__name__


@lru_cache(maxsize=256)
def _deciding_fields(kind: type[BaseModel]) -> tuple[str, ...]:
    ignored = _IGNORED_ENTRY_FIELDS if issubclass(kind, Entry) else ()
    return tuple(
        name
        for name, field in sorted(kind.model_fields.items())
        if name not in ignored and not any(map(_is_cosmetic, (*field.metadata, field.annotation)))
    )


def _is_cosmetic(annotation: object) -> bool:
    if isinstance(annotation, Ref):
        return annotation.kind in _IGNORED_FOLDERS
    if isinstance(annotation, Cosmetic) or annotation == Colour:
        return True
    if any(vars(mark) == getattr(annotation, "__dict__", None) for mark in _COLOUR_MARKS):
        return True
    return any(map(_is_cosmetic, get_args(annotation)))
