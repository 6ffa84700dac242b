"""Plays a recipe's layers into one signal."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import cycle
from math import cos, pi, sin
from zlib import crc32

import numpy as np

from cannonade_arcade.audio.timbres import RATE, Signal, swell, tone
from cannonade_core.formats.notes import read_notes
from cannonade_core.formats.sound import Layer, SoundDef

_ACCENT = 1.6
# Notes played exactly alike sound like a machine. The strength of each varies by this share.
_UNEVENNESS = 0.1
# The notes of a chord follow each other by this many seconds, as under a thumb.
_STRUM = 0.012
_SHORTEST_LOOP = 0.05
_ECHO_FRAMES = round(1.3 * RATE)
_ECHO_BLOCK = 1 << 17
_INAUDIBLE = 0.002


def synthesize(sound: SoundDef, looped: bool) -> Signal:
    """Two channels. In a loop, short lines repeat, and what rings past the end opens the start."""
    loop = max(sound.seconds(), _SHORTEST_LOOP) if looped else None
    mix: Signal = np.zeros((2, round((loop or sound.seconds()) * RATE) + 1), np.float32)
    if looped:
        mix = mix[:, :-1]
    for label, layer in sound.layers.items():
        # Seeded by name, so that a variant which only extends a sound has noise of its own.
        random = np.random.default_rng(crc32(f"{sound.id}/{label}".encode()))
        angle = (1 + layer.pan) * pi / 4
        sides = np.array([[cos(angle)], [sin(angle)]], np.float32) * layer.volume
        for start, strength, signal in _tones(sound, layer, loop, random):
            mix = _add(mix, signal * (sides * strength), round(start * RATE), looped)
    if sound.reverb:
        mix = _echo(mix, sound.reverb, looped)
    return mix if looped else _trim(mix)


def _tones(
    sound: SoundDef, layer: Layer, loop: float | None, random: np.random.Generator
) -> Iterator[tuple[float, float, Signal]]:
    """Each tone of a layer, with its start and its strength."""

    @lru_cache(maxsize=64)
    def cached_tone(frequency: float, held: float | None) -> Signal:
        return tone(layer, frequency * sound.pitch, held, random)

    if layer.notes is None:
        yield layer.start, 1.0, cached_tone(layer.frequency, layer.length)
        return
    notes = read_notes(layer.notes)
    start = layer.start
    for note in cycle(notes) if loop else notes:
        if loop and start > loop - 1 / RATE:
            return
        seconds = note.beats * 60 / sound.tempo
        strength = (_ACCENT if note.accent else 1) * (1 + _UNEVENNESS * random.uniform(-1, 1))
        for string, frequency in enumerate(note.frequencies):
            signal = cached_tone(
                frequency or layer.frequency, min(seconds, layer.length or seconds)
            )
            yield start + string * _STRUM, strength / len(note.frequencies) ** 0.5, signal
        start += seconds


def _add(mix: Signal, signal: Signal, first: int, looped: bool) -> Signal:
    """What runs past the end wraps round in a loop, and otherwise makes the mix longer."""
    if not looped and first + signal.shape[1] > mix.shape[1]:
        mix = np.pad(mix, ((0, 0), (0, first + signal.shape[1] - mix.shape[1])))
    while signal.shape[1]:
        first %= mix.shape[1]
        frames = min(signal.shape[1], mix.shape[1] - first)
        mix[:, first : first + frames] += signal[:, :frames]
        signal, first = signal[:, frames:], 0
    return mix


def _echo(mix: Signal, amount: float, looped: bool) -> Signal:
    """Convolves block by block, so that a long piece needs no more memory than its own."""
    dry = mix.mean(axis=0)
    size = min(_ECHO_BLOCK, 1 << (len(dry) + _ECHO_FRAMES).bit_length())
    response = np.fft.rfft(_impulse_response(), size) * amount
    for first in range(0, len(dry), size - _ECHO_FRAMES):
        block = dry[first : first + size - _ECHO_FRAMES]
        wet = np.fft.irfft(np.fft.rfft(block, size) * response)
        mix = _add(mix, wet[:, : len(block) + _ECHO_FRAMES], first, looped)
    return mix


def _impulse_response() -> Signal:
    """How a stone yard answers a click: differently at each ear, the treble dying first."""
    random = np.random.default_rng(0)
    times = np.arange(_ECHO_FRAMES, dtype=np.float32) / RATE
    bright = random.standard_normal((2, _ECHO_FRAMES), dtype=np.float32)
    dull = np.array([np.convolve(side, np.hanning(11) / 5, "same") for side in bright], np.float32)
    answer: Signal = dull * np.exp(times * -5.5) + 0.4 * bright * np.exp(times * -14)
    answer[:, : RATE // 30] *= swell(RATE // 30)
    answer /= np.sqrt((answer**2).sum() / 2)
    return answer


def _trim(mix: Signal) -> Signal:
    """Cuts the inaudible tail, which would keep a voice busy."""
    level = np.abs(mix).max(axis=0)
    mix = mix[:, : np.flatnonzero(level >= level.max() * _INAUDIBLE)[-1] + RATE // 100]
    fade = min(RATE // 200, mix.shape[1])
    mix[:, -fade:] *= swell(fade)[::-1]
    return mix
