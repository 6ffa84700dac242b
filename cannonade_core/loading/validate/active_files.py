"""Which version of each file a load uses: the present one, the last good one, or none."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from cannonade_core.loading.files.index import Address, FileId, FileIndex, PatchFile, is_patch
from cannonade_core.loading.files.toml_document import Document
from cannonade_core.loading.merge.file_set import FileSet
from cannonade_core.loading.merge.results import BuildResult, MergeRound
from cannonade_core.loading.validate.patch_targets import ResolvedPatch
from cannonade_core.sim.values.definition import Asset
from cannonade_core.sim.values.problem import Problem


@dataclass(frozen=True)
class LastGood:
    """Each file as it was when it last counted, and the entries that were in the last catalog."""

    documents: Mapping[FileId, Document] = field(default_factory=dict)
    assets: Mapping[FileId, Asset] = field(default_factory=dict)
    entries: Collection[Address] = ()


class ActiveFiles:
    """The files of one load, from which those at fault are taken out, and their problems."""

    def __init__(
        self, index: FileIndex, good: LastGood, pinned: Mapping[FileId, Asset] | None = None
    ) -> None:
        self.entries = dict(index.entries)
        self.left_out: set[Address] = set()
        self._patches = {_id(patch.document): patch for patch in index.patches}
        self._good = good
        self._pinned = dict(pinned or {})
        self._problems: dict[object, Problem] = {}
        self._reverted: set[str | None] = set()
        self._patch_files = set(self._patches)
        self._reject_unreadable()

    @cached_property
    def _addresses(self) -> dict[FileId, Address]:
        return {_id(file.document): address for address, file in self.entries.items()}

    @property
    def problems(self) -> list[Problem]:
        """All that was reported, in order."""
        return list(self._problems.values())

    def file_set(self) -> FileSet:
        """Return a snapshot of the files, for a round of merging."""
        patches = tuple(self._patches.values())
        return FileSet(dict(self.entries), patches, frozenset(self.left_out), dict(self._pinned))

    def report(self, problems: Iterable[Problem]) -> None:
        """Add problems. A line's mistake is kept once, however many entries it reaches."""
        for problem in problems:
            # The lines of a file's old content are no longer on the modder's screen.
            if problem.file is None or problem.file not in self._reverted:
                place = (problem.file, problem.line, problem.column, problem.code)
                whole_file = problem.excerpt is None or problem.code == "missing-key"
                self._problems.setdefault((place, whole_file and problem.message), problem)

    def reject(self, document: Document, built: BuildResult | None = None) -> None:
        """Go back to a file's last good content, or else leave it out."""
        if self._revert(document) or (built and self._revert_assets(built)):
            return
        if is_patch(document):
            self._patches.pop(_id(document), None)
        else:
            self.left_out.add(self._addresses[_id(document)])

    def _revert(self, document: Document) -> bool:
        """Go back to a file's last good content, if that is any different."""
        good = self.earlier(document)
        if good is None:
            return False
        self._reverted.add(document.file)
        if _id(document) in self._patches:
            self._patches[_id(good)] = self._patches[_id(good)]._replace(document=good)
        elif address := self._addresses.get(_id(good)):
            self.entries[address] = self.entries[address]._replace(document=good)
        return True

    def earlier(self, document: Document) -> Document | None:
        """A file's last good content, if it has changed since."""
        good = self._good.documents.get(_id(document))
        return good if good and good.content != document.content else None

    def was_in_play(self, address: Address) -> bool:
        """Whether an entry was fine in the last load, and its own file is as it was then."""
        return address in self._good.entries and not self.earlier(self.entries[address].document)

    def resolve_patches(self, resolve: Callable[[PatchFile], ResolvedPatch]) -> None:
        """Give each patch the full id of its target, and take out those that have none."""
        for file in list(self._patches):
            while file in self._patches:
                document = self._patches[file].document
                patch, problems = resolve(self._patches[file])
                self.report(problems)
                if patch:
                    self._patches[file] = patch
                    break
                if not (problems and self._revert(document)):
                    del self._patches[file]

    def last_good(self, merged: MergeRound) -> LastGood:
        """Return what the next load may go back to, given this one's last round."""
        documents = {(each.mod, each.path): each for each in merged.files.documents()}
        for file in self._good.documents.keys() - documents.keys():
            if file in self._addresses or file in self._patch_files:
                documents[file] = self._good.documents[file]
        return LastGood(documents, merged.assets, merged.built.keys())

    def _revert_assets(self, built: BuildResult) -> bool:
        good = self._good.assets
        changed = {f: good[f] for f, asset in built.assets.items() if good.get(f, asset) != asset}
        self._pinned |= changed
        return bool(changed)

    def _reject_unreadable(self) -> None:
        for document in self.file_set().documents():
            if document.problems:
                self.report(document.problems)
            if document.data is None:
                self.reject(document)
            elif not document.content and self.earlier(document):
                message = "this file is empty, so its last good content is used"
                hint = "delete the file to remove what it held"
                self.report([document.problem("empty-file", message, hint, severity="warning")])
                self._revert(document)


def _id(document: Document) -> FileId:
    return document.mod, document.path
