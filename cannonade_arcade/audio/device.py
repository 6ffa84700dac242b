"""The system's sound device, by way of pyglet."""

# Arcade sets the order in which pyglet tries its drivers, so it has to be imported first.
import arcade  # noqa: F401
from pyglet import media
from pyglet.media.codecs.base import AudioData, AudioFormat, Source
from pyglet.media.drivers.silent.adaptation import SilentDriver

from cannonade_arcade.audio.playhead import Playhead
from cannonade_arcade.audio.speaker import Channel, Speaker


def system_speaker() -> Speaker | None:
    driver = media.get_audio_driver()  # type: ignore[no-untyped-call]
    return None if isinstance(driver, SilentDriver) else SystemSpeaker()


class SystemSpeaker:
    def open(self, playhead: Playhead, gain: float) -> Channel:
        channel = _Channel()
        channel.set_gain(gain)
        channel.queue(_Stream(playhead))
        channel.play()
        return channel


class _Channel(media.Player):
    def set_gain(self, gain: float) -> None:
        self.volume = gain

    def close(self) -> None:
        self.delete()

    def on_eos(self) -> None:
        """Pyglet would tidy up on the window's thread, while the mixer does so on its own."""


class _Stream(Source):
    def __init__(self, playhead: Playhead) -> None:
        stereo = AudioFormat(channels=2, sample_size=16, sample_rate=playhead.rate)
        self.audio_format = stereo  # type: ignore[assignment]
        self._playhead = playhead

    def is_precise(self) -> bool:
        return True

    def get_audio_data(self, num_bytes: int, compensation_time: float = 0.0) -> AudioData | None:
        data = self._playhead.read(num_bytes // 4).tobytes()
        return AudioData(data, len(data)) if data else None
