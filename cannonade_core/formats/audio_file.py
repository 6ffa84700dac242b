"""Sound files in mods: WAV, Ogg, MP3 and FLAC. Their length is checked before they are decoded."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cannonade_core.sim.values.definition import Asset

SOUND_SUFFIXES = ("wav", "flac", "ogg", "opus", "mp3")
MAX_SAMPLES = 600 * 48_000 * 2
"""Ten minutes of stereo at 48 kHz."""
_LOWEST_RATE, _HIGHEST_RATE = 4_000, 192_000
_UNKNOWN_LENGTH = 2**62
_OTHER_FORMATS = {b"MThd": "MIDI", b"ftyp": "MP4 or M4A", b"\x1aE\xdf\xa3": "WebM"}


class AudioFileError(ValueError):
    """A file cannot be played. Its text completes "the file ..."."""


def audio_seconds(file: Asset) -> float:
    """Return a sound file's length, from its header. Raises `AudioFileError`."""
    with _opened(file) as sound:
        if not len(sound.read(1)):
            raise AudioFileError("holds no sound")
        return float(sound.frames / sound.samplerate)


def decode_audio(file: Asset) -> tuple[NDArray[np.float32], int]:
    """Return a sound file's samples, a row for each channel, and its rate."""
    with _opened(file) as sound:
        samples = sound.read(dtype="float32", always_2d=True).T
        return np.nan_to_num(samples.clip(-4, 4, out=samples), copy=False), sound.samplerate


@contextmanager
def _opened(file: Asset) -> Iterator[Any]:
    import soundfile  # It is slow to import, and the base game has no sound file.

    content = file.read()
    if not content:
        raise AudioFileError("is empty")
    for signature, name in _OTHER_FORMATS.items():
        if signature in (content[:4], content[4:8]):
            raise AudioFileError(f"is in the {name} format, which the game cannot play")
    try:
        with soundfile.SoundFile(BytesIO(content)) as sound:
            _check(sound.frames, sound.channels, sound.samplerate)
            yield sound
    except soundfile.LibsndfileError as error:
        cause = error.error_string.rstrip(".")
        raise AudioFileError(f"is no WAV, Ogg, MP3 or FLAC file, or is damaged ({cause})") from None


def _check(frames: int, channels: int, rate: int) -> None:
    if channels > 2:
        raise AudioFileError(f"has {channels} channels, and only mono and stereo can be played")
    if not _LOWEST_RATE <= rate <= _HIGHEST_RATE:
        raise AudioFileError(f"has a rate of {rate} Hz, outside {_LOWEST_RATE} to {_HIGHEST_RATE}")
    if frames >= _UNKNOWN_LENGTH:
        raise AudioFileError("is cut short, or does not say how long it is")
    if frames * channels > MAX_SAMPLES:
        raise AudioFileError(
            f"has {frames * channels:,} samples, and may have {MAX_SAMPLES:,}: "
            "ten minutes of stereo at 48 kHz"
        )
