from pydantic import Field

from cannonade_core.api import Activity, Behaviour, PhaseBegan, Role, UnitId, steps


class Barracks(Behaviour):
    """Sends out soldiers in each battle."""

    hears = (PhaseBegan,)

    unit: UnitId = Field(default="soldier", description="Who marches out.")
    interval: float = Field(default=4, gt=0, description="Seconds between two.")

    def on_attached(self, entity, match):
        self.wake_at(entity, match, match.after(self.interval))

    def on_event(self, entity, match, event):
        self.on_attached(entity, match)

    def on_wake(self, entity, match):
        if match.phase.activity == Activity.BATTLE:
            if match.working(entity):
                match.spawn_unit(self.unit, entity.owner, entity.centre)
            self.on_attached(entity, match)


class March(Behaviour):
    """Walks to the nearest enemy castle, and hacks at what is in the way."""

    pace: float = Field(default=0.5, gt=0, description="Seconds for a step or a blow.")
    damage: int = Field(default=5, ge=0, description="What a blow does.")

    def on_attached(self, entity, match):
        self.wake_at(entity, match, match.after(self.pace))

    def on_wake(self, entity, match):
        castles = match.entities.with_role(Role.CASTLE)
        castles = [castle for castle in castles if match.is_enemy(entity.owner, castle)]
        if not castles or match.phase.activity != Activity.BATTLE:
            match.remove(entity)
            return
        x, z = entity.tile
        to_x, to_z = min((c.centre for c in castles), key=lambda tile: steps(tile, (x, z)))
        ahead = (x + (to_x > x) - (to_x < x), z + (to_z > z) - (to_z < z))
        blocker = match.entities.at(ahead)
        if blocker and match.is_enemy(entity.owner, blocker):
            match.damage(blocker, self.damage, attacker=entity.owner)
        else:
            match.move(entity, ahead, match.after(self.pace))
        self.on_attached(entity, match)
