"""Where mods lie: the base game, installed packages, and the folders that people put them in."""

import os
import re
import sys
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import replace
from importlib.metadata import entry_points
from pathlib import Path

from cannonade_core import home
from cannonade_core.loading import limits
from cannonade_core.loading.discovery.manifest import ENGINE, Manifest, package_of
from cannonade_core.loading.discovery.mod_info import CODE, Form, FoundMod
from cannonade_core.loading.errors import Refused
from cannonade_core.loading.files.cache import FileCache
from cannonade_core.loading.files.sources import (
    MANIFEST,
    FolderSource,
    ZipSource,
    is_file,
    is_folder,
    is_litter,
    shown,
    stamp_of,
    unreadable,
)
from cannonade_core.loading.files.toml_document import Document
from cannonade_core.loading.merge.layers import Layer
from cannonade_core.loading.merge.merger import Merger
from cannonade_core.loading.schema.field_types import Shapes
from cannonade_core.loading.wording import ID, as_id
from cannonade_core.sim.values.problem import Problem

_MOST_WRAPPERS = 3
_OTHER_ARCHIVES = (".rar", ".7z", ".tar", ".gz", ".tgz", ".xz")


def base_folder() -> Path:
    """The mod `base`: inside the package in a wheel, beside it in a checkout."""
    core = Path(__file__).resolve().parents[2]
    return core / "_data" if (core / "_data").is_dir() else core.parent / "data"


def users_mods() -> Path:
    """The folder of mods in the user's data folder."""
    return home.user_folder() / "mods"


def usual_folders() -> list[Path]:
    """Where mods are looked for unasked."""
    return list(dict.fromkeys((Path.cwd() / "mods", users_mods())))


def is_mod(path: Path) -> bool:
    """Whether a path is one mod, as against a folder of them."""
    return (path.suffix.lower() == ".zip" and not is_folder(path)) or MANIFEST in _names(path)


class Finder:
    """Finds mods, and keeps what it has read of each from one load to the next."""

    def __init__(self) -> None:
        self.problems: list[Problem] = []
        self._installed: dict[str, Path | None] | None = None
        self._caches: dict[Path, tuple[Hashable, FileCache]] = {}
        self._manifests: dict[Path, tuple[Document, Manifest | None, list[Problem]]] = {}
        self._good: dict[Path, tuple[Document, Manifest]] = {}
        self._seen: set[Path] = set()

    def begin(self) -> None:
        """Start a new search, and forget the mods that the last one did not meet."""
        for kept in (self._caches, self._manifests, self._good):
            for path in kept.keys() - self._seen:
                del kept[path]
        self.problems, self._seen = [], set()

    def installed_folders(self) -> dict[str, Path | None]:
        """Each package that an entry point names, and where it lies. None is imported."""
        if self._installed is None:
            modules = sorted(
                {point.value.partition(":")[0] for point in entry_points(group=ENGINE)}
            )
            self._installed = {module: _locate(module.strip()) for module in modules}
        return self._installed

    def installed(self) -> Iterator[FoundMod]:
        """The base game, then the pip plugins."""
        yield self.read(base_folder(), "package")
        for module, folder in self.installed_folders().items():
            if folder is None:
                message = (
                    f'an entry point in the group "{ENGINE}" names {module}, which is no package'
                )
                hint = "install the plugin again, or uninstall it"
                self.problems.append(Problem("error", "bad-entry-point", message, hint))
                continue
            mod = self.read(folder, "package")
            if mod.state != "broken" and module != package_of(mod.id):
                message = f'the code of the mod "{mod.id}" is imported as {package_of(mod.id)}'
                hint = f"rename the package {module} to that"
                mod.problems.append(
                    mod.document.problem(
                        "package-name", message, hint, key=("id",), severity="warning"
                    )
                )
            yield mod

    def within(self, folder: Path, depth: int = 0) -> Iterator[FoundMod]:
        """The mods in a folder of mods."""
        for name in _names(folder, self.problems):
            path = folder / name
            if is_mod(path):
                yield self.read(path)
            elif is_folder(path):
                if _wraps_a_mod(path, _MOST_WRAPPERS - depth):
                    yield from self.within(path, depth + 1)
                elif not depth and (inside := _names(path, self.problems)):
                    self.problems.append(no_manifest(path, inside))
            elif not depth and (problem := _stray(path)):
                self.problems.append(problem)

    def in_named_folder(self, folder: Path) -> list[FoundMod]:
        """The mods in a folder that was named, which may be one mod that lacks its mod.toml."""
        inside = _names(folder, self.problems)
        marks = (CODE, "buildings", "patches", "modes", "models", "sounds", "projectiles")
        is_marked = any(name in marks or name.lower().startswith(MANIFEST) for name in inside)
        if is_marked and not any(is_mod(folder / name) for name in inside):
            self.problems.append(no_manifest(folder, inside))
            return []
        return list(self.within(folder))

    def beside(self, folder: Path) -> Iterator[FoundMod]:
        """The folder mods in a folder that may hold anything else too."""
        for path in (folder / name for name in _names(folder)):
            if path not in self._seen and is_file(path / MANIFEST):
                mod = self.read(path)
                mod.is_spare = True
                yield mod

    def read(self, path: Path, form: Form | None = None) -> FoundMod:
        """One mod. If it cannot be read it is `broken`, and goes by its file's name."""
        self._seen.add(path)
        form = form or ("folder" if is_folder(path) else "zip")
        try:
            cache = self._cache_of(path, form)
            cache.rescan()
            if MANIFEST not in cache.files:
                raise Refused(*cache.source.problems or [no_manifest(path, list(cache.files))])
        except Refused as refusal:
            document = Document("", MANIFEST, shown(path), None)
            return _broken(document, FileCache(FolderSource(path)), form, refusal.problems)
        return self.candidate(cache, form)

    def candidate(self, cache: FileCache, form: Form) -> FoundMod:
        """The mod on a shelf. A mod.toml that has gone bad counts with its last good content."""
        source = cache.source
        known = self._manifests.get(source.path)
        document = cache.document(known[0].mod if known else "", MANIFEST)
        if known is None or known[0] is not document:
            known = self._manifests[source.path] = (document, *_judge(document))
        _, manifest, problems = known
        if manifest:
            self._good[source.path] = (document, manifest)
        elif source.path not in self._good:
            return _broken(document, cache, form, problems)
        document, manifest = self._good[source.path]
        seal = (
            f"sha256:{source.digest}"
            if isinstance(source, ZipSource)
            else os.path.realpath(source.path)
        )
        return FoundMod(manifest, document, cache, form, seal, CODE in cache.files, [*problems])

    def _cache_of(self, path: Path, form: Form) -> FileCache:
        try:
            stamp = stamp_of(path.stat()) if form == "zip" else None
        except OSError as error:
            raise Refused(unreadable(shown(path), error)) from None
        known = self._caches.get(path)
        if known is None or known[0] != stamp:
            try:
                source = ZipSource(path) if form == "zip" else FolderSource(path)
            except Refused as refusal:
                if known is None:
                    raise
                # A zip that is still being written over counts with its last good content.
                self.problems += refusal.problems
                return known[1]
            cache = known[1] if known else FileCache(source)
            cache.source = source
            known = self._caches[path] = (stamp, cache)
        return known[1]


