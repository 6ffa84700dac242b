"""One entry, from its line of ancestors and the patches on each of them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from cannonade_core.loading import limits
from cannonade_core.loading.files.index import Address, EntryFile, PatchFile
from cannonade_core.loading.files.sources import PATCHES
from cannonade_core.loading.files.toml_document import Document
from cannonade_core.loading.merge.directives import EntrySource, split
from cannonade_core.loading.merge.layers import Layer, Mistake
from cannonade_core.loading.merge.merger import Merger
from cannonade_core.loading.merge.resolver import Lookup, Resolution, Resolver
from cannonade_core.loading.plugins.load_guard import LoadGuard
from cannonade_core.loading.plugins.registry import Registry
from cannonade_core.loading.schema.field_types import Items, Plain
from cannonade_core.loading.wording import Key, singular
from cannonade_core.sim.values.definition import Asset, Entry
from cannonade_core.sim.values.problem import Problem

_NEVER_INHERITED = ("recipes", "draw_weight", "parked")
_DECLARES_CONTENT = {"file", "layers"}


class EntryFiles(NamedTuple):
    """The files that make an entry, first to last. The first `inherited` are its ancestors'."""

    address: Address
    files: tuple[Document, ...]
    inherited: int
    selects: tuple[Document, ...]

    def without(self, patch: Document) -> "EntryFiles":
        """The same stack, less one patch."""
        files, selects = (
            tuple(d for d in each if d is not patch) for each in (self.files, self.selects)
        )
        return EntryFiles(
            self.address, files, self.inherited - (patch in self.files[: self.inherited]), selects
        )


class Ancestry(NamedTuple):
    """An entry's ancestors, nearest first. If it is not `whole`, the first one was not reached."""

    ancestors: tuple[Address, ...] = ()
    whole: bool = True
    mistake: Mistake | None = None
    """What is wrong with this entry's own `extends`."""


@dataclass(eq=False)
class BuildResult:
    """The outcome of folding a stack. `entry` is None after an error, and for a template."""

    model: type[Entry]
    entry: Entry | None = None
    is_abstract: bool = False
    deleted_by: Document | None = None
    patches: Sequence[Document] = ()
    mistakes: Sequence[Mistake] = ()
    origins: Mapping[Key, Sequence[Layer]] = field(default_factory=dict)
    lookups: Mapping[Lookup, Resolution] = field(default_factory=dict)
    references: Sequence[tuple[Key, str, str]] = ()
    overwritten: Sequence[tuple[Key, Layer, Layer]] = ()

    @cached_property
    def errors(self) -> list[Mistake]:
        """The mistakes that keep the entry out."""
        return [mistake for mistake in self.mistakes if mistake.severity == "error"]

    @cached_property
    def assets(self) -> dict[tuple[str, str], Asset]:
        """The assets that it uses, by mod and path."""
        lookups = self.lookups.items()
        return {(q.mod, a.id): a.target for q, a in lookups if isinstance(a.target, Asset)}


class FileSet:
    """Some entries, and the patches to put on them."""

    def __init__(self, entries: Mapping[Address, EntryFile], patches: Iterable[PatchFile]) -> None:
        self.entries = entries
        self.patches = list(patches)
        self.by_target: dict[Address | None, list[Document]] = {}
        for document, target in self.patches:
            self.by_target.setdefault(target, []).append(document)


@dataclass
class BuildCache:
    """What a builder leaves for the next, so that a reload folds only what has changed."""

    built: dict[EntryFiles, BuildResult] = field(default_factory=dict)
    sources: dict[Document, EntrySource] = field(default_factory=dict)


