"""A hosted match: it orders everybody's commands, runs the bots, and tells the guests."""

from collections import deque
from collections.abc import Callable, Sequence
from typing import Protocol

from cannonade_core.loading import Content
from cannonade_core.sessions.network.host.guest import Guest
from cannonade_core.sessions.network.host.lineage import still_needed
from cannonade_core.sessions.network.host.shared_content import SharedContent
from cannonade_core.sessions.network.wire import messages
from cannonade_core.sessions.recorded import RecordedSession
from cannonade_core.sessions.recordings.recording import Recording
from cannonade_core.sim import saving
from cannonade_core.sim.match import Match
from cannonade_core.sim.mechanics.types import HUMAN, Command
from cannonade_core.sim.setup import stand_in_of
from cannonade_core.sim.values.clock import TICKS_PER_SECOND, ticks
from cannonade_core.sim.values.problem import Problem
from cannonade_core.sim.values.space import Tile
from cannonade_core.sim.values.text import Text

# With nothing to tell, steps go out this often; hashes and cursors at their own pace.
_STEPS_SECONDS, _CURSOR_SECONDS, _HASH_TICKS = 0.1, 0.1, ticks(2)
# An order for a later tick than this, at the usual speed, is given now.
_FURTHEST_AHEAD = ticks(1)
_MOST_ORDERS = 256
# A guest whose link is cut for a moment finds its seat as it left it.
_SECONDS_BEFORE_STAND_IN = 2.0


class Room(Protocol):
    """What a hosted match needs of its room."""

    shared: SharedContent
    guests: list[Guest]
    seat: int | None
    clock: Callable[[], float]

    def pump(self) -> None:
        """Take the guests' messages, and send what is due."""

    def offer(self, content: Content) -> None:
        """Take a reload of the host's mods."""

    def send_lists(self, guest: Guest) -> None:
        """Tell a guest the files of the present content, and of those that the match needs."""


