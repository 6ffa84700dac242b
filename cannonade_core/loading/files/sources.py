"""The files of one mod, read from a folder, a zip or memory."""

import contextlib
import hashlib
import io
import os
import re
import stat
import time
import zipfile
from collections.abc import Collection, Hashable, Mapping
from pathlib import Path, PurePosixPath

from cannonade_core.home import reason_of
from cannonade_core.loading import limits
from cannonade_core.loading.errors import Refused
from cannonade_core.loading.files.litter import is_litter, lfs_pointer, transfer_damage
from cannonade_core.loading.wording import Message
from cannonade_core.sim.values.problem import Problem

MANIFEST = "mod.toml"
CODE = "__init__.py"
PATCHES = "patches"
TOOL_FOLDERS = ("tests/", "build/", "dist/")
"""Folders in a mod that belong to its author's tools, and are not loaded."""

_NO_TEXT = re.compile("[\ud800-\udfff]")
# FAT keeps times to 2 s, so a file this young can change again and look the same.
_SETTLED_NS = 2_500_000_000
_UTF_8_FLAG = 0x800
_MOST_NESTED_ZIPS = 2


def is_folder(path: Path) -> bool:
    """Like `Path.is_dir`, but False where that raises `PermissionError`."""
    return os.path.isdir(path)  # noqa: PTH112


def is_file(path: Path) -> bool:
    """Like `Path.is_file`, but False where that raises `PermissionError`."""
    return os.path.isfile(path)  # noqa: PTH113


def is_settled(status: os.stat_result) -> bool:
    """Return whether a file is old enough that another save would give it another time."""
    return not 0 <= time.time_ns() - status.st_mtime_ns < _SETTLED_NS


def stamp_of(status: os.stat_result) -> Hashable:
    """Return a value that compares equal to a later one only if the file is unchanged."""
    if not is_settled(status):
        return object()
    return (status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino)


def shown(path: Path) -> str:
    """Return a path for a message: relative to the current folder, if it is inside that."""
    try:
        return path.relative_to(Path.cwd()).as_posix()
    except (ValueError, OSError):
        return path.as_posix()


def unreadable(file: str, error: Exception) -> Problem:
    """Return the problem for a file that could not be read."""
    return Problem("error", "unreadable", f"cannot be read: {reason_of(error)}", file=file)


class FileSource:
    """Where a mod's files are read from. Paths start at its root and have forward slashes."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.problems: list[Problem] = []
        self._shown = shown(path)

    def scan(self) -> dict[str, Hashable]:
        """Each file with a stamp that changes when it does. Raises `Refused` past a limit."""
        raise NotImplementedError

    def read(self, file: str, most: int) -> bytes:
        """Up to `most` bytes of a file. Raises `Refused` if it cannot be read."""
        raise NotImplementedError

    def show(self, file: str) -> str:
        """Return a file's path for a message."""
        return file if self._shown == "." else f"{self._shown}/{file}"

    def _check_limits(self, files: int, size: int) -> None:
        if files > limits.MOD_FILES:
            message = f"a mod may hold at most {limits.MOD_FILES:,} files"
            raise Refused(Problem("error", "too-many-files", message, file=self._shown))
        if size > limits.MOD_BYTES:
            message = f"a mod may hold at most {limits.MOD_BYTES // limits.MIB} MiB, unpacked"
            raise Refused(Problem("error", "mod-too-large", message, file=self._shown))


class FolderSource(FileSource):
    """A folder on disk. Links are followed only while they stay inside it."""

    _listed: Collection[str] = ()
    """The files of the last scan, whose names need no second look."""

    def scan(self) -> dict[str, Hashable]:
        self.problems = []
        files: dict[str, Hashable] = {}
        size = 0
        root = os.path.realpath(self.path)
        pending = [("", root)]
        while pending:
            prefix, folder = pending.pop()
            for child in self._children(prefix, folder):
                file = prefix + child.name
                try:
                    status = child.stat()
                except FileNotFoundError:
                    if child.is_symlink():
                        self._report(file, "unreadable", "this link leads nowhere")
                    continue
                except OSError as error:
                    self.problems.append(unreadable(self.show(file), error))
                    continue
                is_regular = stat.S_ISREG(status.st_mode)
                may_be_link = child.is_symlink() or not is_regular
                if may_be_link and self._is_refused_link(child, status, file, root):
                    continue
                if not file.isascii() and _NO_TEXT.search(file):
                    self._report(file, "unreadable", "this file's name is not UTF-8", "rename it")
                elif is_regular:
                    files[file] = stamp_of(status)
                    size += status.st_size
                elif stat.S_ISDIR(status.st_mode):
                    pending.append((file + "/", child.path))
                else:
                    self._report(file, "unreadable", "this is not an ordinary file")
                if len(files) > limits.MOD_FILES or size > limits.MOD_BYTES:
                    self._check_limits(len(files), size)
        self._listed = files
        return files

    def read(self, file: str, most: int) -> bytes:
        try:
            with (self.path / file).open("rb") as stream:
                return stream.read(min(most, os.fstat(stream.fileno()).st_size))
        except OSError as error:
            raise Refused(unreadable(self.show(file), error)) from None

    def _children(self, prefix: str, folder: str) -> list[os.DirEntry[str]]:
        try:
            with os.scandir(folder) as children:
                listed = list(children)
        except OSError as error:
            self.problems.append(unreadable(self.show(prefix), error))
            return []
        found = []
        for child in listed:
            if prefix + child.name in self._listed:
                found.append(child)
            elif damage := transfer_damage(child.name):
                self._report(prefix + child.name, *damage)
            elif not is_litter(child.name):
                found.append(child)
        is_virtual_environment = prefix and any(child.name == "pyvenv.cfg" for child in found)
        return [] if is_virtual_environment else found

    def _is_refused_link(
        self, child: os.DirEntry[str], status: os.stat_result, file: str, root: str
    ) -> bool:
        is_directory = stat.S_ISDIR(status.st_mode)
        # A junction on Windows is a folder that does not call itself a link.
        if not (child.is_symlink() or (is_directory and os.name == "nt")):
            return False
        target = Path(os.path.realpath(child.path))
        if not target.is_relative_to(root):
            hint = "copy the file into the mod"
            self._report(file, "outside-mod", "this link leads out of the mod", hint)
            return True
        if is_directory and target != Path(child.path):
            self._report(file, "unreadable", "a link to a folder is not followed inside a mod")
            return True
        return False

    def _report(self, file: str, code: str, message: str, hint: str | None = None) -> None:
        self.problems.append(Problem("error", code, message, hint, file=self.show(file)))


