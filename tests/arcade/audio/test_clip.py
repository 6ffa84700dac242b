import io
import tracemalloc
from typing import get_args

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError
from scipy.io import wavfile

from cannonade_arcade.audio.clip import EFFECT_LOUDNESS, Clip, render
from cannonade_arcade.audio.loudness import CEILING, loudness
from cannonade_arcade.audio.playhead import Playhead
from cannonade_arcade.audio.timbres import RATE
from cannonade_core.formats.sound import Layer, SoundDef, Wave
from cannonade_core.sim.values.definition import Asset


def recipe(looped=False, top=None, **layer):
    return render(SoundDef(layers={"a": layer}, **(top or {})), looped).samples / 32767


def sine(rate=44_100, seconds=0.5, phase=0.0):
    return np.sin(np.arange(round(rate * seconds)) * (2 * np.pi * 440 / rate) + phase)


def wav(samples, rate=44_100):
    content = io.BytesIO()
    wavfile.write(content, rate, samples)
    return Asset("sounds/a.wav", "", content.getvalue)


def steps(frames):
    return np.abs(np.diff(frames[:, 0].astype(float)))


def test_the_meter_agrees_with_the_standards_reference_tone():
    """A 997 Hz sine at full scale in one channel is -3.01 LUFS."""
    left = np.sin(np.arange(48_000) * (2 * np.pi * 997 / 48_000))
    assert loudness(np.array([left, 0 * left]), 48_000, True) == pytest.approx(-3.01, abs=0.3)


@pytest.mark.parametrize("wave", ["sine", "triangle", "square", "saw", "flute", "horn", "lute"])
def test_notes_are_in_tune_and_in_time(wave, hertz):
    frames = recipe(wave=wave, notes="A4 - C#5", top={"tempo": 60})
    assert hertz(frames[:RATE]) == pytest.approx(440, abs=1)
    assert not frames[round(1.1 * RATE) : 2 * RATE].any()
    assert hertz(frames[2 * RATE :]) == pytest.approx(554.4, abs=1)


