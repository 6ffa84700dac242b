"""The events that come of where things stand: touched by a unit, enclosed and opened."""

from typing import TYPE_CHECKING

from cannonade_core.sim.actions.nearby import wake_watchers, within
from cannonade_core.sim.content.traits import ENCLOSABLE
from cannonade_core.sim.effects.search import is_enclosed
from cannonade_core.sim.state.entity import Entity
from cannonade_core.sim.values.events import Enclosed, Opened, Touched

if TYPE_CHECKING:
    from cannonade_core.sim.match import Match


def finish_step(match: "Match", unit: Entity) -> None:
    """A unit has reached the tile that it was sent to."""
    if unit.motion is not None:
        x, _, z = unit.motion.start
        wake_watchers(match, (int(x), int(z)), 1)
    wake_watchers(match, unit.tile, 1)
    if match.entities._is_heard(Touched):
        for entity in within(match, unit.tile, 1, 1):
            if entity is not unit:
                match.emit(Touched(entity.id, unit.id))


def notice_enclosures(match: "Match") -> None:
    """Tell the entities that care when the ground under them has been walled in, or opened."""
    entities, known = match.entities, match.state.effects.enclosed
    everyone = entities._count(Enclosed) or entities._count(Opened)
    if not (everyone or entities._count(ENCLOSABLE)):
        return
    stamp = match.board.revision, match.state.last_id, match.phase, entities._regrouped
    if stamp == match.enclosures_seen:
        listening = entities._sorted(ENCLOSABLE)
        watched = [unit for unit in entities.units() if everyone or unit.id in listening]
    else:
        watched = list(entities) if everyone else entities._group(ENCLOSABLE)
    match.enclosures_seen = stamp
    for entity in watched:
        if entity.on_board:
            is_inside = is_enclosed(match, entity.standing_on(match.tick), entity.size)
            if is_inside != (entity.id in known):
                known ^= {entity.id}
                match.emit(Enclosed(entity.id) if is_inside else Opened(entity.id))
