"""Finding recipes that would claim the same ingredients."""

from collections.abc import Iterator

from cannonade_core.api import BuildingDef, Catalog, Finding, Recipe
from cannonade_recipes.combine import Combine
from cannonade_recipes.pattern import Default, Pattern


def clashes(catalog: Catalog) -> Iterator[Finding]:
    """A finding for each recipe that an earlier building already has, parked or not."""
    claimed: dict[object, str] = {}
    for building in catalog.of(BuildingDef).values():
        for slot, recipe in building.recipes.items():
            claim = _claim(building, recipe)
            if claim is not None and claimed.setdefault(claim, building.id) != building.id:
                field = ".rows" if isinstance(recipe, Pattern) else ""
                alike = ", as written or turned about" if field else ""
                yield Finding(
                    BuildingDef.folder,
                    building.id,
                    f"recipes.{slot}{field}",
                    "recipe-clash",
                    f"{claimed[claim]} already has this recipe{alike}",
                    "change this one, or delete the other by a patch",
                )


def _claim(building: BuildingDef, recipe: Recipe) -> object:
    if isinstance(recipe, Pattern):
        return frozenset(rows for rank, rows in recipe.orientations if rank <= 1)
    if isinstance(recipe, Combine):
        return recipe.placed, recipe.onto
    return building.size if isinstance(recipe, Default) else None
