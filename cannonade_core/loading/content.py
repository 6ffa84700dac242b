"""The result of a load: the catalog, the problems, and where each value came from."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from cannonade_core.loading import limits
from cannonade_core.loading.bundle import Bundle, bundle
from cannonade_core.loading.discovery.manifest import Manifest
from cannonade_core.loading.discovery.mod_info import Mod
from cannonade_core.loading.discovery.settings import SETTINGS, Unfit, find_setting
from cannonade_core.loading.errors import Refused
from cannonade_core.loading.files.index import Address, EntryFile
from cannonade_core.loading.files.sources import FolderSource, shown
from cannonade_core.loading.files.toml_document import Document, parse
from cannonade_core.loading.locales import Locales
from cannonade_core.loading.merge.build_cache import BuildCache
from cannonade_core.loading.merge.keys.layers import Layer, Mistake, layers_at
from cannonade_core.loading.merge.results import BuildResult
from cannonade_core.loading.reload.diff import as_plain
from cannonade_core.loading.steps import Task
from cannonade_core.loading.validate.catalog_checks import as_mistake, check
from cannonade_core.loading.validate.isolation import Validated
from cannonade_core.loading.validate.other_settings import breaking_values, rebuilt
from cannonade_core.loading.wording import LEFT_OUT, Key, as_id, dotted, singular, spelt
from cannonade_core.sim.content.catalog import Catalog
from cannonade_core.sim.values.definition import Entry
from cannonade_core.sim.values.problem import Problem


class Source(NamedTuple):
    """A line that set or changed a value, and the `settings` that it took, such as `gun.power`."""

    mod: str
    file: str
    line: int | None
    settings: tuple[str, ...] = ()


class Explanation(NamedTuple):
    """A finished entry as JSON would hold it, and for each dotted key the lines that made it.

    A key without sources is at its default.
    """

    value: dict[str, Any]
    sources: dict[str, tuple[Source, ...]]


class Override(NamedTuple):
    """A value for one dotted key of one entry, such as `behaviours.cannon.reload`.

    One for a setting has the kind "settings", the mod's id, and the setting's name as its key.
    """

    kind: str
    id: str
    key: str
    value: object

    @property
    def is_setting(self) -> bool:
        """Whether it is for a setting, and not for an entry in a plugin's folder of that name."""
        return self.kind == SETTINGS and ":" not in self.id


