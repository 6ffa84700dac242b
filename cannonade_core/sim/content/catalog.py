"""All loaded content, frozen. A reload makes a new one."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, TypeVar, cast

from cannonade_core.sim.content.digest import digest_of_entries, digest_of_entry
from cannonade_core.sim.mechanics.mechanic import Mechanic
from cannonade_core.sim.values.definition import YIELDED_FOLDERS, Address, Entry, is_built_in
from cannonade_core.sim.values.events import Event
from cannonade_core.spelling import did_you_mean

E = TypeVar("E", bound=Entry)

BASE = "base"

SettingValue = bool | int | float | str


class UnknownName(LookupError):
    """A name fits nothing in the catalog, or more than one thing. The message is for the user."""


@dataclass(frozen=True)
class Hook:
    """One mod's implementation of a hook. `argnames` are the arguments that it takes."""

    mod: str
    function: Callable[..., Any]
    argnames: tuple[str, ...]

    def __call__(self, **arguments: object) -> Any:
        return self.call(arguments)

    def call(self, arguments: Mapping[str, object]) -> Any:
        """Call it with those of the arguments that it takes."""
        return self.function(*map(arguments.__getitem__, self.argnames))


@dataclass(frozen=True, eq=False)
class Catalog:
    """Entries by folder and full id, and mechanics by registry and full id, in load order."""

    entries: Mapping[str, Mapping[str, Entry]] = field(default_factory=dict)
    mechanics: Mapping[str, Mapping[str, type[Mechanic]]] = field(default_factory=dict)
    hooks: Mapping[str, tuple[Hook, ...]] = field(default_factory=dict)
    """Internal: the chain of each hook, by its name."""
    renamed: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """Internal: each folder's old ids, and the new ones."""
    events: Mapping[str, type[Event]] = field(default_factory=dict)
    """Internal: the events that plugins have named for triggers, by full id."""
    resized: Mapping[tuple[str, int], Entry] = field(default_factory=dict, kw_only=True)
    """Internal: by id and size, each building as it was before a reload gave it another size."""

    def at(self, address: Address) -> object:
        """Internal: the table at an address, or None if there is none any more."""
        found: object = self.entries
        for key in address:
            if isinstance(found, Mapping):
                found = found.get(key)
            elif isinstance(found, tuple):
                found = next((item for n, item in enumerate(found) if str(n) == key), None)
            elif key in getattr(type(found), "model_fields", ()):
                found = getattr(found, key)
            else:
                return None
        return found

    @cached_property
    def derived(self) -> dict[tuple[object, ...], Any]:
        """Internal: the definitions that statuses have made so far."""
        return {}

    settings: Mapping[str, Mapping[str, SettingValue]] = field(default_factory=dict)
    """The values of the mods' settings, by mod and name: `catalog.settings["gun"]["power"]`."""
    entry_digest: Callable[[Entry], str] = field(default=digest_of_entry, repr=False)
    """Internal: hashes one entry. The loader's remembers its results from load to load."""

    def of(self, kind: type[E]) -> Mapping[str, E]:
        """The entries of a kind by full id: `catalog.of(BuildingDef)`."""
        held = self.entries.get(kind.folder, {})
        if kind.folder in YIELDED_FOLDERS:
            held = self.parted[kind.folder, is_built_in(kind)]
        return cast("Mapping[str, E]", held)

    @cached_property
    def parted(self) -> Mapping[tuple[str, bool], Mapping[str, Entry]]:
        """Internal: the folders that a plugin may share with the game, by whose kinds they hold."""
        parted: dict[tuple[str, bool], dict[str, Entry]] = {}
        for folder in YIELDED_FOLDERS:
            parted[folder, True], parted[folder, False] = {}, {}
            for name, entry in self.entries.get(folder, {}).items():
                parted[folder, is_built_in(type(entry))][name] = entry
        return parted

    def get(self, kind: type[E], name: str) -> E:
        """The entry that a name means, as `find` takes it."""
        found = self._found.get((kind, name))
        if found is None:
            found = self._found[kind, name] = self._entry_named(kind, name)
        return found  # type: ignore[return-value]

    @cached_property
    def _found(self) -> dict[tuple[type[Entry], str], Entry]:
        """What `get` has answered. It holds for good, as a catalog never changes."""
        return {}

    def _entry_named(self, kind: type[E], name: str) -> E:
        entries = self.of(kind)
        if name in entries:
            return entries[name]
        is_shared = kind.folder in YIELDED_FOLDERS
        among = Catalog({kind.folder: entries}, renamed=self.renamed) if is_shared else self
        return entries[among.find(kind.folder, name)]

    def find(self, kind: str, name: str) -> str:
        """The full id that a name means in a folder or a registry. Raises `UnknownName`.

        A bare name means base's, else the only one. Former ids are followed.
        """
        ids = self.entries.get(kind) or self.mechanics.get(kind) or {}
        renamed = self.renamed.get(kind, {})
        for full in (name, f"{BASE}:{name}"):
            if renamed.get(full, full) in ids or full in ids:
                return full if full in ids else renamed[full]
        fits = [full for full in ids if _bare(full) == name]
        fits = fits or [new for old, new in renamed.items() if _bare(old) == name and new in ids]
        if len(fits) == 1:
            return fits[0]
        what = kind.replace("_", " ")
        if fits:
            raise UnknownName(f'"{name}" fits several {what}; write one of {", ".join(fits)}')
        names = sorted({full if ":" in name else _bare(full) for full in ids})
        advice = did_you_mean(name, names) or f"see `cannonade list {kind}`"
        raise UnknownName(f'there is no "{name}" among the {what}; {advice}')

    @cached_property
    def digest(self) -> str:
        """Internal: a hash of the entries, hooks and settings that decide outcomes in any mode."""
        hooks = {name: [hook.mod for hook in chain] for name, chain in self.hooks.items()}
        # A setting that only data reads shows in the entries, and may be just for looks.
        with_code = {mod for chain in hooks.values() for mod in chain}
        with_code |= {kind.partition(":")[0] for held in self.mechanics.values() for kind in held}
        settings = {mod: values for mod, values in self.settings.items() if mod in with_code}
        return digest_of_entries(self.entries, hooks, settings, self.entry_digest)

    def _retaining(self, old: "Catalog") -> "Catalog":
        """With the entries that only `old` has, to which a running match may still refer."""
        entries = {kind: dict(held) for kind, held in self.entries.items()}
        for kind, held in old.entries.items():
            kept = entries.setdefault(kind, {})
            renamed = self.renamed.get(kind, {})
            kept.update({k: v for k, v in held.items() if k not in kept and k not in renamed})
        resized = {
            (name, size): entry
            for name, entry in old.entries.get("buildings", {}).items()
            if (now := entries["buildings"].get(name, entry)) is not entry
            and (size := vars(entry)["size"]) != vars(now)["size"]
        }
        settings = {**old.settings, **self.settings}
        return replace(self, entries=entries, settings=settings, resized={**old.resized, **resized})


def _bare(full_id: str) -> str:
    return full_id.rpartition(":")[2]
