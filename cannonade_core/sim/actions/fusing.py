"""Fusing buildings by their recipes. The public functions are methods of `Match`."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from cannonade_core.sim.content.entries import BuildingDef
from cannonade_core.sim.faults.guard import expect
from cannonade_core.sim.mechanics.recipe import Fusion, Placement, Recipe
from cannonade_core.sim.state.entity import Entity
from cannonade_core.sim.values.events import Fused
from cannonade_core.sim.values.space import square

if TYPE_CHECKING:
    from cannonade_core.sim.match import Match


def fusion(match: "Match", placed: Placement) -> Fusion | None:
    """What a placement would fuse into, if anything."""
    if not match.guard.entered:
        # A wrong name is the caller's mistake, and must raise.
        match.catalog.get(BuildingDef, placed.building)
        return match.look("fusion", lambda: _best_fusion(match, placed), None)
    return _best_fusion(match, placed)


def _best_fusion(match: "Match", placed: Placement) -> Fusion | None:
    best = None
    # Recipes compare ids, so a bare name would fit none.
    building = match.catalog.get(BuildingDef, placed.building).id
    if building != placed.building:
        placed = replace(placed, building=building)
    for product, recipe in match.stock.recipes:
        offer = partial(_offer, match, product, recipe, placed)
        found = match.guard.optional(("recipe", product.id, recipe.slot), recipe, offer, None)
        if found is not None and (best is None or found.rank < best.rank):
            best = found
    return best


def _offer(
    match: "Match", product: BuildingDef, recipe: Recipe, placed: Placement
) -> Fusion | None:
    found = expect(recipe.fusion(product, match, placed), Fusion | None, "fusion")
    if found is None:
        return None
    recipe.ingredients()
    # Checked here, where a mistake is still the recipe's and not the rule set's.
    for numbers in (found.consumed, found.rank):
        if not (isinstance(numbers, tuple) and all(hasattr(n, "__index__") for n in numbers)):
            raise TypeError("a Fusion takes a tuple of entities' ids, and a tuple as its rank")
    board = match.board
    for tile in square(found.tile, match.catalog.get(BuildingDef, found.product).size):
        if tile not in board or board.terrain.item(tile):
            return None
        if board.occupant.item(tile) not in (0, *found.consumed):
            return None
    return found


def cost(match: "Match", placed: Placement, fusion: Fusion | None = None) -> int:
    """The parts that a placement adds to its owner's."""
    if fusion is not None:
        fixed = match.catalog.get(BuildingDef, fusion.product).parts
        if fixed is not None:
            return fixed - sum(entity.parts for entity in _consumed(match, fusion))
    return match.catalog.get(BuildingDef, placed.building).cost


def build(match: "Match", placed: Placement) -> Entity:
    """Place a building, or what it fuses into, which is new and whole. No rule is asked."""
    found = _best_fusion(match, placed)
    if found is None:
        return match.spawn(placed.building, placed.owner, placed.tile, turns=placed.turns)
    owner, consumed = match.state.scope.checked_owner(placed.owner), _consumed(match, found)
    parts = cost(match, placed, found) + sum(entity.parts for entity in consumed)
    for entity in consumed:
        match.remove(entity, "fused")
    built = match.spawn(found.product, owner, found.tile, turns=placed.turns, parts=parts)
    match.emit(Fused(built.id))
    return built


def _consumed(match: "Match", found: Fusion) -> list[Entity]:
    return [entity for entity in map(match.entities.get, found.consumed) if entity is not None]
