import gzip
import sys
from itertools import product
from pathlib import Path

import pytest

from cannonade_core.loading import Refused
from cannonade_core.sessions.recordings.playback import Playback
from cannonade_core.sessions.recordings.reading import unpack
from cannonade_core.sessions.recordings.writing import pack

HUT = 'extends = "wall"\nname = "Hut"\nsize = '
HOOK = """
    from cannonade_core.api import hookimpl

    @hookimpl
    def cannonade_event(match, event):
        pass
"""


def stored(session):
    return unpack(pack(session.recorder.recording(session.match)))


def test_a_seek_in_either_direction_gives_the_match_as_it_was(plain, begin, run):
    session = begin(plain, "ai2")
    hashes = {run(session, 97).match.tick: session.match.state_hash() for _ in range(12)}
    playback = Playback(stored(session), plain)
    for tick in sorted(hashes, key=lambda tick: tick * 7 % 11):
        playback.seek(tick)
        assert playback.match.state_hash() == hashes[tick]
        assert playback.take_events() == []


def test_it_brings_its_own_data_and_nothing_else_of_the_users(plain, mod, begin, run, art):
    files = {
        "patches/base/buildings/wall.toml": "health = 123",
        "models/picture.glb": art.glb(),
        "notes.txt": "a secret",
    }
    session = run(begin(mod.save(files)), 60)
    text = gzip.decompress(packed := pack(session.recorder.recording(session.match)))
    for private in (b"a secret", b"private_folder", str(Path.cwd()).encode(), b"import "):
        assert private not in text
    playback = Playback(unpack(packed), plain, 60)
    assert playback.match.state_hash() == session.match.state_hash()
    assert (
        playback.recording.contents[0].bundle.mods[-1].files["models/picture.glb"]
        == files["models/picture.glb"]
    )


def test_one_that_needs_a_mods_python_names_it(plain, mod, begin):
    with_code = mod.save({"__init__.py": HOOK})
    recording = stored(begin(with_code))
    with pytest.raises(Refused, match=r'needs the Python of the mod "mine" 1\.2'):
        Playback(recording, plain)
    assert Playback(recording, mod.save({"__init__.py": f"{HOOK}\n    # newer"})).exact


def test_python_inside_a_recording_never_runs(plain, mod, begin, tmp_path):
    recording = stored(begin(mod.save({})))
    code = f"open({str(tmp_path / 'ran')!r}, 'w')".encode()
    for bundled in recording.contents[0].bundle.mods:
        bundled.files["__init__.py"] = code
    running = dict(sys.modules)
    Playback(unpack(pack(recording)), plain).advance(30)
    assert not (tmp_path / "ran").exists()
    assert all(sys.modules[name] is module for name, module in running.items())


def test_a_building_that_a_reload_removed_or_resized_still_plays(mod, begin, run):
    session = begin(mod.save({"buildings/hut.toml": HUT + "2", "buildings/shed.toml": HUT + "2"}))
    for name in ("mine:hut", "mine:shed"):
        match = session.match
        tile = next(t for t in product(range(30), repeat=2) if match.fits(name, t))
        match.spawn(name, 0, tile)
    session.go_on_from(session.match)
    today = mod.save({"buildings/hut.toml": None, "buildings/shed.toml": HUT + "3"})
    run(session, 100).offer(today)
    recording = stored(run(session, 700))
    playback = Playback(recording, today, recording.end)
    assert playback.exact
    assert playback.match.state_hash() == session.match.state_hash()
