"""The user's data folder, and the one safe way to write a file of theirs."""

import contextlib
import os
import shutil
from pathlib import Path

import platformdirs


def user_folder() -> Path:
    """Where the user's mods, settings and scenarios live. It may not exist yet."""
    chosen = os.environ.get("CANNONADE_HOME")
    if chosen:
        return Path(chosen).expanduser().absolute()
    return platformdirs.user_data_path("cannonade", appauthor=False)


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
        with contextlib.suppress(OSError):
            shutil.copymode(path, draft)
        draft.replace(path)
    except BaseException:
        with contextlib.suppress(OSError):
            draft.unlink()
        raise
