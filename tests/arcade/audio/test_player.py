import time
from itertools import pairwise

import pytest

from cannonade_arcade.audio import Audio
from cannonade_core.api import Catalog
from cannonade_core.formats.sound import SoundDef
from cannonade_core.sim.values.cues import Burst, Sound


def catalog(frequencies):
    sounds = {
        sound_id: SoundDef(id=sound_id, layers={"a": {"frequency": hz}})
        for sound_id, hz in frequencies.items()
    }
    return Catalog({"sounds": sounds})


def deaf(*sound_ids):
    audio = Audio(lambda: None)
    audio.use(catalog(dict.fromkeys(sound_ids, 440)))
    return audio


def until(condition, nudge=lambda: None):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        nudge()
        time.sleep(0.02)


@pytest.fixture
def audio(tape):
    audio = Audio(lambda: tape)
    yield audio
    audio.close()


@pytest.mark.parametrize(
    ("cue", "played"),
    [
        ("bell", ["base:bell"]),
        ("fire:bell", ["fire:bell"]),
        ("zap", ["fire:zap"]),
        ("zap_2", ["fire:zap_2"]),
        ("hiss", []),
        ("nothing", []),
        ("ice:bell", []),
    ],
)
def test_a_bare_name_means_bases_cue_else_the_only_one(cue, played):
    audio = deaf("fire:bell", "base:bell", "fire:zap_1", "fire:zap_2", "fire:hiss", "ice:hiss")
    audio.play(cue)
    assert list(audio.played) == played


def test_a_sound_for_a_seat_is_heard_only_by_a_person_in_it():
    audio = deaf("base:bell", "base:refused", "base:discard")
    events = [Sound("bell"), Sound("refused", seat=1), Burst((0, 0, 0)), Sound("discard", seat=0)]
    audio.hear(events, seats={0})
    assert list(audio.played) == ["base:bell", "base:discard"]


def test_music_starts_once_and_follows_the_catalog():
    audio = deaf()
    audio.play_music("music_menu")
    assert audio.music is None
    for _ in range(2):
        audio.use(catalog({"base:music_menu_1": 440}))
        audio.play_music("music_menu")
    assert list(audio.played) == [audio.music] == ["base:music_menu"]
    audio.use(catalog({}))
    assert audio.music is None


def test_every_variant_plays_and_never_twice_running(monkeypatch):
    picked = []
    monkeypatch.setattr(
        "cannonade_arcade.audio.mixer_thread.MixerThread.play",
        lambda _, sound_id, pan: picked.append(sound_id),
    )
    audio = deaf("base:shot", "base:shot_1", "base:shot_2", "base:shot_heavy")
    for _ in range(200):
        audio.play("shot")
    assert set(picked) == {"base:shot", "base:shot_1", "base:shot_2"}
    assert all(first != second for first, second in pairwise(picked))


def test_an_event_reaches_the_speaker_panned_and_at_the_sliders_volume(audio, tape):
    audio.use(catalog({"base:bell": 440}))
    audio.set_volumes(master=0.5, sound=0.8, music=0)
    event = Sound("bell", at=(40, 0, 3))
    until(lambda: tape.tracks, lambda: audio.hear([event], (), lambda point: point[0] - 26))
    left, right = abs(tape.tracks[0].playhead.read(2000)).max(axis=0)
    assert right > 3 * left
    assert tape.tracks[0].gain == pytest.approx(0.25 * 0.64)


def test_a_swapped_catalog_changes_the_music_that_is_playing(audio, tape, hertz):
    audio.use(catalog({"base:music_menu": 440}))
    audio.play_music("music_menu")
    until(lambda: tape.tracks)
    audio.use(catalog({"base:music_menu": 660}))
    until(lambda: len(tape.tracks) == 2)
    assert hertz(tape.tracks[1].playhead.read(32_000)) == pytest.approx(660, abs=2)
    audio.close()
    until(lambda: not tape.live)


def test_a_failing_device_is_reported_once_and_may_recover(audio, tape, monkeypatch, caplog):
    failures = []

    def unplugged(playhead, gain):
        failures.append(gain)
        raise RuntimeError("unplugged")

    audio.use(catalog({"base:bell": 440}))
    with monkeypatch.context() as patch:
        patch.setattr(tape, "open", unplugged)
        until(lambda: len(failures) >= 2, lambda: audio.play("bell"))
    until(lambda: tape.tracks, lambda: audio.play("bell"))
    assert caplog.text.count("unplugged") == 1


def test_music_comes_back_after_the_device_has_failed_under_it(audio, tape):
    audio.use(catalog({"base:music_menu": 440}))
    audio.play_music("music_menu")
    until(lambda: tape.tracks)
    tape.tracks[0].fault = OSError("unplugged")
    until(lambda: len(tape.tracks) == 2)
    assert tape.live == tape.tracks[1:]


def test_a_device_that_cannot_be_opened_leaves_the_game_silent(caplog):
    def broken():
        raise OSError("busy")

    audio = Audio(broken)
    audio.use(catalog({"base:bell": 440}))
    audio.play("bell")
    assert list(audio.played) == ["base:bell"]
    assert "busy" in caplog.text
