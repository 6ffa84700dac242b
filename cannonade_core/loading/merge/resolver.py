"""Resolving a name or an asset's path, as seen from the mod that wrote it."""

import posixpath
from collections.abc import Collection, Mapping
from pathlib import PurePosixPath
from typing import NamedTuple
from unicodedata import normalize

from cannonade_core.loading.errors import Refused
from cannonade_core.loading.files.cache import FileCache
from cannonade_core.loading.files.index import FileId
from cannonade_core.loading.merge.namespace import Namespace
from cannonade_core.loading.wording import Message, listed, singular, spelt
from cannonade_core.sim.content.catalog import BASE
from cannonade_core.sim.mechanics.mechanic import Mechanic
from cannonade_core.sim.values.definition import Asset
from cannonade_core.spelling import closest, did_you_mean, suggestion

ASSETS = "/"
"""The `kind` of a Lookup of a file."""

# Suggestions compare a name with all others, so thousands of wrong names would take minutes.
_MOST_COMPARISONS = 100_000


class Lookup(NamedTuple):
    """A name of some kind, and the mod that wrote it. The entry `besides` does not match it."""

    kind: str
    name: str
    mod: str
    besides: str = ""


class Resolution(NamedTuple):
    """What a name means. If it means nothing, `id` is empty and `message` says why."""

    id: str
    target: type[Mechanic] | Asset | None = None
    message: Message | None = None


