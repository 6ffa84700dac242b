"""Giving a running match a new Catalog, between two ticks."""

from contextlib import suppress
from typing import TYPE_CHECKING, Any, TypeVar

from cannonade_core.sim.actions.flight import steer
from cannonade_core.sim.actions.nearby import wake_watchers
from cannonade_core.sim.actions.redefining import Owed, carried, redefine, regroup, settle_up
from cannonade_core.sim.actions.stock import Stock
from cannonade_core.sim.actions.supply import share_out
from cannonade_core.sim.content.catalog import Catalog, UnknownName
from cannonade_core.sim.content.derived import base_of, rebuilt
from cannonade_core.sim.content.entries import EntityDef, ModeDef
from cannonade_core.sim.content.traits import SUPPLY
from cannonade_core.sim.effect_actions import mode_bearers
from cannonade_core.sim.effect_actions.statuses import under_statuses
from cannonade_core.sim.faults.blame import attempt
from cannonade_core.sim.maps.drawn import map_of, redraw
from cannonade_core.sim.maps.planning import plan_for
from cannonade_core.sim.mechanics.mechanic import Mechanic
from cannonade_core.sim.mechanics.shot import Arc
from cannonade_core.sim.mechanics.types import SetupError
from cannonade_core.sim.setup import mode_of, strategy_of
from cannonade_core.sim.state.entity import Entity
from cannonade_core.sim.state.match_state import MatchState
from cannonade_core.sim.state.shot import Shot
from cannonade_core.sim.values.alarms import WAKE
from cannonade_core.sim.values.definition import Entry

if TYPE_CHECKING:
    from cannonade_core.sim.match import Match

E = TypeVar("E", bound=Entry)
M = TypeVar("M", bound=Mechanic)


def swap(match: "Match", catalog: Catalog) -> None:
    """Take new content in mid-match, and turn on again whatever a fault turned off.

    Entities take the new numbers, and keep their share of health and their state. One whose
    definition vanished or changed size keeps the old. A shot whose kind of flight changed is
    launched again from where it is. The board's size, the seats and the kind of rule set stay as
    they began.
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


def keep_size(state: MatchState, entity: Entity, catalog: Catalog) -> None:
    """Give a restored building the definition that it kept when a reload changed its size."""
    named = entity.definition
    kept = catalog.resized.get((named.id, entity.size))
    if isinstance(kept, EntityDef) and entity.size != getattr(named, "size", 1):
        entity.definition = _successor(kept, entity.size, catalog)
        regroup(state, entity, named)


def _swap(
    match: "Match", catalog: Catalog, missed: dict[tuple[int, str], str], off: set[tuple[str, ...]]
) -> None:
    earlier = match.mode, match.catalog
    match.catalog = catalog._retaining(match.catalog)
    _swap_mode(match, catalog)
    _swap_bots(match, off)
    of_another_kind = _swap_shots(match)
    match.board.revision += 1
    owed = _swap_entities(match) + mode_bearers.follow_mode(match)
    for (number, slot), method in missed.items():
        entity = match.entities.get(number)
        if entity is not None and slot in entity.definition.behaviours:
            told = (
                b.slot
                for other, calls in owed
                if other is entity
                for b, m in calls
                if m == "on_attached"
            )
            if slot not in told:
                owed.append((entity, [(entity.definition.behaviours[slot], method)]))

    def resume() -> None:
        for entity, calls in owed:
            settle_up(match, entity, calls)
        for shot in of_another_kind:
            _launch_again(match, shot)

    if of_another_kind or any(calls for _, calls in owed) or match.state.unheard:
        match.change(resume)
    _swap_map(match, *earlier)


def _swap_map(match: "Match", mode: ModeDef, catalog: Catalog) -> None:
    """Follow a drawn map that has changed since this mode and catalog, and kept its size."""
    was, now = map_of(mode, catalog), map_of(match.mode, match.catalog)
    if was is None or now is None or was == now or match.setup.layout is not None:
        return
    old = attempt(lambda: plan_for(was, mode, catalog), None)
    new = attempt(lambda: plan_for(now, match.mode, match.catalog), None)
    if old and new and old.terrain.shape == new.terrain.shape == match.board.shape:
        match.change(lambda: redraw(old, new, match))


def _latest(old: E, catalog: Catalog) -> E:
    """An entry as it is now. The old one stands if its id was renamed, and then forgotten."""
    try:
        return catalog.get(type(old), old.id)
    except UnknownName:
        return old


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
    match.entities._forget_audiences()
    match.state.rule_state = carried(old, mode.rules, match.state.rule_state)


def _swap_bots(match: "Match", off: set[tuple[str, ...]]) -> None:
    bots = match.state.bots
    for seat, old in match.strategies.items():
        new = old
        with suppress(SetupError):
            new = strategy_of(match.catalog, match.seats[seat], match.setup)
        match.strategies[seat] = new
        bots.states[seat] = carried(old, new, bots.states[seat])
        if ("bot", str(seat)) in off or new.kind != old.kind:
            bots.schedule.set((WAKE, seat, ""), match.tick + 1)


def _swap_shots(match: "Match") -> list[Shot]:
    """Redefine every shot, and return those whose kind of flight has changed.

    None may keep its old definition, as a snapshot names a projectile only by its id.
    """
    changed = []
    for shot in match.shots.values():
        old, new = shot.definition.flight, _latest(shot.definition, match.catalog)
        shot.definition = new
        if new.flight.kind == old.kind:
            shot._state = carried(old, new.flight, shot._state)
        else:
            shot._state = new.flight.State._fresh()
            changed.append(shot)
    return changed


def _launch_again(match: "Match", shot: Shot) -> None:
    """Have a shot's new kind set it off from where it is, with what is left of its arc."""
    if shot.id in match.shots:
        left = shot.arrives - match.tick
        share = left / (shot.arrives - shot.departs)
        steer(match, shot, Arc(left, shot.height * share * share))


def _swap_entities(match: "Match") -> list[tuple[Entity, Owed]]:
    """Redefine every entity, and say what each is owed."""
    owed = []
    successors: dict[int, tuple[EntityDef, EntityDef]] = {}
    for entity in match.entities:
        old = base_of(entity.definition)
        if id(old) not in successors:
            successors[id(old)] = old, _successor(old, entity.size, match.catalog)
        new = under_statuses(match.catalog, successors[id(old)][1], entity.stacks)
        if new is not entity.definition:
            entity.lacks = None
            before = entity.definition
            if calls := redefine(match, entity, new):
                owed.append((entity, calls))
            if (new.produces, new.consumes) != (before.produces, before.consumes):
                wake_watchers(match, entity.tile, entity.size)
    share_out(match.entities._group(SUPPLY))
    return owed


def _successor(old: EntityDef, size: int, catalog: Catalog) -> EntityDef:
    new = _latest(old, catalog)
    if getattr(new, "size", 1) != size:
        new = old
    behaviours = {slot: _recast(b, catalog) for slot, b in new.behaviours.items()}
    if all(behaviours[slot] is b for slot, b in new.behaviours.items()):
        return new
    return rebuilt(new, {"behaviours": behaviours})
