"""What can be painted on a map, and what each brush does to the tiles under it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from cannonade_core.api import BuildingDef, Catalog, ModeDef, Role, Text, Tile, UnitDef, square
from cannonade_core.frontend import Kit, MapCanvas, MapDef, Symbol, modes_for


@dataclass(frozen=True)
class Brush:
    """One button of the palette. `value` is a terrain, a zone, a role or an id.

    A figure's brush has its `symbol`, and the `size` of its square. `building` is its picture.
    """

    kind: Literal["ground", "figure", "zone", "home"]
    value: str
    label: Text
    about: Text
    symbol: Symbol | None = None
    size: int = 1
    building: str | None = None
    is_scenery: bool = False

    def tiles(self, at: Tile, width: int) -> list[Tile]:
        """The tiles under it, from the lowest corner. `width` counts only if it is no figure's."""
        side = self.size if self.symbol else width
        return list(square((at[0] - side // 2, at[1] - side // 2), side))

    def apply(self, canvas: MapCanvas, path: Sequence[Tile], width: int, seat: int | None) -> None:
        """Paint along some tiles."""
        tiles = [tile for at in path for tile in self.tiles(at, width)]
        if self.symbol:
            for corner in tiles[:: self.size * self.size]:
                canvas.place(corner, self.size, self.symbol, None if self.is_scenery else seat)
        elif self.kind == "ground":
            canvas.set_ground(tiles, self.value)
        elif self.kind == "zone":
            canvas.mark(tiles, self.value, inside=True)
        else:
            canvas.set_home(tiles, seat)

    def remove(self, canvas: MapCanvas, path: Sequence[Tile], width: int) -> None:
        """Take away what this brush paints. Land gives way to water, and the reverse."""
        tiles = [tile for at in path for tile in self.tiles(at, width)]
        if self.symbol:
            canvas.erase(path)
        elif self.kind == "ground":
            canvas.set_ground(tiles, "water" if self.value == "land" else "land")
        elif self.kind == "zone":
            canvas.mark(tiles, self.value, inside=False)
        else:
            canvas.set_home(tiles, None)


def brushes(drawn: MapDef, mode: ModeDef, catalog: Catalog, zones: Iterable[str]) -> list[Brush]:
    """Ground, the mode's castle and wall, scenery, zones, then every other building and unit."""
    kit = Kit.of(mode, catalog)
    found = [
        Brush("ground", "land", Text("Land"), Text("Only land can be built on.")),
        Brush("ground", "water", Text("Water"), Text("Nobody can build across two tiles of it.")),
        Brush("ground", "hole", Text("Hole"), Text("A gap in the land, with no water in it.")),
    ]
    if kit.castle:
        castles = (Kit.of(each, catalog).castle for each in modes_for(drawn, catalog))
        size = max(castle.size for castle in (kit.castle, *castles) if castle)
        about, symbol = Text("Each mode puts its own castle here."), Symbol(role="castle")
        found.append(Brush("figure", "castle", Text("Castle"), about, symbol, size, kit.castle.id))
    if kit.wall:
        about = Text("A seat with no wall drawn gets the mode's own ring.")
        found.append(
            Brush("figure", "wall", Text("Wall"), about, Symbol(role="wall"), 1, kit.wall.id)
        )
    others = [
        _of_building(building)
        for building in catalog.of(BuildingDef).values()
        if building.roles.isdisjoint((Role.CASTLE, Role.SEALS))
    ]
    found += [brush for brush in others if brush.is_scenery]
    about = Text("Triggers and auras in the map's file can name this zone.")
    for zone in dict.fromkeys([*drawn.zone_names, *zones]):
        found.append(Brush("zone", zone, Text("{zone}", zone=zone), about))
    about = Text("Where a seat may build, under rules that share the land out.")
    found.append(Brush("home", "home", Text("Home ground"), about))
    found += [brush for brush in others if not brush.is_scenery]
    for unit in catalog.of(UnitDef).values():
        symbol = Symbol(unit=unit.id)
        found.append(Brush("figure", unit.id, Text(unit.name), Text(unit.description), symbol))
    return found


def _of_building(building: BuildingDef) -> Brush:
    """Scenery is what costs nothing and does nothing. It is always nobody's."""
    is_scenery = building.cost == 0 and building.roles <= {Role.IMMUNE}
    name, about, symbol = (
        Text(building.name),
        Text(building.description),
        Symbol(building=building.id),
    )
    return Brush("figure", building.id, name, about, symbol, building.size, building.id, is_scenery)
