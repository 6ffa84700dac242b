"""Building each entry from its ancestors, its own file and the patches on all of them."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from cannonade_core.loading import limits
from cannonade_core.loading.files.index import Address, FileId, is_patch
from cannonade_core.loading.files.toml_document import Document
from cannonade_core.loading.merge.build_cache import BuildCache
from cannonade_core.loading.merge.file_set import EntryFiles, FileSet
from cannonade_core.loading.merge.keys.layers import Layer, Mistake, Origins
from cannonade_core.loading.merge.keys.merger import Merger
from cannonade_core.loading.merge.keys.shared_keys import Plan, SharedKeys
from cannonade_core.loading.merge.resolver import Lookup, Resolver
from cannonade_core.loading.merge.results import Ancestry, BuildResult
from cannonade_core.loading.plugins.load_guard import LoadGuard
from cannonade_core.loading.plugins.registry import Registry
from cannonade_core.loading.schema.field_types import Items, Plain
from cannonade_core.loading.wording import Message, singular
from cannonade_core.sim.content.entries import BotDef
from cannonade_core.sim.values.conventions import LADDER
from cannonade_core.sim.values.definition import Asset, Entry
from cannonade_core.sim.values.problem import Problem

_NEVER_INHERITED = frozenset({"recipes", "draw_weight", "parked"})


@dataclass(frozen=True)
class EntryBuilder:
    """Builds entries from fixed names and classes. It changes nothing but its cache."""

    registry: Registry
    resolver: Resolver
    guard: LoadGuard
    cache: BuildCache
    _plans: dict[Hashable, Plan | None] = field(default_factory=dict, init=False)
    _parents: dict[Document, Address | None] = field(default_factory=dict, init=False)
    _inherited: dict[tuple[Document, ...], list[Layer]] = field(default_factory=dict, init=False)

    def pinning(self, assets: Mapping[FileId, Asset]) -> "EntryBuilder":
        """Return a builder that uses these assets in place of what is on disk."""
        return replace(self, resolver=self.resolver.pinning(assets))

    def ancestry(self, address: Address, files: FileSet) -> Ancestry:
        """Follow `extends` as far as it goes."""
        own = files.entries[address].document
        line, (parent, message) = [address], self._parent_of(address, own)
        if parent and not parent.id and message:
            return _broken(line, own, message)
        document = own
        while parent:
            if parent == address and address == min(line):
                ring = " -> ".join(member.id for member in (*line, address))
                return _broken(
                    line, own, Message("cycle", f"these entries extend each other: {ring}")
                )
            if parent not in files.entries or parent in line:
                break
            if len(line) > limits.EXTENDS_DEPTH:
                text = f"extends may go at most {limits.EXTENDS_DEPTH} entries deep"
                return _broken(line, own, Message("extends-too-deep", text))
            line.append(parent)
            document = files.entries[parent].document
            if document not in self._parents:
                self._parents[document] = self._parent_of(parent, document)[0]
            parent = self._parents[document]
        whole = not (parent or document.data is None or self.cache.source_of(document).problems)
        mistake = message and Mistake(("extends",), *message, _extends(own), True, "warning")
        return Ancestry(tuple(line[1:]), whole, mistake)

    def build(self, files: EntryFiles) -> BuildResult:
        """Merge an entry's files, unless they were merged before and their names mean the same."""
        built = self.cache.result_of(files)
        if (
            built is None
            or built.model is not self._model_of(files.address)
            or not self.resolver.agrees_with(built.lookups)
        ):
            built = self.merge(files)
            # These are most of a result's objects, which the collector would walk, and seldom read.
            built.origins = None
        self.cache.keep(built)
        return built

    def origins(self, built: BuildResult) -> Origins:
        """Return the layers of each key of an entry, for which it may be merged again."""
        if built.origins is None:
            built.origins = self.merge(built.files).origins
        return built.origins or {}

    def merge(self, files: EntryFiles, last: Sequence[Layer] = ()) -> BuildResult:
        """Merge an entry's files and then the layers `last`, and validate the result."""
        kind, full_id = files.address
        model, source_of = self._model_of(files.address), self.cache.source_of
        own = files.files[files.inherited :]
        is_abstract = any(source_of(document).abstract for document in own)
        layers = self._layers(files)
        selects = [] if is_abstract or not files.selects else list(self._selecting(files, layers))
        if selects or last:
            layers = [*self._layers(files, selects), *last]
        patches = (*filter(is_patch, files.files), *selects)
        if deleted_by := next((d for d in (*own, *selects) if source_of(d).deletes), None):
            return BuildResult(files, model, None, is_abstract, deleted_by, patches)
        merger = Merger(self.registry.shapes, self.resolver, SharedKeys(self._plans, own))
        trace, noun = merger.trace, f"the {singular(kind)}"
        entry = self.guard.call(
            lambda: merger.model(model, layers, noun, id=full_id), f"validating {full_id}"
        )
        if isinstance(entry, Problem):
            trace.mistakes.append(Mistake((), entry.code, entry.message, None, layers, fault=entry))
        elif files.inherited:
            trace.mistakes.extend(_arithmetic_without_a_parent(layers))
        return BuildResult(
            files=files,
            model=model,
            entry=None if is_abstract or isinstance(entry, Problem) else entry,
            is_abstract=is_abstract,
            deleted_by=None,
            patches=patches,
            mistakes=tuple(m for m in trace.mistakes if not is_abstract or m.holds_if_incomplete),
            origins=trace.origins,
            lookups=trace.lookups,
            references=trace.references,
            overwritten=trace.overwritten if len(patches) > 1 else (),
        )

    def _parent_of(self, address: Address, own: Document) -> tuple[Address | None, Message | None]:
        """Return what an entry extends, with an empty id if that is nothing, and any complaint."""
        if (name := self.cache.source_of(own).extends) is None:
            return None, None
        found = self.resolver.resolve(Lookup(address.kind, name, own.mod, address.id))
        return Address(address.kind, found.id), found.message

    def _model_of(self, address: Address) -> type[Entry]:
        """Return an entry's class: a plugin's, if its mod is or declares one with that folder."""
        if kept := self.registry.kept.get(address.kind):
            declared = self.resolver.names.mods.dependencies.get(address.mod, ())
            if kept.mod == address.mod or kept.mod in declared:
                return kept.kind
        return self.registry.kinds[address.kind]

    def _layers(self, files: EntryFiles, selects: Sequence[Document] = ()) -> list[Layer]:
        ancestors = files.files[: files.inherited]
        if ancestors not in self._inherited:
            self._inherited[ancestors] = [
                layer._replace(value=_handed_down(layer.value, files.address.kind))
                for layer in self._stacked([], ancestors)
            ]
        own = (*files.files[files.inherited :], *selects)
        return self._stacked([*self._inherited[ancestors]], own)

    def _stacked(self, layers: list[Layer], documents: Sequence[Document]) -> list[Layer]:
        for document in documents:
            source = self.cache.source_of(document)
            if source.restarts:
                layers = [Layer(source.body, document, ("replace",))]
            else:
                layers.append(Layer(source.body, document, (), amends=bool(layers)))
        return layers

    def _selecting(self, files: EntryFiles, layers: Sequence[Layer]) -> Iterator[Document]:
        """Yield the patches whose `select` fits the entry that these layers make."""
        selects = [(document, self.cache.source_of(document).select) for document in files.selects]
        if selects := [(d, s) for d, s in selects if s and s.kind == files.address.kind]:
            written = [layer.into("tags") for layer in layers if "tags" in layer.value]
            merger = Merger(self.registry.shapes)
            tags = merger.value(Items((Plain(str),)), written, ("tags",), None)
            has = tags if isinstance(tags, list) else []
            yield from (d for d, s in selects if s and all(tag in has for tag in s.tags))


