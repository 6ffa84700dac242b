"""Fitting a drawn map to Conquest: each seat needs a castle in a closed ring, and room for guns."""

from cannonade_core.api import Figure, MapPlan, Mask, Misfit, Role, Text, Tile, outline, steps
from cannonade_core.unstable import BitGrid, grown

# How many of the tiles beside a ring are tried, to find the one that would close it.
_GAPS_TRIED = 200


def fit(plan: MapPlan, seats: int, guns: int) -> None:
    """Ring the castles of each seat for which the map draws no walls. Raises `Misfit`."""
    for seat in range(seats):
        castles = plan.owned_by(seat, Role.CASTLE)
        if not castles:
            owned = next((figure.tile for figure in plan.figures if figure.owner == seat), None)
            hint = f'draw one with {{ role = "castle", seat = {seat} }}, or mirror the drawing'
            raise Misfit(Text("seat {seat} has no castle", seat=seat), owned, hint)
        if plan.owned_by(seat, Role.SEALS):
            _require_closed(plan, seat, castles)
        else:
            for castle in castles:
                _ring(plan, castle)
    for seat in range(seats):
        _require_room(plan, seat, guns)


def _ring(plan: MapPlan, castle: Figure) -> None:
    """Give a castle the widest whole ring, up to the mode's yard."""
    if plan.wall is None:
        raise Misfit(Text("the mode has no wall"), castle.tile)
    vacant, (width, depth) = plan.vacant(), plan.terrain.shape
    for out in range(plan.yard + 1, 0, -1):
        ring = list(outline((castle.tile[0] - out, castle.tile[1] - out), castle.size + 2 * out))
        blocked = [(x, z) for x, z in ring if not (0 <= x < width and 0 <= z < depth)]
        if not (blocked := blocked or [tile for tile in ring if not vacant[tile]]):
            plan.figures += [Figure(plan.wall, castle.owner, tile) for tile in ring]
            return
    message = Text("the start ring of seat {seat} would be open here", seat=str(castle.owner))
    raise Misfit(message, blocked[0], "leave free land all round its castle, or draw its walls")


def _require_closed(plan: MapPlan, seat: int, castles: list[Figure]) -> None:
    grid, walls = BitGrid.of(plan.terrain.shape), plan.covered(plan.owned_by(seat, Role.SEALS))
    keeps, blockers = grid.bits(castle.tile for castle in castles), grid.pack(walls)

    def closed_in(*more: Tile) -> int:
        """How many tiles the walls would keep the flood from, if a castle is among them."""
        inside = grid.full ^ grid.outside(blockers | grid.bits(more), diagonal=True)
        return inside.bit_count() if inside & keeps else 0

    if closed_in():
        return
    beside = grid.tiles(grid.pack(grown(walls) & ~walls & ~plan.covered(castles)))
    beside.sort(key=lambda tile: (-_walls_beside(walls, tile), steps(tile, castles[0].tile)))
    gap = max(filter(closed_in, beside[:_GAPS_TRIED]), key=closed_in, default=None)
    message = Text(
        "the start ring of seat {seat} is open here"
        if gap
        else "the start ring of seat {seat} is open",
        seat=seat,
    )
    hint = "only its own walls close a ring, corners too; with none drawn it gets the mode's"
    raise Misfit(message, gap or castles[0].tile, hint)


def _walls_beside(walls: Mask, tile: Tile) -> int:
    x, z = tile
    return int(walls[max(0, x - 1) : x + 2, z].sum() + walls[x, max(0, z - 1) : z + 2].sum())


def _require_room(plan: MapPlan, seat: int, guns: int) -> None:
    """A gun must stand inside walls, and walls stand only on land."""
    grid, castles = BitGrid.of(plan.terrain.shape), plan.owned_by(seat, Role.CASTLE)
    land, vacant = grid.pack(plan.land()), grid.pack(plan.vacant())
    own = grid.pack(plan.covered([figure for figure in plan.figures if figure.owner == seat]))
    reached = grid.flood(own, (vacant | own) & land, diagonal=True)
    sites = reached & vacant & ~grid.rim & ~grid.grown(grid.full ^ land)
    if (room := sites.bit_count()) < guns:
        message = Text(
            "seat {seat} has no room for guns: {room} free tiles could be walled in",
            seat=seat,
            room=room,
        )
        hint = f"the first round needs {guns}, so give this castle more land"
        raise Misfit(message, castles[0].tile, hint)
