"""Importing each mod's code when it changes, and collecting what all of it registers."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from types import ModuleType
from typing import NamedTuple

from cannonade_core.formats.model import ModelDef
from cannonade_core.formats.scenario import ScenarioDef
from cannonade_core.formats.sound import SoundDef
from cannonade_core.formats.theme import ThemeDef
from cannonade_core.loading.discovery.manifest import mod_of_module, package_of
from cannonade_core.loading.discovery.mod_info import FoundMod
from cannonade_core.loading.errors import Refused
from cannonade_core.loading.files.sources import PATCHES, FolderSource
from cannonade_core.loading.plugins import importer
from cannonade_core.loading.plugins.hooks import Registration, register
from cannonade_core.loading.plugins.load_guard import LoadGuard, daemon_threads
from cannonade_core.loading.schema.field_types import Shapes
from cannonade_core.sim.campaigns.entry import CampaignDef
from cannonade_core.sim.content.catalog import Hook
from cannonade_core.sim.content.entries import ENTRY_KINDS, MECHANIC_KINDS
from cannonade_core.sim.maps.drawn import DRAWN, Drawn
from cannonade_core.sim.maps.entry import MapDef
from cannonade_core.sim.mechanics.mechanic import Mechanic
from cannonade_core.sim.values.definition import YIELDED_FOLDERS, Entry
from cannonade_core.sim.values.events import Event
from cannonade_core.sim.values.problem import Problem

_CORE_KINDS: tuple[type[Entry], ...] = (
    *ENTRY_KINDS,
    ModelDef,
    SoundDef,
    ScenarioDef,
    MapDef,
    ThemeDef,
    CampaignDef,
)


@dataclass(frozen=True, eq=False)
class Plugin:
    """One working version of a mod's code."""

    sources: Mapping[str, bytes]
    module: ModuleType
    modules: Mapping[str, ModuleType]
    registration: Registration


class KeptKind(NamedTuple):
    """A plugin's kind of entry in a folder that the game has too."""

    mod: str
    kind: type[Entry]


@dataclass(eq=False)
class Registry:
    """The kinds of entry, mechanics and hooks of the core and the plugins, in load order."""

    plugins: Mapping[str, Plugin]
    kinds: dict[str, type[Entry]] = field(init=False)
    kept: dict[str, KeptKind] = field(default_factory=dict)
    mechanics: dict[str, dict[str, type[Mechanic]]] = field(init=False)
    hooks: dict[str, tuple[Hook, ...]] = field(default_factory=dict)
    events: dict[str, type[Event]] = field(default_factory=dict)
    shapes: Shapes = field(default_factory=Shapes)
    problems: list[Problem] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.kinds = {kind.folder: kind for kind in _CORE_KINDS}
        self.mechanics = {base.registry: {} for base in MECHANIC_KINDS}
        self.mechanics[Drawn.registry][DRAWN] = Drawn
        for registration in (plugin.registration for plugin in self.plugins.values()):
            for registry, mechanics in registration.mechanics.items():
                self.mechanics[registry] |= mechanics
            self.events |= registration.events
            for name, hooks in registration.hooks.items():
                self.hooks[name] = (*self.hooks.get(name, ()), *hooks)
            for kind in registration.kinds:
                if kind.folder in YIELDED_FOLDERS - self.kept.keys():
                    self.kept[kind.folder] = KeptKind(registration.mod, kind)
                    self.kinds.setdefault(kind.folder, kind)
                elif kind.folder in (*self.kinds, *self.mechanics, PATCHES):
                    message = f'{kind.__name__} cannot have the folder "{kind.folder}": it is taken'
                    self.problems.append(
                        Problem("error", "duplicate-kind", message, mod=registration.mod)
                    )
                else:
                    self.kinds[kind.folder] = kind


class PluginCache:
    """Each mod's code, kept between loads. Code that breaks keeps its last working version."""

    def __init__(self, guard: LoadGuard) -> None:
        self._guard = guard
        self._working: dict[str, Plugin] = {}
        self._tried: dict[str, tuple[object, list[Problem]]] = {}
        self._registry = Registry({})

    def load(self, mod: FoundMod, declared: Iterable[str]) -> tuple[Plugin | None, list[Problem]]:
        """A mod's code, imported again only if it or the code that it builds upon has changed."""
        try:
            sources = importer.sources_of(mod.cache)
        except Refused as refusal:
            return self._working.get(mod.id), list(refusal.problems)
        others = sorted({*declared, *importer.imported_mods(sources)} - {mod.id})
        upon = [self._working[other].module for other in others if other in self._working]
        attempt = (mod.path, sources, upon)
        if mod.id not in self._tried or self._tried[mod.id][0] != attempt:
            self._tried[mod.id] = (attempt, self._import(mod, sources, upon))
        plugin = self._working.get(mod.id)
        if plugin and importer.running(package_of(mod.id)) is not plugin.module:
            importer.swap_modules(package_of(mod.id), plugin.modules)
        return plugin, self._tried[mod.id][1]

    def keep_only(self, mods: Sequence[FoundMod]) -> None:
        """Forget the code of mods that are gone, so that nothing can import it any more."""
        for gone in self._tried.keys() - {mod.id for mod in mods if mod.has_code}:
            del self._tried[gone]
            plugin = self._working.pop(gone, None)
            if plugin and importer.running(package_of(gone)) is plugin.module:
                importer.swap_modules(package_of(gone), {})

    def registry(self, plugins: Mapping[str, Plugin]) -> Registry:
        """The registry of these plugins: the same one as long as they are the same."""
        if list(plugins.items()) != list(self._registry.plugins.items()):
            self._registry = Registry(plugins)
        return self._registry

    def _import(
        self, mod: FoundMod, sources: Mapping[str, bytes], upon: Sequence[ModuleType]
    ) -> list[Problem]:
        package = package_of(mod.id)
        before = importer.modules_of(package)
        # Bytecode that came in a folder or a bundle need not be that of the source beside it.
        is_installed = mod.form == "package" and isinstance(mod.cache.source, FolderSource)
        with daemon_threads(mod.id, mod.path) as warnings:
            module = self._guard.call(
                lambda: importer.import_package(
                    package, mod.path, sources, upon, is_installed=is_installed
                ),
                f'importing the mod "{mod.id}"',
                mod.id,
                lambda error: _import_advice(error, sources),
            )
            if isinstance(module, Problem):
                return [module]
            registration = self._guard.call(
                lambda: register(mod.id, module, self._guard), "reading its hooks", mod.id
            )
        problems = [registration] if isinstance(registration, Problem) else registration.problems
        if isinstance(registration, Registration) and all(p.severity != "error" for p in problems):
            self._working[mod.id] = Plugin(
                sources, module, importer.modules_of(package), registration
            )
        else:
            importer.swap_modules(package, before)
        return [*problems, *warnings]


def undeclared_imports(plugin: Plugin, declared: Iterable[str]) -> Iterator[str]:
    """The mods whose code a plugin imports, but which its mod.toml does not name."""
    yield from sorted(importer.imported_mods(plugin.sources) - {*declared, plugin.registration.mod})


def _import_advice(error: BaseException, sources: Mapping[str, bytes]) -> str | None:
    name = error.name if isinstance(error, ModuleNotFoundError) else None
    if not name or "." in name:
        return None
    if other := mod_of_module(name):
        return f'add "{other}" to requires in mod.toml'
    if f"{name}.py" in sources:
        return f"a mod imports its own files with a dot: from . import {name}"
    return f'the package "{name}" is not installed'
