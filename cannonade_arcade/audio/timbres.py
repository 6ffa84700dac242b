"""The timbres. Each turns a layer and a frequency into one tone."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import log, tau
from types import MappingProxyType

import numpy as np
from numpy.typing import NDArray

from cannonade_core.formats.sound import Layer, Wave

Signal = NDArray[np.floating]
"""Samples from -1 to 1; where there are channels, a row each."""

RATE = 32_000
_HIGHEST = 0.45 * RATE
# A tone has decayed when it is a thousandth as strong.
_DECAYED = log(1000)
_CRACKLES_A_SECOND = 90


@dataclass(frozen=True)
class _Timbre:
    """Partials by strength and, unless they are harmonics, by ratio to the tone's frequency.

    `damping` is how much faster the high ones die away, and `bloom` how much later they swell, in
    seconds. `breath` is noise that lasts, and `strike` noise at the start.
    """

    strengths: Sequence[float]
    ratios: Sequence[float] = range(1, 100)
    decay: float | None = None
    damping: float = 0.0
    bloom: float = 0.0
    breath: float = 0.0
    strike: float = 0.0


_TIMBRES: Mapping[Wave, _Timbre] = MappingProxyType({
    "sine": _Timbre((1,)),
    "triangle": _Timbre([(-1) ** n / (2 * n + 1) ** 2 for n in range(8)], range(1, 17, 2)),
    "square": _Timbre([1 / n for n in range(1, 40, 2)], range(1, 40, 2)),
    "saw": _Timbre([1 / n for n in range(1, 33)]),
    "flute": _Timbre((1, 0.14, 0.22, 0.04, 0.05), bloom=0.006, breath=0.03, strike=0.12),
    "reed": _Timbre((0.7, 0.5, 1, 0.55, 0.6, 0.25, 0.28, 0.1, 0.1, 0.04), bloom=0.003),
    "horn": _Timbre((1, 0.9, 0.7, 0.5, 0.33, 0.2, 0.12, 0.07, 0.04, 0.02), bloom=0.012),
    "fiddle": _Timbre(
        (1, 0.55, 0.45, 0.2, 0.26, 0.14, 0.1, 0.1, 0.05, 0.04), bloom=0.01, breath=0.015
    ),
    "lute": _Timbre(
        (1, 0.75, 0.5, 0.3, 0.1, 0.14, 0.14, 0.09, 0.04, 0.03, 0.04, 0.03),
        [n * (1 + 0.00008 * n * n) for n in range(1, 13)],
        decay=2.2, damping=0.45, strike=0.1,
    ),
    # A church bell: hum, prime, minor third, fifth and octave, the close pairs beating.
    "bell": _Timbre(
        (0.4, 0.6, 0.25, 0.6, 0.2, 1, 0.4, 0.25, 0.5, 0.35, 0.18, 0.1),
        (0.5, 1, 1.004, 1.19, 1.5, 2, 2.005, 2.52, 3.01, 4.1, 5.43, 6.8),
        decay=3.5, damping=0.45, strike=0.3,
    ),
    "chime": _Timbre((1, 0.3, 0.14, 0.05), (1, 2.76, 5.4, 8.93), decay=1.4, damping=1.2),
    "wood": _Timbre(
        (1, 0.55, 0.35, 0.2), (1, 2.32, 3.9, 6.1), decay=0.14, damping=0.5, strike=0.6
    ),
    "drum": _Timbre(
        (1, 0.6, 0.4, 0.3, 0.25, 0.15), (1, 1.59, 2.14, 2.3, 2.92, 4.15),
        decay=0.45, damping=0.9, strike=0.7,
    ),
})  # fmt: skip


def swell(frames: int) -> Signal:
    """A smooth rise from 0 toward 1."""
    return np.sin(np.linspace(0, tau / 4, frames, endpoint=False, dtype=np.float32)) ** 2


def tone(layer: Layer, frequency: float, held: float | None, random: np.random.Generator) -> Signal:
    """One tone, from silence to silence. Unless `held` says otherwise, it rings to its end."""
    timbre = _TIMBRES.get(layer.wave)
    decay = layer.decay or (timbre.decay if timbre else None)
    seconds = (held or 0.5) + layer.release
    if decay:
        seconds = min(seconds, layer.attack + decay) if held else layer.attack + decay
    times = np.arange(round(seconds * RATE), dtype=np.float32) / RATE
    hertz = _contour(layer, frequency, times)
    if timbre:
        signal = _ring(timbre, hertz, times, decay, random)
    else:
        signal = _noise(hertz, layer.width, random, crackling=layer.wave == "crackle")
    if decay:
        signal *= np.exp(np.maximum(times - layer.attack, 0) * (-_DECAYED / decay))
    if layer.drive:
        signal = np.tanh(signal * layer.drive) / float(np.tanh(max(layer.drive, 1e-6)))
    rise = min(round(layer.attack * RATE), len(signal))
    fall = min(round(layer.release * RATE), len(signal) if held else len(signal) // 2)
    signal[:rise] *= swell(rise)
    signal[-fall:] *= swell(fall)[::-1]
    return signal


def _contour(layer: Layer, frequency: float, times: Signal) -> Signal:
    """The frequency at each moment."""
    bend = np.zeros_like(times)
    if layer.slide != 1:
        glide = -np.expm1(times * (-4 / times[-1]))
        bend += glide * (log(layer.slide) / glide[-1])
    if layer.vibrato:
        # As with a player, it sets in over the first wavers.
        wavers = times * layer.vibrato_rate
        bend += np.sin(wavers * tau) * np.minimum(wavers / 2, 1) * (layer.vibrato * log(2) / 12)
    return np.minimum(frequency * np.exp(bend), _HIGHEST)


def _ring(
    timbre: _Timbre, hertz: Signal, times: Signal, decay: float | None, random: np.random.Generator
) -> Signal:
    cycles = np.cumsum(hertz, dtype=np.float64) / RATE
    signal = np.zeros_like(times)
    highest = hertz.max()
    for strength, ratio in zip(timbre.strengths, timbre.ratios, strict=False):
        if ratio * highest > _HIGHEST:
            break
        damping = timbre.damping * max(ratio - 1, 0) / decay if decay else 0
        # A damped partial is inaudible long before the tone is.
        frames = round(RATE / (damping + 1 / decay)) if damping and decay else len(times)
        # Single precision is much faster, and is exact enough within one cycle.
        turns = cycles[:frames] * ratio
        partial = np.sin((turns - np.rint(turns)).astype(np.float32) * tau) * strength
        if damping:
            partial *= np.exp(times[:frames] * (-_DECAYED * damping))
        if timbre.bloom and ratio > 1:
            early = times[: round(8 * timbre.bloom * ratio * RATE)]
            partial[: len(early)] *= -np.expm1(early / (-timbre.bloom * ratio))
        signal[:frames] += partial
    signal /= sum(strength**2 for strength in timbre.strengths) ** 0.5
    if timbre.breath:
        signal += timbre.breath * _noise(hertz * 2, 2.5, random)
    if timbre.strike:
        early = times[: RATE // 25]
        thud = _noise(hertz[: len(early)] * 4, 3, random) * np.exp(early * -150)
        signal[: len(early)] += timbre.strike * thud
    return signal


def _noise(
    hertz: Signal, octaves: float, random: np.random.Generator, crackling: bool = False
) -> Signal:
    """A band of noise, about as strong as a sine. It glides by being read back more slowly."""
    top = min(float(hertz.max()), _HIGHEST)
    size = max(2048, 1 << (len(hertz) - 1).bit_length())
    source = random.standard_normal(size, dtype=np.float32)
    if crackling:
        source *= random.random(size, dtype=np.float32) < _CRACKLES_A_SECOND / RATE
    bins = np.maximum(np.fft.rfftfreq(size, 1 / RATE), 1).astype(np.float32)
    # Divided by the root, each octave of the band has the strength that the bell curve gives it.
    band = np.exp(-2 * (np.log2(bins / top) / octaves) ** 2) / np.sqrt(bins)
    band[bins < 20] = 0
    noise = np.fft.irfft(np.fft.rfft(source) * band)
    noise *= (0.25 if crackling else 0.6) / (noise.std() + 1e-20)
    if crackling:
        # Evens out the cracks, so that one freak does not set the level of the whole sound.
        noise = np.tanh(noise)
    if hertz.min() == hertz.max():
        return noise[: len(hertz)]
    places = np.cumsum(hertz / hertz.max(), dtype=np.float64) - 1
    return np.interp(places, np.arange(size), noise).astype(np.float32)
