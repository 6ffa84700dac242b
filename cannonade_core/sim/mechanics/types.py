"""The plain types of a match: its set-up, commands, seats, phases and result."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from operator import index
from typing import Any, ClassVar, Literal

from cannonade_core.sim.mechanics.recipe import Placement
from cannonade_core.sim.values.clock import whole_tick
from cannonade_core.sim.values.space import Tile
from cannonade_core.sim.values.text import Text

HUMAN = "human"


class SetupError(ValueError):
    """A match was asked for that cannot be. The message is for the user."""


@dataclass(frozen=True)
class Setup:
    """All that decides a match, besides the content and the commands.

    `players` names a bot or "human" for each seat from the first; the mode fills the rest.
    `rules` overrides parameters of the rule set, and `tactics` those of each seat's bot.
    A `layout` is placed on bare land in place of the mode's map. `map` puts one of `maps/`
    there instead, which gives the board its size.
    """

    mode: str
    seed: int = 0
    players: tuple[str, ...] = ()
    width: int | None = None
    depth: int | None = None
    rules: Mapping[str, object] = field(default_factory=dict)
    tactics: tuple[Mapping[str, object], ...] = ()
    layout: tuple[Placement, ...] | None = None
    map: str | None = None
    teams: tuple[int, ...] = ()
    """A number for each seat in place of the mode's teams. Seats with one number are allies."""
    campaign: str | None = None
    level: str | None = None
    """The label of a level of `campaign`, which is a full id. `mode` is then that level's."""
    counters: Mapping[str, int] = field(default_factory=dict)
    """What the first seat's counters start at."""


@dataclass(frozen=True, slots=True)
class Command:
    """What a seat asks for. The rule set says which actions there are.

    Bots expect these, where they apply: "choose" (the castle on `tile`), "place" (what is in
    hand, on `tile`), "turn" (it, by `value` quarter turns clockwise), "discard", and "fire"
    (at `tile`).
    """

    seat: int
    action: str
    tile: Tile | None = None
    value: int | str | None = None


@dataclass(frozen=True, slots=True)
class Hand:
    """What a seat is to place next, from the tick `ready_at` on.

    A piece is placed by its cell (0, 0), a building by its corner of lowest x and z.
    """

    kind: Literal["piece", "building"]
    id: str
    turns: int = 0
    ready_at: int = 0

    def __post_init__(self) -> None:
        if self.kind not in ("piece", "building") or not isinstance(self.id, str):
            raise TypeError('a Hand takes "piece" or "building", and the id of one')
        if type(self.turns) is not int or type(self.ready_at) is not int:
            object.__setattr__(self, "turns", index(self.turns))
            object.__setattr__(self, "ready_at", whole_tick(self.ready_at))


@dataclass(slots=True)
class Seat:
    """One side of a match. `player` is a bot's id, or "human". The rule set sets `hand`."""

    index: int
    name: str
    team: int
    player: str
    out: bool = False
    hand: Hand | None = None
    statistics: dict[str, int] = field(default_factory=dict)

    _unhashed: ClassVar[tuple[str, ...]] = ("name", "player")

    def __setattr__(self, name: str, value: Any) -> None:
        if not isinstance(value, _SEAT_TYPES.get(name, object)):
            raise TypeError(f"seat.{name} cannot be {value!r}")
        object.__setattr__(self, name, value)


_SEAT_TYPES = {**Seat.__annotations__, "statistics": dict}


class Activity(StrEnum):
    """What players do in a phase, whatever its rule set calls it. Bots and music go by this."""

    WAIT = "wait"
    CHOOSE = "choose"
    BUILD = "build"
    ARM = "arm"
    BATTLE = "battle"


@dataclass(frozen=True, slots=True)
class Phase:
    """A stretch of the match, from the tick `began` to `ends`, which is None without a clock."""

    name: str
    activity: Activity
    round: int
    began: int
    ends: int | None


@dataclass(frozen=True, slots=True)
class Result:
    """How a match ended. No winners is a draw, or a loss against the board itself."""

    winners: tuple[int, ...]
    reason: Text | None = None

    _unhashed: ClassVar[tuple[str, ...]] = ("reason",)
