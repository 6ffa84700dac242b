"""Whose code runs, and what installing a zip does."""

import shutil
import stat
import zipfile

import pytest

from cannonade_core import home
from cannonade_core.loading import Loader, Refused, install, load, trust

MANIFEST = {"mod.toml": 'id = "m"\nversion = "1"'}
CODE = {"__init__.py": 'open("ran", "w").close()'}


def state():
    return load().mods[-1].state


def test_untrusted_code_never_runs_and_its_whole_mod_is_skipped(mods):
    mods.add("m", CODE | {"buildings/x.toml": 'name = "X"'})
    mods.add("user", requires=["m"])
    content = load([mods.root / "m"])
    assert [(p.severity, p.code) for p in content.problems] == [
        ("warning", "untrusted"),
        ("warning", "left-out"),
    ]
    assert "cannonade mods trust m" in content.problems[0].hint
    assert "m:x" not in content.catalog.entries["buildings"]
    assert not (mods.root.parent / "ran").exists()


def test_an_untrusted_mod_fails_validation(mods):
    assert not Loader(validate=[mods.add("m", CODE)]).reload().ok


def test_trust_is_in_a_folder_by_its_path(mods):
    folder = mods.add("m", CODE)
    trust(load().mods[-1])
    mods.write("m/__init__.py", "EDITED = True")
    assert state() == "loaded"
    shutil.move(folder, mods.root / "elsewhere")
    assert state() == "untrusted"


def test_trust_is_in_a_zip_by_its_content(mods):
    mods.zip("m.zip", MANIFEST | CODE)
    trust(load().mods[-1])
    assert state() == "loaded"
    mods.zip("m.zip", MANIFEST | {"__init__.py": "OTHER = True"})
    assert state() == "untrusted"


def test_installing_over_a_mod_revokes_its_trust_and_keeps_the_old_folder(mods):
    for name, text in (MANIFEST | CODE).items():
        mods.write(f"../home/mods/m/{name}", text)
    download = mods.zip("../download.zip", MANIFEST | CODE)
    for _ in range(2):
        trust(load().mods[-1])
        assert state() == "loaded"
        assert install(download).mod.state == state() == "untrusted"
    assert [path.name for path in (home.user_folder() / "mods").iterdir()] == ["m.zip"]
    assert (home.user_folder() / "replaced/m-1/__init__.py").exists()


def test_a_zip_is_not_installed_under_the_name_of_a_device_of_windows(mods):
    for version in "12":
        download = mods.zip("../download.zip", {"mod.toml": f'id = "aux"\nversion = "{version}"'})
        assert install(download).mod.path.name == "aux-1.zip"


def a_link():
    member = zipfile.ZipInfo("link")
    member.external_attr = (stat.S_IFLNK | 0o777) << 16
    return member


@pytest.mark.parametrize(
    ("files", "code"),
    [
        (MANIFEST | {"../x.toml": ""}, "outside-mod"),
        (MANIFEST | {"a\\..\\..\\x.toml": ""}, "outside-mod"),
        (MANIFEST | {"/x.toml": ""}, "outside-mod"),
        (MANIFEST | {"C:/x.toml": ""}, "outside-mod"),
        (MANIFEST | {a_link(): "../x"}, "outside-mod"),
        ({"a/mod.toml": "", "b/mod.toml": ""}, "bad-zip"),
        ({"x.toml": ""}, "no-manifest"),
        ({"mod.toml": 'id = "base"\nversion = "2"'}, "duplicate-mod"),
    ],
)
def test_a_bad_zip_is_refused_and_nothing_is_written(mods, files, code):
    with pytest.raises(Refused) as refusal:
        install(mods.zip("../download.zip", files))
    assert [problem.code for problem in refusal.value.problems] == [code]
    assert not home.user_folder().exists()


def test_a_damaged_download_is_refused(mods):
    path = mods.zip("../download.zip", MANIFEST | {"notes.txt": "abcdefgh"}, zipfile.ZIP_STORED)
    path.write_bytes(path.read_bytes().replace(b"abcdefgh", b"abcdefgX"))
    with pytest.raises(Refused, match="CRC"):
        install(path)


def test_trust_ends_when_the_folder_is_replaced(mods):
    folder = mods.add("m", CODE)
    trust(load().mods[-1])
    assert state() == "loaded"
    shutil.rmtree(folder)
    mods.add("m", CODE)
    assert state() == "untrusted"


def test_a_bare_path_stored_by_version_1_trusts_the_folder_that_is_there(mods):
    folder = mods.add("m", CODE)
    mods.write("../home/mod-choices.toml", f"trusted.m = ['{folder.resolve()}']")
    assert state() == state() == "loaded"
    shutil.rmtree(folder)
    mods.add("m", CODE)
    assert state() == "untrusted"


def test_trust_for_a_run_does_not_cover_what_comes_later(mods):
    mods.add("early", CODE)
    loader = Loader(trust=True)
    loader.reload()
    mods.write("early/__init__.py", "EDITED = True")
    mods.add("late", CODE)
    install(mods.zip("../download.zip", MANIFEST | CODE))
    states = {mod.id: mod.state for mod in loader.reload().mods if mod.form != "package"}
    assert states == {"early": "loaded", "late": "untrusted", "m": "untrusted"}
