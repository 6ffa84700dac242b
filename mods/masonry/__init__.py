"""A mason that mends. Other mods may require `masonry` and subclass `Mason`."""

from collections.abc import Iterable

from pydantic import Field

from cannonade_core.api import (
    Behaviour,
    Burst,
    Damaged,
    Entity,
    Event,
    Mark,
    Match,
    Ring,
    Role,
    hookimpl,
    ticks,
)


class Mason(Behaviour):
    """Mends the most damaged building nearby."""

    roles = (Role.DEFENDS,)
    hears = (Damaged,)

    radius: int = Field(default=4, ge=1, le=20, description="Its reach, in tiles.")
    amount: int = Field(default=10, ge=1, le=10_000, description="The health that a repair gives.")
    interval: float = Field(default=3, gt=0, le=600, description="Seconds that a repair takes.")

    class State(Behaviour.State):
        done_at: int | None = None

    def jobs(self, entity: Entity, match: Match) -> list[Entity]:
        """Its owner's damaged buildings in reach, the worst first."""
        near = match.entities.near(entity.centre, self.radius)
        hurt = [b for b in near if b.owner == entity.owner and b.health < b.definition.health]
        return sorted(hurt, key=lambda building: building.health / building.definition.health)

    def work(self, building: Entity, match: Match) -> None:
        """Do one job."""
        match.heal(building, self.amount)

    def on_attached(self, entity: Entity, match: Match) -> None:
        self.look_for_work(entity, match)

    def on_event(self, entity: Entity, match: Match, event: Event) -> None:
        self.look_for_work(entity, match)

    def look_for_work(self, entity: Entity, match: Match) -> None:
        """Begin a job if there is one. Otherwise it sleeps, at no cost, until the next blow."""
        state = self.state(entity)
        if state.done_at is None and self.jobs(entity, match):
            state.done_at = match.after(self.interval)
            self.wake_at(entity, match, state.done_at)

    def on_wake(self, entity: Entity, match: Match) -> None:
        self.state(entity).done_at = None
        jobs = self.jobs(entity, match)
        if jobs and match.working(entity):
            self.work(jobs[0], match)
            match.emit(Burst(jobs[0].position(match.tick, 1), "sparkle"))
        self.look_for_work(entity, match)

    def show(self, entity: Entity, match: Match) -> Iterable[Mark]:
        done_at = self.state(entity).done_at
        if done_at is not None:
            left = (done_at - match.tick) / ticks(self.interval)
            yield Ring(entity.id, max(0, 1 - left), "good")


@hookimpl
def cannonade_behaviours() -> dict[str, type[Behaviour]]:
    return {"mason": Mason}
