"""The effect `launch`."""

from pydantic import Field

from cannonade_core.api import (
    Arc,
    Cause,
    Effect,
    Entity,
    Match,
    ProjectileId,
    Tile,
    distance,
    middle,
    ticks,
)

_STEEPNESS = 0.3
_SKY = 14.0


class Launch(Effect):
    """Fires a projectile at each target: from the bearer, from a landing, or out of the sky."""

    projectile: ProjectileId = Field(default="shell", description="What it fires.")
    damage: int = Field(default=10, ge=0, le=1_000_000, description="What each hit does.")
    seconds: float = Field(default=1.5, gt=0, le=60, description="The time in the air.")

    def on_entity(self, entity: Entity, cause: Cause, match: Match) -> None:
        self.on_tile(entity.centre, cause, match)

    def on_tile(self, tile: Tile, cause: Cause, match: Match) -> None:
        bearer = cause.bearer_now(match)
        place = bearer.centre if cause.struck is None else cause.tile
        start = middle(tile, _SKY) if place is None else middle(place, 0.6)
        arc = Arc(max(1, ticks(self.seconds)), _STEEPNESS * distance(start, middle(tile)))
        match.launch_from(
            self.projectile, start, tile, self.damage, arc, owner=cause.owner, source=bearer.entity
        )
