"""A match's board in the window, with the words that float over it."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass

from cannonade_arcade.app import App
from cannonade_arcade.match.status_badges import paint_status_badges
from cannonade_arcade.render import Cursor, SceneView
from cannonade_arcade.ui import Rect, Ui, theme
from cannonade_core.api import Badge, Event, Mark, Match, Notice, Point, Tile, Tone
from cannonade_core.frontend import Session

_NOTICE_SECONDS, _NOTICE_RISE = 2.2, 46
_MOST_NOTICES, _MOST_BADGES = 12, 40
_TAG_HEIGHT = 22


@dataclass
class _Floating:
    text: str
    at: Point
    tone: Tone
    age: float = 0.0


class BoardView:
    """The 3D board, in interface units. Its screen sets `marks` and `cursors` for each frame."""

    def __init__(self, app: App, match: Match, *, decorations: bool = True) -> None:
        self._app = app
        self._floating: list[_Floating] = []
        self._fitted: object = None
        self.scene = SceneView(app.renderer, match, decorations=decorations)
        self.camera = self.scene.camera
        self.marks: Sequence[Mark] = ()
        self.cursors: Sequence[Cursor] = ()

    def fit(self, rect: Rect) -> None:
        """Keep the whole board, when zoomed out, inside a box. Call it in `compose`."""
        unit, size = self._app.unit, self._app.window.get_size()
        area = (*self._in_window(rect.x, rect.bottom), rect.width * unit, rect.height * unit)
        if (area, size) != self._fitted:
            self._fitted = (area, size)
            self.camera.fit(area)
            self.camera.settle()

    def follow(self, session: Session, seconds: float, seats: Container[int] | None) -> None:
        """Let real time pass in a session, and show what happens as `advance` does."""
        passed = session.advance(seconds)
        self.scene.match = session.match
        self.advance(passed, session.take_events(), session.fraction, seats)

    def advance(
        self,
        seconds: float,
        events: Sequence[Event],
        fraction: float = 0.0,
        seats: Container[int] | None = (),
    ) -> None:
        """Show and sound what has happened, to the people in `seats`. With None it is silent.

        `seconds` is game time, and `fraction` the part of the next tick that has passed.
        """
        with self._app.guard:
            self.scene.update(seconds, events, fraction)
        for notice in self._floating:
            notice.age += seconds
        self._floating = [notice for notice in self._floating if notice.age < _NOTICE_SECONDS]
        if seats is None:
            return
        with self._app.guard:
            self._app.audio.hear(events, seats, self._pan_of)
        for event in events:
            if isinstance(event, Notice) and (event.seat is None or event.seat in seats):
                if event.at:
                    self.float_up(str(event.text), event.at, event.tone)
                else:
                    self._app.notifications.say(str(event.text), tone=event.tone)

    def float_up(self, text: str, at: Point, tone: Tone = "plain") -> None:
        others = [notice for notice in self._floating if notice.at != at]
        self._floating = [*others, _Floating(text, at, tone)][-_MOST_NOTICES:]

    def tile_at(self, x: float, y: float) -> Tile:
        """The tile at a point, which may be off the board. A wall's top counts as that wall."""
        return self.scene.pick(*self._in_window(x, y))

    def project(self, point: Point) -> tuple[float, float]:
        x, y = self.camera.project(point)
        return x / self._app.unit, (self._app.window.height - y) / self._app.unit

    def zoom(self, steps: float, towards: tuple[float, float] | None = None) -> None:
        """Zoom in, or for negative steps out, towards a point or else the mouse."""
        self.camera.zoom_at(*self._in_window(*(towards or self._app.pointer)), steps)

    def follow_mouse(self, dx: float, dy: float) -> None:
        """Pan, if the middle button is down. Call it in `on_point`."""
        if self._app.is_held("mouse_middle"):
            unit = self._app.unit
            self.camera.pan(*self._in_window(*self._app.pointer), dx * unit, -dy * unit)

    def compose(self, ui: Ui) -> None:
        """Paint the badges and the notices. Call it before the screen's own widgets."""
        taken = self._paint_badges(ui, (mark for mark in self.marks if isinstance(mark, Badge)))
        paint_status_badges(ui, self.scene, self.project, self.cursors, taken)
        for notice in self._floating:
            x, y = self.project(notice.at)
            share = notice.age / _NOTICE_SECONDS
            y -= 24 + (0 if self._app.settings.reduced_motion else _NOTICE_RISE * share)
            tag(ui, x, y, notice.text, notice.tone, min(4 * (1 - share), 1))

    def draw(self) -> None:
        self.scene.draw(self.marks, self.cursors)

    def close(self) -> None:
        self.scene.close()

    def _paint_badges(self, ui: Ui, badges: Iterable[Badge]) -> list[Rect]:
        """Where words would pile up, as over a battery of guns, the later ones shrink to signs."""
        signs: list[tuple[Rect, Tone]] = []
        tags: list[tuple[Rect, Badge]] = []
        for badge in badges:
            if (top := self.scene.above(badge.entity)) is None:
                continue
            x, y = self.project(top)
            rect = _tag_rect(ui, x, y - 22, str(badge.text))
            if not ui.area.holds(x, y):
                continue
            if len(tags) < _MOST_BADGES and not any(rect.touches(other) for other, _ in tags):
                tags.append((rect, badge))
            signs.append((Rect(x - 7, y - 10, 14, 14), badge.tone))
        for rect, tone in signs:
            ui.box(rect, _ink(tone), 7, border=1.2, rim=theme.DARK_OAK)
            if tone != "plain":
                ui.icon(rect.inset(3), "tick" if tone == "good" else "alert", theme.DARK_OAK)
        for rect, badge in tags:
            tag(ui, *rect.centre, str(badge.text), badge.tone)
        return [rect for rect, _ in tags]

    def _in_window(self, x: float, y: float) -> tuple[float, float]:
        return x * self._app.unit, self._app.window.height - y * self._app.unit

    def _pan_of(self, point: Point) -> float:
        return self.camera.project(point)[0] / max(self._app.window.width, 1) * 1.4 - 0.7


def tag(ui: Ui, x: float, y: float, text: str, tone: Tone = "plain", alpha: float = 1) -> None:
    """A few words on a dark slip, centred on a point of the screen."""
    rect = _tag_rect(ui, x, y, text)
    ui.box(rect, theme.faded(theme.DARK_OAK, 0.82 * alpha), 7)
    ui.label(rect.inset(6, 0), text, theme.SMALL_STRONG, theme.faded(_ink(tone), alpha), "centre")


def _ink(tone: Tone) -> theme.Colour:
    return theme.ON_OAK.get(tone, theme.CREAM)


def _tag_rect(ui: Ui, x: float, y: float, text: str) -> Rect:
    width = min(ui.measure(text, theme.SMALL_STRONG) + 16, 480)
    return Rect(x - width / 2, y - _TAG_HEIGHT / 2, width, _TAG_HEIGHT).kept_inside(ui.area)
