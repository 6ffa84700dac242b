"""Giving and taking statuses. The public functions are methods of `Match`."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

from cannonade_core.sim.actions import redefining, timers
from cannonade_core.sim.actions.combat import is_idled
from cannonade_core.sim.actions.nearby import wake_watchers
from cannonade_core.sim.content.catalog import UnknownName
from cannonade_core.sim.content.derived import base_of, derivation_of, derive
from cannonade_core.sim.content.entries import EntityDef
from cannonade_core.sim.content.status import StatusDef
from cannonade_core.sim.effect_actions import work
from cannonade_core.sim.effects.cause import Subject
from cannonade_core.sim.state.checked import set_unchecked
from cannonade_core.sim.state.entity import Entity, Stack
from cannonade_core.sim.values.alarms import TIMER
from cannonade_core.sim.values.events import StatusApplied, StatusEnded
from cannonade_core.sim.values.limits import MOST_STACKS, LimitReached
from cannonade_core.sim.values.term import Term

if TYPE_CHECKING:
    from cannonade_core.sim.content.catalog import Catalog
    from cannonade_core.sim.match import Match

_MOST_DERIVED = 4096


def apply_status(
    match: "Match",
    entity: Entity,
    status: str,
    *,
    by: Entity | Subject | None = None,
    seconds: float | None = None,
    rounds: int | None = None,
) -> None:
    """Give an entity a stack of a status, for the status's own time unless one is given.

    If it has all the stacks that count, the oldest is renewed. What the status does is `by`'s work.
    """
    definition = match.catalog.get(StatusDef, status)
    if seconds is None and rounds is None:
        seconds, rounds = definition.seconds, definition.rounds
    stacks = list(entity.stacks)
    timed = [stack for stack in stacks if stack.status == definition.id and stack.holder is None]
    if len(timed) >= definition.stacks:
        stacks.remove(timed[0])
    term = timers.term_from_now(match, seconds, rounds)
    _give(match, entity, stacks, Stack(definition.id, term, _giver(match, by)))


def clear_status(match: "Match", entity: Entity, status: str, *, stacks: int | None = None) -> None:
    """Take a status off an entity: so many stacks, oldest first, or all. Held ones stay."""
    full_id, kept = match.catalog.get(StatusDef, status).id, list(entity.stacks)
    for stack in [s for s in kept if s.status == full_id and s.holder is None][:stacks]:
        kept.remove(stack)
    _restack(match, entity, kept)


def hold_status(
    match: "Match", entity: Entity, status: str, holder: str, *, by: Entity | Subject | None = None
) -> None:
    """Internal: give a stack that lasts until `release_status` names its `holder`, as auras do."""
    full_id = match.catalog.get(StatusDef, status).id
    if all((stack.status, stack.holder) != (full_id, holder) for stack in entity.stacks):
        stack = Stack(full_id, Term(match.tick), _giver(match, by), str(holder))
        _give(match, entity, entity.stacks, stack)


def release_status(match: "Match", entity: Entity, holder: str) -> None:
    """Internal: take off the stacks that a `holder` keeps up."""
    _restack(match, entity, [stack for stack in entity.stacks if stack.holder != holder])


def expire(match: "Match", entity: Entity) -> None:
    """Take off the stacks whose time is over."""
    _restack(match, entity, [s for s in entity.stacks if not timers.is_over(match, s.term)])


def under_statuses(catalog: "Catalog", base: EntityDef, stacks: Sequence[Stack]) -> EntityDef:
    """The definition that an entity with these stacks has."""
    if not stacks:
        return base
    counted: list[StatusDef] = []
    for full_id, number in sorted(Counter(stack.status for stack in stacks).items()):
        try:
            status = catalog.get(StatusDef, full_id)
        except UnknownName:
            continue
        counted += [status] * min(number, status.stacks)
    key, known = (id(base), *(status.id for status in counted)), catalog.derived
    if key not in known:
        if len(known) >= _MOST_DERIVED:
            known.clear()
        # The base is kept beside it, so that its id() stays its own.
        known[key] = base, derive(base, counted)
    derived: EntityDef = known[key][1]
    return derived


def _giver(match: "Match", by: Entity | Subject | None) -> Subject | None:
    if isinstance(by, Entity):
        by = Subject.of(by, match.tick)
    return by and Subject(by.entity, by.owner, by.corner, by.size, entry=by.entry)


def _give(match: "Match", entity: Entity, kept: Sequence[Stack], new: Stack) -> None:
    if len(kept) == len(entity.stacks) and match.state.effects.stacks >= MOST_STACKS:
        raise LimitReached(f"a match holds at most {MOST_STACKS:,} stacks of statuses")
    _restack(match, entity, [*kept, new])
    if entity.alive and entity.on_board:
        match.emit(StatusApplied(entity.id, new.status))


def _restack(match: "Match", entity: Entity, stacks: Sequence[Stack]) -> None:
    match.state.scope.require_writable()
    if not (entity.alive and entity.on_board):
        return
    work.spend(match, 1 + len(stacks) // 8)
    match.state.effects.stacks += len(stacks) - len(entity.stacks)
    set_unchecked(entity, "stacks", tuple(stacks))
    timers.set_timer(match, (TIMER, entity.id, timers.STATUSES), (stack.term for stack in stacks))
    if entity.id not in match.restacking:
        _change_over(match, entity)


def _change_over(match: "Match", entity: Entity) -> None:
    """Bring the definition in line with the stacks, which a departing behaviour may change."""
    owed: redefining.Owed = []
    had, idled = entity.statuses, is_idled(entity)
    match.restacking.add(entity.id)
    try:
        while entity.alive:
            new = under_statuses(match.catalog, base_of(entity.definition), entity.stacks)
            if _counted(new) == _counted(entity.definition):
                break
            work.spend(match, 1)
            owed += redefining.redefine(match, entity, new)
    finally:
        match.restacking.discard(entity.id)
    if is_idled(entity) != idled:
        wake_watchers(match, entity.standing_on(match.tick), entity.size)
    for status in sorted(set(had) - set(entity.statuses)):
        match.emit(StatusEnded(entity.id, status))
    redefining.settle_up(match, entity, owed)


def _counted(definition: EntityDef) -> tuple[str, ...]:
    derivation = derivation_of(definition)
    return () if derivation is None else derivation.statuses
