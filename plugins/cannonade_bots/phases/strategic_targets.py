"""Targets that help the next wall phase: a breach that wins a castle, a rock in the way."""

from collections.abc import Collection
from math import inf

from cannonade_bots.planner.breach import cheapest_breach
from cannonade_bots.planner.survey import BitSurvey
from cannonade_core.api import Entity, Match, Role, Tile, distance, middle, steps

_CASTLES_WANTED = 3


def breaches_for_castles(seat: int, match: Match, foes: Collection[int]) -> list[Entity]:
    """The walls that keep an enemy's castle from falling to the seat's ring round it."""
    castles = [c for c in match.entities.with_role(Role.CASTLE) if c.owner in foes]
    survey = BitSurvey.of(seat, match)
    encircled = [castle for castle in castles if not survey.grid.has(survey.outside, castle.centre)]
    return [wall for castle in encircled[:2] for wall in walls_round(castle.owner, castle, match)]


def walls_round(seat: int | None, castle: Entity, match: Match) -> list[Entity]:
    """The fewest of a seat's walls that open a castle, unless the castle itself seals."""
    if seat is None or match.rules.sealing(seat, match).blockers.item(castle.centre):
        return []
    tiles = cheapest_breach(seat, match, [castle.centre]) or []
    return list(filter(None, map(match.entities.at, tiles)))


def rocks_in_the_way(held: list[Entity], match: Match, foes: Collection[int]) -> list[Entity]:
    """What can be shot away between held castles and a free one, unless an enemy gains as much."""
    castles = match.entities.with_role(Role.CASTLE)
    homes = [castle.centre for castle in held]
    theirs = [castle.centre for castle in castles if castle.owner in foes]
    free = [castle.centre for castle in castles if castle.owner is None]
    if not homes or not free:
        return []
    free.sort(key=lambda castle: _nearest(castle, homes))
    routes = [(min(homes, key=lambda home: steps(home, c)), c) for c in free[:_CASTLES_WANTED]]
    return [
        rock
        for rock in match.entities.owned_by(None)
        if not (rock.roles or rock.is_unit)
        and any(_between(rock.tile, home, castle) for home, castle in routes)
        and _nearest(rock.tile, homes) < _nearest(rock.tile, theirs)
    ]


def _nearest(tile: Tile, others: list[Tile]) -> float:
    return min((steps(tile, other) for other in others), default=inf)


def _between(tile: Tile, start: Tile, end: Tile) -> bool:
    """Whether going by a tile makes the way longer by no more than a step."""
    a, b, c = middle(start), middle(tile), middle(end)
    return distance(a, b) + distance(b, c) <= distance(a, c) + 1
