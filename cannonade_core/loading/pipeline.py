"""From the mods that were chosen to their Content: import, read, merge, validate, link."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from cannonade_core.loading.content import Content
from cannonade_core.loading.discovery.load_order import Roster, optional_mods
from cannonade_core.loading.discovery.mod_info import Candidate
from cannonade_core.loading.files.index import Address, EntryFile, Layout
from cannonade_core.loading.files.toml_document import Document
from cannonade_core.loading.merge.entry_builder import Builder, Memory
from cannonade_core.loading.merge.resolver import Names, undeclared
from cannonade_core.loading.plugins.load_guard import Guard
from cannonade_core.loading.plugins.registry import Plugin, Plugins, Registry, undeclared_imports
from cannonade_core.loading.reload.diff import changes
from cannonade_core.loading.validate.active_files import FilesInPlay, LastGood
from cannonade_core.loading.validate.isolation import LEFT_OUT, Settlement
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
        self._guard = Guard()
        self._plugins = Plugins(self._guard)
        self._memory = Memory()
        self._good = LastGood()
        self._bots: dict[tuple[str, type], Document] = {}
        self._parts: dict[str, tuple[object, Layout]] = {}
        self._last: Content | None = None

    def run(self, roster: Roster, earlier: Sequence[Problem], progress: Progress) -> Content:
        """Load the roster's mods. `earlier` has the problems of finding them."""
        plugins = self._import(roster, progress)
        mods = roster.in_order()
        registry = self._plugins.registry(plugins)
        builder = self._builder(roster, mods, registry, self._memory)
        layout = self._layout(roster, mods, registry, progress)
        progress(0.8, "Checking the content")
        files = FilesInPlay(layout, builder, self._good, {m.id: optional_mods(m) for m in mods})
        settlement = Settlement(builder, files, self._last._settlement if self._last else None)
        files.report(remarks(settlement))
        self._good = files.last_good(settlement.built)
        problems = [
            *earlier,
            *roster.problems,
            *registry.problems,
            *(replace(problem, mod=mod.id) for mod in mods for problem in mod.shelf.tree.problems),
            *layout.problems,
            *sorted(files.problems, key=_reading_order),
            *self._mistakes_of_the_failed(roster, mods, registry),
        ]
        self._memory = builder.finish()
        problems.sort(key=lambda problem: (problem.code == LEFT_OUT, problem.severity != "error"))
        others = sorted(set(roster.mods.values()) - set(mods), key=lambda mod: mod.id)
        summaries = tuple(mod.summary(mod.id in roster.base_game) for mod in (*mods, *others))
        content = Content(
            settlement.checked.catalog, tuple(problems), summaries, (), settlement, mods
        )
        if self._last:
            content = replace(content, changes=tuple(_changes(self._last, content)))
        self._last = content
        progress(1, "Loaded")
        return content

    def _import(self, roster: Roster, progress: Progress) -> dict[str, Plugin]:
        order = roster.in_order()
        self._plugins.keep_only(order)
        plugins = {}
        with_code = [mod for mod in order if mod.has_code]
        for index, mod in enumerate(with_code):
            if mod.state != "loaded":
                continue
            progress(0.1 + 0.5 * index / len(with_code), f"Starting {mod.manifest.name or mod.id}")
            declared = roster.dependencies(mod)
            plugin, problems = self._plugins.load(mod, declared)
            roster.problems += problems
            if plugin is None:
                mod.state = "broken"
                roster.block_the_unsatisfied()
                continue
            plugins[mod.id] = plugin
            for other in undeclared_imports(
                plugin, {*declared, *optional_mods(mod), *roster.base_game}
            ):
                remark = undeclared(other)
                roster.problems.append(
                    mod.document.problem(*remark, key=("requires",), severity="warning")
                )
        return plugins

    def _builder(
        self, roster: Roster, mods: Sequence[Candidate], registry: Registry, memory: Memory
    ) -> Builder:
        dependencies = {mod.id: roster.dependencies(mod) for mod in mods}
        shelves = {mod.id: mod.shelf for mod in mods}
        names = Names(dependencies, roster.base_game, shelves, registry.mechanics)
        return Builder(registry, names, self._guard, memory)

    def _layout(
        self, roster: Roster, mods: Sequence[Candidate], registry: Registry, progress: Progress
    ) -> Layout:
        layout, earlier, self._parts = Layout(registry.kinds), self._parts, {}
        for index, mod in enumerate(mods):
            progress(0.6 + 0.2 * index / len(mods), f"Reading {mod.manifest.name or mod.id}")
            made_of = (mod.shelf, mod.shelf.files, set(registry.kinds))
            known, part = earlier.get(mod.id, (None, layout))
            # A file that could not be read may be readable now, with the same stamp.
            if known != made_of or not part.is_clean():
                part = Layout(registry.kinds)
                part.add(mod)
            self._parts[mod.id] = (made_of, part)
            layout.extend(part)
        strategies = registry.mechanics[Strategy.registry]
        self._bots = {
            item: self._bots.get(item) or _implied_bot(*item)
            for item in strategies.items()
            if _needs_a_bot(*item, layout, roster)
        }
        for (full_id, _), document in self._bots.items():
            layout.entries[Address(BotDef.folder, full_id)] = EntryFile(document)
        return layout

    def _mistakes_of_the_failed(
        self, roster: Roster, mods: Sequence[Candidate], registry: Registry
    ) -> list[Problem]:
        """The sure mistakes in the data of mods that did not load, so that one run tells all."""
        failed = [mod for mod in roster.mods.values() if mod.state in ("broken", "blocked")]
        if not (failed := [mod for mod in failed if mod.shelf.files]):
            return []
        everyone = [*mods, *failed]
        builder = self._builder(roster, everyone, registry, self._memory)
        layout = Layout(registry.kinds)
        for mod in everyone:
            layout.add(mod)
        files = FilesInPlay(layout, builder, LastGood(), {m.id: optional_mods(m) for m in everyone})
        Settlement(builder, files)
        ids = {mod.id for mod in failed}
        problems = (*layout.problems, *files.problems)
        return [p for p in problems if p.mod in ids and p.code in _SURE_IN_A_FAILED_MOD]


def _reading_order(problem: Problem) -> tuple[str, int]:
    """By file and line. Consequences stay in the order in which one led to the next."""
    return ("", 0) if problem.code == LEFT_OUT else (problem.file or "", problem.line or 0)


def _needs_a_bot(full_id: str, strategy: type[Mechanic], layout: Layout, roster: Roster) -> bool:
    """Whether a strategy can play as it is, and has no file in bots/ that goes by its name."""
    mod, _, name = full_id.partition(":")
    homes = (mod, BASE) if mod in roster.base_game else (mod,)
    is_written = any((BotDef.folder, f"{home}:{name}") in layout.entries for home in homes)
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
