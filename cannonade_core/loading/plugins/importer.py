"""A mod's Python as the package `cannonade_<id>`, always from the source that was read.

Python's own import would run a stale .pyc after a quick edit, and needs the mod on `sys.path`,
where its `random.py` would hide the standard library's.
"""

import codecs
import hashlib
import importlib
import importlib.abc
import importlib.util
import linecache
import re
import sys
from collections.abc import Mapping, Sequence
from functools import lru_cache
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import CodeType, ModuleType

from cannonade_core.loading.discovery.manifest import PACKAGE_PREFIX, mod_of_module
from cannonade_core.loading.discovery.mod_info import CODE
from cannonade_core.loading.files.cache import FileCache

_NOT_CODE = ("tests/", "build/", "dist/")
_IMPORT = re.compile(
    rb"^[ \t]*(?:from|import)[ \t]+(%s\w+)" % PACKAGE_PREFIX.encode(), re.MULTILINE
)
_STAMP = "__cannonade_stamp__"


def sources_of(cache: FileCache) -> dict[str, bytes]:
    """The Python files of a mod. Raises `Refused`."""
    files = (f for f in cache.files if f.endswith(".py") and not f.startswith(_NOT_CODE))
    return {file: _without_utf_16(cache.content(file)) for file in files}


def digest_of(sources: Mapping[str, bytes]) -> str:
    """Equal for equal code, whichever line endings a checkout gave it."""
    digest = hashlib.sha256()
    for file, source in sorted(sources.items()):
        digest.update(file.encode(errors="replace") + b"\0")
        digest.update(hashlib.sha256(source.replace(b"\r\n", b"\n")).digest())
    return digest.hexdigest()


def imported_mods(sources: Mapping[str, bytes]) -> set[str]:
    """The mods whose code these files import."""
    packages = {package for source in sources.values() for package in _packages_in(source)}
    return {mod for package in packages if (mod := mod_of_module(package))}


def import_package(
    package: str, root: Path, sources: Mapping[str, bytes], upon: Sequence[ModuleType]
) -> ModuleType:
    """Import a mod's code, unless this process already runs it, built upon those very modules.

    Raises whatever the code raises, and then leaves `sys.modules` as it was.
    """
    stamp = (root, digest_of(sources), tuple(upon))
    module = running(package)
    # A program that imported an installed plugin by itself must get the same classes from us.
    is_same_place = getattr(module, "__file__", None) == str(root / CODE)
    if module and is_same_place and vars(module).setdefault(_STAMP, stamp) == stamp:
        return module
    if _SubmoduleFinder not in sys.meta_path:
        sys.meta_path.insert(0, _SubmoduleFinder)
    before = swap_modules(package, {})
    try:
        loader = _Sources(root, sources)
        module = importlib.util.module_from_spec(loader.spec(package, CODE))
        sys.modules[package] = module
        loader.exec_module(module)
    except BaseException:
        swap_modules(package, before)
        raise
    setattr(module, _STAMP, stamp)
    return module


def running(package: str) -> ModuleType | None:
    """What an import of the package would give now."""
    return sys.modules.get(package)


def modules_of(package: str) -> dict[str, ModuleType]:
    """A package and its submodules, as far as they have been imported."""
    inside = package + "."
    return {n: m for n, m in sys.modules.copy().items() if n == package or n.startswith(inside)}


def swap_modules(package: str, modules: Mapping[str, ModuleType]) -> dict[str, ModuleType]:
    """Put other modules in a package's place, and give back those that were there."""
    before = modules_of(package)
    for name in before:
        del sys.modules[name]
    sys.modules.update(modules)
    return before


class _Sources(importlib.abc.Loader):
    """Serves the modules of one version of one mod."""

    def __init__(self, root: Path, sources: Mapping[str, bytes]) -> None:
        self._root = root
        self._sources = sources

    def find(self, name: str) -> ModuleSpec | None:
        stem = name.partition(".")[2].replace(".", "/")
        for file in (f"{stem}/{CODE}", f"{stem}.py"):
            if file in self._sources:
                return self.spec(name, file)
        is_folder = any(file.startswith(f"{stem}/") for file in self._sources)
        return self.spec(name, f"{stem}/{CODE}") if is_folder else None

    def spec(self, name: str, file: str) -> ModuleSpec:
        path = self._root / file
        spec = ModuleSpec(name, self, origin=str(path), loader_state=file)
        spec.has_location = True
        if path.name == CODE:
            spec.submodule_search_locations = [str(path.parent)]
        return spec

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__ and module.__file__
        source = self._sources.get(module.__spec__.loader_state, b"")
        # Tracebacks show the code that runs, also from a zip or after a save that went wrong.
        lines = source.decode("utf-8-sig", errors="replace").splitlines(keepends=True)
        linecache.cache[module.__file__] = (len(source), None, lines, module.__file__)
        exec(_compiled(source, module.__file__), vars(module))


class _SubmoduleFinder:
    """Hands the import of a submodule to the loader of its package, so it holds no state."""

    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        package, dot, _ = name.partition(".")
        loader = getattr(sys.modules.get(package), "__loader__", None) if dot else None
        return loader.find(name) if isinstance(loader, _Sources) else None


def _without_utf_16(source: bytes) -> bytes:
    """Python cannot read what Windows PowerShell writes and Notepad calls Unicode."""
    is_utf_16 = source.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return source.decode("utf-16", errors="replace").encode() if is_utf_16 else source


# One edit imports a whole mod again, with those that require it, and most files are unchanged.
@lru_cache(maxsize=256)
def _compiled(source: bytes, file: str) -> CodeType:
    return compile(source, file, "exec", dont_inherit=True)


@lru_cache(maxsize=256)
def _packages_in(source: bytes) -> frozenset[str]:
    return frozenset(name.decode() for name in _IMPORT.findall(source))
