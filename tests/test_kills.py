"""A kill in the middle of each kind of save leaves the old file or the new one, and it loads.

Each save runs in a process of its own, again and again. It gets SIGKILL after its first change to
the user's folder, then after its second, and so on until it finishes.
"""

import builtins
import io
import multiprocessing
import os
import shutil
import signal
import sys
import zipfile
from dataclasses import replace
from itertools import count
from pathlib import Path

import pytest

from cannonade_arcade.settings import Settings, SettingsFile
from cannonade_core import loading
from cannonade_core.home import user_folder, write_output
from cannonade_core.lab import scenario_store
from cannonade_core.loading.discovery.user_choices import read_choices
from cannonade_core.loading.sharing import installing

WRITES = [(io, "open"), (builtins, "open")]
WRITES += [(os, name) for name in ("fsync", "sendfile", "replace", "rename", "unlink")]

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the saves run in forks")


def files():
    contents = {}
    for path in filter(Path.is_file, user_folder().rglob("*")):
        with io.FileIO(path) as file:  # `open` is watched.
            contents[path] = file.readall()
    return contents


def save_until_killed(save, changes):
    states = [files()]

    def watched(function):
        def call(*arguments, **options):
            result = function(*arguments, **options)
            if (state := files()) != states[-1]:
                states.append(state)
                if len(states) > changes:
                    os.kill(os.getpid(), signal.SIGKILL)
            return result

        return call

    for module, name in WRITES:
        setattr(module, name, watched(getattr(module, name)))
    save()


def after_each_kill(save, read):
    """What `read` gives before `save` and after a kill at each point of it, without repeats."""
    before, answers = files(), [read()]
    for changes in count(1):
        saver = multiprocessing.get_context("fork").Process(
            target=save_until_killed, args=(save, changes)
        )
        saver.start()
        saver.join()
        if (answer := read()) not in answers:
            answers.append(answer)
        if saver.exitcode == 0:
            break
        assert saver.exitcode == -signal.SIGKILL
        # File by file, since a folder that is made anew loses its trust.
        for path in files():
            path.unlink()
        for path, content in before.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
    assert changes > 2, "no kill fell inside the save"
    return answers


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def download(tmp_path, monkeypatch):
    # The check of a zip writes nothing, and would be repeated for every kill.
    monkeypatch.setattr(installing, "_checked_content", lambda mod: mod.path.read_bytes())

    def pack(version):
        with zipfile.ZipFile(tmp_path / "m.zip", "w") as archive:
            archive.writestr("mod.toml", f'id = "m"\nversion = "{version}"')
            archive.writestr("__init__.py", "")
        return tmp_path / "m.zip"

    return pack


def the_mod():
    """The mod as the next start would find it. Building the catalog would add nothing."""
    found, choices = loading.Loader().scan(), read_choices()
    found.mod_set.choose(choices, (), only_named=False)
    assert not [*found.problems, *choices.problems]
    return found.mod_set.mods["m"].summary()


def test_settings():
    file = SettingsFile(user_folder() / "settings.toml")
    old, new = Settings(music_volume=0.1), Settings(music_volume=0.2)
    file.save(old)
    assert after_each_kill(lambda: file.save(new), file.load) == [old, new]


def test_damaged_settings_are_never_without_a_copy():
    path = user_folder() / "settings.toml"
    path.write_bytes(b"[[[[")
    file = SettingsFile(path)
    file.load()

    def is_kept():
        return b"[[[[" in (each.read_bytes() for each in path.parent.glob("*.toml"))

    assert after_each_kill(lambda: file.save(Settings()), is_kept) == [True]


def test_mod_choices_and_trust(download):
    mod = loading.install(download("1")).mod
    loading.disable(mod)

    def choose():
        loading.trust(mod)
        loading.enable(mod)

    # Choices that were lost would show as "untrusted".
    assert after_each_kill(choose, lambda: the_mod().state) == ["disabled", "loaded"]


@pytest.mark.parametrize("form", ["zip", "folder"])
def test_an_install_always_leaves_a_mod_and_never_trusts_the_new_code(download, form):
    if form == "zip":
        loading.install(download("1"))
    else:
        shutil.unpack_archive(download("1"), user_folder() / "mods/m")
    loading.trust(the_mod())
    new = download("2")

    def read():
        return (mod := the_mod()).version, mod.state

    seen = after_each_kill(lambda: loading.install(new), read)
    assert seen == [("1", "loaded"), ("1", "untrusted"), ("2", "untrusted")]


def test_scenarios():
    content = loading.load(search=False)
    old = scenario_store.find("mirror_forts", content).model_copy(update={"name": "Mine"})
    new = old.model_copy(update={"width": old.width + 1})
    scenario_store.save(old, content)

    def read():
        return [scenario_store.read(path, content).width for path in scenario_store.saved()]

    assert after_each_kill(lambda: scenario_store.save(new, content), read) == [
        [old.width],
        [new.width],
    ]


def test_a_commands_output_and_the_file_that_it_replaces():
    path = user_folder() / "battles.csv"
    path.write_bytes(b"old")

    def read():
        return [each.read_bytes() for each in sorted(path.parent.glob("battles.*"))]

    seen = after_each_kill(lambda: write_output(path, b"new", "lab"), read)
    assert seen == [[b"old"], [b"old", b"old"], [b"new", b"old"]]


def test_processes_that_change_choices_at_once_lose_none(download):
    mod = loading.install(download("1")).mod

    def choose(prefix):
        for number in range(15):
            loading.enable(replace(mod, id=f"{prefix}{number}"))

    fork = multiprocessing.get_context("fork")
    choosers = [fork.Process(target=choose, args=[prefix]) for prefix in "abc"]
    for chooser in choosers:
        chooser.start()
    for chooser in choosers:
        chooser.join()
    assert len(read_choices().enabled) == 45