def test_a_slide_ends_at_its_multiple_of_the_retuned_frequency(hertz):
    frames = recipe(frequency=400, slide=0.5, length=2, top={"pitch": 2})
    assert hertz(frames[: RATE // 50]) == pytest.approx(800, rel=0.03)
    assert hertz(frames[-RATE // 10 :]) == pytest.approx(400, rel=0.01)


def test_noise_stays_in_its_band():
    frames = recipe(wave="noise", frequency=2000, width=0.5, length=1)[:, 0]
    power, bins = np.abs(np.fft.rfft(frames)) ** 2, np.fft.rfftfreq(len(frames), 1 / RATE)
    assert power[(bins > 1400) & (bins < 2800)].sum() > 0.98 * power.sum()


@pytest.mark.parametrize("looped", [False, True])
def test_tones_start_stop_and_loop_without_a_click(looped):
    """A click is a step steeper than any that the tone itself makes."""
    frames = recipe(looped, notes="A2:0.37 - A2:0.41 A2:0.33", top={"reverb": 0.5})
    steepest = np.abs(frames).max() * 2 * np.pi * 110 / RATE
    assert steps(np.concatenate([frames, frames])).max() < 1.5 * steepest


def test_in_a_loop_a_short_line_repeats_to_the_end_of_the_longest():
    layers = {"tune": {"notes": "A4:8", "volume": 0}, "beat": {"wave": "wood", "notes": "x -"}}
    clip = render(SoundDef(tempo=60, layers=layers), looped=True)
    assert [second.any() for second in np.split(clip.samples, 8)] == [True, False] * 4


@pytest.mark.parametrize("layer", [{"wave": "fiddle"}, {"wave": "noise", "slide": 0.5}])
def test_a_long_tone_needs_little_more_memory_than_its_samples(layer):
    sound = SoundDef(layers={"a": {"length": 100, **layer}}, reverb=0.2)
    tracemalloc.start()
    try:
        clip = render(sound, looped=False)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 3 * clip.samples.nbytes + 20e6


def test_a_tone_of_several_blocks_has_no_click_between_them():
    frames = recipe(frequency=110, length=10, attack=6, release=6, slide=1.1)
    assert steps(frames).max() < 1.05 * np.abs(frames).max() * 2 * np.pi * 121 / RATE
    assert np.abs(frames[: RATE // 10]).max() + np.abs(frames[-RATE // 100 :]).max() < 0.002


@settings(max_examples=60, deadline=None, derandomize=True)
@given(data=st.data(), looped=st.booleans())
@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_a_recipe_from_the_edges_of_its_ranges_is_refused_or_renders(edges, data, looped):
    choices = {
        "wave": st.sampled_from(get_args(Wave)),
        "notes": st.sampled_from(["C0:0.01", "B8+C0! x", "-:0.01 x:0.01"]),
        # Ten minutes take seconds to render.
        "length": st.sampled_from([0.001, 0.3]),
        "start": st.sampled_from([5e-324, 1, 600]),
    }
    keys = data.draw(edges(SoundDef)) | {"layers": {"a": data.draw(edges(Layer, **choices))}}
    try:
        sound = SoundDef(**keys)
    except ValidationError as refusal:
        assert refusal.errors()[0]["type"] == "too-long"
        return
    samples = render(sound, looped).samples / 32767
    assert np.abs(samples).max() <= CEILING + 0.001


@pytest.mark.parametrize(
    ("samples", "rate"),
    [
        ((sine(8000) * 100 + 128).astype(np.uint8), 8000),
        ((sine() * 32767).astype(np.int16), 44_100),
        ((sine() * 300).astype(np.int16), 44_100),
        ((sine(192_000) * 2e9).astype(np.int32), 192_000),
        (np.array([sine(), sine()], np.float32).T, 44_100),
        (sine() * 3, 44_100),
    ],
)
def test_a_file_of_any_format_and_level_plays_at_the_common_loudness(samples, rate, hertz):
    clip = render(SoundDef(file=wav(samples, rate)), looped=False)
    assert clip.seconds == pytest.approx(0.5)
    assert hertz(clip.samples, clip.rate) == pytest.approx(440, abs=1)
    measured = loudness(clip.samples.T / 32767, clip.rate, sustained=False)
    assert measured == pytest.approx(EFFECT_LOUDNESS, abs=0.1)


def test_a_file_replaces_the_layers_and_follows_the_pitch(hertz):
    clip = render(SoundDef(file=wav(sine()), pitch=2, layers={"a": {"frequency": 100}}), False)
    assert hertz(clip.samples, clip.rate) == pytest.approx(880, abs=1)


@pytest.mark.parametrize("samples", [np.zeros(1), np.zeros(500), np.full(500, np.nan)])
def test_a_file_without_sound_stays_silent(samples):
    assert not render(SoundDef(file=wav(samples)), looped=False).samples.any()


@pytest.mark.parametrize("looped", [False, True])
def test_a_file_cut_in_mid_wave_does_not_click(looped):
    frames = render(SoundDef(file=wav(sine(seconds=0.501, phase=1.5))), looped).samples
    assert abs(frames[0, 0]) + abs(frames[-1, 0]) < 5


def test_a_file_that_loops_cleanly_is_not_faded_at_its_seam():
    frames = render(SoundDef(file=wav(sine(phase=1.5))), looped=True).samples
    assert frames[0, 0] > 0.99 * frames.max()


def test_a_file_that_cannot_be_decoded_is_silent_and_spares_the_other_sounds(studio):
    contents = [wav(sine()).read()]
    gone = SoundDef(id="m:gone", file=Asset("sounds/a.wav", "", lambda: contents[-1]))
    contents.append(b"damaged")
    desk = studio({"m:gone": gone, "m:beep": SoundDef(layers={"a": {}})})
    desk.mixer.play("m:gone", 0)
    desk.mixer.play("m:beep", 0)
    desk.run(0.5)
    assert len(desk.tape.tracks) == 1
    (problem,) = desk.clips.problems.values()
    assert (problem.code, problem.mod) == ("bad-wav", "m")
    assert "m:gone stays silent: sounds/a.wav is no WAV" in problem.message
    desk.clips.use({"m:gone": SoundDef(file=wav(sine()))})
    assert not desk.clips.problems


@pytest.mark.parametrize("frames", [1, 3, 5, 12])
def test_a_loop_is_read_round_and_round_and_an_effect_once(frames):
    clip = Clip(np.arange(5, dtype=np.int16).reshape(-1, 1), RATE)
    for looped, expected in ((True, [0, 1, 2, 3, 4] * 3 * frames), (False, [0, 1, 2, 3, 4])):
        playhead = Playhead(clip, looped=looped)
        left, right = np.concatenate([playhead.read(frames) for _ in range(15)]).T
        assert list(left) == list(right) == expected
