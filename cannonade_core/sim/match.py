"""The `Match`: the one object through which rule sets, behaviours, bots and front-ends work."""

import sys
from collections.abc import Callable, Hashable, Iterable, Mapping
from operator import index
from typing import TypeVar

from cannonade_core.sim import bot_runner, hashing, hot_swap, snapshot, ticking
from cannonade_core.sim.actions import (
    combat,
    commands,
    entity_commands,
    firing,
    flight,
    fusing,
    lifecycle,
    nearby,
    redefining,
)
from cannonade_core.sim.actions.stock import Stock
from cannonade_core.sim.actions.supply import share_out
from cannonade_core.sim.content.catalog import Catalog, UnknownName
from cannonade_core.sim.content.traits import SUPPLY
from cannonade_core.sim.effect_actions import (
    counters,
    endings,
    jobs,
    mode_bearers,
    offers,
    statuses,
    terrain,
    work,
)
from cannonade_core.sim.faults.guard import Guard
from cannonade_core.sim.faults.watchdog import Watchdog
from cannonade_core.sim.hearing import audience_of, own_listeners
from cannonade_core.sim.maps.checks import misfit
from cannonade_core.sim.maps.drawn import map_of
from cannonade_core.sim.mechanics.state import ReadOnlyError
from cannonade_core.sim.mechanics.types import (
    HUMAN,
    Activity,
    Command,
    Phase,
    Result,
    Setup,
    SetupError,
)
from cannonade_core.sim.screen import looking, queries, reach, tracing
from cannonade_core.sim.setup import mode_of, seats_of, strategy_of
from cannonade_core.sim.state.board import Board
from cannonade_core.sim.state.cache import AnswerCache
from cannonade_core.sim.state.effect_state import Chain
from cannonade_core.sim.state.entity_index import Entities
from cannonade_core.sim.state.match_state import NOT_STARTED, MatchState
from cannonade_core.sim.state.random_stream import Stream
from cannonade_core.sim.state.scope import Scope
from cannonade_core.sim.state.shot import Shot
from cannonade_core.sim.values.clock import ticks, whole_tick
from cannonade_core.sim.values.events import Eliminated, Event, Finished, PhaseBegan
from cannonade_core.sim.values.problem import Objection, Problem
from cannonade_core.sim.values.text import Text

T = TypeVar("T")


