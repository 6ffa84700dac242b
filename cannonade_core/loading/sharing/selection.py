"""Which files of a mod's folder go into its zip, and why each of the others stays out."""

import os
import re
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path, PurePosixPath

from cannonade_core.loading.files.litter import is_litter
from cannonade_core.loading.files.sources import MANIFEST
from cannonade_core.loading.sharing.git_ignore import GitIgnore, patterns

HIDDEN = "hidden or temporary"
IGNORED = "ignored by git"
UNUSED = "not used by the game"

_SUFFIXES = (
    ".py",
    *(".glb", ".gltf", ".bin", ".obj", ".mtl", ".png", ".jpg", ".jpeg", ".webp", ".bmp", ".tga"),
    *(".po", ".ttf", ".otf", ".ttc"),
    *(".wav", ".ogg", ".opus", ".mp3", ".flac"),
)
_NOTICE = re.compile(
    r"(readme|licen[cs]e|copying|notice|credits|ofl)([-_][\w-]+)?(\.(md|txt|rst))?", re.IGNORECASE
)
_TOOLS_FOLDERS = ("tests/", "build/", "dist/")


class Selection:
    """The rules for one mod. `data_folders` hold its TOML files, and `include` is mod.toml's."""

    def __init__(self, root: Path, data_folders: Collection[str], include: Iterable[str]) -> None:
        self._root = Path(os.path.realpath(root))
        self._data_folders = data_folders
        self._include = patterns(include)
        self._git = GitIgnore(self._root)

    def reason_to_omit(self, file: str) -> str | None:
        """Why a file stays out, or None if it is packed. What a link leads to must pass too."""
        target = Path(os.path.realpath(self._root / file))
        if reason := self._reason(file):
            return reason
        if target == self._root / file:
            return None
        if not target.is_relative_to(self._root):
            return "a link out of the mod"
        reason = self._reason(target.relative_to(self._root).as_posix())
        return reason and f"a link to a file that is {reason}"

    def left_out(self, packed: Collection[str]) -> dict[str, str]:
        """Each file that is not `packed`, with the reason. A whole folder is one item."""
        folders = {str(folder) for file in packed for folder in PurePosixPath(file).parents}
        return dict(self._left_out(self._root, {*packed}, folders))

    def _left_out(
        self, folder: Path, packed: set[str], folders: set[str]
    ) -> Iterator[tuple[str, str]]:
        for child in sorted(folder.iterdir()):
            name = child.relative_to(self._root).as_posix()
            if name in folders:
                yield from self._left_out(child, packed, folders)
            elif child.is_dir():
                yield f"{name}/", self._reason(f"{name}/any") or UNUSED
            elif name not in packed:
                yield name, self.reason_to_omit(name) or UNUSED

    def _reason(self, file: str) -> str | None:
        if file == MANIFEST:
            return None
        if any(map(is_litter, file.split("/"))):
            return HIDDEN
        if self._git.ignores(file):
            return IGNORED
        return None if self._is_used(file) or self._include.match_file(file) else UNUSED

    def _is_used(self, file: str) -> bool:
        path = PurePosixPath(file.lower())
        if file.startswith(_TOOLS_FOLDERS):
            return False
        if path.suffix == ".toml":
            return path.parts[0] in self._data_folders
        return path.suffix in _SUFFIXES or bool(_NOTICE.fullmatch(path.name))
