from cannonade_core.sessions.recordings import library


def test_only_automatic_recordings_are_pruned(plain, begin, monkeypatch):
    monkeypatch.setattr(library, "MOST_AUTOMATIC", 2)
    session = begin(plain)
    own = [library.path_for("match_1"), library.folder() / "automatic" / "match_best.cannonade"]
    for path in own:
        session.recorder.write_to(path)
    for _ in range(4):
        library.record_automatically(session.recorder, instead_of=own[0])
    session.close()
    assert [path.stem for path in library.automatic()] == ["match_4", "match_3"]
    assert all(path.exists() for path in own)


def test_a_name_that_windows_takes_for_a_device_is_changed():
    assert library.path_for("nul ").name == "_nul.cannonade"
