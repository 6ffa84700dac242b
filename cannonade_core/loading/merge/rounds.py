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
    edited = _edited(files, earlier.files) if earlier else None
    ancestries: dict[Address, Ancestry] = {}
    built: dict[Address, BuildResult] = {}
    for address in files.entries:
        if address in files.left_out:
            continue
        if earlier and edited is not None and address not in edited:
            result, ancestry = earlier.built[address], earlier.ancestries[address]
            if ancestry.whole and edited.isdisjoint(ancestry.ancestors) and not result.reads_files:
                built[address], ancestries[address] = result, ancestry
                builder.cache.keep(result)
                continue
        ancestry = ancestries[address] = builder.ancestry(address, files)
        result = built[address] = builder.build(files.files_of(address, ancestry.ancestors))
        if result.entry:
            builder.cache.prepare(result.entry)
        yield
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
