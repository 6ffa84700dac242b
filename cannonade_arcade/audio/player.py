"""Turns cues into sounds. Nothing here waits, so it may be called in the middle of a frame."""

from collections import defaultdict, deque
from collections.abc import Callable, Container, Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from random import Random

from cannonade_arcade.audio.mixer_thread import MixerThread
from cannonade_arcade.audio.speaker import Speaker
from cannonade_core.api import Catalog, Event, Point, Problem, Sound, UnknownName
from cannonade_core.frontend import SoundDef, cue_of

_REMEMBERED = 10_000


def _open_system_speaker() -> Speaker | None:
    # Only now, since importing it opens the device, and recipes can be rendered without one.
    from cannonade_arcade.audio.device import system_speaker

    return system_speaker()


class Audio:
    """The sound of one window.

    `played` holds the full ids of the latest cues, in order, whether or not a device sounded them.
    """

    def __init__(self, open_speaker: Callable[[], Speaker | None] = _open_system_speaker) -> None:
        self.played: deque[str] = deque(maxlen=_REMEMBERED)
        self.music: str | None = None
        self._mixer = MixerThread(open_speaker)
        self._random = Random()
        self._variants: dict[str, list[str]] = {}
        self._full_id = _name_finder(Catalog(), {})
        self._last_variant: dict[str, str] = {}
        self._wanted_music: str | None = None

    @property
    def problems(self) -> list[Problem]:
        """The damage that showed only when a sound was decoded."""
        return self._mixer.problems

    def use(self, catalog: Catalog) -> None:
        """Takes the catalog's sounds. Music that was edited goes on from where it is."""
        sounds = dict(catalog.of(SoundDef))
        self._variants = _group_variants(sounds)
        cues = {cue: sounds[ids[0]] for cue, ids in self._variants.items()}
        self._full_id = _name_finder(catalog, cues)
        self._mixer.use(sounds)
        self._start_music()

    def set_volumes(self, master: float, sound: float, music: float) -> None:
        """Each is a slider's position, from 0 to 1. What is playing follows at once."""
        self._mixer.set_gains(_gain(master) * _gain(sound), _gain(master) * _gain(music))

    def play(self, cue: str, pan: float = 0.0) -> None:
        """Plays a cue, by full id or bare name, from left (-1) to right (1)."""
        if full_id := self._full_id(cue):
            self.played.append(full_id)
            self._mixer.play(self._pick(full_id), max(-1.0, min(1.0, pan)))

    def hear(
        self,
        events: Iterable[Event],
        seats: Container[int],
        pan_of: Callable[[Point], float] | None = None,
    ) -> None:
        """Plays the sounds among a match's events, for the people in `seats`."""
        for event in events:
            if isinstance(event, Sound) and (event.seat is None or event.seat in seats):
                self.play(event.cue, pan_of(event.at) if pan_of and event.at else 0.0)

    def play_music(self, cue: str | None) -> None:
        """Fades over to a looping cue, or with None to silence."""
        if cue != self._wanted_music:
            self._wanted_music = cue
            self._start_music()

    def close(self) -> None:
        """Stops every sound, for good."""
        self._mixer.close()

    def _start_music(self) -> None:
        full_id = self._full_id(self._wanted_music) if self._wanted_music else None
        if full_id is None:
            self._mixer.play_music(None)
        elif full_id != self.music:
            self.played.append(full_id)
            self._mixer.play_music(self._pick(full_id))
        elif self._last_variant[full_id] not in self._variants[full_id]:
            self._mixer.play_music(self._pick(full_id))
        self.music = full_id

    def _pick(self, cue: str) -> str:
        ids = self._variants[cue]
        others = [each for each in ids if each != self._last_variant.get(cue)]
        self._last_variant[cue] = self._random.choice(others or ids)
        return self._last_variant[cue]


def _gain(slider: float) -> float:
    """Squared, so that equal steps of a slider sound about equal."""
    return max(0.0, min(1.0, slider)) ** 2


def _group_variants(sound_ids: Iterable[str]) -> dict[str, list[str]]:
    variants = defaultdict(list)
    for sound_id in sound_ids:
        for cue in {sound_id, cue_of(sound_id)}:
            variants[cue].append(sound_id)
    return dict(variants)


def _name_finder(catalog: Catalog, cues: Mapping[str, SoundDef]) -> Callable[[str], str | None]:
    """Return a function that gives the cue that a name means, by the catalog's rule, or None."""
    by_cue = replace(catalog, entries={SoundDef.folder: cues})

    @lru_cache(maxsize=1024)
    def full_id(name: str) -> str | None:
        try:
            return by_cue.find(SoundDef.folder, name)
        except UnknownName:
            return None

    return full_id
