"""How a ship sails and fights."""

from collections.abc import Iterable

from pydantic import Field

from cannonade_core.api import (
    SIDES,
    Activity,
    Behaviour,
    Catalog,
    Entity,
    EntityDef,
    Event,
    Match,
    Objection,
    PhaseBegan,
    Role,
    Stream,
    Terrain,
    UnitDef,
    ticks,
)


class Raider(Behaviour):
    """In battle, wanders over the water and fires its unit's weapon at hostile walls."""

    hears = (PhaseBegan,)

    sail_time: float = Field(default=2.5, gt=0, le=3600, description="Seconds to sail a tile.")
    min_pause: float = Field(default=0.5, ge=0, le=3600, description="Its shortest rest after one.")
    max_pause: float = Field(default=2, ge=0, le=3600, description="Its longest.")
    fire_chance: float = Field(
        default=0.6, ge=0, le=1, description="How often it fires before it sails, if loaded."
    )

    def check(self, entry: EntityDef, catalog: Catalog) -> Iterable[Objection]:
        if not isinstance(entry, UnitDef):
            yield Objection("", "only a unit can sail", "move the file to units/")

    def on_attached(self, entity: Entity, match: Match) -> None:
        self._rest(entity, match, match.tick)

    def on_event(self, entity: Entity, match: Match, event: Event) -> None:
        self._rest(entity, match, match.tick)

    def on_wake(self, entity: Entity, match: Match) -> None:
        chance = _chance(match)
        if match.can_fire(entity) and chance.random() < self.fire_chance:
            walls = [
                wall
                for wall in match.entities.with_role(Role.SEALS)
                if match.hostile(entity.owner, wall.owner) and match.can_fire(entity, wall.tile)
            ]
            if walls:
                match.fire(entity, chance.choice(walls).tile)
        board, (x, z) = match.board, entity.tile
        taken = {unit.tile for unit in match.entities.units()}
        ways = [(x + dx, z + dz) for dx, dz in SIDES]
        ways = [
            t for t in ways if t in board and board.terrain[t] == Terrain.WATER and t not in taken
        ]
        arrives = match.after(self.sail_time)
        if ways and match.working(entity):
            match.move(entity, chance.choice(ways), arrives)
        self._rest(entity, match, arrives)

    def _rest(self, entity: Entity, match: Match, since: int) -> None:
        if match.phase.activity != Activity.BATTLE:
            self.wake_at(entity, match, None)
            return
        pause = _chance(match).uniform(self.min_pause, self.max_pause)
        self.wake_at(entity, match, since + ticks(pause))


def _chance(match: Match) -> Stream:
    return match.random("weapons/raider")