class Match:
    """One game, from set-up to result. Raises `SetupError` if the set-up is wrong.

    A mod's fault never raises: it is added to `problems`, and may leave the match `held`.
    With `bots=False` nobody acts unasked, as in a replay of `log`.
    """

    # Slots are the quickest to read, and a look can put them back without a `__dict__`.
    _FIELDS = (
        *("catalog", "setup", "mode", "rules", "stock", "strategies"),
        *("state", "board", "entities", "seats", "shots", "log", "guard", "screen", "_cache"),
        *("changing", "events_left", "firing", "chain", "restacking", "enclosures_seen"),
    )
    __slots__ = (*_FIELDS, "__dict__", "__weakref__")

    def __init__(self, catalog: Catalog, setup: Setup, *, bots: bool = True) -> None:
        self.catalog, self.setup = catalog, setup
        self.mode = mode_of(catalog, setup)
        self.rules = self.mode.rules
        self.seats = seats_of(catalog, self.mode, setup)
        self.board = Board(self.mode.width, self.mode.depth)
        self.entities = Entities(self.board)
        playing = [seat for seat in self.seats if bots and seat.player != HUMAN]
        self.strategies = {seat.index: strategy_of(catalog, seat, setup) for seat in playing}
        """Internal: the bots that play, by seat."""
        self.state = MatchState(
            Scope(len(self.seats), *self.board.shape),
            self.board,
            self.entities,
            self.seats,
            self.rules.State._fresh(),
            bot_runner.fresh_state(self.strategies, setup.seed),
        )
        """Internal: all that changes. The attributes here are its fields."""
        self.shots: dict[int, Shot] = self.state.shots
        """What is in the air, by id, oldest first."""
        self.tick = 0
        self.phase = NOT_STARTED
        self.log: list[tuple[int, Command]] = []
        """Every command that was carried out, with its tick."""
        self.guard = Guard(Watchdog(), [], self.state.off)
        """Internal: calls mods' code. During a look it is the screen's."""
        self.screen = looking.ScreenState(self.guard)
        """Internal: the screen's own events, cache and fault switches."""
        self.changing = False
        """Internal: whether a tick or a command is being carried out."""
        self.events_left = 0
        """Internal: how many more events it may hand to listeners."""
        self.firing: int | None = None
        """Internal: the entity whose weapon is being fired."""
        self.chain: Chain | None = None
        """Internal: the chain of the effects that are running."""
        self.restacking: set[int] = set()
        """Internal: the entities whose statuses are being changed."""
        self.enclosures_seen: object = None
        """Internal: how things stood when buildings were last tested for being enclosed."""
        self._cache = AnswerCache()
        stock = self.guard.enter(lambda: Stock(catalog, self.mode), None)
        self.stock = stock or Stock(Catalog(), self.mode)
        self._refuse_objections()
        # Slow, so not left for the first flood to do in mid-frame or under the watchdog.
        import scipy.ndimage  # noqa: F401

        self.guard.enter(lambda: self.change(self._start), None)
        self.guard.enter(lambda: bot_runner.start(self), None)

    advance = ticking.advance
    change = ticking.change
    judge = commands.judge
    command = commands.command
    entity_controls = entity_commands.entity_controls
    swap = hot_swap.swap
    copy = snapshot.duplicate
    state_hash = hashing.state_hash

    fits = lifecycle.fits
    spawn = lifecycle.spawn
    spawn_unit = lifecycle.spawn_unit
    remove = lifecycle.remove
    transfer = lifecycle.transfer
    stack = lifecycle.stack
    move = lifecycle.move
    entity_at = lifecycle.entity_at
    within = nearby.within
    reshape = terrain.reshape

    fusion = fusing.fusion
    cost = fusing.cost
    build = fusing.build

    is_enemy = combat.is_enemy
    working = combat.working
    can_fire = firing.can_fire
    oldest_ready_gun = firing.oldest_ready_gun
    fire = firing.fire
    damage = combat.damage
    heal = combat.heal
    stun = combat.stun

    launch = flight.launch
    launch_from = flight.launch_from
    fly = flight.fly
    land = flight.land
    down = flight.down

    apply_status = statuses.apply_status
    clear_status = statuses.clear_status
    hold_status = statuses.hold_status
    release_status = statuses.release_status

    run_effects = jobs.run_effects
    spend = work.spend
    busy = property(work.is_busy)
    """Internal: whether this tick's budget is spent."""
    counter = counters.counter
    set_counter = counters.set_counter
    declare = endings.declare
    make_offer = offers.make_offer
    offer = offers.offer
    take_offer = offers.take

    controls = queries.controls
    preview = queries.preview
    reaches = reach.reaches
    hud = queries.hud
    marks = queries.marks
    tools = queries.tools
    ground = queries.ground
    bot_cursor = queries.bot_cursor
    take_events = queries.take_events
    look = looking.look
    trace = tracing.trace

    @property
    def tick(self) -> int:
        """The ticks that have passed."""
        return self.state.tick

    @tick.setter
    def tick(self, tick: int) -> None:
        self.state.scope.require_writable()
        self.state.tick = whole_tick(tick)

    @property
    def phase(self) -> Phase:
        """The phase that the rule set last began."""
        return self.state.phase

    @phase.setter
    def phase(self, phase: Phase) -> None:
        self.state.scope.require_writable()
        self.state.phase = phase

    @property
    def result(self) -> Result | None:
        """How the match ended, or None while it runs."""
        return self.state.result

    @property
    def problems(self) -> list[Problem]:
        """Mods' faults and warnings since the match began or last took new content."""
        return list(self.guard.problems)

    @property
    def held(self) -> bool:
        """Whether a fault has stopped the match."""
        return self.screen.match_guard.held

    def emit(self, event: Event) -> None:
        """Announce an event or a cue. Listeners hear it once the present call has returned."""
        if type(event) in self.entities.ignored:
            return
        if not isinstance(event, Event):
            raise TypeError(f"{type(event).__name__} is no event or cue; a mark is given by show()")
        state, entities = self.state, self.entities
        if state.scope.read_only:
            raise ReadOnlyError
        if self.screen.is_watched:
            caller = sys._getframe(1)
            self.screen.events.append((event, caller.f_code, caller.f_lasti))
        audience = entities._audiences.get(type(event)) or audience_of(self, type(event))
        if audience.anyone or (entities._hear_own and own_listeners(self, event)):
            state.unheard.append((event, state.last_id))
        elif not (self.screen.is_watched or entities._hear_own):
            entities.ignored.add(type(event))

    def after(self, seconds: float) -> int:
        """The tick that is so many seconds from now."""
        return self.state.tick + ticks(seconds)

    def random(self, name: str) -> Stream:
        """The match's random stream of this name. Begin the name with your mod's id."""
        self.state.scope.require_writable()
        streams = self.state.streams
        if name not in streams:
            streams[name] = Stream(self.setup.seed, name)
        return streams[name]

    def hostile(self, a: int | None, b: int | None) -> bool:
        """Whether two owners are enemies. What nobody owns is the enemy of every seat."""
        if a is None or b is None:
            return a != b
        return self.seats[a].team != self.seats[b].team

    def count(self, seat: int | None, statistic: str, amount: int = 1) -> None:
        """Add to one of a seat's statistics. For nobody, nothing is counted."""
        if self.state.scope.read_only:
            raise ReadOnlyError
        if seat is not None:
            counts, statistic = self.seats[seat].statistics, str(statistic)
            counts[statistic] = counts.get(statistic, 0) + index(amount)

    def spare(self, seat: int | None) -> Mapping[str, int]:
        """What is left of each resource once a seat's consumers are served."""
        return dict(share_out(self.entities._group(SUPPLY)).get(seat, {}))

    def cached(self, key: Hashable, build: Callable[[], T], *, stamp: Hashable = None) -> T:
        """What `build` gives, kept until the board, the phase or a seat's standing changes.

        With a `stamp`, which must sum up all that the answer depends on, it is kept until that
        differs. Treat the answer as read-only.
        """
        for_screen = self.guard is self.screen.guard or not self.guard.entered
        cache = self.screen.cache if for_screen else self._cache
        return cache.get(key, build, self.board.revision, stamp)

    def begin_phase(self, name: str, activity: Activity, round: int, ends: int | None) -> None:
        """For rule sets: set `phase` and announce it. Set an alarm too, if it is to end."""
        ends = None if ends is None else whole_tick(ends)
        self.phase = Phase(str(name), Activity(activity), index(round), self.tick, ends)
        self._cache.expire()
        self.screen.cache.expire()
        bot_runner.wake_all(self)
        for alarm in sorted(self.state.effects.by_round):
            work.enqueue(self, alarm=alarm)
        self.emit(PhaseBegan(name, str(activity), round))

    def eliminate(self, seat: int) -> None:
        """For rule sets: put a seat out. What it built stays, and no longer works."""
        self.state.scope.require_writable()
        if not self.seats[seat].out:
            self.seats[seat].out, self.seats[seat].hand = True, None
            self.board.revision += 1
            self.emit(Eliminated(seat))

    def finish(self, winners: Iterable[int], reason: Text | None = None) -> None:
        """For rule sets: end the match. The first result stands."""
        self.state.scope.require_writable()
        if self.result is None:
            reason = reason if reason is None or isinstance(reason, Text) else Text(str(reason))
            seats = {self.seats[seat].index for seat in winners}
            self.state.result = Result(tuple(sorted(seats)), reason)
            self.shots.clear()
            self.emit(Finished(self.state.result.winners))

    def adopt(self, state: MatchState) -> None:
        """Internal: go on from another state, with no problems, events or kept answers."""
        self.state, self.changing = state, False
        self.board, self.entities = state.board, state.entities
        self.seats, self.shots = state.seats, state.shots
        self.guard = Guard(self.guard.watchdog, [], state.off)
        self.screen, self._cache = looking.ScreenState(self.guard), AnswerCache()
        self.firing, self.chain, self.restacking, self.enclosures_seen = None, None, set(), None
        mode_bearers.restore(self)

    def _refuse_objections(self) -> None:
        """The mode was checked as its file has it, but a set-up may change its board or rules."""
        generator = self.mode.map if self.setup.layout is None else None

        def objections() -> list[Objection]:
            mechanics = filter(None, (self.rules, generator))
            found = [each for m in mechanics for each in m.check(self.mode, self.catalog)]
            drawn = map_of(self.mode, self.catalog) if generator else None
            if unfit := drawn and misfit(drawn, self.mode, self.catalog):
                found.append(Objection("map", unfit.message))
            return found

        for objection in self.look("check", objections, list[Objection]()):
            if objection.severity == "error":
                raise SetupError(objection.message)

    def _start(self) -> None:
        if self.setup.layout is None and self.mode.map is not None:
            self.guard.essential(self.mode.map, self.mode.map.generate, self)
        for placed in self.setup.layout or ():
            try:
                if placed.is_unit:
                    self.spawn_unit(placed.building, placed.owner, placed.tile)
                    continue
                entity = self.spawn(placed.building, placed.owner, placed.tile, turns=placed.turns)
                entity.storeys = placed.storeys
            except (UnknownName, ValueError) as error:
                raise SetupError(str(error)) from None
        for name, value in self.setup.counters.items():
            self.set_counter(0, name, value)
        for bearer, owed in mode_bearers.follow_mode(self):
            redefining.settle_up(self, bearer, owed)
        self.guard.essential(self.rules, self.rules.start, self)
