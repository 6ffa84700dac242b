"""Working out who and what a `Setup` asks for."""

from collections.abc import Mapping
from difflib import get_close_matches
from typing import TypeVar

from pydantic import ValidationError

from cannonade_core.sim.content.catalog import Catalog, UnknownName
from cannonade_core.sim.content.entries import LARGEST_BOARD, SMALLEST_BOARD, BotDef, ModeDef
from cannonade_core.sim.faults.blame import FAULTS
from cannonade_core.sim.mechanics.mechanic import Mechanic
from cannonade_core.sim.mechanics.strategy import Strategy
from cannonade_core.sim.mechanics.types import HUMAN, Seat, Setup, SetupError

M = TypeVar("M", bound=Mechanic)


def mode_of(catalog: Catalog, setup: Setup) -> ModeDef:
    """The mode, on the board and with the rules that the set-up asks for."""
    try:
        mode = catalog.get(ModeDef, setup.mode)
    except UnknownName as error:
        raise SetupError(str(error)) from None
    width = mode.width if setup.width is None else setup.width
    depth = mode.depth if setup.depth is None else setup.depth
    if not all(SMALLEST_BOARD <= side <= LARGEST_BOARD for side in (width, depth)):
        raise SetupError(
            f"a board is {SMALLEST_BOARD} to {LARGEST_BOARD} tiles a side, not {width} x {depth}"
        )
    rules = _varied(mode.rules, setup.rules)
    return mode.model_copy(update={"width": width, "depth": depth, "rules": rules})


def seats_of(catalog: Catalog, mode: ModeDef, setup: Setup) -> list[Seat]:
    if len(setup.players) > len(mode.seats):
        raise SetupError(
            f"{len(setup.players)} players were named, but the mode {mode.id} seats "
            f"{len(mode.seats)}"
        )
    seats = []
    teams: list[object] = []
    for number, (label, seat) in enumerate(mode.seats.items()):
        player = setup.players[number] if number < len(setup.players) else seat.player
        try:
            player = player if player == HUMAN else catalog.find(BotDef.folder, player)
        except UnknownName as error:
            raise SetupError(str(error)) from None
        team = seat.team or label
        if team not in teams:
            teams.append(team)
        name = seat.name or label.replace("_", " ").capitalize()
        seats.append(Seat(number, name, teams.index(team), player))
    return seats


def strategy_of(catalog: Catalog, seat: Seat, setup: Setup) -> Strategy:
    tactics = setup.tactics[seat.index] if seat.index < len(setup.tactics) else {}
    return _varied(catalog.get(BotDef, seat.player).strategy, tactics)


def _varied(mechanic: M, changes: Mapping[str, object]) -> M:
    if not changes:
        return mechanic
    fields = list(type(mechanic).model_fields)
    for name in changes:
        if name not in fields:
            advice = "".join(f'; did you mean "{c}"?' for c in get_close_matches(name, fields, 1))
            raise SetupError(f'{mechanic.kind} has no "{name}"{advice}')
    try:
        return mechanic._varied(changes)
    except ValidationError as error:
        first = error.errors()[0]
        key = ".".join(map(str, first["loc"])) or "a parameter"
        raise SetupError(f"{key} of {mechanic.kind}: {first['msg'].lower()}") from None
    except FAULTS as error:
        raise SetupError(f"{mechanic.kind} refused its parameters: {error!r}") from None
