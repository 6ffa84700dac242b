"""Flak."""

from collections.abc import Iterable

from pydantic import Field

from cannonade_core.api import (
    Aim,
    Beam,
    Catalog,
    Entity,
    Mark,
    Match,
    Point,
    Recoil,
    Ring,
    Shot,
    Sound,
    SoundId,
    Text,
    ticks,
)
from cannonade_weapons.defence import Defence
from cannonade_weapons.interception import enters_box


class Flak(Defence):
    """Shoots down the oldest hostile projectile that comes near and low, one a salvo."""

    needs_parts = ("barrel",)

    shoot_range: float = Field(
        default=4, gt=0, le=1000, description="Its reach from its middle, in tiles of x and of z."
    )
    ceiling: float = Field(default=6, gt=0, le=1000, description="It cannot hit above this height.")
    salvo_interval: float = Field(default=2, gt=0, le=3600, description="Seconds between salvos.")
    sound: SoundId = Field(default="flak_fire", description="The sound of a salvo.")
    hit_sound: SoundId = Field(default="shell_downed", description="The sound of the hit.")

    class State(Defence.State):
        aim: tuple[float, float, float] | None = None

    def book_lines(self, catalog: Catalog) -> Iterable[Text]:
        yield Text("It shoots down low enemy shots within {n:g} tiles.", n=self.shoot_range)
        yield Text("It can do so every {seconds:g} s.", seconds=self.salvo_interval)

    def show(self, entity: Entity, match: Match) -> Iterable[Mark]:
        state = self.state(entity)
        if state.aim is not None:
            yield Aim(entity.id, state.aim)
        if match.tick < state.ready_at:
            left = (state.ready_at - match.tick) / ticks(self.salvo_interval)
            yield Ring(entity.id, max(0.0, 1 - left))

    def _meets(self, shot: Shot, since: int, centre: Point) -> float | None:
        return enters_box(shot, since, centre, self.shoot_range, self.ceiling)

    def _stop(self, entity: Entity, match: Match, shot: Shot, at: Point) -> None:
        state = self.state(entity)
        state.ready_at, state.aim = match.after(self.salvo_interval), at
        match.down(shot, entity, at)
        match.count(entity.owner, "intercepted")
        muzzle = entity.position(match.tick, 0.5 * entity.size)
        match.emit(Recoil(entity.id))
        match.emit(Beam(muzzle, at, "tracer", "#ffd98a", seconds=0.35))
        match.emit(Sound(self.sound, muzzle))
        match.emit(Sound(self.hit_sound, at))
