"""Measures loudness as the ear hears it, and holds peaks down."""

from math import log10

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from cannonade_arcade.audio.timbres import Signal

CEILING = 0.6
"""The highest sample of any clip. The rest is room for the voices that sound with it."""

_BLOCK_SECONDS = 0.05
_BLOCKS_IN_A_MOMENT = 4
_BLOCKS_AT_ONCE = 200
_LIMITER_SECONDS = 0.004


def loudness(signal: Signal, rate: int, sustained: bool) -> float:
    """Return the loudness in LUFS: of the whole if `sustained`, else of its loudest 0.2 s."""
    size = round(_BLOCK_SECONDS * rate)
    weights = _ear(np.fft.rfftfreq(size, 1 / rate)) * 4 / size**2
    powers = []
    for first in range(0, signal.shape[1], size * _BLOCKS_AT_ONCE):
        part = signal[:, first : first + size * _BLOCKS_AT_ONCE]
        blocks = np.pad(part, ((0, 0), (0, -part.shape[1] % size))).reshape(len(part), -1, size)
        powers.append((np.abs(np.fft.rfft(blocks)) ** 2 * weights).sum(axis=2).mean(axis=0))
    power = np.concatenate(powers)
    if sustained:
        mean = power.mean()
    else:
        mean = np.convolve(power, np.ones(_BLOCKS_IN_A_MOMENT)).max() / _BLOCKS_IN_A_MOMENT
    return -0.7 + 10 * log10(max(mean, 1e-20))


def _ear(hertz: Signal) -> Signal:
    """Close to K-weighting, as power: less of the deepest bass, and 4 dB more of the treble."""
    squared = hertz**2
    bass: Signal = (squared / (squared + 38**2)) ** 2
    treble: Signal = 1 + 1.51 * squared**2 / (squared**2 + 1500**4)
    return bass * treble


def limit(signal: Signal, rate: int) -> None:
    """Dips the gain smoothly round each peak above the ceiling, in place."""
    if max(signal.max(), -signal.min()) <= CEILING:
        return
    size = round(_LIMITER_SECONDS * rate)
    starts = np.arange(0, signal.shape[1], size)
    highs, lows = (each.reduceat(signal, starts, axis=1) for each in (np.maximum, np.minimum))
    room = CEILING / np.maximum(np.maximum(highs, -lows).max(axis=0), CEILING)
    # At the border of two blocks, the gain that both allow. Wrapping keeps a loop's seam level.
    gains = sliding_window_view(np.pad(room, 1, mode="wrap"), 2).min(axis=1)
    borders = np.append(starts, signal.shape[1])
    for first in range(0, signal.shape[1], rate):
        second = signal[:, first : first + rate]
        second *= np.interp(first + np.arange(second.shape[1]), borders, gains)
