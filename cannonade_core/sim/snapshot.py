"""Copying a match's state, and turning it into plain data. `duplicate` is `Match.copy`."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from cannonade_core.sim.faults.guard import fault_of
from cannonade_core.sim.mechanics.mechanic import Mechanic
from cannonade_core.sim.mechanics.state import Stored, plain
from cannonade_core.sim.state.codec import Context, codec_for
from cannonade_core.sim.state.match_state import MatchState

if TYPE_CHECKING:
    from cannonade_core.sim.match import Match


def duplicate(match: "Match") -> "Match":
    """A match in the same state that shares nothing changeable with this one."""
    context = Context(replace(match.state.scope, read_only=False, copies={}))
    twin = object.__new__(type(match))
    for name in match._FIELDS:
        setattr(twin, name, getattr(match, name))
    twin.adopt(_converted(match, codec_for(MatchState).copied, context))
    twin.log, twin.strategies = list(match.log), dict(match.strategies)
    twin.guard.problems += match.problems
    twin.guard.held = match.held
    twin.screen.guard.off |= match.screen.guard.off
    return twin


def encoded(match: "Match", *, canonical: bool) -> Any:
    """A match's state as JSON data: the form to hash, or the form to save."""
    context = Context(match.state.scope, canonical=canonical)
    return _converted(match, codec_for(MatchState).encoded, context)


def stored_states(match: "Match") -> Iterator[tuple[Mechanic, Stored]]:
    """Every mechanic at work in a match, each time with the state that it keeps there."""
    yield match.rules, match.state.rule_state
    for entity in (*match.entities, *match.entities._bearers.values()):
        for slot, behaviour in entity.definition.behaviours.items():
            yield behaviour, entity._states[slot]
    for shot in match.shots.values():
        yield shot.definition.flight, shot._state
    for seat, strategy in match.strategies.items():
        yield strategy, match.state.bots.states[seat]


def _converted(match: "Match", convert: Callable[[Any, Context], Any], context: Context) -> Any:
    """A state that holds more than plain data is reported, and its fields start afresh."""
    try:
        return convert(match.state, context)
    except (TypeError, RecursionError):
        for mechanic, stored in stored_states(match):
            try:
                plain(stored)
            except (TypeError, RecursionError) as error:
                outcome = "copies and saves of the match lose that value"
                match.guard.report(fault_of(mechanic, error.with_traceback(None), outcome))
                context.substitutes[id(stored)] = mechanic.State._rebuilt(stored)
        return convert(match.state, context)
