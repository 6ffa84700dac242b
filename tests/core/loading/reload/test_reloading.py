"""What a reload reads, keeps and says."""

import gc
import shutil
import sys
import weakref
from importlib import import_module

import pytest

CANNON = "patches/base/buildings/cannon.toml"


def test_nothing_changed_gives_the_same_catalog(mods):
    mods.add("m", {"__init__.py": mods.mason, CANNON: "health = 3"})
    first = mods.clean()
    mods.write(f"m/{CANNON}", "health = 3")
    assert mods.clean().catalog is first.catalog
    assert first.changes == mods.content.changes == ()


def test_a_reload_says_what_changed_and_keeps_the_rest(mods):
    mods.add("m", {"__init__.py": mods.mason})
    mods.clean()
    wall, code = mods.buildings["base:wall"], sys.modules["cannonade_m"]
    mods.write(f"m/{CANNON}", "behaviours.cannon.reload = 1.5")
    mods.write("m/projectiles/p.toml", 'extends = "shell"')
    assert mods.clean().changes == (
        "cannon reload 2 -> 1.5",
        "heavy reload 2 -> 1.5",
        "projectile p added",
    )
    assert mods.buildings["base:wall"] is wall
    assert sys.modules["cannonade_m"] is code


def test_a_new_file_can_change_what_an_unchanged_name_means(mods):
    mods.add(
        "m", {"buildings/x.toml": 'extends = "cannon"\nbehaviours.cannon.projectile = "shell"'}
    )
    mods.clean()
    mods.write("m/projectiles/shell.toml", 'extends = "shell"')
    assert 'x projectile "base:shell" -> "m:shell"' in mods.clean().changes


def test_mods_come_and_go(mods):
    mods.clean()
    folder = mods.add("m", {"__init__.py": mods.mason, "buildings/x.toml": 'name = "X"'})
    assert mods.clean().changes == ("mod m loaded",)
    shutil.rmtree(folder)
    assert mods.clean().changes == ("mod m unloaded",)
    assert "cannonade_m" not in sys.modules


@pytest.mark.parametrize("bad", ["health = ", "health = -1", "helth = 1", 'model = "gone"', ""])
@pytest.mark.parametrize(("path", "name"), [("buildings/x.toml", "m:x"), (CANNON, "base:cannon")])
def test_a_file_that_goes_bad_counts_with_its_last_good_content(mods, path, name, bad):
    mods.add("m", {path: 'name = "X"\nhealth = ?'})
    assert mods.problem().code == "syntax"
    mods.write(f"m/{path}", 'name = "X"\nhealth = 7')
    good = mods.clean().catalog
    mods.write(f"m/{path}", bad and f'name = "X"\n{bad}')
    for _ in range(2):
        assert mods.problem().file == f"mods/m/{path}"
        assert mods.content.catalog is good
    mods.write(f"m/{path}", 'name = "X"\nhealth = 8')
    mods.clean()
    assert mods.buildings[name].health == 8


@pytest.mark.parametrize("edit", ["health = 900000", "size = 2"])
def test_an_edit_that_breaks_another_entry_is_the_one_held_back(mods, edit):
    good = mods.clean().catalog
    mods.write("../base/buildings/cannon.toml", f'name = "Cannon"\n{edit}')
    assert not mods.load().ok
    assert mods.content.catalog.entries == good.entries


def test_a_manifest_that_goes_bad_counts_with_its_last_good_content(mods):
    mods.add("m")
    mods.clean()
    mods.write("m/mod.toml", "id = ")
    assert (mods.problem().code, mods.states) == ("syntax", {"m": "loaded"})


def test_a_zip_that_is_half_written_counts_with_its_last_good_content(mods):
    path = mods.zip("m.zip", {"mod.toml": 'id = "m"\nversion = "1"'})
    mods.clean()
    path.write_bytes(path.read_bytes()[:40])
    assert (mods.problem().code, mods.states) == ("bad-zip", {"m": "loaded"})


def test_a_quick_edit_of_equal_size_reaches_the_mods_that_require_the_code(mods):
    mods.add("a", {"__init__.py": "from .numbers import POWER", "numbers.py": "POWER = 1"})
    mods.add("b", {"__init__.py": "from cannonade_a import POWER"}, requires=["a"])
    mods.add("c", {"__init__.py": ""})
    mods.clean()
    bystander = sys.modules["cannonade_c"]
    mods.write("a/numbers.py", "POWER = 2")
    assert mods.clean().changes == ("a code reloaded",)
    assert import_module("cannonade_b").POWER == 2
    assert sys.modules["cannonade_c"] is bystander


@pytest.mark.parametrize(
    "slip", [("radius: int = 4", "radius: int = "), ("behaviours", "behaviors")]
)
def test_code_that_goes_bad_keeps_running_as_it_last_worked(mods, slip):
    mods.add("m", {"__init__.py": mods.mason, "buildings/x.toml": 'name = "X"\n[behaviours.mason]'})
    good = mods.clean().catalog
    mods.write("m/__init__.py", mods.mason.replace(*slip))
    assert mods.problem().file == "mods/m/__init__.py"
    assert mods.content.catalog is good
    assert import_module("cannonade_m").Mason is good.mechanics["behaviours"]["m:mason"]
    mods.write("m/__init__.py", mods.mason.replace("4", "5"))
    assert mods.clean().changes == ("m code reloaded", "x radius 4 -> 5")


def test_old_code_and_old_catalogs_are_let_go(mods):
    mods.add("m", {"buildings/x.toml": 'name = "X"\n[behaviours.mason]'})
    kept = []
    for radius in range(5):
        mods.write("m/__init__.py", mods.mason.replace("4", str(radius)))
        catalog = mods.clean().catalog
        kept += [weakref.ref(catalog), weakref.ref(catalog.mechanics["behaviours"]["m:mason"])]
    gc.collect()
    assert [bool(reference()) for reference in kept] == [False] * 8 + [True] * 2


def test_progress_only_grows(mods):
    shares = []
    mods.loader.reload(lambda share, label: shares.append(share))
    assert shares == sorted(shares)
    assert (shares[0], shares[-1]) == (0, 1)
