"""What happens in a tick, and in what order."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from cannonade_core.sim import bot_runner
from cannonade_core.sim.actions import flight
from cannonade_core.sim.faults.blame import Halt
from cannonade_core.sim.values.alarms import ARRIVAL, RULES, Alarm
from cannonade_core.sim.values.events import Event
from cannonade_core.sim.values.limits import MOST_EVENTS
from cannonade_core.sim.values.problem import Problem

if TYPE_CHECKING:
    from cannonade_core.sim.match import Match

_EVENT_HOOK = "cannonade_event"


def advance(match: "Match", ticks: int = 1, *, until: Callable[[], object] | None = None) -> None:
    """Let ticks pass, jumping over those in which nothing is due.

    In a tick, wakes run in the order asked; then shots arrive; then the rule set settles; then
    bots act. It stops early if the match ends or is held, or after a tick if `until()` is true.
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
    state = match.state
    match.changing, match.events_left = True, MOST_EVENTS
    try:
        call(*arguments)
        if state.unheard:
            hear(match)
        if state.result is None:
            match.guard.essential(match.rules, match.rules.settle, match)
            if state.unheard:
                hear(match)
    finally:
        match.changing = False


def _run(match: "Match", end: int, until: Callable[[], object] | None) -> None:
    guard, state = match.guard, match.state
    if state.unheard and not guard.held:
        change(match, lambda: None)
    while state.result is None and not guard.held:
        ours, bots = state.schedule.next_tick(), state.bots.schedule.next_tick()
        due = min(end + 1 if ours is None else ours, end + 1 if bots is None else bots)
        if due > end:
            state.tick = max(state.tick, end)
            return
        state.tick = due
        guard.watchdog.beats += 1
        if ours == due:
            change(match, _ring_all, match)
        if bots == due:
            bot_runner.take_turns(match)
        if until is not None and until():
            return


def _ring_all(match: "Match") -> None:
    for alarm in match.state.schedule.take_due(match.tick):
        _ring(match, alarm)
        if match.state.unheard:
            hear(match)
        if match.result is not None:
            return


def _ring(match: "Match", alarm: Alarm) -> None:
    stage, whose, name = alarm
    if stage == ARRIVAL:
        if whose in match.shots:
            flight.arrive(match, match.shots[whose])
    elif whose == RULES:
        match.guard.essential(match.rules, match.rules.on_wake, match, name)
    elif (entity := match.entities.get(whose)) and name in entity.definition.behaviours:
        match.guard.tell(entity, entity.definition.behaviours[name], "on_wake", match)


def has_listeners(match: "Match", event: Event) -> bool:
    """Whether the rule set, a hook or an entity hears events of this class."""
    if isinstance(event, match.rules.hears) or match.catalog.hooks.get(_EVENT_HOOK):
        return True
    groups = match.entities._groups
    for kind in type(event).__mro__:  # noqa: SIM110 (a loop is faster, and every event comes here)
        if groups.get(kind):
            return True
    return False


def hear(match: "Match") -> None:
    """Hand out the queued events, and those that they cause."""
    guard, rules = match.guard, match.rules
    unheard = match.state.unheard
    match.events_left += 2 * len(unheard)
    while unheard:
        event, newest = unheard.popleft()
        match.events_left -= 1
        if match.events_left < 0:
            message = f"{type(event).__name__} events keep causing one another"
            hint = "look for an on_event that causes the event that it hears"
            guard.report(Problem("error", "endless-loop", message, hint))
            raise Halt
        if isinstance(event, rules.hears):
            guard.essential(rules, rules.on_event, match, event)
        for hook in match.catalog.hooks.get(_EVENT_HOOK, ()):
            guard.hook(_EVENT_HOOK, hook, bool, match=match, event=event)
        # One that came after the event would otherwise hear it only if another was listening.
        groups = map(match.entities._group, type(event).__mro__)
        listeners = {e.id: e for group in groups for e in group if e.id <= newest}
        for entity in listeners.values():
            for behaviour in entity.definition.behaviours.values():
                if entity.alive and isinstance(event, behaviour.hears):
                    guard.tell(entity, behaviour, "on_event", match, event)
