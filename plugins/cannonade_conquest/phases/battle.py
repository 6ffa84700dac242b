"""Firing, which every rule set here shares, and what a blow does under Conquest."""

from cannonade_conquest import scoring
from cannonade_conquest.parameters import ConquestParameters
from cannonade_conquest.phases import check
from cannonade_core.api import Command, Entity, Match, Preview, Role, Text

STATISTICS = {
    "shots": "Shots",
    "hits": "Hits",
    "intercepted": "Intercepted",
    "absorbed": "Absorbed",
    "walls_lost": "Walls lost",
    "guns_lost": "Guns lost",
    "castles_lost": "Castles lost",
    "buildings_lost": "Buildings lost",
}


def judge_fire(command: Command, match: Match) -> Text | None:
    """Why a seat cannot fire at a tile."""
    seat, tile = command.seat, command.tile
    if tile is None or tile not in match.board:
        return Text("Aim at the board")
    if match.rules.gun_for(seat, match, tile) is not None:
        return None
    guns = match.entities.owned_by(seat, Role.FIRES)
    if not guns:
        return Text("You have no guns")
    if match.rules.gun_for(seat, match, None) is not None:
        return Text("Out of range")
    if any(match.working(gun) for gun in guns):
        return Text("Reloading")
    return Text("No gun is working")


def fire(command: Command, match: Match) -> None:
    """Fire the oldest gun that is loaded, working and in range."""
    gun = match.rules.gun_for(command.seat, match, command.tile)
    if gun is not None and command.tile is not None:
        match.fire(gun, command.tile)


def preview_fire(command: Command, match: Match) -> Preview | None:
    """The crosshair."""
    if command.tile is None or command.tile not in match.board:
        return None
    return Preview((command.tile,), reason=match.judge(command), style="aim")


def take_blow(
    rules: ConquestParameters, entity: Entity, damage: int, attacker: int | None, match: Match
) -> float | None:
    """Pay for a hit on a wall. Return the damage left after armour, or None if there is none."""
    if Role.SEALS in entity.roles:
        points, owner = rules.scoring.wall_points, entity.owner
        playing = owner is not None and not match.seats[owner].out
        if points and damage and playing and match.hostile(attacker, owner):
            match.count(attacker, scoring.SCORE, points)
    elif rules.protection.armour and check.is_equipment(entity):
        return damage * (1 - rules.protection.armour)
    return None
