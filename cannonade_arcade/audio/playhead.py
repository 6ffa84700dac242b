"""Reads a clip out to the speaker."""

from math import cos, pi, sin

import numpy as np
from numpy.typing import NDArray

from cannonade_arcade.audio.clip import Clip

# A sound wholly in one ear is unpleasant on headphones.
_WIDEST_PAN = 0.7


class Playhead:
    """Pans and loops here, since some of pyglet's drivers cannot pan and its loops have a gap."""

    def __init__(self, clip: Clip, pan: float = 0, looped: bool = False, start: float = 0) -> None:
        self.rate = clip.rate
        self._samples, self._looped = clip.samples, looped
        self._cursor = round(start * clip.rate)
        angle = (1 + pan * _WIDEST_PAN) * pi / 4
        # The far side drops and the near side stays, so that panning adds nothing to a peak.
        self._sides = np.array([cos(angle), sin(angle)]) / max(cos(angle), sin(angle))

    def read(self, frames: int) -> NDArray[np.int16]:
        """The next frames, each a left and a right sample. There are fewer only at the end."""
        end = self._cursor + frames
        if not self._looped:
            end = min(end, len(self._samples))
        samples = self._samples[np.arange(self._cursor, end) % len(self._samples)]
        self._cursor = end
        panned: NDArray[np.int16] = np.rint(samples * self._sides).astype(np.int16)
        return panned
