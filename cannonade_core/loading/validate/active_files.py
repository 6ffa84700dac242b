"""The files that count in one load: each as it is now, as it last worked, or not at all."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from cannonade_core.loading.files.index import Address, FileIndex, PatchFile
from cannonade_core.loading.files.toml_document import Document
from cannonade_core.loading.merge.entry_builder import BuildResult, EntryBuilder, FileSet, is_patch
from cannonade_core.loading.merge.resolver import Lookup
from cannonade_core.sim.values.definition import Asset
from cannonade_core.sim.values.problem import Problem
from cannonade_core.spelling import suggestion

FileId = tuple[str, str]
"""A mod, and a path in it."""


@dataclass
class LastGood:
    """Each file as it was when it last counted, and the entries that were in the last catalog."""

    documents: dict[FileId, Document] = field(default_factory=dict)
    assets: dict[FileId, Asset] = field(default_factory=dict)
    entries: Collection[Address] = ()


class ActiveFiles:
    """Starts from a layout, and takes out whatever turns out to be at fault."""

    def __init__(
        self,
        index: FileIndex,
        builder: EntryBuilder,
        good: LastGood,
        optional: Mapping[str, set[str]],
    ) -> None:
        self.entries = dict(index.entries)
        self.left_out: set[Address] = set()
        self._patches = {_id(patch.document): patch for patch in index.patches}
        self._addresses = {_id(file.document): address for address, file in self.entries.items()}
        self._builder = builder
        self._good = good
        self._optional = optional
        self._problems: dict[object, Problem] = {}
        self._reverted: set[str | None] = set()
        self._present = {*self._addresses, *self._patches}
        self._admit()

    @property
    def problems(self) -> list[Problem]:
        """All that was reported, in order."""
        return list(self._problems.values())

    def file_set(self) -> FileSet:
        """The files as they stand now."""
        return FileSet(dict(self.entries), self._patches.values())

    def report(self, problems: Iterable[Problem]) -> None:
        """Add problems. One line's mistake is told once, however many entries it reaches."""
        for problem in problems:
            # The lines of a file's old content are no longer on the modder's screen.
            if problem.file is None or problem.file not in self._reverted:
                place = (problem.file, problem.line, problem.column, problem.code)
                whole_file = problem.excerpt is None or problem.code == "missing-key"
                self._problems.setdefault((place, whole_file and problem.message), problem)

    def reject(self, document: Document, built: BuildResult | None = None) -> None:
        """Go back to a file's last good content, or else leave it out."""
        if self.revert(document) or (built and self._revert_assets(built)):
            return
        if is_patch(document):
            self._patches.pop(_id(document), None)
        else:
            self.left_out.add(self._addresses[_id(document)])

    def revert(self, document: Document) -> bool:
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

    def documents(self) -> Iterator[Document]:
        """Every file that counts."""
        yield from (f.document for a, f in self.entries.items() if a not in self.left_out)
        yield from (patch.document for patch in self._patches.values())

    def last_good(self, built: Mapping[Address, BuildResult]) -> LastGood:
        """What the next load may go back to."""
        documents = {f: old for f, old in self._good.documents.items() if f in self._present}
        documents |= {_id(document): document for document in self.documents()}
        assets = {file: asset for each in built.values() for file, asset in each.assets.items()}
        return LastGood(documents, assets, frozenset(built))

    def _revert_assets(self, built: BuildResult) -> bool:
        good = self._good.assets
        changed = {f: good[f] for f, asset in built.assets.items() if good.get(f, asset) != asset}
        self._builder.resolver.pinned |= changed
        return bool(changed)

    def _admit(self) -> None:
        """Take out the files that cannot be read, and name the entries."""
        resolver = self._builder.resolver
        for document in list(self.documents()):
            self.report(document.problems)
            if document.data is None:
                self.reject(document)
            elif not document.content and self.earlier(document):
                message = "this file is empty, so it counts with its last good content"
                hint = "delete the file to remove what it held"
                self.report([document.problem("empty-file", message, hint, severity="warning")])
                self.revert(document)
        for address, file in self.entries.items():
            resolver.add(*address)
            for old in self._builder.source_of(file.document).renamed_from:
                old_id = old if ":" in old else f"{address.mod}:{old}"
                if (address.kind, old_id) not in self.entries:
                    resolver.renamed.setdefault(address.kind, {}).setdefault(old_id, address.id)
        for patch in list(self._patches.values()):
            self._aim(patch)

    def _aim(self, patch: PatchFile) -> None:
        """Find a patch's target, or take the patch out."""
        document, target = patch
        resolver, kinds = self._builder.resolver, self._builder.registry.kinds
        if target and target.mod in self._optional[document.mod] - resolver.dependencies.keys():
            del self._patches[_id(document)]
            return
        select = self._builder.source_of(document).select
        flaws = list(self._builder.source_of(document).problems)
        kind = target.kind if target else select.kind if select else None
        if target and select:
            message, hint = "this patch's path already names its target", "move it to patches/"
            flaws.append(document.problem("unknown-key", message, hint, key=("select",)))
        elif kind is None and not flaws:
            message = "a file directly in patches/ must say which entries it changes"
            hint = 'add select = { kind = "buildings", tags = ["gun"] }, or move it to '
            hint += "patches/<mod>/<kind>/<name>.toml"
            flaws.append(document.problem("missing-key", message, hint))
        elif kind is not None and kind not in kinds:
            message, advice = (
                f'there is no kind of entry "{kind}"',
                suggestion(kind, kinds, "kinds"),
            )
            where = ("select", "kind")
            flaws.append(
                document.problem("unknown-folder", message, advice, key=where, at_value=True)
            )
        elif target:
            resolution = resolver.resolve(Lookup(*target, document.mod))
            aimed = Address(target.kind, resolution.id)
            if aimed in self.entries:
                self._patches[_id(document)] = PatchFile(document, aimed)
                self.report(
                    [document.problem(*resolution.warning, severity="warning")]
                    if resolution.warning
                    else []
                )
            else:
                flaws.append(
                    document.problem(
                        *resolution.warning or ("unknown-id", f"{target.id} has only variants")
                    )
                )
        if flaws:
            self.report(flaws)
            self.reject(document)
            if _id(document) in self._patches:
                self._aim(self._patches[_id(document)])


def _id(document: Document) -> FileId:
    return document.mod, document.path
