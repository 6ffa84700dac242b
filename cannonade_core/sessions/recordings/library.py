"""The user's own recordings: those that they named, and the latest automatic ones."""

from contextlib import suppress
from pathlib import Path

from cannonade_core import home
from cannonade_core.loading.files.litter import is_litter
from cannonade_core.sessions.recordings.reading import is_of_newer_format
from cannonade_core.sessions.recordings.recorder import Recorder
from cannonade_core.sessions.recordings.writing import SUFFIX

MOST_AUTOMATIC = 20
NAME_PATTERN = r'(?![. ])[^\x00-\x1f\x7f\\/:*?"<>|]{0,50}'
"""What may be typed as a name: every system takes it as a file's, and hides none."""


def folder() -> Path:
    """Return the folder of the named recordings. It may not exist yet."""
    return home.user_folder() / "recordings"


def named() -> list[Path]:
    """Return the recordings that the user has named or put there, the newest first."""
    times = {}
    for path in folder().glob("*"):
        # A copy from macOS brings a hidden "._NAME" with each file.
        if path.suffix.lower() == SUFFIX and not is_litter(path.name):
            with suppress(OSError):
                times[path] = path.stat().st_mtime
    return sorted(times, key=times.__getitem__, reverse=True)


def path_for(name: str) -> Path:
    """Return the file for a name that fits `NAME_PATTERN`."""
    stem = name.strip()
    return folder() / f"{'_' * home.is_device(stem.partition('.')[0].strip())}{stem}{SUFFIX}"


def automatic() -> list[Path]:
    """Return the automatic recordings, the newest first.

    They are numbered, so a file that the user has renamed is none of them, and is never pruned.
    """
    paths = (folder() / "automatic").glob(f"match_*{SUFFIX}")
    numbered = [path for path in paths if path.stem.removeprefix("match_").isdecimal()]
    return sorted(numbered, key=_number, reverse=True)


def record_automatically(recorder: Recorder, instead_of: Path | None = None) -> None:
    """Have a recorder write the next automatic file, and delete those past `MOST_AUTOMATIC`.

    `instead_of` is a recording that the new one holds whole. It is deleted too, if it is automatic.
    One that a game is still writing stays, and one of a newer format neither goes nor counts.
    Raises `OSError` or `ValueError`, and then nothing is deleted.
    """
    with home.locked(place := folder() / "automatic"):
        earlier = automatic()
        recorder.write_to(place / f"match_{_number(earlier[0]) + 1 if earlier else 1}{SUFFIX}")
    earlier = [path for path in earlier if not is_of_newer_format(path)]
    others = [path for path in earlier if path != instead_of]
    for path in set(earlier) - set(others[: MOST_AUTOMATIC - 1]):
        home.delete_unless_held(path)


def _number(path: Path) -> int:
    return int(path.stem.removeprefix("match_"))
