"""Dealing, judging and placing pieces and buildings."""

from dataclasses import replace

import numpy as np

from cannonade_conquest.parameters import ConquestParameters
from cannonade_conquest.phases import pressure
from cannonade_core.api import (
    NOBODY,
    Activity,
    BuildingDef,
    Burst,
    Command,
    Hand,
    Match,
    PieceDef,
    Placement,
    Preview,
    Role,
    Sound,
    Terrain,
    Text,
    Tile,
    middle,
    square,
)


def deal(rules: ConquestParameters, seat: int, match: Match, wait: float = 0) -> None:
    """Draw what a seat places next in this phase, if there is anything to draw."""
    pieces = match.phase.activity == Activity.BUILD
    stock = match.stock.pieces if pieces else match.stock.buildings
    if pieces:
        weights = pressure.piece_weights(rules, seat, match)
    else:
        weights = [building.draw_weight for building in stock.values()]
    hand = None
    if any(weights):
        chance = match.random(f"conquest/{'pieces' if pieces else 'buildings'}/{seat}")
        drawn = chance.weighted(list(stock), weights)
        turns = chance.integer(0, 3) if pieces else 0
        hand = Hand("piece" if pieces else "building", drawn, turns, match.after(wait))
    match.seats[seat].hand = hand


def parts_used(seat: int, match: Match) -> int:
    """The parts that a seat's buildings take."""
    return match.cached(
        ("conquest/parts", seat), lambda: sum([e.parts for e in match.entities.owned_by(seat)])
    )


def judge(command: Command, match: Match) -> Text | None:
    """Why a seat cannot place, turn or discard what it holds."""
    hand = match.seats[command.seat].hand
    if hand is None:
        return Text("There is nothing to place")
    if hand.ready_at > match.tick:
        return Text("The next one is on its way")
    if command.action == "turn":
        return None if isinstance(command.value, int | None) else Text("Turn it left or right")
    if command.action == "discard":
        return None
    if command.tile is None:
        return Text("Point at the board")
    if hand.kind == "piece":
        return _judge_piece(command.seat, match, _cells(hand, command.tile, match))
    return _judge_building(match, Placement(hand.id, command.seat, command.tile))


def _cells(hand: Hand, tile: Tile, match: Match) -> tuple[Tile, ...]:
    return match.catalog.get(PieceDef, hand.id).tiles(tile, hand.turns)


def _on_own_walls(seat: int, match: Match, cells: tuple[Tile, ...]) -> bool:
    under = map(match.entities.at, cells)
    return all(wall and wall.owner == seat and Role.STACKS in wall.roles for wall in under)


def _judge_piece(seat: int, match: Match, cells: tuple[Tile, ...]) -> Text | None:
    if _on_own_walls(seat, match, cells):
        full = any(wall and wall.storeys for wall in map(match.entities.at, cells))
        return Text("That wall already has a storey") if full else None
    return _why_not_free(seat, match, cells) or _why_not_in_reach(seat, match, cells)


def _judge_building(match: Match, placed: Placement) -> Text | None:
    seat = placed.owner or 0
    tiles = tuple(square(placed.tile, match.catalog.get(BuildingDef, placed.building).size))
    fusion = match.fusion(placed)
    reason = _why_not_free(seat, match, tiles, fusion.consumed if fusion else ())
    if reason is None and fusion is None and not match.fits(placed.building, placed.tile):
        reason = Text("There is no room for it")
    if reason is None and fusion is None:
        reason = _why_not_in_reach(seat, match, tiles)
    cost, free = match.cost(placed, fusion), match.rules.allowance(seat, match)
    if reason is None and cost > free:
        if free:
            return Text.plural(
                "It needs {n} part and you have {free}",
                "It needs {n} parts and you have {free}",
                n=cost,
                free=free,
            )
        return Text("No parts left: more castles give more")
    return reason


