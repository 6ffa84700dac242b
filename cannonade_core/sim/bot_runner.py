"""Giving the bots of a match their turns."""

from collections.abc import Callable, Iterable, Mapping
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
    order, streams = _streams(strategies, seed)
    return BotState(order, states, streams)


def reseed(match: "Match") -> None:
    """Give the bots new random streams, from the seed of the match's present set-up."""
    bots = match.state.bots
    bots.order, bots.streams = _streams(match.strategies, match.setup.seed)


def _streams(seats: Iterable[int], seed: int) -> tuple[Stream, dict[int, Stream]]:
    return Stream(seed, "bot/order"), {seat: Stream(seed, f"bot/{seat}") for seat in seats}


def dismiss(match: "Match") -> None:
    """Take the bots out of a match, so that only commands from outside play it."""
    match.strategies, match.state.bots = {}, fresh_state({}, match.setup.seed)


def start(match: "Match", seats: Iterable[int] | None = None) -> None:
    """Call the `start` of some seats' bots, or of all."""
    for seat in match.strategies if seats is None else seats:
        _call(match, seat, _start)


def wake_all(match: "Match") -> None:
    """Give every bot a turn at the next tick."""
    for seat in match.strategies:
        match.state.bots.schedule.set((WAKE, seat, ""), match.tick + 1)


def take_turns(match: "Match") -> None:
    """Let the bots act whose turn has come."""
    state, bots = match.state, match.state.bots
    due = []
    while bots.schedule.due <= state.tick:
        due.append(bots.schedule.take())
    if len(due) > 1:
        offers = sorted(alarm for alarm in due if alarm[0] == TIMER)
        # Shuffled, or the first seat would win every race for a tile.
        due = offers + bots.order.shuffled(sorted(alarm for alarm in due if alarm[0] != TIMER))
    for alarm in due:
        stage, seat, _ = alarm
        if stage == TIMER:
            _call(match, seat, _take_offer)
        elif state.result is None and not match.seats[seat].out:
            phase = state.phase
            wait = _call(match, seat, _turn)
            if wait is not None and state.phase is phase:
                bots.schedule.set(alarm, state.tick + wait)


def _call(
    match: "Match", seat: int, call: Callable[[Strategy, int, "Match"], int | None]
) -> int | None:
    """Run a bot's code under the bots' own switches, since a replay has no bots to trip them."""
    guard, state, strategy = match.guard, match.state, match.strategies[seat]
    guard.off = off = state.bots.off
    if state.off:
        off |= state.off
    try:
        return None if off and ("bot", str(seat)) in off else call(strategy, seat, match)
    except BaseException as error:
        guard.switch_off(("bot", str(seat)), strategy, error)
        return None
    finally:
        guard.off = state.off


def _start(strategy: Strategy, seat: int, match: "Match") -> None:
    strategy.start(seat, match)


def _take_offer(strategy: Strategy, seat: int, match: "Match") -> None:
    if (offer := match.offer(seat)) is not None:
        match.command(offer.command(strategy.take_offer(seat, match, offer)))


def _turn(strategy: Strategy, seat: int, match: "Match") -> int | None:
    wait = strategy.act(seat, match)
    if wait is None or (type(wait) is int and wait > 0):
        return wait
    if isinstance(wait, float):
        raise TypeError("act() must return whole ticks: convert seconds with ticks()")
    return max(1, index(wait))
