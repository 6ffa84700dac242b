"""Synthesizes a sound's recipe: its layers, mixed into one signal."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import cycle
from math import cos, pi, sin
from zlib import crc32

import numpy as np

from cannonade_arcade.audio.timbres import BLOCK, RATE, Signal, swell, tone, tone_seconds
from cannonade_core.frontend import Layer, SoundDef, read_notes

_ACCENT = 1.6
# Notes played exactly alike sound like a machine. The strength of each varies by this share.
_UNEVENNESS = 0.1
# The notes of a chord follow each other by this many seconds, as under a thumb.
_STRUM = 0.012
_LONGEST_STRUM = 0.1
_SHORTEST_LOOP = 0.05
_ECHO_FRAMES = round(1.3 * RATE)
_INAUDIBLE = 0.002


def synthesize(sound: SoundDef, looped: bool) -> Signal:
    """Return a recipe's two channels.

    In a loop, short lines repeat, and what rings past the end is heard over the start.
    """
    seconds = sound.seconds()
    loop = max(seconds, _SHORTEST_LOOP) if looped else None
    mix: Signal = np.zeros((2, round((loop or seconds + _tail(sound)) * RATE)), np.float32)
    for label, layer in sound.layers.items():
        # Seeded by name, so that a variant which only extends a sound has noise of its own.
        random = np.random.default_rng(crc32(f"{sound.id}/{label}".encode()))
        angle = (1 + layer.pan) * pi / 4
        sides = np.array([[cos(angle)], [sin(angle)]], np.float32) * layer.volume
        for start, strength, blocks in _tones(sound, layer, loop, random):
            for number, block in enumerate(blocks):
                _add(mix, block * (sides * strength), round(start * RATE) + number * BLOCK, looped)
    if sound.reverb:
        _echo(mix, sound.reverb, looped)
    return mix if looped else _trim(mix)


def _tail(sound: SoundDef) -> float:
    """Return the seconds for which a sound may ring on after its written end."""
    ringing = max(layer.release + tone_seconds(layer, None) for layer in sound.layers.values())
    return ringing + _LONGEST_STRUM + (_ECHO_FRAMES / RATE if sound.reverb else 0)


def _tones(
    sound: SoundDef, layer: Layer, loop: float | None, random: np.random.Generator
) -> Iterator[tuple[float, float, Iterable[Signal]]]:
    """Yield the start, the strength and the blocks of each tone of a layer."""

    @lru_cache(maxsize=64)
    def short_tone(frequency: float, held: float | None) -> list[Signal]:
        return list(tone(layer, frequency, held, random))

    def blocks(frequency: float, held: float | None) -> Iterable[Signal]:
        if tone_seconds(layer, held) * RATE <= 2 * BLOCK:
            return short_tone(frequency * sound.pitch, held)
        return tone(layer, frequency * sound.pitch, held, random)

    if layer.notes is None:
        yield layer.start, 1.0, blocks(layer.frequency, layer.length)
        return
    notes = read_notes(layer.notes)
    start = layer.start
    for note in cycle(notes) if loop else notes:
        if loop and start > loop - 1 / RATE:
            return
        seconds = note.beats * 60 / sound.tempo
        strength = (_ACCENT if note.accent else 1) * (1 + _UNEVENNESS * random.uniform(-1, 1))
        for string, frequency in enumerate(note.frequencies):
            signal = blocks(frequency or layer.frequency, min(seconds, layer.length or seconds))
            yield start + string * _STRUM, strength / len(note.frequencies) ** 0.5, signal
        start += seconds


def _add(mix: Signal, signal: Signal, first: int, looped: bool) -> None:
    """Add a signal to the mix from frame `first`. In a loop, what runs past the end wraps round."""
    while signal.shape[1] and (looped or first < mix.shape[1]):
        first %= mix.shape[1]
        frames = min(signal.shape[1], mix.shape[1] - first)
        mix[:, first : first + frames] += signal[:, :frames]
        signal, first = signal[:, frames:], first + frames


def _echo(mix: Signal, amount: float, looped: bool) -> None:
    """Add reverb in place, convolving block by block."""
    dry = mix.mean(axis=0)
    size = min(BLOCK, 1 << (len(dry) + _ECHO_FRAMES).bit_length())
    response = np.fft.rfft(_impulse_response(), size) * amount
    for first in range(0, len(dry), size - _ECHO_FRAMES):
        block = dry[first : first + size - _ECHO_FRAMES]
        wet = np.fft.irfft(np.fft.rfft(block, size) * response)
        _add(mix, wet[:, : len(block) + _ECHO_FRAMES], first, looped)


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
    floor = max(mix.max(), -mix.min()) * _INAUDIBLE
    for first in reversed(range(0, mix.shape[1], BLOCK)):
        audible = np.flatnonzero(np.abs(mix[:, first : first + BLOCK]).max(axis=0) >= floor)
        if len(audible):
            mix = mix[:, : first + audible[-1] + RATE // 100]
            break
    fade = min(RATE // 200, mix.shape[1])
    mix[:, -fade:] *= swell(fade)[::-1]
    return mix
