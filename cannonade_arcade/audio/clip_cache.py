"""Keeps the rendered clips, and renders the missing ones, the most urgent first."""

from collections import deque
from collections.abc import Mapping
from threading import Condition
from typing import NamedTuple

from cannonade_arcade.audio.clip import Clip, render
from cannonade_core.api import Problem
from cannonade_core.frontend import SoundDef

# Anything longer is likely to be music, which is rendered when it is first played.
_LONGEST_EFFECT = 10.0


class _Request(NamedTuple):
    sound_id: str
    looped: bool
    needed: bool = True


class ClipCache:
    """Rendered clips by sound id. One thread may `work` while another calls `use` and `get`."""

    def __init__(self) -> None:
        self._changed = Condition()
        self._sounds: Mapping[str, SoundDef] = {}
        self._clips: dict[tuple[str, bool], Clip | None] = {}
        self._requests: deque[_Request] = deque()
        self.problems: Mapping[str, Problem] = {}
        """Why sounds are silent, by id. It is only ever replaced, so any thread may read it."""
        self._open = True

    def use(self, sounds: Mapping[str, SoundDef]) -> None:
        """Take new sounds: drop the clips that changed, and queue every missing effect."""
        with self._changed:
            self._clips = {
                key: clip
                for key, clip in self._clips.items()
                if sounds.get(key[0]) == self._sounds[key[0]]
            }
            self.problems = {
                name: problem
                for name, problem in self.problems.items()
                if sounds.get(name) == self._sounds[name]
            }
            self._sounds = sounds
            self._requests = deque(_Request(each, looped=False, needed=False) for each in sounds)
            self._changed.notify()

    def get(self, sound_id: str, looped: bool) -> Clip | None:
        """Return the clip if it is ready. If not, it is the next to be rendered."""
        with self._changed:
            request = _Request(sound_id, looped)
            if self._lacks(request) and request not in self._requests:
                self._requests.appendleft(request)
                self._changed.notify()
            return self._clips.get((sound_id, looped))

    def work(self) -> None:
        """Render what is asked for, until the cache is closed."""
        while self._open:
            self.render_requests()
            with self._changed:
                self._changed.wait_for(lambda: self._requests or not self._open)

    def render_requests(self) -> None:
        """Render until the queue is empty."""
        while self._open:
            with self._changed:
                if not self._requests:
                    return
                request = self._requests[0]
                sound = self._sounds[request.sound_id] if self._lacks(request) else None
            if sound is not None:
                self._fill(request, sound)
            with self._changed:
                if request in self._requests and (
                    sound is None or self._is_current(request, sound)
                ):
                    self._requests.remove(request)

    def close(self) -> None:
        """Make `work` return."""
        with self._changed:
            self._open = False
            self._changed.notify()

    def _lacks(self, request: _Request) -> bool:
        return (
            request.sound_id in self._sounds
            and (request.sound_id, request.looped) not in self._clips
        )

    def _is_current(self, request: _Request, sound: SoundDef) -> bool:
        return self._sounds.get(request.sound_id) == sound

    def _fill(self, request: _Request, sound: SoundDef) -> None:
        clip = problem = None
        try:
            if not request.needed and sound.seconds() > _LONGEST_EFFECT:
                return
            clip = render(sound, request.looped)
        # Validation reads only the start of a file, which may be damaged further on.
        except Exception as error:
            problem = sound.silenced_by(error)
        with self._changed:
            if self._is_current(request, sound):
                self._clips[request.sound_id, request.looped] = clip
                if problem:
                    self.problems = {**self.problems, request.sound_id: problem}
