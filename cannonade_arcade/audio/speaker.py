"""What the mixer needs of a sound device."""

from typing import Protocol

from cannonade_arcade.audio.playhead import Playhead


class Channel(Protocol):
    """One clip while it plays."""

    fault: Exception | None
    """What went wrong, if the device has failed since the clip began."""

    def set_gain(self, gain: float) -> None:
        """Set its volume, from 0 to 1."""

    def close(self) -> None:
        """Stop it, and free what it holds."""


class Speaker(Protocol):
    """Plays any number of clips at once."""

    def open(self, playhead: Playhead, gain: float) -> Channel:
        """Starts to play at once."""
