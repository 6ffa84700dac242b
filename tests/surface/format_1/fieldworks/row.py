from pydantic import Field

from cannonade_core.api import BuildingId, Fusion, Recipe, Text


class Row(Recipe):
    """Made from like buildings in a line. It stands where the last was placed."""

    of: BuildingId = Field(description="The building to line up.")
    length: int = Field(default=3, ge=2, description="How many.")

    def ingredients(self):
        return (self.of,)

    def fusion(self, product, match, placed):
        if placed.building != self.of:
            return None
        x, z = placed.tile
        for dx, dz in (1, 0), (0, 1):
            for first in range(1 - self.length, 1):
                others = [
                    match.entities.at((x + dx * n, z + dz * n))
                    for n in range(first, first + self.length)
                    if n
                ]
                if all(e and (e.definition.id, e.owner) == (self.of, placed.owner) for e in others):
                    return Fusion(product.id, placed.tile, tuple(e.id for e in others))
        return None

    def layouts(self, product):
        return (tuple((self.of, (x, 0)) for x in range(1 - self.length, 1)),)

    def describe(self, product, match):
        return Text("{n} in a row", n=self.length)