class HostSession(RecordedSession):
    """The match of a `HostRoom`, which makes it. `before` is a resumed match's lineage."""

    def __init__(
        self,
        room: Room,
        match: Match,
        game: int,
        earlier: Recording | None,
        before: Sequence[SharedContent],
        timescale: float,
    ) -> None:
        shared, guests, seat = room.shared, room.guests, room.seat
        super().__init__(match, shared.content, earlier, [] if seat is None else [seat], timescale)
        self.lineage = [*before, shared]
        """The contents that a guest must load in turn to have this match's catalog."""
        self.recent: deque[SharedContent] = deque(maxlen=8)
        """Those that a guest may still be fetching."""
        self.last_round: int | None = None
        """If set, the match stops undecided after this round."""
        self._guests, self._game = guests, game
        self._people = [s.index for s in match.seats if s.player == HUMAN and s.index != seat]
        self._pump, self._offer, self._now = room.pump, room.offer, room.clock
        self._send_lists = room.send_lists
        self._seen_at = dict.fromkeys(self._people, self._now())
        self._cursors: dict[int, Tile | None] = {}
        self._told_cursors: dict[int, Tile | None] = {}
        self._told_of, self._told, self._told_speed = match, len(match.log), 1.0
        self._told_at = self._cursors_at = float("-inf")
        self._hashed: tuple[int, bool] = match.tick, False
        self._problems: list[Problem] = []
        self._is_closed = False
        for guest in guests:
            guest.following, guest.has_followed, guest.wants_state = False, False, False
            guest.done, guest.refused = 0, []
            guest.orders.clear()

    @property
    def is_running(self) -> bool:
        """Whether the match is still to be decided."""
        is_late = self.last_round is not None and self.match.phase.round > self.last_round
        return self.match.result is None and not (self._is_closed or is_late)

    @property
    def problems(self) -> Sequence[Problem]:
        return [*super().problems, *self._problems]

    def report(self, problem: Problem) -> None:
        """Add a problem of the hosting, once."""
        if problem not in self._problems:
            self._problems.append(problem)

    def advance(self, seconds: float) -> float:
        self._pump()
        passed = super().advance(seconds)
        self._give_orders()
        self._pump()
        return passed

    def offer(self, content: Content) -> None:
        self._offer(content)

    def point(self, seat: int, tile: Tile | None) -> None:
        self._cursors[seat] = tile

    def cursor(self, seat: int) -> Tile | None:
        guest = next((g for g in self._guests if g.seat == seat and g.following), None)
        if guest is not None:
            return guest.cursor
        return self._cursors.get(seat) if seat in self.seats else super().cursor(seat)

    def close(self) -> None:
        if not self._is_closed:
            self._tell(force=True, with_hash=True)
            self._is_closed = True
            super().close()

    def take(self, shared: SharedContent) -> None:
        """Reload the match with new content, here and at every guest."""
        self._tell(force=True)
        self._problems.clear()
        super().offer(shared.content)
        self.recent.append(self.lineage[-1])
        every = [*self.lineage, shared]
        needed = still_needed([each.content for each in every], self.match.setup)
        self.lineage = [every[place] for place in needed]
        self._send(messages.Reload(content=shared.number).line())

    def hear(
        self, guest: Guest, message: messages.Order | messages.Point | messages.OutOfStep
    ) -> None:
        """Take a guest's message about the match."""
        if isinstance(message, messages.OutOfStep):
            guest.wants_state = True
            words = f"the match of {guest.name} differed from this one, and was mended"
            self.report(Problem("warning", "out-of-step", words, "a mod may not be repeatable"))
        elif isinstance(message, messages.Point):
            is_on_board = message.tile is not None and message.tile in self.match.board
            guest.cursor = message.tile if is_on_board else None
        elif message.game == self._game and guest.link is not None:
            furthest = self.match.tick + _FURTHEST_AHEAD * max(1.0, self._timescale * self.speed)
            is_near = message.tick <= furthest
            guest.orders.append(message if is_near else message.model_copy(update={"tick": 0}))
            if len(guest.orders) > _MOST_ORDERS * max(1.0, self._timescale):
                guest.link.close("garbled")

    def keep_guests_up(self) -> None:
        """Seat stand-ins and those who are back, and send each guest what it lacks of the match."""
        if self._is_closed:
            return
        now = self._now()
        if self._told_of is not self.match:
            # A fault took the match back, so the steps so far no longer lead to it.
            self._told_of, self._told = self.match, len(self.match.log)
            for guest in self._guests:
                guest.following = False
        self._fill_seats(now)
        self._tell()
        for guest in self._guests:
            is_due = guest.wants_state or (
                not guest.following and (self.is_running or guest.has_followed)
            )
            if is_due and guest.link and guest.loaded is not None and guest.states.take(now):
                self._send_state(guest)

    def _run(self, due: int) -> None:
        """Stop at each tick for which a guest has an order, so that its prediction comes true."""
        end = self.match.tick + due
        self._give_orders()
        while self.is_running and not self.match.held and self.match.tick < end:
            waiting = (g.orders[0].tick for g in self._guests if g.orders)
            # Tick by tick through the last round, so as to stop just where it ends.
            is_last = self.match.phase.round == self.last_round
            super()._run(1 if is_last else max(1, min([end, *waiting]) - self.match.tick))
            self._give_orders()

    def _give_orders(self) -> None:
        is_stopped = self.paused or self.match.held or not self.is_running
        for guest in self._guests:
            while guest.orders and (is_stopped or guest.orders[0].tick <= self.match.tick):
                order = guest.orders.popleft()
                guest.done = order.number
                if is_stopped or self._refusal(guest, order) is not None:
                    guest.refused.append(order.number)

    def _refusal(self, guest: Guest, order: messages.Order) -> Text | None:
        seat = guest.seat
        if seat is None or seat not in self._people or self.match.seats[seat].player != HUMAN:
            return Text("That seat is not yours")
        if not guest.commands.take(self.match.tick / TICKS_PER_SECOND):
            return Text("Not so fast")
        return self._supervisor.command(Command(seat, order.action, order.tile, order.value))

    def _fill_seats(self, now: float) -> None:
        present = {g.seat for g in self._guests if g.link is not None and g.loaded is not None}
        for seat in self._people if self.is_running and not self.match.held else ():
            is_person = self.match.seats[seat].player == HUMAN
            if seat in present:
                self._seen_at[seat] = now
                if not is_person:
                    self._reseat(seat, HUMAN)
            elif is_person and now - self._seen_at[seat] > _SECONDS_BEFORE_STAND_IN:
                stand_in = stand_in_of(self.match.catalog)
                if stand_in is not None:
                    self._reseat(seat, stand_in)

    def _reseat(self, seat: int, player: str) -> None:
        self._tell(force=True)
        self.recorder.follow(self.match)
        saving.seat_bots(self.match, saving.vacate(self.match, {seat: player}))
        self.go_on_from(self.match)
        self._send(messages.Reseat(seat=seat, player=player).line())

    def _send_state(self, guest: Guest) -> None:
        self._tell(force=True)
        if not guest.following:
            guest.done = 0
        guest.following, guest.has_followed, guest.wants_state = True, True, False
        guest.refused.clear()
        self._told_cursors = {}
        if len(self.lineage) > 1:
            self._send_lists(guest)
        state = messages.State(
            game=self._game,
            setup=self.match.setup,
            contents=tuple(shared.number for shared in self.lineage),
            saved=saving.encode(self.match, bots=False),
            done=guest.done,
        )
        guest.send(state)

    def _tell(self, *, force: bool = False, with_hash: bool = False) -> None:
        """Send the steps since the last ones, if there is anything to tell or it is time."""
        match, now = self.match, self._now()
        if self._told_of is not match:
            return
        speed = 0.0 if self.paused or match.held else self._timescale * self.speed
        is_over = not self.is_running
        has_news = len(match.log) > self._told or speed != self._told_speed
        has_news = has_news or is_over != self._hashed[1] or any(g.refused for g in self._guests)
        if not (force or has_news or now - self._told_at >= _STEPS_SECONDS / max(1.0, speed)):
            return
        given = [(tick, c.seat, c.action, c.tile, c.value) for tick, c in match.log[self._told :]]
        self._told, self._told_at, self._told_speed = len(match.log), now, speed
        followers = [guest for guest in self._guests if guest.following]
        state_hash = None
        if with_hash or is_over != self._hashed[1] or match.tick - self._hashed[0] >= _HASH_TICKS:
            self._hashed = match.tick, is_over
            state_hash = match.state_hash() if followers and not match.held else None
        cursors = self._moved_cursors(now) if followers else {}
        for guest in followers:
            steps = messages.Steps.model_construct(
                tick=match.tick,
                commands=tuple(given),
                done=guest.done,
                refused=tuple(guest.refused),
                hash=state_hash,
                speed=speed,
                cursors={seat: tile for seat, tile in cursors.items() if seat != guest.seat},
            )
            guest.send(steps)
        for guest in self._guests:
            guest.refused.clear()

    def _moved_cursors(self, now: float) -> dict[int, Tile | None]:
        if now - self._cursors_at < _CURSOR_SECONDS:
            return {}
        before, self._cursors_at = self._told_cursors, now
        self._told_cursors = {seat.index: self.cursor(seat.index) for seat in self.match.seats}
        return {seat: tile for seat, tile in self._told_cursors.items() if before.get(seat) != tile}

    def _send(self, line: bytes) -> None:
        for guest in self._guests:
            if guest.following:
                guest.send(line)
