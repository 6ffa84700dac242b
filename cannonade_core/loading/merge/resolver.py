"""What a name means, as seen from the mod that wrote it."""

import posixpath
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple
from unicodedata import normalize

from cannonade_core.formats.sound import SoundDef, cue_of
from cannonade_core.loading.errors import Refused
from cannonade_core.loading.files.cache import FileCache
from cannonade_core.loading.wording import listed, singular, spelt
from cannonade_core.sim.content.catalog import BASE
from cannonade_core.sim.mechanics.mechanic import Mechanic
from cannonade_core.sim.values.definition import Asset
from cannonade_core.spelling import closest, suggestion

ASSETS = "/"
"""The kind of a question about a file."""

Message = tuple[str, str, str | None]
"""The code, message and hint of a problem."""

# Suggestions compare a name with all others, so thousands of wrong names would take minutes.
_MOST_COMPARISONS = 100_000


class Lookup(NamedTuple):
    """A name of some kind, and the mod that wrote it. It does not mean the entry `besides`."""

    kind: str
    name: str
    mod: str
    besides: str = ""


class Resolution(NamedTuple):
    """`id` is empty if the name means nothing."""

    id: str
    target: type[Mechanic] | Asset | None = None
    warning: Message | None = None


class Resolver:
    """Every name that the loaded mods offer, whether or not its file turns out to be good.

    `dependencies` has each loaded mod's declared ones. `base_game` is base and what it requires.
    """

    def __init__(
        self,
        dependencies: Mapping[str, Sequence[str]],
        base_game: Collection[str],
        caches: Mapping[str, FileCache],
        mechanics: Mapping[str, Mapping[str, type[Mechanic]]],
    ) -> None:
        self.dependencies = dependencies
        self.base_game = base_game
        self.renamed: dict[str, dict[str, str]] = {}
        self.pinned: dict[tuple[str, str], Asset] = {}
        self._caches = caches
        self.mechanics = mechanics
        self._ids: dict[str, set[str]] = {kind: set(ids) for kind, ids in mechanics.items()}
        self._answers: dict[Lookup, Resolution] = {}
        self._comparisons = 0

    def add(self, kind: str, full_id: str) -> None:
        """Offer an entry's name."""
        self._ids.setdefault(kind, set()).add(full_id)
        if kind == SoundDef.folder:
            self._ids[kind].add(cue_of(full_id))

    def kind_of(self, mechanic: type[Mechanic]) -> str | None:
        """The full id under which a class is registered."""
        registered = self.mechanics.get(mechanic.registry, {})
        return next((kind for kind, other in registered.items() if other is mechanic), None)

    def resolve(self, lookup: Lookup) -> Resolution:
        """What a name, or the path of an asset, means."""
        if lookup.kind == ASSETS:
            return self._asset(lookup.mod, lookup.name)
        if lookup not in self._answers:
            self._answers[lookup] = self._resolve(lookup)
        return self._answers[lookup]

    def still_means(self, lookups: Mapping[Lookup, Resolution]) -> bool:
        """Whether some questions would get the same answers again."""
        if lookups.items() <= self._answers.items():
            return True
        return all(self.resolve(lookup) == resolution for lookup, resolution in lookups.items())

    def carry_over(self, earlier: "Resolver") -> None:
        """Keep the answers of the load before, if all the same names are on offer."""
        offers = ("dependencies", "base_game", "renamed", "mechanics", "_ids")
        if all(
            getattr(self, registration) == getattr(earlier, registration) for registration in offers
        ):
            self._answers = earlier._answers

    def _resolve(self, lookup: Lookup) -> Resolution:
        kind, name, mod, besides = lookup
        owner, _, bare = name.rpartition(":")
        tiers: list[Collection[str]] = [[BASE], self.dependencies]
        if owner:
            tiers = [[owner]]
        elif mod in self.dependencies:
            tiers = [[mod], self.dependencies[mod], [BASE], self.base_game]
        for known in (self._ids.get(kind, ()), self.renamed.get(kind, ())):
            for tier in tiers:
                fits = [
                    i for m in tier if (i := f"{m}:{bare}") in known and (owner or i != besides)
                ]
                if len(fits) > 1:
                    return Resolution("", warning=_ambiguous(name, fits))
                if fits:
                    return self._found(lookup, fits[0])
        return Resolution("", warning=self._unknown(lookup))

    def sees(self, mod: str, other: str) -> bool:
        """Whether a mod may count on another being there."""
        # A mod that is not loaded is the player, writing a scenario.
        declared = self.dependencies.get(mod)
        return declared is None or other == mod or other in declared or other in self.base_game

    def depends(self, mod: str, other: str) -> bool:
        """Whether a mod comes after another by its own wish, directly or not."""
        pending, seen = [mod], {mod}
        while pending:
            fresh = set(self.dependencies.get(pending.pop(), ())) - seen
            seen |= fresh
            pending += fresh
        return other in seen or other in self.base_game

    def _found(self, lookup: Lookup, full_id: str) -> Resolution:
        kind, name, mod, _ = lookup
        warning: Message | None = None
        if full_id not in self._ids.get(kind, ()):
            full_id = self.renamed[kind][full_id]
            warning = ("renamed", f'"{name}" has been renamed', f'write "{full_id}"')
        elif not self.sees(mod, owner := full_id.partition(":")[0]):
            warning = undeclared(owner)
        return Resolution(full_id, self.mechanics.get(kind, {}).get(full_id), warning)

    def _unknown(self, lookup: Lookup) -> Message:
        kind, name, mod, besides = lookup
        code = "unknown-kind" if kind in self.mechanics else "unknown-id"
        message = f"there is no {singular(kind)} {spelt(name)}"
        owner, _, bare = name.rpartition(":")
        if owner and owner not in self.dependencies:
            best = closest(owner, self.dependencies)
            hint = f'did you mean "{best}:{bare}"?' if best else f'install or enable "{owner}"'
            return code, f'{message}: the mod "{owner}" is not loaded', hint
        self._comparisons += len(self._ids.get(kind, ()))
        if self._comparisons > _MOST_COMPARISONS:
            return code, message, None
        ids = sorted(self._ids.get(kind, set()) - {besides})
        seen = [i for i in ids if self.sees(mod, i.partition(":")[0])]
        if elsewhere := next((i for i in ids if i.partition(":")[2] == bare), None):
            if elsewhere in seen:
                return code, message, f'did you mean "{elsewhere}"?'
            other = elsewhere.partition(":")[0]
            return code, message, f'"{other}" has one: add "{other}" to requires in mod.toml'
        choices = seen if owner else {i.partition(":")[2] for i in seen}
        return code, message, suggestion(name, choices, kind.replace("_", " "))

    def _asset(self, mod: str, written: str) -> Resolution:
        if "\\" in written or any(character < " " for character in written):
            slashed = spelt(written)[1:-1].replace("\\\\", "/").replace("\\", "/")
            hint = f'use forward slashes: "{slashed}"'
            return Resolution("", warning=("bad-path", "a path may not hold a backslash", hint))
        path = posixpath.normpath(written)
        if path.partition("/")[0] in ("", "..") or path[1:2] == ":" or mod not in self._caches:
            hint = "put the file in the mod, and give its path from the mod's root"
            return Resolution(
                "", warning=("outside-mod", f"{spelt(written)} is outside the mod", hint)
            )
        cache, warning = self._caches[mod], None
        on_disk = cache.spelling_of(path)
        if on_disk is None:
            self._comparisons += len(cache.files)
            files = cache.files if self._comparisons <= _MOST_COMPARISONS else ()
            best = next((f for f in files if f.endswith("/" + path)), None) or closest(path, files)
            message = f"the mod has no file {spelt(written)}"
            return Resolution(
                "", warning=("missing-file", message, best and f'did you mean "{best}"?')
            )
        # macOS stores an accent apart from its letter, which nobody can see or type.
        if normalize("NFC", on_disk) != normalize("NFC", path):
            message = f"{spelt(written)} is spelt in other letters on disk"
            warning = ("letter-case", message, f'write "{on_disk}"')
        try:
            return Resolution(
                on_disk, self.pinned.get((mod, on_disk)) or cache.asset(on_disk), warning
            )
        except Refused as refusal:
            return Resolution("", warning=("unreadable", f"{spelt(written)} {refusal}", None))


def undeclared(other: str) -> Message:
    """The remark on using a mod that mod.toml does not name."""
    message = f'this uses the mod "{other}", which mod.toml does not name'
    return "undeclared-dependency", message, f'add "{other}" to requires or optional'


def _ambiguous(name: str, fits: Sequence[str]) -> Message:
    message = f'"{name}" could mean {listed(sorted(fits), "or")}'
    return "ambiguous-name", message, "write the full id"
