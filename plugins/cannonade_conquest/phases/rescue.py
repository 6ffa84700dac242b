"""The new ring that a seat may be given when it has walled in no castle."""

from cannonade_conquest.castle import ring_of
from cannonade_conquest.parameters import ConquestParameters
from cannonade_core.api import (
    Burst,
    Entity,
    Match,
    Notice,
    Role,
    Sound,
    Terrain,
    Text,
    Tile,
    square,
)


def rescues_left(rules: ConquestParameters, seat: int, match: Match) -> int:
    """How many more new rings a seat can be given."""
    return max(0, rules.comeback.rescues - len(rules.state(match).rescue_rounds.get(seat, ())))


def run(rules: ConquestParameters, match: Match) -> None:
    """Ring one castle of each seat that would be out at the check, and has a rescue left."""
    for seat in match.seats:
        if seat.out or not rescues_left(rules, seat.index, match):
            continue
        ground = match.ground()
        if all(ground[c.centre] != seat.index for c in match.entities.with_role(Role.CASTLE)):
            _rescue(rules, seat.index, match)


def _rescue(rules: ConquestParameters, seat: int, match: Match) -> None:
    for castle in match.entities.owned_by(seat, Role.CASTLE):
        for yard in range(rules.comeback.rescue_yard, -1, -1):
            ring = ring_of(castle, yard)
            if all(_can_take_a_wall(tile, match) for tile in ring):
                _clear_intruders(seat, castle, yard, match)
                _build(rules, seat, ring, match)
                rules.state(match).rescue_rounds.setdefault(seat, []).append(match.phase.round)
                _announce(rules, seat, castle, match)
                return


def _can_take_a_wall(tile: Tile, match: Match) -> bool:
    """Whether a tile can be cleared for a wall. A hole is filled."""
    if tile not in match.board or match.board.terrain[tile] == Terrain.WATER:
        return False
    there = match.entities.at(tile)
    return there is None or Role.CASTLE not in there.roles


def _clear_intruders(seat: int, castle: Entity, yard: int, match: Match) -> None:
    """Remove other seats' walls from the yard, since a ring inside the new one would win."""
    for tile in square((castle.tile[0] - yard, castle.tile[1] - yard), castle.size + 2 * yard):
        there = match.entities.at(tile)
        if there is not None and Role.SEALS in there.roles and there.owner != seat:
            match.remove(there)


def _build(rules: ConquestParameters, seat: int, ring: list[Tile], match: Match) -> None:
    gaps = [tile for tile in ring if match.board.walls[tile] != seat]
    match.board.set_terrain(gaps, Terrain.LAND)
    for tile in gaps:
        if (there := match.entities.at(tile)) is not None:
            match.remove(there)
        if match.fits(rules.wall, tile):
            match.spawn(rules.wall, seat, tile, parts=0)


def _announce(rules: ConquestParameters, seat: int, castle: Entity, match: Match) -> None:
    where = castle.position(match.tick, castle.size)
    news = Text("Rescued" if rescues_left(rules, seat, match) else "Rescued, for the last time")
    match.emit(Notice(news, where, tone="warning"))
    match.emit(Burst(where, "sparkle", castle.size))
    match.emit(Sound(rules.sounds.ring, where))
