"""Asking mods' code a question for the screen, in a way that cannot change the match."""

from collections import deque
from collections.abc import Callable
from dataclasses import fields
from operator import attrgetter
from types import CodeType
from typing import TYPE_CHECKING, TypeVar

from cannonade_core.sim.faults.guard import OFF, Guard
from cannonade_core.sim.mechanics.display import Hud
from cannonade_core.sim.mechanics.types import Seat
from cannonade_core.sim.state.board import Board
from cannonade_core.sim.state.cache import AnswerCache
from cannonade_core.sim.values.events import Event

if TYPE_CHECKING:
    from cannonade_core.sim.match import Match

T = TypeVar("T")

# A headless match has nobody to take its events.
_EVENTS_KEPT = 10_000
_SEAT_FIELDS = tuple(field.name for field in fields(Seat))
_seat_values = attrgetter(*_SEAT_FIELDS)
_board_values = attrgetter(*Board.__slots__)


class ScreenState:
    """What a match keeps for whoever watches it. Nothing here reaches its state."""

    def __init__(self, match_guard: Guard) -> None:
        self.match_guard = match_guard
        """The match's own guard, for which `guard` stands in during a look."""
        self.guard = Guard(match_guard.watchdog, match_guard.problems, set(), OFF)
        self.cache = AnswerCache()
        self.events: deque[tuple[Event, CodeType, int]] = deque(maxlen=_EVENTS_KEPT)
        """Those not yet taken, each with the code and the instruction that emitted it."""
        self.names: set[tuple[str, str]] = set()
        """The keys, models and sounds whose names have been checked."""
        self.huds: dict[int | None, Hud] = {}
        """The last that each viewer was given, which need not be checked again."""
        self.is_watched = True
        """If not, as in the lab, no events are kept. It cannot be turned on again."""
        self.tracing = False
        """Whether `Match.trace` adds to `events`."""


def look(match: "Match", question: str, call: Callable[[], T], fallback: T) -> T:
    """Internal: make a call with the match read-only, and the screen's own cache and switches.

    After a fault or an endless loop the answer to this question is `fallback`, until a reload.
    """
    guard, key = match.screen.guard, ("look", question)
    if guard.entered:
        return guard.optional(key, match.rules, call, fallback)
    if key in guard.off:
        return fallback

    def ask() -> T:
        try:
            return guard.enter(lambda: guard.optional(key, match.rules, call, fallback), fallback)
        finally:
            if guard.held:
                guard.held = False
                guard.off.add(key)

    return in_one_look(match, ask)


def in_one_look(match: "Match", call: Callable[[], T]) -> T:
    """Make a call with the match read-only, which then need not be done for each question in it."""
    scope, board, logged = match.state.scope, match.board, len(match.log)
    if scope.read_only:
        return call()
    attributes, grids = attrgetter(*match._FIELDS)(match), _board_values(board)
    seats = [(seat, _seat_values(seat), dict(seat.statistics)) for seat in match.seats]
    match.screen.guard.off |= match.state.off
    try:
        # What cannot refuse a change is copied or noted, and put back afterwards.
        match.guard, match.shots = match.screen.guard, dict(match.shots)
        match.seats = list(match.seats)
        scope.read_only = True
        board._set_writable(False)
        return call()
    finally:
        for name, value in zip(match._FIELDS, attributes, strict=True):
            setattr(match, name, value)
        for name, value in zip(Board.__slots__, grids, strict=True):
            setattr(board, name, value)
        board._set_writable(True)
        scope.read_only = False
        del match.log[logged:]
        for seat, values, statistics in seats:
            if _seat_values(seat) != values or seat.statistics != statistics:
                for name, value in zip(_SEAT_FIELDS, values, strict=True):
                    setattr(seat, name, value)
                seat.statistics = statistics
