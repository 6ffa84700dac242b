"""Giving a running match a new Catalog, between two ticks."""

from contextlib import suppress
from typing import TYPE_CHECKING, Any, TypeVar

from cannonade_core.sim.actions import lifecycle
from cannonade_core.sim.actions.combat import whole
from cannonade_core.sim.actions.stock import Stock
from cannonade_core.sim.actions.supply import share_out
from cannonade_core.sim.content.catalog import Catalog, UnknownName
from cannonade_core.sim.content.entries import EntityDef
from cannonade_core.sim.faults.blame import attempt
from cannonade_core.sim.mechanics.mechanic import Mechanic
from cannonade_core.sim.mechanics.state import Stored
from cannonade_core.sim.mechanics.types import SetupError
from cannonade_core.sim.setup import mode_of, strategy_of
from cannonade_core.sim.state.entity import Entities, Entity, group_keys
from cannonade_core.sim.values.alarms import WAKE
from cannonade_core.sim.values.definition import Entry

if TYPE_CHECKING:
    from cannonade_core.sim.match import Match

E = TypeVar("E", bound=Entry)
M = TypeVar("M", bound=Mechanic)


def swap(match: "Match", catalog: Catalog) -> None:
    """Take new content in mid-match, and turn on again whatever a fault turned off.

    Entities take the new numbers, and keep their share of health and their state. One whose
    definition vanished or changed size keeps the old. The board, the seats and the kind of rule
    set stay as they began.
    """
    match.state.scope.require_writable()
    state = match.state
    missed, off = state.missed, state.bots.off
    state.missed, state.off, state.bots.off = {}, set(), set()
    untaken = match.screen.events
    match.adopt(state)
    match.screen.events = untaken
    # Under watch, since mods' validators and recipes are asked along the way.
    match.guard.enter(lambda: _swap(match, catalog, missed, off), None)


def _swap(
    match: "Match", catalog: Catalog, missed: dict[tuple[int, str], str], off: set[tuple[str, ...]]
) -> None:
    match.catalog = catalog._retaining(match.catalog)
    _swap_mode(match, catalog)
    _swap_bots(match, off)
    for shot in match.shots.values():
        new = _latest(shot.definition, match.catalog)
        if new.flight.kind == shot.definition.flight.kind:
            shot._state = _carried(shot.definition.flight, new.flight, shot._state)
            shot.definition = new
    owed = {**missed, **_swap_entities(match)}
    match.board.revision += 1

    def resume() -> None:
        for (number, slot), method in owed.items():
            entity = match.entities.get(number)
            if entity is not None and slot in entity.definition.behaviours:
                match.guard.tell(entity, entity.definition.behaviours[slot], method, match)

    if owed:
        match.change(resume)


def _latest(old: E, catalog: Catalog) -> E:
    """An entry as it is now. The old one stands if its id was renamed, and then forgotten."""
    try:
        return catalog.get(type(old), old.id)
    except UnknownName:
        return old


def _carried(old: Mechanic, new: Mechanic, state: Stored) -> Stored:
    return state if old.State is new.State else new.State._rebuilt(state)


def _recast(mechanic: M, catalog: Catalog) -> M:
    """The same parameters on the class that is now registered, if it takes them."""
    cls: Any = catalog.mechanics.get(mechanic.registry, {}).get(mechanic.kind)
    if cls is not None and cls is not type(mechanic):
        return attempt(lambda: mechanic._varied({}, cls), mechanic)
    return mechanic


def _swap_mode(match: "Match", catalog: Catalog) -> None:
    old = match.rules
    mode = match.mode.model_copy(update={"rules": _recast(old, catalog)})
    with suppress(SetupError):
        new = mode_of(catalog, match.setup)
        if new.rules.kind == old.kind:
            began = {key: getattr(mode, key) for key in ("width", "depth", "seats")}
            mode = new.model_copy(update=began)
    match.mode, match.rules, match.stock = mode, mode.rules, Stock(catalog, mode)
    match.state.rule_state = _carried(old, mode.rules, match.state.rule_state)


def _swap_bots(match: "Match", off: set[tuple[str, ...]]) -> None:
    bots = match.state.bots
    for seat, old in match.strategies.items():
        new = old
        with suppress(SetupError):
            new = strategy_of(match.catalog, match.seats[seat], match.setup)
        match.strategies[seat] = new
        bots.states[seat] = _carried(old, new, bots.states[seat])
        if ("bot", str(seat)) in off or new.kind != old.kind:
            bots.schedule.set((WAKE, seat, ""), match.tick + 1)


def _swap_entities(match: "Match") -> dict[tuple[int, str], str]:
    """Redefine every entity, and give the slots that are new."""
    gained, regroup = {}, False
    successors: dict[int, tuple[EntityDef, EntityDef]] = {}
    for entity in match.entities:
        old = entity.definition
        if id(old) not in successors:
            successors[id(old)] = old, _successor(entity, match.catalog)
        new = successors[id(old)][1]
        if new is old:
            continue
        for slot in _redefine(match, entity, new):
            gained[entity.id, slot] = "on_attached"
        regroup = regroup or group_keys(new) != group_keys(old)
        if new.roles != old.roles:
            lifecycle.register(match, entity)
        entity.lacks = None
    if regroup:
        entities = match.entities
        match.entities = match.state.entities = Entities(match.board)
        for entity in entities:
            match.entities._add(entity)
    share_out(match.entities._group(("supply",)))
    return gained


def _successor(entity: Entity, catalog: Catalog) -> EntityDef:
    old = entity.definition
    new = _latest(old, catalog)
    if getattr(new, "size", 1) != entity.size:
        new = old
    behaviours = {slot: _recast(b, catalog) for slot, b in new.behaviours.items()}
    if all(behaviours[slot] is b for slot, b in new.behaviours.items()):
        return new
    fields = {name: getattr(new, name) for name in type(new).model_fields}
    return type(new).model_construct(**{**fields, "behaviours": behaviours})


def _redefine(match: "Match", entity: Entity, new: EntityDef) -> list[str]:
    old, entity.definition = entity.definition, new
    entity.health = max(1, whole(entity.health * new.health / old.health))
    parts = getattr(new, "parts", None)
    if parts != getattr(old, "parts", None):
        entity.parts = getattr(new, "cost", 0)
    states, gained = {}, []
    for slot, behaviour in new.behaviours.items():
        before = old.behaviours.get(slot)
        if before is not None and before.kind == behaviour.kind:
            states[slot] = _carried(before, behaviour, entity._states[slot])
        else:
            states[slot] = behaviour.State._fresh()
            gained.append(slot)
    for slot in old.behaviours:
        if slot in gained or slot not in states:
            match.state.schedule.clear((WAKE, entity.id, slot))
    entity._states = states
    return gained
