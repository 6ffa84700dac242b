"""Changing a tile for good or for a time. `reshape` is a method of `Match`."""

from typing import TYPE_CHECKING

from cannonade_core.sim.actions import timers
from cannonade_core.sim.values.alarms import TIMER, Alarm
from cannonade_core.sim.values.grids import Terrain
from cannonade_core.sim.values.space import Tile

if TYPE_CHECKING:
    from cannonade_core.sim.match import Match

_FOR_EVER = 2**30


def reshape(
    match: "Match",
    tile: Tile,
    terrain: Terrain,
    *,
    burning: bool = False,
    seconds: float | None = None,
    rounds: int | None = None,
) -> None:
    """Change what a tile is made of, and whether it burns. Under a building it stays land.

    With `seconds` or `rounds` it is then undone, and what was built on it meanwhile is lost.
    """
    match.state.scope.require_writable()
    tile, terrain = match.state.scope.checked_tile(tile), Terrain(terrain)
    board, reshaped = match.board, match.state.effects.reshaped
    if terrain != Terrain.LAND and board.occupant.item(tile):
        return
    term = timers.term_from_now(match, seconds, rounds)
    before = reshaped.pop(tile)[0] if tile in reshaped else Terrain(board.terrain.item(tile))
    is_brief = seconds is not None or rounds is not None
    if is_brief:
        reshaped[tile] = before, term
    timers.set_timer(match, _alarm(match, tile), [term] * is_brief)
    _set(match, tile, terrain, (term.ends or _FOR_EVER) if burning else 0)


def undo(match: "Match", number: int) -> None:
    """Put back the tile whose timer has rung, if its time is over."""
    tile, reshaped = divmod(number, match.board.depth), match.state.effects.reshaped
    if tile not in reshaped or not timers.is_over(match, reshaped[tile][1]):
        return
    terrain, _ = reshaped.pop(tile)
    timers.set_timer(match, _alarm(match, tile), ())
    if terrain != Terrain.LAND and (building := match.entities.at(tile)) is not None:
        match.remove(building, "destroyed")
    if terrain == Terrain.LAND or match.entities.at(tile) is None:
        _set(match, tile, terrain, 0)


def _set(match: "Match", tile: Tile, terrain: Terrain, burns_until: int) -> None:
    board = match.board
    if board.terrain.item(tile) != terrain:
        board.set_terrain([tile], terrain)
    board.burning[tile] = min(burns_until, _FOR_EVER) if terrain == Terrain.LAND else 0
    board.revision += 1


def _alarm(match: "Match", tile: Tile) -> Alarm:
    return TIMER, tile[0] * match.board.depth + tile[1], timers.TILE
