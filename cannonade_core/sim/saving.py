"""A match's state to and from plain JSON data, for recordings, saves and the network."""

import zlib
from collections.abc import Generator, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from cannonade_core.sim import bot_runner, hot_swap
from cannonade_core.sim.actions.redefining import regroup
from cannonade_core.sim.content.catalog import Catalog
from cannonade_core.sim.content.entries import BuildingDef, PieceDef
from cannonade_core.sim.effect_actions.statuses import under_statuses
from cannonade_core.sim.match import Match
from cannonade_core.sim.mechanics.types import HUMAN, Setup
from cannonade_core.sim.setup import strategy_of
from cannonade_core.sim.snapshot import encoded, stored_states
from cannonade_core.sim.state.codec import Context, codec_for, typed
from cannonade_core.sim.state.entity import Entity
from cannonade_core.sim.state.entity_index import Entities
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
_ENTITIES_A_STEP = 150


class SnapshotError(ValueError):
    """Data is no state of a match with this content and set-up. The message is for the user."""


def encode(match: Match, *, bots: bool = True) -> dict[str, Any]:
    """A match's state as JSON data, without its content, set-up, log or problems."""
    state = encoded(match, canonical=False)
    bot_state = state.pop("bots")
    return {"format": _FORMAT, "state": state, "bots": bot_state if bots else None}


def encode_in_steps(spare: Match) -> Generator[None, None, dict[str, Any]]:
    """Do what `encode` does, yielding after each small part. It spoils the match: give a copy."""
    state, one = spare.state, codec_for(Entity)
    context, entities = Context(state.scope), []
    for some in range(0, len(everything := list(state.entities)), _ENTITIES_A_STEP):
        entities += [one.encoded(e, context) for e in everything[some : some + _ENTITIES_A_STEP]]
        yield
    state.entities = Entities(state.board)
    data = encode(spare)
    data["state"]["entities"] = entities
    return data


def describes(data: Any, match: Match) -> bool:
    """Whether data is just what `encode` gives for a match, bots aside."""
    return isinstance(data, dict) and {**data, "bots": None} == encode(match, bots=False)


def decode(catalog: Catalog, setup: Setup, data: Any, *, bots: bool = True) -> Match:
    """The match that `encode` described. Raises `SnapshotError` for any other data.

    With `bots`, a bot whose state is not in the data starts afresh at the next tick. A field of a
    mechanic's `State` that is missing or of a wrong type takes its default, as in a reload.
    """
    match = Match(catalog, setup, bots=False)
    restore(match, data)
    if bots:
        seat_bots(match, data.get("bots"))
    return match


def restore(match: Match, data: Any) -> None:
    """Put a match into the state that `encode` described, with no bots.

    It keeps its content and mode. Raises `SnapshotError`, and the match is then of no more use.
    """
    with _refusing_bad_data():
        if typed(data, dict).get("format") != _FORMAT:
            raise ValueError("it is of another format, perhaps a later release's")
        bot_runner.dismiss(match)
        context = Context(replace(match.state.scope, copies={}), match.catalog)
        no_bots = codec_for(BotState).encoded(match.state.bots, context)
        fields = {**typed(data["state"], dict), "bots": no_bots}
        state = codec_for(MatchState).decode(fields, context)
        for entity in state.entities if match.catalog.resized else ():
            hot_swap.keep_size(state, entity, match.catalog)
        _validate(state, match.catalog)
        for entity in state.entities:
            if entity.stacks:
                base = entity.definition
                entity.definition = under_statuses(match.catalog, base, entity.stacks)
                regroup(state, entity, base)
            entity._states = {s: entity._states.get(s, {}) for s in entity.definition.behaviours}
        match.adopt(state)
        match.log = []
        for mechanic, stored in stored_states(match):
            if stored or mechanic.State._fresh():
                rebuilt = mechanic.State._rebuilt(stored)
                stored.clear()
                stored.update(rebuilt)


def seat_bots(match: Match, saved: Any = None) -> None:
    """Have the bots play that the seats name, going on from the `bots` of what `encode` gave.

    One that has no state there starts afresh at the next tick. Raises `SnapshotError`.
    """
    with _refusing_bad_data():
        playing = [seat for seat in match.seats if seat.player != HUMAN]
        strategies = {s.index: strategy_of(match.catalog, s, match.setup) for s in playing}
        fresh = bot_runner.fresh_state(strategies, match.setup.seed)
        bots = codec_for(BotState).decode(saved, Context(match.state.scope)) if saved else fresh
        starting = sorted(strategies.keys() - (bots.states if saved else ()))
        bots.states = {n: s.State._rebuilt(bots.states.get(n, {})) for n, s in strategies.items()}
        bots.streams = {seat: bots.streams.get(seat, new) for seat, new in fresh.streams.items()}
        for tick, alarm in bots.schedule.pending():
            if alarm[1] not in strategies:
                bots.schedule.clear(alarm)
            elif tick <= match.tick:
                bots.schedule.set(alarm, match.tick + 1)
    match.strategies, match.state.bots = strategies, bots
    for seat in starting:
        bots.schedule.set((WAKE, seat, ""), match.tick + 1)
    match.guard.enter(lambda: bot_runner.start(match, starting), None)


def vacate(match: Match, players: Mapping[int, str]) -> Any:
    """Name other players for some seats, and return the other bots' state for `seat_bots`."""
    for seat, player in players.items():
        match.seats[seat].player = player
        match.state.bots.states.pop(seat, None)
    return codec_for(BotState).encoded(match.state.bots, Context(match.state.scope))


@contextmanager
def _refusing_bad_data() -> Iterator[None]:
    try:
        yield
    except (ValueError, TypeError, LookupError, OverflowError, RecursionError, zlib.error) as error:
        reason = f"it lacks {error}" if isinstance(error, KeyError) else str(error)
        raise SnapshotError(f"the saved match cannot be read: {reason:.200}") from None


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
        "sizes": all(e.size == getattr(e.definition, "size", 1) for e in state.entities),
        "units": len(state.entities.units()) <= MOST_UNITS,
        "shots": len(state.shots) <= MOST_SHOTS
        and all(n == shot.id and shot.departs < shot.arrives for n, shot in state.shots.items()),
        "missed calls": set(state.missed.values()) <= {"on_attached", "on_wake"},
    }
    for part, is_sound in sound.items():
        if not is_sound:
            raise ValueError(f"no match could have its {part}")
