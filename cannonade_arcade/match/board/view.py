"""A match's board in the window, with the words that float over it."""

from collections.abc import Container, Sequence
from dataclasses import dataclass

from cannonade_arcade.app import App
from cannonade_arcade.match.board import labels
from cannonade_arcade.match.board.status_badges import paint_status_badges
from cannonade_arcade.render import Cursor, SceneView
from cannonade_arcade.render.camera import Camera
from cannonade_arcade.ui import Rect, Ui
from cannonade_core.api import (
    Badge,
    Entity,
    Event,
    Highlight,
    Mark,
    Match,
    Notice,
    Point,
    Role,
    Text,
    Tile,
    Tone,
    middle,
)
from cannonade_core.frontend import Session

_NOTICE_SECONDS, _NOTICE_RISE = 2.2, 46
_MOST_NOTICES, _MOST_GAPS, _MOST_BARS = 12, 40, 60


@dataclass
class _Floating:
    text: Text
    at: Point
    tone: Tone
    age: float = 0.0


class BoardView:
    """The 3D board, in interface units. Its screen sets `marks` and `cursors` for each frame."""

    def __init__(
        self, app: App, match: Match, *, decorations: bool = True, theme: str | None = None
    ) -> None:
        self._app = app
        self._floating: list[_Floating] = []
        self._fitted: object = None
        self._area: Rect | None = None
        self.scene = SceneView(app.renderer, match, decorations, theme)
        self.marks: Sequence[Mark] = ()
        self.cursors: Sequence[Cursor] = ()
        self.staged: Match | None = None
        """A match that `follow` shows in place of the session's, for a scene that is only show."""

    @property
    def camera(self) -> Camera:
        """The scene's camera, fitted to the present board and window."""
        return self.scene.camera

    def fit(self, rect: Rect) -> None:
        """Keep the whole board, when zoomed out, inside a box. Call it in `compose`."""
        self._area = rect.inset(0)
        unit, size = self._app.unit, self._app.window.get_size()
        area = (*self._in_window(rect.x, rect.bottom), rect.width * unit, rect.height * unit)
        if (area, size) != self._fitted:
            self._fitted = (area, size)
            self.camera.fit(area)
            self.camera.settle()

    def follow(self, session: Session, seconds: float, seats: Container[int] | None) -> None:
        """Let real time pass in a session, and show what happens as `advance` does."""
        passed = session.advance(seconds)
        self.scene.match = self.staged or session.match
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
                    self.float_up(event.text, event.at, event.tone)
                else:
                    self._app.notifications.say(event.text, tone=event.tone)

    def float_up(self, text: Text, at: Point, tone: Tone = "plain") -> None:
        others = [notice for notice in self._floating if notice.at != at]
        self._floating = [*others, _Floating(text, at, tone)][-_MOST_NOTICES:]

    def tile_at(self, x: float, y: float) -> Tile:
        """The tile at a point, which may be off the board. A wall's top counts as that wall."""
        return self.scene.pick(*self._in_window(x, y))

    def project(self, point: Point) -> tuple[float, float]:
        view = self.camera.view
        (x, y), (width, height) = view.project(point), view.size
        scale = self._app.ui.area.width / width
        return x * scale, (height - y) * scale

    def box_of(self, left: float, near: float, right: float, far: float, height: float) -> Rect:
        """The box on the screen that holds a part of the board, up to a height."""
        (x0, y0), (x1, _) = self.project((left, 0, near)), self.project((right, 0, near))
        (x2, y1), (x3, _) = self.project((left, height, far)), self.project((right, height, far))
        return Rect(min(x0, x2), y1, max(x1, x3) - min(x0, x2), y0 - y1)

    def zoom(self, steps: float, towards: tuple[float, float] | None = None) -> None:
        """Zoom in, or for negative steps out, towards a point or else the mouse."""
        self.camera.zoom_at(*self._in_window(*(towards or self._app.pointer)), steps)

    def follow_mouse(self, dx: float, dy: float) -> None:
        """Pan, if the middle button is down. Call it in `on_point`."""
        if self._app.is_held("mouse_middle"):
            unit = self._app.unit
            self.camera.pan(*self._in_window(*self._app.pointer), dx * unit, -dy * unit)

    def compose(self, ui: Ui) -> None:
        """Paint health, badges and notices. Call it before the screen's own widgets."""
        area = self._area or ui.area
        self._paint_health(ui)
        badges = self._badges(ui)
        taken = labels.paint_badges(ui, badges, self._gaps(), area) if badges else []
        paint_status_badges(ui, self.scene, self.project, self.cursors, taken)
        for notice in self._floating:
            x, y = self.project(notice.at)
            share = notice.age / _NOTICE_SECONDS
            y -= 24 + (0 if self._app.settings.reduced_motion else _NOTICE_RISE * share)
            rect = labels.tag_rect(ui, x, y, notice.text).kept_inside(area)
            labels.paint_tag(ui, rect, notice.text, notice.tone, min(4 * (1 - share), 1))

    def draw(self) -> None:
        self.scene.draw(self.marks, self.cursors)

    def close(self) -> None:
        self.scene.close()

    def _badges(self, ui: Ui) -> list[labels.PlacedBadge]:
        """Each may stand over its entity, on it, or at its foot."""
        match, placed = self.scene.match, []
        for mark in self.marks:
            if isinstance(mark, Badge) and (top := self.scene.above(mark.entity)):
                x, y = self.project(top)
                entity = match.entities.get(mark.entity)
                foot = self.project((top[0], 0, top[2] - (entity.size / 2 if entity else 0)))[1]
                if ui.area.holds(x, y):
                    points = [(x, y), (x, (y + foot) / 2 + 22), (x, foot + 4)]
                    placed.append(labels.PlacedBadge(mark.text, mark.tone, points))
        return placed

    def _gaps(self) -> list[Rect]:
        """Where the tiles are that must show through everything."""
        marks = (mark for mark in self.marks if isinstance(mark, Highlight) and mark.through)
        tiles = [tile for mark in marks for tile in mark.tiles][:_MOST_GAPS]
        return [Rect(*self.project(middle(tile)), 0, 0).centred(30, 26) for tile in tiles]

    def _paint_health(self, ui: Ui) -> None:
        """A bar at the foot of what is hurt, and of what is aimed at. Walls show their cracks."""
        match = self.scene.match
        if match.result:
            return
        entities, shown = match.entities, dict[int, Entity]()
        for cursor in self.cursors:
            target = entities.at(cursor.tile)
            if (
                target
                and target.owner is not None
                and cursor.preview
                and cursor.preview.style == "aim"
            ):
                shown[target.id] = target
        for entity in (*match.cached("arcade/not walls", self._not_walls), *entities.units()):
            if entity.health < entity.definition.health:
                shown[entity.id] = entity
        bars = [
            (entity.position(match.tick), entity.size, entity.health / entity.definition.health)
            for entity in list(shown.values())[:_MOST_BARS]
            if entity.roles.isdisjoint((Role.SEALS, Role.IMMUNE))
        ]

        def paint() -> None:
            for (x, _, z), size, share in bars:
                foot = self.project((x, 0, z - size / 2))
                labels.paint_health(ui, *foot, 10 + 14 * size, min(share, 1))

        ui.replayed("health", (bars, self.camera.view), paint)

    def _not_walls(self) -> list[Entity]:
        entities = self.scene.match.entities
        return [e for e in entities if e.owner is not None and Role.SEALS not in e.roles]

    def _in_window(self, x: float, y: float) -> tuple[float, float]:
        return x * self._app.unit, self._app.window.height - y * self._app.unit

    def _pan_of(self, point: Point) -> float:
        return self.camera.project(point)[0] / max(self._app.window.width, 1) * 1.4 - 0.7
