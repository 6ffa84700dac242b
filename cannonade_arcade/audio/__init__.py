"""Sound effects and music.

The game talks to `Audio`, which picks the sound. From there on the work is on two threads: the
`Mixer` plays voices on the speaker, and the `ClipCache` renders their samples.
"""

from cannonade_arcade.audio.player import Audio

__all__ = ["Audio"]
