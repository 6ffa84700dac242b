"""Classic's cannon, which has one ball in the air at a time, and its plus-shaped blast."""

from collections.abc import Iterable, Iterator
from math import ceil

from pydantic import Field

from cannonade_core.api import (
    SIDES,
    TICKS_PER_SECOND,
    Aim,
    Arc,
    Catalog,
    Entity,
    Firepower,
    Mark,
    Match,
    ProjectileDef,
    ProjectileId,
    ProjectileKind,
    Recoil,
    Ring,
    Sound,
    SoundId,
    Text,
    Tile,
    Weapon,
    distance,
    middle,
)

# Longer than the diagonal of the largest board.
_ANY_RANGE = 1000.0
_USUAL_RANGE = 20


class Bombard(Weapon):
    """Fires at any range, and is ready again the moment its ball lands."""

    needs_parts = ("barrel",)

    projectile: ProjectileId = Field(default="ball", description="What it fires.")
    damage: int = Field(default=1, ge=0, le=1_000_000, description="To all that a blast touches.")
    flight_seconds: float = Field(default=1, ge=0, le=60, description="The least time in the air.")
    tile_seconds: float = Field(default=0.1, ge=0, le=10, description="More time for each tile.")
    reload: float = Field(
        default=1,
        gt=0,
        le=100,
        description="The time between shots, in flights of its ball: at 1 it is ready on landing.",
    )
    steepness: float = Field(default=0.3, ge=0, le=4, description="The arc's height over its span.")
    sound: SoundId = Field(default="shot", description="When it fires.")

    class State(Weapon.State):
        ball: int = 0
        fired_at: int = 0
        target: Tile | None = None

    def book_lines(self, catalog: Catalog) -> Iterable[Text]:
        yield Text("A hit does {damage} damage, at any range.", damage=self.damage)
        if self.reload == 1:
            yield Text("It can fire again as soon as its ball lands.")
        else:
            yield Text("It reloads in {n:g} times the flight of its ball.", n=self.reload)

    def firepower(self) -> Firepower:
        usual_flight = self.flight_seconds + self.tile_seconds * _USUAL_RANGE
        return Firepower(self.damage, usual_flight * self.reload, 0, _ANY_RANGE, self.projectile)

    def loaded(self, entity: Entity, match: Match) -> bool:
        state = self.state(entity)
        return state.ready_at <= match.tick if state.ready_at else state.ball not in match.shots

    def fire(self, entity: Entity, match: Match, tile: Tile) -> None:
        at = entity.position(match.tick)
        span = distance(at, middle(tile))
        # The margin keeps a whole number that floats store a hair over from rounding up.
        flight = ceil((self.flight_seconds + self.tile_seconds * span) * TICKS_PER_SECOND - 1e-9)
        arc = Arc(flight, 1 + span * self.steepness)
        state = self.state(entity)
        state.ball = match.launch(self.projectile, entity, tile, self.damage, arc).id
        state.target = tile
        state.fired_at = match.tick
        state.ready_at = 0 if self.reload == 1 else match.tick + max(1, ceil(flight * self.reload))
        match.emit(Recoil(entity.id))
        match.emit(Sound(self.sound, at))

    def show(self, entity: Entity, match: Match) -> Iterator[Mark]:
        state, (x, z) = self.state(entity), entity.tile
        yield Aim(entity.id, middle(state.target or (match.board.width - 1 - x, z)))
        if state.ready_at:
            if match.tick < state.ready_at:
                waited = (match.tick - state.fired_at) / (state.ready_at - state.fired_at)
                yield Ring(entity.id, waited, "warning")
        elif (ball := match.shots.get(state.ball)) is not None:
            flown = (match.tick - ball.departs) / (ball.arrives - ball.departs)
            yield Ring(entity.id, flown, "warning")


class Plus(ProjectileKind):
    """Hits its target and the tiles in line with it, as far out as the `splash_range`."""

    def blast(self, projectile: ProjectileDef) -> tuple[Tile, ...]:
        arms = range(1, projectile.splash_range + 1)
        return ((0, 0), *((x * out, z * out) for out in arms for x, z in SIDES))
