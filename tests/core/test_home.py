import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from functools import partial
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


def test_an_output_keeps_every_file_but_its_own_unchanged_one(tmp_path):
    path = tmp_path / "out.csv"
    path.write_text("the user's")
    assert home.write_output(path, "first", "lab").read_text() == "the user's"
    assert home.write_output(path, "second", "lab") is None
    assert home.write_output(path, "third", "tournament").read_text() == "second"
    path.write_text("third, with notes")
    assert home.write_output(path, "fourth", "tournament").read_text() == "third, with notes"
    assert [each.read_text() for each in sorted(tmp_path.iterdir())] == [
        *("fourth", "the user's", "second", "third, with notes")
    ]


def test_an_output_is_written_even_if_the_users_folder_cannot_be(monkeypatch, tmp_path):
    (tmp_path / "file").touch()
    monkeypatch.setenv("CANNONADE_HOME", str(tmp_path / "file"))
    home.write_output(tmp_path / "out", "first", "lab")
    assert home.write_output(tmp_path / "out", "second", "lab").read_text() == "first"


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="there are no named pipes")
def test_an_output_goes_into_a_pipe_and_does_not_replace_it(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with os.fdopen(os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK)) as reader:
        home.write_output(tmp_path / "pipe", "result", "lab")
        assert reader.read() == "result"


def test_a_lock_that_is_held_too_long_is_an_error_in_words(monkeypatch, tmp_path):
    def change():
        with home.locked(tmp_path / "a"):
            pass

    monkeypatch.setattr(home, "_LOCK_SECONDS", 0.05)
    with home.locked(tmp_path / "a"), ThreadPoolExecutor() as other:
        assert "another process" in str(other.submit(change).exception())


def test_a_read_only_file_is_neither_replaced_nor_copied(monkeypatch, tmp_path):
    (path := tmp_path / "a").write_text("old")
    # As an administrator, who may write any file, would not be told.
    monkeypatch.setattr(os, "access", lambda asked, mode: asked != path)
    for write in (home.write_atomically, partial(home.write_output, command="lab")):
        with pytest.raises(OSError, match="read-only"):
            write(path, "new")
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [("a", "old")]


def test_the_reason_of_an_error_is_the_systems_words_or_else_its_own():
    assert home.reason_of(OSError(28, "No space left", "a.toml")) == "No space left"
    assert home.reason_of(OSError("the draft is gone")) == "the draft is gone"
