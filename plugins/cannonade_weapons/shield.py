"""The shield."""

from collections.abc import Iterable

from pydantic import Field

from cannonade_core.api import (
    TICKS_PER_SECOND,
    Burst,
    Catalog,
    Dome,
    Entity,
    Mark,
    Match,
    Point,
    Ring,
    Shot,
    Sound,
    SoundId,
    Text,
    ticks,
)
from cannonade_weapons.defence import Defence
from cannonade_weapons.interception import enters_dome


class Shield(Defence):
    """A dome that swallows hostile projectiles and loses their damage from its charge."""

    radius: float = Field(default=7, gt=0, le=1000, description="Of the dome, in tiles.")
    max_absorb: float = Field(default=31, ge=1, le=1_000_000, description="Its full charge.")
    reset_time: float = Field(
        default=4,
        gt=0,
        le=3600,
        description="Seconds to regain a full charge. Emptied, it is off this long, "
        "and returns with 1.",
    )
    hit_sound: SoundId = Field(default="shield_hit", description="The sound of a swallowed shot.")
    down_sound: SoundId = Field(default="shield_down", description="The sound of going off.")
    up_sound: SoundId = Field(default="shield_up", description="The sound of returning.")

    class State(Defence.State):
        # The charge is worked out when asked for, from what it was at the tick `since`.
        charge: float | None = None
        since: int = 0

    def book_lines(self, catalog: Catalog) -> Iterable[Text]:
        yield Text("Its dome stops enemy shots within {n:g} tiles.", n=self.radius)
        yield Text("It soaks up {damage:g} damage.", damage=self.max_absorb)
        yield Text("It recharges in {seconds:g} s.", seconds=self.reset_time)

    def charge(self, entity: Entity, match: Match) -> float:
        """Its charge now, which is 0 while it is off."""
        state = self.state(entity)
        if state.charge is None:
            return self.max_absorb
        if match.tick < state.ready_at:
            return 0.0
        seconds = (match.tick - state.since) / TICKS_PER_SECOND
        return min(self.max_absorb, state.charge + seconds * self.max_absorb / self.reset_time)

    def on_wake(self, entity: Entity, match: Match) -> None:
        state = self.state(entity)
        if state.ready_at == match.tick:
            match.emit(Sound(self.up_sound, entity.position(match.tick)))
        super().on_wake(entity, match)
        if state.ready_at > match.tick:
            state.wakes_at = state.ready_at
            self.wake_at(entity, match, state.ready_at)

    def show(self, entity: Entity, match: Match) -> Iterable[Mark]:
        left = self.state(entity).ready_at - match.tick
        if left > 0:
            yield Ring(entity.id, max(0.0, 1 - left / ticks(self.reset_time)), "bad")
        elif match.working(entity):
            yield Dome(entity.id, self.radius, self.charge(entity, match) / self.max_absorb)

    def _meets(self, shot: Shot, since: int, centre: Point) -> float | None:
        return enters_dome(shot, since, centre, self.radius)

    def _stop(self, entity: Entity, match: Match, shot: Shot, at: Point) -> None:
        state = self.state(entity)
        left = self.charge(entity, match) - shot.damage
        state.charge, state.since = left, match.tick
        match.down(shot, entity, at)
        match.count(entity.owner, "absorbed")
        match.emit(Burst(at, "sparkle", colour="#9fe3ff"))
        match.emit(Sound(self.hit_sound, at))
        if left <= 0:
            state.charge = 1.0
            state.ready_at = state.since = match.after(self.reset_time)
            match.emit(Sound(self.down_sound, entity.position(match.tick)))
