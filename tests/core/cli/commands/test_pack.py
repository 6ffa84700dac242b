import os
import shutil
import sys
import wave
from pathlib import Path
from zipfile import ZipFile

import pytest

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


def packed_files(name="m-1.0.0.zip"):
    with ZipFile(name) as packed:
        return set(packed.namelist())


def test_only_what_the_mod_needs_is_packed_and_the_rest_is_listed(cannonade, make_mod):
    wanted = ["README.md", "LICENSE-MIT", "levels/a.json", "__init__.py", "art/cover.png"]
    private = ["secrets.json", "id_rsa", ".env", "local.py", "levels/b.json", "art/draft.png"]
    files = dict.fromkeys([*wanted, *private, "notes/a.txt", "notes/b.txt"], "")
    rules = {".gitignore": "local.py\nlevels/b.json\n!", "art/.gitignore": "*.png\n!cover.png"}
    mod = make_mod("m", HUT | files | rules, 'include = ["levels/", ".env"]')
    ran = cannonade("pack --trust", mod)
    assert packed_files() == {"mod.toml", *HUT, *wanted}
    assert "(ignored by git): art/draft.png, levels/b.json, local.py\n" in ran.err
    assert "(not used by the game): id_rsa, notes/, secrets.json\n" in ran.err
    assert ".env" in ran.err


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege")
@pytest.mark.parametrize("target", [".env", ".keys/a.png", "ignored.png", "id_rsa"])
def test_a_link_does_not_bring_in_what_is_left_out(cannonade, make_mod, target):
    mod = make_mod("m", {target: "secret", ".gitignore": "ignored.png", "a.png": ""})
    (mod / "README.md").symlink_to(target)
    (mod / "b.png").symlink_to("a.png")
    assert "README.md" in cannonade("pack", mod).err
    assert packed_files() == {"mod.toml", "a.png", "b.png"}


@pytest.mark.parametrize(
    ("file", "rule", "kept"),
    [
        (".gitignore", "/mods/m/a.png", False),
        (".git/info/exclude", "*.png", False),
        ("config/git/ignore", "a.png", False),
        ("mods/.gitignore", "/a.png", True),
        (".gitignore", "mods/", True),
    ],
)
def test_the_repositorys_rules_count_unless_they_ignore_the_whole_mod(
    cannonade, make_mod, monkeypatch, file, rule, kept
):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(Path("config").absolute()))
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    mod = make_mod("m", {"a.png": ""})
    for folder in (".git/info", "config/git"):
        Path(folder).mkdir(parents=True)
    Path(file).write_text(rule)
    cannonade("pack", mod)
    assert ("a.png" in packed_files()) == kept


def test_the_zip_itself_must_validate(cannonade, make_mod):
    mod = make_mod("m", {"sounds/zap.toml": 'file = "build/zap.wav"', "build/zap.wav": ""})
    with wave.open(str(mod / "build/zap.wav"), "wb") as sound:
        sound.setparams((1, 2, 22050, 0, "NONE", ""))
        sound.writeframes(b"\0\1" * 500)
    ran = cannonade("pack", mod)
    assert (ran.status, list(Path().glob("*.zip"))) == (1, [])
    assert "mods/m/sounds/zap.toml:1" in ran.err
    assert "include = " in ran.err
    make_mod("m", manifest='include = ["build/zap.wav"]')
    assert cannonade("pack", mod).status == cannonade("validate m-1.0.0.zip").status == 0


def test_a_mod_packs_with_what_it_requires_and_beside_a_broken_copy(cannonade, make_mod):
    make_mod("parent", HUT | {"__init__.py": ""})
    mod = make_mod("m", {"buildings/a.toml": 'extends = "parent:hut"'}, 'requires = ["parent"]')
    copy = shutil.copytree(mod, "mods/a_copy")
    Path(copy, "mod.toml").write_text('id = "m"\nversion = "2"\nnmae = ""')
    assert cannonade("pack --trust", mod).status == 0
    assert cannonade("pack --trust", copy).status == 1


@pytest.mark.parametrize("out", ["mods/m/mod.toml", "other-1.0.0.zip", "photos.zip"])
def test_out_never_replaces_a_file_of_another_sort(cannonade, make_mod, out):
    mod = make_mod("m")
    cannonade("pack", make_mod("other"))
    with ZipFile("photos.zip", "w") as photos:
        photos.writestr("a.jpg", "")
    before = Path(out).read_bytes()
    assert cannonade("pack --out", out, mod).status == 2
    assert Path(out).read_bytes() == before


def test_a_zip_of_the_mod_is_kept_unless_pack_wrote_it(cannonade, make_mod):
    cannonade("pack", make_mod("m"))
    assert "kept" not in cannonade("pack", make_mod("m", HUT)).err
    with ZipFile("m-1.0.0.zip", "a") as packed:
        packed.writestr("by_hand.txt", "")
    assert "kept as m-1.0.0.zip.1.bak" in cannonade("pack mods/m").err
    assert "by_hand.txt" in packed_files("m-1.0.0.zip.1.bak")
