"""Runs the mixer and the clip cache on threads of their own.

A sound driver may block for milliseconds on each call, and a piece of music takes a good part of a
second to render. The first is waiting and the second is numpy, so neither holds the GIL for long.
"""

import atexit
import logging
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from queue import Empty, SimpleQueue
from threading import Thread

from cannonade_arcade.audio.clip_cache import ClipCache
from cannonade_arcade.audio.mixer import Mixer
from cannonade_arcade.audio.speaker import Speaker
from cannonade_core.api import Problem
from cannonade_core.frontend import SoundDef

_BUSY_STEP = 0.015
_IDLE_STEP = 0.25


class MixerThread:
    """Passes the game's requests to the mixer's thread. Without a speaker it drops them."""

    def __init__(self, open_speaker: Callable[[], Speaker | None]) -> None:
        self._warned = False
        speaker = None
        with self._device_faults():
            speaker = open_speaker()
        self._requests: SimpleQueue[Callable[[Mixer], None]] = SimpleQueue()
        self._clips = ClipCache()
        self._open = speaker is not None
        self._mixing = Thread(target=self._mix, args=[speaker], name="mixer", daemon=True)
        if self._open:
            self._mixing.start()
            Thread(target=self._clips.work, name="clips", daemon=True).start()
            # Runs before pyglet's own handler, which pulls the driver from under the voices.
            atexit.register(self.close)

    @property
    def problems(self) -> list[Problem]:
        """The sounds that could not be rendered, and why."""
        return list(self._clips.problems.values())

    def use(self, sounds: Mapping[str, SoundDef]) -> None:
        """Take the sounds of a new catalog."""
        self._send(lambda _: self._clips.use(sounds))

    def set_gains(self, sound: float, music: float) -> None:
        """Queue `Mixer.set_gains`."""
        self._send(lambda mixer: mixer.set_gains(sound, music))

    def play(self, sound_id: str, pan: float) -> None:
        """Queue `Mixer.play`."""
        self._send(lambda mixer: mixer.play(sound_id, pan))

    def play_music(self, sound_id: str | None) -> None:
        """Queue `Mixer.play_music`."""
        self._send(lambda mixer: mixer.play_music(sound_id))

    def close(self) -> None:
        """Stop every voice, and end both threads."""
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
        while self._open or not self._requests.empty():
            with self._device_faults():
                self._step(mixer)

    @contextmanager
    def _device_faults(self) -> Iterator[None]:
        """Log the first failure of the device, and carry on."""
        try:
            yield
        # Each driver has errors of its own, as when headphones are pulled out.
        except Exception as error:
            if not self._warned:
                logging.getLogger(__name__).warning("The sound device failed: %r", error)
            self._warned = True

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
