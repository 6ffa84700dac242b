"""Finds the samples in a WAV file, or says why it cannot be played.

The standard `wave` module refuses floating-point and extensible files, which are what most audio
editors export.
"""

import struct
from dataclasses import dataclass

_PCM, _FLOAT, _EXTENSIBLE = 1, 3, 0xFFFE
_WIDTHS = {_PCM: (1, 2, 3, 4), _FLOAT: (4, 8)}
_LOWEST_RATE, _HIGHEST_RATE = 4_000, 192_000
_OTHER_FORMATS = {
    b"OggS": "Ogg",
    b"fLaC": "FLAC",
    b"ID3": "MP3",
    b"\xff\xfb": "MP3",
    b"\xff\xf3": "MP3",
    b"FORM": "AIFF",
    b"MThd": "MIDI",
    b"RIFX": "big-endian WAV",
    b"RF64": "RF64",
}
# A program that writes to a pipe cannot go back to fill in the size, and leaves one of these.
_UNKNOWN_SIZE = 0x7FFF0000


class WavError(ValueError):
    """The bytes are no WAV that the game can play. The message completes "the file ..."."""


@dataclass(frozen=True)
class Wav:
    """Interleaved little-endian samples, each of `width` bytes."""

    rate: int
    channels: int
    width: int
    floating: bool
    samples: memoryview

    @property
    def seconds(self) -> float:
        return len(self.samples) / (self.rate * self.channels * self.width)


def read_wav(content: bytes) -> Wav:
    """Raises WavError, whatever is wrong with the bytes."""
    _check_signature(content)
    chunks = _chunks(memoryview(content))
    header, samples = chunks.get(b"fmt ", b""), chunks.get(b"data")
    if len(header) < 16 or samples is None:
        raise WavError("is damaged: its header is incomplete")
    encoding, channels, rate, _, _, bits = struct.unpack_from("<HHIIHH", header)
    if encoding == _EXTENSIBLE and len(header) >= 26:
        (encoding,) = struct.unpack_from("<H", header, 24)
    width = (bits + 7) // 8
    if encoding not in _WIDTHS:
        raise WavError("is a compressed WAV, and only plain ones play on every system")
    if width not in _WIDTHS[encoding]:
        raise WavError(f"has {bits}-bit samples, which the game cannot play")
    if channels not in (1, 2):
        raise WavError(f"has {channels} channels, and only mono and stereo can be played")
    if not _LOWEST_RATE <= rate <= _HIGHEST_RATE:
        raise WavError(f"has a rate of {rate} Hz, outside {_LOWEST_RATE} to {_HIGHEST_RATE}")
    samples = samples[: len(samples) - len(samples) % (channels * width)]
    if not samples:
        raise WavError("holds no sound")
    return Wav(rate, channels, width, encoding == _FLOAT, samples)


def _check_signature(content: bytes) -> None:
    if content[:4] == b"RIFF" and content[8:12] == b"WAVE":
        return
    if not content:
        raise WavError("is empty")
    for signature, name in _OTHER_FORMATS.items():
        if content.startswith(signature):
            raise WavError(f"is in the {name} format, and only plain WAV plays on every system")
    raise WavError("is not a WAV file")


def _chunks(content: memoryview) -> dict[bytes, memoryview]:
    """The chunks up to the format and the samples. Tags that follow them may be anything."""
    chunks: dict[bytes, memoryview] = {}
    offset = 12
    while offset + 8 <= len(content) and not (b"fmt " in chunks and b"data" in chunks):
        name, size = struct.unpack_from("<4sI", content, offset)
        body = content[offset + 8 : offset + 8 + size]
        if name == b"data" and len(body) < size < _UNKNOWN_SIZE:
            raise WavError(f"is cut short: it has {len(body):,} of {size:,} bytes of sound")
        if name in (b"fmt ", b"data"):
            chunks[name] = body
        elif not name.strip(b"\0"):
            break
        offset += 8 + size + size % 2
    return chunks
