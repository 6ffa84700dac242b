import io
import struct
from contextlib import suppress

import numpy as np
import pytest
import soundfile
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from cannonade_core.formats.audio_file import (
    MAX_SAMPLES,
    AudioFileError,
    audio_seconds,
    decode_audio,
)
from cannonade_core.formats.notes import NotesError, read_notes
from cannonade_core.formats.sound import SoundDef
from cannonade_core.sim.values.definition import Asset

PCM_GUID = bytes.fromhex("0100000000001000800000aa00389b71")


def chunk(name, body, size=None):
    return struct.pack("<4sI", name, size or len(body)) + body + b"\0" * (len(body) % 2)


def wav(encoding=1, channels=1, rate=8000, bits=16, frames=8000, extra=b"", before=b"", size=None):
    frame = channels * bits // 8
    header = struct.pack("<HHIIHH", encoding, channels, rate, rate * frame, frame, bits) + extra
    body = before + chunk(b"fmt ", header) + chunk(b"data", bytes(frames * frame), size)
    return chunk(b"RIFF", b"WAVE" + body)


def mistake(**keys):
    with pytest.raises(ValidationError) as caught:
        SoundDef(**keys)
    (error,) = caught.value.errors()
    assert error["ctx"]["hint"]
    return error["type"], error["msg"]


@pytest.mark.parametrize(
    "content",
    [
        wav(),
        wav(bits=8),
        wav(bits=24, channels=2),
        wav(encoding=3, bits=32),
        wav(encoding=0xFFFE, bits=24, extra=struct.pack("<HHI", 22, 24, 4) + PCM_GUID),
        wav(before=chunk(b"LIST", b"odd")),
        wav() + b"TAG and whatever follows",
        wav(size=0xFFFFFFFF),
    ],
    ids=["16", "8", "24", "float", "extensible", "odd chunk", "tagged", "piped"],
)
def test_wavs_as_editors_write_them_are_read(content):
    assert SoundDef(file=Asset("sounds/a.wav", "", lambda: content)).seconds() == 1


def encoded(kind, subtype=None, seconds=1):
    content = io.BytesIO()
    tone = np.sin(np.arange(48_000 * seconds) * (2 * np.pi * 440 / 48_000)) / 2
    soundfile.write(content, np.column_stack([tone, tone]), 48_000, subtype, format=kind)
    return content.getvalue()


@pytest.mark.parametrize(
    ("suffix", "kind"),
    [("ogg", ["OGG"]), ("opus", ["OGG", "OPUS"]), ("mp3", ["MP3"]), ("flac", ["FLAC"])],
)
def test_a_compressed_file_is_a_sound_by_itself(workshop, art, suffix, kind):
    workshop.add(art.save({f"sounds/zap.{suffix}": encoded(*kind)}))
    sound = workshop.load().get(SoundDef, "zap")
    samples, rate = decode_audio(sound.file)
    assert sound.seconds() == pytest.approx(1, abs=0.06)
    assert np.abs(np.fft.rfft(samples[1], rate)).argmax() == 440


def test_a_wav_that_is_shorter_than_its_header_says_plays_as_far_as_it_goes():
    assert SoundDef(file=Asset("a.wav", "", lambda: wav()[:8044])).seconds() == 0.5


def test_too_many_samples_are_refused_from_the_header_alone():
    content = bytearray(encoded("FLAC"))
    content[22:26] = struct.pack(">I", MAX_SAMPLES // 2 + 1)
    assert "57,600,002 samples" in mistake(file=Asset("a.flac", "", lambda: bytes(content)))[1]


BAD_FILES = {
    "is empty": b"",
    "is no WAV, Ogg, MP3 or FLAC file": b"OggS and so on",
    "is in the MIDI format": b"MThd and so on",
    "is in the MP4 or M4A format": b"\0\0\0 ftypM4A ",
    "holds no sound": wav(frames=0),
    "has 6 channels": wav(channels=6),
    "has a rate of 100 Hz": wav(rate=100),
}


@pytest.mark.parametrize("words", BAD_FILES)
def test_a_bad_file_is_named_with_its_fault(words):
    code, message = mistake(file=Asset("sounds/{hint}.wav", "", lambda: BAD_FILES[words]))
    assert code == "bad-wav"
    assert mistake(file=Asset("a.ogg", "", lambda: BAD_FILES[words]))[0] == "bad-sound-file"
    assert message.startswith(f"sounds/{{hint}}.wav {words}")


@pytest.mark.parametrize("kind", ["WAV", "OGG", "FLAC", "MP3"])
def test_a_damaged_file_is_read_or_refused(kind):
    whole = encoded(kind)

    @settings(max_examples=30)
    @given(st.dictionaries(st.integers(0, 59), st.integers(0, 255), max_size=3), st.floats(0, 1))
    def read(damage, share):
        content = bytearray(whole)
        for place, value in damage.items():
            content[place] = value
        file = Asset("a", "", lambda: bytes(content[: round(share * len(content))]))
        with suppress(AudioFileError):
            assert audio_seconds(file) > 0
            assert np.isfinite(decode_audio(file)[0]).all()

    read()


def test_a_sound_may_last_ten_minutes_and_no_longer():
    def file(seconds):
        return Asset("a.wav", "", lambda: wav(rate=4000, bits=8, frames=4000 * seconds))

    assert SoundDef(file=file(600)).seconds() == 600
    assert SoundDef(tempo=60, layers={"a": {"notes": "A4:600"}}).seconds() == 600
    assert mistake(file=file(601))[0] == "too-long"
    assert mistake(tempo=60, layers={"a": {"notes": "A4:600", "start": 1}})[0] == "too-long"


def test_a_recipe_that_would_render_for_hours_is_refused():
    layers = {"long": {"length": 600}, "dense": {"notes": "x:0.01", "release": 10}}
    assert mistake(layers=layers) == ("too-long", "the recipe has too many tones to render")


def test_a_sound_needs_something_to_play():
    assert mistake(volume=0.5)[0] == "empty-sound"


def test_notes_give_pitches_beats_and_accents():
    notes = read_notes("A4 | Bb4!:1.5 -:2\n(A3+A#4 (x:2!)*2)*2")
    flat = pytest.approx(466.16, abs=0.01)
    repeated = [((220, flat), 1, False), ((None,), 2, True), ((None,), 2, True)]
    assert [(note.frequencies, note.beats, note.accent) for note in notes] == [
        ((440,), 1, False),
        ((flat,), 1.5, True),
        ((), 2, False),
        *repeated * 2,
    ]


@pytest.mark.parametrize(
    ("notes", "words"),
    [
        ("C4 H4", '"H4" is not a note'),
        ("C4\nD4 h4\nE4", '"h4" is not a note, in line 2 of the notes'),
        ("C", '"C" is not a note'),
        ("C4:1,5", '"C4:1,5" is not a note'),
        ("C4:0", "at least 0.01 beats"),
        ("(C4", "never closed"),
        ("C4)*2", "never opened"),
        ("(C4)", "how often"),
        ("- -", "no note"),
        ("((x)*9999)*9999", "at most 10,000 notes"),
    ],
)
def test_a_mistake_in_the_notes_is_named(notes, words):
    code, message = mistake(layers={"a": {"notes": notes}})
    assert code == "bad-notes"
    assert words in message


@settings(max_examples=200, deadline=None, derandomize=True)
@given(st.text("AGx#b049:.+-!()*| ", max_size=12))
def test_any_text_is_read_as_notes_or_refused(text):
    try:
        notes = read_notes(text)
    except NotesError:
        return
    assert all(note.beats > 0 for note in notes)
