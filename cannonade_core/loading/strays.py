"""Where an unknown key was meant to go. In TOML a key lands under whichever heading is above it."""

from collections.abc import Collection, Mapping

from cannonade_core.loading.wording import Key, closest, dotted, suggestion


def advice(name: str, here: Key, tables: Mapping[Key, Collection[str]]) -> str | None:
    """A hint for a key that the table `here` lacks. `tables` has the keys of it and its kin."""
    kin = {key: keys for key, keys in tables.items() if key != here and _are_kin(key, here)}
    for key, keys in kin.items():
        if name in keys:
            return f'"{name}" belongs {_where(key)}'
    if not closest(name, tables[here]):
        for key, keys in kin.items():
            if best := closest(name, keys):
                return f'did you mean "{best}"? It belongs {_where(key)}'
    return suggestion(name, tables[here], "keys")


def _are_kin(one: Key, other: Key) -> bool:
    """Whether one table lies in the other."""
    depth = min(len(one), len(other))
    return one[:depth] == other[:depth]


def _where(key: Key) -> str:
    return f"under [{dotted(key)}]" if key else "at the top, above the first [heading]"
