"""Recognising other programs' leftover files, and files that were damaged on their way."""

import re

from cannonade_core.loading.wording import Message

_NAMES = frozenset(
    {
        *("__macosx", "icon\r", "network trash folder", "temporary items"),
        *("thumbs.db", "ehthumbs.db", "desktop.ini", "$recycle.bin", "system volume information"),
        *("lost+found", "@eadir", "__pycache__", "node_modules", "venv", "4913"),
    }
)
_ENDINGS = (
    *("~", "#", ".swp", ".swo", ".swx", ".tmp", ".bak", ".orig", ".rej", ".old", ".kate-swp"),
    *("___jb_tmp___", "___jb_old___", ".pyc", ".egg-info", ".blend1"),
    *(".crdownload", ".download", ".part", ".partial", ":zone.identifier", "\uf03azone.identifier"),
    *(".lnk", ".url", ".webloc", ".desktop"),
)
_PLACEHOLDER = re.compile(r"\.([^.].*)\.icloud|([^.].*)\.(?:nextcloud|owncloud|cloudf?)")
_LFS_POINTER = b"version https://git-lfs.github.com/spec/"


def is_litter(name: str) -> bool:
    """Return whether a file or folder was left by an editor, an archiver or the system."""
    name = name.lower()
    return name.startswith((".", "~$")) or name.endswith(_ENDINGS) or name in _NAMES


def transfer_damage(name: str) -> Message | None:
    """Say what went wrong, if a name shows that a file was not downloaded or unpacked properly."""
    if "\\" in name:
        text = "this name holds backslashes: its zip was unpacked without making the folders"
        return Message("backslash-name", text, "use the zip as it is, without unpacking it")
    if "cloud" in name and (match := _PLACEHOLDER.fullmatch(name)):
        real = match[1] or match[2]
        if not is_litter(real):
            text = f'"{real}" is stored in the cloud, and only a placeholder is on this disk'
            hint = "download it, or have the folder kept on this device"
            return Message("placeholder", text, hint)
    return None


def lfs_pointer(content: bytes) -> Message | None:
    """Say so, if a file holds a Git LFS pointer in place of its content."""
    if not content.startswith(_LFS_POINTER):
        return None
    text = "this is a Git LFS pointer, not the file itself"
    return Message("placeholder", text, "run `git lfs pull`, or download the mod's release")
