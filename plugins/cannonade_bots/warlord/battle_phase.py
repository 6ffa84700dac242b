"""The warlord in battle: it counts its shells in the air, and prices each target by the shot."""

from collections.abc import Iterator
from functools import cached_property, reduce
from math import ceil
from operator import or_

from cannonade_bots.phases.aiming import heading
from cannonade_bots.phases.battle_phase import BattleTurn
from cannonade_bots.phases.designs import blast, damage_rate, slowdown, weapons
from cannonade_bots.phases.strategic_targets import walls_round
from cannonade_bots.planner.breach import hits_to_destroy
from cannonade_bots.planner.holdings import own_buildings
from cannonade_bots.planner.rings import MENDING_RADIUS, find_ring
from cannonade_bots.planner.survey import BitSurvey
from cannonade_core.api import (
    Entity,
    Role,
    Terrain,
    Tile,
    square,
    steps,
)

# The damage a second that a defence is taken to be worth.
_DEFENCE_RATE = 10.0
# And a unit without a gun, which is on its way to do something worse.
_INVADER_RATE = 12.0
_SALLY_HOLES, _SALLY_SPACING = 5, 5
# The holes that it plans at once, and what one is worth more if no piece can mend it with another.
_HOLES_PLANNED, _APART = 4, 50


class WarlordBattleTurn(BattleTurn):
    """One turn of a warlord in battle."""

    def strategic_targets(self) -> list[Entity]:
        """The knight's, and a way out of any ring that an enemy has closed round its castles."""
        return super().strategic_targets() + [
            wall for foe in self.foes for wall in self._sally(foe)
        ]

    def _sally(self, foe: int) -> list[Entity]:
        """Holes in a besieger's ring: more than it can mend before the castle's own is closed."""
        match, survey = self.match, BitSurvey.of(foe, self.match)
        grid = survey.grid
        caught = [c for c in self.held(self.seat) if not grid.has(survey.outside, c.centre)]
        holes = walls_round(foe, caught[0], match) if caught else []
        if holes:
            closed = grid.full ^ survey.blockers ^ survey.outside
            inner = _beside_rooms_of(grid.bits([caught[0].centre]), closed, survey)
            for tile in grid.tiles(survey.blockers & survey.exposed & inner):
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
            yield [entity for entity in group if not self.doomed(entity)]

    def pick(self, group: list[Entity], gun: Entity) -> Entity:
        if self.bot.targets == "random" or len(group) == 1:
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
        share = max(1 / shots, 1 - 1 / slowdown(entity.definition))
        return self._threat(entity) * share * self.seconds_left + 1 / left

    def _threat(self, entity: Entity) -> float:
        """The damage a second that its owner would lose with it."""
        definition = entity.definition
        threat = damage_rate(definition, self.match) + _DEFENCE_RATE * (
            Role.DEFENDS in entity.roles
        )
        if entity.is_unit and Role.FIRES not in entity.roles:
            threat = _INVADER_RATE
        for _ in range(min(20, entity.hits + len(self._incoming.get(entity.id, ())))):
            threat /= slowdown(definition)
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
    def _incoming(self) -> dict[int, list[int]]:
        """The blows that are in the air toward each entity, whoever fired them."""
        match, blows = self.match, dict[int, list[int]]()
        units = match.entities.units()
        for shot in match.shots.values():
            (x, z), kind = shot.target, shot.definition
            struck = set[int]()
            for dx, dz in kind.flight.blast(kind):
                tile = x + dx, z + dz
                arriving = (unit for unit in units if heading(unit, shot.arrives, match) == tile)
                if victim := next(arriving, None) or match.entities.at(tile):
                    struck.add(victim.id)
            for number in sorted(struck):
                blows.setdefault(number, []).append(shot.damage)
        return blows

    def _health_left(self, entity: Entity) -> int:
        return entity.health - sum(self._incoming.get(entity.id, [])[entity.storeys :])

    def doomed(self, entity: Entity) -> bool:
        return self._health_left(entity) <= 0

    def walls_to_breach(self, gun: Entity) -> list[Entity]:
        """The walls at which a shot adds most to the price of the enemy's cheapest repair."""
        match = self.match
        foe = max(self.foes, key=lambda foe: len(self.held(foe)), default=None)
        if foe is None:
            return []
        worths, apart = self._hole_worths(foe, gun)
        tiles, holes = self.random.shuffled(worths), list[Tile]()
        while tiles and len(holes) < _HOLES_PLANNED:
            hole = max(tiles, key=lambda tile: worths[tile] + _APART * (tile in apart))
            holes.append(hole)
            apart.difference_update(square((hole[0] - 2, hole[1] - 2), 5))
            tiles = [tile for tile in tiles if steps(tile, hole) > 1]
        walls = list(filter(None, map(match.entities.at, holes)))
        return walls or [wall for wall in super().walls_to_breach(gun) if not self.doomed(wall)]

    def _hole_worths(self, foe: int, gun: Entity) -> tuple[dict[Tile, int], set[Tile]]:
        """The worth of a shot at each wall that a foe's castles need, and those far from a gap."""
        match, board, survey = self.match, self.match.board, BitSurvey.of(foe, self.match)
        grid, hit = survey.grid, filter(None, map(match.entities.get, self._incoming))
        gone = grid.bits(e.tile for e in hit if Role.SEALS in e.roles and self.doomed(e))
        survey = survey.without_walls(gone)
        castles = reduce(or_, map(survey.under, self.held(foe)), 0)
        gaps = find_ring(survey, castles, MENDING_RADIUS) or 0
        mended = survey.with_walls(gaps)
        walls = grid.pack(board.walls == foe) & survey.blockers
        closed = grid.pack(board.terrain == Terrain.LAND) & ~(walls | mended.outside)
        bearing = walls & mended.exposed & _beside_rooms_of(castles, closed, survey)
        damage = max([0, *(power.damage for power in weapons(gun.definition))])
        broken = {
            tile: 40 // hits_to_destroy(wall, damage or wall.health)
            for tile in grid.tiles(bearing)
            if (wall := match.entities.at(tile))
        }
        offsets, worths = blast(gun.definition, match), {}
        for x, z in filter(broken.get, broken):
            # A cramped hole waits for the right piece.
            cramped = 9 - (survey.free & grid.square((x - 1, z - 1), 3)).bit_count()
            worths[x, z] = 4 * cramped + sum(
                [broken.get((x + dx, z + dz), 0) for dx, dz in offsets]
            )
        return worths, set(grid.tiles(bearing & ~grid.grown(grid.grown(gaps))))


def _beside_rooms_of(tiles: int, closed: int, survey: BitSurvey) -> int:
    """The tiles that touch the rooms of closed ground in which these tiles lie."""
    rooms = survey.grid.flood(tiles, closed, diagonal=survey.diagonal)
    return survey.grid.grown(rooms, diagonal=survey.diagonal)