class EntryBuilder:
    """Builds entries for one load."""

    def __init__(
        self, registry: Registry, resolver: Resolver, guard: LoadGuard, earlier: BuildCache
    ) -> None:
        self.registry = registry
        self.resolver = resolver
        self.guard = guard
        self.memory = BuildCache()
        self._earlier = earlier

    def finish(self) -> BuildCache:
        """Let go of the load before, and give what the next one should remember."""
        self._earlier = BuildCache()
        return self.memory

    def source_of(self, document: Document) -> EntrySource:
        """A file without its heading."""
        source_of = self.memory.sources.get(document)
        if source_of is None:
            source_of = self._earlier.sources.get(document)
            source_of = source_of or split(document, is_patch(document), self.registry.shapes)
            self.memory.sources[document] = source_of
        return source_of

    def ancestry(self, address: Address, file_set: FileSet) -> Ancestry:
        """Follow `extends` as far as it goes."""
        own = file_set.entries[address].document
        line = [address]
        warning = None
        while True:
            document = file_set.entries[line[-1]].document
            source_of = self.source_of(document)
            if source_of.extends is None:
                whole = document.data is not None and not source_of.problems
                break
            resolution = self.resolver.resolve(
                Lookup(address.kind, source_of.extends, document.mod, line[-1].id)
            )
            warning = resolution.warning if document is own else warning
            parent, whole = Address(address.kind, resolution.id), False
            if parent == address and address == min(line):
                ring = " -> ".join(member.id for member in (*line, address))
                return _cut(line, own, "cycle", f"these entries extend each other: {ring}")
            if parent not in file_set.entries or parent in line:
                if document is own and not resolution.id and warning:
                    return _cut(line, own, *warning)
                break
            if len(line) > limits.EXTENDS_DEPTH:
                message = f"extends may go at most {limits.EXTENDS_DEPTH} entries deep"
                return _cut(line, own, "extends-too-deep", message)
            line.append(parent)
        mistake = warning and Mistake(("extends",), *warning, _extends(own), True, "warning")
        return Ancestry(tuple(line[1:]), whole, mistake)

    def entry_files(
        self, address: Address, ancestors: Sequence[Address], file_set: FileSet
    ) -> EntryFiles:
        """The finished parent, then the entry's own file, then each patch in load order."""
        files: list[Document] = []
        for member in (*reversed(ancestors), address):
            inherited = len(files)
            document, beside = file_set.entries[member]
            if beside and _DECLARES_CONTENT.isdisjoint(document.data or ()):
                files.append(beside)
            files += (document, *file_set.by_target.get(member, ()))
        return EntryFiles(address, tuple(files), inherited, tuple(file_set.by_target.get(None, ())))

    def build(self, entry_files: EntryFiles) -> BuildResult:
        """Fold a stack, unless the same files and the same names have been folded before."""
        built = self.memory.built.get(entry_files) or self._earlier.built.get(entry_files)
        is_current = (
            built is not None
            and built.model is self.registry.kinds[entry_files.address.kind]
            and self.resolver.still_means(built.lookups)
        )
        if built is None or not is_current:
            built = self.merge(entry_files)
        self.memory.built[entry_files] = built
        return built

    def merge(self, entry_files: EntryFiles, last: Sequence[Layer] = ()) -> BuildResult:
        """Fold a stack, and then the steps `last`."""
        kind, full_id = entry_files.address
        built = BuildResult(self.registry.kinds[kind])
        own = entry_files.files[entry_files.inherited :]
        built.is_abstract = any(self.source_of(document).abstract for document in own)
        layers = self._layers(entry_files.files, entry_files.inherited)
        selects = [] if built.is_abstract else list(self._selecting(entry_files, layers))
        layers = (
            [*self._layers((*entry_files.files, *selects), entry_files.inherited), *last]
            if selects or last
            else layers
        )
        built.patches = [*filter(is_patch, entry_files.files), *selects]
        built.deleted_by = next((d for d in (*own, *selects) if self.source_of(d).deletes), None)
        if built.deleted_by:
            return built
        merge = Merger(self.registry.shapes, self.resolver)
        trace, noun = merge.trace, f"the {singular(kind)}"
        entry = self.guard.call(
            lambda: merge.model(built.model, layers, noun, id=full_id), f"validating {full_id}"
        )
        if isinstance(entry, Problem):
            trace.mistakes.append(Mistake((), entry.code, entry.message, None, layers, fault=entry))
        elif not built.is_abstract:
            built.entry = entry
        built.mistakes = [
            m for m in trace.mistakes if not built.is_abstract or holds_in_a_template(m)
        ]
        built.origins, built.lookups = trace.origins, trace.lookups
        built.references, built.overwritten = trace.references, trace.overwritten
        return built

    def _layers(self, files: Sequence[Document], inherited: int) -> list[Layer]:
        layers: list[Layer] = []
        for index, document in enumerate(files):
            source_of = self.source_of(document)
            body = source_of.body
            if index < inherited:
                body = {key: value for key, value in body.items() if key not in _NEVER_INHERITED}
            if source_of.restarts:
                layers = [Layer(body, document, ("replace",))]
            else:
                layers.append(Layer(body, document, (), amends=bool(layers)))
        return layers

    def _selecting(self, entry_files: EntryFiles, layers: Sequence[Layer]) -> Iterator[Document]:
        selects = [(document, self.source_of(document).select) for document in entry_files.selects]
        if selects := [(d, s) for d, s in selects if s and s.kind == entry_files.address.kind]:
            written = [layer.into("tags") for layer in layers if "tags" in layer.value]
            tags = Merger(self.registry.shapes).value(
                Items((Plain(str),)), written, ("tags",), None
            )
            has = tags if isinstance(tags, list) else []
            yield from (d for d, s in selects if s and all(tag in has for tag in s.tags))


def is_patch(document: Document) -> bool:
    """Whether a file is a patch."""
    return document.path.lower().startswith(f"{PATCHES}/")


def holds_in_a_template(mistake: Mistake) -> bool:
    """Whether a mistake is one in a part of an entry too, which need not be complete."""
    is_about_a_table = mistake.code != "unknown-key" and mistake.layers[-1].is_table
    return mistake.code == "unknown-kind" or not (
        is_about_a_table or mistake.code in ("missing-key", "no-value")
    )


def _extends(document: Document) -> list[Layer]:
    return [Layer(None, document, ("extends",))]


def _cut(
    line: Sequence[Address], own: Document, code: str, message: str, hint: str | None = None
) -> Ancestry:
    mistake = Mistake(("extends",), code, message, hint, _extends(own), at_value=True)
    return Ancestry(tuple(line[1:]), False, mistake)
