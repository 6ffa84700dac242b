"""Placing the layout of a set-up, such as a scenario's two forts."""

from collections.abc import Iterable, Sequence
from dataclasses import fields
from itertools import groupby
from operator import attrgetter
from typing import TYPE_CHECKING

from cannonade_core.sim.content.entries import BuildingDef
from cannonade_core.sim.content.traits import WATCHING
from cannonade_core.sim.mechanics.recipe import Placement
from cannonade_core.sim.state.entity import Entity, new_entity
from cannonade_core.sim.values.events import Spawned

if TYPE_CHECKING:
    from cannonade_core.sim.match import Match

_KIND = attrgetter("building", "owner", "turns", "storeys", "is_unit")
# The fields of an entity after its id, definition, owner and tile.
_AFTER_TILE = attrgetter(*(field.name for field in fields(Entity)[4:]))
_SHORTEST_ROW = 4


def lay_out(match: "Match", layout: Iterable[Placement]) -> None:
    """Spawn each in turn. Raises `UnknownName` or `ValueError` for one that cannot be."""
    for _, alike in groupby(layout, _KIND):
        first, *rest = alike
        _place(match, first)
        if len(rest) < _SHORTEST_ROW or not _repeat(match, first, rest):
            for placed in rest:
                _place(match, placed)


def _place(match: "Match", placed: Placement) -> None:
    if placed.is_unit:
        match.spawn_unit(placed.building, placed.owner, placed.tile)
        return
    entity = match.spawn(placed.building, placed.owner, placed.tile, turns=placed.turns)
    if placed.storeys:
        entity.storeys = placed.storeys


def _repeat(match: "Match", first: Placement, rest: Sequence[Placement]) -> bool:
    """Spawn more of the newest building all at once, if it is a plain block and they all fit.

    The lab does this for every battle, and nearly all that it places is walls.
    """
    state, entities = match.state, match.entities
    if first.is_unit or entities._groups.get(WATCHING):
        return False
    if not match.catalog.get(BuildingDef, first.building).traits.is_plain_block:
        return False
    model = entities._all[state.last_id]
    tiles = [state.scope.checked_tile(placed.tile) for placed in rest]
    ids = range(model.id + 1, model.id + 1 + len(tiles))
    definition, owner = model.definition, model.owner
    if not match.board._fill_each(tiles, ids, owner, definition.traits.seals):
        return False
    alike = _AFTER_TILE(model)
    blocks = {
        number: new_entity(state.scope, number, definition, owner, tile, *alike)
        for number, tile in zip(ids, tiles, strict=True)
    }
    entities._add_blocks(blocks, definition.traits)
    for block in () if Spawned in entities.ignored else blocks.values():
        state.last_id = block.id
        match.emit(Spawned(block.id, definition.id, owner, block.tile))
    state.last_id = ids[-1]
    return True