class Resolver:
    """Answers lookups from a fixed Namespace. Assets in `pinned` are used in place of the files."""

    def __init__(
        self,
        names: Namespace,
        files: Mapping[str, FileCache],
        pinned: Mapping[FileId, Asset] | None = None,
        earlier: "Resolver | None" = None,
    ) -> None:
        self.names = names
        self._files = files
        self._pinned = pinned or {}
        is_same = earlier is not None and (earlier.names is names or earlier.names == names)
        self._known: dict[Lookup, Resolution] = earlier._known if earlier and is_same else {}
        self._comparisons = 0

    def pinning(self, assets: Mapping[FileId, Asset]) -> "Resolver":
        """Return a resolver of the same names, with these assets pinned."""
        return self if assets == self._pinned else Resolver(self.names, self._files, assets, self)

    def has_names_of(self, earlier: "Resolver") -> bool:
        """Return whether it was made from an earlier resolver, and every name means the same."""
        return self._known is earlier._known

    def kind_of(self, mechanic: type[Mechanic]) -> str | None:
        """Return the full id under which a class is registered."""
        registered = self.names.mechanics.get(mechanic.registry, {})
        return next((kind for kind, other in registered.items() if other is mechanic), None)

    def resolve(self, lookup: Lookup) -> Resolution:
        """Return what a name, or the path of an asset, means."""
        if lookup.kind == ASSETS:
            return self._asset(lookup.mod, lookup.name)
        return self._known.get(lookup) or self._known.setdefault(lookup, self._name(lookup))

    def agrees_with(self, earlier: Mapping[Lookup, Resolution]) -> bool:
        """Return whether some lookups would be resolved as they were before."""
        if earlier.items() <= self._known.items():
            return True
        return all(self.resolve(lookup) == resolution for lookup, resolution in earlier.items())

    def _name(self, lookup: Lookup) -> Resolution:
        kind, name, mod, besides = lookup
        mods = self.names.mods
        owner, _, bare = name.rpartition(":")
        tiers: list[Collection[str]] = [[BASE], mods.dependencies]
        if owner:
            tiers = [[owner]]
        elif mod in mods.dependencies:
            tiers = [[mod], mods.dependencies[mod], [BASE], mods.base_game]
        for known in (self.names.ids.get(kind, ()), self.names.renamed.get(kind, ())):
            for tier in tiers:
                ids = (f"{other}:{bare}" for other in tier)
                fits = [i for i in ids if i in known and (owner or i != besides)]
                if len(fits) > 1:
                    text = f'"{name}" could mean {listed(sorted(fits), "or")}'
                    return _failed("ambiguous-name", text, "write the full id")
                if fits:
                    return self._found(lookup, fits[0])
        code = "unknown-kind" if kind in self.names.mechanics else "unknown-id"
        text = f"there is no {singular(kind)} {spelt(name)}"
        if owner and owner not in mods.dependencies:
            text += f': the mod "{owner}" is not loaded'
            return _failed(code, text, self._hint_for_mod(mod, owner, bare))
        return _failed(code, text, self._hint_for_name(lookup))

    def _found(self, lookup: Lookup, full_id: str) -> Resolution:
        kind, name, mod, _ = lookup
        message = None
        if full_id not in self.names.ids.get(kind, ()):
            full_id = self.names.renamed[kind][full_id]
            message = Message("renamed", f'"{name}" has been renamed', f'write "{full_id}"')
        elif not self.names.mods.sees(mod, owner := full_id.partition(":")[0]):
            message = undeclared(owner)
        return Resolution(full_id, self.names.mechanics.get(kind, {}).get(full_id), message)

    def _hint_for_mod(self, mod: str, absent: str, bare: str) -> str:
        mods = self.names.mods
        can_require = mod in mods.dependencies
        if absent in mods.installed:
            return (
                f'add "{absent}" to requires in mod.toml' if can_require else f'enable "{absent}"'
            )
        if best := closest(absent, mods.installed):
            return f'did you mean "{best}:{bare}"?'
        return f'install "{absent}"' + (", and add it to requires in mod.toml" * can_require)

    def _hint_for_name(self, lookup: Lookup) -> str | None:
        kind, name, mod, besides = lookup
        owner, _, bare = name.rpartition(":")
        offered = self.names.ids.get(kind, ())
        if not self._may_compare(len(offered)):
            return None
        ids = sorted(full_id for full_id in offered if full_id != besides)
        seen = [i for i in ids if self.names.mods.sees(mod, i.partition(":")[0])]
        if elsewhere := next((i for i in ids if i.partition(":")[2] == bare), None):
            if elsewhere in seen:
                return f'did you mean "{elsewhere}"?'
            other = elsewhere.partition(":")[0]
            return f'"{other}" has one: add "{other}" to requires in mod.toml'
        choices = seen if owner else {i.partition(":")[2] for i in seen}
        stem = PurePosixPath(name).stem.lower()
        if stem != name and stem in choices:
            return f'an entry is named by its id, not its path: write "{stem}"'
        hint = suggestion(name, choices, kind.replace("_", " "))
        if hint is None and kind in self.names.mechanics:
            return f"`cannonade list {kind}` shows those that there are"
        return hint

    def _may_compare(self, count: int) -> bool:
        self._comparisons += count
        return self._comparisons <= _MOST_COMPARISONS

    def _asset(self, mod: str, written: str) -> Resolution:
        if "\\" in written or any(character < " " for character in written):
            slashed = spelt(written)[1:-1].replace("\\\\", "/").replace("\\", "/")
            hint = f'use forward slashes: "{slashed}"'
            return _failed("bad-path", "a path may not hold a backslash", hint)
        path = posixpath.normpath(written)
        if path.partition("/")[0] in ("", "..") or path[1:2] == ":" or mod not in self._files:
            hint = "put the file in the mod, and give its path from the mod's root"
            return _failed("outside-mod", f"{spelt(written)} is outside the mod", hint)
        cache, message = self._files[mod], None
        on_disk = path if (mod, path) in self._pinned else cache.spelling_of(path)
        if on_disk is None:
            files = cache.files if self._may_compare(len(cache.files)) else ()
            deeper = [file for file in files if file.endswith("/" + path)]
            advice = f'did you mean "{deeper[0]}"?' if deeper else did_you_mean(path, files)
            return _failed("missing-file", f"the mod has no file {spelt(written)}", advice)
        # macOS stores an accent apart from its letter, which nobody can see or type.
        if normalize("NFC", on_disk) != normalize("NFC", path):
            text = f"{spelt(written)} differs in upper and lower case from the file's name"
            message = Message("letter-case", text, f'write "{on_disk}"')
        try:
            asset = self._pinned.get((mod, on_disk)) or cache.asset(on_disk)
        except Refused as refusal:
            cause = refusal.problems[0]
            return _failed(cause.code, f"{spelt(written)}: {cause.message}", cause.hint)
        return Resolution(on_disk, asset, message)


def undeclared(other: str) -> Message:
    """Return the warning for using a mod that mod.toml does not name."""
    text = f'this uses the mod "{other}", which mod.toml does not name'
    return Message("undeclared-dependency", text, f'add "{other}" to requires or optional')


def _failed(code: str, text: str, hint: str | None) -> Resolution:
    return Resolution("", message=Message(code, text, hint))
