"""The battle: what to shoot at."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from cannonade_bots.base import RingBot
from cannonade_bots.phases.aiming import aim_at, stray, ticks_until_loaded
from cannonade_bots.phases.designs import does_harm, shot_rate, slowdown, weapons
from cannonade_bots.phases.strategic_targets import breaches_for_castles, rocks_in_the_way
from cannonade_bots.planner.breach import hits_to_destroy
from cannonade_bots.planner.holdings import held_castles, walls_decide
from cannonade_core.api import (
    NOBODY,
    TICKS_PER_SECOND,
    Command,
    Entity,
    Match,
    Point,
    Role,
    Terrain,
    Tile,
    distance,
    middle,
    ticks,
)
from cannonade_core.unstable import BitGrid

# Shots in a row that defences stop, before it tries another target.
_THWARTED = 2
_LONGEST_OUTLOOK = 30.0
# The shots a second that it expects of an enemy at most, and those that a hit on a gun must save.
_BUSIEST_FIRE, _SHOTS_SAVED = 3.5, 1.8
_MOST_HITS = 20


class BattleTurn:
    """One turn of a bot in battle."""

    def __init__(self, bot: RingBot, seat: int, match: Match) -> None:
        self.bot, self.seat, self.match = bot, seat, match
        self.state, self.random = bot.state(seat, match), bot.random(seat, match)
        team = match.seats[seat].team
        self.foes = [other.index for other in match.seats if other.team != team and not other.out]
        self.defences: list[Entity] = []

    @classmethod
    def take(cls, bot: RingBot, seat: int, match: Match) -> int:
        """Fire if a gun is ready, and give the ticks until the next turn."""
        gun = match.rules.gun_for(seat, match, None)
        if gun is None:
            return ticks_until_loaded(seat, match)
        cls(bot, seat, match).shoot(gun)
        return ticks(bot.fire_interval)

    def shoot(self, gun: Entity) -> None:
        """Fire at the best target that can be hit, with the gun that is next to fire."""
        match, state = self.match, self.state
        if state.strategic_targets is None:
            state.walls_decide = walls_decide(match)
            state.strategic_targets = (
                [wall.id for wall in self.strategic_targets()] if state.built else []
            )
        self._watch_defences()
        for group in self.groups(gun):
            if group and self._is_done_after(self.pick(group, gun), gun):
                return
            # Only now that one was out of range is it worth measuring them all.
            near = group and self.in_range(group, gun)
            if near and self._is_done_after(self.pick(near, gun), gun):
                return

    def _is_done_after(self, target: Entity, gun: Entity) -> bool:
        """Try a shot at a target. The turn is over if it is fired, or none could be."""
        match, state = self.match, self.state
        tile = aim_at(target, gun, self.defences, match)
        if not self._fire(tile, gun):
            # Refused with a gun at hand: it is cease-fire.
            return match.rules.gun_for(self.seat, match, tile) is not None
        if state.planned_shots and state.planned_shots[-1] == target.id:
            state.planned_shots.pop()
        elif state.walls_decide and target.id in (aims := state.strategic_targets or []):
            aims.remove(target.id)
        if self.defences and match.shots:
            state.volley.append((max(match.shots), target.id, target.health))
        return True

    def strategic_targets(self) -> list[Entity]:
        """What it picks as a battle begins: guns to slow, and what is in its way to a castle."""
        seat, match = self.seat, self.match
        if self.state.walls_decide:
            return self.guns_to_slow() + breaches_for_castles(seat, match, self.foes)
        return breaches_for_castles(seat, match, self.foes) + rocks_in_the_way(
            self.held(seat), match, self.foes
        )

    def groups(self, gun: Entity) -> Iterator[list[Entity]]:
        """The kinds of target, most wanted first."""
        targets = self.bot.targets
        if targets in ("auto", "walls") and (units := self.match.entities.units()):
            yield self.hostile([unit for unit in units if unit.owner is None])
        if targets == "auto":
            if self.state.walls_decide:
                yield self.strategic_targets_left()[:1] if self.state.strategic_targets else []
            elif does_harm(gun.definition, self.match):
                for group in self.priorities(gun):
                    yield self.unthwarted(group) if self.state.thwarted else group
                self.state.thwarted = {}
        elif targets == "random":
            yield self.hostile(self.match.entities)
        elif targets != "walls":
            role = {"guns": Role.FIRES, "castles": Role.CASTLE, "supply": Role.SUPPLIES}[targets]
            yield self.enemies(role)
        yield self.next_wall(gun)
        yield self.enemies(Role.SEALS)
        yield self.hostile(self.match.entities)

    def priorities(self, gun: Entity) -> Iterator[list[Entity]]:
        """What `auto` shoots at before walls."""
        yield self.enemies(Role.FIRES) + self.defences
        if self.defences:
            yield self.enemies(Role.SUPPLIES)
        yield self.strategic_targets_left()
        yield self.castles()

    def pick(self, group: list[Entity], gun: Entity) -> Entity:
        """The weakest, and of equals one at random."""
        if len(group) == 1:
            return group[0]
        if self.bot.targets == "random":
            return self.random.choice(group)
        weakest = group[:1]
        for entity in group[1:]:
            if entity.health < weakest[0].health:
                weakest = [entity]
            elif entity.health == weakest[0].health:
                weakest.append(entity)
        return self.random.choice(weakest)

    @property
    def seconds_left(self) -> float:
        """How much longer the battle lasts, as far as it looks ahead."""
        ends = self.match.phase.ends
        if ends is None:
            return _LONGEST_OUTLOOK
        return min(_LONGEST_OUTLOOK, (ends - self.match.tick) / TICKS_PER_SECOND)

    def guns_to_slow(self) -> list[Entity]:
        """The enemy guns in turn, for as long as one more hit saves more shots than it costs.

        An enemy with more guns than anyone can keep firing would not miss them.
        """
        rates = {gun: shot_rate(gun.definition) for gun in self.enemies(Role.FIRES)}
        seconds, hits = self.seconds_left, list[Entity]()
        while rates and sum(rates.values()) <= _BUSIEST_FIRE:
            gun = max(rates, key=rates.__getitem__)
            lost = rates[gun] * (1 - 1 / slowdown(gun.definition))
            if lost * seconds <= _SHOTS_SAVED:
                break
            hits.append(gun)
            rates[gun] -= lost
            seconds -= self.bot.fire_interval
        return hits

    def strategic_targets_left(self) -> list[Entity]:
        """The strategic targets that still stand, and at which nothing is flying."""
        if not self.state.strategic_targets:
            return []
        found = filter(None, map(self.match.entities.get, self.state.strategic_targets))
        aimed_at = {shot.target for shot in self.match.shots.values()}
        return [entity for entity in found if not aimed_at.intersection(entity.tiles)]

    def castles(self) -> list[Entity]:
        """The enemy castles, but for those on its own ground, which the next check will give it."""
        castles = self.enemies(Role.CASTLE)
        if not self.state.strategic_targets:
            return castles
        ground = self.match.ground()
        return [c for c in castles if ground.item(c.centre) != self.seat] or castles

    def next_wall(self, gun: Entity) -> list[Entity]:
        """The wall that is next in its plan, if any. The plan is renewed when it runs out."""
        planned, entities = self.state.planned_shots, self.match.entities
        while planned:
            wall = entities.get(planned[-1])
            if wall and wall.owner in self.foes and not self.doomed(wall):
                return [wall]
            planned.pop()
        damage = max([0, *(power.damage for power in weapons(gun.definition))])
        walls = self.walls_to_breach(gun)
        for wall in reversed(walls):
            planned += [wall.id] * min(_MOST_HITS, hits_to_destroy(wall, damage or wall.health))
        return walls[:1]

    def walls_to_breach(self, gun: Entity) -> list[Entity]:
        """The enemy walls between held ground and open land, in the order to shoot them."""
        board, grid = self.match.board, BitGrid.of(self.match.board.shape)
        held = grid.pack(self.match.ground() != NOBODY)
        land = grid.pack((board.occupant == 0) & (board.terrain == Terrain.LAND)) & ~held
        facing = grid.unpack(grid.grown(held) & grid.grown(land)) & (board.walls != NOBODY)
        walls = self.hostile(
            filter(None, map(self.match.entities.get, board.occupant[facing].tolist()))
        )
        return self.random.shuffled(walls or self.enemies(Role.SEALS))

    def doomed(self, entity: Entity) -> bool:
        """Whether it knows that the shells in the air will destroy something."""
        return False

    def held(self, seat: int) -> list[Entity]:
        """The castles that a seat stands to lose."""
        return held_castles(seat, self.match, self.state.castles)

    def enemies(self, role: str) -> list[Entity]:
        """What has a role, is hostile and can be harmed."""
        return self.hostile(self.match.entities.with_role(role))

    def hostile(self, entities: Iterable[Entity]) -> list[Entity]:
        """Those that are a living enemy's, or at large, and can be harmed."""
        foes, found = self.foes, []
        for entity in entities:
            is_hostile = _at_large(entity) if entity.owner is None else entity.owner in foes
            if is_hostile and not entity.definition.traits.is_immune:
                found.append(entity)
        return found

    def unthwarted(self, entities: list[Entity]) -> list[Entity]:
        """Those at which its last shots were not all stopped."""
        stopped = self.state.thwarted
        return [e for e in entities if stopped.get(e.id, 0) < _THWARTED]

    def in_range(self, entities: list[Entity], gun: Entity) -> list[Entity]:
        """Those that one of its loaded guns can hit."""
        spots = (
            (entity, middle(aim_at(entity, gun, self.defences, self.match))) for entity in entities
        )
        return [
            entity
            for entity, spot in spots
            if any(least <= distance(muzzle, spot) <= most for muzzle, least, most in self._ranges)
        ]

    @cached_property
    def _ranges(self) -> list[tuple[Point, float, float]]:
        match = self.match
        return [
            (gun.position(match.tick), power.min_range, power.max_range)
            for gun in match.entities.owned_by(self.seat, Role.FIRES)
            if match.can_fire(gun)
            for power in weapons(gun.definition)
        ]

    def _watch_defences(self) -> None:
        """Count, for each target, the shots in a row that left it unharmed."""
        match, state = self.match, self.state
        if defences := match.entities.with_role(Role.DEFENDS):
            self.defences = [d for d in self.hostile(defences) if d.lacks is None]
        if not self.defences:
            if state.thwarted or state.volley:
                state.thwarted, state.volley = {}, []
            return
        flying = []
        for shot, number, health in state.volley:
            if shot in match.shots:
                flying.append((shot, number, health))
            elif target := match.entities.get(number):
                unharmed = target.health >= health
                state.thwarted[number] = state.thwarted.get(number, 0) + 1 if unharmed else 0
        if len(flying) < len(state.volley):
            state.volley = flying

    def _fire(self, tile: Tile, gun: Entity) -> bool:
        bot, match = self.bot, self.match
        if bot.accuracy < 1 and self.random.random() >= bot.accuracy:
            miss = stray(tile, bot.scatter, gun, self.random, match)
            if miss and match.command(Command(self.seat, "fire", miss)) is None:
                return True
        return match.command(Command(self.seat, "fire", tile)) is None


def _at_large(entity: Entity) -> bool:
    """Whether something that nobody owns is more than scenery."""
    return entity.is_unit or Role.FIRES in entity.roles
