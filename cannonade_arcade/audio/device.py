"""The system's sound device, by way of pyglet."""

from typing import Any

from pyglet import media
from pyglet.media.codecs.base import AudioData, AudioFormat, Source
from pyglet.media.drivers.base import AbstractAudioPlayer
from pyglet.media.drivers.silent.adaptation import SilentDriver

from cannonade_arcade.audio.playhead import Playhead
from cannonade_arcade.audio.speaker import Channel, Speaker

_NEVER = 1e9


def system_speaker() -> Speaker | None:
    """Return the device that pyglet opened when it was imported, or None if there is none."""
    driver = media.get_audio_driver()  # type: ignore[no-untyped-call]
    return None if isinstance(driver, SilentDriver) else SystemSpeaker()


class SystemSpeaker:
    """Plays each clip on a pyglet player of its own."""

    def __init__(self) -> None:
        # Pyglet cuts or pads a sound that drifts from its clock, which clicks. That is for video.
        AbstractAudioPlayer.audio_desync_time_minor = _NEVER
        AbstractAudioPlayer.audio_desync_time_critical = _NEVER

    def open(self, playhead: Playhead, gain: float) -> Channel:
        """Start to play a clip."""
        channel = _Channel()
        channel.set_gain(gain)
        channel.queue(_Stream(playhead))
        channel.play()
        return channel


class _Channel(media.Player):
    fault: Exception | None = None

    def set_gain(self, gain: float) -> None:
        self.volume = gain

    def close(self) -> None:
        self.delete()

    def on_eos(self) -> None:
        """Pyglet would tidy up on the window's thread, while the mixer does so on its own."""

    def _create_audio_player(self) -> None:
        """Guard the refills. One thread of pyglet's does them all, and an exception ends it."""
        super()._create_audio_player()
        player: Any = self._audio_player
        refill = player.work

        def guarded_refill() -> None:
            try:
                refill()
            except Exception as error:
                self.fault = error

        player.work = guarded_refill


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
