"""A match's state to and from plain JSON data, for recordings, saves and the network."""

import zlib
from dataclasses import replace
from typing import Any

from cannonade_core.sim import bot_runner
from cannonade_core.sim.actions.redefining import regroup
from cannonade_core.sim.content.catalog import Catalog
from cannonade_core.sim.content.entries import BuildingDef, PieceDef
from cannonade_core.sim.effect_actions.statuses import under_statuses
from cannonade_core.sim.match import Match
from cannonade_core.sim.mechanics.types import Setup
from cannonade_core.sim.snapshot import encoded, stored_states
from cannonade_core.sim.state.codec import Context, codec_for, typed
from cannonade_core.sim.state.match_state import BotState, MatchState
from cannonade_core.sim.values.alarms import WAKE
from cannonade_core.sim.values.limits import (
    MOST_OFFERS,
    MOST_SHOTS,
    MOST_STACKS,
    MOST_UNITS,
    MOST_WAITING,
)

_FORMAT = 1
# The board stores ticks and ids in 32 bits.
_LARGEST_COUNTER = 2**30


class SnapshotError(ValueError):
    """Data is no state of a match with this content and set-up. The message is for the user."""


def encode(match: Match, *, bots: bool = True) -> dict[str, Any]:
    """A match's state as JSON data, without its content, set-up, log or problems."""
    state = encoded(match, canonical=False)
    bot_state = state.pop("bots")
    return {"format": _FORMAT, "state": state, "bots": bot_state if bots else None}


def decode(catalog: Catalog, setup: Setup, data: Any, *, bots: bool = True) -> Match:
    """The match that `encode` described. Raises `SnapshotError` for any other data.

    With `bots`, a bot whose state is not in the data starts afresh at the next tick. A field of a
    mechanic's `State` that is missing or of a wrong type takes its default, as in a reload.
    """
    match = Match(catalog, setup, bots=bots)
    try:
        if typed(data, dict).get("format") != _FORMAT:
            raise ValueError("it is of another format, perhaps a later release's")
        _restore(match, data)
    except (ValueError, TypeError, LookupError, OverflowError, RecursionError, zlib.error) as error:
        reason = f"it lacks {error}" if isinstance(error, KeyError) else str(error)
        raise SnapshotError(f"the saved match cannot be read: {reason:.200}") from None
    return match


def _restore(match: Match, data: dict[str, Any]) -> None:
    context = Context(replace(match.state.scope, copies={}), match.catalog)
    fresh = codec_for(BotState).encoded(match.state.bots, context)
    saved = data.get("bots") or fresh
    state = codec_for(MatchState).decode({**typed(data["state"], dict), "bots": saved}, context)
    _validate(state, match.catalog)
    starting = match.strategies.keys() - (() if saved is fresh else state.bots.states)
    unplayed = bot_runner.fresh_state(match.strategies, match.setup.seed)
    bots = state.bots
    bots.states = {seat: bots.states.get(seat, new) for seat, new in unplayed.states.items()}
    bots.streams = {seat: bots.streams.get(seat, new) for seat, new in unplayed.streams.items()}
    for tick, alarm in bots.schedule.pending():
        if alarm[1] not in match.strategies:
            bots.schedule.clear(alarm)
        elif tick <= state.tick:
            bots.schedule.set(alarm, state.tick + 1)
    for seat in sorted(starting):
        bots.schedule.set((WAKE, seat, ""), state.tick + 1)
    for entity in state.entities:
        if entity.stacks:
            base = entity.definition
            entity.definition = under_statuses(match.catalog, base, entity.stacks)
            regroup(state, entity, base)
        entity._states = {s: entity._states.get(s, {}) for s in entity.definition.behaviours}
    match.adopt(state)
    match.log = []
    for mechanic, stored in stored_states(match):
        rebuilt = mechanic.State._rebuilt(stored)
        stored.clear()
        stored.update(rebuilt)


def _validate(state: MatchState, catalog: Catalog) -> None:
    """Raise for what each field's type allows, and no match could have reached."""
    seats = range(state.scope.seats)
    newest = max([0, *state.shots, *(entity.id for entity in state.entities)])
    first_alarm = state.schedule.next_tick()
    for shot in state.shots.values():
        shot._validate()
    for hand in filter(None, (seat.hand for seat in state.seats)):
        catalog.find(PieceDef.folder if hand.kind == "piece" else BuildingDef.folder, hand.id)
    effects = state.effects
    jobs = [*effects.delayed.values(), *(job for job, _ in effects.queue.values() if job)]
    causes = [job.cause for job in jobs] + [offer.cause for offer in effects.offers]
    stacks = [stack for entity in state.entities for stack in entity.stacks]
    subjects = [s for c in causes for s in (c.bearer, c.other)] + [s.giver for s in stacks]
    for subject in filter(None, subjects):
        state.scope.checked_owner(subject.owner)
    places = [s.corner for s in subjects if s] + [c.tile for c in causes] + list(effects.reshaped)
    for tile in filter(None, places):
        state.scope.checked_tile(tile)
    for entity in state.entities:
        state.scope.checked_owner(entity.loan.owner if entity.loan else None)
    sound = {
        "waiting effects": len(jobs) <= MOST_WAITING + 1
        and list(effects.queue) == list(range(effects.head, effects.head + len(effects.queue)))
        and all(1 <= subject.size <= 8 for subject in subjects if subject),
        "statuses": len(stacks) == effects.stacks <= MOST_STACKS,
        "offers": len(effects.offers) <= MOST_OFFERS * len(seats)
        and all(offer.seat in seats for offer in effects.offers),
        "endings": all(ending.seat in (None, *seats) for ending in effects.endings),
        "triggers": list(effects.bearers) in ([], list(range(-1, -len(seats) - 2, -1))),
        "tick": 0 <= state.tick <= _LARGEST_COUNTER,
        "last id": newest <= state.last_id <= _LARGEST_COUNTER,
        "seats": [seat.index for seat in state.seats] == list(seats),
        "winners": state.result is None or all(seat in seats for seat in state.result.winners),
        "alarms": first_alarm is None or first_alarm > state.tick or state.result is not None,
        "units": len(state.entities.units()) <= MOST_UNITS,
        "shots": len(state.shots) <= MOST_SHOTS
        and all(n == shot.id and shot.departs < shot.arrives for n, shot in state.shots.items()),
        "missed calls": set(state.missed.values()) <= {"on_attached", "on_wake"},
    }
    for part, is_sound in sound.items():
        if not is_sound:
            raise ValueError(f"no match could have its {part}")
