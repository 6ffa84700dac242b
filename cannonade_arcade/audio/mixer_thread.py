"""Runs the mixer and the shelf on threads of their own.

A sound driver may block for milliseconds on each call, and a piece of music takes a good part of
a second to render. The first is waiting and the second is numpy, so neither holds the GIL for long.
"""

import atexit
import logging
import time
from collections.abc import Callable, Mapping
from queue import Empty, SimpleQueue
from threading import Thread

from cannonade_arcade.audio.clip_cache import ClipCache
from cannonade_arcade.audio.mixer import Mixer
from cannonade_arcade.audio.speaker import Speaker
from cannonade_core.formats.sound import SoundDef

_BUSY_STEP = 0.015
_IDLE_STEP = 0.25


class MixerThread:
    """Takes orders from the game's thread. Without a speaker it drops them and renders nothing."""

    def __init__(self, speaker: Speaker | None) -> None:
        self._requests: SimpleQueue[Callable[[Mixer], None]] = SimpleQueue()
        self._clips = ClipCache()
        self._open = speaker is not None
        self._mixing = Thread(target=self._mix, args=[speaker], name="mixer", daemon=True)
        if self._open:
            self._mixing.start()
            Thread(target=self._clips.work, name="shelf", daemon=True).start()
            # Runs before pyglet's own handler, which pulls the driver from under the voices.
            atexit.register(self.close)

    def use(self, sounds: Mapping[str, SoundDef]) -> None:
        self._send(lambda _: self._clips.use(sounds))

    def set_gains(self, sound: float, music: float) -> None:
        self._send(lambda mixer: mixer.set_gains(sound, music))

    def play(self, sound_id: str, pan: float) -> None:
        self._send(lambda mixer: mixer.play(sound_id, pan))

    def play_music(self, sound_id: str | None) -> None:
        self._send(lambda mixer: mixer.play_music(sound_id))

    def close(self) -> None:
        if self._open:
            self._open = False
            atexit.unregister(self.close)
            self._clips.close()
            self._requests.put(Mixer.silence)
            self._mixing.join(timeout=1)

    def _send(self, request: Callable[[Mixer], None]) -> None:
        if self._open:
            self._requests.put(request)

    def _mix(self, speaker: Speaker) -> None:
        mixer = Mixer(speaker, self._clips, time.monotonic)
        warned = False
        while self._open or not self._requests.empty():
            try:
                self._step(mixer)
            # Each driver has errors of its own, as when headphones are pulled out.
            except Exception as error:
                if not warned:
                    logging.getLogger(__name__).warning("The sound device failed: %r", error)
                warned = True

    def _step(self, mixer: Mixer) -> None:
        try:
            request = self._requests.get(timeout=_BUSY_STEP if mixer.busy else _IDLE_STEP)
        except Empty:
            pass
        else:
            request(mixer)
        # A tick's sounds come as a batch, and start together.
        if self._requests.empty():
            mixer.step()
