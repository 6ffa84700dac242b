"""A sound as plain data: a sound file, or a recipe of layers to synthesize."""

import re
from collections.abc import Mapping
from typing import ClassVar, Literal, Self

from pydantic import Field, field_validator, model_validator
from pydantic_core import PydanticCustomError

from cannonade_core.formats.audio_file import AudioFileError, audio_seconds
from cannonade_core.formats.notes import NotesError, read_notes
from cannonade_core.sim.values.definition import Asset, Definition, Entry
from cannonade_core.sim.values.problem import Problem

LONGEST_SECONDS = 600
# The lengths of all tones added up, which is what the time to render grows with.
_MOST_TONE_SECONDS = 30_000

Wave = Literal[
    "sine", "triangle", "square", "saw",
    "noise", "crackle",
    "flute", "reed", "horn", "fiddle",
    "lute", "bell", "chime", "wood", "drum",
]  # fmt: skip


def cue_of(sound_id: str) -> str:
    """The cue that a sound belongs to: `base:shot` for both `base:shot_2` and `base:shot`."""
    return re.sub(r"_[0-9]+$", "", sound_id)


def _mistake(code: str, message: str, hint: str) -> PydanticCustomError:
    # The message goes in as a value, since a file's name may hold braces.
    return PydanticCustomError(code, "{message}", {"hint": hint, "message": message})


class Layer(Definition):
    """One voice of a recipe: a single tone or burst of noise, or a line of notes."""

    wave: Wave = Field(default="sine", description="The timbre.")
    frequency: float = Field(
        default=440, ge=20, le=12_000, description="The pitch in Hz, or the middle of the noise."
    )
    notes: str | None = Field(
        default=None, description='A line to play instead of one tone, as in "D4 F#4:2 - D4+A4".'
    )
    start: float = Field(
        default=0, ge=0, le=LONGEST_SECONDS, description="Seconds before the layer comes in."
    )
    length: float | None = Field(
        default=None,
        ge=0.001,
        le=LONGEST_SECONDS,
        description="Seconds for which each tone is held, at most. If unset: its note's beats, "
        "else until it has decayed, else 0.5.",
    )
    attack: float = Field(default=0.003, ge=0.0005, le=10, description="Seconds to swell.")
    decay: float | None = Field(
        default=None,
        ge=0.005,
        le=30,
        description="Seconds to die away. If unset, plucked and struck waves take their natural "
        "time and the others hold.",
    )
    release: float = Field(
        default=0.05, ge=0.005, le=10, description="Seconds to fade once a tone is let go."
    )
    slide: float = Field(
        default=1,
        ge=0.02,
        le=50,
        description="Each tone glides, fast at first, to this many times its frequency.",
    )
    vibrato: float = Field(default=0, ge=0, le=12, description="Waver of pitch, in semitones.")
    vibrato_rate: float = Field(default=5.5, gt=0, le=200, description="Wavers a second.")
    width: float = Field(
        default=2, ge=0.05, le=10, description="For noise and crackle: the band, in octaves."
    )
    drive: float = Field(default=0, ge=0, le=20, description="Distortion. 2 is warm, 10 harsh.")
    volume: float = Field(default=1, ge=0, le=10, description="Strength beside the other layers.")
    pan: float = Field(default=0, ge=-1, le=1, description="From left, -1, to right, 1.")

    @field_validator("notes")
    @classmethod
    def _follows_the_notation(cls, notes: str | None) -> str | None:
        if notes is not None:
            try:
                read_notes(notes)
            except NotesError as error:
                hint = "write notes like C4, F#4:2 (two beats), Bb3+D4, - (a rest) or (x x)*4"
                raise _mistake("bad-notes", str(error), hint) from None
        return notes


class SoundDef(Entry):
    """A sound effect or a piece of music. `shot_1` and `shot_2` are variants of the cue `shot`."""

    folder: ClassVar[str] = "sounds"

    file: Asset | None = Field(
        default=None,
        description="A WAV, Ogg, MP3 or FLAC file in the mod. It plays instead of any layers.",
    )
    layers: Mapping[str, Layer] = Field(
        default={}, max_length=32, description="The recipe: `[layers.<label>]`, heard together."
    )
    volume: float = Field(
        default=1, ge=0, le=2, description="Every sound is brought to one loudness, then by this."
    )
    pitch: float = Field(
        default=1, ge=0.25, le=4, description="Multiplies every frequency, and a file's speed."
    )
    tempo: float = Field(default=120, ge=20, le=2000, description="Beats a minute, for `notes`.")
    reverb: float = Field(
        default=0, ge=0, le=1, description="How much the layers echo, as in a stone yard."
    )

    @field_validator("file")
    @classmethod
    def _can_be_played(cls, file: Asset | None) -> Asset | None:
        if file is not None:
            try:
                _check_length(file.parsed(audio_seconds))
            except AudioFileError as error:
                raise _mistake(*_unplayable(file, error)) from None
        return file

    @model_validator(mode="after")
    def _has_something_to_play(self) -> Self:
        if self.file is None:
            if not self.layers:
                hint = 'add file = "sounds/name.wav", or a table such as [layers.tone]'
                raise _mistake("empty-sound", "a sound needs a file or layers", hint)
            seconds = self.seconds()
            _check_length(seconds)
            if sum(map(self._thickness, self.layers.values())) * seconds > _MOST_TONE_SECONDS:
                hint = "use fewer notes, a slower tempo or a shorter release"
                raise _mistake("too-long", "the recipe has too many tones to render", hint)
        return self

    def seconds(self) -> float:
        """How long it plays, without the time in which its last tones die away."""
        if self.file is not None:
            return self.file.parsed(audio_seconds) / self.pitch
        return max(layer.start + self._span(layer) for layer in self.layers.values())

    def silenced_by(self, error: Exception) -> Problem:
        """Return the problem of an error that showed only when the sound was decoded or mixed."""
        code, message, hint = "bad-cue", f"{type(error).__name__}: {error}", None
        if self.file and isinstance(error, AudioFileError):
            code, message, hint = _unplayable(self.file, error)
        mod = self.id.partition(":")[0]
        return Problem("error", code, f"the sound {self.id} stays silent: {message}", hint, mod)

    def _span(self, layer: Layer) -> float:
        if layer.notes is None:
            return layer.length or layer.decay or 0.5
        return sum(note.beats for note in read_notes(layer.notes)) * 60 / self.tempo

    def _thickness(self, layer: Layer) -> float:
        """How many of a layer's tones sound at once, on average. A very short one is work too."""
        if layer.notes is None:
            return 1
        notes, beat = read_notes(layer.notes), 60 / self.tempo
        tones = (len(n.frequencies) * max(n.beats * beat + layer.release, 0.1) for n in notes)
        return sum(tones) / (sum(note.beats for note in notes) * beat)


def _unplayable(file: Asset, error: AudioFileError) -> tuple[str, str, str]:
    """Return the code, the message and the hint of the problem that a file cannot be played."""
    code = "bad-wav" if file.path.lower().endswith(".wav") else "bad-sound-file"
    hint = "export it from an audio editor as a mono or stereo WAV or Ogg Vorbis file"
    return code, f"{file.path} {error}", hint


def _check_length(seconds: float) -> None:
    if seconds > LONGEST_SECONDS:
        message = f"a sound may last {LONGEST_SECONDS // 60} minutes, and this one lasts "
        raise _mistake("too-long", f"{message}{seconds:,.0f} seconds", "shorten it")
