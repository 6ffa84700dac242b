"""Copying and hashing a match. These are methods of `Match`."""

from collections import deque
from copy import copy
from dataclasses import fields, replace
from hashlib import sha256
from operator import attrgetter
from typing import TYPE_CHECKING

import numpy as np

from cannonade_core.sim.mechanics.mechanic import Mechanic
from cannonade_core.sim.mechanics.state import Stored, plain
from cannonade_core.sim.state.entity import Entity

if TYPE_CHECKING:
    from cannonade_core.sim.match import Match

# An entity's fields between its definition and its states.
_standing = attrgetter(*[field.name for field in fields(Entity)][2:-1])


def _stored(match: "Match", mechanic: Mechanic, state: Stored) -> Stored:
    """A copy of a state. One that holds more than plain data is reported, and starts afresh."""
    if not state:
        return {}
    key = ("state", mechanic.kind)
    copied: Stored | None = match._guard.optional(key, mechanic, lambda: plain(state), None)
    return mechanic.State._rebuilt(state) if copied is None else copied


def _states(match: "Match", entity: Entity) -> dict[str, Stored]:
    if not any(entity._states.values()):
        # Most entities are walls. An empty state can never be written to, so it can be shared.
        return entity._states
    behaviours = entity.definition.behaviours
    return {slot: _stored(match, behaviours[slot], state) for slot, state in entity._states.items()}


def twin(match: "Match") -> "Match":
    """A match in the same state that shares nothing changeable with this one."""
    other = copy(match)
    other.board = copy(match.board)
    other.entities = match.entities._twin(
        other.board,
        {
            e.id: Entity(e.id, e.definition, *_standing(e), _states(match, e))  # type: ignore[call-arg]
            for e in match.entities
        },
    )
    other.shots = {
        shot.id: replace(shot, _state=_stored(match, shot.definition.flight, shot._state))
        for shot in match.shots.values()
    }
    other.seats = [replace(seat, statistics=dict(seat.statistics)) for seat in match.seats]
    other.log = list(match.log)
    other._rule_state = _stored(match, match.rules, match._rule_state)
    bots = match._bots
    other._bots = bots.twin(
        {seat: _stored(match, bots.strategies[seat], state) for seat, state in bots.states.items()}
    )
    other._streams = {name: copy(stream) for name, stream in match._streams.items()}
    other._schedule, other._guard = copy(match._schedule), copy(match._guard)
    other._unheard, other._events = deque(match._unheard), deque(maxlen=match._events.maxlen)
    other._cache, other._stamped = {}, {}
    return other


def state_hash(match: "Match") -> str:
    """A digest of all that decides what happens next, bots aside. Equal on every platform."""
    phase, board = match.phase, match.board
    state = (
        match.tick,
        match._last_id,
        (phase.name, str(phase.activity), phase.round, phase.began, phase.ends),
        match.result and match.result.winners,
        [(s.team, s.out, s.hand, sorted(s.statistics.items())) for s in match.seats],
        [(e.id, e.definition.id, _standing(e), _states(match, e)) for e in match.entities],
        [
            (
                (s.id, s.definition.id, s.owner, s.source, s.damage, s.target),
                (s.start, s.end, s.departs, s.arrives, s.due, s.height),
                _stored(match, s.definition.flight, s._state),
            )
            for s in match.shots.values()
        ],
        _stored(match, match.rules, match._rule_state),
        match._schedule.pending(),
        sorted((name, stream._draws) for name, stream in match._streams.items() if stream._draws),
        board.shape,
        sorted(board._layers),
    )
    digest = sha256(ascii(state).encode())
    layers = [board._layers[name] for name in sorted(board._layers)]
    for grid in (board.terrain, board.scars, board.burning, *layers):
        digest.update(np.asarray(grid, "<i4").tobytes())
    return digest.hexdigest()[:32]
