"""The weapon."""

from collections.abc import Iterable, Iterator

from pydantic import Field

from cannonade_core.api import (
    Beam,
    Burst,
    Colour,
    Entity,
    Firepower,
    Mark,
    Match,
    Ring,
    Role,
    Sound,
    SoundId,
    Tile,
    Weapon,
    middle,
    steps,
    ticks,
)


class Lightning(Weapon):
    """Strikes at once, past flak and shields, then leaps to the enemy's buildings nearby."""

    damage: int = Field(default=12, ge=0, le=10_000, description="What the first strike does.")
    reload: float = Field(default=5, gt=0, le=600, description="Seconds between bolts.")
    max_range: float = Field(default=30, gt=0, le=1000, description="Its reach, in tiles.")
    leaps: int = Field(default=2, ge=0, le=20, description="How often a bolt leaps on.")
    leap_range: int = Field(default=3, ge=1, le=20, description="The longest leap, in tiles.")
    fade: float = Field(default=0.5, ge=0, le=1, description="The share of damage a leap keeps.")
    colour: Colour = Field(default="#bfe9ff", description="The bolt's colour.")
    sound: SoundId = Field(default="thunder", description="The bolt's sound.")

    def firepower(self) -> Firepower:
        """With this, bots and the book know what the tower is good for."""
        return Firepower(self.damage, self.reload, 0, self.max_range)

    def fire(self, entity: Entity, match: Match, tile: Tile) -> None:
        self.state(entity).ready_at = match.after(self.reload)
        source, damage = entity.position(match.tick, 1.7), float(self.damage)
        match.emit(Sound(self.sound, source))
        victims = list(self._victims(entity, match, tile))
        if not victims:
            match.emit(Beam(source, middle(tile), "lightning", self.colour))
        elif match.is_enemy(entity.owner, victims[0]):
            match.count(entity.owner, "hits")
        for victim in victims:
            point = victim.position(match.tick, 0.6)
            match.emit(Beam(source, point, "lightning", self.colour, seconds=0.4))
            match.emit(Burst(point, "sparkle", colour=self.colour))
            match.damage(victim, damage, attacker=entity.owner, origin=source)
            source, damage = point, damage * self.fade

    def _victims(self, entity: Entity, match: Match, tile: Tile) -> Iterator[Entity]:
        """What is on the tile, then each time the nearest enemy that the bolt has not met."""
        victim = match.entity_at(tile)
        met: list[Entity] = []
        while victim is not None and len(met) <= self.leaps:
            yield victim
            met.append(victim)
            here = victim.centre
            enemies = [
                other
                for other in match.entities.near(here, self.leap_range)
                if match.is_enemy(entity.owner, other)
                if other not in met and Role.IMMUNE not in other.roles
            ]
            victim = min(enemies, key=lambda other: steps(here, other.centre), default=None)

    def show(self, entity: Entity, match: Match) -> Iterable[Mark]:
        left = self.state(entity).ready_at - match.tick
        if left > 0:
            yield Ring(entity.id, max(0, 1 - left / ticks(self.reload)))
