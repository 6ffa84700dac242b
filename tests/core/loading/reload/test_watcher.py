"""The watcher, on the real file system."""

import os
import shutil
import time

import pytest

from cannonade_core.loading import Watcher, disable
from cannonade_core.loading.reload import watcher as watching

PATIENCE = 20
QUIET = 0.35
X = "m/buildings/x.toml"


@pytest.fixture
def watcher(mods):
    mods.add("m", {"buildings/x.toml": 'name = "X"'})
    mods.clean()
    with Watcher(mods.loader) as watcher:
        yield watcher


def until(mods, watcher, change):
    while watcher.wait(PATIENCE):
        if change in mods.load().changes:
            return True
    return False


def test_a_save_is_noticed_even_as_the_watch_starts(mods, watcher):
    time.sleep(0.02)
    mods.write(X, 'name = "X"\nhealth = 3')
    assert until(mods, watcher, "x health 10 -> 3")


def test_swap_and_backup_files_are_no_reason_to_reload(mods, watcher):
    mods.write(X, 'name = "Y"')
    assert watcher.wait(PATIENCE)
    watcher.wait(QUIET)
    for name in (".x.toml.swp", "x.toml~", "4913", "#x.toml#"):
        mods.write(f"m/buildings/{name}", "?")
    os.utime(mods.root / "m/buildings")  # As Windows reports them.
    assert not watcher.wait(QUIET)


@pytest.mark.parametrize("begin", [lambda file: file.write_text(""), lambda file: file.unlink()])
def test_a_slow_save_is_one_reload_and_nothing_vanishes_meanwhile(
    mods, watcher, monkeypatch, begin
):
    monkeypatch.setattr(watching, "_GRACE_SECONDS", PATIENCE)
    mods.write(X, 'name = "Y"')
    assert until(mods, watcher, 'x name "X" -> "Y"')
    watcher.wait(QUIET)
    begin(mods.root / X)
    assert not watcher.wait(QUIET)
    mods.write(X, 'name = "Z"')
    assert watcher.wait(PATIENCE)
    assert mods.clean().changes == ('x name "Y" -> "Z"',)


@pytest.mark.parametrize(
    ("draft", "backup"),
    [(".x.toml.123", None), ("x.toml.new", None), ("x.toml___jb_tmp___", "x.toml___jb_old___")],
)
def test_a_save_by_rename_is_one_change_and_nothing_vanishes(mods, watcher, draft, backup):
    file, draft = mods.root / X, mods.write(f"m/buildings/{draft}", 'name = "Y"')
    if backup:
        file.rename(file.with_name(backup))
    draft.replace(file)
    assert watcher.wait(PATIENCE)
    assert mods.clean().changes == ('x name "X" -> "Y"',)


def test_a_deleted_file_is_noticed(mods, watcher):
    (mods.root / X).unlink()
    assert until(mods, watcher, "building x removed")


def test_a_folder_of_mods_that_is_made_again_is_watched_again(mods, watcher):
    shutil.rmtree(mods.root)
    assert until(mods, watcher, "mod m unloaded")
    mods.add("m", {"buildings/x.toml": 'name = "X"'})
    assert until(mods, watcher, "mod m loaded")
    mods.write(X, 'name = "Y"')
    assert until(mods, watcher, 'x name "X" -> "Y"')


def test_a_folder_that_is_replaced_at_once_is_still_watched(mods, watcher):
    mods.write(X, 'name = "Y"')
    assert until(mods, watcher, 'x name "X" -> "Y"')
    shutil.rmtree(mods.root)
    mods.add("m", {"buildings/x.toml": 'name = "Z"'})
    assert until(mods, watcher, 'x name "Y" -> "Z"')
    while watcher.wait(QUIET):
        mods.load()
    mods.write(X, 'name = "X"')
    assert until(mods, watcher, 'x name "Z" -> "X"')


def test_a_choice_made_in_another_process_is_noticed(mods, watcher):
    disable(mods.content.mods[-1])
    assert until(mods, watcher, "mod m unloaded")


def test_a_choice_made_between_a_load_and_the_watch_is_noticed(mods):
    mods.add("m")
    mod = mods.clean().mods[-1]
    time.sleep(0.02)
    disable(mod)
    with Watcher(mods.loader) as watcher:
        assert until(mods, watcher, "mod m unloaded")
