"""Reads a clip out to the speaker."""

from math import cos, pi, sin

import numpy as np
from numpy.typing import NDArray

from cannonade_arcade.audio.clip import Clip

# A sound wholly in one ear is unpleasant on headphones.
_WIDEST_PAN = 0.7


class Playhead:
    """A position in a clip, from which the speaker reads stereo frames.

    It pans and loops, since some of pyglet's drivers cannot pan and its loops have a gap.
    """

    def __init__(
        self, clip: Clip, pan: float = 0, looped: bool = False, start: float = 0, swell: float = 0
    ) -> None:
        """It begins `start` seconds into the clip, and fades in over `swell` seconds."""
        self.rate = clip.rate
        self._samples, self._looped = clip.samples, looped
        self._cursor = round(start * clip.rate)
        self._swell_frames, self._frames_read = round(swell * clip.rate), 0
        angle = (1 + pan * _WIDEST_PAN) * pi / 4
        # The far side drops and the near side stays, so that panning adds nothing to a peak.
        self._sides = np.array([cos(angle), sin(angle)], np.float32) / max(cos(angle), sin(angle))

    def read(self, frames: int) -> NDArray[np.int16]:
        """The next frames, each a left and a right sample. There are fewer only at the end."""
        samples = self._samples[self._cursor : self._cursor + frames]
        self._cursor += frames
        if self._looped and len(samples) < frames:
            wrapped = np.arange(frames - len(samples)) % len(self._samples)
            samples = np.concatenate([samples, self._samples[wrapped]])
            self._cursor %= len(self._samples)
        panned = samples * self._sides
        if self._frames_read < self._swell_frames:
            rise = (self._frames_read + np.arange(len(panned))) / self._swell_frames
            panned *= np.minimum(rise, 1)[:, np.newaxis]
        self._frames_read += frames
        return np.asarray(np.rint(panned), np.int16)
