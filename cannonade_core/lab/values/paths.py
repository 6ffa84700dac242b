"""What a value's path means: `flak22.salvo_interval` is `behaviours.flak.salvo_interval` there."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pydantic import BaseModel

from cannonade_core.lab.errors import BadCall
from cannonade_core.loading import Override
from cannonade_core.loading.discovery.settings import SETTINGS
from cannonade_core.loading.schema.field_types import Shapes
from cannonade_core.loading.wording import listed, spelt
from cannonade_core.sim.checks import mechanics_in
from cannonade_core.sim.content.catalog import Catalog, UnknownName
from cannonade_core.sim.content.entries import BuildingDef, ProjectileDef, UnitDef
from cannonade_core.sim.content.status import StatusDef
from cannonade_core.sim.values.definition import Entry, Ref
from cannonade_core.spelling import closest, suggestion

# Where an id is looked for, unless the path begins with a kind.
_KINDS = (BuildingDef.folder, ProjectileDef.folder, UnitDef.folder, StatusDef.folder)


@dataclass(frozen=True)
class ValuePath:
    """A key of an entry, and how the user wrote it."""

    written: str
    kind: str
    id: str
    key: str

    def set_to(self, value: object) -> Override:
        """Return the override that gives this key a value."""
        return Override(self.kind, self.id, self.key, value)

    @property
    def full(self) -> str:
        """The path with nothing left out."""
        return f"{self.kind}.{self.id}.{self.key}"


def resolve(written: str, catalog: Catalog) -> ValuePath:
    """Follow `[kind.]id.key...`, or `settings.mod.name`. Raises `BadCall`, with a suggestion.

    A key of a behaviour, or of another mechanic, may be given without its slot. A key that names
    another entry leads into that entry.
    """
    parts = [part.strip() for part in written.split(".")]
    if parts[0] == SETTINGS and _means_a_setting(parts, catalog):
        return _setting(written, parts[1:], catalog)
    kinds: Sequence[str] = _KINDS
    if len(parts) > 2 and parts[0] in catalog.entries:
        kinds = [parts.pop(0)]
    try:
        entry = _entry(parts[0], kinds, catalog)
        if len(parts) == 1:
            raise BadCall(f"it needs a key; {suggestion('', _keys(entry), 'keys') or _see(entry)}")
        entry, key = _follow(entry, parts[1:], catalog)
    except BadCall as error:
        raise BadCall(f"in the path {spelt(written)}, {error}") from None
    return ValuePath(written, entry.folder, entry.id, ".".join(key))


def _means_a_setting(parts: Sequence[str], catalog: Catalog) -> bool:
    """Whether a path's "settings" is not a plugin's folder, or an entry, of that name."""
    ids = (full for kind in _KINDS for full in catalog.entries.get(kind, {}))
    is_taken = SETTINGS in catalog.entries or any(full.endswith(f":{SETTINGS}") for full in ids)
    return not is_taken or (len(parts) == 3 and parts[2] in catalog.settings.get(parts[1], ()))


def _setting(written: str, parts: Sequence[str], catalog: Catalog) -> ValuePath:
    known = [f"{mod}.{name}" for mod, values in catalog.settings.items() for name in values]
    if (name := ".".join(parts)) not in known:
        paths = [f"{SETTINGS}.{each}" for each in known]
        best = closest(name, known)
        hint = f'did you mean "{SETTINGS}.{best}"?' if best else suggestion("", paths, SETTINGS)
        hint = hint or "see `cannonade list settings`"
        raise BadCall(f"in the path {spelt(written)}, there is no such setting; {hint}")
    return ValuePath(written, SETTINGS, *parts)


def _entry(name: str, kinds: Sequence[str], catalog: Catalog) -> Entry:
    ids = [full for kind in kinds for full in catalog.entries.get(kind, {})]
    names = {full if ":" in name else full.partition(":")[2] for full in ids}
    for kind in kinds:
        try:
            return catalog.entries[kind][catalog.find(kind, name)]
        except UnknownName as error:
            if any(full.endswith(f":{name}") for full in catalog.entries.get(kind, {})):
                raise BadCall(str(error)) from None
    hint = suggestion(name, names, kinds[0]) or f"see `cannonade list {kinds[0]}`"
    raise BadCall(f"there is no {spelt(name)}; {hint}")


def _follow(entry: Entry, parts: Sequence[str], catalog: Catalog) -> tuple[Entry, list[str]]:
    parts = [*_in_full(entry, parts[0]), *parts[1:]]
    here: object = entry
    for depth, part in enumerate(parts):
        known = _children(here)
        if part not in known and not _is_label(part, entry, parts[:depth], catalog):
            hint = suggestion(part, known, "keys") or _see(entry)
            raise BadCall(f"{'.'.join([entry.id, *parts[:depth]])} has no {spelt(part)}; {hint}")
        shape = Shapes().keys(type(here))[part].shape if isinstance(here, BaseModel) else None
        here, rest = known.get(part), parts[depth + 1 :]
        if rest and isinstance(shape, Ref) and here in catalog.entries.get(shape.kind, {}):
            return _follow(catalog.entries[shape.kind][str(here)], rest, catalog)
    if isinstance(here, BaseModel | Mapping):
        hint = suggestion("", _children(here), "keys") or _see(entry)
        raise BadCall(f"{parts[-1]} is a table, not a value; {hint}")
    return entry, list(parts)


def _in_full(entry: Entry, word: str) -> list[str]:
    """The parts that a path's first word stands for."""
    keys = _keys(entry)
    if word not in keys:
        best = closest(word, keys) or next((key for key in keys if word and word in key), None)
        hint = f'did you mean "{best}"?' if best else _see(entry)
        raise BadCall(f"{entry.id} has no {spelt(word)}; {hint}")
    if len(keys[word]) > 1:
        raise BadCall(f"{spelt(word)} could mean {listed(keys[word], 'or')}; write one in full")
    return keys[word][0].split(".")


def _keys(entry: Entry) -> dict[str, list[str]]:
    """Each word that may follow an id, and the keys that it could mean.

    The entry's own keys come before its mechanics' keys, and those before the labels of slots.
    """
    slots: dict[str, list[str]] = {}
    inner: dict[str, list[str]] = {}
    for key, mechanic in mechanics_in(entry):
        slots.setdefault(key.rpartition(".")[2], [key])
        for name in _children(mechanic):
            inner.setdefault(name, []).append(f"{key}.{name}")
    return {**slots, **inner, **{name: [name] for name in _children(entry) if name != "id"}}


def _children(value: object) -> Mapping[str, object]:
    if isinstance(value, BaseModel):
        keys = Shapes().keys(type(value))
        return {key: getattr(value, field.name) for key, field in keys.items()}
    return value if isinstance(value, Mapping) else {}


def _is_label(word: str, entry: Entry, table: Sequence[str], catalog: Catalog) -> bool:
    """Whether another entry has a number of that name there, as with a resource."""
    others = catalog.entries[entry.folder].values() if len(table) == 1 else ()
    tables = (getattr(other, table[0], None) for other in others)
    return any(isinstance(t, Mapping) and isinstance(t.get(word), int | float) for t in tables)


def _see(entry: Entry) -> str:
    return f"see `cannonade explain {entry.folder} {entry.id}`"
