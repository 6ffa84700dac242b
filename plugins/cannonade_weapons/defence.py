"""The base class of flak and shields, which wakes them when a hostile shot comes near."""

from collections.abc import Iterator
from math import ceil

from cannonade_core.api import Behaviour, Entity, Event, Flying, Match, Point, Role, Shot

# Keeps a shot that is met exactly on a tick from being put off to the next by rounding.
_MARGIN = 1e-6


class Defence(Behaviour):
    """Stops hostile shots that cross its space."""

    roles = (Role.DEFENDS,)
    hears = (Flying,)

    class State(Behaviour.State):
        ready_at: int = 0
        wakes_at: int | None = None

    def on_attached(self, entity: Entity, match: Match) -> None:
        self._watch(entity, match, list(match.shots.values()))

    def on_event(self, entity: Entity, match: Match, event: Event) -> None:
        if isinstance(event, Flying) and event.shot in match.shots:
            self._watch(entity, match, [match.shots[event.shot]])

    def on_wake(self, entity: Entity, match: Match) -> None:
        state = self.state(entity)
        state.wakes_at = None
        for shot, met in self._meetings(entity, match, list(match.shots.values()), match.tick - 1):
            if state.ready_at > match.tick or not match.working(entity):
                break
            if met <= match.tick + _MARGIN:
                self._stop(entity, match, shot, shot.position(met))
        self._watch(entity, match, list(match.shots.values()))

    def _watch(self, entity: Entity, match: Match, shots: list[Shot]) -> None:
        """Wake at the end of the first tick in which one of the shots can be stopped."""
        state = self.state(entity)
        since = max(match.tick, state.ready_at - 1)
        for shot, met in self._meetings(entity, match, shots, since):
            tick = max(since + 1, ceil(met - _MARGIN))
            if tick <= shot.due and (state.wakes_at is None or tick < state.wakes_at):
                state.wakes_at = tick
                self.wake_at(entity, match, tick)

    def _meetings(
        self, entity: Entity, match: Match, shots: list[Shot], since: int
    ) -> Iterator[tuple[Shot, float]]:
        centre = entity.position(match.tick)
        for shot in shots:
            if shot.definition.interceptable and match.hostile(entity.owner, shot.owner):
                met = self._meets(shot, since, centre)
                if met is not None:
                    yield shot, met

    def _meets(self, shot: Shot, since: int, centre: Point) -> float | None:
        raise NotImplementedError

    def _stop(self, entity: Entity, match: Match, shot: Shot, at: Point) -> None:
        raise NotImplementedError
