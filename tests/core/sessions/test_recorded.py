import errno

from cannonade_core.sessions.recordings.playback import Playback
from cannonade_core.sessions.recordings.reading import read
from cannonade_core.sessions.recordings.resuming import resume
from cannonade_core.sessions.recordings.writing import GrowingFile, write

RULES = """
    from cannonade_conquest import Conquest
    from cannonade_core.api import hookimpl

    class Frail(Conquest):
        def settle(self, match):
            assert match.tick < BREAKS
            super().settle(match)

    @hookimpl
    def cannonade_rulesets():
        return {"frail": Frail}
"""


def test_the_file_is_never_far_behind_the_match(plain, begin, tmp_path):
    session, file = begin(plain), tmp_path / "a.cannonade"
    session.recorder.write_to(file)
    for _ in range(25):
        for _ in range(30):
            session.advance(1 / 30)
        assert session.match.tick - read(file).end <= 4 * 30
    assert read(file).damage
    session.close()
    assert (read(file).end, read(file).damage) == (750, None)


def test_a_file_that_was_there_is_kept(plain, begin, tmp_path):
    session, file = begin(plain), tmp_path / "a.cannonade"
    file.write_text("mine")
    assert session.recorder.write_to(file).read_text() == "mine"
    session.close()
    first = file.read_bytes()
    assert write(file, begin(plain, seed=2).recorder.recording()).read_bytes() == first


def test_a_full_disk_stops_only_the_file(plain, begin, run, tmp_path, monkeypatch):
    def full(self, record):
        raise OSError(errno.ENOSPC, "No space left on device")

    session = begin(plain)
    session.recorder.write_to(tmp_path / "a.cannonade")
    monkeypatch.setattr(GrowingFile, "add", full)
    [problem] = run(session, 400).problems
    assert "No space left" in problem.message
    assert session.recorder.recording(session.match).end == 400


def test_a_rewind_forgets_what_came_after(plain, begin, run, tmp_path):
    session, file = begin(plain), tmp_path / "a.cannonade"
    session.recorder.write_to(file)
    session.recorder.note("rewound", True)
    recording = run(session, 800).recorder.recording(session.match)
    session.go_on_from(resume(Playback(recording, plain, 200), plain, {0: "human"}).match)
    run(session, 300).close()
    playback = Playback(read(file), plain)
    playback.advance(800)
    assert (playback.tick, playback.exact, read(file).notes) == (500, True, {"rewound": True})
    assert playback.match.state_hash() == session.match.state_hash()


def test_a_fault_and_its_mending_leave_a_sound_recording(mod, begin, run):
    files = {
        "mod.toml": 'id = "mine"\nversion = "1"\nrequires = ["conquest"]',
        "modes/frail.toml": 'extends = "ai2"\nrules.kind = "frail"',
    }
    session = begin(mod.save({**files, "__init__.py": RULES.replace("BREAKS", "400")}), "frail")
    assert run(session, 500).match.held
    mended = mod.save({**files, "__init__.py": RULES.replace("BREAKS", "9999")})
    session.offer(mended)
    recording = run(session, 300).recorder.close(session.match)
    playback = Playback(recording, mended)
    playback.advance(recording.end)
    assert playback.exact
    assert playback.match.state_hash() == session.match.state_hash()
