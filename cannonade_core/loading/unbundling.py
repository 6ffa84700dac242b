"""Building Content again from a Bundle, in another process or on another machine."""

from collections.abc import Iterator
from pathlib import Path

from cannonade_core.loading.bundle import Bundle, BundledMod, engine_digest
from cannonade_core.loading.content import Content
from cannonade_core.loading.discovery.finder import Finder, usual_folders
from cannonade_core.loading.discovery.load_order import ModSet
from cannonade_core.loading.discovery.mod_info import FoundMod
from cannonade_core.loading.discovery.settings import Unfit, find_setting
from cannonade_core.loading.errors import Refused
from cannonade_core.loading.files.cache import FileCache
from cannonade_core.loading.files.sources import MemorySource
from cannonade_core.loading.pipeline import Pipeline
from cannonade_core.loading.plugins.importer import digest_of, sources_of
from cannonade_core.sim.values.problem import Problem


def unbundle(bundle: Bundle) -> Content:
    """The content that was bundled. Raises `Refused` if the code here is not the sender's."""
    if bundle.engine_digest != engine_digest():
        raise _differs("the engine")
    mod_set = ModSet(map(_unpack, bundle.mods))
    content = Pipeline().run(mod_set, (), lambda share, label: None)
    if any(mod.state != "loaded" for mod in content.mods):
        raise Refused(*content.problems)
    return content


def _unpack(mod: BundledMod) -> FoundMod:
    path, files = Path(mod.path), dict(mod.files)
    if mod.code_digest:
        # Code with the sender's digest is the very code that the sender trusted.
        matching = (s for s in _local_copies(mod) if digest_of(sources_of(s)) == mod.code_digest)
        local = next(matching, None)
        if local is None:
            raise _differs(f'the mod "{mod.id}"')
        path, files = local.source.path, files | sources_of(local)
    return as_found(mod, FileCache(MemorySource(path, files)), Finder())


def as_found(mod: BundledMod, cache: FileCache, finder: Finder) -> FoundMod:
    """Return a bundled mod as a search would have found it. `cache` has its files."""
    cache.rescan()
    found = finder.from_cache(cache, "package")
    try:
        declared = {found.id: found.manifest.settings}
        found.chosen = {
            name: find_setting(declared, found.id, name).checked(value, f"{found.id}.{name}")
            for name, value in mod.settings.items()
        }
    except Unfit as unfit:
        raise Refused(Problem("error", *unfit.message, mod=found.id)) from None
    return found


def _local_copies(mod: BundledMod) -> Iterator[FileCache]:
    finder = Finder()
    yield finder.read(Path(mod.path)).cache
    yield from (found.cache for found in finder.installed() if found.id == mod.id)
    for folder in usual_folders():
        yield from (found.cache for found in finder.within(folder) if found.id == mod.id)


def _differs(what: str) -> Refused:
    message = f"this worker lacks the code of {what}, or has another version of it"
    return Refused(
        Problem("error", "code-differs", message, "install the same version on every worker")
    )
