"""Turns a sound's definition into samples, at the loudness that all sounds share."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from cannonade_arcade.audio.loudness import limit, loudness
from cannonade_arcade.audio.synth import synthesize
from cannonade_arcade.audio.timbres import RATE, Signal, swell
from cannonade_core.frontend import SoundDef, decode_audio

EFFECT_LOUDNESS = -17.0
MUSIC_LOUDNESS = -23.0
_FULL_SCALE = 32767
# A file that holds only hiss is meant to be silent.
_SILENCE = -70.0
_EDGE_SECONDS = 0.002


@dataclass(frozen=True, eq=False)
class Clip:
    """A rendered sound: a row of samples for each frame, in one channel or two."""

    samples: NDArray[np.int16]
    rate: int

    @property
    def seconds(self) -> float:
        """Its length."""
        return len(self.samples) / self.rate


def render(sound: SoundDef, looped: bool) -> Clip:
    """Render a sound. The result is always the same, and a looped one ends where it begins."""
    if sound.file is None:
        signal, rate = synthesize(sound, looped), RATE
    else:
        signal, rate = _retune(*decode_audio(sound.file), sound.pitch)
        _mend_ends(signal, rate, looped)
    measured = loudness(signal, rate, looped)
    if measured > _SILENCE:
        target = MUSIC_LOUDNESS if looped else EFFECT_LOUDNESS
        signal *= 10 ** ((target - measured) / 20)
    signal *= sound.volume
    limit(signal, rate)
    signal *= _FULL_SCALE
    return Clip(np.rint(signal, out=signal).astype(np.int16).T, rate)


def _retune(signal: Signal, rate: int, pitch: float) -> tuple[Signal, int]:
    """Leaves the resampling to the driver, at a rate that all of them accept."""
    skip = 1 + int(rate * pitch // 100_000)
    return signal[:, ::skip], round(rate * pitch / skip)


def _mend_ends(signal: Signal, rate: int, looped: bool) -> None:
    """A file that was cut in mid-wave would click. A loop that already joins up is left alone."""
    edge = min(round(_EDGE_SECONDS * rate), signal.shape[1] // 2)
    if edge < 2:
        return
    usual_step = np.abs(np.diff(signal[:, :edge])).max()
    if not looped or np.abs(signal[:, 0] - signal[:, -1]).max() > 2 * usual_step:
        signal[:, :edge] *= swell(edge)
        signal[:, -edge:] *= swell(edge)[::-1]
