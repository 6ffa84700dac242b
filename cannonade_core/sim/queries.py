"""What the front-end asks of a match. These are methods of `Match`.

A fault in a mod's answer is reported and leaves the match's state alone.
"""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from cannonade_core.sim.actions import entity_commands
from cannonade_core.sim.faults.guard import expect, expect_each
from cannonade_core.sim.mechanics.behaviour import Behaviour, Role
from cannonade_core.sim.mechanics.display import Control, Hud, Preview, Tool
from cannonade_core.sim.mechanics.types import Command
from cannonade_core.sim.values.cues import Badge, Mark
from cannonade_core.sim.values.text import Text

if TYPE_CHECKING:
    from cannonade_core.sim.match import Match
    from cannonade_core.sim.state.entity import Entity

T = TypeVar("T")


def ask(match: "Match", question: str, call: Callable[[], T], fallback: T) -> T:
    """Put a question to the rule set."""
    guard, key = match._guard, ("view", question)
    if guard.held and key not in guard.off and guard.problems[-1].code == "endless-loop":
        # It may be this very question that never ends, and it is asked every frame.
        return fallback
    return guard.enter(lambda: guard.optional(key, match.rules, call, fallback), fallback)


def controls(match: "Match", seat: int) -> list[Control]:
    """What a seat's buttons do now. A button is the rule set's, else the oldest entity's."""
    if match.result is not None or match.seats[seat].out:
        return []

    def call() -> list[Control]:
        found = expect_each(match.rules.controls(seat, match), Control, "controls")
        for _, _, control in entity_commands.offers(match, seat):
            if all(control.button != other.button for other in found):
                found.append(control)
        return found

    return ask(match, "controls", call, [])


def tools(match: "Match") -> list[Tool]:
    """The sandbox's palette."""
    return ask(match, "tools", lambda: expect_each(match.rules.tools(match), Tool, "tools"), [])


def preview(match: "Match", command: Command) -> Preview | None:
    """The ghost for a command that is not yet given."""
    if match.result is not None or match.seats[command.seat].out:
        return None

    def call() -> Preview | None:
        return expect(match.rules.preview(command, match), Preview | None, "preview")

    return ask(match, "preview", call, None)


def hud(match: "Match", seat: int | None = None) -> Hud:
    """What to write round the board for a seat, or for an onlooker."""
    plain = Hud(Text(match.phase.name), match.phase.ends)
    return ask(match, "hud", lambda: expect(match.rules.hud(seat, match), Hud, "hud"), plain)


def marks(match: "Match", seat: int | None = None) -> list[Mark]:
    """All marks to draw for a seat, or for an onlooker."""
    none: list[Mark] = []
    ruled = ask(
        match, "show", lambda: expect_each(match.rules.show(seat, match), Mark, "show"), none
    )
    return ask(match, "marks", lambda: _entity_marks(match), none) + ruled


def _entity_marks(match: "Match") -> list[Mark]:
    found: list[Mark] = []
    for entity in match.entities._group(("supply",)):
        if entity.lacks is not None:
            found.append(Badge(entity.id, Text("No {resource}", resource=entity.lacks)))
    for entity in match.entities.with_role(Role.FIRES):
        if entity.stunned_until > match.tick and entity.lacks is None:
            found.append(Badge(entity.id, Text("Silenced")))
    guard = match._guard
    for entity in match.entities._group(("showing",)):
        for slot, behaviour in entity.definition.behaviours.items():
            key = (entity.definition.id, slot)
            if key not in guard.off:
                shown = partial(_shown, behaviour, entity, match)
                found += guard.optional((*key, "show"), behaviour, shown, [])
    return found


def _shown(behaviour: Behaviour, entity: "Entity", match: "Match") -> list[Mark]:
    return expect_each(behaviour.show(entity, match), Mark, "show")
