from dataclasses import dataclass

import numpy as np
import pytest

from cannonade_arcade.audio.clip_cache import ClipCache
from cannonade_arcade.audio.mixer import Mixer
from cannonade_arcade.audio.playhead import Playhead
from cannonade_arcade.audio.timbres import RATE

STEP = 0.015


@dataclass(eq=False)
class Track:
    playhead: Playhead
    gain: float
    closed: bool = False
    fault: Exception | None = None

    def set_gain(self, gain):
        self.gain = gain

    def close(self):
        self.closed = True


class RecordingSpeaker:
    """A speaker that adds up its voices as a driver does, but does not clip them."""

    def __init__(self):
        self.tracks = []

    def open(self, playhead, gain):
        self.tracks.append(Track(playhead, gain))
        return self.tracks[-1]

    @property
    def live(self):
        return [track for track in self.tracks if not track.closed]

    def record(self, frames):
        mix = np.zeros((frames, 2))
        for track in self.live:
            samples = track.playhead.read(frames)
            mix[: len(samples)] += samples * (track.gain / 32767)
        return mix


class ManualMixer:
    """A mixer and its clips, with no threads and a clock that moves only in `run`."""

    def __init__(self, sounds):
        self.now = 0.0
        self.tape, self.clips = RecordingSpeaker(), ClipCache()
        self.mixer = Mixer(self.tape, self.clips, lambda: self.now)
        self.clips.use(sounds)

    def run(self, seconds, rendering=True):
        parts = []
        for _ in range(round(seconds / STEP)):
            if rendering:
                self.clips.render_requests()
            self.mixer.step()
            parts.append(self.tape.record(round(STEP * RATE)))
            self.now += STEP
        return np.concatenate(parts)


@pytest.fixture
def tape():
    return RecordingSpeaker()


@pytest.fixture
def studio():
    return ManualMixer


@pytest.fixture
def hertz():
    """The strongest frequency in frames of samples."""

    def strongest(frames, rate=RATE):
        return np.abs(np.fft.rfft(frames[:, 0], 4 * rate)).argmax() / 4

    return strongest
