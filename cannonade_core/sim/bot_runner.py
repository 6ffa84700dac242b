"""Giving the bots of a match their turns."""

from copy import copy
from functools import partial
from operator import index
from typing import TYPE_CHECKING

from cannonade_core.sim.mechanics.state import Stored
from cannonade_core.sim.mechanics.strategy import Strategy
from cannonade_core.sim.state.random_stream import Stream
from cannonade_core.sim.state.schedule import Schedule
from cannonade_core.sim.values.alarms import WAKE

if TYPE_CHECKING:
    from cannonade_core.sim.match import Match


class Bots:
    """All that the bots of a match are and know. None of it is in the match's hash."""

    def __init__(self, strategies: dict[int, Strategy], seed: int) -> None:
        self.strategies = strategies
        self.states: dict[int, Stored] = {
            seat: strategy.State._fresh() for seat, strategy in strategies.items()
        }
        self.streams = {seat: Stream(seed, f"bot/{seat}") for seat in strategies}
        self.schedule = Schedule()
        self._order = Stream(seed, "bot/order")

    def twin(self, states: dict[int, Stored]) -> "Bots":
        twin = copy(self)
        twin.strategies, twin.states = dict(self.strategies), states
        twin.streams = {seat: copy(stream) for seat, stream in self.streams.items()}
        twin.schedule, twin._order = copy(self.schedule), copy(self._order)
        return twin

    def start(self, match: "Match") -> None:
        for seat, strategy in self.strategies.items():
            match._guard.optional(
                ("bot", str(seat)), strategy, partial(strategy.start, seat, match), None
            )

    def rouse(self, tick: int) -> None:
        """Give every bot a turn at a tick."""
        for seat in self.strategies:
            self.schedule.set((WAKE, seat, ""), tick)

    def take_turns(self, match: "Match") -> None:
        due = sorted(alarm[1] for alarm in self.schedule.take_due(match.tick))
        # Shuffled, or the first seat would win every race for a tile.
        for seat in self._order.shuffled(due):
            if match.result is not None or match.seats[seat].out:
                continue
            phase, turn = match.phase, partial(self._turn, seat, match)
            wait = match._guard.optional(("bot", str(seat)), self.strategies[seat], turn, None)
            if wait is not None and match.phase is phase:
                self.schedule.set((WAKE, seat, ""), match.tick + wait)

    def _turn(self, seat: int, match: "Match") -> int | None:
        wait = self.strategies[seat].act(seat, match)
        if isinstance(wait, float):
            raise TypeError("act() must return whole ticks: convert seconds with ticks()")
        return None if wait is None else max(1, index(wait))
