"""Which tile to shoot at for a target, where a miss lands, and when a gun will be loaded."""

from functools import lru_cache

from cannonade_bots.phases.designs import blast
from cannonade_core.api import (
    Entity,
    Match,
    Point,
    Role,
    Stream,
    Tile,
    distance,
    middle,
    square,
    ticks,
)

# Ticks between two looks at guns that do not say when they will be loaded.
_GLANCE = 6
# The tiles a second that it expects of a shell, which is about those of a plain cannon's.
_SHELL_SPEED = 22
# A unit whose step is quicker than this is taken to go on as it is going.
_STRIDE = ticks(1.5)
_STRAYS_TRIED = 12


def aim_at(target: Entity, gun: Entity, defences: list[Entity], match: Match) -> Tile:
    """Where a unit will be, or a building's middle, or its side away from the defences.

    Ties go to the tile nearest the gun, so that mirrored seats aim alike.
    """
    if target.motion is not None:
        away = distance(gun.position(match.tick), target.position(match.tick))
        return heading(target, match.after(away / _SHELL_SPEED), match)
    if target.size == 1 or (target.size % 2 and not defences):
        return target.centre
    now = match.tick
    covers = tuple([defence.position(now) for defence in defences])
    return _safest_tile(target.tile, target.size, gun.position(now), covers)


# The same guns fire at the same buildings all through a battle.
@lru_cache(maxsize=256)
def _safest_tile(corner: Tile, size: int, muzzle: Point, covers: tuple[Point, ...]) -> Tile:
    centre = corner[0] + size / 2, 0.0, corner[1] + size / 2

    def drawback(tile: Tile) -> tuple[float, float]:
        spot = middle(tile)
        risk = -min(_steps(spot, cover) for cover in covers) if covers else _steps(spot, centre)
        return risk, distance(spot, muzzle)

    return min(square(corner, size), key=drawback)


def heading(unit: Entity, tick: int, match: Match) -> Tile:
    """Where a unit will most likely be at a later tick."""
    (x, _, z), motion = unit.position(tick), unit.motion
    if motion and match.tick <= motion.arrives < tick:
        stride = motion.arrives - motion.departs
        steps_more = (tick - motion.arrives) / stride if 0 < stride < _STRIDE else 0
        x, z = x + (x - motion.start[0]) * steps_more, z + (z - motion.start[2]) * steps_more
    return (int(x), int(z)) if (int(x), int(z)) in match.board else unit.tile


def stray(tile: Tile, scatter: int, gun: Entity, random: Stream, match: Match) -> Tile | None:
    """Where a miss lands. It spares the castles that it was not meant for."""
    meant, hit = match.entities.at(tile), blast(gun.definition, match)
    for _ in range(_STRAYS_TRIED):
        x, z = (value + random.integer(-scatter, scatter) for value in tile)
        struck = filter(None, (match.entities.at((x + dx, z + dz)) for dx, dz in hit))
        harmless = all(other is meant or Role.CASTLE not in other.roles for other in struck)
        if harmless and (x, z) != tile and (x, z) in match.board:
            return x, z
    return None


def ticks_until_loaded(seat: int, match: Match) -> int:
    """How long a seat with no gun ready should wait before it looks again."""
    now, waits = match.tick, []
    for gun in match.entities.owned_by(seat, Role.FIRES):
        ready = gun.ready_at
        waits.append(ready - now if ready > now else _GLANCE if gun.lacks is None else ticks(2))
    return min(waits) if waits else ticks(3)


def _steps(a: Point, b: Point) -> float:
    return max(abs(a[0] - b[0]), abs(a[2] - b[2]))