def _arithmetic_without_a_parent(layers: Sequence[Layer]) -> Iterator[Mistake]:
    """Warn of a child that multiplies or adds to `draw_weight`, which it does not inherit."""
    key = "draw_weight"
    written = [layer.into(key) for layer in layers if key in layer.value]
    if (
        written
        and (first := written[0]).words & {"multiply", "add"}
        and not is_patch(first.document)
    ):
        message = f"{key} is never inherited, so this works on 0 and not on the parent's"
        hint = f"give it a number, such as {key} = 1"
        yield Mistake((key,), "no-value", message, hint, [first], True, "warning")


def _extends(document: Document) -> list[Layer]:
    return [Layer(None, document, ("extends",))]


def _broken(line: Sequence[Address], own: Document, message: Message) -> Ancestry:
    mistake = Mistake(("extends",), *message, _extends(own), at_value=True)
    return Ancestry(tuple(line[1:]), False, mistake)


def _handed_down(body: Mapping[str, object], kind: str) -> dict[str, object]:
    """Return the part of an ancestor's file that its children inherit."""
    kept = {key: value for key, value in body.items() if key not in _NEVER_INHERITED}
    if kind == BotDef.folder and "tags" in kept:
        kept["tags"] = _off_the_ladder(kept["tags"])
    return kept


def _off_the_ladder(tags: object) -> object:
    """Return the `tags` of a bot's ancestor, a list or an operator table, without the ladder's."""
    if isinstance(tags, dict):
        return {operator: _off_the_ladder(operand) for operator, operand in tags.items()}
    return [tag for tag in tags if tag != LADDER] if isinstance(tags, list) else tags
