"""Finding mods in their three forms, and the files in them."""

import io
import sys
import wave
from contextlib import suppress
from importlib.metadata import EntryPoint

import pytest

from cannonade_core.loading import Loader, load

MANIFEST = 'id = "m"\nversion = "1"'
TOWER = 'name = "Tower"'
FILES = {"mod.toml": MANIFEST, "buildings/tower.toml": TOWER}


def wav(frames=100):
    content = io.BytesIO()
    with wave.open(content, "wb") as clip:
        clip.setparams((1, 2, 22050, 0, "NONE", ""))
        clip.writeframes(b"\0\1" * frames)
    return content.getvalue()


def link(path, target):
    path.parent.mkdir(parents=True, exist_ok=True)
    with suppress(OSError):
        path.symlink_to(target, target.is_dir())
    # Wine reports success, and makes none.
    if not path.is_symlink():
        pytest.skip("this account may not make links")


def test_the_real_base_game_loads_without_a_problem():
    content = load(search=False)
    assert content.problems == ()
    assert "base:cannon" in content.catalog.entries["buildings"]


@pytest.mark.parametrize("wrapper", ["", "m/", "m-main/m/", "m\\"])
def test_a_zip_loads_whatever_an_archiver_put_round_it(mods, wrapper):
    litter = {"__MACOSX/m/._mod.toml": b"\0\5", f"{wrapper}buildings/._tower.toml": b"\0\5"}
    mods.zip("Any name.ZIP", {wrapper + name: text for name, text in FILES.items()} | litter)
    mods.clean()
    assert "m:tower" in mods.buildings


@pytest.mark.parametrize(
    "name",
    ["böller".encode("cp437"), "böller".encode(), "bo\u0308ller".encode()],
    ids=["windows", "zip", "macos"],
)
def test_an_accent_survives_an_archiver_that_does_not_name_its_encoding(mods, name):
    stand_in = "Q" * len(name)
    files = {"sounds/x.toml": 'file = "sfx/böller.wav"', f"sfx/{stand_in}.wav": wav()}
    path = mods.zip("m.zip", FILES | files)
    path.write_bytes(path.read_bytes().replace(stand_in.encode(), name))
    assert mods.clean().catalog.entries["sounds"]["m:x"].file.read() == wav()


@pytest.mark.parametrize("folder", ["m/m", "Other name (1)", "../home/mods/m"])
def test_a_folder_loads_nested_renamed_or_in_the_users_folder(mods, folder):
    for name, text in FILES.items():
        mods.write(f"{folder}/{name}", text)
    mods.clean()
    assert "m:tower" in mods.buildings


def test_a_pip_plugin_is_found_without_being_imported_and_needs_no_trust(mods, monkeypatch):
    code = {"__init__.py": mods.mason, "mod.toml": MANIFEST + "\nenabled_by_default = false"}
    for name, text in (FILES | code).items():
        mods.write(f"../site/cannonade_m/{name}", text)
    site = mods.root.parent / "site"
    monkeypatch.syspath_prepend(site)
    monkeypatch.delitem(sys.modules, "cannonade_m", raising=False)
    mods.entry_points.append(EntryPoint("m", "cannonade_m", "cannonade"))
    assert load().mods[-1].state == "disabled"
    assert "cannonade_m" not in sys.modules
    content = load([site / "cannonade_m"])
    assert content.problems == ()
    assert "m:mason" in content.catalog.mechanics["behaviours"]


def test_an_entry_point_that_leads_nowhere_stops_nothing_else(mods):
    mods.entry_points.insert(0, EntryPoint("a", "cannonade_absent", "cannonade"))
    assert mods.problem().code == "bad-entry-point"
    assert "base:cannon" in mods.buildings


def test_a_named_mod_is_enabled_but_a_named_folder_of_mods_is_not(mods):
    path = mods.add("m", enabled_by_default=False)
    assert load([path], search=False).mods[-1].state == "loaded"
    assert load([path.parent], search=False).mods[-1].state == "disabled"


def test_what_editors_and_tools_leave_is_passed_over(mods):
    litter = (
        *("buildings/.tower.toml.swp", "buildings/tower.toml~", "buildings/#tower.toml#"),
        *("buildings/4913", "buildings/Thumbs.db", "pyproject.toml", "README.md", "uv.lock"),
        *(".venv/x.toml", "env/pyvenv.cfg", "env/x.toml", "tests/x.toml", "../README.md"),
    )
    mods.add("m", dict.fromkeys(litter, "?") | {"buildings/tower.toml": TOWER})
    mods.clean()


