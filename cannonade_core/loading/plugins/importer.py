"""Importing a mod's Python as the package `cannonade_<id>`, from the bytes that were read.

Python's own import would run a stale .pyc after a quick edit, and needs the mod on `sys.path`,
where its `random.py` would hide the standard library's.
"""

import hashlib
import importlib
import importlib.abc
import importlib.util
import linecache
import re
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from importlib.machinery import ModuleSpec, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType

from cannonade_core.formats.text import decode
from cannonade_core.loading.discovery.manifest import PACKAGE_PREFIX, mod_of_module
from cannonade_core.loading.files.cache import FileCache
from cannonade_core.loading.files.sources import CODE, TOOL_FOLDERS, is_settled

_IMPORT = re.compile(
    rb"^[ \t]*(?:from|import)[ \t]+(%s\w+)" % PACKAGE_PREFIX.encode(), re.MULTILINE
)
_STAMP = "__cannonade_stamp__"


def sources_of(cache: FileCache) -> dict[str, bytes]:
    """The Python files of a mod. Raises `Refused`."""
    files = (f for f in cache.files if f.endswith(".py") and not f.startswith(TOOL_FOLDERS))
    return {file: _without_utf_16(cache.content(file)) for file in files}


def digest_of(sources: Mapping[str, bytes]) -> str:
    """Return a hash of some Python files that ignores their line endings."""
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
    package: str,
    root: Path,
    sources: Mapping[str, bytes],
    upon: Sequence[ModuleType],
    *,
    is_installed: bool,
) -> ModuleType:
    """Import a mod's code, unless this process already runs that code on the modules `upon`.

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
        loader = _Sources(root, sources, is_installed)
        module = importlib.util.module_from_spec(loader.spec(package, CODE))
        sys.modules[package] = module
        loader.exec_module(module)
    except BaseException:
        swap_modules(package, before)
        raise
    setattr(module, _STAMP, stamp)
    return module


def running(package: str) -> ModuleType | None:
    """Return the package if it is imported."""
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

    def __init__(self, root: Path, sources: Mapping[str, bytes], is_installed: bool) -> None:
        self._root = root
        self._is_installed = is_installed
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
        code = (
            _pythons_own(module.__name__, module.__file__, source) if self._is_installed else None
        )
        exec(code or _compiled(source, module.__file__), vars(module))


class _SubmoduleFinder:
    """Hands the import of a submodule to the loader of its package, so it holds no state."""

    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        package, dot, _ = name.partition(".")
        loader = getattr(sys.modules.get(package), "__loader__", None) if dot else None
        return loader.find(name) if isinstance(loader, _Sources) else None


@lru_cache(maxsize=256)
def _without_utf_16(source: bytes) -> bytes:
    """Convert UTF-16, which Windows tools write and Python cannot read, to UTF-8."""
    decoded = decode(source) if b"\0" in source else None
    is_wide = decoded is not None and decoded.encoding.startswith(("utf_16", "utf_32"))
    return decoded.text.encode() if decoded and is_wide else source


def _pythons_own(name: str, file: str, source: bytes) -> CodeType | None:
    """Return an installed file's code by way of Python's cache of bytecode, if that is safe.

    That cache goes by the second and the size, so it could miss a save of a moment ago.
    """
    with suppress(OSError):
        if is_settled(Path(file).stat()) and Path(file).read_bytes() == source:
            return SourceFileLoader(name, file).get_code(name)
    return None


# One edit imports a whole mod again, with those that require it, and most files are unchanged.
@lru_cache(maxsize=256)
def _compiled(source: bytes, file: str) -> CodeType:
    return compile(source, file, "exec", dont_inherit=True)


@lru_cache(maxsize=256)
def _packages_in(source: bytes) -> frozenset[str]:
    return frozenset(name.decode() for name in _IMPORT.findall(source))
