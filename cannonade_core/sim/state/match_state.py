"""Everything that changes in a match, as one list of fields.

Copying, hashing and saving all go by these annotations: see `codec`.
"""

from collections import deque
from dataclasses import dataclass, field
from typing import Annotated, Any, ClassVar

from cannonade_core.sim.faults.guard import Switch
from cannonade_core.sim.mechanics.state import ReadOnlyError, Stored
from cannonade_core.sim.mechanics.types import Activity, Phase, Result, Seat
from cannonade_core.sim.state.board import Board
from cannonade_core.sim.state.codec import Codec, Context, codec_for
from cannonade_core.sim.state.effect_state import EffectState
from cannonade_core.sim.state.entity_index import Entities
from cannonade_core.sim.state.random_stream import Stream
from cannonade_core.sim.state.schedule import Schedule
from cannonade_core.sim.state.scope import Scope
from cannonade_core.sim.state.shot import Shot
from cannonade_core.sim.values.alarms import Alarm
from cannonade_core.sim.values.clock import whole_tick
from cannonade_core.sim.values.events import Event

NOT_STARTED = Phase("", Activity.WAIT, 0, 0, None)

_STREAMS = codec_for(dict[str, Stream])


def _encode_streams(streams: dict[str, Stream], context: Context) -> Any:
    """A stream that nobody has drawn from is the same as none."""
    return _STREAMS.encoded({name: s for name, s in streams.items() if s._draws}, context)


def _encode_unheard(unheard: deque[tuple[Event, int]], context: Context) -> int:
    """Events wait only after a change from outside, such as a test's, and may be of any class."""
    if unheard and not context.canonical:
        raise ValueError("events are waiting to be heard; call match.advance(0) before saving")
    return len(unheard)


Streams = Annotated[dict[str, Stream], Codec(_STREAMS.decode, _encode_streams, _STREAMS.copy)]
Unheard = Annotated[
    deque[tuple[Event, int]], Codec(lambda *_: deque(), _encode_unheard, lambda q, _: deque(q))
]


@dataclass(slots=True)
class BotState:
    """What the bots of a match remember, by seat. Commands alone replay a match without it."""

    order: Stream
    """Shuffles the bots that are due in one tick."""
    states: dict[int, Stored] = field(default_factory=dict)
    streams: dict[int, Stream] = field(default_factory=dict)
    schedule: Schedule = field(default_factory=Schedule)
    off: set[Switch] = field(default_factory=set)
    """The bots that have failed, and the code that failed when a bot asked it something."""


@dataclass(slots=True)
class MatchState:
    """All that decides what happens next in a match, besides its content and set-up."""

    scope: Scope
    board: Board
    entities: Entities
    seats: list[Seat]
    rule_state: Stored
    bots: BotState
    tick: int = 0
    last_id: int = 0
    """That of the newest entity or shot."""
    phase: Phase = NOT_STARTED
    result: Result | None = None
    shots: dict[int, Shot] = field(default_factory=dict)
    schedule: Schedule = field(default_factory=Schedule)
    streams: Streams = field(default_factory=dict)
    unheard: Unheard = field(default_factory=deque)
    """Events that listeners have yet to hear, each with the newest id at its time."""
    off: set[Switch] = field(default_factory=set)
    """The code that a fault has turned off."""
    missed: dict[tuple[int, str], str] = field(default_factory=dict)
    """For an entity's slot that is off, the method with which to resume it."""
    effects: EffectState = field(default_factory=EffectState)

    _unhashed: ClassVar[tuple[str, ...]] = ("bots",)

    def new_id(self) -> int:
        """Take the next id for an entity or a shot."""
        if self.scope.read_only:
            raise ReadOnlyError
        self.last_id += 1
        return self.last_id

    def set_alarm(self, alarm: Alarm, tick: int | None) -> None:
        """Set an alarm for a tick, the next at the earliest. None clears it."""
        if self.scope.read_only:
            raise ReadOnlyError
        if tick is None:
            self.schedule.clear(alarm)
        else:
            self.schedule.set(alarm, max(whole_tick(tick), self.tick + 1))
