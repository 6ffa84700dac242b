"""The rocket station."""

from collections.abc import Iterable

from pydantic import Field

from cannonade_core.api import (
    Arc,
    Burst,
    Catalog,
    Entity,
    Hide,
    Mark,
    Match,
    ProjectileId,
    Sound,
    SoundId,
    Text,
    Tile,
    distance,
    middle,
)
from cannonade_weapons.launcher import Launcher


class Rocket(Launcher):
    """Launches a rocket, and needs time to ready its first."""

    needs_parts = ("rocket",)

    projectile: ProjectileId = Field(default="rocket", description="What it fires.")
    damage: int = Field(default=0, ge=0, le=1_000_000, description="What each hit does.")
    reload: float = Field(default=5, gt=0, le=3600, description="Seconds between shots.")
    min_range: float = Field(default=2, ge=0, le=1000, description="Its nearest target, in tiles.")
    max_range: float = Field(default=50, gt=0, le=1000, description="Its farthest, in tiles.")
    initial_delay: float = Field(
        default=3, ge=0, le=3600, description="Seconds from being built to being loaded."
    )
    sound: SoundId = Field(default="rocket_launch", description="The sound of a launch.")

    def book_lines(self, catalog: Catalog) -> Iterable[Text]:
        yield from super().book_lines(catalog)
        yield Text("It is first ready {seconds:g} s after it is built.", seconds=self.initial_delay)

    def on_attached(self, entity: Entity, match: Match) -> None:
        self.state(entity).begin_reload(match.tick, self.initial_delay)

    def fire(self, entity: Entity, match: Match, tile: Tile) -> None:
        here = entity.position(match.tick, 0.5)
        away = distance(here, middle(tile))
        # A rocket's own kind of flight ignores the arc; a plain shell gets a high lob.
        match.launch(self.projectile, entity, tile, self.damage, Arc(30 + int(3 * away), away / 2))
        self.state(entity).begin_reload(match.tick, self.reload)
        match.emit(Burst(here, "smoke", entity.size))
        match.emit(Sound(self.sound, here))

    def show(self, entity: Entity, match: Match) -> Iterable[Mark]:
        yield from super().show(entity, match)
        if not self.loaded(entity, match):
            yield Hide(entity.id, "rocket")
