from pydantic import Field

from cannonade_core.api import Behaviour, Burst, Highlight, Spawned, square


class Mine(Behaviour):
    """Blows up when an enemy builds next to it."""

    hears = (Spawned,)

    damage: int = Field(default=30, ge=0, description="What the new building takes.")

    def on_event(self, entity, match, event):
        built = match.entities.get(event.entity)
        if built in match.entities.near(entity.tile, 1) and match.is_enemy(entity.owner, built):
            at = entity.position(match.tick)
            match.emit(Burst(at, size=2))
            match.damage(built, self.damage, attacker=entity.owner, origin=at)
            match.remove(entity, "exploded")

    def show(self, entity, match):
        x, z = entity.tile
        yield Highlight(tuple(square((x - 1, z - 1), 3)), tone="bad")
