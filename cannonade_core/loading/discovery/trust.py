"""Whether a mod's Python may run: what trust is given to, and which mods `--trust` covers.

Trust is given to an identity: a zip's hash, or a folder's path and time of creation. So a trusted
folder may be edited, but another folder in its place is not trusted.
"""

import ctypes
import os
import sys
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cache
from pathlib import Path

from cannonade_core.loading.discovery.manifest import Requirement
from cannonade_core.loading.discovery.mod_info import FoundMod, Mod

# From <linux/stat.h>, where they are the same for every processor.
_STATX_BTIME, _STATX_SIZE, _BTIME_BYTES = 0x800, 256, slice(80, 92)


def may_run(mod: FoundMod, trusted_identities: Collection[str]) -> bool:
    """Whether a mod's Python may run: it was installed with pip, or this very copy is trusted."""
    return mod.form == "package" or mod.identity in trusted_identities


class RunTrust:
    """The trust that `--trust` gives for one run. The first load fixes which mods it covers.

    `announce` is told of the covered mods that hold Python, before any of it runs.
    """

    def __init__(self, announce: Callable[[Sequence[Mod]], None] = lambda mods: None) -> None:
        self._announce = announce
        self._identities: frozenset[str] | None = None

    def identities(self, meant: Iterable[FoundMod], found: Iterable[FoundMod]) -> frozenset[str]:
        """The identities of the mods `meant`, and of the `found` beside them that they require.

        Those meant are the mods at the paths that the user named or, with none named, in ./mods.
        """
        if self._identities is None:
            covered = _with_required_neighbours(meant, [*found])
            self._identities = frozenset(mod.identity for mod in covered)
            self._announce([m.summary() for m in covered if m.has_code and m.form != "package"])
        return self._identities


def folder_identity(folder: Path | str) -> str:
    """A text that stays the same while a folder is edited, and changes when it is replaced."""
    path = os.path.realpath(folder)
    try:
        status = Path(path).stat()
    except OSError:
        return f"folder:0:{path}"
    if sys.platform == "win32":
        # FAT gives a deleted folder's number to the next one, and for some seconds NTFS its time.
        made = getattr(status, "st_birthtime_ns", None) or status.st_ctime_ns
        return f"folder:{status.st_ino}.{made}:{path}"
    # Linux gives a deleted folder's number to the next one, so there the time of creation decides.
    return f"folder:{_creation_time(path) or status.st_ino}:{path}"


def _with_required_neighbours(meant: Iterable[FoundMod], found: list[FoundMod]) -> list[FoundMod]:
    covered = [*{mod.identity: mod for mod in meant}.values()]
    for mod in covered:  # The list grows as it is read.
        required = {Requirement.parse(text).mod for text in mod.manifest.requires}
        required -= {other.id for other in covered}
        place = mod.path.parent
        covered += [m for m in found if m.id in required and m.path.parent == place]
    return covered


def _creation_time(path: str) -> str:
    """When a file was made, as opaque text. Empty but on Linux, or if the disk keeps no record."""
    statx, answer = _statx(), ctypes.create_string_buffer(_STATX_SIZE)
    if statx is None or statx(0, os.fsencode(path), 0, _STATX_BTIME, answer) != 0:
        return ""
    is_known = int.from_bytes(answer.raw[:4], sys.byteorder) & _STATX_BTIME
    time = answer.raw[_BTIME_BYTES]
    return time.hex() if is_known and any(time) else ""


@cache
def _statx() -> Callable[..., int] | None:
    # `os.stat` does not give the time of creation on Linux.
    return getattr(ctypes.CDLL(None), "statx", None) if sys.platform == "linux" else None
