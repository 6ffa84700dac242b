"""Cues and marks: the data by which a plugin asks for visuals and sounds.

A cue is an event, `match.emit(Burst(...))`, and plays once. A mark lasts: `show` returns the marks
that hold at present. Neither is part of the match's state.
"""

from dataclasses import dataclass
from typing import Literal

from cannonade_core.sim.values.events import Event
from cannonade_core.sim.values.space import Point, Tile
from cannonade_core.sim.values.text import Text

Tone = Literal["plain", "good", "warning", "bad"]


@dataclass(slots=True)
class Burst(Event):
    """Particles at a point. `size` is about their reach in tiles; `colour` is "#rrggbb"."""

    at: Point
    style: Literal["blast", "smoke", "dust", "splash", "fire", "sparkle"] = "blast"
    size: float = 1.0
    colour: str | None = None


@dataclass(slots=True)
class Beam(Event):
    """A line of light between two points."""

    start: Point
    end: Point
    style: Literal["ray", "tracer", "lightning"] = "ray"
    colour: str = "#ffffff"
    seconds: float = 0.25
    width: float = 0.08


@dataclass(slots=True)
class Recoil(Event):
    """Kicks a named part of an entity's model back, with flash and smoke at its tip if `flash`."""

    entity: int
    part: str = "barrel"
    flash: bool = True


@dataclass(slots=True)
class Sound(Event):
    """Plays a sound, by full id or bare name. An unknown one is silent, and gets a warning.

    With `seat`, only a person in that seat hears it.
    """

    cue: str
    at: Point | None = None
    seat: int | None = None


@dataclass(slots=True)
class Notice(Event):
    """A short message: it floats up from `at`, or else shows in the HUD. `seat` as for Sound."""

    text: Text
    at: Point | None = None
    seat: int | None = None
    tone: Tone = "plain"


@dataclass(frozen=True, slots=True)
class Aim:
    """Turns named parts of an entity's model to face a point."""

    entity: int
    toward: Point
    parts: tuple[str, ...] = ("turret", "barrel")


@dataclass(frozen=True, slots=True)
class Hide:
    """Leaves out a named part of an entity's model, such as a rocket that has flown."""

    entity: int
    part: str


@dataclass(frozen=True, slots=True)
class Ring:
    """A progress ring round an entity's foot, filled from 0 to 1."""

    entity: int
    progress: float
    tone: Tone = "plain"


@dataclass(frozen=True, slots=True)
class Dome:
    """A see-through dome over an entity, as bright as its `charge`, from 0 to 1."""

    entity: int
    radius: float
    charge: float = 1.0


@dataclass(frozen=True, slots=True)
class Badge:
    """A few words above an entity, such as why it stands idle."""

    entity: int
    text: Text
    tone: Tone = "warning"


@dataclass(frozen=True, slots=True)
class Highlight:
    """A tint on tiles. With `through` it shows through what stands in front, as a gap must."""

    tiles: tuple[Tile, ...]
    tone: Tone = "plain"
    through: bool = False


@dataclass(frozen=True, slots=True)
class Prop:
    """A model on a tile that is no entity, such as a bonus square."""

    model: str
    tile: Tile
    seat: int | None = None


Mark = Aim | Hide | Ring | Dome | Badge | Highlight | Prop
