"""Handing events to the rule set, the hooks and the behaviours that hear them."""

from typing import TYPE_CHECKING

from cannonade_core.sim.faults.blame import Halt
from cannonade_core.sim.state.entity import Entity
from cannonade_core.sim.state.entity_index import Audience
from cannonade_core.sim.values.events import Downed, Event, Removed
from cannonade_core.sim.values.problem import Problem

if TYPE_CHECKING:
    from cannonade_core.sim.match import Match

_EVENT_HOOK = "cannonade_event"


def audience_of(match: "Match", kind: type[Event]) -> Audience:
    """Work out who hears a class of event, and keep that in the match's `Entities`."""
    listeners: dict[int, Entity] = {}
    for heard in filter(match.entities._groups.get, kind.__mro__):
        listeners |= match.entities._sorted(heard)
    entities = tuple(listeners.values())
    rules, hooks = issubclass(kind, match.rules.hears), match.catalog.hooks.get(_EVENT_HOOK, ())
    anyone = bool(rules or hooks or entities)
    audience = match.entities._audiences[kind] = Audience(rules, hooks, entities, anyone)
    return audience


def own_listeners(match: "Match", event: Event) -> list[Entity]:
    """The entities whose own event this is, and that hear it as such."""
    fields = ("by",) if isinstance(event, Downed) else ("entity", "source")
    ids = {n for name in fields if isinstance(n := getattr(event, name, None), int)}
    found = filter(None, map(match.entities.recall, sorted(ids)))
    return [e for e in found if isinstance(event, e.definition.traits.own_events)]


def hear(match: "Match") -> None:
    """Hand out the queued events, and those that they cause."""
    guard, entities, unheard = match.guard, match.entities, match.state.unheard
    match.events_left += 2 * len(unheard)
    while unheard:
        event, newest = unheard.popleft()
        match.events_left -= 1
        if match.events_left < 0:
            message = f"{type(event).__name__} events keep causing one another"
            hint = "look for an on_event that causes the event that it hears"
            guard.report(Problem("error", "endless-loop", message, hint))
            raise Halt
        kind = type(event)
        audience = entities._audiences.get(kind) or audience_of(match, kind)
        if audience.rules or audience.hooks:
            if audience.rules:
                guard.essential(match.rules, match.rules.on_event, match, event)
            for hook in audience.hooks:
                guard.hook(_EVENT_HOOK, hook, bool, match=match, event=event)
            # Those calls may have changed who listens.
            audience = entities._audiences.get(kind) or audience_of(match, kind)
        for entity in audience.entities:
            # One that came after the event would otherwise hear it only if another was listening.
            if entity.id > newest:
                continue
            for behaviour, slot, hears in entity.definition.traits.hearers:
                if entity.alive and isinstance(event, hears) and slot in entity._states:
                    guard.tell_event(entity, behaviour, match, event)
        for entity in own_listeners(match, event) if entities._hear_own else ():
            is_own_end = isinstance(event, Removed) and event.entity == entity.id
            for behaviour in entity.definition.behaviours.values():
                is_own = isinstance(event, behaviour.hears_own)
                if (entity.alive or is_own_end) and is_own and behaviour.slot in entity._states:
                    guard.tell_event(entity, behaviour, match, event)
