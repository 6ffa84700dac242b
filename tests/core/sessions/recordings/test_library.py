import gzip
from contextlib import closing

from cannonade_core.sessions.recordings import library


def test_only_automatic_recordings_are_pruned(plain, begin, monkeypatch):
    monkeypatch.setattr(library, "MOST_AUTOMATIC", 2)
    session = begin(plain)
    own = [library.path_for("match_1"), library.folder() / "automatic" / "match_best.cannonade"]
    for path in own:
        session.recorder.write_to(path)
    session.close()
    for _ in range(4):
        with closing(begin(plain)) as session:
            library.record_automatically(session.recorder, instead_of=own[0])
    assert [path.stem for path in library.automatic()] == ["match_4", "match_3"]
    assert all(path.exists() for path in own)


def test_a_recording_of_a_newer_format_is_not_pruned_and_a_damaged_one_is(
    plain, begin, monkeypatch
):
    monkeypatch.setattr(library, "MOST_AUTOMATIC", 2)
    (folder := library.folder() / "automatic").mkdir(parents=True)
    newer = gzip.compress(b'{"type":"cannonade recording","format":99,"release":"9"}\n') + b"more"
    for number, content in enumerate([newer, newer[:20], b""], 1):
        (folder / f"match_{number}.cannonade").write_bytes(content)
    for _ in range(3):
        with closing(begin(plain)) as session:
            library.record_automatically(session.recorder)
    assert [path.stem for path in library.automatic()] == ["match_6", "match_5", "match_1"]


def test_a_name_that_windows_takes_for_a_device_is_changed():
    assert library.path_for("nul ").name == "_nul.cannonade"


def test_a_second_game_that_continues_a_running_match_leaves_it_its_file(plain, begin):
    with closing(begin(plain)) as first, closing(begin(plain)) as second:
        library.record_automatically(first.recorder)
        library.record_automatically(second.recorder, instead_of=library.automatic()[0])
    assert [path.stem for path in library.automatic()] == ["match_2", "match_1"]


def test_a_suffix_in_capitals_is_listed_and_what_macos_adds_is_not():
    library.folder().mkdir(parents=True)
    for name in ("FINAL.CANNONADE", "._FINAL.CANNONADE", "old.cannonade.1.bak"):
        (library.folder() / name).touch()
    assert [path.name for path in library.named()] == ["FINAL.CANNONADE"]