@pytest.mark.parametrize(
    ("path", "code", "hint"),
    [
        ("foo.py", "no-manifest", 'id = "foo"\nversion = "1.0.0"'),
        ("foo/__init__.py", "no-manifest", 'id = "foo"\nversion = "1.0.0"'),
        ("foo/mod.toml.txt", "misnamed-file", 'rename "mod.toml.txt" to "mod.toml"'),
        ("foo/Mod.toml", "misnamed-file", 'to "mod.toml"'),
        ("mod.toml", "no-manifest", "move it"),
        ("foo.rar", "not-a-mod", "unpack"),
        ("foo.zip", "bad-zip", "again"),
        ("m/building/x.toml", "unknown-folder", "rename building/ to buildings/"),
        ("m/buildings/x.toml.txt", "misnamed-file", "rename it to x.toml"),
        ("m/buildings/tower - Copy.toml", "bad-id", "tower_copy.toml"),
        ("m/buildings/x.json", "unread-file", "x.toml"),
        ("m/buildings/old/tower.toml", "duplicate-id", "rename"),
        ("m/Buildings/X.toml", "letter-case", "buildings/x.toml"),
        ("m/x.toml", "unread-file", "buildings/x.toml"),
        ("m/main.py", "unread-file", "__init__.py"),
        ("m/sounds/x.m4a", "unread-file", "convert"),
        ("m/sounds/Big Boom.wav", "bad-id", "big_boom.wav"),
    ],
)
def test_nothing_is_skipped_in_silence(mods, path, code, hint):
    mods.add("m", {"buildings/tower.toml": TOWER})
    mods.write(path, f"health = 5\n{TOWER}")
    problem = mods.problem()
    assert problem.code == code
    assert hint in problem.hint
    assert "m:tower" in mods.buildings


@pytest.mark.parametrize(
    ("text", "code", "words"),
    [
        ('id = "m"\nversion = 1.10', "wrong-type", 'write: version = "1.10"'),
        ('id = "m"', "missing-key", 'needs "version"'),
        ('id = "My Mod"\nversion = "1"', "bad-value", '"my_mod"'),
        ('id = "core"\nversion = "1"', "bad-value", "belongs to the engine"),
        ('id = "m"\nversion = "one"', "bad-value", "not a version"),
        (MANIFEST + '\nrequires = ["fire 1.2"]', "bad-value", "fire>=1.2"),
        (MANIFEST + "\nrequire = []", "unknown-key", '"requires"'),
        (MANIFEST + "\nformat = 2\nnew_key = 1", "newer-format", "update Cannonade"),
    ],
)
def test_a_bad_manifest_breaks_its_mod(mods, text, code, words):
    mods.write("m/mod.toml", text)
    problem = mods.problem()
    assert problem.code == code
    assert words in f"{problem.message} {problem.hint}"
    assert list(mods.states.values()) == ["broken"]


def test_two_mods_with_one_id_get_one_message_with_both_paths(mods):
    mods.add("m")
    mods.write("m - Copy/mod.toml", MANIFEST)
    assert "mods/m runs, and mods/m - Copy does not" in mods.problem().message


@pytest.mark.parametrize("name", ["base", "weapons"])
def test_no_mod_can_take_the_place_of_the_base_game(mods, name):
    content = load([mods.add(name)])
    assert [problem.code for problem in content.problems] == ["duplicate-mod"]
    assert "base:cannon" in content.catalog.entries["buildings"]


def test_a_bare_wav_is_a_sound_that_a_file_beside_it_can_adjust(mods):
    files = {
        "sounds/zap_1.wav": wav(),
        "sounds/zap_2.wav": wav(5),
        "sounds/zap_2.toml": "volume = 0.5",
    }
    mods.add("m", files | {"buildings/x.toml": TOWER + '\nsounds.destroyed = "zap"'})
    sounds = mods.clean().catalog.entries["sounds"]
    assert [(s.file.read(), s.volume) for s in sounds.values()] == [(wav(), 1), (wav(5), 0.5)]
    assert mods.buildings["m:x"].sounds.destroyed == "m:zap"


