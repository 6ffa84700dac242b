"""The behaviour `walker`: a unit that makes its way to something, and attacks it."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from pydantic import Field

from cannonade_base_effects.route import PASSABLE, Over, find_route, is_within
from cannonade_core.api import (
    SIDES,
    Behaviour,
    BuildingDef,
    Burst,
    Catalog,
    Cause,
    Entity,
    EntityDef,
    Event,
    Match,
    Objection,
    PhaseBegan,
    Role,
    Search,
    Targets,
    Text,
    Tile,
    ticks,
)
from cannonade_core.unstable import ActivityName, selection_in_words

_SECONDS_IDLE = 1.0
_PATIENCE = 0.5
# A route is kept this long before the walker looks for a better one, or a better goal.
_SECONDS_A_ROUTE = 4.0


@dataclass(slots=True)
class Arrived(Event):
    """A walker came within reach of its `goal`, which is None for a tile."""

    entity: int
    goal: int | None


class Walker(Behaviour):
    """Finds its way round buildings and water to the first thing in a selection, and attacks it.

    With no way round, it breaks through enemies' buildings. It fires its unit's weapon, if any.
    """

    hears = (PhaseBegan,)
    paced_by_budget = True

    to: Targets = Field(
        default=Targets(side="enemy", roles=("castle",)),
        description="Its goal. With no `around` or `radius` it looks over the whole board.",
    )
    over: Over = Field(
        default="land", description="What it moves on. In the `air` it passes over buildings too."
    )
    speed: float = Field(default=1, ge=0, le=30, description="Tiles a second; at 0 it stands.")
    reach: int = Field(default=1, ge=1, le=64, description="How near it goes, in tiles.")
    damage: int = Field(default=0, ge=0, le=1_000_000, description="What each of its blows does.")
    reload: float = Field(default=1, ge=0.1, le=3600, description="Seconds between blows.")
    blocks: bool = Field(default=False, description="Whether nothing can be built where it is.")
    during: tuple[ActivityName, ...] = Field(
        default=("battle",),
        min_length=1,
        description="The activities in which it moves and fights.",
    )

    class State(Behaviour.State):
        goal: int | None = None
        place: Tile | None = None
        route: list[Tile] = []
        plan_until: int = 0
        rests_until: int = 0
        arrived: bool = False

    @cached_property
    def roles(self) -> Collection[str]:  # type: ignore[override]
        return (Role.BLOCKS,) if self.blocks else ()

    def can_stand(self, tile: Tile, match: Match) -> bool:
        """Whether it could be on a tile, units aside."""
        board = match.board
        if tile not in board or board.terrain.item(tile) not in PASSABLE[self.over]:
            return False
        return self.over == "air" or not board.occupant.item(tile)

    def interrupt(self, entity: Entity, match: Match, until: int) -> None:
        """Drop the route of a unit that was moved, and plan anew at a tick."""
        state = self.state(entity)
        state.route, state.rests_until = [], max(state.rests_until, until)
        self.on_redefined(entity, match)

    def check(self, entry: Any, catalog: Catalog) -> Iterable[Objection]:
        if isinstance(entry, BuildingDef):
            yield Objection("", "only a unit can walk", "move the file to units/")
        if self.to.around == "other":
            hint = "select by side, tags or roles"
            yield Objection("to.around", "a walker has no other entity", hint, "never-runs")

    # Translators: about a unit, in the book. {goal} is such as "enemy castles".
    def book_lines(self, catalog: Catalog) -> Iterable[Text]:
        goal = selection_in_words(self.to, catalog)
        yield Text.plural(
            "It makes for {goal}, {n:g} tile a second.",
            "It makes for {goal}, {n:g} tiles a second.",
            n=self.speed,
            goal=goal,
        )
        if self.damage:
            yield Text(
                "It strikes for {damage} every {seconds:g} s.",
                damage=self.damage,
                seconds=self.reload,
            )
        if self.blocks:
            yield Text("Nothing can be built where it stands.")

    def on_attached(self, entity: Entity, match: Match) -> None:
        if entity.is_unit and match.phase.activity in self.during:
            self.wake_at(entity, match, self.state(entity).rests_until)

    def on_redefined(self, entity: Entity, match: Match) -> None:
        self.state(entity).plan_until = 0
        self.on_attached(entity, match)

    def on_event(self, entity: Entity, match: Match, event: Event) -> None:
        self.on_redefined(entity, match)

    def on_wake(self, entity: Entity, match: Match) -> None:
        state = self.state(entity)
        if match.phase.activity in self.during and state.rests_until <= match.tick:
            match.spend(1)
            seconds = self._act(entity, match) if match.working(entity) else _SECONDS_IDLE / 4
            state.rests_until = match.after(seconds)
        if entity.alive:
            self.on_attached(entity, match)

    def _act(self, entity: Entity, match: Match) -> float:
        """Strike or step once, and give the seconds that it takes."""
        state = self.state(entity)
        goal = match.entities.get(state.goal)
        is_gone = state.goal is not None and goal is None
        has_fled = not state.route and goal and goal.standing_on(match.tick) != state.place
        if state.plan_until <= match.tick or is_gone or has_fled:
            goal = self._plan(entity, match)
        if state.place is None:
            return _SECONDS_IDLE
        square = (goal.standing_on(match.tick), goal.size) if goal else (state.place, 1)
        if is_within(entity.tile, square, self._reach_for(goal, state.place, match)):
            if not state.arrived:
                state.arrived = True
                match.emit(Arrived(entity.id, state.goal))
            return self._strike(entity, goal, match)
        state.arrived = False
        if not state.route or not self.speed:
            state.plan_until = min(state.plan_until, match.after(_SECONDS_IDLE))
            if goal is not None and match.is_enemy(entity.owner, goal):
                match.fire(entity, goal.centre)
            return _SECONDS_IDLE
        return self._step(entity, match)

    def _plan(self, entity: Entity, match: Match) -> Entity | None:
        state, search = self.state(entity), Search(Cause.of(entity, match), match)
        goal: Entity | None = None
        place: Tile | None
        if self.to.tiles is None and not (self.to.zone and self.to == Targets(zone=self.to.zone)):
            goal = next((e for e in search.entities(self.to, "board") if e is not entity), None)
            place = goal.standing_on(match.tick) if goal else None
        elif state.place is not None and not state.arrived and self.to.pick == "random":
            place = state.place
        else:
            place = next(search.tiles(self.to, "board"), None)
        if (goal.id if goal else place) != (state.goal or state.place):
            state.arrived = False
        state.goal, state.place, state.route = goal.id if goal else None, place, []
        is_settled = place is not None and not (goal and goal.is_unit)
        state.plan_until = match.after(_SECONDS_A_ROUTE if is_settled else _SECONDS_IDLE)
        if place is not None and self.speed:
            square, reach = (place, goal.size if goal else 1), self._reach_for(goal, place, match)
            state.route = find_route(
                match, entity, square, reach, self.over, self._is_armed(entity)
            )
        return goal

    def _reach_for(self, goal: Entity | None, place: Tile, match: Match) -> int:
        """It goes onto a tile that it can stand on, unless it has a longer reach."""
        is_open = goal is None and self.can_stand(place, match)
        return 0 if is_open and self.reach == 1 else self.reach

    def _step(self, entity: Entity, match: Match) -> float:
        state = self.state(entity)
        step = state.route[0]
        building = None if self.over == "air" else match.entities.at(step)
        if self._can_harm(entity, building, match):
            return self._strike(entity, building, match)
        if not self._is_open(entity, step, match):
            in_the_way = [e for e in match.within(step, 1, 1) if e.tile == step and e.is_unit]
            foe = next((e for e in in_the_way if self._can_harm(entity, e, match)), None)
            if foe is not None:
                return self._strike(entity, foe, match)
            x, z = entity.tile
            aside = [(x + dx, z + dz) for dx, dz in SIDES]
            aside = [tile for tile in aside if self._is_open(entity, tile, match)]
            chance = match.random("base_effects/walker")
            # Behind a friend it mostly waits, since the friend will most likely move on.
            if in_the_way and (not aside or chance.random() < _PATIENCE):
                match.spend(2)
                return _SECONDS_IDLE / 3
            state.plan_until = 0
            if not in_the_way:
                return _SECONDS_IDLE / 4
            step = chance.choice(aside)
        state.route = state.route[1:]
        match.move(entity, step, match.tick + max(1, ticks(1 / max(self.speed, 0.001))))
        return 1 / max(self.speed, 0.001)

    def _is_open(self, entity: Entity, tile: Tile, match: Match) -> bool:
        if not self.can_stand(tile, match):
            return False
        return not any(e.tile == tile and e.is_unit for e in match.within(tile, 1, 1))

    def _is_armed(self, entity: Entity) -> bool:
        return bool(self.damage) or Role.FIRES in entity.roles

    def _can_harm(self, entity: Entity, other: Entity | None, match: Match) -> bool:
        if other is None or not self._is_armed(entity):
            return False
        return match.is_enemy(entity.owner, other) and Role.IMMUNE not in other.roles

    def _strike(self, entity: Entity, victim: Entity | None, match: Match) -> float:
        if victim is None or (
            victim.owner is not None and not match.is_enemy(entity.owner, victim)
        ):
            return _SECONDS_IDLE
        match.fire(entity, victim.centre)
        if self.damage:
            match.emit(Burst(victim.position(match.tick, 0.4), "dust", 0.4))
            origin = entity.position(match.tick)
            match.damage(
                victim, self.damage, attacker=entity.owner, origin=origin, source=entity.id
            )
        return self.reload


def walker_of(unit: EntityDef) -> Walker | None:
    """A unit's walker, if it has one."""
    return next((b for b in unit.behaviours.values() if isinstance(b, Walker)), None)