def no_manifest(path: Path, inside: list[str]) -> Problem:
    """The problem of something that was meant as a mod and has no mod.toml."""
    near = re.compile(r"(.*/)?(mod\.toml.*|mods?\.(t\w+|json)|manifest\.toml)", re.IGNORECASE)
    if misnamed := next(filter(near.fullmatch, inside), None):
        message = f"a mod's manifest must be named {MANIFEST}"
        hint = f'rename "{misnamed.rpartition("/")[2]}" to "{MANIFEST}"'
        return Problem("error", "misnamed-file", message, hint, file=shown(path / misnamed))
    hint = f"add {MANIFEST}, with these two lines:\n{_two_lines(path)}"
    return Problem("error", "no-manifest", f"this has no {MANIFEST}", hint, file=shown(path))


def _stray(path: Path) -> Problem | None:
    """The problem of a file that lies loose among the mods, unless it is only a read-me."""
    suffix = path.suffix.lower()
    if suffix in _OTHER_ARCHIVES:
        message, hint = "a mod must be a folder or a zip", "unpack it here"
        return Problem("error", "not-a-mod", message, hint, file=shown(path))
    if suffix not in (".py", ".toml"):
        return None
    folder = as_id(path.stem)
    place = {".py": CODE}.get(
        suffix, path.name if path.name == MANIFEST else f"buildings/{path.name}"
    )
    hint = f"move it to {folder}/{place}"
    if path.name != MANIFEST:
        hint += f", and add {folder}/{MANIFEST} with these two lines:\n{_two_lines(path)}"
    return Problem("error", "no-manifest", "a mod is a folder of its own", hint, file=shown(path))


def _two_lines(path: Path) -> str:
    return f'id = "{as_id(path.stem).removeprefix(package_of(""))}"\nversion = "1.0.0"'


def _judge(document: Document) -> tuple[Manifest | None, list[Problem]]:
    data = document.data
    if data is None:
        return None, document.problems
    if isinstance(data.get("id"), str) and ID.fullmatch(data["id"]):
        document.mod = data["id"]
    problems = [replace(problem, mod=document.mod or None) for problem in document.problems]
    if type(data.get("format")) is int and data["format"] > limits.FORMAT:
        message = f"this mod is in format {data['format']}; this game reads up to {limits.FORMAT}"
        hint = "update Cannonade"
        return None, [
            document.problem("newer-format", message, hint, key=("format",), at_value=True)
        ]
    merge = Merger(Shapes())
    manifest = merge.model(Manifest, [Layer(data, document, ())], MANIFEST)
    return manifest, problems + [mistake.problem() for mistake in merge.trace.mistakes]


def _broken(
    document: Document, cache: FileCache, form: Form, problems: Iterable[Problem]
) -> FoundMod:
    guess = document.mod or as_id(cache.source.path.stem).removeprefix(package_of(""))
    manifest = Manifest.model_construct(id=guess, version="?")
    seal = os.path.realpath(cache.source.path)
    return FoundMod(
        manifest, document, cache, form, seal, CODE in cache.files, [*problems], state="broken"
    )


def _wraps_a_mod(folder: Path, depth: int) -> bool:
    inside = (folder / name for name in _names(folder))
    return depth > 0 and any(MANIFEST in _names(p) or _wraps_a_mod(p, depth - 1) for p in inside)


def _names(folder: Path, problems: list[Problem] | None = None) -> list[str]:
    try:
        return sorted(path.name for path in folder.iterdir() if not is_litter(path.name))
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        if problems is not None:
            problems.append(unreadable(shown(folder), error))
        return []


def _locate(module: str) -> Path | None:
    """A package's folder. `importlib.util.find_spec` would answer from `sys.modules`."""
    top, *inner = module.split(".")
    for finder in sys.meta_path:
        spec = finder.find_spec(top, None) if hasattr(finder, "find_spec") else None
        if spec and spec.submodule_search_locations:
            return Path(next(iter(spec.submodule_search_locations)), *inner)
    return None
