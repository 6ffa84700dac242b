"""Turning a map's drawing into the plan of a board for one mode."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from cannonade_core.sim.content.catalog import Catalog
from cannonade_core.sim.content.entries import (
    LARGEST_BOARD,
    SMALLEST_BOARD,
    BuildingDef,
    ModeDef,
    UnitDef,
)
from cannonade_core.sim.maps.drawing import GROUND, DrawingError
from cannonade_core.sim.maps.entry import MapDef, Symbol
from cannonade_core.sim.mechanics.behaviour import Role
from cannonade_core.sim.mechanics.map_plan import Figure, MapPlan, Misfit
from cannonade_core.sim.values.grids import NOBODY, Terrain
from cannonade_core.sim.values.limits import MOST_UNITS
from cannonade_core.sim.values.space import SIDES, Tile

MOST_FIGURES, MOST_ZONES = 30_000, 32


@dataclass(frozen=True)
class Kit:
    """What a mode brings to any map: its castle, its wall, and the yard between the two."""

    castle: BuildingDef | None
    wall: BuildingDef | None
    yard: int

    @classmethod
    def of(cls, mode: ModeDef, catalog: Catalog) -> "Kit":
        """Take them from the mode's map generator, else its rules, else the buildings in play."""
        buildings = catalog.of(BuildingDef)

        def own(key: str, role: Role) -> BuildingDef | None:
            names = (getattr(holder, key, None) for holder in (mode.map, mode.rules))
            named = (buildings.get(name) for name in names if isinstance(name, str))
            in_play = (
                b for b in buildings.values() if role in b.roles and mode.buildings.admits(b)
            )
            return next(filter(None, named), None) or next(in_play, None)

        yard = getattr(mode.map, "yard", 0)
        yard = yard if isinstance(yard, int) else 0
        return cls(own("castle", Role.CASTLE), own("wall", Role.SEALS), yard)


def require_sound(drawn: MapDef) -> None:
    """Raise `DrawingError` for what is wrong with a drawing in any mode, whatever is loaded."""
    width, depth = drawn.copies.shape
    if not all(SMALLEST_BOARD <= side <= LARGEST_BOARD for side in (width, depth)):
        message = f"a board is {SMALLEST_BOARD} to {LARGEST_BOARD} tiles a side, not "
        raise DrawingError(f"{message}{width} x {depth}" + " with its copies" * bool(drawn.mirror))
    picture, copies = drawn.picture, len(drawn.copies.parts)
    figures = sum(int(picture.mask(s).sum()) for s, m in drawn.used.items() if m.is_figure)
    units = sum(int(picture.mask(s).sum()) for s, m in drawn.used.items() if m.unit)
    for what, count, most in (
        ("tiles of buildings and units", figures * copies, MOST_FIGURES),
        ("units", units * copies, MOST_UNITS),
        ("zones", len(drawn.zone_names), MOST_ZONES),
    ):
        if count > most:
            raise DrawingError(f"a map holds at most {most:,} {what}, and this has {count:,}")


def sketch(drawn: MapDef, kit: Kit, catalog: Catalog) -> MapPlan:
    """The plan as it is drawn, before any rules see it. Raises `DrawingError` and `Misfit`."""
    picture, copies = drawn.picture, drawn.copies
    homes = np.full((picture.width, picture.depth), NOBODY, np.int8)
    zones = {name: np.zeros(homes.shape, np.bool_) for name in drawn.zone_names}
    for symbol, meaning in drawn.used.items():
        if meaning.home is not None:
            homes[picture.mask(symbol)] = meaning.home
        for zone in meaning.zones:
            zones[zone] |= picture.mask(symbol)
    plan = MapPlan(
        copies.spread(terrain_of(drawn)),
        copies.spread(homes, of_seats=True),
        {name: copies.spread(mask) for name, mask in zones.items()},
        kit.wall,
        kit.yard,
    )
    figures = list(_figures(drawn, kit, catalog))
    for number, part in enumerate(copies.parts):
        for figure in figures:
            owner = None if figure.owner is None else figure.owner + number * copies.seats
            turns = -figure.turns if part.flips_x != part.flips_z else figure.turns
            turns = (turns + 2 * part.flips_z) % 4 if figure.turns else 0
            tile = copies.image(part, figure.tile, figure.size)
            plan.figures.append(Figure(figure.definition, owner, tile, turns))
    return plan


def plan_for(drawn: MapDef, mode: ModeDef, catalog: Catalog) -> MapPlan:
    """The plan on which a mode would start. Raises `DrawingError` and `Misfit`.

    Of seats that the mode lacks, the castles stand neutral and all else is left out.
    """
    plan, seats = sketch(drawn, Kit.of(mode, catalog), catalog), len(mode.seats)
    if drawn.seats > seats:
        plan.homes[plan.homes >= seats] = NOBODY
        plan.figures = [
            figure if (figure.owner or 0) < seats else replace(figure, owner=None)
            for figure in plan.figures
            if (figure.owner or 0) < seats or Role.CASTLE in figure.definition.roles
        ]
    mode.rules.fit(plan, mode, catalog)
    return plan


def terrain_of(drawn: MapDef) -> NDArray[np.uint8]:
    picture = drawn.picture
    terrain = np.zeros((picture.width, picture.depth), np.uint8)
    for symbol in picture.symbols:
        meaning = drawn.used.get(symbol, Symbol())
        usual = Terrain.LAND if meaning.is_figure else GROUND.get(symbol, Terrain.LAND)
        if made_of := Terrain[meaning.terrain.upper()] if meaning.terrain else usual:
            terrain[picture.mask(symbol)] = made_of
    afloat = picture.tiles([s for s, m in drawn.used.items() if m.unit and not m.terrain])
    # Each tile votes for water or for land, but for those of such units themselves.
    votes = np.pad(np.where(terrain == Terrain.WATER, 1, -1), 1)
    for x, z in afloat:
        votes[x + 1, z + 1] = 0
    for x, z in afloat:
        if sum(votes[x + 1 + dx, z + 1 + dz] for dx, dz in SIDES) > 0:
            terrain[x, z] = Terrain.WATER
    return terrain


def _figures(drawn: MapDef, kit: Kit, catalog: Catalog) -> Iterator[Figure]:
    standing = {
        symbol: _definition(meaning, kit, catalog, drawn.picture.tiles(symbol)[0])
        for symbol, meaning in drawn.used.items()
        if meaning.is_figure
    }
    sizes = {
        symbol: None if drawn.used[symbol].role == "castle" else getattr(definition, "size", 1)
        for symbol, definition in standing.items()
    }
    for symbol, corner, side in drawn.picture.squares(sizes):
        meaning = drawn.used[symbol]
        figure = Figure(standing[symbol], meaning.owner(symbol), corner, meaning.turns)
        if side < figure.size:
            message = f"this castle is drawn {side} x {side}, too small for {figure.definition.id}"
            raise Misfit(message, corner, f'fill {figure.size} x {figure.size} with "{symbol}"')
        yield figure


def _definition(meaning: Symbol, kit: Kit, catalog: Catalog, at: Tile) -> BuildingDef | UnitDef:
    if meaning.unit:
        return catalog.get(UnitDef, meaning.unit)
    if meaning.building:
        return catalog.get(BuildingDef, meaning.building)
    if own := kit.castle if meaning.role == "castle" else kit.wall:
        return own
    raise Misfit(f"the mode has no {meaning.role}", at)
