"""A guest's match: it follows the host's steps, records them, and shows a prediction."""

from collections.abc import Callable, Sequence
from typing import Protocol

from cannonade_core.loading import Content
from cannonade_core.sessions.network.guest.prediction import Prediction
from cannonade_core.sessions.network.wire import messages
from cannonade_core.sessions.recordings.recorder import Recorder
from cannonade_core.sessions.session import Session
from cannonade_core.sim import saving
from cannonade_core.sim.actions.commands import well_formed
from cannonade_core.sim.match import Match
from cannonade_core.sim.mechanics.types import HUMAN, Command
from cannonade_core.sim.values.clock import TICKS_PER_SECOND
from cannonade_core.sim.values.cues import Notice
from cannonade_core.sim.values.events import Event
from cannonade_core.sim.values.problem import Problem
from cannonade_core.sim.values.space import Tile, middle
from cannonade_core.sim.values.text import Text

# The prediction runs this much further ahead than the round trip, so that orders come in time.
_MARGIN_SECONDS = 0.05
_FURTHEST_SECONDS = 1.0
# Its clock is nudged toward where it should be, by at most this share of its speed.
_NUDGE = 0.2
_CURSOR_SECONDS = 0.1
_TICKS_A_FRAME = 900
_OUT_OF_STEP = Problem(
    "warning",
    "out-of-step",
    "this match differed from the host's, and was mended from a snapshot",
    "a mod may not be repeatable",
)


class Room(Protocol):
    """What a guest's match needs of its room."""

    @property
    def seat(self) -> int | None:
        """The guest's seat, if it has one."""

    @property
    def round_trip(self) -> float | None:
        """Seconds to the host and back, or None while the link is cut."""

    def send(self, message: messages.Message) -> None:
        """Send a message at once."""

    def pump(self) -> None:
        """Take what has come."""


