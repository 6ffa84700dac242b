"""Sorting a mod's files into entries, patches, and files that are misplaced or misnamed."""

import re
from collections.abc import Collection, Hashable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from cannonade_core.formats.audio_file import SOUND_SUFFIXES, AudioFileError, audio_seconds
from cannonade_core.formats.meshes import MESH_SUFFIXES, read_mesh
from cannonade_core.formats.meshes.data import MeshError
from cannonade_core.loading.errors import Refused
from cannonade_core.loading.files.cache import FileCache
from cannonade_core.loading.files.sources import CODE, MANIFEST, PATCHES
from cannonade_core.loading.files.toml_document import Document, Severity
from cannonade_core.loading.wording import ID, ID_RULE, as_id, listed
from cannonade_core.sim.values.problem import Problem
from cannonade_core.spelling import closest, suggestion

_BARE_ASSETS = {"sounds": SOUND_SUFFIXES, "models": MESH_SUFFIXES}
"""The files that are entries by themselves. Of two with one name, the earlier suffix counts."""
_READERS = {"sounds": audio_seconds, "models": read_mesh}
_OTHER_FORMATS = {
    "sounds": ("aiff", "m4a", "aac", "wma", "mid"),
    "models": ("fbx", "stl", "dae", "ply", "3ds"),
}
_NOT_TOML = ("json", "yaml", "yml", "ini", "tml", "tom", "tmol", "tres", "cfg", "")
_TOOLS_FILES = (
    MANIFEST,
    *(f"{tool}.toml" for tool in ("pyproject", "ruff", "taplo", "tombi", "uv")),
)
_TOOLS_FOLDERS = ("tests", "build", "dist", "docs")

FileId = tuple[str, str]
"""A mod, and a path in it."""


class ModFiles(NamedTuple):
    """A mod's id and its files."""

    id: str
    cache: FileCache


class Address(NamedTuple):
    """An entry's folder and full id."""

    kind: str
    id: str

    @property
    def mod(self) -> str:
        """The mod that holds the entry."""
        return self.id.partition(":")[0]


class EntryFile(NamedTuple):
    """An entry's own file, and the bare asset of the same name that lies beside it."""

    document: Document
    beside: Document | None = None


class PatchFile(NamedTuple):
    """A patch's file, and the entry that its path names. One with no target has `select`."""

    document: Document
    target: Address | None