def test_a_missing_sound_is_only_a_warning(mods):
    mods.add("m", {"buildings/x.toml": TOWER + '\nsounds.destroyed = "zap"'})
    assert mods.problem().severity == "warning"
    assert "m:x" in mods.buildings


@pytest.mark.parametrize(
    ("written", "code", "hint"),
    [
        (r"sfx\boom.wav", "bad-path", '"sfx/boom.wav"'),
        (r"sfx\\boom.wav", "bad-path", '"sfx/boom.wav"'),
        ("SFX/Boom.wav", "letter-case", '"sfx/boom.wav"'),
        ("boom.wav", "missing-file", '"sfx/boom.wav"'),
        ("../../boom.wav", "outside-mod", "in the mod"),
        ("/boom.wav", "outside-mod", "in the mod"),
        ("C:/boom.wav", "outside-mod", "in the mod"),
    ],
)
def test_the_path_of_an_asset(mods, written, code, hint):
    mods.write("../boom.wav", wav())
    mods.add("m", {"sfx/boom.wav": wav(), "sounds/x.toml": f'file = "{written}"'})
    problem = mods.problem()
    assert problem.code == code
    assert hint in problem.hint
    assert ("m:x" in mods.content.catalog.entries["sounds"]) == (code == "letter-case")


def test_a_wav_that_goes_bad_counts_with_its_last_good_content(mods):
    mods.add("m", {"sounds/zap.wav": wav()})
    mods.clean()
    mods.write("m/sounds/zap.wav", b"RIFF")
    assert mods.problem().file == "mods/m/sounds/zap.wav"
    assert mods.content.catalog.entries["sounds"]["m:zap"].file.read() == wav()
    mods.write("m/sounds/zap.wav", wav(7))
    assert mods.clean().changes == ("zap sound file changed",)


@pytest.mark.parametrize("path", ["buildings/x.toml", "buildings"])
def test_a_link_out_of_the_mod_is_not_followed(mods, path):
    outside = mods.write("../outside/buildings/x.toml", TOWER).parent.parent
    link(mods.add("m") / path, outside / path)
    assert mods.problem().code == "outside-mod"
    assert "m:x" not in mods.buildings


def test_a_link_back_into_the_mod_is_no_endless_folder(mods):
    mod = mods.add("m")
    link(mod / "notes/again", mod)
    assert mods.problem().code == "unreadable"


def test_a_mod_may_itself_be_a_link(mods):
    for name, text in FILES.items():
        mods.write(f"../work/{name}", text)
    link(mods.root / "m", mods.root.parent / "work")
    mods.clean()
    assert "m:tower" in mods.buildings


def validated(*paths, trust=False):
    return [problem.code for problem in Loader(trust=trust, validate=paths).reload().problems]


def test_validating_a_mod_brings_in_what_it_requires_and_nothing_else(mods):
    mods.write("junk.py", "")
    mods.add("bad", {"buildings/x.toml": "?"}, version="?")
    mods.write("../far/lib/mod.toml", 'id = "lib"\nversion = "1"\nenabled_by_default = false')
    mods.write("../far/lib/buildings/tower.toml", TOWER)
    mods.write("../far/m/mod.toml", MANIFEST + '\nrequires = ["lib"]')
    file = mods.write("../far/m/buildings/x.toml", 'extends = "tower"\nsise = 1')
    assert validated(file.parent.parent) == ["unknown-key"]
    assert validated(mods.root.parent / "far") == ["unknown-key"]


def test_validating_one_file_tells_only_of_that_file(mods):
    mod = mods.add(
        "m",
        {"buildings/a.toml": "?", "buildings/b.toml": TOWER, "buildings/c.toml": 'extends = "a"'},
    )
    assert validated(mod / "buildings/a.toml") == ["syntax"]
    assert validated(mod / "buildings/b.toml") == []
    assert validated(mod / "buildings/c.toml") == ["syntax", "left-out"]


def test_validating_what_is_no_mod_is_an_error(mods):
    assert validated(mods.root / "absent") == ["missing-path"]
    assert validated(mods.write("../x.toml", TOWER)) == ["no-manifest"]
    assert validated(mods.write("../a/buildings/x.toml", "size = 1").parent.parent) == [
        "no-manifest"
    ]
    assert validated(mods.root.parent / "a/buildings/x.toml") == ["missing-key"]
