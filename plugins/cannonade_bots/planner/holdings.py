"""A seat's castles and buildings, and the castles that it could take."""

from collections.abc import Collection

from cannonade_bots.planner.survey import BitSurvey
from cannonade_core.api import NOBODY, Entity, Mask, Match, Role


def held_castles(seat: int, match: Match, remembered: Collection[int]) -> list[Entity]:
    """The castles that a seat stands to lose: those on its ground, and its own that are open.

    Some rules give a seat immune castles that it has never ringed, so an immune one counts only
    if it is `remembered` from `castles_at_stake` before the battle.
    """
    ground = match.ground()
    return [
        castle
        for castle in match.entities.with_role(Role.CASTLE)
        if ground.item(castle.centre) == seat
        or (castle.owner == seat and (castle.id in remembered or Role.IMMUNE not in castle.roles))
    ]


def castles_at_stake(match: Match) -> list[int]:
    """The ids of the immune castles that stand on their owner's ground, and of all others."""
    return [
        castle.id
        for castle in match.entities.with_role(Role.CASTLE)
        if Role.IMMUNE not in castle.roles or match.ground().item(castle.centre) == castle.owner
    ]


def walls_decide(match: Match) -> bool:
    """Whether no castle can be shot down, so that an enemy is only beaten through its walls."""
    castles = match.entities.with_role(Role.CASTLE)
    return len(match.seats) > 1 and bool(castles) and all(Role.IMMUNE in c.roles for c in castles)


def claimable_castles(seat: int, match: Match, survey: BitSurvey) -> list[Entity]:
    """The castles on nobody's ground, and not a friend's, beside which a seat may build."""
    ground, found = match.ground(), []
    for castle in match.entities.with_role(Role.CASTLE):
        (x, z), side = castle.tile, castle.size + 2
        if (
            (castle.owner == seat or match.hostile(seat, castle.owner))
            and ground.item(castle.centre) == NOBODY
            and not survey.encloses(castle)
            and survey.free & survey.grid.box(x - 2, z - 2, x + side, z + side)
        ):
            found.append(castle)
    return found


def own_buildings(seat: int, match: Match) -> list[Entity]:
    """A seat's buildings that are neither walls nor castles."""
    return match.cached(("bots/buildings", seat), lambda: _buildings(seat, match, True))


def open_buildings(seat: int, match: Match, survey: BitSurvey) -> list[Entity]:
    """Those of them that the flood reaches."""
    return _buildings(seat, match, survey.grid.unpack(survey.exposed))


def _buildings(seat: int, match: Match, among: Mask | bool) -> list[Entity]:
    board = match.board
    ids = board.occupant[(board.owners == seat) & (board.walls != seat) & among].tolist()
    found = filter(None, map(match.entities.get, sorted(set(ids))))
    return [entity for entity in found if Role.CASTLE not in entity.roles]
