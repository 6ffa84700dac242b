"""Handing events to the rule set, the hooks and the behaviours that hear them."""

from typing import TYPE_CHECKING

from cannonade_core.sim.faults.blame import Halt
from cannonade_core.sim.state.entity import Entity
from cannonade_core.sim.state.entity_index import traits_of
from cannonade_core.sim.values.events import Downed, Event, Removed
from cannonade_core.sim.values.problem import Problem

if TYPE_CHECKING:
    from cannonade_core.sim.match import Match

_EVENT_HOOK = "cannonade_event"


def has_listeners(match: "Match", event: Event) -> bool:
    """Whether the rule set, a hook or an entity hears events of this class."""
    if isinstance(event, match.rules.hears) or match.catalog.hooks.get(_EVENT_HOOK):
        return True
    entities = match.entities
    for kind in type(event).__mro__:
        if entities._groups.get(kind):
            return True
    return entities._hear_own and bool(_own_listeners(match, event))


def _own_listeners(match: "Match", event: Event) -> list[Entity]:
    """The entities whose own event this is, and that hear it as such."""
    fields = ("by",) if isinstance(event, Downed) else ("entity", "source")
    ids = {n for name in fields if isinstance(n := getattr(event, name, None), int)}
    found = filter(None, map(match.entities.recall, sorted(ids)))
    return [e for e in found if isinstance(event, traits_of(e.definition).own_events)]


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
                if (
                    entity.alive
                    and isinstance(event, behaviour.hears)
                    and behaviour.slot in entity._states
                ):
                    guard.tell(entity, behaviour, "on_event", match, event)
        for entity in _own_listeners(match, event) if match.entities._hear_own else ():
            is_own_end = isinstance(event, Removed) and event.entity == entity.id
            for behaviour in entity.definition.behaviours.values():
                is_own = isinstance(event, behaviour.hears_own)
                if (entity.alive or is_own_end) and is_own and behaviour.slot in entity._states:
                    guard.tell(entity, behaviour, "on_event", match, event)
