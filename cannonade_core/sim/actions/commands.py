"""Checking, judging and carrying out a seat's commands. These are methods of `Match`."""

from functools import partial
from operator import index
from typing import TYPE_CHECKING

from cannonade_core.sim.actions import entity_commands
from cannonade_core.sim.actions.entity_commands import Taker
from cannonade_core.sim.faults.guard import expect
from cannonade_core.sim.mechanics.state import ReadOnlyError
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
    if _is_plain(command):
        return command
    seat, action, tile, value = command.seat, command.action, command.tile, command.value
    try:
        if tile is not None:
            x, z = tile
            tile = _whole(x), _whole(z)
        if value is not None:
            value = _word(value) if isinstance(value, str) else _whole(value)
        return Command(_whole(seat), _word(action), tile, value)
    except (TypeError, ValueError):
        return None


def _is_plain(command: Command) -> bool:
    """Whether it is the usual command, an action on a tile, and well formed as it stands."""
    seat, action, tile = command.seat, command.action, command.tile
    if command.value is not None or type(tile) is not tuple or len(tile) != 2:
        return False
    x, z = tile
    return (
        int is type(seat) is type(x) is type(z)
        and 0 <= seat | x | z <= _LARGEST_NUMBER
        and type(action) is str
        and len(action) <= _LONGEST_WORD
        and action.isprintable()
    )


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
    if match.state.scope.read_only:
        raise ReadOnlyError
    admitted = _admitted(match, command)
    if isinstance(admitted, Text):
        return admitted
    guard, off = match.guard, match.state.off
    # A bot's questions have their own switches, but its commands are judged as a replay's are.
    callers, guard.off = guard.off, off
    logged = len(match.log)
    try:
        if guard.entered:
            reason = _carry_out(match, admitted)
        else:
            reason = guard.enter(partial(_carry_out, match, admitted), None)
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
    return Text("The match is held") if match.screen.match_guard.held else command


def _ruling(match: "Match", command: Command) -> Taker | Text | None:
    """The refusal, or the entity that takes the command, or None if the rule set does."""
    if command.action == TAKE_OFFER:
        offer = match.offer(command.seat)
        is_open = offer is not None and command.value in offer.choices
        return None if is_open else Text("That is not on offer")
    if (taker := entity_commands.taker(match, command)) is not None:
        return taker
    try:
        reason = match.rules.judge(command, match)
        return None if reason is None else expect(reason, _REFUSAL, "judge")
    except BaseException as error:
        match.guard.halt(match.rules, error)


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
        match.change(_perform, match, command)
    else:
        match.change(match.guard.tell, *ruling, "perform", match, command)
    return None


def _perform(match: "Match", command: Command) -> None:
    try:
        match.rules.perform(command, match)
    except BaseException as error:
        match.guard.halt(match.rules, error)
