import os
from contextlib import nullcontext
from itertools import count
from pathlib import Path

import pytest

from cannonade_core import home


def test_the_users_folder_can_be_chosen(monkeypatch, tmp_path):
    monkeypatch.setenv("CANNONADE_HOME", str(tmp_path))
    assert home.user_folder() == tmp_path


def test_a_write_makes_its_folder_and_is_utf_8(tmp_path):
    home.write_atomically(tmp_path / "new" / "a.toml", "é\n")
    assert (tmp_path / "new" / "a.toml").read_bytes() == "é\n".encode()


def test_a_write_that_fails_keeps_the_old_file_and_leaves_nothing(monkeypatch, tmp_path):
    def full(_):
        raise OSError("No space left on device")

    (tmp_path / "a").write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        home.write_atomically(tmp_path / "a", "new")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("a", "old")]


@pytest.mark.parametrize(("refusals", "content"), [(2, b"new"), (99, b"old")])
def test_on_windows_a_write_waits_a_little_for_a_file_that_is_open(
    monkeypatch, tmp_path, refusals, content
):
    replace, tries = Path.replace, count()

    def scanned(source, target):
        if next(tries) < refusals:
            raise PermissionError("it is being used by another process")
        replace(source, target)

    (tmp_path / "a").write_bytes(b"old")
    monkeypatch.setattr(home, "_WINDOWS", True)
    monkeypatch.setattr(home, "_PAUSES", (0, 0, 0))
    monkeypatch.setattr(Path, "replace", scanned)
    with pytest.raises(PermissionError) if content == b"old" else nullcontext():
        home.write_atomically(tmp_path / "a", "new")
    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [("a", content)]
