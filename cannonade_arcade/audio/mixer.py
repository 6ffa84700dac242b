"""Decides which voices sound, and how loudly."""

from collections.abc import Callable
from dataclasses import dataclass
from math import inf, sqrt

from cannonade_arcade.audio.clip import Clip
from cannonade_arcade.audio.clip_cache import ClipCache
from cannonade_arcade.audio.playhead import Playhead
from cannonade_arcade.audio.speaker import Channel, Speaker
from cannonade_core.frontend import cue_of

VOICES_A_CUE = 3
VOICES = 16
MUSIC_FADE = 1.0
# Build and battle alternate quickly: from the top each time, only their first bars would be heard.
RESUME_WITHIN = 120.0
_CUT_FADE = 0.06
# Closer than this, two strikes of a cue are heard as one, only louder.
_SHORTEST_GAP = 0.045
# A sound that waited longer than this for its clip no longer belongs to what is on screen.
_PATIENCE = 0.3
# Seconds in which a voice's share of the crowd's loudness halves.
_CROWD_HALF_LIFE = 0.25
# The speaker may start late, and must not be cut off early.
_LATENCY = 0.3


@dataclass
class _Voice:
    sound_id: str
    clip: Clip
    channel: Channel
    began: float
    looped: bool
    gain: float
    strength: float = 1.0
    fade: float = 1.0
    fade_seconds: float | None = None

    @property
    def end(self) -> float:
        return inf if self.looped else self.began + self.clip.seconds


class Mixer:
    """The voices that are playing. Requests take effect at the next `step`."""

    def __init__(self, speaker: Speaker, clips: ClipCache, clock: Callable[[], float]) -> None:
        self._speaker, self._clips, self._clock = speaker, clips, clock
        self._stepped = clock()
        self._sound_gain = self._music_gain = 1.0
        self._voices: list[_Voice] = []
        self._waiting: dict[str, tuple[str, float, float]] = {}
        self._wanted_music: str | None = None
        self._music: _Voice | None = None
        self._bookmarks: dict[str, tuple[float, float]] = {}

    @property
    def busy(self) -> bool:
        """Whether a fade or a waiting sound needs steps in quick succession."""
        return bool(self._waiting) or any(voice.fade_seconds for voice in self._voices)

    def set_gains(self, sound: float, music: float) -> None:
        """Set the volumes of effects and of music, each from 0 to 1."""
        self._sound_gain, self._music_gain = sound, music

    def play(self, sound_id: str, pan: float) -> None:
        """Ask for an effect, placed from left (-1) to right (1)."""
        if self._sound_gain:
            self._waiting.setdefault(cue_of(sound_id), (sound_id, pan, self._clock()))

    def play_music(self, sound_id: str | None) -> None:
        """Ask for a piece of music to loop, or with None for none."""
        self._wanted_music = sound_id

    def silence(self) -> None:
        """Stop every voice at once."""
        self._wanted_music = self._music = None
        self._waiting.clear()
        while self._voices:
            self._voices.pop().channel.close()

    def step(self) -> None:
        """Start, fade and end voices. Raises what the device raises, and may be called again."""
        now = self._clock()
        elapsed, self._stepped = now - self._stepped, now
        for voice in list(self._voices):
            self._update_voice(voice, now, elapsed)
        self._start_effects(now)
        self._follow_music(now)

    def _update_voice(self, voice: _Voice, now: float, elapsed: float) -> None:
        if fault := voice.channel.fault:
            self._voices.remove(voice)
            if voice is self._music:
                self._leave_music(voice, now)
            voice.channel.close()
            raise fault
        if voice.fade == 0 or now > voice.end + _LATENCY:
            self._voices.remove(voice)
            voice.channel.close()
            return
        if voice.fade_seconds:
            voice.fade = max(0.0, voice.fade - elapsed / voice.fade_seconds)
        bus = self._music_gain if voice.looped else self._sound_gain
        gain = bus * voice.strength * voice.fade
        if gain != voice.gain:
            voice.gain = gain
            voice.channel.set_gain(gain)

    def _start_effects(self, now: float) -> None:
        ready = []
        for cue, (sound_id, pan, asked) in list(self._waiting.items()):
            late = now - asked > _PATIENCE
            clip = None if late else self._clips.get(sound_id, looped=False)
            if late or clip:
                del self._waiting[cue]
            if clip and now - self._latest_start(cue, now) >= _SHORTEST_GAP:
                ready.append((sound_id, clip, pan))
        if not ready:
            return
        # Drivers simply add their voices, so a barrage is turned down here, before it can clip.
        crowd = len(ready) + sum(
            0.5 ** ((now - voice.began) / _CROWD_HALF_LIFE) for voice in self._effects(now)
        )
        strength = 1 / sqrt(crowd)
        for sound_id, clip, pan in ready:
            self._make_room(cue_of(sound_id), now)
            gain = self._sound_gain * strength
            channel = self._speaker.open(Playhead(clip, pan), gain)
            self._voices.append(_Voice(sound_id, clip, channel, now, False, gain, strength))

    def _effects(self, now: float, cue: str | None = None) -> list[_Voice]:
        """Those that sound and are not on their way out."""
        return [
            voice
            for voice in self._voices
            if not voice.looped
            and not voice.fade_seconds
            and now < voice.end
            and cue in (None, cue_of(voice.sound_id))
        ]

    def _latest_start(self, cue: str, now: float) -> float:
        return max((voice.began for voice in self._effects(now, cue)), default=-inf)

    def _make_room(self, cue: str, now: float) -> None:
        """The voice nearest its end gives way, so that a barrage cannot cut a horn short."""
        for rivals, most in ((self._effects(now, cue), VOICES_A_CUE), (self._effects(now), VOICES)):
            if len(rivals) >= most:
                min(rivals, key=lambda voice: voice.end).fade_seconds = _CUT_FADE
                return

    def _leave_music(self, voice: _Voice, now: float) -> None:
        voice.fade_seconds = MUSIC_FADE
        self._bookmarks[voice.sound_id] = (now - voice.began, now)
        self._music = None

    def _follow_music(self, now: float) -> None:
        wanted = self._wanted_music if self._music_gain else None
        clip = self._clips.get(wanted, looped=True) if wanted else None
        old = self._music
        # While an edited piece is being rendered, the old take plays on.
        if old and old.sound_id == wanted and (clip is None or clip is old.clip):
            return
        if old:
            self._leave_music(old, now)
        if wanted and clip:
            start, left = self._bookmarks.get(wanted, (0.0, -inf))
            start = start % clip.seconds if now - left <= RESUME_WITHIN else 0.0
            # A piece that starts from the top must not lose its first notes to the fade.
            swell = MUSIC_FADE if start else _CUT_FADE
            playhead = Playhead(clip, looped=True, start=start, swell=swell)
            channel = self._speaker.open(playhead, self._music_gain)
            self._music = _Voice(wanted, clip, channel, now - start, True, self._music_gain)
            self._voices.append(self._music)
