"""Giving the bots of a match their turns."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from operator import index
from typing import TYPE_CHECKING

from cannonade_core.sim.mechanics.strategy import Strategy
from cannonade_core.sim.state.match_state import BotState
from cannonade_core.sim.state.random_stream import Stream
from cannonade_core.sim.values.alarms import TIMER, WAKE

if TYPE_CHECKING:
    from cannonade_core.sim.match import Match


def fresh_state(strategies: Mapping[int, Strategy], seed: int) -> BotState:
    """The state of bots that have yet to play."""
    states = {seat: strategy.State._fresh() for seat, strategy in strategies.items()}
    streams = {seat: Stream(seed, f"bot/{seat}") for seat in strategies}
    return BotState(Stream(seed, "bot/order"), states, streams)


def dismiss(match: "Match") -> None:
    """Take the bots out of a match, so that only commands from outside play it."""
    match.strategies, match.state.bots = {}, fresh_state({}, match.setup.seed)


def start(match: "Match", seats: Iterable[int] | None = None) -> None:
    """Call the `start` of some seats' bots, or of all."""
    for seat in match.strategies if seats is None else seats:
        _call(match, seat, partial(match.strategies[seat].start, seat, match))


def wake_all(match: "Match") -> None:
    """Give every bot a turn at the next tick."""
    for seat in match.strategies:
        match.state.bots.schedule.set((WAKE, seat, ""), match.tick + 1)


def take_turns(match: "Match") -> None:
    """Let the bots act whose turn has come."""
    state, bots = match.state, match.state.bots
    due = []
    for stage, seat, _ in sorted(bots.schedule.take_due(state.tick)):
        if stage == TIMER:
            _call(match, seat, partial(_take_offer, seat, match))
        else:
            due.append(seat)
    # Shuffled, or the first seat would win every race for a tile.
    for seat in bots.order.shuffled(due):
        if state.result is not None or match.seats[seat].out:
            continue
        phase = state.phase
        wait = _call(match, seat, partial(_turn, seat, match))
        if wait is not None and state.phase is phase:
            bots.schedule.set((WAKE, seat, ""), state.tick + wait)


def _call(match: "Match", seat: int, call: Callable[[], int | None]) -> int | None:
    """Run a bot's code under the bots' own switches, since a replay has no bots to trip them."""
    guard, state = match.guard, match.state
    state.bots.off |= state.off
    guard.off = state.bots.off
    try:
        return guard.optional(("bot", str(seat)), match.strategies[seat], call, None)
    finally:
        guard.off = state.off


def _take_offer(seat: int, match: "Match") -> None:
    if (offer := match.offer(seat)) is not None:
        match.command(offer.command(match.strategies[seat].take_offer(seat, match, offer)))


def _turn(seat: int, match: "Match") -> int | None:
    wait = match.strategies[seat].act(seat, match)
    if isinstance(wait, float):
        raise TypeError("act() must return whole ticks: convert seconds with ticks()")
    return None if wait is None else max(1, index(wait))
