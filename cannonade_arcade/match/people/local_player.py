"""Somebody at this machine: their seat, their devices and their cursor."""

from collections.abc import Mapping, Sequence
from math import dist

from cannonade_arcade.input.devices import MOUSE, InputDevice
from cannonade_arcade.match.people.cards import Cards
from cannonade_core.api import Activity, Board, Control, Match, Role, Tile, steps

MOVES: Mapping[str, Tile] = {"up": (0, 1), "down": (0, -1), "left": (-1, 0), "right": (1, 0)}

# A tap is one tile. A held key waits a moment, and then gathers speed to cross the board in time.
_WAIT, _SLOWEST, _FASTEST, _GAIN = 0.2, 11.0, 30.0, 22.0


class LocalPlayer:
    """One person's cursor and devices.

    `device` is the one that they last used, and `tile` may be off the board for the mouse. While
    the rule set gives `stops`, a key takes the cursor to the next of those tiles. The cursor has
    one place for building and one for `aiming`, and each is remembered.
    """

    def __init__(self, seat: int, devices: Sequence[InputDevice], match: Match) -> None:
        self.seat = seat
        self.devices = devices
        self.device = devices[0]
        self.tile = self.home = _home(seat, match)
        self.stops: Sequence[Tile] = ()
        self.controls: Sequence[Control] = ()
        self.cards = Cards()
        self.aiming = False
        self._other_place: Tile | None = None
        self._moving: list[str] = []
        self._held_for = 0.0
        self._steps = 0

    @property
    def by_mouse(self) -> bool:
        return self.device == MOUSE

    def get_ready(self, activity: Activity, stops: Sequence[Tile], match: Match) -> bool:
        """Put the cursor where an activity needs it, and say whether that moved it."""
        before, aiming = self.tile, activity == Activity.BATTLE
        if aiming != self.aiming:
            self.tile = self._other_place or _first_target(self.seat, self.home, match)
            self.aiming, self._other_place = aiming, nearest_on(match.board, before)
        if stops and not self.stops:
            self.tile = min(stops, key=lambda stop: steps(stop, self.tile))
        self.stops = stops
        return self.tile != before

    def start_moving(self, direction: str, board: Board) -> None:
        if not self._moving:
            self._held_for, self._steps = 0.0, 0
        self._moving.append(direction)
        self._step(MOVES[direction], board)

    def stop_moving(self, direction: str | None = None) -> None:
        """In one direction, or in all."""
        self._moving = [each for each in self._moving if direction not in (each, None)]

    def update(self, seconds: float, board: Board) -> bool:
        """Carry the cursor on while a key is held, and say whether one is."""
        self._held_for += seconds
        due = _tiles_covered(self._held_for)
        for _ in range(due - self._steps if self._moving and not self.stops else 0):
            for direction in set(self._moving):
                self._step(MOVES[direction], board)
        self._steps = due
        return bool(self._moving)

    def _step(self, by: Tile, board: Board) -> None:
        if self.stops:
            self.tile = _next_stop(self.tile, by, self.stops)
        else:
            self.tile = nearest_on(board, (self.tile[0] + by[0], self.tile[1] + by[1]))


def nearest_on(board: Board, tile: Tile) -> Tile:
    """The tile of the board that is nearest to a tile."""
    return max(0, min(tile[0], board.width - 1)), max(0, min(tile[1], board.depth - 1))


def _next_stop(start: Tile, by: Tile, stops: Sequence[Tile]) -> Tile:
    """The nearest stop in a direction. One that lies to a side counts as farther."""

    def ahead(stop: Tile) -> int:
        return (stop[0] - start[0]) * by[0] + (stop[1] - start[1]) * by[1]

    def aside(stop: Tile) -> int:
        return abs((stop[0] - start[0]) * by[1] - (stop[1] - start[1]) * by[0])

    choices = [stop for stop in stops if ahead(stop) > 0]
    return min(choices, key=lambda stop: ahead(stop) + 2 * aside(stop), default=start)


def _tiles_covered(seconds: float) -> int:
    """By the time held rather than frame by frame, so that the frame rate does not matter."""
    if seconds < _WAIT:
        return 0
    gaining = min(seconds - _WAIT, (_FASTEST - _SLOWEST) / _GAIN)
    cruising = seconds - _WAIT - gaining
    return 1 + int(_SLOWEST * gaining + _GAIN * gaining * gaining / 2 + _FASTEST * cruising)


def _first_target(seat: int, home: Tile, match: Match) -> Tile:
    """Where the aiming cursor starts: on the nearest thing of an enemy's."""
    targets = (entity.centre for entity in match.entities if match.is_enemy(seat, entity))
    nearest = min(targets, key=lambda tile: dist(tile, home), default=home)
    return nearest_on(match.board, nearest)


def _home(seat: int, match: Match) -> Tile:
    """Where a cursor starts: on the seat's castle, else on what it may build on."""
    if castles := match.entities.owned_by(seat, Role.CASTLE):
        return castles[0].centre
    board = match.board
    free = match.look("free_tiles", lambda: match.rules.free_tiles(seat, match).nonzero(), None)
    if free is None or not len(free[0]):
        return board.width // 2, board.depth // 2
    return int(free[0].mean()), int(free[1].mean())
