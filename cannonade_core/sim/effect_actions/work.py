"""The work that a tick may spend on effects, and the queue in which the rest waits.

Work is counted and never timed, so every machine does the same in the same tick.
"""

from typing import TYPE_CHECKING

from cannonade_core.sim.state.effect_state import Job
from cannonade_core.sim.values.alarms import EFFECTS, Alarm
from cannonade_core.sim.values.limits import WORK_A_TICK

if TYPE_CHECKING:
    from cannonade_core.sim.match import Match

GO_ON: Alarm = (EFFECTS, 0, "")
"""Makes sure that a tick comes in which to go on with the queue."""

# One large selection cannot be split, so it overdraws, and the next ticks make up for it.
_MOST_OWED = 30 * WORK_A_TICK


def spend(match: "Match", work: int) -> None:
    """Internal: count work against this tick's budget. A unit is a blow, or ten things seen."""
    match.state.scope.require_writable()
    state = match.state.effects
    state.spent, state.spent_at = min(_spent(match) + work, _MOST_OWED), match.state.tick


def is_busy(match: "Match") -> bool:
    """Internal: whether this tick's budget is spent. A paced behaviour then waits."""
    return _spent(match) >= WORK_A_TICK


def _spent(match: "Match") -> int:
    state = match.state.effects
    return max(0, state.spent - WORK_A_TICK * (match.state.tick - state.spent_at))


def enqueue(match: "Match", job: Job | None = None, alarm: Alarm | None = None) -> None:
    """Put a job, or an alarm that is not there yet, at the end of the queue."""
    state = match.state.effects
    if alarm is not None:
        if alarm in state.queued_alarms:
            return
        state.queued_alarms.add(alarm)
    state.queue[state.head + len(state.queue)] = job, alarm
    if not match.changing:
        match.state.set_alarm(GO_ON, match.tick + 1)
