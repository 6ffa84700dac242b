"""The warlord in battle: it counts its shells in the air, and prices each target by the shot."""

from collections.abc import Iterator
from functools import cached_property
from math import ceil

import numpy as np

from cannonade_bots.phases.battle_phase import BattleTurn
from cannonade_bots.phases.designs import damage_rate, weapons
from cannonade_bots.phases.strategic_targets import walls_round
from cannonade_bots.planner.breach import hits_to_destroy
from cannonade_bots.planner.grids import Counts, mask_of
from cannonade_bots.planner.holdings import held_castles, own_buildings
from cannonade_bots.planner.rings import cheapest_ring
from cannonade_bots.planner.survey import Survey
from cannonade_core.api import (
    TICKS_PER_SECOND,
    Entity,
    Firepower,
    Mask,
    Match,
    ProjectileDef,
    Role,
    Terrain,
    Tile,
    grown,
    regions,
    square,
    steps,
    tiles_of,
)

_LONGEST_OUTLOOK = 30.0
# The damage a second that a defence is taken to be worth.
_DEFENCE_RATE = 10.0
_SALLY_HOLES, _SALLY_SPACING = 5, 5


class WarlordBattleTurn(BattleTurn):
    """One turn of a warlord in battle."""

    def strategic_targets(self) -> list[Entity]:
        """The knight's, and a way out of any ring that an enemy has closed round its castles."""
        return super().strategic_targets() + [
            wall for foe in self.foes for wall in self._sally(foe)
        ]

    def _sally(self, foe: int) -> list[Entity]:
        """Holes in a besieger's ring: more than it can mend before the castle's own is closed."""
        match, survey = self.match, Survey.of(foe, self.match)
        caught = [c for c in held_castles(self.seat, match) if not survey.outside.item(c.centre)]
        holes = walls_round(foe, caught[0], match) if caught else []
        if holes:
            closed = ~survey.blockers & ~survey.outside
            inner = _beside_rooms_of([caught[0].centre], closed, survey.diagonal)
            for tile in tiles_of(survey.blockers & survey.exposed & inner):
                wall = match.entities.at(tile)
                apart = all(steps(tile, hole.tile) >= _SALLY_SPACING for hole in holes)
                if wall and apart and len(holes) < _SALLY_HOLES:
                    holes.append(wall)
        return holes

    def priorities(self, gun: Entity) -> Iterator[list[Entity]]:
        walls = [wall for wall in self.strategic_targets_left() if Role.SEALS in wall.roles]
        armed = self.enemies(Role.FIRES) + self.enemies(Role.DEFENDS) + self.enemies(Role.SUPPLIES)
        yield armed + walls + self.castles()
        yield self.strategic_targets_left()

    def groups(self, gun: Entity) -> Iterator[list[Entity]]:
        for group in super().groups(gun):
            yield [entity for entity in group if self._health_left(entity) > 0]

    def pick(self, group: list[Entity], gun: Entity) -> Entity:
        if self.bot.targets == "random":
            return super().pick(group, gun)
        damage = max([1, *(power.damage for power in weapons(gun.definition))])
        worths = [self._worth(entity, damage) for entity in group]
        best = max(worths)
        return self.random.choice([e for e, w in zip(group, worths, strict=True) if w == best])

    def _worth(self, entity: Entity, damage: int) -> float:
        """What one shot at something gains, in points of damage to a castle."""
        left = self._health_left(entity)
        shots = ceil(left / damage)
        if Role.CASTLE in entity.roles:
            # Of two castles the weaker, and above all a blow that ends the match.
            last = len(self.match.entities.owned_by(entity.owner, Role.CASTLE)) == 1
            return min(left, damage) * (1 + (8 if last else 1) / shots) + 1 / left
        if entity.id in (self.state.strategic_targets or ()):
            # A castle won or saved: before any blow at one but the last, and after the gun duel.
            return 2.5 * damage
        slowdown = _slowdown(entity)
        share = max(1 / shots, 1 - 1 / slowdown)
        return self._threat(entity) * share * self._seconds_left + 1 / left

    def _threat(self, entity: Entity) -> float:
        """The damage a second that its owner would lose with it."""
        definition = entity.definition
        threat = damage_rate(definition) + _DEFENCE_RATE * (Role.DEFENDS in entity.roles)
        for _ in range(min(20, entity.hits + len(self._incoming.get(entity.id, ())))):
            threat /= _slowdown(entity)
        for resource, amount in definition.produces.items():
            short = amount - self.match.spare(entity.owner).get(resource, 0)
            fed = [] if entity.owner is None else own_buildings(entity.owner, self.match)
            # The youngest are the first to go short.
            for consumer in reversed(fed):
                need = consumer.definition.consumes.get(resource, 0)
                if short > 0 and need and not consumer.lacks and not consumer.definition.produces:
                    short -= need
                    threat += self._threat(consumer) * (self._health_left(consumer) > 0)
        return 0.0 if entity.lacks else threat

    @cached_property
    def _seconds_left(self) -> float:
        ends = self.match.phase.ends
        if ends is None:
            return _LONGEST_OUTLOOK
        return min(_LONGEST_OUTLOOK, (ends - self.match.tick) / TICKS_PER_SECOND)

    @cached_property
    def _incoming(self) -> dict[int, list[int]]:
        """The blows that are in the air toward each entity, whoever fired them."""
        match, blows = self.match, dict[int, list[int]]()
        for shot in match.shots.values():
            (x, z), kind = shot.target, shot.definition
            struck = set[int]()
            for dx, dz in kind.flight.blast(kind):
                tile = x + dx, z + dz
                heading = (unit for unit in match.entities.units() if self.tile_of(unit) == tile)
                if victim := next(heading, None) or match.entities.at(tile):
                    struck.add(victim.id)
            for number in sorted(struck):
                blows.setdefault(number, []).append(shot.damage)
        return blows

    def _health_left(self, entity: Entity) -> int:
        return entity.health - sum(self._incoming.get(entity.id, [])[entity.storeys :])

    def walls(self, gun: Entity) -> list[Entity]:
        """The walls at which a shot adds most to the price of the enemy's cheapest repair."""
        match = self.match
        foe = max(self.foes, key=lambda foe: len(held_castles(foe, match)), default=None)
        if foe is None:
            return []
        worth = self._repair_bill(foe, gun)
        if not worth.any():
            return super().walls(gun)
        best = tiles_of(worth == worth.max())
        return list(filter(None, map(match.entities.at, best)))

    def _repair_bill(self, foe: int, gun: Entity) -> Counts:
        match, shape = self.match, self.match.board.shape
        doomed = filter(None, map(match.entities.get, self._incoming))
        gone = [e.tile for e in doomed if Role.SEALS in e.roles and self._health_left(e) <= 0]
        survey = Survey.of(foe, match).without_walls(gone)
        castles = [tile for castle in held_castles(foe, match) for tile in castle.tiles]
        gaps = cheapest_ring(survey, castles) or []
        mended = survey.with_walls(gaps)
        walls = (match.board.walls == foe) & survey.blockers
        closed = ~walls & ~mended.outside & (match.board.terrain == Terrain.LAND)
        bearing = walls & mended.exposed & _beside_rooms_of(castles, closed, survey.diagonal)
        power = next(iter(weapons(gun.definition)), Firepower(0, 0, 0, 0))
        hole = np.zeros(shape, np.int32)
        for tile in tiles_of(bearing):
            if wall := match.entities.at(tile):
                hole[tile] = 40 // hits_to_destroy(wall, power.damage or wall.health)
        bill = _under_blast(hole, _blast(power.projectile, match))
        # A hole of its own takes a piece of its own, and a cramped one waits for the right piece.
        apart = ~grown(grown(mask_of(shape, gaps)))
        cramped = 9 - _under_blast(survey.free.astype(np.int32), tuple(square((-1, -1), 3)))
        total: Counts = (bill + 50 * apart + 4 * cramped) * (hole > 0)
        return total


def _slowdown(entity: Entity) -> float:
    """What a hit multiplies a gun's reload by."""
    return max([1.0, *(power.slowdown for power in weapons(entity.definition))])


def _blast(projectile: str | None, match: Match) -> tuple[Tile, ...]:
    kind = match.catalog.of(ProjectileDef).get(projectile or "")
    return ((0, 0),) if kind is None else kind.flight.blast(kind) or ((0, 0),)


def _beside_rooms_of(tiles: list[Tile], closed: Mask, diagonal: bool) -> Mask:
    """The tiles that touch the rooms of closed ground in which these tiles lie."""
    labels = regions(closed, diagonal=diagonal)
    rooms = np.isin(labels, [labels.item(tile) for tile in tiles]) & closed
    return grown(rooms, diagonal=diagonal)


def _under_blast(grid: Counts, blast: tuple[Tile, ...]) -> Counts:
    """For each tile, the sum of the grid over a blast centred there."""
    reach = max(max(abs(dx), abs(dz)) for dx, dz in blast)
    padded, total = np.pad(grid, reach), np.zeros_like(grid)
    for dx, dz in blast:
        total += padded[reach + dx :, reach + dz :][: grid.shape[0], : grid.shape[1]]
    return total
