"""Finding mods: the base game, installed packages, and folders of mods."""

import sys
from collections.abc import Hashable, Iterable, Iterator
from importlib.metadata import entry_points
from pathlib import Path

from packaging.version import Version

from cannonade_core import home
from cannonade_core.loading.discovery.icon import read_icon
from cannonade_core.loading.discovery.manifest import ENGINE, Manifest, package_of, read_manifest
from cannonade_core.loading.discovery.mod_info import Form, FoundMod
from cannonade_core.loading.discovery.not_mods import loose_file, no_manifest
from cannonade_core.loading.discovery.trust import folder_identity
from cannonade_core.loading.errors import Refused
from cannonade_core.loading.files.cache import FileCache
from cannonade_core.loading.files.litter import is_litter, transfer_damage
from cannonade_core.loading.files.sources import (
    CODE,
    MANIFEST,
    FolderSource,
    ZipSource,
    is_file,
    is_folder,
    shown,
    stamp_of,
    unreadable,
)
from cannonade_core.loading.files.toml_document import Document
from cannonade_core.loading.wording import as_id
from cannonade_core.sim.values.problem import Problem

_MOST_WRAPPERS = 3


def base_folder() -> Path:
    """The mod `base`: inside the package in a wheel, beside it in a checkout."""
    core = Path(__file__).resolve().parents[2]
    return core / "_data" if (core / "_data").is_dir() else core.parent / "data"


def users_mods() -> Path:
    """The folder of mods in the user's data folder."""
    return home.user_folder() / "mods"


def usual_folders() -> list[Path]:
    """Return the folders that are searched for mods without being named."""
    return list(dict.fromkeys((Path.cwd() / "mods", users_mods())))


def is_mod(path: Path) -> bool:
    """Whether a path is one mod, and not a folder of mods."""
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
        """Start a new search, and forget the mods that the last one did not find."""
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

    def within(self, folder: Path) -> list[FoundMod]:
        """Return the mods in a folder of mods. Of those with one id, the newest comes first."""
        return _newest_first(self._search(folder, 0))

    def _search(self, folder: Path, depth: int) -> Iterator[FoundMod]:
        for name in _names(folder, self.problems):
            path = folder / name
            if is_mod(path):
                yield self.read(path)
            elif is_folder(path):
                if _wraps_a_mod(path, _MOST_WRAPPERS - depth):
                    yield from self._search(path, depth + 1)
                elif not depth:
                    self._report_no_manifest(path)
            elif not depth and (problem := loose_file(path)):
                self.problems.append(problem)

    def _report_no_manifest(self, folder: Path) -> None:
        causes: list[Problem] = []
        inside = _names(folder, causes)
        self.problems += causes or ([no_manifest(folder, inside)] if inside else [])

    def in_named_folder(self, folder: Path) -> list[FoundMod]:
        """The mods in a folder that was named, which may be one mod that lacks its mod.toml."""
        inside = _names(folder)
        marks = (CODE, "buildings", "patches", "modes", "models", "sounds", "projectiles")
        is_marked = any(name in marks or name.lower().startswith(MANIFEST) for name in inside)
        if is_marked and not any(is_mod(folder / name) for name in inside):
            self._report_no_manifest(folder)
            return []
        return self.within(folder)

    def beside(self, folder: Path) -> list[FoundMod]:
        """Return the folder mods in a folder that may hold anything else too, as spares."""
        paths = [folder / name for name in _names(folder)]
        mods = [self.read(p) for p in paths if p not in self._seen and is_file(p / MANIFEST)]
        for mod in mods:
            mod.is_spare = True
        return _newest_first(mods)

    def read(self, path: Path, form: Form | None = None) -> FoundMod:
        """One mod. If it cannot be read it is `broken`, and its file's name is its id."""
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
        return self.from_cache(cache, form)

    def from_cache(self, cache: FileCache, form: Form) -> FoundMod:
        """Return the mod with these files. A mod.toml with an error keeps its last good content."""
        source = cache.source
        known = self._manifests.get(source.path)
        document = cache.document(known[0].mod if known else "", MANIFEST)
        if known is None or known[0] is not document:
            known = self._manifests[source.path] = (document, *read_manifest(document))
        _, manifest, problems = known
        if manifest:
            self._good[source.path] = (document, manifest)
        elif source.path not in self._good:
            return _broken(document, cache, form, problems)
        document, manifest = self._good[source.path]
        identity = (
            f"sha256:{source.digest}"
            if isinstance(source, ZipSource)
            else folder_identity(source.path)
        )
        icon, warnings = read_icon(manifest, document, cache)
        problems = [*problems, *warnings]
        return FoundMod(
            manifest, document, cache, form, identity, CODE in cache.files, problems, icon=icon
        )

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


def _broken(
    document: Document, cache: FileCache, form: Form, problems: Iterable[Problem]
) -> FoundMod:
    guess = document.mod or as_id(cache.source.path.stem).removeprefix(package_of(""))
    manifest = Manifest.model_construct(id=guess, version="?")
    identity = folder_identity(cache.source.path)
    return FoundMod(
        manifest, document, cache, form, identity, CODE in cache.files, [*problems], state="broken"
    )


def _newest_first(mods: Iterable[FoundMod]) -> list[FoundMod]:
    def version(mod: FoundMod) -> Version:
        return Version("0" if mod.state == "broken" else mod.manifest.version)

    return sorted(sorted(mods, key=version, reverse=True), key=lambda mod: mod.id)


def _wraps_a_mod(folder: Path, depth: int) -> bool:
    inside = (folder / name for name in _names(folder))
    return depth > 0 and any(is_mod(p) or _wraps_a_mod(p, depth - 1) for p in inside)


def _names(folder: Path, problems: list[Problem] | None = None) -> list[str]:
    """List a folder without its litter. What cannot be listed is added to `problems`."""
    problems = [] if problems is None else problems
    try:
        names = sorted(path.name for path in folder.iterdir())
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        problems.append(unreadable(shown(folder), error))
        return []
    damaged = {name: damage for name in names if (damage := transfer_damage(name))}
    # A badly unpacked zip damages every name in the same way, which is said once.
    first = {damage: name for name, damage in reversed(damaged.items())}
    problems += [Problem("error", *damage, file=shown(folder / n)) for damage, n in first.items()]
    return [name for name in names if name not in damaged and not is_litter(name)]


def _locate(module: str) -> Path | None:
    """A package's folder. `importlib.util.find_spec` would answer from `sys.modules`."""
    top, *inner = module.split(".")
    for finder in sys.meta_path:
        spec = finder.find_spec(top, None) if hasattr(finder, "find_spec") else None
        if spec and spec.submodule_search_locations:
            return Path(next(iter(spec.submodule_search_locations)), *inner)
    return None
