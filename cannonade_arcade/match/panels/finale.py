"""What is shown between the result and the end screen: the last castle's fall, and the winner."""

from collections.abc import Sequence
from math import cos, sin
from typing import NamedTuple

from cannonade_arcade.match.board.framing import around
from cannonade_arcade.match.board.view import BoardView
from cannonade_arcade.render import colours_of
from cannonade_arcade.ui import Rect, Ui, theme
from cannonade_core.api import Burst, Match, Role, Text, Tile, ticks

_FALL_SECONDS, _TALLY_SECONDS, _VERDICT_SECONDS = 3.0, 3.0, 2.6
_SECONDS_BEFORE_THE_FALL, _FADE_SECONDS = 0.5, 0.3
_FIREWORK_SECONDS, _FIREWORKS = 0.16, 50
_JUST_NOW = ticks(3)
_ROOM, _CLOSEST = 5.0, 2.6
_FONT = theme.Font(64, "Black")


class Verdict(NamedTuple):
    """A result in a word or two, and the colour of the plate that it is written on."""

    title: Text
    plate: theme.Colour

    @property
    def lost(self) -> bool:
        return self.plate == theme.SLATE


def verdict_of(match: Match, seats: Sequence[int]) -> Verdict:
    """The result as the people in some seats see it."""
    winners = match.result.winners if match.result else ()
    defeat = Verdict(Text("Defeat"), theme.SLATE)
    if not winners:
        rivals = len({seat.team for seat in match.seats}) > 1
        return Verdict(Text("Draw"), theme.OAK) if rivals else defeat
    if len({match.seats[seat].team for seat in seats}) == 1:
        return Verdict(Text("Victory"), theme.GOLD) if set(seats) & set(winners) else defeat
    names = [Text(match.seats[seat].name) for seat in winners]
    if len(names) == 1:
        return Verdict(Text("{name} wins", name=names[0]), theme.GOLD)
    return Verdict(
        Text("{names} and {last} win", names=Text.listed(names[:-1]), last=names[-1]), theme.GOLD
    )


class _Castle(NamedTuple):
    id: int
    owner: int
    centre: Tile
    seen: int
    """The last tick at which its owner had it."""


class Finale:
    """Follows a match, and stages its end on the board. It changes nothing in the match."""

    def __init__(self, view: BoardView) -> None:
        self._view = view
        self._castles: dict[int, _Castle] = {}
        self._fallen: _Castle | None = None
        self._verdict: Verdict | None = None
        self._seconds = self._verdict_at = 0.0
        self._fireworks = 0
        self._moves_camera = False

    @property
    def over(self) -> bool:
        """Whether it is time for the end screen."""
        return self._verdict is not None and self._seconds >= self._verdict_at + _VERDICT_SECONDS

    @property
    def announcing(self) -> bool:
        """Whether the verdict is in sight."""
        return self._verdict is not None and self._seconds >= self._verdict_at

    def update(
        self, match: Match, seats: Sequence[int], seconds: float, *, tally: bool, still: bool
    ) -> None:
        """Call it in each frame. A `tally` gets time to be read; if `still`, the camera stays."""
        if not match.result:
            self._verdict = self._view.staged = None
            for each in match.entities.with_role(Role.CASTLE):
                if each.owner is not None:
                    self._castles[each.owner] = _Castle(
                        each.id, each.owner, each.centre, match.tick
                    )
            return
        if self._verdict is None:
            self._begin(match, seats, tally, still)
            return
        before, self._seconds = self._seconds, self._seconds + seconds
        if self._fallen and before < _SECONDS_BEFORE_THE_FALL <= self._seconds:
            self._topple(self._fallen)
        if self.announcing and self._verdict.plate == theme.GOLD:
            self._celebrate(match)

    def release_camera(self) -> None:
        """Go back to the whole board, and stay there."""
        self._moves_camera = False
        self._view.camera.frame(None)

    def compose(self, ui: Ui, area: Rect) -> None:
        """Paint the verdict, at the foot of the board's area."""
        if self._verdict is None or not self.announcing:
            return
        title, plate = self._verdict
        shown = self._seconds - self._verdict_at
        alpha = min(shown / _FADE_SECONDS, 1)
        if self._verdict.lost:
            ui.box(ui.area, theme.faded(theme.SLATE, min(shown, 1) * 0.6))
        font = ui.fitted(title, area.width - 300, _FONT)
        width = min(ui.measure(title, font) + 220, area.width)
        rect = Rect(area.x, area.bottom - 70, area.width, 100).centred(width, 100)
        ui.plaque(rect, plate, radius=18, alpha=alpha)
        ink = theme.faded(theme.ink_on(plate), alpha)
        inside = rect.inset(30, 0)
        if plate == theme.GOLD:
            ui.icon(inside.cut_left(52), "crown", ink)
            ui.icon(inside.cut_right(52), "crown", ink)
        ui.label(inside, title, font, ink, "centre")

    def _begin(self, match: Match, seats: Sequence[int], tally: bool, still: bool) -> None:
        self._verdict, self._seconds, self._fireworks = verdict_of(match, seats), 0.0, 0
        self._moves_camera = not still
        holders = {castle.owner for castle in match.entities.with_role(Role.CASTLE)}
        lost = (castle for castle in self._castles.values() if castle.owner not in holders)
        self._fallen = next((c for c in lost if match.tick - c.seen <= _JUST_NOW), None)
        self._verdict_at = _FALL_SECONDS if self._fallen else _TALLY_SECONDS * tally
        if self._fallen is None:
            return
        self._look_at(self._fallen.centre, match)
        standing = match.entities.get(self._fallen.id)
        if standing and standing.owner is None:
            # The rules only took its flag down. In a copy of the match it flies until the fall.
            self._view.staged = staged = match.copy()
            if castle := staged.entities.get(standing.id):
                staged.transfer(castle, self._fallen.owner)

    def _topple(self, fallen: _Castle) -> None:
        staged = self._view.staged
        if staged and (castle := staged.entities.get(fallen.id)):
            staged.take_events()
            staged.remove(castle, "destroyed")
            self._view.advance(0, staged.take_events())

    def _celebrate(self, match: Match) -> None:
        """Fireworks over the first castle that the winners hold."""
        winners = match.result.winners if match.result else ()
        castles = (c for c in match.entities.with_role(Role.CASTLE) if c.owner in winners)
        castle = next(castles, None)
        due = (self._seconds - self._verdict_at) / _FIREWORK_SECONDS
        if castle is None or self._fireworks > min(due, _FIREWORKS):
            return
        if self._fireworks == 0:
            self._look_at(castle.centre, match)
        self._fireworks = number = max(self._fireworks + 1, int(due))
        x, _, z = castle.position(match.tick)
        at = (x + 4.5 * cos(number * 2.4), 2.2 + number % 3 * 0.6, z - 1 + 2 * sin(number * 2.4))
        own = "#" + bytes(round(255 * part) for part in colours_of(castle.owner).tint).hex()
        burst = Burst(at, "sparkle", 2, ("#ffdf8a", own, "#ffffff")[number % 3])
        self._view.advance(0, [burst], seats=None)

    def _look_at(self, tile: Tile, match: Match) -> None:
        if self._moves_camera:
            self._view.camera.frame(around([tile], _ROOM, match), _CLOSEST)
