"""Building every entry of a FileSet, of which a reload changes few."""

from collections.abc import Collection

from cannonade_core.loading.files.index import Address
from cannonade_core.loading.merge.entry_builder import EntryBuilder
from cannonade_core.loading.merge.file_set import FileSet
from cannonade_core.loading.merge.results import Ancestry, BuildResult, MergeRound
from cannonade_core.loading.steps import Steps


def build_all(
    builder: EntryBuilder, files: FileSet, earlier: MergeRound | None = None
) -> Steps[MergeRound]:
    """Build each entry that is not left out. An `earlier` round had the same names and classes."""
    builder = builder.pinning(files.pinned)
    ancestries: dict[Address, Ancestry] = {}
    built: dict[Address, BuildResult] = {}
    wanted = [*files.entries]
    if files.left_out:
        wanted = [address for address in wanted if address not in files.left_out]
    outdated = wanted
    if earlier and (edited := _edited(files, earlier.files)) is not None:
        ancestries, built = dict(earlier.ancestries), dict(earlier.built)
        edited |= {
            address
            for (address, result), ancestry in zip(built.items(), ancestries.values(), strict=True)
            if result.reads_files or not (ancestry.whole and edited.isdisjoint(ancestry.ancestors))
        }
        outdated = [address for address in wanted if address in edited]
    for address in outdated:
        ancestry = ancestries[address] = builder.ancestry(address, files)
        result = built[address] = builder.build(files.files_of(address, ancestry.ancestors))
        if result.entry:
            builder.cache.prepare(result.entry)
        yield
    if wanted != [*built]:
        ancestries, built = {a: ancestries[a] for a in wanted}, {a: built[a] for a in wanted}
    builder.cache.keep(*built.values())
    return MergeRound(files, ancestries, built)


def _edited(files: FileSet, earlier: FileSet) -> set[Address] | None:
    """Return the entries whose own file or patches differ, or None if any entry may."""
    patches: Collection[Address | None] = [
        target
        for target in files.by_target.keys() | earlier.by_target.keys()
        if files.by_target.get(target) != earlier.by_target.get(target)
    ]
    if None in patches or files.entries.keys() != earlier.entries.keys():
        return None
    before = earlier.entries
    edited = {address for address, file in files.entries.items() if file != before[address]}
    return edited | set(filter(None, patches)) | earlier.left_out
