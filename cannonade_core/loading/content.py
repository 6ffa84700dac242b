"""The result of a load, and the questions that can be put to it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from cannonade_core.loading import limits
from cannonade_core.loading.bundle import Bundle, bundle
from cannonade_core.loading.discovery.mod_info import FoundMod, Mod
from cannonade_core.loading.errors import Refused
from cannonade_core.loading.files.index import Address, EntryFile
from cannonade_core.loading.files.sources import FolderSource, shown
from cannonade_core.loading.files.toml_document import Document, parse
from cannonade_core.loading.merge.entry_builder import BuildResult, FileSet
from cannonade_core.loading.merge.layers import Layer, Mistake, layers_at
from cannonade_core.loading.reload.diff import as_plain
from cannonade_core.loading.validate.catalog_checks import as_mistake, check
from cannonade_core.loading.validate.isolation import LEFT_OUT, FaultIsolator
from cannonade_core.loading.wording import as_id, dotted, singular, spelt
from cannonade_core.sim.content.catalog import Catalog
from cannonade_core.sim.values.definition import Entry
from cannonade_core.sim.values.problem import Problem


class Source(NamedTuple):
    """A line that had a say in a value."""

    mod: str
    file: str
    line: int | None


class Explanation(NamedTuple):
    """A finished entry as JSON would hold it, and for each dotted key the lines that made it.

    A key without sources is at its default.
    """

    value: dict[str, Any]
    sources: dict[str, tuple[Source, ...]]


class Override(NamedTuple):
    """A value for one dotted key of one entry, such as `behaviours.cannon.reload`."""

    kind: str
    id: str
    key: str
    value: object


@dataclass(frozen=True, eq=False)
class Content:
    """`problems` has causes before consequences. `changes` is what is new since the last load."""

    catalog: Catalog
    problems: tuple[Problem, ...]
    mods: tuple[Mod, ...]
    changes: tuple[str, ...]
    _settlement: FaultIsolator = field(repr=False)
    _loaded: Sequence[FoundMod] = field(repr=False)
    named_faults: tuple[Problem, ...] = ()
    """Why a mod that was named is not in play, whole. Empty if all of them are."""
    overrides: tuple[Override, ...] = ()
    """The values that `--set` has changed in `catalog`."""

    @property
    def ok(self) -> bool:
        """Whether no problem is an error."""
        return all(problem.severity != "error" for problem in self.problems)

    @property
    def kinds(self) -> Mapping[str, type[Entry]]:
        """Every kind of entry by its folder, those of plugins too."""
        return self._settlement.builder.registry.kinds

    def explain(self, kind: str, name: str) -> Explanation:
        """An entry, and where each of its values came from. Raises `UnknownName`."""
        built = self._settlement.built[Address(kind, self.catalog.find(kind, name))]
        sources = {
            dotted(key): found
            for key, layers in built.origins.items()
            if key and (found := tuple(dict.fromkeys(_sources(layers))))
        }
        return Explanation(as_plain(built.entry), sources)

    def overridden(self, overrides: Iterable[Override]) -> Catalog:
        """The catalog with some values changed, after all patches and in those entries alone.

        Raises `UnknownName` for an entry, and `Refused` for a key or a value.
        """
        settlement, builder = self._settlement, self._settlement.builder
        layers: dict[Address, list[Layer]] = {}
        for kind, name, key, value in overrides:
            # A sweep counts in floats, also through a field that takes whole numbers.
            data: Any = int(value) if isinstance(value, float) and value.is_integer() else value
            document = Document("", "", f"{name}.{key}={spelt(data)}", {})
            for part in reversed(key.split(".")):
                data = {part: data}
            address = Address(kind, self.catalog.find(kind, name))
            layers.setdefault(address, []).append(Layer(data, document, (), amends=True))
        changed = {
            a: builder.merge(
                builder.entry_files(a, settlement.ancestries[a].ancestors, settlement.file_set),
                last,
            )
            for a, last in layers.items()
        }
        catalog, problems = self._with(changed) if changed else (self.catalog, [])
        if catalog is None:
            raise Refused(*(problem for problem in problems if problem.severity == "error"))
        return catalog

    def read_entry(self, kind: str, path: Path) -> tuple[Entry | None, tuple[Problem, ...]]:
        """A file that belongs to no mod, such as a player's scenario. Its id is `user:<name>`."""
        try:
            content = FolderSource(path.absolute().parent).read(path.name, limits.TOML_BYTES + 1)
        except Refused as refusal:
            return None, refusal.problems
        document = parse("", path.name, shown(path.absolute()), content)
        builder, known = self._settlement.builder, self._settlement.file_set
        address = Address(kind, f"user:{as_id(path.stem)}")
        file_set = FileSet({**known.entries, address: EntryFile(document)}, known.patches)
        ancestry = builder.ancestry(address, file_set)
        problems = [*document.problems, *builder.source_of(document).problems]
        problems += [ancestry.mistake.problem()] if ancestry.mistake else []
        if not ancestry.whole:
            return None, tuple(problems)
        built = builder.merge(builder.entry_files(address, ancestry.ancestors, file_set))
        catalog, more = self._with({address: built})
        mine = [p for p in more if p.severity == "error" or p.file == document.file]
        return built.entry if catalog else None, (*problems, *mine)

    def bundle(self, code: bool = True) -> Bundle:
        """This content as picklable data. Without `code`, the receiver must have the same code."""
        return bundle(self._settlement, self._loaded, code)

    def _with(self, changed: Mapping[Address, BuildResult]) -> tuple[Catalog | None, list[Problem]]:
        """The catalog with other entries in it, if they pass all that a mod's would have to."""
        everything = {**self._settlement.built, **changed}
        entries = {address: built.entry for address, built in everything.items() if built.entry}
        mistakes = [mistake for built in changed.values() for mistake in built.mistakes]
        for built in changed.values():
            for key, kind, full_id in built.references:
                if (kind, full_id) not in entries:
                    message = f"the {singular(kind)} {full_id} is not in play"
                    layers = layers_at(built.origins, key)
                    mistakes.append(Mistake(key, LEFT_OUT, message, None, layers, at_value=True))
        catalog = None
        if all(mistake.severity != "error" for mistake in mistakes):
            checked = check(self._settlement.builder, entries)
            catalog = checked.catalog
            mistakes += [as_mistake(f, everything[Address(f.kind, f.id)]) for f in checked.findings]
        is_fine = all(mistake.severity != "error" for mistake in mistakes)
        problems = sorted((mistake.problem() for mistake in mistakes), key=lambda p: p.line or 0)
        return catalog if is_fine else None, problems


def _sources(layers: Sequence[Layer]) -> Iterator[Source]:
    for layer in layers:
        if layer.document.file is not None:
            place = layer.document.place(layer.key)
            yield Source(layer.document.mod, layer.document.file, place and place.line)
