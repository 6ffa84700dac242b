"""The command to fire, which every rule set here shares."""

from cannonade_core.api import Command, Match, Preview, Role, Text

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