@dataclass(frozen=True, eq=False)
class Content:
    """What one load gave. A later load leaves it as it is.

    `problems` has causes before consequences. `changes` says what differs from the load before.
    """

    catalog: Catalog
    problems: tuple[Problem, ...]
    mods: tuple[Mod, ...]
    changes: tuple[str, ...]
    _valid: Validated = field(repr=False)
    _manifests: Mapping[str, Document] = field(repr=False)
    named_faults: tuple[Problem, ...] = ()
    """Why a mod that was named is not in play, whole. Empty if all of them are."""
    overrides: tuple[Override, ...] = ()
    """The values that `--set` has changed in `catalog`."""
    locales: Locales = field(default_factory=Locales, repr=False)
    """The mods' translations and fonts. No match ever sees them."""

    @property
    def ok(self) -> bool:
        """Whether no problem is an error."""
        return all(problem.severity != "error" for problem in self.problems)

    @property
    def kinds(self) -> Mapping[str, type[Entry]]:
        """Every kind of entry by its folder, those of plugins too."""
        return self._valid.registry.kinds

    def explain(self, kind: str, name: str) -> Explanation:
        """An entry, and where each of its values came from. Raises `UnknownName`."""
        built = self._valid.merged.built[Address(kind, self.catalog.find(kind, name))]
        sources = {
            dotted(key): found
            for key, layers in self._valid.builder().origins(built).items()
            if key and (found := tuple(dict.fromkeys(_sources(layers, self._valid.cache))))
        }
        return Explanation(as_plain(built.entry), sources)

    def declaration_of(self, mod: str, setting: str) -> Source:
        """The line of mod.toml that gives a setting its default."""
        return _source(self._manifests[mod], (SETTINGS, setting, "default"))

    def readers_of(self, mod: str, setting: str) -> list[Source]:
        """The lines of a mod's data that name one of its settings."""
        cache = self._valid.cache
        return [
            _source(document, key)
            for document in cache.using_settings()
            for key, name in cache.source_of(document).uses.items()
            if (document.mod, name) == (mod, setting)
        ]

    def manifest_of(self, mod: str) -> Manifest:
        """The mod.toml of a mod that is in play."""
        return Manifest.model_validate(self._manifests[mod].data)

    def writer_of(self, kind: str, full_id: str, key: Key) -> tuple[str, str]:
        """The mod and the path of the last file that wrote a value, or the table that holds it."""
        built = self._valid.merged.built[Address(kind, full_id)]
        document = layers_at(self._valid.builder().origins(built), key)[-1].document
        return document.mod, document.path

    def overridden(self, overrides: Iterable[Override]) -> Catalog:
        """The catalog with some values changed, after all patches and in those entries alone.

        A setting acts as if the player had chosen it. Raises `UnknownName` for an entry, and
        `Refused` for a key or a value.
        """
        overrides = list(overrides)
        if settings := [override for override in overrides if override.is_setting]:
            return self._set(settings).overridden(o for o in overrides if not o.is_setting)
        merged, builder = self._valid.merged, self._valid.builder()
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
            a: builder.merge(merged.files.files_of(a, merged.ancestries[a].ancestors), last)
            for a, last in layers.items()
        }
        catalog, problems = self._with(changed) if changed else (self.catalog, [])
        if catalog is None:
            raise Refused(*(problem for problem in problems if problem.severity == "error"))
        return catalog

    def read_entry(self, kind: str, path: Path) -> tuple[Entry | None, tuple[Problem, ...]]:
        """Read a file that is in no mod, such as a player's scenario. Its id is `user:<name>`."""
        try:
            content = FolderSource(path.absolute().parent).read(path.name, limits.TOML_BYTES + 1)
        except Refused as refusal:
            return None, refusal.problems
        document = parse("", path.name, shown(path.absolute()), content)
        address, built, problems = self._as_users(kind, document)
        if built is None:
            return None, tuple(problems)
        catalog, more = self._with({address: built})
        mine = [p for p in more if p.severity == "error" or p.file == document.file]
        return built.entry if catalog else None, (*problems, *mine)

    def files_of(self, kind: str) -> dict[str, Document]:
        """The own file of each entry of a kind by full id, whether or not it is in play."""
        entries = self._valid.merged.files.entries.items()
        return {address.id: file.document for address, file in entries if address.kind == kind}

    def merge_alone(self, kind: str, document: Document) -> tuple[Entry | None, list[Problem]]:
        """The entry `user:<name>` that a file makes, without the checks that span entries."""
        _, built, problems = self._as_users(kind, document)
        if built is None:
            return None, problems
        return built.entry, [*problems, *(mistake.problem() for mistake in built.mistakes)]

    def bundle(self, code: bool = True) -> Bundle:
        """This content as picklable data. Without `code`, the receiver must have the same code."""
        manifests = {mod: document.content for mod, document in self._manifests.items()}
        return bundle(self._valid, self.mods, manifests, code)

    def with_settings_tried(self) -> "Content":
        """This content, also with the errors that other allowed values of settings would bring."""
        return replace(self, problems=(*self.problems, *breaking_values(self._valid)))

    def _set(self, settings: Iterable[Override]) -> "Content":
        declared = {mod.id: mod.settings for mod in self.mods if mod.state == "loaded"}
        try:
            values = {
                (mod, name): find_setting(declared, mod, name).checked(value, f"{mod}.{name}")
                for _, mod, name, value in settings
            }
        except Unfit as unfit:
            raise Refused(Problem("error", *unfit.message)) from None
        valid, errors = rebuilt(self._valid, values)
        if errors:
            raise Refused(*errors)
        return replace(self, catalog=valid.checked.catalog, _valid=valid)

    def _as_users(
        self, kind: str, document: Document
    ) -> tuple[Address, BuildResult | None, list[Problem]]:
        """Merge a file as the player's own entry. There is no result if `extends` breaks."""
        builder, known = self._valid.builder(), self._valid.merged.files
        address = Address(kind, f"user:{as_id(Path(document.path).stem)}")
        file_set = replace(known, entries={**known.entries, address: EntryFile(document)})
        ancestry = builder.ancestry(address, file_set)
        problems = [*document.problems, *builder.cache.source_of(document).problems]
        problems += [ancestry.mistake.problem()] if ancestry.mistake else []
        files = file_set.files_of(address, ancestry.ancestors)
        return address, builder.merge(files) if ancestry.whole else None, problems

    def _with(self, changed: Mapping[Address, BuildResult]) -> tuple[Catalog | None, list[Problem]]:
        """Return the catalog with some entries replaced, or None if that gives an error."""
        everything = {**self._valid.merged.built, **changed}
        entries = {address: built.entry for address, built in everything.items() if built.entry}
        mistakes = [mistake for built in changed.values() for mistake in built.mistakes]
        builder = self._valid.builder()
        for built in changed.values():
            # One mistake for each entry that is missing, at the first key that names it.
            first_keys = {target: key for key, target in reversed(built.references)}
            for target, key in reversed(first_keys.items()):
                if target not in entries:
                    message = f"the {singular(target.kind)} {target.id} is not in play"
                    layers = layers_at(builder.origins(built), key)
                    mistakes.append(Mistake(key, LEFT_OUT, message, None, layers, at_value=True))
        catalog = None
        if all(mistake.severity != "error" for mistake in mistakes):
            checked = Task(check(builder, entries, self._valid.checked)).finish()
            catalog = checked.catalog
            for found in checked.findings:
                built = everything[Address(found.kind, found.id)]
                mistakes.append(as_mistake(found, builder.origins(built)))
        is_fine = all(mistake.severity != "error" for mistake in mistakes)
        problems = sorted((mistake.problem() for mistake in mistakes), key=lambda p: p.line or 0)
        return catalog if is_fine else None, problems


def _source(document: Document, key: Key) -> Source:
    place = document.place(key)
    return Source(document.mod, document.file or "", place and place.line)


def _sources(layers: Sequence[Layer], cache: BuildCache) -> Iterator[Source]:
    for layer in layers:
        if layer.document.file is not None:
            mod, uses = layer.document.mod, cache.source_of(layer.document).uses
            names = {
                f"{mod}.{name}": None
                for key, name in uses.items()
                if key == layer.key[: len(key)]
                or (layer.key == key[: len(layer.key)] and not layer.is_table)
            }
            yield _source(layer.document, layer.key)._replace(settings=tuple(names))
