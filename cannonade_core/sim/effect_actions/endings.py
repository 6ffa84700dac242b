"""The wins and losses that data declares. `declare` is a method of `Match`."""

from typing import TYPE_CHECKING

from cannonade_core.sim.state.effect_state import Ending
from cannonade_core.sim.values.text import Text

if TYPE_CHECKING:
    from cannonade_core.sim.match import Match


def declare(match: "Match", seat: int | None, *, won: bool, reason: Text | None = None) -> None:
    """Say that a seat has won or lost, under any rule set. A tick's endings are settled together.

    A win is its team's, and a win of every team is a draw. If nobody wins, every seat loses.
    """
    match.state.scope.require_writable()
    ending = Ending(match.state.scope.checked_owner(seat), bool(won), reason)
    effects = match.state.effects
    endings = effects.endings
    if not endings:
        effects.endings_wait_for = effects.head + len(effects.queue)
    if all((other.seat, other.won) != (ending.seat, ending.won) for other in endings):
        endings.append(ending)


def settle_endings(match: "Match") -> None:
    """Put out the seats that lost, and end the match if that or a win decides it."""
    seats, endings = match.seats, list(match.state.effects.endings)
    match.state.effects.endings.clear()
    playing = {seat.team for seat in seats if not seat.out}
    losses = [e for e in endings if not e.won and (e.seat is None or not seats[e.seat].out)]
    for loss in losses:
        if loss.seat is not None:
            match.eliminate(loss.seat)
    left = {seat.team for seat in seats if not seat.out}
    wins = [e for e in endings if e.won and (e.seat is None or not seats[e.seat].out)]
    if wins:
        teams = {seats[win.seat].team for win in wins if win.seat is not None}
        is_draw = len(teams) > 1 and teams == left
        match.finish((s.index for s in seats if s.team in teams and not is_draw), wins[0].reason)
    elif losses and (any(e.seat is None for e in losses) or len(left) < min(2, len(playing))):
        match.finish((seat.index for seat in seats if seat.team in left), losses[0].reason)
