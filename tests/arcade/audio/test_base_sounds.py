"""What the base game sounds like, as far as numbers can tell."""

import re
from pathlib import Path
from random import Random

import numpy as np
import pytest

from cannonade_arcade.audio.clip import EFFECT_LOUDNESS, MUSIC_LOUDNESS, render
from cannonade_arcade.audio.loudness import CEILING, loudness
from cannonade_arcade.audio.timbres import RATE
from cannonade_core.formats.notes import read_notes
from cannonade_core.formats.sound import SoundDef, cue_of
from cannonade_core.loading import Loader

PIECES = ["menu", "build", "battle", "win", "loss"]
MANUAL = (Path(__file__).parents[3] / "docs/modders/sounds.md").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def sounds():
    return Loader(search=False).reload().catalog.of(SoundDef)


@pytest.fixture(scope="module")
def effects(sounds):
    return {
        sound_id: render(sound, looped=False).samples.T / 32767
        for sound_id, sound in sounds.items()
        if "music" not in sound.tags
    }


def test_effects_start_at_once_and_end_in_silence_without_clipping(effects):
    assert len(effects) > 45
    for sound_id, signal in effects.items():
        level = np.abs(signal).max(axis=0)
        assert level.max() <= CEILING + 0.001, sound_id
        assert level[0] < 0.0005, sound_id
        assert level[-32:].max() < 0.0005, sound_id
        assert level[: RATE // 10].max() > 0.05 * level.max(), sound_id
        assert abs(signal.mean()) < 0.002, sound_id


def test_effects_are_as_loud_as_their_volume_says(sounds, effects):
    for sound_id, signal in effects.items():
        wanted = EFFECT_LOUDNESS + 20 * np.log10(sounds[sound_id].volume)
        assert loudness(signal, RATE, sustained=False) == pytest.approx(wanted, abs=1), sound_id


def test_no_two_effects_are_the_same(effects):
    assert len({signal.tobytes() for signal in effects.values()}) == len(effects)


def test_the_frequent_cues_have_variants(sounds):
    varied = {cue_of(sound_id) for sound_id in sounds if cue_of(sound_id) != sound_id}
    frequent = ["piece_placed", "piece_turned", "shot", "hit", "splash", "wall_destroyed"]
    assert varied >= {f"base:{cue}" for cue in frequent}


@pytest.mark.parametrize("piece", PIECES)
def test_music_is_long_even_and_seamless(sounds, piece):
    sound = sounds[f"base:music_{piece}"]
    lines = [sum(n.beats for n in read_notes(each.notes)) for each in sound.layers.values()]
    assert all(round(max(lines) / beats, 6).is_integer() for beats in lines)

    signal = render(sound, looped=True).samples.T / 32767
    assert signal.shape[1] > 45 * RATE
    assert np.abs(signal).max() <= CEILING
    for part in np.array_split(signal, 12, axis=1):
        assert loudness(part, RATE, sustained=True) == pytest.approx(MUSIC_LOUDNESS, abs=5)

    before, seam = signal[:, -RATE // 100 :], signal[:, [-1, 0]]
    assert np.abs(np.diff(seam)).max() <= 1.5 * np.abs(np.diff(before)).max()
    assert np.abs(before).max() > 0.002


@pytest.mark.parametrize("sounds_a_tick", [0.2, 2, 8])
def test_a_battle_over_its_music_does_not_clip_at_full_volume(sounds, studio, sounds_a_tick):
    noises = [sound_id for sound_id, sound in sounds.items() if "battle" in sound.tags]
    desk = studio({each: sounds[each] for each in [*noises, "base:music_battle"]})
    desk.mixer.play_music("base:music_battle")
    random, peak = Random(1), 0
    for _ in range(300):
        for _ in range(int(sounds_a_tick + random.random())):
            desk.mixer.play(random.choice(noises), random.uniform(-1, 1))
        peak = max(peak, np.abs(desk.run(0.03)).max())
    assert 0.3 < peak < 1


def test_the_manual_lists_every_cue_under_its_tag(sounds):
    rows = re.findall(r"^\| `(\w+)` \| (.+) \|$", MANUAL.partition("## Cues")[2], re.MULTILINE)
    listed = {(tag, f"base:{cue}") for tag, cues in rows for cue in re.findall(r"\w+", cues)}
    base = [sound for sound in sounds.values() if sound.id.startswith("base:")]
    assert listed == {(tag, cue_of(sound.id)) for sound in base for tag in sound.tags}


def test_the_manuals_examples_make_a_mod_that_loads(tmp_path):
    mod = tmp_path / "noisy"
    files = dict(re.findall(r"```toml\n# (\S+)\n(.*?)```", MANUAL, re.DOTALL))
    for name, text in (files | {"mod.toml": 'id = "noisy"\nversion = "1.0.0"'}).items():
        (mod / name).parent.mkdir(parents=True, exist_ok=True)
        (mod / name).write_text(text, encoding="utf-8")
    content = Loader(mods=(mod,), search=False).reload()
    assert [problem for problem in content.problems if problem.mod == "noisy"] == []
    sounds = content.catalog.of(SoundDef)
    assert sounds["base:shot_2"].layers["thump"].frequency == 120
    assert sounds["base:music_menu"].tempo == 180
    assert render(sounds["noisy:zap_1"], looped=False).samples.any()