class GuestSession(Session):
    """The match of a `GuestRoom`, which makes it. `confirmed` is as the host last had it."""

    # A sweep of the mouse would use up the pace that the host allows, and lose the next click.
    ticks_between_points = 4

    def __init__(
        self,
        room: Room,
        game: int,
        confirmed: Match,
        contents: Sequence[Content],
        now: Callable[[], float],
    ) -> None:
        self.game, self.confirmed, self.content = game, confirmed, contents[-1]
        self.recorder = Recorder(self.content, confirmed, before=contents[:-1])
        self.mendings = 0
        """How often the confirmed match has differed from the host's."""
        self.after_prediction: Callable[[], None] = lambda: None
        """Called in each frame once `match` is current. A bot takes its turn here."""
        self._room, self._now = room, now
        self._prediction = Prediction(confirmed)
        self._orders = 0
        self._shown_tick, self._host_speed, self._heard_at = float(confirmed.tick), 1.0, now()
        self._is_mending = self._is_closed = False
        self._cursors: dict[int, Tile | None] = {}
        self._pointed: tuple[Tile | None, float] = None, float("-inf")

    @property
    def match(self) -> Match:
        return self._prediction.match

    @property
    def seats(self) -> Sequence[int]:
        seat = self._room.seat
        return [] if seat is None or seat >= len(self.confirmed.seats) else [seat]

    @property
    def fraction(self) -> float:
        return max(0.0, min(self._shown_tick - self.match.tick, 1.0))

    @property
    def can_pause(self) -> bool:
        return False

    @property
    def can_change_speed(self) -> bool:
        return False

    @property
    def is_held_by_host(self) -> bool:
        """Whether the host has paused the match, or a fault there has stopped it."""
        return not self._host_speed

    @property
    def problems(self) -> Sequence[Problem]:
        mended = [_OUT_OF_STEP] * bool(self.mendings)
        return [*self.confirmed.problems, *self.recorder.problems, *mended]

    def advance(self, seconds: float) -> float:
        self._room.pump()
        before = self._shown_tick
        self._shown_tick = self._next_tick(seconds)
        self._prediction.run_to(int(self._shown_tick), self.confirmed)
        if not self._is_closed:
            self.recorder.work()
            self.after_prediction()
        return max(0.0, self._shown_tick - before) / TICKS_PER_SECOND

    def command(self, command: Command) -> Text | None:
        given = well_formed(command)
        if given is None or given.seat not in self.seats:
            return Text("That seat is not yours")
        if (refusal := self.why_no_commands()) is None:
            refusal = self._prediction.give(self._orders + 1, given)
        if refusal is None:
            self._order(given)
        return refusal

    def why_no_commands(self) -> Text | None:
        """Return why the guest can give no command now, or None."""
        if self._is_closed or self._room.round_trip is None:
            return Text("The host cannot be reached")
        if any(self.confirmed.seats[seat].player != HUMAN for seat in self.seats):
            return Text("A bot still has your seat")
        return Text("The match is paused") if self.is_held_by_host else None

    def pass_on(self, command: Command) -> None:
        """Send a command that a bot has given to `match` itself."""
        self._prediction.note(self._orders + 1, command)
        self._order(command)

    def take_events(self) -> Sequence[Event]:
        events, self._prediction.events = self._prediction.events, []
        return events

    def offer(self, content: Content) -> None:
        """A guest's own mods take no part."""

    def point(self, seat: int, tile: Tile | None) -> None:
        last, when = self._pointed
        if tile != last and self._now() - when >= _CURSOR_SECONDS:
            self._pointed = tile, self._now()
            self._room.send(messages.Point(tile=tile))

    def cursor(self, seat: int) -> Tile | None:
        return self._cursors.get(seat)

    def close(self) -> None:
        if not self._is_closed:
            self._is_closed = True
            self._prediction.pending.clear()
            self._prediction.is_wrong = True
            self.recorder.close(self.confirmed)

    def take_state(self, confirmed: Match, contents: Sequence[Content], done: int) -> None:
        """Go on from a snapshot of the host's, after a cut link or a difference."""
        for content in contents if contents[-1] is not self.content else ():
            self.recorder.reload(self.confirmed, content)
        self.confirmed, self.content, self._is_mending = confirmed, contents[-1], False
        self.recorder.jump(confirmed)
        pending = self._prediction.pending
        while pending and (not done or pending[0].number <= done):
            pending.popleft()
        self._prediction.is_wrong, self._heard_at = True, self._now()
        self._shown_tick = min(self._shown_tick, confirmed.tick + TICKS_PER_SECOND)

    def take_steps(self, steps: messages.Steps) -> bool:
        """Follow the host's steps. False if they are so long that the next frame must go on."""
        match, prediction = self.confirmed, self._prediction
        first = steps.commands[0][0] if steps.commands else steps.tick
        if first - match.tick > _TICKS_A_FRAME and not (match.result or match.held):
            match.advance(_TICKS_A_FRAME)
            return False
        foreseen, is_sound = self._dealt_with(steps), not match.held
        given = [(tick, Command(*command)) for tick, *command in steps.commands]  # type: ignore[arg-type]
        furthest = match.tick + 2 * _TICKS_A_FRAME
        for tick, command in given:
            match.advance(max(0, min(tick, furthest) - match.tick))
            is_sound = match.command(command) is None and is_sound
        match.advance(max(0, min(steps.tick, furthest) - match.tick))
        is_late = bool(prediction.pending) and prediction.pending[0].tick < match.tick
        prediction.is_wrong |= given != foreseen or is_late or match.result is not None
        prediction.confirm(match)
        self.recorder.follow(match)
        self._host_speed, self._heard_at = steps.speed, self._now()
        self._cursors |= {
            s: t if t and t in match.board else None for s, t in steps.cursors.items()
        }
        is_sound = is_sound and (steps.hash is None or steps.hash == match.state_hash())
        if not is_sound and not self._is_mending:
            self._is_mending, self.mendings = True, self.mendings + 1
            self._room.send(messages.OutOfStep())
        return True

    def take_content(self, content: Content) -> None:
        """Reload the match, as the host has."""
        self.recorder.reload(self.confirmed, content)
        self.content = content
        self.confirmed.swap(content.catalog)
        self._prediction.is_wrong = True

    def reseat(self, seat: int, player: str) -> None:
        """Note that a bot has taken a seat, or given it back."""
        if seat < len(self.confirmed.seats):
            self.confirmed.seats[seat].player = player
            self.recorder.jump(self.confirmed)
            self._prediction.is_wrong = True

    def _dealt_with(self, steps: messages.Steps) -> list[tuple[int, Command]]:
        """Take the orders that the host has dealt with off the pending ones, and return them."""
        pending, foreseen = self._prediction.pending, []
        while pending and pending[0].number <= steps.done:
            order = pending.popleft()
            foreseen.append((order.tick, order.command))
            if order.number in steps.refused:
                tile = order.command.tile
                at = middle(tile, 1) if tile and tile in self.confirmed.board else None
                notice = Notice(Text("Too late"), at, order.command.seat, "warning")
                self._prediction.events.append(notice)
        return foreseen

    def _order(self, command: Command) -> None:
        self._orders += 1
        order = messages.Order(
            game=self.game,
            number=self._orders,
            tick=self.match.tick,
            action=command.action,
            tile=command.tile,
            value=command.value,
        )
        self._room.send(order)

    def _next_tick(self, seconds: float) -> float:
        """Where the prediction should stand: at the tick which an order sent now will meet."""
        confirmed, trip = self.confirmed.tick, self._room.round_trip
        if self._is_closed or self.confirmed.result is not None:
            return confirmed
        rate = self._host_speed * TICKS_PER_SECOND
        if trip is None or not rate:
            return max(self._shown_tick, confirmed)
        # A watcher has no orders to be in time with, and sees less guesswork by staying close.
        lead = trip + _MARGIN_SECONDS if self.seats else 0.0
        wanted = confirmed + (self._now() - self._heard_at + lead) * rate
        step = seconds * rate
        tick = self._shown_tick + step
        is_far_behind = wanted - tick > _FURTHEST_SECONDS * rate / 2
        tick = (
            wanted
            if is_far_behind
            else tick + max(-_NUDGE * step, min(wanted - tick, _NUDGE * step))
        )
        furthest = confirmed + min(_FURTHEST_SECONDS * rate, _TICKS_A_FRAME)
        return max(confirmed, min(tick, furthest))


def match_of(state: messages.State, contents: Sequence[Content]) -> Match:
    """Return the match that a host described. Raises `SetupError` or `SnapshotError`."""
    match = Match(contents[0].catalog, state.setup, bots=False)
    for content in contents[1:]:
        match.swap(content.catalog)
    saving.restore(match, state.saved)
    return match
