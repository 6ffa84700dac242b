"""The part of a match's state that effects, statuses and offers keep."""

from dataclasses import dataclass, field
from typing import ClassVar, Literal

from cannonade_core.sim.effects.cause import Cause
from cannonade_core.sim.mechanics.state import Stored
from cannonade_core.sim.values.alarms import Alarm
from cannonade_core.sim.values.definition import Address
from cannonade_core.sim.values.grids import Terrain
from cannonade_core.sim.values.space import Tile
from cannonade_core.sim.values.term import Term
from cannonade_core.sim.values.text import Text

KeptTarget = tuple[Literal["entity", "tile", "seat", "nobody"], int, int]


@dataclass(frozen=True, slots=True)
class Chain:
    """Triggers that set each other off with no wait between.

    `newest` is the newest id when it `began`, and `repeats` counts the links at which it came back
    to an entity that it had reached already, or had made itself.
    """

    began: int
    newest: int
    repeats: int = 0


@dataclass(frozen=True, slots=True)
class Job:
    """Effects of one table that have yet to run: those with these `labels`, in order.

    `runs` is how often the first is still to run, once its wait is over. `targets` holds those of
    its targets for which a tick had no time left.
    """

    table: Address
    labels: tuple[str, ...]
    cause: Cause
    chain: Chain
    runs: int | None = None
    targets: tuple[KeptTarget, ...] | None = None


@dataclass(frozen=True, slots=True)
class OpenOffer:
    """Choices of an effect that wait for a seat. Its clock starts when it is the seat's first."""

    seat: int
    effect: Address
    labels: tuple[str, ...]
    cause: Cause
    ticks: int
    ends: int | None = None


@dataclass(frozen=True, slots=True)
class Ending:
    """That a seat has won or lost, until the end of the tick settles it."""

    seat: int | None
    won: bool
    reason: Text | None

    _unhashed: ClassVar[tuple[str, ...]] = ("reason",)


@dataclass(slots=True)
class EffectState:
    """What waits, lasts and is counted. In a match without effects it all stays empty."""

    queue: dict[int, tuple[Job | None, Alarm | None]] = field(default_factory=dict)
    """Jobs and paced alarms, first come first served, numbered on from `head`."""
    head: int = 0
    queued_alarms: set[Alarm] = field(default_factory=set)
    delayed: dict[int, Job] = field(default_factory=dict)
    """Jobs that wait for an alarm, by a number that counts up to `last_delayed`."""
    last_delayed: int = 0
    spent: int = 0
    """The work done in the tick `spent_at`, with what earlier ticks overdrew."""
    spent_at: int = 0
    stacks: int = 0
    """How many stacks of statuses there are."""
    by_round: set[Alarm] = field(default_factory=set)
    """The timers that ring whenever a phase begins."""
    reshaped: dict[Tile, tuple[Terrain, Term]] = field(default_factory=dict)
    """What each tile that is changed for a time will be again."""
    enclosed: set[int] = field(default_factory=set)
    """Those entities that stood on held ground when last seen, of the ones that hear of it."""
    offers: list[OpenOffer] = field(default_factory=list)
    endings: list[Ending] = field(default_factory=list)
    endings_wait_for: int = 0
    """The place in the queue up to which effects may still add an ending of the same tick."""
    counters: dict[str, int] = field(default_factory=dict)
    """Nobody's counters. A seat's are its statistics."""
    bearers: dict[int, dict[str, Stored]] = field(default_factory=dict)
    """The states of the mode's triggers and auras, by the id of their bearer."""
