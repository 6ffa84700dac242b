"""The base class of flak and shields, which wakes them when a hostile shot comes near."""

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
        self._watch(entity, match, _threats(entity, match))

    def on_event(self, entity: Entity, match: Match, event: Event) -> None:
        shot = match.shots.get(event.shot) if isinstance(event, Flying) else None
        if shot and _is_threat(shot, entity, match):
            self._watch(entity, match, [shot])

    def on_wake(self, entity: Entity, match: Match) -> None:
        state, now = self.state(entity), match.tick
        state.wakes_at, centre = None, entity.position(now)
        for shot in _threats(entity, match):
            if state.ready_at > now or not match.working(entity):
                break
            met = self._meets(shot, now - 1, centre)
            if met is not None and met <= now + _MARGIN:
                self._stop(entity, match, shot, shot.position(met))
        if threats := _threats(entity, match):
            self._watch(entity, match, threats)

    def _watch(self, entity: Entity, match: Match, shots: list[Shot]) -> None:
        """Wake at the end of the first tick in which one of the shots can be stopped."""
        state, now = self.state(entity), match.tick
        since = state.ready_at - 1 if state.ready_at > now else now
        for shot in shots:
            met = self._meets(shot, since, entity.position(now)) if since < shot.due else None
            if met is None:
                continue
            tick = max(since + 1, ceil(met - _MARGIN))
            if tick <= shot.due and (state.wakes_at is None or tick < state.wakes_at):
                state.wakes_at = tick
                self.wake_at(entity, match, tick)

    def _meets(self, shot: Shot, since: int, centre: Point) -> float | None:
        raise NotImplementedError

    def _stop(self, entity: Entity, match: Match, shot: Shot, at: Point) -> None:
        raise NotImplementedError


def _is_threat(shot: Shot, defence: Entity, match: Match) -> bool:
    is_hostile = shot.owner != defence.owner and match.hostile(defence.owner, shot.owner)
    return is_hostile and shot.definition.interceptable


def _threats(defence: Entity, match: Match) -> list[Shot]:
    return [shot for shot in match.shots.values() if _is_threat(shot, defence, match)]
