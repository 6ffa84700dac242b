"""Resolving a `Setup` into the mode, the seats and the bots' strategies of a match."""

from collections.abc import Mapping
from typing import TypeVar

from pydantic import ValidationError

from cannonade_core.sim.campaigns.levels import campaign_of, in_level, level_of, map_for
from cannonade_core.sim.content.catalog import Catalog, UnknownName
from cannonade_core.sim.content.entries import (
    LARGEST_BOARD,
    SMALLEST_BOARD,
    BotDef,
    ModeDef,
    SeatDef,
)
from cannonade_core.sim.faults.blame import NOT_FAULTS
from cannonade_core.sim.maps.drawn import map_of, on_map
from cannonade_core.sim.maps.entry import MapDef
from cannonade_core.sim.mechanics.mechanic import Mechanic
from cannonade_core.sim.mechanics.strategy import Strategy
from cannonade_core.sim.mechanics.types import HUMAN, Seat, Setup, SetupError
from cannonade_core.sim.values.conventions import STAND_IN
from cannonade_core.sim.values.text import key_as_label
from cannonade_core.spelling import did_you_mean

M = TypeVar("M", bound=Mechanic)


def mode_of(catalog: Catalog, setup: Setup) -> ModeDef:
    """The mode, in the level, on the map or the board, and with the rules of a set-up."""
    campaign = None if setup.campaign is None else campaign_of(catalog, setup)
    try:
        mode = catalog.get(ModeDef, setup.mode)
        drawn = drawn_map_of(catalog, setup)
    except UnknownName as error:
        raise SetupError(str(error)) from None
    if setup.map is not None and setup.layout is not None:
        raise SetupError("a match takes a map or a layout, not both")
    if drawn and setup.layout is None:
        mode = on_map(mode, drawn, catalog)
        if setup.width is not None or setup.depth is not None:
            raise SetupError(
                f"the map {drawn.id} is drawn {mode.width} x {mode.depth}, "
                "so the board's size and width cannot be set"
            )
    if campaign and setup.level is not None:
        mode = in_level(mode, campaign, setup.level, catalog)
    width = mode.width if setup.width is None else setup.width
    depth = mode.depth if setup.depth is None else setup.depth
    if not all(SMALLEST_BOARD <= side <= LARGEST_BOARD for side in (width, depth)):
        raise SetupError(
            f"a board is {SMALLEST_BOARD} to {LARGEST_BOARD} tiles a side, not {width} x {depth}"
        )
    rules = _varied(mode.rules, setup.rules)
    seats = _teamed(mode, setup.teams) if setup.teams else mode.seats
    return mode.model_copy(update={"width": width, "depth": depth, "rules": rules, "seats": seats})


def drawn_map_of(catalog: Catalog, setup: Setup) -> MapDef | None:
    """The set-up's own map, else its level's, else its mode's. Raises `UnknownName`."""
    if setup.map is not None:
        return catalog.get(MapDef, setup.map)
    mode, level = catalog.get(ModeDef, setup.mode), level_of(catalog, setup)
    return map_for(level, mode, catalog) if level else map_of(mode, catalog)


def _teamed(mode: ModeDef, teams: tuple[int, ...]) -> dict[str, SeatDef]:
    if len(teams) != len(mode.seats) or not all(1 <= team <= len(teams) for team in teams):
        raise SetupError(f"give each of the {len(mode.seats)} seats a team, counting from 1")
    usual = {seat.team or label for label, seat in mode.seats.items()}
    if len(set(teams)) < min(2, len(usual)):
        raise SetupError("with everybody in one team, there would be nobody to beat")
    seats = zip(mode.seats.items(), teams, strict=True)
    return {label: seat.model_copy(update={"team": team}) for (label, seat), team in seats}


def seats_of(catalog: Catalog, mode: ModeDef, setup: Setup) -> list[Seat]:
    """The seats of the mode, with the players that the set-up names."""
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
        name = seat.name or key_as_label(label)
        seats.append(Seat(number, name, teams.index(team), player))
    return seats


def stand_in_of(catalog: Catalog) -> str | None:
    """Return the id of the bot that takes a person's seat, unless mods have left none."""
    return next((bot.id for bot in catalog.of(BotDef).values() if STAND_IN in bot.tags), None)


def strategy_of(catalog: Catalog, seat: Seat, setup: Setup) -> Strategy:
    """The strategy of a seat's bot, with the set-up's tactics applied."""
    tactics = setup.tactics[seat.index] if seat.index < len(setup.tactics) else {}
    return _varied(catalog.get(BotDef, seat.player).strategy, tactics)


def _varied(mechanic: M, changes: Mapping[str, object]) -> M:
    if not changes:
        return mechanic
    fields = list(type(mechanic).model_fields)
    for name in changes:
        if name not in fields:
            advice = f"; {hint}" if (hint := did_you_mean(name, fields)) else ""
            raise SetupError(f'{mechanic.kind} has no "{name}"{advice}')
    try:
        return mechanic._varied(changes)
    except ValidationError as error:
        first = error.errors()[0]
        key = ".".join(map(str, first["loc"])) or "a parameter"
        raise SetupError(f"{key} of {mechanic.kind}: {first['msg'].lower()}") from None
    except NOT_FAULTS:
        raise
    except BaseException as error:
        raise SetupError(f"{mechanic.kind} refused its parameters: {error!r}") from None
