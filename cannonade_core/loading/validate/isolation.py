"""Taking out the files that break entries, until the rest work together.

Each round merges every entry, blames files for the errors, and takes those files out. A round after
the first is cheap, since only the entries that lost a file are merged again.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from cannonade_core.loading.files.index import Address, is_patch
from cannonade_core.loading.merge.build_cache import BuildCache
from cannonade_core.loading.merge.entry_builder import EntryBuilder
from cannonade_core.loading.merge.resolver import Resolver
from cannonade_core.loading.merge.results import MergeRound
from cannonade_core.loading.merge.rounds import build_all
from cannonade_core.loading.plugins.load_guard import LoadGuard
from cannonade_core.loading.plugins.registry import Registry
from cannonade_core.loading.steps import Steps
from cannonade_core.loading.validate.active_files import ActiveFiles
from cannonade_core.loading.validate.blame import Blame, Blamer
from cannonade_core.loading.validate.catalog_checks import Checked, check
from cannonade_core.loading.wording import Key


@dataclass(frozen=True, eq=False)
class Validated:
    """A round of merging without errors, its catalog, and what it was made from."""

    merged: MergeRound
    checked: Checked
    registry: Registry
    resolver: Resolver
    guard: LoadGuard
    cache: BuildCache

    def builder(self) -> EntryBuilder:
        """Return a builder of further entries, whose work leaves this load's cache as it is."""
        cache = BuildCache(self.cache.settings, self.cache)
        return EntryBuilder(self.registry, self.resolver, self.guard, cache)


class FaultIsolator:
    """Runs rounds of merging over the files of one load. `earlier` is the load before."""

    def __init__(
        self, builder: EntryBuilder, files: ActiveFiles, earlier: Validated | None
    ) -> None:
        self._builder = builder
        self._files = files
        self._earlier = earlier

    def run(self) -> Steps[Validated]:
        """Return the first round without errors. The problems are reported to the ActiveFiles."""
        builder = self._builder
        merged = self._earlier.merged if self._earlier and self._is_like(self._earlier) else None
        while True:
            merged = yield from build_all(builder, self._files.file_set(), merged)
            yield
            blamer = Blamer(builder, self._files, merged)
            if self._reject(list(blamer.for_entries())):
                continue
            if self._reject_dangling(merged, blamer):
                continue
            yield
            checked = yield from self._check(merged)
            yield
            errors = [finding for finding in checked.findings if finding.severity == "error"]
            if not errors:
                resolver = builder.resolver.pinning(merged.assets)
                return Validated(
                    merged, checked, builder.registry, resolver, builder.guard, builder.cache
                )
            blames = list(blamer.for_findings(errors))
            # Patches go first, so that the messages about entries hold for what is left.
            self._reject([blame for blame in blames if is_patch(blame.document)] or blames)

    def _is_like(self, earlier: Validated) -> bool:
        """Whether an earlier load had the same classes, names and settings."""
        builder = self._builder
        return (
            earlier.registry is builder.registry
            and earlier.cache.settings == builder.cache.settings
            and builder.resolver.has_names_of(earlier.resolver)
        )

    def _reject_dangling(self, merged: MergeRound, blamer: Blamer) -> bool:
        """Take out what refers to an entry that is not there, then what refers to that."""
        if len(merged.files.entries) == len(merged.entries):
            return False
        missing = merged.files.entries.keys() - merged.entries.keys()
        needed = {target for built in merged.built.values() for _, target in built.references}
        if missing.isdisjoint(needed) and not any(b.deleted_by for b in merged.built.values()):
            return False
        users: dict[Address, list[tuple[Address, Key]]] = {}
        for address, built in merged.built.items():
            if built.entry is not None:
                for key, target in built.references:
                    users.setdefault(target, []).append((address, key))
            if not built.deleted_by:
                for ancestor in merged.ancestries[address].ancestors:
                    if merged.built[ancestor].deleted_by:
                        users.setdefault(ancestor, []).append((address, ("extends",)))
        absent = [target for target in users if target in missing]
        for target in absent:  # The list grows as it is read.
            for address, key in users.get(target, ()):
                if address not in self._files.left_out:
                    self._reject([blamer.for_reference(address, key, target)])
                    absent += [address] if address in self._files.left_out else []
        return bool(absent)

    def _check(self, merged: MergeRound) -> Steps[Checked]:
        """Check the catalog, unless it would be the one of the load before."""
        builder, earlier = self._builder, self._earlier
        if (
            earlier
            and earlier.registry is builder.registry
            and earlier.cache.settings == builder.cache.settings
            and earlier.resolver.names.renamed == builder.resolver.names.renamed
            and [*map(id, earlier.merged.entries.values())] == [*map(id, merged.entries.values())]
        ):
            return earlier.checked
        return (yield from check(builder, merged.entries, earlier.checked if earlier else None))

    def _reject(self, blames: Sequence[Blame]) -> bool:
        for blame in blames:
            self._files.report(blame.problems)
        for blame in blames:
            self._files.reject(blame.document, blame.built)
        return bool(blames)
