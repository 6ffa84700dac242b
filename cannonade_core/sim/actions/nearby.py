"""Finding what is near a place, and waking the behaviours that watch it."""

from typing import TYPE_CHECKING

from cannonade_core.sim.content.traits import UNITS, WATCHING
from cannonade_core.sim.state.entity import Entity
from cannonade_core.sim.values.alarms import WAKE
from cannonade_core.sim.values.space import Tile, gap

if TYPE_CHECKING:
    from cannonade_core.sim.match import Match

_CELL = 4


def within(match: "Match", corner: Tile, size: int, radius: int) -> list[Entity]:
    """The buildings and units within so many tiles of a square, edge to edge, oldest first."""
    entities, tick = match.entities, match.tick
    left, near = max(0, corner[0] - radius), max(0, corner[1] - radius)
    right, far = max(0, corner[0] + size + radius), max(0, corner[1] + size + radius)
    ids = set(match.board.occupant[left:right, near:far].ravel().tolist())
    if units := entities._count(UNITS):
        xs, zs = range(left // _CELL, right // _CELL + 1), range(near // _CELL, far // _CELL + 1)
        stamp = tick, match.state.last_id
        cells = match.cached("units by cell", lambda: _units_by_cell(match), stamp=stamp)
        near_cells = cells if len(xs) * len(zs) > units else [(x, z) for x in xs for z in zs]
        for cell in near_cells:
            ids.update(
                n for n, (x, z) in cells.get(cell, ()) if left <= x < right and near <= z < far
            )
    return [entity for entity in map(entities._all.get, sorted(ids)) if entity is not None]


def _units_by_cell(match: "Match") -> dict[Tile, list[tuple[int, Tile]]]:
    cells: dict[Tile, list[tuple[int, Tile]]] = {}
    for unit in match.entities.units():
        x, z = tile = unit.standing_on(match.tick)
        cells.setdefault((x // _CELL, z // _CELL), []).append((unit.id, tile))
    return cells


def wake_watchers(match: "Match", corner: Tile, size: int) -> None:
    """Something has changed on a square: wake, at the next tick, whatever watches it."""
    entities, state = match.entities, match.state
    if not entities._groups.get(WATCHING):
        return
    index = entities._watchers()
    for number in index.near(corner, size):
        watcher = entities._groups[WATCHING].get(number)
        if watcher is None:
            index.forget(number, corner, size)
            continue
        away = 0
        if watcher.on_board:
            away = gap(watcher.standing_on(state.tick), watcher.size, corner, size)
        for slot, radius in watcher.definition.traits.watching:
            if away <= radius:
                state.schedule.set((WAKE, number, slot), state.tick + 1)
