"""From the mods that were chosen to their Content: import, read, merge, validate, link."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from cannonade_core.loading.content import Content
from cannonade_core.loading.discovery.load_order import ModSet, optional_mods
from cannonade_core.loading.discovery.mod_info import FoundMod
from cannonade_core.loading.files.index import Address, EntryFile, FileIndex, ModFiles
from cannonade_core.loading.files.toml_document import Document
from cannonade_core.loading.merge.entry_builder import BuildCache, EntryBuilder
from cannonade_core.loading.merge.resolver import Resolver, undeclared
from cannonade_core.loading.plugins.load_guard import LoadGuard
from cannonade_core.loading.plugins.registry import (
    Plugin,
    PluginCache,
    Registry,
    undeclared_imports,
)
from cannonade_core.loading.reload.diff import changes
from cannonade_core.loading.validate.active_files import ActiveFiles, LastGood
from cannonade_core.loading.validate.isolation import LEFT_OUT, FaultIsolator
from cannonade_core.loading.validate.lints import remarks
from cannonade_core.sim.content.catalog import BASE
from cannonade_core.sim.content.entries import BotDef
from cannonade_core.sim.mechanics.mechanic import Mechanic
from cannonade_core.sim.mechanics.strategy import Strategy
from cannonade_core.sim.values.problem import Problem

Progress = Callable[[float, str], None]
"""Told the share of the work that is done, and what comes next."""

_SURE_IN_A_FAILED_MOD = (
    *("syntax", "encoding", "unknown-key", "wrong-type", "out-of-range", "bad-operator"),
    *("bad-id", "misnamed-file", "bad-path", "missing-file"),
)


class Pipeline:
    """Remembers one load, so that the next does only what has changed and can fall back on it."""

    def __init__(self) -> None:
        self._guard = LoadGuard()
        self._plugins = PluginCache(self._guard)
        self._memory = BuildCache()
        self._good = LastGood()
        self._bots: dict[tuple[str, type], Document] = {}
        self._parts: dict[str, tuple[object, FileIndex]] = {}
        self._last: Content | None = None

    def run(self, mod_set: ModSet, earlier: Sequence[Problem], progress: Progress) -> Content:
        """Load the roster's mods. `earlier` has the problems of finding them."""
        plugins = self._import(mod_set, progress)
        mods = mod_set.in_order()
        registry = self._plugins.registry(plugins)
        builder = self._builder(mod_set, mods, registry, self._memory)
        index = self._index(mod_set, mods, registry, progress)
        progress(0.8, "Checking the content")
        files = ActiveFiles(index, builder, self._good, {m.id: optional_mods(m) for m in mods})
        settlement = FaultIsolator(builder, files, self._last._settlement if self._last else None)
        files.report(remarks(settlement))
        self._good = files.last_good(settlement.built)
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
            *sorted(files.problems, key=_reading_order),
            *self._mistakes_of_the_failed(mod_set, mods, registry),
        ]
        self._memory = builder.finish()
        problems.sort(key=lambda problem: (problem.code == LEFT_OUT, problem.severity != "error"))
        others = sorted(set(mod_set.mods.values()) - set(mods), key=lambda mod: mod.id)
        summaries = tuple(mod.summary(mod.id in mod_set.base_game) for mod in (*mods, *others))
        content = Content(
            settlement.checked.catalog, tuple(problems), summaries, (), settlement, mods
        )
        if self._last:
            content = replace(content, changes=tuple(_changes(self._last, content)))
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

    def _builder(
        self, mod_set: ModSet, mods: Sequence[FoundMod], registry: Registry, memory: BuildCache
    ) -> EntryBuilder:
        dependencies = {mod.id: mod_set.dependencies(mod) for mod in mods}
        caches = {mod.id: mod.cache for mod in mods}
        resolver = Resolver(dependencies, mod_set.base_game, caches, registry.mechanics)
        return EntryBuilder(registry, resolver, self._guard, memory)

    def _index(
        self, mod_set: ModSet, mods: Sequence[FoundMod], registry: Registry, progress: Progress
    ) -> FileIndex:
        index, earlier, self._parts = FileIndex(registry.kinds), self._parts, {}
        for count, mod in enumerate(mods):
            progress(0.6 + 0.2 * count / len(mods), f"Reading {mod.manifest.name or mod.id}")
            made_of = (mod.cache, mod.cache.files, set(registry.kinds))
            known, part = earlier.get(mod.id, (None, index))
            # A file that could not be read may be readable now, with the same stamp.
            if known != made_of or not part.is_clean():
                part = FileIndex(registry.kinds)
                part.add(ModFiles(mod.id, mod.cache))
            self._parts[mod.id] = (made_of, part)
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

    def _mistakes_of_the_failed(
        self, mod_set: ModSet, mods: Sequence[FoundMod], registry: Registry
    ) -> list[Problem]:
        """The sure mistakes in the data of mods that did not load, so that one run tells all."""
        failed = [mod for mod in mod_set.mods.values() if mod.state in ("broken", "blocked")]
        if not (failed := [mod for mod in failed if mod.cache.files]):
            return []
        everyone = [*mods, *failed]
        builder = self._builder(mod_set, everyone, registry, self._memory)
        index = FileIndex(registry.kinds)
        for mod in everyone:
            index.add(ModFiles(mod.id, mod.cache))
        files = ActiveFiles(index, builder, LastGood(), {m.id: optional_mods(m) for m in everyone})
        FaultIsolator(builder, files)
        ids = {mod.id for mod in failed}
        problems = (*index.problems, *files.problems)
        return [p for p in problems if p.mod in ids and p.code in _SURE_IN_A_FAILED_MOD]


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


def _changes(old: Content, new: Content) -> Iterator[str]:
    before, after = ([mod.id for mod in content._loaded] for content in (old, new))
    yield from (f"mod {mod} loaded" for mod in after if mod not in before)
    yield from (f"mod {mod} unloaded" for mod in before if mod not in after)
    was, now = (content._settlement.builder.registry.plugins for content in (old, new))
    for mod in after:
        if (
            mod in before
            and mod in now
            and (mod not in was or was[mod].sources != now[mod].sources)
        ):
            yield f"{mod} code reloaded"
    if old.catalog is not new.catalog:
        yield from changes(old.catalog, new.catalog, {*before} ^ {*after})
