"""The sandbox's tools: what there is, where each may be used, and what it does."""

from collections.abc import Iterator

from cannonade_conquest.castle import wall_in
from cannonade_core.api import (
    BuildingDef,
    Burst,
    Command,
    Entity,
    Match,
    Placement,
    Preview,
    Role,
    Text,
    Tile,
    Tool,
    UnitDef,
    square,
)

ACTIONS = ("build", "unit", "stack", "erase")


def tools(match: Match) -> Iterator[Tool]:
    """Walls first, then what works on anything, then castles, guns, the rest, and units."""
    buildings = sorted(match.stock.buildings.values(), key=_place_in_palette)
    walls = [building for building in buildings if Role.SEALS in building.roles]
    yield from map(_tool, walls)
    yield Tool(Text("Storey"), "stack", description=Text("On a wall, it soaks one more hit."))
    yield Tool(Text("Erase"), "erase", description=Text("Takes away a whole building, or a unit."))
    yield from map(_tool, buildings[len(walls) :])
    for unit in match.catalog.of(UnitDef).values():
        about = Text(unit.description) if unit.description else None
        yield Tool(Text(unit.name), "unit", unit.id, description=about, unit=unit.id)


def _place_in_palette(building: BuildingDef) -> tuple[int, int]:
    order = (Role.SEALS, Role.CASTLE, Role.FIRES, Role.DEFENDS, Role.SUPPLIES)
    rank = next((n for n, role in enumerate(order) if role in building.roles), len(order))
    return rank, building.size


def _tool(building: BuildingDef) -> Tool:
    about = Text(building.description) if building.description else None
    return Tool(Text(building.name), "build", building.id, building.id, about)


def judge(command: Command, match: Match) -> Text | None:
    """Why a tool cannot be used on a tile."""
    if command.tile is None or command.tile not in match.board:
        return Text("That is off the board")
    there = _at(command.tile, match)
    if command.action == "unit":
        if command.value not in match.catalog.of(UnitDef):
            return Text("That unit is not in play")
        return Text("In the way: {name}", name=Text(there.definition.name)) if there else None
    if command.action == "erase":
        return None if there else Text("There is nothing to erase")
    if command.action == "stack":
        if there is None or Role.STACKS not in there.roles:
            return Text("A storey goes on a wall")
        return Text("That wall already has a storey") if there.storeys else None
    placed = _placement(command, match)
    if placed is None:
        return Text("That building is not in play")
    tiles = list(square(placed.tile, match.stock.buildings[placed.building].size))
    for unit in (unit for unit in match.entities.units() if unit.tile in tiles):
        return Text("In the way: {name}", name=Text(unit.definition.name))
    if match.fusion(placed):
        return None
    if match.fits(placed.building, placed.tile):
        free, reach = (
            match.rules.free_tiles(command.seat, match),
            match.rules.reach(command.seat, match),
        )
        allowed = all(free[tile] for tile in tiles) and any(reach[tile] for tile in tiles)
        return None if allowed else Text("You cannot build there")
    for tile in tiles:
        if there := match.entities.at(tile):
            return Text("In the way: {name}", name=Text(there.definition.name))
    return Text("It does not fit on the board")


def perform(command: Command, match: Match, wall: str, turns: int) -> None:
    """Use a tool, once `judge` has allowed it. Buildings fuse as they do in a game."""
    there = _at(command.tile, match) if command.tile else None
    if command.action == "unit" and command.tile:
        match.spawn_unit(str(command.value), command.seat, command.tile)
    elif command.action == "erase" and there:
        match.remove(there)
    elif command.action == "stack" and there:
        match.stack(there)
    elif placed := _placement(command, match, turns):
        built = match.build(placed)
        if Role.CASTLE in built.roles:
            wall_in(match, built, wall)
        if built.definition.id != placed.building:
            match.emit(Burst(built.position(match.tick, 0.5), "sparkle", built.size))


def preview(command: Command, match: Match, turns: int) -> Preview | None:
    """The ghost of what a tool would build, or a mark on what it would change."""
    if command.tile is None or command.tile not in match.board:
        return None
    reason, there = match.judge(command), _at(command.tile, match)
    if placed := _placement(command, match, turns):
        fusion = match.fusion(placed)
        return Preview((placed.tile,), placed.building, reason, fusion=fusion, turns=placed.turns)
    if there and command.action == "stack" and Role.STACKS in there.roles:
        return Preview((there.tile,), there.definition.id, reason, storey=True)
    return Preview(there.tiles if there and not there.is_unit else (command.tile,), reason=reason)


def _at(tile: Tile, match: Match) -> Entity | None:
    """The unit on a tile, or else the building."""
    unit = next((unit for unit in match.entities.units() if unit.tile == tile), None)
    return unit or match.entities.at(tile)


def _placement(command: Command, match: Match, turns: int = 0) -> Placement | None:
    """The cursor holds a building by its middle."""
    building = match.stock.buildings.get(str(command.value))
    if command.action != "build" or building is None or command.tile is None:
        return None
    (x, z), back = command.tile, (building.size - 1) // 2
    turns = 0 if Role.SEALS in building.roles else turns
    return Placement(building.id, command.seat, (x - back, z - back), turns)