def _why_not_free(
    seat: int, match: Match, tiles: tuple[Tile, ...], consumed: tuple[int, ...] = ()
) -> Text | None:
    board = match.board
    if not all(tile in board for tile in tiles):
        return Text("That is off the board")
    free = match.rules.free_tiles(seat, match)
    for tile in tiles:
        if free[tile]:
            continue
        entity = match.entities.at(tile)
        if entity is not None and entity.id in consumed:
            continue
        if entity is not None:
            return Text("In the way: {name}", name=Text(entity.definition.name))
        if board.terrain[tile] != Terrain.LAND:
            wet = board.terrain[tile] == Terrain.WATER
            return Text("You cannot build on water" if wet else "You cannot build on a hole")
        if board.burning[tile] > match.tick:
            return Text("The ground is burning")
        if match.ground()[tile] not in (NOBODY, seat):
            return Text("That is inside another player's ring")
        return Text("You cannot build there")
    return None


def _why_not_in_reach(seat: int, match: Match, tiles: tuple[Tile, ...]) -> Text | None:
    reach = match.rules.reach(seat, match)
    if any(reach[tile] for tile in tiles):
        return None
    return Text("Out of reach: build within two tiles of your walls")


def perform(rules: ConquestParameters, command: Command, match: Match) -> None:
    """Place, turn or discard, once `judge` has allowed it."""
    seat, sounds = command.seat, rules.sounds
    hand = match.seats[seat].hand
    if hand is None:
        return
    if command.action == "turn":
        turns = hand.turns + (1 if command.value is None else int(command.value))
        match.seats[seat].hand = replace(hand, turns=turns % 4)
        match.emit(Sound(sounds.turn, seat=seat))
    elif command.action == "discard":
        piece = hand.kind == "piece"
        deal(
            rules, seat, match, rules.piece_discard_seconds if piece else rules.gun_discard_seconds
        )
        match.emit(Sound(sounds.discard, seat=seat))
    elif command.tile is not None:
        if hand.kind == "piece":
            _place_piece(rules, seat, match, _cells(hand, command.tile, match))
        else:
            _place_building(rules, match, Placement(hand.id, seat, command.tile, hand.turns))
        deal(rules, seat, match)


def _place_piece(
    rules: ConquestParameters, seat: int, match: Match, cells: tuple[Tile, ...]
) -> None:
    where = middle(cells[0])
    if _on_own_walls(seat, match, cells):
        for wall in dict.fromkeys(filter(None, map(match.entities.at, cells))):
            match.stack(wall)
        match.emit(Sound(rules.sounds.storey, where))
        return
    before = np.count_nonzero(match.ground() == seat)
    for cell in cells:
        if match.fits(rules.wall, cell):
            match.spawn(rules.wall, seat, cell, parts=0)
    match.emit(Sound(rules.sounds.piece, where))
    if np.count_nonzero(match.ground() == seat) > before:
        match.emit(Sound(rules.sounds.ring, where))


def _place_building(rules: ConquestParameters, match: Match, placed: Placement) -> None:
    built = match.build(placed)
    where = built.position(match.tick, 0.5)
    fused = built.definition.id != placed.building
    match.emit(Sound(rules.sounds.fusion if fused else rules.sounds.building, where))
    if fused:
        match.emit(Burst(where, "sparkle", built.size))


def preview(rules: ConquestParameters, command: Command, match: Match) -> Preview | None:
    """The ghost of what a seat holds."""
    seat, tile = command.seat, command.tile
    hand = match.seats[seat].hand
    if hand is None or tile is None:
        return None
    reason = match.judge(command)
    if hand.ready_at > match.tick:
        return Preview((tile,), reason=reason)
    if hand.kind == "piece":
        cells = _cells(hand, tile, match)
        return Preview(cells, rules.wall, reason, storey=_on_own_walls(seat, match, cells))
    fusion = match.fusion(Placement(hand.id, seat, tile))
    ghost = Preview((tile,), hand.id, reason, fusion=fusion)
    if reason is not None:
        return ghost
    built = match.catalog.get(BuildingDef, fusion.product if fusion else hand.id)
    ground, tiles = match.ground(), square(fusion.tile if fusion else tile, built.size)
    burns = built.roles.isdisjoint((Role.SEALS, Role.CASTLE))
    if burns and any(ground[under] != seat for under in tiles):
        return replace(ghost, note=Text("Will burn"), note_tone="bad")
    if fusion is not None:
        return replace(ghost, note=Text("Makes: {name}", name=Text(built.name)), note_tone="good")
    return ghost
