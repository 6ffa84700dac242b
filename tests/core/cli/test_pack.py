import os
from pathlib import Path
from zipfile import ZipFile

HUT = {"buildings/hut.toml": 'name = "Hut"'}


def test_the_same_files_give_the_same_zip(cannonade, make_mod):
    mod = make_mod("m", {**HUT, ".schemas/mod.json": "{}", "tests/test_m.py": ""})
    assert cannonade("pack", mod).out == "m-1.0.0.zip\n"
    os.utime(mod / "mod.toml", (1e9, 1e9))
    cannonade("pack --out dist/again.zip", mod)
    assert Path("m-1.0.0.zip").read_bytes() == Path("dist/again.zip").read_bytes()
    with ZipFile("m-1.0.0.zip") as packed:
        assert packed.namelist() == ["buildings/hut.toml", "mod.toml"]


def test_a_mod_with_an_error_is_not_packed(cannonade, make_mod):
    ran = cannonade("pack", make_mod("m", {"buildings/hut.toml": "name = 1"}))
    assert ran.status == 1
    assert "hut.toml:1" in ran.err
    assert not list(Path().glob("*.zip"))


def test_a_folder_of_mods_is_a_wrong_call(cannonade, make_mod):
    make_mod("m")
    assert cannonade("pack mods").status == 2


def test_a_place_that_cannot_be_written_is_an_error_in_words(cannonade, make_mod):
    Path("taken").touch()
    ran = cannonade("pack --out taken/m.zip", make_mod("m", HUT))
    assert ran.status == 1
    assert "cannot be written" in ran.err
