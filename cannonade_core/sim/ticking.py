"""What happens in a tick, and in what order."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from cannonade_core.sim import bot_runner
from cannonade_core.sim.actions import flight, lifecycle, timers
from cannonade_core.sim.campaigns import goals
from cannonade_core.sim.effect_actions import (
    endings,
    jobs,
    offers,
    places,
    statuses,
    terrain,
    work,
)
from cannonade_core.sim.hearing import hear
from cannonade_core.sim.values.alarms import ARRIVAL, EFFECTS, RULES, STEP, TIMER, WAKE, Alarm
from cannonade_core.sim.values.limits import MOST_EVENTS

if TYPE_CHECKING:
    from cannonade_core.sim.match import Match


def advance(match: "Match", ticks: int = 1, *, until: Callable[[], object] | None = None) -> None:
    """Let ticks pass, jumping over those in which nothing is due.

    In a tick, wakes run in the order asked; then shots arrive; then effects run; then the rule
    set settles; then bots act. It stops early if the match ends or is held, or after a tick if
    `until()` is true.
    """
    match.state.scope.require_writable()
    if not match.changing:
        match.guard.enter(lambda: _run(match, match.tick + ticks, until), None)


def change(match: "Match", call: Callable[..., object], *arguments: Any) -> None:
    """Internal: make a change, then let its events be heard and the rule set settle.

    The match's guard must have been entered.
    """
    if match.changing:
        call(*arguments)
        return
    state, entities, effects = match.state, match.entities, match.state.effects
    match.changing, match.events_left = True, MOST_EVENTS
    try:
        call(*arguments)
        if state.unheard:
            hear(match)
        if effects.queue or effects.endings:
            _follow_up(match)
        while state.result is None:
            try:
                match.rules.settle(match)
            except BaseException as error:
                match.guard.halt(match.rules, error)
            if match.setup.campaign is not None:
                goals.settle(match)
            if entities._mind_enclosure:
                places.notice_enclosures(match)
            # What effects did after the rule set settled may decide the match too.
            if not (state.unheard or effects.queue or effects.endings) or not _follow_up(match):
                break
        if effects.queue:
            state.set_alarm(work.GO_ON, state.tick + 1)
        if entities._gone:
            entities._gone.clear()
    finally:
        match.changing = False


def _follow_up(match: "Match") -> bool:
    """Hear the events, do the effects that the tick has time for, and settle wins and losses.

    Says whether any effect or ending was dealt with.
    """
    state, effects = match.state, match.state.effects
    hear(match)
    worked = False
    while effects.queue and state.result is None and not work.is_busy(match):
        worked = True
        job, alarm = effects.queue[effects.head]
        rest = job and jobs.carry_on(match, job, partial(hear, match))
        if rest is not None:
            effects.queue[effects.head] = rest, None
            break
        del effects.queue[effects.head]
        effects.head += 1
        if alarm is not None:
            effects.queued_alarms.discard(alarm)
            work.spend(match, 1)
            _ring(match, alarm)
        hear(match)
    if effects.endings and effects.head >= effects.endings_wait_for and state.result is None:
        worked = True
        endings.settle_endings(match)
        hear(match)
    return worked


def _run(match: "Match", end: int, until: Callable[[], object] | None) -> None:
    guard, state = match.guard, match.state
    if state.unheard and not guard.held:
        change(match, lambda: None)
    while state.result is None and not guard.held:
        ours, bots = state.schedule.due, state.bots.schedule.due
        due = ours if ours < bots else bots
        if due > end:
            state.tick = max(state.tick, end)
            return
        state.tick = int(due)
        guard.watchdog.beats += 1
        if ours == due:
            change(match, _ring_all, match)
        if bots == due:
            bot_runner.take_turns(match)
        if until is not None and until():
            return


def _ring_all(match: "Match") -> None:
    state = match.state
    while state.schedule.due <= state.tick:
        alarm = state.schedule.take()
        if alarm[0] != ARRIVAL and _waits_its_turn(match, alarm):
            work.enqueue(match, alarm=alarm)
            continue
        _ring(match, alarm)
        if state.unheard:
            hear(match)
        if state.result is not None:
            return


def _waits_its_turn(match: "Match", alarm: Alarm) -> bool:
    stage, whose, name = alarm
    if stage == WAKE and (entity := match.entities.get(whose)):
        return getattr(entity.definition.behaviours.get(name), "paced_by_budget", False)
    return stage == TIMER


def _ring_timer(match: "Match", whose: int, name: str) -> None:
    if name == timers.TILE:
        terrain.undo(match, whose)
    elif name == timers.OFFER:
        offers.lapse(match, whose)
    elif (entity := match.entities.get(whose)) is not None:
        (lifecycle.end_loan if name == timers.LOAN else statuses.expire)(match, entity)


def _ring(match: "Match", alarm: Alarm) -> None:
    stage, whose, name = alarm
    if stage == ARRIVAL:
        if whose in match.shots:
            flight.steer(match, match.shots[whose])
    elif stage == TIMER:
        _ring_timer(match, whose, name)
    elif stage == EFFECTS:
        jobs.resume(match, whose)
    elif stage == STEP:
        if (unit := match.entities.get(whose)) is not None:
            places.finish_step(match, unit)
    elif whose == RULES:
        match.guard.essential(match.rules, match.rules.on_wake, match, name)
    elif (entity := match.entities.get(whose)) and name in entity.definition.behaviours:
        match.guard.tell(entity, entity.definition.behaviours[name], "on_wake", match)
