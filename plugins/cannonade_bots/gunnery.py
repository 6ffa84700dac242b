"""The battle: what to shoot at."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from cannonade_bots.designs import weapons
from cannonade_bots.goals import held_castles
from cannonade_bots.grids import grown
from cannonade_bots.manner import Manner
from cannonade_core.api import (
    NOBODY,
    Command,
    Entity,
    Match,
    Role,
    Terrain,
    Tile,
    Weapon,
    distance,
    middle,
    steps,
    ticks,
)

# Ticks between two looks at guns that do not say when they will be loaded.
_GLANCE = 6
_LEAD_SECONDS = 0.7


class Gunner:
    """One turn of a bot in battle."""

    def __init__(self, manner: Manner, seat: int, match: Match) -> None:
        self.manner, self.seat, self.match = manner, seat, match
        self.random = manner.random(seat, match)
        self.foes = {
            other.index
            for other in match.seats
            if not other.out and match.hostile(seat, other.index)
        }

    def act(self) -> int:
        """Fire if it can, and give the ticks until the next turn."""
        gun = self.match.rules.gun_for(self.seat, self.match, None)
        if gun is None:
            return self._until_loaded()
        for tile in self.aims(gun):
            if self._fire(tile):
                break
            if self.match.rules.gun_for(self.seat, self.match, tile) is not None:
                # Refused with a gun at hand: it is cease-fire.
                break
        return ticks(self.manner.fire_interval)

    def aims(self, gun: Entity) -> Iterator[Tile]:
        """The tiles to try, best first, for the gun that is next to fire."""
        for group in self._groups():
            if not group:
                continue
            yield self.tile_of(self._pick(group))
            # Only now that one was out of range is it worth measuring them all.
            if near := self.in_range(group):
                yield self.tile_of(self._pick(near))

    def _groups(self) -> Iterator[list[Entity]]:
        targets = self.manner.targets
        if targets == "random":
            yield self.hostile(self.match.entities)
        if targets in ("auto", "guns") and not (targets == "auto" and self.walls_decide):
            guns = self.enemies(Role.FIRES)
            yield _weakest(guns + self.enemies(Role.DEFENDS) if targets == "auto" else guns)
            yield guns
        if targets == "auto":
            yield self.rocks()
        if targets in ("auto", "castles"):
            castles = self.enemies(Role.CASTLE)
            yield _weakest(castles)
            yield castles
        if targets == "supply":
            yield _weakest(self.enemies(Role.SUPPLIES))
        yield self.walls()
        yield self.enemies(Role.SEALS)
        yield self.hostile(self.match.entities)

    @property
    def walls_decide(self) -> bool:
        """Whether no castle can be shot down, so that an enemy is only beaten through its walls."""
        castles = self.match.entities.with_role(Role.CASTLE)
        return bool(self.foes and castles) and all(Role.IMMUNE in c.roles for c in castles)

    def walls(self) -> list[Entity]:
        """The enemy walls that stand between an enemy's ground and open land."""
        board, ground = self.match.board, self.match.ground()
        land = (ground == NOBODY) & (board.occupant == 0) & (board.terrain == Terrain.LAND)
        facing = board.occupant[(board.walls != NOBODY) & grown(ground != NOBODY) & grown(land)]
        return self.hostile(filter(None, map(self.match.entities.get, facing.tolist())))

    def enemies(self, role: str) -> list[Entity]:
        """What has a role, is hostile and can be harmed."""
        return self.hostile(self.match.entities.with_role(role))

    def hostile(self, entities: Iterable[Entity]) -> list[Entity]:
        """Those that are a living enemy's, or nobody's and armed, and can be harmed."""
        foes = self.foes
        return [
            entity
            for entity in entities
            if (entity.owner in foes or (entity.owner is None and Role.FIRES in entity.roles))
            and Role.IMMUNE not in entity.roles
        ]

    def rocks(self) -> list[Entity]:
        """What can be shot away between it and a free castle, unless an enemy gains as much."""
        match = self.match
        castles = match.entities.with_role(Role.CASTLE)
        free = [castle.centre for castle in castles if castle.owner is None]
        homes = [castle.centre for castle in held_castles(self.seat, match)] if free else []
        if not homes:
            return []
        theirs = [castle.centre for castle in castles if castle.owner in self.foes]
        routes = sorted((steps(home, castle), home, castle) for castle in free for home in homes)
        wanted = {castle: home for _, home, castle in reversed(routes[: 3 * len(homes)])}
        return [
            rock
            for rock in match.entities.owned_by(None)
            if not (rock.roles or rock.is_unit)
            and any(_between(rock.tile, home, castle) for castle, home in wanted.items())
            and _nearest(rock.tile, homes) < _nearest(rock.tile, theirs)
        ]

    def in_range(self, entities: list[Entity]) -> list[Entity]:
        """Those that one of its loaded guns can hit."""
        return [
            entity
            for entity in entities
            if any(
                least <= distance(muzzle, middle(entity.centre)) <= most
                for muzzle, least, most in self._ranges
            )
        ]

    def tile_of(self, entity: Entity) -> Tile:
        """Where to aim at something: for a unit, where it will be."""
        if not entity.is_unit:
            return entity.centre
        x, _, z = entity.position(self.match.after(_LEAD_SECONDS))
        return int(x), int(z)

    @cached_property
    def _ranges(self) -> list[tuple[tuple[float, float, float], float, float]]:
        match = self.match
        return [
            (gun.position(match.tick), power.min_range, power.max_range)
            for gun in match.entities.owned_by(self.seat, Role.FIRES)
            if match.can_fire(gun)
            for power in weapons(gun.definition)
        ]

    def _pick(self, group: list[Entity]) -> Entity:
        return self.random.choice(group)

    def _fire(self, tile: Tile) -> bool:
        manner, match = self.manner, self.match
        if manner.accuracy < 1 and self.random.random() >= manner.accuracy:
            stray = tile
            while stray == tile:
                stray = self._jolted(tile[0]), self._jolted(tile[1])
            if stray in match.board and match.command(Command(self.seat, "fire", stray)) is None:
                return True
        return match.command(Command(self.seat, "fire", tile)) is None

    def _jolted(self, value: int) -> int:
        return value + self.random.integer(-self.manner.scatter, self.manner.scatter)

    def _until_loaded(self) -> int:
        now, waits = self.match.tick, []
        for gun in self.match.entities.owned_by(self.seat, Role.FIRES):
            weapon = gun.behaviour(Weapon)
            ready = max(gun.stunned_until, weapon.state(gun).ready_at if weapon else 0)
            waits.append(ready - now if ready > now else _GLANCE)
        return min(waits, default=ticks(3))


def _weakest(entities: list[Entity]) -> list[Entity]:
    least = min([entity.health for entity in entities], default=0)
    return [entity for entity in entities if entity.health == least]


def _nearest(tile: Tile, others: list[Tile]) -> float:
    return min((steps(tile, other) for other in others), default=float("inf"))


def _between(tile: Tile, start: Tile, end: Tile) -> bool:
    """Whether going by a tile makes the way longer by no more than a step."""
    a, b, c = middle(start), middle(tile), middle(end)
    return distance(a, b) + distance(b, c) <= distance(a, c) + 1
