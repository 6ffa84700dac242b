"""A kill in the middle of each kind of save leaves the old file or the new one, and it loads.

A killed process leaves the disk as it is at that instant. So the user's folder is copied after
every call that could change it, and each copy is tried as the next start would find it.
"""

import shutil
import sys
import zipfile

import pytest

from cannonade_arcade.settings import Settings, SettingsFile
from cannonade_core import loading
from cannonade_core.cli import main
from cannonade_core.home import user_folder
from cannonade_core.lab import scenario_store

WRITES = {"open", "write", "flush", "close", "__exit__", "sendfile", "replace", "rename", "unlink"}


def after_each_kill(save, read):
    """What `read` gives after a kill at each point of `save`, without repeats."""
    home, states, answers = user_folder(), [], []

    def copy():
        state = {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}
        if state not in states:
            states.append(state)

    copy()
    sys.setprofile(
        lambda _, event, call: event == "c_return" and call.__name__ in WRITES and copy()
    )
    try:
        save()
    finally:
        sys.setprofile(None)
    assert len(states) > 2, "no kill fell inside the save"
    for state in states:
        shutil.rmtree(home)
        for path, content in state.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        if (answer := read()) not in answers:
            answers.append(answer)
    return answers


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def download(tmp_path):
    def pack(version):
        with zipfile.ZipFile(tmp_path / "m.zip", "w") as archive:
            archive.writestr("mod.toml", f'id = "m"\nversion = "{version}"')
            archive.writestr("__init__.py", "")
        return tmp_path / "m.zip"

    return pack


def the_mod():
    content = loading.load()
    assert {problem.code for problem in content.problems} <= {"untrusted", "duplicate-mod"}
    return next(mod for mod in content.mods if mod.id == "m")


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
    mod = loading.install(download("1"))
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


def test_the_labs_csv():
    path = user_folder() / "battles.csv"
    path.write_bytes(b"an earlier run\n")

    def run():
        options = ["--scenario=mirror_forts", "--runs=1", "--limit=1", "--jobs=1", f"--csv={path}"]
        with pytest.raises(SystemExit, match="0"):
            main(["lab", *options])

    assert after_each_kill(run, lambda: path.read_bytes().count(b"\n")) == [1, 3]
