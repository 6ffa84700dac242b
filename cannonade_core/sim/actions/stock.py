"""The buildings, pieces and recipes that a mode puts in play."""

from collections.abc import Mapping

from cannonade_core.sim.content.catalog import Catalog
from cannonade_core.sim.content.entries import BuildingDef, ModeDef, PieceDef
from cannonade_core.sim.faults.blame import attempt
from cannonade_core.sim.mechanics.recipe import Recipe


class Stock:
    """The buildings and pieces of a mode by id, their recipes, and the ingredients of those."""

    def __init__(self, catalog: Catalog, mode: ModeDef) -> None:
        buildings, pieces = catalog.of(BuildingDef), catalog.of(PieceDef)
        admits = mode.buildings.admits
        admitted = sorted(key for key, building in buildings.items() if admits(building))
        self.buildings: Mapping[str, BuildingDef] = {key: buildings[key] for key in admitted}
        self.pieces: Mapping[str, PieceDef] = {
            key: pieces[key] for key in sorted(pieces) if mode.pieces.admits(pieces[key])
        }
        self.recipes: tuple[tuple[BuildingDef, Recipe], ...] = tuple(
            (product, recipe)
            for product in self.buildings.values()
            for recipe in product.recipes.values()
        )
        named = {name for _, recipe in self.recipes for name in _ingredients(recipe)}
        self.ingredients = frozenset(
            name for name in named if name in buildings and buildings[name].size == 1
        )
        """The single-tile buildings that a recipe in play names."""


def _ingredients(recipe: Recipe) -> list[str]:
    # A fault is reported when the recipe is first tried.
    return attempt(lambda: [str(name) for name in recipe.ingredients()], [])
