"""The stages of a load after discovery, in order: import, index, merge and validate."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from cannonade_core.loading.content import Content
from cannonade_core.loading.discovery.load_order import ModSet, optional_mods
from cannonade_core.loading.discovery.mod_info import FoundMod
from cannonade_core.loading.files.index import Address, EntryFile, FileIndex, ModFiles
from cannonade_core.loading.files.toml_document import Document
from cannonade_core.loading.merge.build_cache import BuildCache
from cannonade_core.loading.merge.entry_builder import EntryBuilder
from cannonade_core.loading.merge.namespace import ModGraph, Namespace
from cannonade_core.loading.merge.resolver import Resolver, undeclared
from cannonade_core.loading.merge.substitution import ModSettings
from cannonade_core.loading.plugins.load_guard import LoadGuard
from cannonade_core.loading.plugins.registry import (
    Plugin,
    PluginCache,
    Registry,
    undeclared_imports,
)
from cannonade_core.loading.reload.diff import changes
from cannonade_core.loading.steps import Steps, Task
from cannonade_core.loading.validate.active_files import ActiveFiles, LastGood
from cannonade_core.loading.validate.isolation import FaultIsolator, Validated
from cannonade_core.loading.validate.lints import warnings
from cannonade_core.loading.validate.other_settings import with_values_named
from cannonade_core.loading.validate.patch_targets import resolve_patch
from cannonade_core.loading.wording import LEFT_OUT
from cannonade_core.sim.content.catalog import BASE
from cannonade_core.sim.content.entries import BotDef
from cannonade_core.sim.mechanics.mechanic import Mechanic
from cannonade_core.sim.mechanics.strategy import Strategy
from cannonade_core.sim.values.problem import Problem

Progress = Callable[[float, str], None]
"""Called with the share of the work that is done, and a label for what comes next."""

_SURE_IN_A_FAILED_MOD = (
    *("syntax", "encoding", "unknown-key", "wrong-type", "out-of-range", "bad-operator"),
    *("bad-id", "misnamed-file", "bad-path", "missing-file", "unknown-setting"),
)


class Pipeline:
    """Runs loads. It keeps the last one, to reuse what is unchanged and to fall back on."""

    def __init__(self, plugins: PluginCache | None = None) -> None:
        self._guard = LoadGuard()
        self._plugins = plugins or PluginCache(self._guard)
        self._cache = BuildCache({})
        self._good = LastGood()
        self._bots: dict[tuple[str, type], Document] = {}
        self._parts: dict[str, tuple[object, Mapping[str, Hashable], FileIndex]] = {}
        self._last: Content | None = None

    def run(self, mod_set: ModSet, earlier: Sequence[Problem], progress: Progress) -> Content:
        """Load the chosen mods. `earlier` has the problems of finding them."""
        return Task(self.steps(mod_set, earlier, progress)).finish()

    def steps(
        self, mod_set: ModSet, earlier: Sequence[Problem], progress: Progress
    ) -> Steps[Content]:
        """Do the same as `run`, in steps."""
        plugins = self._import(mod_set, progress)
        mods = mod_set.in_order()
        registry = self._plugins.registry(plugins)
        index = self._index(mod_set, mods, registry, progress)
        progress(0.8, "Checking the content")
        self._cache = BuildCache(_settings_of(mods), self._cache)
        files = ActiveFiles(index, self._good)
        yield
        valid = yield from self._validate(
            mod_set, mods, registry, files, self._cache, self._last._valid if self._last else None
        )
        files.report(warnings(valid))
        self._good = files.last_good(valid.merged)
        problems = [
            *earlier,
            *mod_set.problems,
            *registry.problems,
            *(
                replace(problem, mod=mod.id)
                for mod in mods
                for problem in mod.cache.source.problems
            ),
            *index.problems,
            *sorted(with_values_named(files.problems, self._cache), key=_reading_order),
            *self._errors_in_failed_mods(mod_set, mods, registry),
        ]
        self._cache.end_load()
        problems.sort(key=lambda problem: (problem.code == LEFT_OUT, problem.severity != "error"))
        others = sorted(set(mod_set.mods.values()) - set(mods), key=lambda mod: mod.id)
        summaries = tuple(mod.summary(mod.id in mod_set.base_game) for mod in (*mods, *others))
        manifests = {mod.id: mod.document for mod in mods}
        content = Content(valid.checked.catalog, tuple(problems), summaries, (), valid, manifests)
        if self._last:
            content = replace(content, changes=tuple(changes_between(self._last, content)))
        self._last = content
        progress(1, "Loaded")
        return content

    def _import(self, mod_set: ModSet, progress: Progress) -> dict[str, Plugin]:
        order = mod_set.in_order()
        self._plugins.keep_only(order)
        plugins = {}
        with_code = [mod for mod in order if mod.has_code]
        for index, mod in enumerate(with_code):
            if mod.state != "loaded":
                continue
            progress(0.1 + 0.5 * index / len(with_code), f"Starting {mod.manifest.name or mod.id}")
            declared = mod_set.dependencies(mod)
            plugin, problems = self._plugins.load(mod, declared)
            mod_set.problems += problems
            if plugin is None:
                mod.state = "broken"
                mod_set.block_unsatisfied()
                continue
            plugins[mod.id] = plugin
            for other in undeclared_imports(
                plugin, {*declared, *optional_mods(mod), *mod_set.base_game}
            ):
                message = undeclared(other)
                mod_set.problems.append(
                    mod.document.problem(*message, key=("requires",), severity="warning")
                )
        return plugins

    def _validate(
        self,
        mod_set: ModSet,
        mods: Sequence[FoundMod],
        registry: Registry,
        files: ActiveFiles,
        cache: BuildCache,
        earlier: Validated | None,
    ) -> Steps[Validated]:
        graph = ModGraph(
            dependencies={mod.id: mod_set.dependencies(mod) for mod in mods},
            optional={mod.id: optional_mods(mod) for mod in mods},
            base_game=mod_set.base_game,
            installed=frozenset(mod_set.mods),
        )
        source_of = cache.source_of
        former_names = {
            a: source_of(file.document).renamed_from for a, file in files.entries.items()
        }
        names = Namespace.of(graph, registry.mechanics, former_names)
        caches = {mod.id: mod.cache for mod in mods}
        resolver = Resolver(names, caches, earlier=earlier.resolver if earlier else None)
        builder = EntryBuilder(registry, resolver, self._guard, cache)
        files.resolve_patches(partial(resolve_patch, builder, files.entries))
        return FaultIsolator(builder, files, earlier).run()

    def _index(
        self, mod_set: ModSet, mods: Sequence[FoundMod], registry: Registry, progress: Progress
    ) -> FileIndex:
        index, earlier, self._parts = FileIndex(registry.kinds), self._parts, {}
        for count, mod in enumerate(mods):
            progress(0.6 + 0.2 * count / len(mods), f"Reading {mod.manifest.name or mod.id}")
            made_of, files = (mod.cache, set(registry.kinds)), ModFiles(mod.id, mod.cache)
            known, stamps, old = earlier.get(mod.id, (None, {}, index))
            part = old.after_edits(files, stamps) if known == made_of else None
            if part is None:
                part = FileIndex(registry.kinds)
                part.add(files)
            self._parts[mod.id] = (made_of, mod.cache.files, part)
            index.extend(part)
        strategies = registry.mechanics[Strategy.registry]
        self._bots = {
            item: self._bots.get(item) or _implied_bot(*item)
            for item in strategies.items()
            if _needs_a_bot(*item, index, mod_set)
        }
        for (full_id, _), document in self._bots.items():
            index.entries[Address(BotDef.folder, full_id)] = EntryFile(document)
        return index

    def _errors_in_failed_mods(
        self, mod_set: ModSet, mods: Sequence[FoundMod], registry: Registry
    ) -> list[Problem]:
        """Return the certain errors in the data of mods that did not load, to save a second run."""
        failed = [mod for mod in mod_set.mods.values() if mod.state in ("broken", "blocked")]
        if not (failed := [mod for mod in failed if mod.cache.files]):
            return []
        everyone = [*mods, *failed]
        index = FileIndex(registry.kinds)
        for mod in everyone:
            index.add(ModFiles(mod.id, mod.cache))
        files = ActiveFiles(index, LastGood())
        cache = BuildCache(_settings_of(everyone), self._cache)
        Task(self._validate(mod_set, everyone, registry, files, cache, None)).finish()
        ids = {mod.id for mod in failed}
        problems = (*index.problems, *files.problems)
        return [p for p in problems if p.mod in ids and p.code in _SURE_IN_A_FAILED_MOD]


def _settings_of(mods: Sequence[FoundMod]) -> dict[str, ModSettings]:
    having = (mod for mod in mods if mod.manifest.settings)
    return {mod.id: ModSettings(mod.manifest.settings, mod.values) for mod in having}


def _reading_order(problem: Problem) -> tuple[str, int]:
    """By file and line. Consequences stay in the order in which one led to the next."""
    return ("", 0) if problem.code == LEFT_OUT else (problem.file or "", problem.line or 0)


def _needs_a_bot(full_id: str, strategy: type[Mechanic], index: FileIndex, mod_set: ModSet) -> bool:
    """Whether a strategy can play as it is, and has no file in bots/ that goes by its name."""
    mod, _, name = full_id.partition(":")
    homes = (mod, BASE) if mod in mod_set.base_game else (mod,)
    is_written = any((BotDef.folder, f"{home}:{name}") in index.entries for home in homes)
    return not is_written and not any(info.is_required() for info in strategy.model_fields.values())


def _implied_bot(full_id: str, strategy: type) -> Document:
    mod, _, name = full_id.partition(":")
    data = {
        "name": name.replace("_", " ").capitalize(),
        "description": (strategy.__doc__ or "").strip().partition("\n")[0],
        "strategy": {"kind": full_id},
    }
    return Document(mod, f"{BotDef.folder}/{name}", None, data)


def changes_between(old: Content, new: Content) -> Iterator[str]:
    """Yield a line for each mod, entry and value that differs."""
    before, after = (list(content._manifests) for content in (old, new))
    yield from (f"mod {mod} loaded" for mod in after if mod not in before)
    yield from (f"mod {mod} unloaded" for mod in before if mod not in after)
    was, now = (content._valid.registry.plugins for content in (old, new))
    for mod in after:
        if (
            mod in before
            and mod in now
            and (mod not in was or was[mod].sources != now[mod].sources)
        ):
            yield f"{mod} code reloaded"
    if old.catalog is not new.catalog:
        yield from changes(old.catalog, new.catalog, {*before} ^ {*after})
