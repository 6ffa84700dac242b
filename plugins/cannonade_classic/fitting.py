"""Fitting a drawn map to Classic: a seat may choose any castle on its home ground."""

from contextlib import suppress
from dataclasses import replace

from cannonade_classic import land
from cannonade_classic.parameters import ClassicParameters
from cannonade_classic.phases import nomination
from cannonade_core.api import (
    NOBODY,
    BuildingDef,
    Catalog,
    Figure,
    MapPlan,
    Mask,
    Misfit,
    Role,
    Text,
    outline,
)
from cannonade_core.unstable import BitGrid


def fit(rules: ClassicParameters, plan: MapPlan, seats: int, catalog: Catalog) -> None:
    """Share out the home ground and the neutral castles on it. Raises `Misfit`."""
    owned = [castle for seat in range(seats) for castle in plan.owned_by(seat, Role.CASTLE)]
    plan.homes = land.nearest_homes(plan.land(), owned, plan.homes)
    cannon = catalog.get(BuildingDef, rules.cannon).size
    for index, figure in enumerate(plan.figures):
        if figure.owner is None and Role.CASTLE in figure.definition.roles:
            under = set(plan.homes[plan.covered([figure])].tolist())
            if len(under) == 1 and NOBODY not in under:
                given = replace(figure, owner=under.pop())
                with suppress(Misfit):  # One that could not be a home stays nobody's.
                    free = plan.vacant() & (plan.homes == given.owner)
                    _require_yard(rules, plan, given, free, cannon)
                    plan.figures[index] = given
    for seat in range(seats):
        if not (castles := plan.owned_by(seat, Role.CASTLE)):
            hint = f'draw one with {{ role = "castle", seat = {seat} }}, or mirror the drawing'
            raise Misfit(Text("seat {seat} has no castle", seat=seat), None, hint)
        free = plan.vacant() & (plan.homes == seat)
        for castle in castles:
            _require_yard(rules, plan, castle, free, cannon)


def _require_yard(
    rules: ClassicParameters, plan: MapPlan, castle: Figure, free: Mask, cannon: int
) -> None:
    """A castle that is chosen gets a wall, which must close it in with room for a cannon."""
    grid, corner = BitGrid.of(plan.terrain.shape), nomination.ring_corner(rules, castle)
    sealing = [
        f for f in plan.figures if f.definition.roles & {Role.SEALS, Role.CASTLE, Role.FIRES}
    ]
    closes = free | land.sealing_water(~plan.land()) | plan.covered(sealing)
    seat = str(castle.owner)
    for x, z in outline(corner, rules.ring):
        if not (0 <= x < grid.width and 0 <= z < grid.depth and closes[x, z]):
            message = Text(
                "the start ring of a castle of seat {seat} would be open here", seat=seat
            )
            hint = f"each needs {rules.ring} x {rules.ring} tiles of its own ground"
            raise Misfit(message, (x, z), hint)
    yard = grid.square((corner[0] + 1, corner[1] + 1), rules.ring - 2) & grid.pack(free)
    plots = (grid.square(tile, cannon) for tile in grid.tiles(yard))
    if not any(plot & yard == plot for plot in plots):
        message = Text(
            "this castle of seat {seat} has no room for guns in its start ring", seat=seat
        )
        raise Misfit(message, castle.tile, f"a cannon takes {cannon} x {cannon} tiles of land")
