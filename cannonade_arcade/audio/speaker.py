"""What the mixer needs of a sound device."""

from typing import Protocol

from cannonade_arcade.audio.playhead import Playhead


class Channel(Protocol):
    """One clip while it plays."""

    def set_gain(self, gain: float) -> None: ...

    def close(self) -> None: ...


class Speaker(Protocol):
    """Plays any number of clips at once."""

    def open(self, playhead: Playhead, gain: float) -> Channel:
        """Starts to play at once."""
