"""Sound effects and music.

The game talks to `Audio`, which picks the sound. From there on the work is on two threads: the
mixer runs the voices on the speaker, and the shelf renders their clips.
"""

from cannonade_arcade.audio.player import Audio

__all__ = ["Audio"]
