"""Running a match with no screen: to its end, or again from its commands."""

from collections.abc import Callable, Iterable

from cannonade_core.sim.content.catalog import Catalog
from cannonade_core.sim.match import Match
from cannonade_core.sim.mechanics.types import Command, Setup
from cannonade_core.sim.values.clock import ticks

# Ends a mode that has no clock, and so no later rounds.
_LONGEST_OVERRUN = ticks(600)
# Ends a mode whose phases come round without the round ever growing.
_MOST_PHASES_IN_A_ROUND = 1000


def play_out(
    match: Match,
    max_rounds: int = 30,
    *,
    until_tick: int | None = None,
    after_tick: Callable[[], object] | None = None,
) -> None:
    """Run a match until it ends, is held, has played so many rounds, or reaches `until_tick`.

    It gives up on a phase that lasts ten minutes with no clock, or ten minutes past its clock.
    `after_tick` is called after each tick in which something ran.
    """

    def phase_changed() -> bool:
        if after_tick is not None:
            after_tick()
        return match.state.phase is not phase

    round_number, phases = match.phase.round, 0
    while match.result is None and not match.held and match.phase.round <= max_rounds:
        phase = match.phase
        if phase.round != round_number:
            round_number, phases = phase.round, 0
        phases += 1
        end = (phase.began if phase.ends is None else phase.ends) + _LONGEST_OVERRUN
        end = end if until_tick is None else min(end, until_tick)
        if match.tick >= end or phases > _MOST_PHASES_IN_A_ROUND:
            return
        match.advance(end - match.tick, until=phase_changed)


def replay(catalog: Catalog, setup: Setup, log: Iterable[tuple[int, Command]], tick: int) -> Match:
    """The match that a log of commands leads to, at a tick."""
    match = Match(catalog, setup, bots=False)
    for when, command in log:
        if when <= tick:
            match.advance(when - match.tick)
            match.command(command)
    match.advance(tick - match.tick)
    return match
