import struct

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from cannonade_core.formats.notes import NotesError, read_notes
from cannonade_core.formats.sound import SoundDef
from cannonade_core.formats.wav import WavError, read_wav
from cannonade_core.sim.values.definition import Asset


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
        wav(encoding=0xFFFE, bits=24, extra=struct.pack("<HHIH14x", 22, 24, 4, 1)),
        wav(before=chunk(b"LIST", b"odd")),
        wav() + b"TAG and whatever follows",
        wav(size=0xFFFFFFFF),
    ],
    ids=["16", "8", "24", "float", "extensible", "odd chunk", "tagged", "piped"],
)
def test_wavs_as_editors_write_them_are_read(content):
    assert SoundDef(file=Asset("sounds/a.wav", "", lambda: content)).seconds() == 1


BAD_WAVS = {
    "is empty": b"",
    "is not a WAV file": b"version https://git-lfs",
    "is in the MP3 format": b"ID3\4 and so on",
    "is in the Ogg format": b"OggS and so on",
    "is damaged": wav()[:30],
    "is cut short: it has 956 of 16,000 bytes": wav()[:1000],
    "holds no sound": wav(frames=0),
    "is a compressed WAV": wav(encoding=2, bits=4),
    "has 16-bit samples": wav(encoding=3),
    "has 6 channels": wav(channels=6),
    "has a rate of 0 Hz": wav(rate=0),
}


@pytest.mark.parametrize("words", BAD_WAVS)
def test_a_bad_wav_is_named_with_its_fault(words):
    code, message = mistake(file=Asset("sounds/{hint}.wav", "", lambda: BAD_WAVS[words]))
    assert code == "bad-wav"
    assert message.startswith(f"sounds/{{hint}}.wav {words}")


@settings(max_examples=200, deadline=None, derandomize=True)
@given(st.dictionaries(st.integers(0, 59), st.integers(0, 255), max_size=4), st.integers(0, 80))
def test_a_damaged_wav_is_read_or_refused(damage, length):
    content = bytearray(wav(frames=8))
    for place, value in damage.items():
        content[place] = value
    try:
        seconds = read_wav(bytes(content[:length])).seconds
    except WavError:
        return
    assert seconds > 0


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
