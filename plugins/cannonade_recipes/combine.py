"""The recipe for placing one building on another."""

from pydantic import Field

from cannonade_core.api import (
    BuildingDef,
    BuildingId,
    Fusion,
    Layout,
    Match,
    Placement,
    Recipe,
    Text,
)


class Combine(Recipe):
    """Made by placing one building on another of the same owner. Both are used up."""

    placed: BuildingId = Field(description="The building in hand.")
    onto: BuildingId = Field(description="The one that stands there.")

    def ingredients(self) -> tuple[str, ...]:
        return self.placed, self.onto

    def fusion(self, product: BuildingDef, match: Match, placed: Placement) -> Fusion | None:
        under = match.entities.at(placed.tile) if placed.building == self.placed else None
        if under is None or under.owner != placed.owner or under.definition.id != self.onto:
            return None
        return Fusion(product.id, under.tile, (under.id,))

    def layouts(self, product: BuildingDef) -> tuple[Layout, ...]:
        return (((self.onto, (0, 0)), (self.placed, (0, 0))),)

    def describe(self, product: BuildingDef, match: Match) -> Text:
        placed, onto = (match.catalog.get(BuildingDef, name).name for name in self.ingredients())
        return Text("Place {placed} on {onto}", placed=Text(placed), onto=Text(onto))
