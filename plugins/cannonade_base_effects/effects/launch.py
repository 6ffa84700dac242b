"""The effect `launch`."""

from typing import ClassVar

from pydantic import Field

from cannonade_base_effects.appraisal import direct_harm
from cannonade_core.api import (
    Arc,
    Catalog,
    Cause,
    Effect,
    Entity,
    Match,
    ProjectileDef,
    ProjectileId,
    Text,
    Tile,
    distance,
    middle,
    ticks,
)
from cannonade_core.unstable import name_of

_STEEPNESS = 0.3
_SKY = 14.0


class Launch(Effect):
    """Fires a projectile at each target: from the bearer, from a landing, or out of the sky."""

    leads_on: ClassVar[bool] = True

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

    def harm(self, catalog: Catalog) -> float:
        effects = catalog.get(ProjectileDef, self.projectile).effects
        return self.damage + direct_harm(list(effects.values()), catalog)

    # Translators: in the book, after "it". {whom} is such as "itself" or "enemy guns".
    def in_words(self, whom: Text, catalog: Catalog) -> Text | None:
        shot = name_of(ProjectileDef.folder, self.projectile, catalog)
        return Text(
            "fires a {shot} of {damage} damage at {whom}", shot=shot, damage=self.damage, whom=whom
        )
