"""What a rule set tells the front-end, as data. None of it is part of the match's state."""

from dataclasses import dataclass
from typing import Literal

from cannonade_core.sim.mechanics.recipe import Fusion
from cannonade_core.sim.values.cues import Tone
from cannonade_core.sim.values.space import Tile
from cannonade_core.sim.values.text import Text


@dataclass(frozen=True, slots=True)
class Control:
    """A button and the command that it gives, for the tile under the cursor.

    `button` is "primary", "turn_right", "turn_left", "discard" or "ready", which players bind as
    they like, or else the name of a key, such as "enter" or "k". The button "point" is given
    unasked, whenever the cursor enters a tile.
    """

    button: str
    action: str
    label: Text
    value: int | str | None = None


@dataclass(frozen=True, slots=True)
class Preview:
    """The ghost under a cursor: a `building` with its corner on each of `tiles`.

    Without a building the tiles are only marked. `reason` says why the command would be refused.
    `note` says what would come of it if it is allowed, such as "Will burn".
    """

    tiles: tuple[Tile, ...]
    building: str | None = None
    reason: Text | None = None
    storey: bool = False
    fusion: Fusion | None = None
    style: Literal["build", "aim", "choose"] = "build"
    turns: int = 0
    note: Text | None = None
    note_tone: Tone = "plain"


@dataclass(frozen=True, slots=True)
class Reading:
    """A labelled value, such as "Parts" and "4 / 6"."""

    label: Text
    value: Text
    tone: Tone = "plain"


@dataclass(frozen=True, slots=True)
class Panel:
    """A seat's readings."""

    seat: int
    readings: tuple[Reading, ...]


@dataclass(frozen=True, slots=True)
class Hud:
    """What is written round the board.

    `ends` is the tick to which the clock counts down. A `banner` shows in the middle. A `hint`
    teaches, and players can turn hints off; a `warning` always shows. A `tally` is a table over
    the board, such as the points just scored.

    With `stops`, a key or a stick moves the cursor from one of these tiles to the next. `recipes`
    has the ids of buildings whose recipes are drawn beside the board.
    """

    title: Text
    ends: int | None = None
    banner: Text | None = None
    panels: tuple[Panel, ...] = ()
    hint: Text | None = None
    warning: Text | None = None
    tally: tuple[Panel, ...] = ()
    stops: tuple[Tile, ...] = ()
    recipes: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Tool:
    """A button of the sandbox's palette: using it on a tile gives `action` with `value`.

    It shows a picture of its `building` or its `unit`.
    """

    label: Text
    action: str
    value: int | str | None = None
    building: str | None = None
    description: Text | None = None
    unit: str | None = None
