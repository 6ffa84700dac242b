"""What the screen asks of a match. These are methods of `Match`.

Every answer is checked. A fault in one is reported, and leaves the match's state alone.
"""

import linecache
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from itertools import islice
from types import CodeType
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

from cannonade_core.sim.actions import entity_commands
from cannonade_core.sim.actions.commands import well_formed
from cannonade_core.sim.content.traits import CONTROLLED, SHOWING, SUPPLY
from cannonade_core.sim.faults.blame import at_source
from cannonade_core.sim.faults.guard import expect, expect_each
from cannonade_core.sim.maps.drawn import zone_marks
from cannonade_core.sim.mechanics.behaviour import Behaviour, Role
from cannonade_core.sim.mechanics.display import Control, Hud, Panel, Preview, Reading, Tool
from cannonade_core.sim.mechanics.mechanic import Mechanic
from cannonade_core.sim.mechanics.types import Command
from cannonade_core.sim.screen.checks import CUES, checked, name_warning
from cannonade_core.sim.screen.looking import look
from cannonade_core.sim.values.cues import Badge, Mark
from cannonade_core.sim.values.events import Event
from cannonade_core.sim.values.grids import NOBODY, Owners
from cannonade_core.sim.values.problem import Problem
from cannonade_core.sim.values.space import Tile
from cannonade_core.sim.values.text import Text, key_in_words

if TYPE_CHECKING:
    from cannonade_core.sim.match import Match
    from cannonade_core.sim.state.entity import Entity

T = TypeVar("T")


def controls(match: "Match", seat: int) -> list[Control]:
    """What a seat's buttons do now. A button is the rule set's, else the oldest entity's."""
    if match.result is not None or match.seats[seat].out:
        return []

    def of_rules() -> list[Control]:
        return _each(match, match.rules, "controls", match.rules.controls(seat, match), Control)

    def of_entities() -> list[Control]:
        offered: list[Control] = []
        for entity, behaviour, control in entity_commands.entity_controls(match, seat):
            key = entity.definition.id, behaviour.slot, "controls"
            check = partial(_each, match, behaviour, "controls", [control], Control)
            offered += match.guard.optional(key, behaviour, check, [])
        return offered

    found = look(match, "controls", of_rules, list[Control]())
    if match.entities._count(CONTROLLED):
        for control in look(match, "entities' controls", of_entities, list[Control]()):
            if all(control.button != other.button for other in found):
                found.append(control)
    return found


def tools(match: "Match") -> list[Tool]:
    """The sandbox's palette."""
    rules = match.rules
    return look(match, "tools", lambda: _each(match, rules, "tools", rules.tools(match), Tool), [])


def preview(match: "Match", command: Command) -> Preview | None:
    """The ghost for a command that is not yet given."""
    given = well_formed(command)
    if given is None or match.result is not None or not 0 <= given.seat < len(match.seats):
        return None

    def call() -> Preview | None:
        ghost = expect(match.rules.preview(given, match), Preview | None, "preview")
        return checked(ghost, match) if ghost and ghost.tiles else None

    return None if match.seats[given.seat].out else look(match, "preview", call, None)


def hud(match: "Match", seat: int | None = None) -> Hud:
    """What to write round the board for a seat, or for an onlooker."""

    def call() -> Hud:
        given, hud = expect(match.rules.hud(seat, match), Hud, "hud"), match.screen.huds.get(seat)
        if hud is None or not _is_same(hud, given):
            hud = match.screen.huds[seat] = checked(given, match)
        return _with_counters(hud, match) if match.mode.counters else hud

    return look(match, "hud", call, Hud(Text(match.phase.name), match.phase.ends))


def _is_same(known: Hud, given: Hud) -> bool:
    """What cannot even be compared, such as an array, is left for `checked` to explain."""
    try:
        return known == given
    except (ValueError, TypeError):
        return False


def _with_counters(hud: Hud, match: "Match") -> Hud:
    """Add the mode's counters to each seat's readings."""
    readings = {seat.index: list[Reading]() for seat in match.seats}
    readings |= {panel.seat: list(panel.readings) for panel in hud.panels}
    for name, counter in match.mode.counters.items():
        for seat in readings if counter.hud else ():
            value = match.counter(None if counter.shared else seat, name)
            shown = Text("{value}", value=value)
            if counter.goal is not None:
                shown = Text("{value} / {goal}", value=value, goal=counter.goal)
            readings[seat].append(Reading(Text(counter.name), shown))
    return replace(hud, panels=tuple(Panel(seat, tuple(r)) for seat, r in readings.items() if r))


