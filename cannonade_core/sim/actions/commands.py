"""Checking, judging and carrying out a seat's commands. These are methods of `Match`."""

from operator import index
from typing import TYPE_CHECKING

from cannonade_core.sim.actions import entity_commands
from cannonade_core.sim.actions.entity_commands import Taker
from cannonade_core.sim.faults.guard import expect
from cannonade_core.sim.mechanics.types import Command
from cannonade_core.sim.values.conventions import TAKE_OFFER
from cannonade_core.sim.values.text import Text

if TYPE_CHECKING:
    from cannonade_core.sim.match import Match

_LONGEST_WORD = 200
_LARGEST_NUMBER = 2**31 - 1
_REFUSAL = Text | None


def well_formed(command: Command) -> Command | None:
    """The command in plain types, or None if it has a wrong shape, which no rule may see."""
    if not isinstance(command, Command):
        return None
    seat, action, tile, value = command.seat, command.action, command.tile, command.value
    try:
        seat = _whole(seat)
        if tile is not None:
            x, z = tile
            tile = _whole(x), _whole(z)
        if value is not None:
            value = _word(value) if isinstance(value, str) else _whole(value)
        action = _word(action)
    except (TypeError, ValueError):
        return None
    plain = seat is command.seat and action is command.action and value is command.value
    if plain and (tile is None or (type(command.tile) is tuple and tile[0] is x and tile[1] is z)):
        return command
    return Command(seat, action, tile, value)


def _whole(number: int) -> int:
    if not -_LARGEST_NUMBER <= (number := index(number)) <= _LARGEST_NUMBER:
        raise ValueError
    return number


def _word(text: str) -> str:
    if not isinstance(text, str) or len(text) > _LONGEST_WORD or not text.isprintable():
        raise ValueError
    return str(text)


def judge(match: "Match", command: Command) -> Text | None:
    """Why a command would be refused, or None."""
    admitted = _admitted(match, command)
    if isinstance(admitted, Text):
        return admitted
    if match.guard.entered:
        ruling = _ruling(match, admitted)
    else:
        broken: Taker | Text | None = Text("It is out of order")
        ruling = match.look("judge", lambda: _ruling(match, admitted), broken)
    return ruling if isinstance(ruling, Text) else None


def command(match: "Match", command: Command) -> Text | None:
    """Carry out a command at once, or say why it is refused. A refused one is not logged."""
    match.state.scope.require_writable()
    admitted = _admitted(match, command)
    if isinstance(admitted, Text):
        return admitted
    guard, off = match.guard, match.state.off
    # A bot's questions have their own switches, but its commands are judged as a replay's are.
    callers, guard.off = guard.off, off
    logged = len(match.log)
    try:
        reason = guard.enter(lambda: _carry_out(match, admitted), None)
    finally:
        guard.off = callers
    if off:
        callers |= off
    return Text("The match is held") if guard.held and len(match.log) == logged else reason


def _admitted(match: "Match", given: Command) -> Command | Text:
    """The command in plain types, or why it is refused whatever the rules."""
    command = well_formed(given)
    if command is None:
        return Text("That is not a valid command")
    if match.state.result is not None:
        return Text("The match is over")
    if not 0 <= command.seat < len(match.seats) or match.seats[command.seat].out:
        return Text("You are out")
    return Text("The match is held") if match.held else command


def _ruling(match: "Match", command: Command) -> Taker | Text | None:
    """The refusal, or the entity that takes the command, or None if the rule set does."""
    if command.action == TAKE_OFFER:
        offer = match.offer(command.seat)
        is_open = offer is not None and command.value in offer.choices
        return None if is_open else Text("That is not on offer")
    taker = entity_commands.taker(match, command)
    return (
        match.guard.essential(match.rules, _ask_rules, match, command) if taker is None else taker
    )


def _ask_rules(match: "Match", command: Command) -> Text | None:
    return expect(match.rules.judge(command, match), _REFUSAL, "judge")


def _carry_out(match: "Match", command: Command) -> Text | None:
    off = match.state.off
    before = frozenset(off)
    ruling = _ruling(match, command)
    if isinstance(ruling, Text):
        # A replay never sees this command, so a fault that it met must leave no trace.
        off &= before
        return ruling
    # One that a mod gives from inside the match will be given again in a replay.
    if not match.changing:
        match.log.append((match.state.tick, command))
    if command.action == TAKE_OFFER:
        match.change(match.take_offer, command.seat, command.value)
    elif ruling is None:
        match.change(match.guard.essential, match.rules, match.rules.perform, command, match)
    else:
        match.change(match.guard.tell, *ruling, "perform", match, command)
    return None
