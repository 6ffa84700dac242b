"""Loading data that came from elsewhere, such as a recording, with the code that runs here."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from cannonade_core.loading.bundle import Bundle, BundledMod
from cannonade_core.loading.content import Content
from cannonade_core.loading.discovery.finder import Finder
from cannonade_core.loading.discovery.load_order import ModSet
from cannonade_core.loading.discovery.mod_info import FoundMod
from cannonade_core.loading.errors import Refused
from cannonade_core.loading.files.cache import FileCache
from cannonade_core.loading.files.sources import MANIFEST, MemorySource
from cannonade_core.loading.pipeline import Pipeline
from cannonade_core.loading.plugins.load_guard import LoadGuard
from cannonade_core.loading.plugins.registry import Plugin, PluginCache
from cannonade_core.loading.unbundling import as_found
from cannonade_core.sim.values.problem import Problem

_ADVICE = {
    "disabled": "run `cannonade mods enable {}`",
    "untrusted": "if you trust its author, run `cannonade mods trust {}`",
    "broken": "it is installed, but does not load: see `cannonade validate`",
    "blocked": "it is installed, but does not load: see `cannonade validate`",
}


def portable(content: Content) -> Bundle:
    """Return the data that is in play, with no code and no path of this machine."""
    bundle = content.bundle(code=False)
    mods = tuple(replace(mod, path=mod.id) for mod in bundle.mods)
    return replace(bundle, engine_digest="", mods=mods)


class ForeignLoader:
    """Loads bundles one after another, reading again only the files that differ.

    It imports nothing. A bundled mod that had code gets the code that the mod of its id has in
    `local`, whatever its version, so a bundle can neither bring code nor turn any on.
    """

    def __init__(self, local: Content) -> None:
        self._local = local
        self._pipeline = Pipeline(_LocalPlugins(local._valid.registry.plugins))
        self._finder = Finder()
        self._caches: dict[str, FileCache] = {}

    def load(self, bundle: Bundle) -> Content:
        """Return a bundle's content. Raises `Refused` if a mod cannot load, or lacks its code.

        Where the code here refuses an entry, the local entry of that id stands in for it.
        """
        mod_set = ModSet([self._found(mod) for mod in bundle.mods])
        if missing := list(self._missing_code(mod_set.found)):
            raise Refused(*missing)
        unread = [problem for mod in mod_set.found for problem in mod.problems]
        content = self._pipeline.run(mod_set, unread, lambda share, label: None)
        if any(mod.state != "loaded" for mod in content.mods):
            raise Refused(*content.problems)
        return content if content.ok else self._mended(content)

    def _found(self, mod: BundledMod) -> FoundMod:
        if MANIFEST not in mod.files:
            raise Refused(Problem("error", "no-manifest", f'"{mod.id}" has no {MANIFEST}'))
        source = MemorySource(Path(mod.id), mod.files)
        cache = self._caches.setdefault(mod.id, FileCache(source))
        cache.source = source
        found = as_found(mod, cache, self._finder)
        found.has_code = mod.code_digest is not None
        return found

    def _missing_code(self, mods: Iterable[FoundMod]) -> Iterator[Problem]:
        states: dict[str, str] = {mod.id: mod.state for mod in self._local.mods}
        for mod in mods:
            if mod.has_code and mod.id not in self._local._valid.registry.plugins:
                message = f'this needs the Python of the mod "{mod.id}" {mod.manifest.version}'
                advice = _ADVICE.get(states.get(mod.id, ""), "install that mod, and trust it")
                yield Problem("error", "needs-code", message, advice.format(mod.id))

    def _mended(self, content: Content) -> Content:
        ids, local = {mod.id for mod in content.mods}, self._local.catalog
        entries = {
            kind: {name: entry for name, entry in held.items() if name.partition(":")[0] in ids}
            for kind, held in local.entries.items()
        }
        return replace(content, catalog=content.catalog._retaining(replace(local, entries=entries)))


class _LocalPlugins(PluginCache):
    """Hands out code that is already running, and leaves `sys.modules` alone."""

    def __init__(self, plugins: Mapping[str, Plugin]) -> None:
        super().__init__(LoadGuard())
        self._running = plugins

    def load(self, mod: FoundMod, declared: Iterable[str]) -> tuple[Plugin | None, list[Problem]]:
        return self._running.get(mod.id), []

    def keep_only(self, mods: Sequence[FoundMod]) -> None:
        pass