def marks(match: "Match", seat: int | None = None) -> list[Mark]:
    """All marks to draw for a seat, or for an onlooker."""

    def of_rules() -> list[Mark]:
        return _each(match, match.rules, "show", match.rules.show(seat, match), Mark)

    none: list[Mark] = []
    of_entities = look(match, "marks", lambda: _entity_marks(match), none)
    zones = match.cached("zones", partial(zone_marks, match))
    return [*zones, *of_entities, *look(match, "show", of_rules, none)]


def bot_cursor(match: "Match", seat: int) -> Tile | None:
    """Internal: the tile that the bot in a seat is pointing at, if it says."""
    strategy = match.strategies.get(seat)
    if strategy is None:
        return None

    def call() -> Tile | None:
        tile = strategy.cursor(seat, match)
        return None if tile is None else match.state.scope.checked_tile(tile)

    key = "cursor", str(seat)
    return look(match, "cursor", lambda: match.guard.optional(key, strategy, call, None), None)


def ground(match: "Match") -> Owners:
    """The seat that holds each tile under these rules, or `NOBODY`."""

    def ask() -> Owners:
        owners = np.asarray(match.rules.ground(match), np.int8).reshape(match.board.shape)
        if match.state.scope.read_only and (
            owners.min() < NOBODY or owners.max() >= len(match.seats)
        ):
            raise ValueError("ground() must give a seat's number, or NOBODY, for each tile")
        return owners

    def build() -> Owners:
        if match.guard.entered and not match.state.scope.read_only:
            return match.guard.essential(match.rules, ask)
        return look(match, "ground", ask, np.full(match.board.shape, NOBODY, np.int8))

    return match.cached("ground", build)


def take_events(match: "Match") -> list[Event]:
    """The events since this was last called, up to the latest 10,000. For the front-end.

    A cue that could not be shown is reported, and left out.
    """
    match.state.scope.require_writable()
    taken, queue = [], match.screen.events
    while queue:
        event, code, instruction = queue.popleft()
        problem = None
        if not isinstance(event, CUES):
            taken.append(event)
            continue
        try:
            taken.append(cue := checked(event, match))
            problem = name_warning(cue, match)
        except (ValueError, TypeError) as error:
            problem = Problem("error", "bad-cue", str(error), "the cue is left out")
        if problem is not None:
            _report_at(match, problem, code, instruction)
    return taken


def _report_at(match: "Match", problem: Problem, code: CodeType, instruction: int) -> None:
    """Report a problem at the line that emitted a cue, once however its values vary."""
    file = code.co_filename
    line = next(islice(code.co_positions(), instruction // 2, None))[0] or code.co_firstlineno
    if all((p.code, p.file, p.line) != ("bad-cue", file, line) for p in match.guard.problems):
        text = linecache.getline(file, line).rstrip()
        column, length = len(text) - len(text.lstrip()) + 1, max(1, len(text.strip()))
        place = replace(problem, file=file, line=line, column=column)
        match.guard.report(replace(place, excerpt=text or None, length=length))


def _each(match: "Match", giver: Mechanic, method: str, answers: Iterable[T], kind: Any) -> list[T]:
    """Check what a mechanic's method yielded, and warn of the unknown names in it."""
    values = expect_each(answers, kind, method)
    for index, answer in enumerate(values):
        values[index] = value = checked(answer, match)
        if warning := name_warning(value, match):
            warning = replace(warning, mod=giver.kind.partition(":")[0])
            match.guard.report(at_source(warning, getattr(type(giver), method)))
    return values


def _entity_marks(match: "Match") -> list[Mark]:
    found: list[Mark] = []
    for entity in match.entities._group(SUPPLY):
        if entity.lacks is not None:
            # Translators: over a building that lacks a resource, such as "power".
            found.append(
                Badge(entity.id, Text("No {resource}", resource=Text(key_in_words(entity.lacks))))
            )
    for entity in match.entities.with_role(Role.FIRES):
        if entity.stunned_until > match.tick and entity.lacks is None:
            found.append(Badge(entity.id, Text("Silenced")))
    for entity in match.entities._group(SHOWING):
        for slot, behaviour in entity.definition.behaviours.items():
            key = (entity.definition.id, slot)
            if key not in match.state.off and behaviour.needs_call("show"):
                shown = partial(_shown, behaviour, entity, match)
                found += match.guard.optional((*key, "show"), behaviour, shown, [])
    return found


def _shown(behaviour: Behaviour, entity: "Entity", match: "Match") -> list[Mark]:
    return _each(match, behaviour, "show", behaviour.show(entity, match), Mark)
