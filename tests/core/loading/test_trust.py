"""Whose code runs, and what installing a zip does."""

import shutil
import stat
import zipfile

import pytest

from cannonade_core import home
from cannonade_core.loading import Loader, Refused, install, load, pack, trust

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
        assert install(download).state == state() == "untrusted"
    assert [path.name for path in (home.user_folder() / "mods").iterdir()] == ["m.zip"]
    assert (home.user_folder() / "replaced/m-1/__init__.py").exists()


def test_a_zip_is_not_installed_under_the_name_of_a_device_of_windows(mods):
    for version in "12":
        download = mods.zip("../download.zip", {"mod.toml": f'id = "aux"\nversion = "{version}"'})
        assert install(download).path.name == "aux-1.zip"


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


def test_a_pack_is_reproducible_and_holds_only_the_mod(mods):
    files = {"buildings/x.toml": 'name = "X"', "README.md": "Hello"}
    tools = dict.fromkeys(["pyproject.toml", "tests/test_x.py", ".schemas/x.json", "m-1.zip"], "")
    first = pack(mods.add("m", files))
    shutil.rmtree(mods.root)
    assert pack(mods.add("m", tools | dict(reversed(files.items())))) == first
    shutil.rmtree(mods.root)
    mods.write("m.zip", first)
    mods.clean()
    assert "m:x" in mods.buildings
