"""Where the camera goes by itself: in on the people's own ground, and out again for a battle."""

from collections.abc import Iterable, Sequence

from cannonade_arcade.match.board.view import BoardView
from cannonade_arcade.render.camera import Ground
from cannonade_core.api import Activity, Entity, Match, Role, Tile, steps

_CLOSEST = 2.0
# In tiles: the room that is made round a side's buildings, and the least that must be left of it.
_ROOM, _LEAST_ROOM = 3.0, 1.0
_LEAST_DEPTH = 15
"""A view of fewer rows would leave no ground to build on."""


class Framing:
    """Moves the camera when the activity changes, and when something would leave the view.

    It moves no more often than that, since a moving camera is slow without a graphics card and
    shifts the ground under the mouse. A person alone can take over until the next such change.
    """

    def __init__(self, view: BoardView) -> None:
        self.leaning = False
        self._view = view
        self._by_hand = False
        self._building: Activity | None = None
        self._seats: Sequence[int] = ()
        self._revision = -1

    @property
    def shared(self) -> bool:
        """Whether several people must all stay in view."""
        return len(self._seats) > 1

    def update(self, seats: Sequence[int], activity: Activity, *, enabled: bool) -> None:
        """Follow the match for the people in `seats`. Unless `enabled`, it never leans unasked."""
        match = self._view.scene.match
        self._seats = [seat for seat in seats if not match.seats[seat].out]
        if match.result:
            return
        leans = enabled and self._seats and activity in (Activity.BUILD, Activity.ARM)
        building = activity if leans else None
        if building != self._building:
            self._building = building
            self._lean(building is not None)
        elif self.leaning and not self._by_hand and match.board.revision != self._revision:
            self._revision = match.board.revision
            needed = self._ground((), _LEAST_ROOM)
            if needed and not self._view.camera.shows(needed):
                self._lean(True)

    def keep_in_view(self, cursor: Tile) -> None:
        """Make room for a cursor that keys or a stick have moved."""
        camera = self._view.camera
        if self._by_hand or not self.leaning:
            camera.reveal(cursor)
        elif not camera.shows(around([cursor], _LEAST_ROOM, self._view.scene.match)):
            self._lean(True, [cursor])

    def zoom(self, amount: float, towards: tuple[float, float] | None = None) -> None:
        """Zoom as a person asks. With several people it goes no closer than shows them all."""
        if self.shared:
            self._lean(amount > 0)
        else:
            self._by_hand = True
            self._view.zoom(amount, towards)

    def _lean(self, leaning: bool, cursors: Sequence[Tile] = ()) -> None:
        self.leaning, self._by_hand = leaning, False
        closest = min(_CLOSEST, self._view.scene.match.board.depth / _LEAST_DEPTH)
        self._view.camera.frame(self._ground(cursors, _ROOM) if leaning else None, closest)

    def _ground(self, cursors: Sequence[Tile], room: float) -> Ground | None:
        match = self._view.scene.match
        tiles = [*cursors]
        for seat in self._seats:
            wanted = _castles_to_take(seat, match) if self._building == Activity.BUILD else []
            for entity in (*match.entities.owned_by(seat), *wanted):
                if not entity.is_unit:
                    x, z = entity.tile
                    tiles += (x, z), (x + entity.size - 1, z + entity.size - 1)
        return around(tiles, room, match) if tiles else None


def around(tiles: Iterable[Tile], room: float, match: Match) -> Ground:
    """The part of the board that holds some tiles, with room on each side."""
    xs, zs = zip(*tiles, strict=True)
    width, depth = match.board.shape
    left, near = max(min(xs) - room, 0), max(min(zs) - room, 0)
    return left, near, min(max(xs) + 1 + room, width), min(max(zs) + 1 + room, depth)


def _castles_to_take(seat: int, match: Match) -> list[Entity]:
    """Nobody's castles, to which no other seat's castle is nearer than one of this seat's."""
    castles = match.entities.with_role(Role.CASTLE)
    held = [castle for castle in castles if castle.owner is not None]

    def nearest_owner(free: Entity) -> int | None:
        return min(held, key=lambda c: (steps(c.centre, free.centre), c.owner != seat)).owner

    return [c for c in castles if c.owner is None and held and nearest_owner(c) == seat]
