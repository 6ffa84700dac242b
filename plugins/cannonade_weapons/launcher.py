"""The base class of cannons and rocket stations."""

from collections.abc import Iterable

from pydantic import Field

from cannonade_core.api import (
    Catalog,
    Entity,
    EntityDef,
    Firepower,
    Mark,
    Match,
    Objection,
    ProjectileId,
    Ring,
    SoundId,
    Text,
    Weapon,
    ticks,
)


class Launcher(Weapon):
    """Fires a projectile and reloads."""

    projectile: ProjectileId = Field(default="shell", description="What it fires.")
    damage: int = Field(default=10, ge=0, le=1_000_000, description="What each hit does.")
    reload: float = Field(default=2, gt=0, le=3600, description="Seconds between shots.")
    min_range: float = Field(default=1, ge=0, le=1000, description="Its nearest target, in tiles.")
    max_range: float = Field(default=65, gt=0, le=1000, description="Its farthest, in tiles.")
    sound: SoundId = Field(default="shot", description="The sound of a shot.")

    class State(Weapon.State):
        reloading_since: int = 0

        def begin_reload(self, now: int, seconds: float) -> None:
            """Internal: be loaded again so many seconds after the tick `now`."""
            self.reloading_since, self.ready_at = now, now + ticks(seconds)

    def book_lines(self, catalog: Catalog) -> Iterable[Text]:
        if self.damage:
            yield Text("A hit does {damage} damage.", damage=self.damage)
        yield Text("It reloads in {seconds:g} s.", seconds=self.reload)
        near, far = self.min_range, self.max_range
        yield Text("It reaches from {near:g} to {far:g} tiles.", near=near, far=far)

    def check(self, entry: EntityDef, catalog: Catalog) -> Iterable[Objection]:
        if self.min_range > self.max_range:
            yield Objection(
                "min_range" if "min_range" in self.model_fields_set else "max_range",
                f"min_range, {self.min_range:g}, is beyond max_range, {self.max_range:g}",
                "nothing would be in range: lower the one or raise the other",
            )

    def firepower(self) -> Firepower:
        return Firepower(self.damage, self.reload, self.min_range, self.max_range, self.projectile)

    def show(self, entity: Entity, match: Match) -> Iterable[Mark]:
        state = self.state(entity)
        if match.tick < state.ready_at:
            began = state.reloading_since
            yield Ring(entity.id, (match.tick - began) / (state.ready_at - began))
