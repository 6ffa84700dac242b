"""The timbres of synthesized sounds: each turns a layer and a frequency into one tone."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from math import expm1, log, tau
from types import MappingProxyType

import numpy as np
from numpy.typing import NDArray

from cannonade_core.frontend import Layer, Wave

Signal = NDArray[np.floating]
"""Samples from -1 to 1; where there are channels, a row each."""

RATE = 32_000
BLOCK = 1 << 17
_LONGEST_NOISE = 1 << 19
_LEAST_DRIVE = 0.001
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


def tone_seconds(layer: Layer, held: float | None) -> float:
    """Return how long a tone lasts. With `held` None, it rings until it has decayed."""
    decay = _decay(layer)
    seconds = (held or 0.5) + layer.release
    if decay:
        return min(seconds, layer.attack + decay) if held else layer.attack + decay
    return seconds


def tone(
    layer: Layer, frequency: float, held: float | None, random: np.random.Generator
) -> Iterator[Signal]:
    """Yield one tone in blocks of `BLOCK` frames, so that a long one needs little memory."""
    timbre, decay = _TIMBRES.get(layer.wave), _decay(layer)
    frames = round(tone_seconds(layer, held) * RATE)
    rise = swell(min(round(layer.attack * RATE), frames))
    fall = swell(min(round(layer.release * RATE), frames if held else frames // 2))[::-1]
    blocks = [(first, min(first + BLOCK, frames)) for first in range(0, frames, BLOCK)]
    contour = partial(_contour, layer, frequency, (frames - 1) / RATE)
    highest = max(float(contour(_times(*block)).max()) for block in blocks)
    source: _Partials | _Noise
    if timbre:
        source = _Partials(timbre, highest, frames, decay, random)
    else:
        source = _Noise(highest, frames, layer.width, random, crackling=layer.wave == "crackle")
    for first, last in blocks:
        times = _times(first, last)
        signal = source.read(contour(times))
        if decay:
            signal *= np.exp(np.maximum(times - layer.attack, 0) * (-_DECAYED / decay))
        if layer.drive > _LEAST_DRIVE:
            signal = np.tanh(signal * layer.drive) / float(np.tanh(layer.drive))
        _apply(rise, -first, signal)
        _apply(fall, frames - len(fall) - first, signal)
        yield signal


def _decay(layer: Layer) -> float | None:
    return layer.decay or (_TIMBRES[layer.wave].decay if layer.wave in _TIMBRES else None)


def _times(first: int, last: int) -> Signal:
    return np.arange(first, last, dtype=np.float32) / RATE


def _apply(envelope: Signal, start: int, signal: Signal) -> None:
    """Multiply a block by an envelope that begins at its frame `start`, which may lie outside."""
    overlap = envelope[max(-start, 0) : max(len(signal) - start, 0)]
    signal[max(start, 0) :][: len(overlap)] *= overlap


def _contour(layer: Layer, frequency: float, end: float, times: Signal) -> Signal:
    """Return the frequency at each moment of a tone that lasts until `end`."""
    bend = np.zeros_like(times)
    if layer.slide != 1:
        bend += np.expm1(times * (-4 / end)) * (log(layer.slide) / expm1(-4))
    if layer.vibrato:
        # As with a player, it sets in over the first wavers.
        wavers = times * layer.vibrato_rate
        bend += np.sin(wavers * tau) * np.minimum(wavers / 2, 1) * (layer.vibrato * log(2) / 12)
    return np.minimum(frequency * np.exp(bend), _HIGHEST)


class _Partials:
    """A pitched tone of `frames` frames that never goes above `highest` Hz, read block by block."""

    def __init__(
        self,
        timbre: _Timbre,
        highest: float,
        frames: int,
        decay: float | None,
        random: np.random.Generator,
    ) -> None:
        self._timbre, self._highest, self._decay, self._random = timbre, highest, decay, random
        self._breath = _Noise(highest * 2, frames, 2.5, random) if timbre.breath else None
        self._frame, self._cycles = 0, 0.0

    def read(self, hertz: Signal) -> Signal:
        timbre, decay, first = self._timbre, self._decay, self._frame
        times = _times(first, first + len(hertz))
        cycles = self._cycles + np.cumsum(hertz, dtype=np.float64) / RATE
        self._frame, self._cycles = first + len(hertz), cycles[-1]
        signal = np.zeros_like(times)
        for strength, ratio in zip(timbre.strengths, timbre.ratios, strict=False):
            if ratio * self._highest > _HIGHEST:
                break
            damping = timbre.damping * max(ratio - 1, 0) / decay if decay else 0
            # A damped partial is inaudible long before the tone is.
            end = round(RATE / (damping + 1 / decay)) if damping and decay else self._frame
            frames = max(end - first, 0)
            # Single precision is much faster, and is exact enough within one cycle.
            turns = cycles[:frames] * ratio
            wave = np.sin((turns - np.rint(turns)).astype(np.float32) * tau) * strength
            if damping:
                wave *= np.exp(times[:frames] * (-_DECAYED * damping))
            if timbre.bloom and ratio > 1 and not first:
                early = times[: round(8 * timbre.bloom * ratio * RATE)]
                wave[: len(early)] *= -np.expm1(early / (-timbre.bloom * ratio))
            signal[:frames] += wave
        signal /= sum(strength**2 for strength in timbre.strengths) ** 0.5
        if self._breath:
            signal += timbre.breath * self._breath.read(hertz * 2)
        if timbre.strike and not first:
            pitch = hertz[: RATE // 25] * 4
            thud = _Noise(float(pitch.max()), len(pitch), 3, self._random).read(pitch)
            signal[: len(thud)] += timbre.strike * thud * np.exp(times[: len(thud)] * -150)
        return signal


class _Noise:
    """A band of noise, about as strong as a sine. It glides by being read back more slowly.

    It is filtered as one period of an endless signal, so a long tone repeats it with no seam.
    """

    def __init__(
        self,
        highest: float,
        frames: int,
        octaves: float,
        random: np.random.Generator,
        crackling: bool = False,
    ) -> None:
        size = min(max(2048, 1 << (frames - 1).bit_length()), _LONGEST_NOISE)
        source = random.standard_normal(size, dtype=np.float32)
        if crackling:
            source *= random.random(size, dtype=np.float32) < _CRACKLES_A_SECOND / RATE
        bins = np.maximum(np.fft.rfftfreq(size, 1 / RATE), 1).astype(np.float32)
        # Divided by the root, each octave of the band has the strength that the bell curve gives.
        band = np.exp(-2 * (np.log2(bins / min(highest, _HIGHEST)) / octaves) ** 2) / np.sqrt(bins)
        band[bins < 20] = 0
        noise = np.fft.irfft(np.fft.rfft(source) * band)
        noise *= (0.25 if crackling else 0.6) / (noise.std() + 1e-20)
        # Evens out the cracks, so that one freak does not set the level of the whole sound.
        self._period: Signal = np.tanh(noise) if crackling else noise
        self._highest, self._place = highest, -1.0

    def read(self, hertz: Signal) -> Signal:
        places = self._place + np.cumsum(hertz / self._highest, dtype=np.float64)
        self._place = places[-1]
        whole = np.floor(places).astype(np.intp)
        before, after = (self._period[(whole + step) % len(self._period)] for step in (0, 1))
        signal: Signal = before + (after - before) * (places - whole).astype(np.float32)
        return signal
