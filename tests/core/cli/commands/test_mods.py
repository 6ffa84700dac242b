import shutil
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest


def states(ran):
    return {mod["id"]: mod["state"] for mod in ran.json["mods"]}


def test_a_choice_lasts(cannonade, make_mod):
    make_mod("m", manifest="enabled_by_default = false")
    assert cannonade("mods enable m").status == 0
    assert states(cannonade("mods --format json"))["m"] == "loaded"
    assert states(cannonade("mods disable m --format json"))["m"] == "disabled"


def test_code_runs_once_trusted_and_until_distrusted(cannonade, make_mod):
    make_mod("m", {"__init__.py": ""})
    ran = cannonade("mods --format json")
    assert states(ran)["m"] == "untrusted"
    assert "cannonade mods trust m" in ran.err
    assert states(cannonade("mods trust m --format json"))["m"] == "loaded"
    assert states(cannonade("mods distrust m --format json"))["m"] == "untrusted"


def test_enabling_a_mod_says_what_it_still_lacks(cannonade, make_mod):
    make_mod("m", manifest='enabled_by_default = false\nrequires = ["fire"]')
    ran = cannonade("mods enable m")
    assert ran.status == 1
    assert "fire" in ran.err


def test_the_base_game_cannot_be_disabled(cannonade):
    ran = cannonade("mods disable weapons")
    assert ran.status == 1
    assert "base game" in ran.err


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("mods disable mortar mortr", 'did you mean "mortar"?'),
        ("mods distrust classic", "mods disable classic"),
        ("mods trust", "cannonade mods trust ID"),
        ("mods install gone.zip", "no file gone.zip"),
        ("mods install mods/mortar", "cannonade pack"),
    ],
)
def test_a_wrong_call_changes_nothing(cannonade, make_mod, line, advice):
    make_mod("mortar")
    ran = cannonade(line)
    assert ran.status == 2
    assert advice in ran.err
    assert not Path("home").exists()


def test_a_packed_mod_installs_untrusted(cannonade, make_mod):
    cannonade("pack --trust", make_mod("m", {"__init__.py": ""}))
    shutil.rmtree("mods")
    ran = cannonade("mods install m-1.0.0.zip")
    assert ran.status == 0
    assert "Installed m 1.0.0" in ran.out
    assert "cannonade mods trust m" in ran.err


def test_what_is_no_zip_is_refused(cannonade):
    Path("m.zip").write_text("<html>Not found</html>")
    ran = cannonade("mods install m.zip")
    assert ran.status == 1
    assert "m.zip" in ran.err


def make_zip(path, version="1", files=None, manifest=""):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    with ZipFile(path, "w") as archive:
        if version:
            archive.writestr("mod.toml", f'id = "foo"\nversion = "{version}"\n{manifest}')
        for name, text in (files or {}).items():
            archive.writestr(name, text)
    return Path(path).read_bytes()


@pytest.mark.parametrize("version", [None, "9"], ids=["no mod", "a newer version"])
def test_an_install_keeps_what_it_replaces_and_says_where(cannonade, version):
    old = make_zip("home/mods/foo.zip", version, {"mine.txt": ""})
    new = make_zip("download.zip")
    assert "replaced/foo-1.zip" in cannonade("mods install download.zip").out.replace("\\", "/")
    assert Path("home/replaced/foo-1.zip").read_bytes() == old
    assert Path("home/mods/foo.zip").read_bytes() == new
    assert "kept" not in cannonade("mods install download.zip").out


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege")
@pytest.mark.parametrize(("link", "to"), [("foo.zip", "work/foo.zip"), ("work", "work")])
def test_an_install_leaves_alone_what_a_link_leads_to(cannonade, link, to):
    old = make_zip("work/foo.zip", "1")
    Path("work/dev").mkdir()
    Path("work/dev/mod.toml").write_text('id = "foo"\nversion = "1"')
    Path("home/mods").mkdir(parents=True)
    Path("home/mods", link).symlink_to(Path(to).absolute())
    new = make_zip("download.zip", "2")
    assert cannonade("mods install download.zip").status == 0
    assert Path("work/foo.zip").read_bytes() == old
    assert Path("work/dev/mod.toml").exists()
    assert Path("home/mods/foo.zip").read_bytes() == new


@pytest.mark.parametrize(
    ("files", "place"),
    [
        ({"buildings/a.toml": "name = 1"}, "a.toml:1"),
        ({"__init__.py": "", "buildings/a.toml": "name = "}, "a.toml:1"),
        ({"__init__.py": "\ndef broken("}, "__init__.py:2"),
    ],
)
def test_a_broken_zip_does_not_replace_a_good_one(cannonade, files, place):
    good = make_zip("home/mods/foo.zip")
    make_zip("download.zip", "2", files)
    ran = cannonade("mods install download.zip")
    assert (ran.status, ran.out) == (1, "")
    assert place in ran.err
    assert Path("home/mods/foo.zip").read_bytes() == good


def test_a_mod_can_be_installed_before_what_it_requires(cannonade):
    make_zip("download.zip", manifest='requires = ["fire"]')
    ran = cannonade("mods install download.zip")
    assert "Installed foo" in ran.out
    assert '"fire"' in ran.err


def test_uninstalling_keeps_every_version_and_names_the_mods_that_needed_it(cannonade, make_mod):
    zips = {make_zip(f"home/mods/foo-{version}.zip", version) for version in "12"}
    make_mod("user", manifest='requires = ["foo"]')
    ran = cannonade("mods uninstall foo")
    assert (ran.status, ran.out.count("is kept as")) == (0, 2)
    assert '"user" requires "foo"' in ran.err
    assert {path.read_bytes() for path in Path("home/replaced").iterdir()} == zips
    assert "foo" not in states(cannonade("mods --format json"))


@pytest.mark.parametrize("name", ["mine", "classic"])
def test_only_a_mod_in_the_users_folder_is_uninstalled(cannonade, make_mod, name):
    mod = make_mod("mine")
    ran = cannonade("mods uninstall", name)
    assert (ran.status, mod.exists()) == (1, True)
    assert f"mods disable {name}" in ran.err


@pytest.mark.parametrize("action", ["distrust", "disable"])
def test_code_does_not_run_once_more_as_it_is_turned_off(cannonade, make_mod, action):
    make_mod("m", {"__init__.py": ""})
    cannonade("mods trust m")
    make_mod("m", {"__init__.py": "open('ran', 'w').close()"})
    assert cannonade(f"mods {action} m").status == 0
    assert not Path("ran").exists()
