"""The user's data folder, and the one safe way to write a file of theirs."""

import contextlib
import os
import re
import shutil
import time
from pathlib import Path

import platformdirs

_WINDOWS = os.name == "nt"
_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9]", re.IGNORECASE)
_PAUSES = (0.01, 0.03, 0.1, 0.3, 0.6)


def user_folder() -> Path:
    """Where the user's mods, settings and scenarios live. It may not exist yet."""
    chosen = os.environ.get("CANNONADE_HOME")
    if chosen:
        return Path(chosen).expanduser().absolute()
    return platformdirs.user_data_path("cannonade", appauthor=False)


def is_device(stem: str) -> bool:
    """Whether Windows takes a file of this name for a device, whatever its suffix."""
    return bool(_DEVICES.fullmatch(stem))


def write_atomically(path: Path, content: bytes | str) -> None:
    """Replace a file whole or not at all, making its folder if need be. Text is UTF-8.

    Raises `OSError` on a full or read-only disk, and the old file is then as it was.
    """
    # Through a link, so that a file kept elsewhere stays there.
    path = Path(os.path.realpath(path))
    path.parent.mkdir(parents=True, exist_ok=True)
    # Hidden, so that neither the loader nor the watcher sees what a kill leaves behind.
    draft = path.with_name(f".{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(content.encode("utf-8") if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        # Windows' only mode is read-only, and such a draft could not be deleted.
        if not _WINDOWS:
            with contextlib.suppress(OSError):
                shutil.copymode(path, draft)
        move(draft, path)
    except BaseException:
        with contextlib.suppress(OSError):
            draft.unlink()
        raise


def move(source: Path, target: Path) -> None:
    """Rename a file, over another if need be, or a folder. Raises `OSError`.

    Windows refuses while anything has either open, as a virus scanner briefly has each new file.
    """
    for pause in _PAUSES if _WINDOWS else ():
        with contextlib.suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(pause)
    source.replace(target)
