"""A match: the one object through which rule sets, behaviours, bots and front-ends work."""

from collections import deque
from collections.abc import Callable, Hashable, Iterable, Mapping
from operator import index
from typing import TypeVar, cast

import numpy as np

from cannonade_core.sim import hot_swap, queries, snapshot, ticking
from cannonade_core.sim.actions import combat, entity_commands, flight, lifecycle, stock
from cannonade_core.sim.actions.supply import share_out
from cannonade_core.sim.bot_runner import Bots
from cannonade_core.sim.content.catalog import Catalog, UnknownName
from cannonade_core.sim.faults.guard import Guard, expect
from cannonade_core.sim.faults.watchdog import Watchdog
from cannonade_core.sim.mechanics.shot import Shot
from cannonade_core.sim.mechanics.types import (
    HUMAN,
    Activity,
    Command,
    Phase,
    Result,
    Setup,
    SetupError,
)
from cannonade_core.sim.setup import mode_of, seats_of, strategy_of
from cannonade_core.sim.state.board import Board
from cannonade_core.sim.state.entity import Entities
from cannonade_core.sim.state.random_stream import Stream
from cannonade_core.sim.state.schedule import Schedule
from cannonade_core.sim.values.alarms import Alarm
from cannonade_core.sim.values.clock import ticks, whole_tick
from cannonade_core.sim.values.events import Eliminated, Event, Finished, PhaseBegan
from cannonade_core.sim.values.grids import NOBODY, Owners
from cannonade_core.sim.values.problem import Objection, Problem
from cannonade_core.sim.values.space import Tile
from cannonade_core.sim.values.text import Text

T = TypeVar("T")

# A headless match has nobody to take its events.
_EVENTS_KEPT = 10_000


