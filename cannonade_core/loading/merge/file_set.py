"""The files that one round of merging reads, and those of them that make one entry."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from cannonade_core.loading.files.index import Address, EntryFile, FileId, PatchFile
from cannonade_core.loading.files.toml_document import Document
from cannonade_core.sim.values.definition import Asset

_DECLARES_CONTENT = {"file", "layers"}


class EntryFiles(NamedTuple):
    """The files that make an entry, first to last. The first `inherited` are its ancestors'.

    `selects` are all patches with `select`, of which those apply that fit the entry's tags.
    """

    address: Address
    files: tuple[Document, ...]
    inherited: int
    selects: tuple[Document, ...]

    def without(self, patches: Collection[Document]) -> "EntryFiles":
        """Return the same files, less some patches."""
        files = tuple(document for document in self.files if document not in patches)
        inherited = sum(document not in patches for document in self.files[: self.inherited])
        selects = tuple(document for document in self.selects if document not in patches)
        return EntryFiles(self.address, files, inherited, selects)


@dataclass(frozen=True, eq=False)
class FileSet:
    """The entries' files and the patches, in load order.

    Entries in `left_out` are not built, though others may still name them. `pinned` assets are
    used in place of what is on disk.
    """

    entries: Mapping[Address, EntryFile]
    patches: Sequence[PatchFile]
    left_out: frozenset[Address] = frozenset()
    pinned: Mapping[FileId, Asset] = field(default_factory=dict)

    @cached_property
    def by_target(self) -> Mapping[Address | None, Sequence[Document]]:
        """The patches on each entry. Those with `select` are under None."""
        found: dict[Address | None, list[Document]] = {}
        for document, target in self.patches:
            found.setdefault(target, []).append(document)
        return found

    def files_of(self, address: Address, ancestors: Sequence[Address]) -> EntryFiles:
        """Return an entry's files: those of its parent, its own, then its patches."""
        files: list[Document] = []
        for member in (*reversed(ancestors), address):
            inherited = len(files)
            document, beside = self.entries[member]
            if beside and _DECLARES_CONTENT.isdisjoint(document.data or ()):
                files.append(beside)
            files += (document, *self.by_target.get(member, ()))
        return EntryFiles(address, tuple(files), inherited, tuple(self.by_target.get(None, ())))

    def documents(self) -> list[Document]:
        """Return every file that is not left out."""
        own = [file.document for file in self.entries.values()]
        if self.left_out:
            own = [file.document for a, file in self.entries.items() if a not in self.left_out]
        return [*own, *(patch.document for patch in self.patches)]
