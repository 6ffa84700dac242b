"""Running a match with no screen: to its end, or again from its commands."""

from collections.abc import Iterable

from cannonade_core.sim.content.catalog import Catalog
from cannonade_core.sim.match import Match
from cannonade_core.sim.mechanics.types import Command, Setup
from cannonade_core.sim.values.clock import ticks

# Ends a mode that has no clock, and so no later rounds.
_LONGEST_ROUND = ticks(600)


def play_out(match: Match, max_rounds: int = 30) -> None:
    """Run a match until it ends, is held, or has played so many rounds."""
    match.advance(max_rounds * _LONGEST_ROUND, until=lambda: match.phase.round > max_rounds)


def replay(catalog: Catalog, setup: Setup, log: Iterable[tuple[int, Command]], tick: int) -> Match:
    """The match that a log of commands leads to, at a tick."""
    match = Match(catalog, setup, bots=False)
    for when, command in log:
        if when <= tick:
            match.advance(when - match.tick)
            match.command(command)
    match.advance(tick - match.tick)
    return match