class ZipSource(FileSource):
    """A zip, held in memory: the bytes that were trusted are the bytes that run.

    Raises `Refused` if it is no zip, is past a limit, or has an entry that leaves the mod.
    """

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        try:
            # The slack is for the zip's own headers, round files that do not shrink.
            self._check_limits(0, path.stat().st_size - 16 * limits.MIB)
            self.content = path.read_bytes()
        except OSError as error:
            raise Refused(unreadable(self._shown, error)) from None
        self.digest = hashlib.sha256(self.content).hexdigest()
        self._open(self.content)
        # Download sites often put a zip into another.
        for _ in range(_MOST_NESTED_ZIPS):
            inner = [name for name in self._members if name.lower().endswith(".zip")]
            if MANIFEST in self._members or len(inner) != 1:
                break
            self._open(self.read(inner[0], limits.MOD_BYTES))

    def scan(self) -> dict[str, Hashable]:
        return dict.fromkeys(self._members, self.digest)

    def read(self, file: str, most: int) -> bytes:
        try:
            member = self._members[file]
            with self._archive.open(member) as stream:
                return stream.read(min(most, member.file_size + 1))
        except Exception as error:  # Each kind of compression raises its own.
            raise Refused(unreadable(self.show(file), error)) from None

    def _open(self, content: bytes) -> None:
        try:
            self._archive = zipfile.ZipFile(io.BytesIO(content))
        except Exception as error:  # zipfile has no one exception for a damaged archive.
            message = f"this is not a zip, or it is damaged: {error}"
            damaged = Message("bad-zip", message, "download or pack it again")
            problem = Problem("error", *lfs_pointer(content) or damaged, file=self._shown)
            raise Refused(problem) from None
        self._members: dict[str, zipfile.ZipInfo] = self._unwrap(self._list())

    def _list(self) -> dict[str, zipfile.ZipInfo]:
        members: dict[str, zipfile.ZipInfo] = {}
        size = 0
        for member in self._archive.infolist():
            # Windows' own archiver has written backslashes.
            name = PurePosixPath(_name_of(member).replace("\\", "/"))
            is_link = stat.S_ISLNK(member.external_attr >> 16)
            if is_link or name.is_absolute() or ".." in name.parts or str(name)[1:2] == ":":
                message = f'the zip entry "{member.filename}" leads out of the mod'
                raise Refused(Problem("error", "outside-mod", message, file=self._shown))
            if not name.parts or member.filename[-1] in "/\\" or any(map(is_litter, name.parts)):
                continue
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                # zipfile unpacks the others without a bound, whatever size they declare.
                message = f'"{member.filename}" is packed by a method other than deflate'
                hint = "pack the mod with `cannonade pack`"
                raise Refused(Problem("error", "bad-zip", message, hint, file=self._shown))
            members[str(name)] = member
            size += member.file_size
            self._check_limits(len(members), size)
        return members

    def _unwrap(self, members: dict[str, zipfile.ZipInfo]) -> dict[str, zipfile.ZipInfo]:
        """Strip the folders that an archiver put around the mod from the names of its files."""
        roots = [name.removesuffix(MANIFEST) for name in members if _is_manifest(name)]
        if not roots:
            return members
        root = min(roots, key=len)
        if others := sorted(other for other in roots if not other.startswith(root)):
            message = f"this zip holds more than one mod: {root} and {others[0]}"
            hint = "unpack it, or make a zip of each"
            raise Refused(Problem("error", "bad-zip", message, hint, file=self._shown))
        return {n.removeprefix(root): m for n, m in members.items() if n.startswith(root)}


class MemorySource(FileSource):
    """Files held in memory, as they come from a bundle."""

    def __init__(self, path: Path, files: Mapping[str, bytes]) -> None:
        super().__init__(path)
        self._files = files

    def scan(self) -> dict[str, Hashable]:
        return dict(self._files)

    def read(self, file: str, most: int) -> bytes:
        return self._files[file][:most]


def _is_manifest(name: str) -> bool:
    return name.rpartition("/")[2] == MANIFEST


def _name_of(member: zipfile.ZipInfo) -> str:
    """macOS writes UTF-8 without saying so, which zipfile then reads as the code page of DOS."""
    if not member.flag_bits & _UTF_8_FLAG:
        with contextlib.suppress(UnicodeError):
            return member.filename.encode("cp437").decode("utf-8")
    return member.filename