class Match:
    """One game, from set-up to result. Raises `SetupError` if the set-up is wrong.

    A mod's fault never raises: it is added to `problems`, and may leave the match `held`.
    With `bots=False` nobody acts unasked, as in a replay of `log`.
    """

    def __init__(self, catalog: Catalog, setup: Setup, *, bots: bool = True) -> None:
        self.catalog, self.setup = catalog, setup
        self.mode = mode_of(catalog, setup)
        self.rules = self.mode.rules
        self._guard = Guard(Watchdog())
        self.stock = self._guard.enter(
            lambda: stock.Stock(catalog, self.mode), stock.Stock(Catalog(), self.mode)
        )
        self.seats = seats_of(catalog, self.mode, setup)
        self.board = Board(self.mode.width, self.mode.depth)
        self.entities = Entities(self.board)
        self.shots: dict[int, Shot] = {}
        """What is in the air, by id, oldest first."""
        self.tick = 0
        self.phase = Phase("", Activity.WAIT, 0, 0, None)
        self.result: Result | None = None
        self.log: list[tuple[int, Command]] = []
        """Every command that was carried out, with its tick."""
        playing = [seat for seat in self.seats if bots and seat.player != HUMAN]
        self._bots = Bots({s.index: strategy_of(catalog, s, setup) for s in playing}, setup.seed)
        self._rule_state = self.rules.State._fresh()
        self._schedule = Schedule()
        self._streams: dict[str, Stream] = {}
        self._last_id = 0
        self._changing = False
        # With each event, the id of the newest entity that was there to hear it.
        self._unheard: deque[tuple[Event, int]] = deque()
        self._events: deque[Event] = deque(maxlen=_EVENTS_KEPT)
        self._cache: dict[Hashable, object] = {}
        self._stamped: dict[Hashable, tuple[Hashable, object]] = {}
        self._cached_revision = -1
        self._refuse_objections()
        # Slow, so not left for the first flood to do in mid-frame or under the watchdog.
        import scipy.ndimage  # noqa: F401

        self._change(self._start)
        self._guard.enter(lambda: self._bots.start(self), None)

    advance = ticking.advance
    swap = hot_swap.swap
    copy = snapshot.twin
    state_hash = snapshot.state_hash

    fits = lifecycle.fits
    spawn = lifecycle.spawn
    spawn_unit = lifecycle.spawn_unit
    remove = lifecycle.remove
    transfer = lifecycle.transfer
    stack = lifecycle.stack
    move = lifecycle.move
    entity_at = lifecycle.entity_at

    fusion = stock.fusion
    cost = stock.cost
    build = stock.build

    is_enemy = combat.is_enemy
    working = combat.working
    can_fire = combat.can_fire
    fire = combat.fire
    damage = combat.damage
    heal = combat.heal
    stun = combat.stun

    launch = flight.launch
    fly = flight.fly
    land = flight.land
    down = flight.down

    controls = queries.controls
    preview = queries.preview
    hud = queries.hud
    marks = queries.marks
    tools = queries.tools

    @property
    def problems(self) -> list[Problem]:
        """The faults in mods' code since the match began or last took new content."""
        return list(self._guard.problems)

    @property
    def held(self) -> bool:
        """Whether a fault has stopped the match."""
        return self._guard.held

    def judge(self, command: Command) -> Text | None:
        """Why a command would be refused, or None."""
        if self.result is not None:
            return Text("The match is over")
        if not 0 <= command.seat < len(self.seats) or self.seats[command.seat].out:
            return Text("You are out")
        held: Text | None = Text("The match is held")
        if self.held:
            return held

        def ask() -> Text | None:
            taker = entity_commands.taker(self, command)
            if taker is not None:
                return taker if isinstance(taker, Text) else None
            return expect(self.rules.judge(command, self), Text | None, "judge")

        return self._guard.enter(lambda: self._guard.essential(self.rules, ask), held)

    def command(self, command: Command) -> Text | None:
        """Carry out a command at once, or say why it is refused."""
        if command.tile is not None:
            tile = index(command.tile[0]), index(command.tile[1])
            command = Command(command.seat, command.action, tile, command.value)
        reason = self.judge(command)
        if reason is None:
            # One that a mod gives from inside the match will be given again in a replay.
            if not self._changing:
                self.log.append((self.tick, command))
            self._change(lambda: self._perform(command))
        return reason

    def emit(self, event: Event) -> None:
        """Announce an event or a cue. Listeners hear it once the present call has returned."""
        if not isinstance(event, Event):
            raise TypeError(f"{type(event).__name__} is no event or cue; a mark is given by show()")
        self._events.append(event)
        if ticking.has_listeners(self, event):
            self._unheard.append((event, self._last_id))

    def take_events(self) -> list[Event]:
        """The events since this was last called, up to the latest 10,000. For the front-end."""
        events = list(self._events)
        self._events.clear()
        return events

    def after(self, seconds: float) -> int:
        """The tick that is so many seconds from now."""
        return self.tick + ticks(seconds)

    def random(self, name: str) -> Stream:
        """The stream of chance with a name. Begin the name with your mod's id."""
        if name not in self._streams:
            self._streams[name] = Stream(self.setup.seed, name)
        return self._streams[name]

    def hostile(self, a: int | None, b: int | None) -> bool:
        """Whether two owners are enemies. What nobody owns is the enemy of every seat."""
        if a is None or b is None:
            return a != b
        return self.seats[a].team != self.seats[b].team

    def count(self, seat: int | None, statistic: str, amount: int = 1) -> None:
        """Add to one of a seat's statistics. For nobody, nothing is counted."""
        if seat is not None:
            counts = self.seats[seat].statistics
            counts[statistic] = counts.get(statistic, 0) + index(amount)

    def spare(self, seat: int | None) -> Mapping[str, int]:
        """What is left of each resource once a seat's consumers are served."""
        return dict(share_out(self.entities._group(("supply",))).get(seat, {}))

    def ground(self) -> Owners:
        """The seat that holds each tile under these rules, or `NOBODY`."""

        def ask() -> Owners:
            return np.asarray(self.rules.ground(self), np.int8).reshape(self.board.shape)

        def build() -> Owners:
            nobody = np.full(self.board.shape, NOBODY, np.int8)
            if self._changing:
                return self._guard.essential(self.rules, ask)
            return queries.ask(self, "ground", ask, nobody)

        return self.cached("ground", build)

    def cached(self, key: Hashable, build: Callable[[], T], *, stamp: Hashable = None) -> T:
        """What `build` gives, kept until the board, the phase or a seat's standing changes.

        With a `stamp`, which must sum up all that the answer depends on, it is kept until that
        differs. Treat the answer as read-only.
        """
        if stamp is not None:
            kept = self._stamped.get(key)
            if kept is None or kept[0] != stamp:
                kept = self._stamped[key] = stamp, build()
            return cast(T, kept[1])
        if self._cached_revision != self.board.revision:
            self._cache.clear()
            self._cached_revision = self.board.revision
        if key not in self._cache:
            self._cache[key] = build()
        return cast(T, self._cache[key])

    def begin_phase(self, name: str, activity: Activity, round: int, ends: int | None) -> None:
        """For rule sets: set `phase` and announce it. Set an alarm too, if it is to end."""
        ends = None if ends is None else whole_tick(ends)
        self.phase = Phase(name, Activity(activity), index(round), self.tick, ends)
        self._cache.clear()
        self._bots.rouse(self.tick + 1)
        self.emit(PhaseBegan(name, str(activity), round))

    def eliminate(self, seat: int) -> None:
        """For rule sets: put a seat out. What it built stays, and no longer works."""
        if not self.seats[seat].out:
            self.seats[seat].out, self.seats[seat].hand = True, None
            self.board.revision += 1
            self.emit(Eliminated(seat))

    def finish(self, winners: Iterable[int], reason: Text | None = None) -> None:
        """For rule sets: end the match. The first result stands."""
        if self.result is None:
            seats = {self.seats[seat].index for seat in winners}
            self.result = Result(tuple(sorted(seats)), reason)
            self.shots.clear()
            self.emit(Finished(self.result.winners))

    def _refuse_objections(self) -> None:
        """The mode was checked as its file has it, but a set-up may change its board or rules."""
        generator = self.mode.map if self.setup.layout is None else None

        def objections() -> list[Objection]:
            mechanics = filter(None, (self.rules, generator))
            return [found for m in mechanics for found in m.check(self.mode, self.catalog)]

        for objection in queries.ask(self, "check", objections, list[Objection]()):
            if objection.severity == "error":
                raise SetupError(objection.message)

    def _perform(self, command: Command) -> None:
        taker = entity_commands.taker(self, command)
        if taker is None:
            self._guard.essential(self.rules, self.rules.perform, command, self)
        elif not isinstance(taker, Text):
            self._guard.tell(*taker, "perform", self, command)

    def _start(self) -> None:
        if self.setup.layout is None and self.mode.map is not None:
            self._guard.essential(self.mode.map, self.mode.map.generate, self)
        for placed in self.setup.layout or ():
            try:
                entity = self.spawn(placed.building, placed.owner, placed.tile, turns=placed.turns)
            except (UnknownName, ValueError) as error:
                raise SetupError(str(error)) from None
            entity.storeys = placed.storeys
        self._guard.essential(self.rules, self.rules.start, self)

    def _change(self, call: Callable[[], object]) -> None:
        """Make a change, then let its events be heard and the rule set settle."""

        def whole() -> None:
            self._changing = True
            try:
                call()
                ticking.hear(self)
                if self.result is None:
                    self._guard.essential(self.rules, self.rules.settle, self)
                    ticking.hear(self)
            finally:
                self._changing = False

        self._guard.enter(call if self._changing else whole, None)

    def _set_alarm(self, alarm: Alarm, tick: int | None) -> None:
        if tick is None:
            self._schedule.clear(alarm)
        else:
            self._schedule.set(alarm, max(whole_tick(tick), self.tick + 1))

    def _new_id(self) -> int:
        self._last_id += 1
        return self._last_id

    def _checked_tile(self, tile: Tile) -> Tile:
        try:
            x, z = tile
            checked = index(x), index(z)
        except (TypeError, ValueError):
            raise TypeError(f"a tile is two whole numbers, (x, z), and not {tile!r}") from None
        if checked not in self.board:
            raise ValueError(f"the tile {checked} is off the board")
        return checked

    def _checked_owner(self, owner: int | None) -> int | None:
        if owner is None:
            return None
        if not hasattr(owner, "__index__"):
            given = type(owner).__name__
            raise TypeError(f"a seat is given as its number, such as entity.owner, not as {given}")
        if not 0 <= index(owner) < len(self.seats):
            raise ValueError(f"there is no seat {owner}")
        return index(owner)
