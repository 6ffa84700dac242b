import numpy as np
import pytest

from cannonade_arcade.audio.mixer import MUSIC_FADE, RESUME_WITHIN, VOICES
from cannonade_core.formats.sound import SoundDef


def tones(**frequencies):
    return {
        f"m:{name}": SoundDef(id=f"m:{name}", layers={"a": {"frequency": hz, "length": 2}})
        for name, hz in frequencies.items()
    }


def level(frames):
    return np.sqrt((frames**2).mean(axis=0))


def test_a_fourth_voice_of_a_cue_fades_out_the_oldest(studio):
    desk = studio(tones(shot_1=200, shot_2=300, bell=900))
    desk.mixer.play("m:bell", 0)
    for variant in (1, 2, 1, 2):
        desk.run(0.09)
        desk.mixer.play(f"m:shot_{variant}", 0)
    desk.run(0.015)
    bell, oldest, *others = desk.tape.tracks
    full = oldest.gain
    desk.run(0.015)
    assert 0 < oldest.gain < full
    desk.run(0.12)
    assert desk.tape.live == [bell, *others]
    assert len(others) == 3


def test_strikes_of_a_cue_in_the_same_moment_take_one_voice(studio):
    desk = studio(tones(shot_1=200, shot_2=300))
    for _ in range(2):
        desk.mixer.play("m:shot_1", 0)
        desk.mixer.play("m:shot_2", 0)
        desk.run(0.015)
    assert len(desk.tape.tracks) == 1


def test_voices_are_capped_over_all_cues_and_freed_when_they_end(studio):
    sounds = tones(**{f"cue{n}": 200 + n for n in range(VOICES + 10)})
    desk = studio(sounds)
    for sound_id in sounds:
        desk.mixer.play(sound_id, 0)
    desk.run(0.2)
    assert len(desk.tape.live) == VOICES
    desk.run(2.6)
    assert desk.tape.live == []
    assert not desk.mixer.busy


def test_a_barrage_does_not_cut_a_long_signal_short(studio):
    horn = SoundDef(id="m:horn", layers={"a": {"length": 4}})
    shots = tones(**{f"cue{n}": 200 + n for n in range(2 * VOICES)})
    desk = studio(shots | {"m:horn": horn})
    for sound_id in ["m:horn", *shots]:
        desk.mixer.play(sound_id, 0)
        desk.run(0.03)
    assert desk.tape.tracks[1].closed
    assert not desk.tape.tracks[0].closed


@pytest.mark.parametrize(("pan", "near", "far"), [(-1, 0, 1), (1, 1, 0)])
def test_a_panned_sound_is_louder_on_its_side_but_in_both_ears(studio, pan, near, far):
    desk = studio(tones(shot=200))
    desk.mixer.play("m:shot", pan)
    sides = level(desk.run(0.3))
    assert sides[near] > 3 * sides[far] > 0


def test_a_sound_whose_clip_comes_late_is_dropped(studio):
    desk = studio(tones(shot=200))
    desk.mixer.play("m:shot", 0)
    desk.run(0.5, rendering=False)
    desk.run(0.1)
    assert desk.tape.tracks == []


def test_each_volume_reaches_its_own_voices_while_they_play(studio):
    desk = studio(tones(shot=200, tune=400))
    desk.mixer.play("m:shot", 0)
    desk.mixer.play_music("m:tune")
    desk.run(0.3)
    desk.mixer.set_gains(sound=0.5, music=0.25)
    desk.run(0.015)
    assert [track.gain for track in desk.tape.live] == [0.5, 0.25]


def test_muted_sound_takes_no_voice_and_muted_music_comes_back(studio, hertz):
    desk = studio(tones(shot=200, tune=400))
    desk.mixer.set_gains(sound=0, music=0)
    desk.mixer.play("m:shot", 0)
    desk.mixer.play_music("m:tune")
    desk.run(0.3)
    assert desk.tape.tracks == []
    desk.mixer.set_gains(sound=1, music=1)
    assert hertz(desk.run(0.5)) == pytest.approx(400, abs=1)


def test_music_loops_until_it_is_faded_out(studio):
    desk = studio(tones(tune=400))
    desk.mixer.play_music("m:tune")
    desk.run(4.5)
    full = level(desk.run(0.09))[0]
    desk.mixer.play_music(None)
    desk.run(MUSIC_FADE / 2)
    assert level(desk.run(0.03))[0] == pytest.approx(full / 2, rel=0.15)
    desk.run(MUSIC_FADE)
    assert full > 0.02
    assert desk.tape.live == []


@pytest.mark.parametrize(("away", "heard"), [(3, 880), (RESUME_WITHIN + 1, 220)])
def test_music_resumes_where_it_was_left_unless_that_is_long_ago(studio, hertz, away, heard):
    tune = SoundDef(id="m:build", tempo=60, layers={"a": {"notes": "A3:2 A5:6"}})
    desk = studio({"m:build": tune} | tones(battle=500))
    desk.mixer.play_music("m:build")
    desk.run(2.5)
    desk.mixer.play_music("m:battle")
    desk.run(1.2)
    assert hertz(desk.run(0.3)) == pytest.approx(500, abs=1)
    desk.now += away
    desk.mixer.play_music("m:build")
    desk.run(1.2)
    assert hertz(desk.run(0.3)) == pytest.approx(heard, abs=1)


def test_resumed_music_fades_in(studio):
    desk = studio(tones(tune=400))
    for cue in ("m:tune", None, "m:tune"):
        desk.run(1.2)
        desk.mixer.play_music(cue)
    assert level(desk.run(0.09))[0] < 0.1 * level(desk.run(1.5)[-3000:])[0]


def test_edited_music_takes_over_once_it_is_rendered(studio, hertz):
    desk = studio(tones(tune=400))
    desk.mixer.play_music("m:tune")
    desk.run(0.3)
    desk.clips.use(tones(tune=600))
    assert hertz(desk.run(1.5, rendering=False)) == pytest.approx(400, abs=1)
    desk.run(1.2)
    assert hertz(desk.run(0.3)) == pytest.approx(600, abs=1)
    assert len(desk.tape.live) == 1


def test_a_reload_renders_only_what_changed(studio):
    desk = studio(tones(shot=200, bell=900))
    desk.run(0.015)
    bell = desk.clips.get("m:bell", looped=False)
    desk.clips.use(tones(shot=250, bell=900))
    assert desk.clips.get("m:bell", looped=False) is bell is not None
    assert desk.clips.get("m:shot", looped=False) is None
