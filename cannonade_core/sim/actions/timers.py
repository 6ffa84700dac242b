"""Alarms for what lasts some seconds or some rounds."""

from collections.abc import Iterable
from operator import index
from typing import TYPE_CHECKING

from cannonade_core.sim.values.alarms import Alarm
from cannonade_core.sim.values.term import Term

if TYPE_CHECKING:
    from cannonade_core.sim.match import Match

STATUSES, LOAN, TILE, OFFER = "statuses", "loan", "tile", "offer"
"""The names of timers. Whose they are is an entity, an entity, a tile's number, and a seat."""


def term_from_now(match: "Match", seconds: float | None, rounds: int | None) -> Term:
    """A term that begins now."""
    if seconds is not None:
        return Term(match.tick, max(match.after(seconds), match.tick + 1))
    if rounds is not None:
        return Term(match.tick, None, match.phase.round + index(rounds), match.phase.name)
    return Term(match.tick)


def is_over(match: "Match", term: Term) -> bool:
    """Whether a term has ended."""
    return term.is_over(match.tick, match.phase.round, match.phase.name)


def set_timer(match: "Match", alarm: Alarm, terms: Iterable[Term]) -> None:
    """Have an alarm ring when the first of some terms may have ended. With none, it is cleared."""
    terms, by_round = list(terms), match.state.effects.by_round
    match.state.set_alarm(alarm, min((t.ends for t in terms if t.ends is not None), default=None))
    if any(term.round is not None for term in terms):
        by_round.add(alarm)
    else:
        by_round.discard(alarm)