@dataclass
class FileIndex:
    """The data files of all mods, in load order."""

    kinds: Collection[str]
    entries: dict[Address, EntryFile] = field(default_factory=dict)
    patches: list[PatchFile] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    _addresses: dict[str, Address] = field(default_factory=dict)
    _goes_by_text: bool = False

    def after_edits(self, mod: ModFiles, stamps: Mapping[str, Hashable]) -> "FileIndex | None":
        """Return one mod's index, if nothing but the text of entries has changed since `stamps`."""
        files = mod.cache.files
        if stamps.keys() != files.keys() or not self._is_clean():
            return None
        edited = [path for path, stamp in files.items() if stamp != stamps[path]]
        if edited and (self._goes_by_text or not self._addresses.keys() >= set(edited)):
            return None
        entries = dict(self.entries)
        for path in edited:
            address = self._addresses[path]
            entries[address] = EntryFile(mod.cache.document(mod.id, path), entries[address].beside)
        return replace(self, entries=entries)

    def add(self, mod: ModFiles) -> None:
        """Sort one mod's files, reading those that have changed."""
        files: dict[Address, str] = {}
        assets: dict[Address, str] = {}
        strange_folders: dict[str, str] = {}
        for path in mod.cache.files:
            *folders, file = path.lower().split("/")
            if not folders:
                self._check_root(mod, path)
            elif folders[0] == PATCHES:
                self._add_patch(mod, path, folders[1:], file)
            elif folders[0] not in self.kinds:
                if file.endswith(".toml") and folders[0] not in _TOOLS_FOLDERS:
                    strange_folders.setdefault(path.partition("/")[0], path)
            elif file.rpartition(".")[2] in _BARE_ASSETS.get(folders[0], ()):
                self._add_asset(mod, path, folders[0], assets)
            elif name := self._name_of(mod, path, folders[0]):
                self._add_once(mod, path, Address(folders[0], f"{mod.id}:{name}"), files)
        assets = {a: path for a, path in assets.items() if self._is_usable(mod, path, a.kind)}
        for address in sorted(files.keys() | assets.keys()):
            asset = mod.cache.implied(mod.id, assets[address]) if address in assets else None
            if address in files:
                self._addresses[files[address]] = address
                self.entries[address] = EntryFile(mod.cache.document(mod.id, files[address]), asset)
            elif asset:
                self.entries[address] = EntryFile(asset)
        for folder, path in strange_folders.items():
            self._check_folder(mod, folder, path)

    def extend(self, other: "FileIndex") -> None:
        """Add the files of mods that load later."""
        self.entries |= other.entries
        self.patches += other.patches
        self.problems += other.problems

    def _is_clean(self) -> bool:
        """Whether all was read. A file that was not may be readable now, with the same stamp."""
        files: list[EntryFile | PatchFile] = [*self.entries.values(), *self.patches]
        return not [file for file in files if file.document.problems]

    def _add_once(
        self, mod: ModFiles, path: str, address: Address, taken: dict[Address, str]
    ) -> None:
        if taken.setdefault(address, path) != path:
            message = f"{taken[address]} has the same name, and is the one that counts"
            self._report(mod, path, "duplicate-id", message, "rename one of them")

    def _add_asset(self, mod: ModFiles, path: str, kind: str, taken: dict[Address, str]) -> None:
        file = path.rpartition("/")[2].lower()
        name, _, suffix = file.rpartition(".")
        if ID.fullmatch(name):
            # Files in different folders may share a name when entries give their paths.
            address, rank = Address(kind, f"{mod.id}:{name}"), _BARE_ASSETS[kind].index
            if rank(suffix) < rank(taken.setdefault(address, path).rpartition(".")[2].lower()):
                taken[address] = path
            return
        self._goes_by_text = True
        others = (f for f in mod.cache.files if f.endswith(".toml"))
        if not any(file in mod.cache.document(mod.id, other).text.lower() for other in others):
            hint = f"rename it to {as_id(name)}.{suffix}"
            message = f"nothing uses this file, and its name is no id: an id is {ID_RULE}"
            self._report(mod, path, "bad-id", message, hint, "warning")

    def _is_usable(self, mod: ModFiles, path: str, kind: str) -> bool:
        """Whether a bare asset counts. Any but a WAV or a GLB may be just an artist's source.

        One that a save has broken still counts, so that its last good version stays in play.
        """
        if path.lower().endswith(f".{_BARE_ASSETS[kind][0]}") or path in mod.cache.readable:
            return True
        try:
            mod.cache.asset(path).parsed(_READERS[kind])
        except Refused as refusal:
            cause, hint = refusal.problems[0].message, refusal.problems[0].hint
        except AudioFileError as error:
            cause, hint = f"it {error}", "export it again, as a WAV or an Ogg Vorbis file"
        except MeshError as error:
            cause, _, hint = str(error).partition("\n")
        else:
            mod.cache.readable.add(path)
            return True
        self._report(mod, path, "unread-file", f"this file is left out: {cause}", hint, "warning")
        return False

    def _add_patch(self, mod: ModFiles, path: str, folders: list[str], file: str) -> None:
        if not folders:
            if file.endswith(".toml") or self._name_of(mod, path, PATCHES):
                self.patches.append(PatchFile(mod.cache.document(mod.id, path), None))
        elif name := self._name_of(mod, path, PATCHES):
            if len(folders) == 2:
                target = Address(folders[1], f"{folders[0]}:{name}")
                self.patches.append(PatchFile(mod.cache.document(mod.id, path), target))
                return
            kind = next((folder for folder in folders if folder in self.kinds), "buildings")
            owner = folders[0] if folders[0] not in self.kinds else "base"
            message = "a patch's path is patches/<mod>/<kind>/<name>.toml"
            hint = f"move it to {PATCHES}/{owner}/{kind}/{file}"
            self._report(mod, path, "misplaced-file", message, hint)

    def _name_of(self, mod: ModFiles, path: str, kind: str) -> str | None:
        """The id that a data file's name gives, or None if it is no data file."""
        file = path.rpartition("/")[2]
        name, _, suffix = file.lower().partition(".")
        if suffix == "toml" and ID.fullmatch(name):
            if path.partition("/")[0] != kind or file != file.lower():
                message = "names of files and folders are in lower case"
                self._report(
                    mod, path, "letter-case", message, f"rename it to {path.lower()}", "warning"
                )
            return name
        if "toml" in suffix.split("."):
            stem = file.lower().partition(".toml")[0]
            code = "misnamed-file" if ID.fullmatch(stem) else "bad-id"
            message = f"a file's name is its id, then .toml, and an id is {ID_RULE}"
            self._report(mod, path, code, message, f"rename it to {as_id(stem)}.toml")
        elif suffix in _OTHER_FORMATS.get(kind, ()):
            message = (
                f"only {listed([f'.{s}' for s in _BARE_ASSETS[kind]])} files are read from {kind}/"
            )
            self._report(mod, path, "unread-file", message, "convert it", "warning")
        elif suffix in _NOT_TOML and name not in ("readme", "license", "licence", "credits"):
            message = f"only TOML files are read from {kind}/"
            self._report(
                mod, path, "unread-file", message, f"save it as {as_id(name)}.toml", "warning"
            )
        return None

    def _check_root(self, mod: ModFiles, file: str) -> None:
        if file.endswith(".toml") and file not in _TOOLS_FILES:
            message = "an entry is read only from the folder of its kind"
            is_entry = looks_like_an_entry(mod.cache.document(mod.id, file).text)
            hint = f"move it to buildings/{file}, or another kind's folder" if is_entry else None
            self._report(mod, file, "unread-file", message, hint, "warning")
        elif file.lower().endswith((".py", ".py.txt")) and CODE not in mod.cache.files:
            message = f"a mod's code starts in {CODE}, and this mod has none"
            hint = f"rename it to {CODE}, or import it from there"
            self._report(mod, file, "unread-file", message, hint, "warning")

    def _check_folder(self, mod: ModFiles, folder: str, example: str) -> None:
        known = [*self.kinds, PATCHES]
        message = f'there is no kind of entry "{folder}", so nothing in that folder is read'
        if best := closest(folder, known):
            self._report(mod, example, "unknown-folder", message, f"rename {folder}/ to {best}/")
        else:
            hint = suggestion(folder, known, "folders")
            self._report(mod, example, "unknown-folder", message, hint, "warning")

    def _report(
        self,
        mod: ModFiles,
        path: str,
        code: str,
        message: str,
        hint: str | None,
        severity: Severity = "error",
    ) -> None:
        self.problems.append(
            Problem(severity, code, message, hint, mod.id, mod.cache.source.show(path))
        )


def is_patch(document: Document) -> bool:
    """Return whether a file is a patch."""
    return document.path.lower().startswith(f"{PATCHES}/")


def looks_like_an_entry(text: str) -> bool:
    """Return whether a TOML text has a key that only an entry would have."""
    return bool(re.search(r"^[ \t]*(extends *=|health *=|\[?behaviours\.)", text, re.MULTILINE))
