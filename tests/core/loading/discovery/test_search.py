"""Which copy of a mod is used, and what is said of a named mod that is not in play."""

import pytest

from cannonade_core.loading import Loader, load


def manifest(version):
    return {"mod.toml": f'id = "gun"\nversion = "{version}"'}


def test_the_highest_version_in_a_folder_runs(mods):
    for version in ("1.0.0", "10.0.0", "2.0.0"):
        mods.zip(f"gun-{version}.zip", manifest(version))
    assert mods.codes() == ["duplicate-mod", "duplicate-mod"]
    assert mods.content.mods[-1].version == "10.0.0"


@pytest.mark.parametrize(("named", "codes"), [("gun", []), ("gun_old", ["wrong-type"])])
def test_validate_judges_the_named_copy_and_not_its_sibling(mods, named, codes):
    mods.add("gun")
    mods.write("gun_old/mod.toml", 'id = "gun"\nversion = 1.0')
    content = Loader(validate=[mods.root / named]).reload()
    assert [problem.code for problem in content.problems] == codes
    assert content.mods[-1].path == mods.root / named


@pytest.mark.parametrize(
    ("files", "named", "code"),
    [
        ({}, "m/mod.toml", "not-a-mod"),
        ({"../m.tar.gz": "x"}, "m.tar.gz", "not-a-mod"),
        ({"../empty/.keep": ""}, "empty", "no-manifest"),
        ({"__init__.py": ""}, "m", "untrusted"),
        ({"mod.toml": "id = "}, "m", "syntax"),
        ({"buildings/x.toml": "helth = 1"}, "m", "unknown-key"),
    ],
)
def test_a_named_mod_that_is_not_in_play_whole_says_why(mods, files, named, code):
    mods.add("m", files)
    assert load([mods.root / named]).named_faults[0].code == code


def test_the_error_of_another_mod_is_no_fault_of_the_named_one(mods):
    mods.add("other", {"buildings/x.toml": "helth = 1"})
    content = load([mods.add("m")])
    assert not content.ok
    assert content.named_faults == ()


def test_a_zip_in_a_zip_loads_and_so_does_the_zip_taken_out_of_it(mods):
    inner = mods.zip("gun/gun.zip", manifest("1.0"))
    assert mods.clean().mods[-1].path == inner
    mods.zip("download.zip", {"gun.zip": inner.read_bytes(), "readme.txt": "Hello"})
    inner.unlink()
    assert mods.clean().mods[-1].id == "gun"


def test_a_toml_file_that_is_no_entry_gets_no_hint(mods):
    mods.add("m", {"settings.toml": "volume = 3", "../settings.toml": "volume = 3"})
    assert [(p.code, p.hint) for p in mods.load().problems] == [("unread-file", None)] * 2


def test_a_patch_for_an_installed_mod_is_told_to_require_it(mods):
    mods.add("other", {"buildings/x.toml": 'extends = "cannon"'})
    named = mods.add("m", {"patches/other/buildings/x.toml": "health = 1"})
    (problem,) = Loader(validate=[named]).reload().problems
    assert problem.hint == 'add "other" to requires in mod.toml'
