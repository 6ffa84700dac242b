"""Which widget the mouse, the keys or a controller is working, and what that does to it."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass

from cannonade_arcade.ui.rect import Rect


@dataclass(slots=True)
class Scroll:
    """A list that is longer than its box."""

    rect: Rect
    offset: float = 0.0
    length: float = 0.0

    def move(self, distance: float) -> None:
        self.offset = max(0.0, min(self.offset + distance, self.length - self.rect.height))


@dataclass(slots=True)
class Widget:
    """One thing that can be worked, as the last frame laid it out.

    `point` gets the mouse's x and y at a click, or all through a drag that began on the `grip`.
    `step` gets -1 or 1 for left or right, and `edit` each typed character, or "\\b" for one less.
    """

    key: Hashable
    label: str
    rect: Rect
    press: Callable[[], object] | None = None
    point: Callable[[float, float], object] | None = None
    step: Callable[[int], object] | None = None
    edit: Callable[[str], object] | None = None
    grip: Rect | None = None
    tooltip: str = ""
    scroll: Scroll | None = None
    default: bool = False

    def holds(self, x: float, y: float) -> bool:
        return self.rect.holds(x, y) and (self.scroll is None or self.scroll.rect.holds(x, y))


class Focus:
    """The state of one screen's widgets, which outlasts each frame's layout."""

    def __init__(self) -> None:
        self.widgets: list[Widget] = []
        self.bars: list[Widget] = []
        self.panels: list[Rect] = []
        self.scrolls: dict[Hashable, Scroll] = {}
        self.shown_scrolls: list[Scroll] = []
        self.key: Hashable = None
        self.hovered: Hashable = None
        self.held: Hashable = None
        self.rested = 0.0

    def begin(self) -> None:
        self.widgets, self.bars, self.panels, self.shown_scrolls = [], [], [], []

    def find(self, key: Hashable) -> Widget | None:
        return next((widget for widget in self.widgets + self.bars if widget.key == key), None)

    def at(self, x: float, y: float) -> Widget | None:
        return next((c for c in reversed(self.widgets + self.bars) if c.holds(x, y)), None)

    def covers(self, x: float, y: float) -> bool:
        """Whether a point is on the interface, and so not on the board behind it."""
        return self.at(x, y) is not None or any(panel.holds(x, y) for panel in self.panels)

    def current(self) -> Widget | None:
        """The widget that keys work: the chosen one, else the default, else the first."""
        widget = next((each for each in self.widgets if each.key == self.key), None)
        if widget is None and self.widgets:
            widget = next((each for each in self.widgets if each.default), self.widgets[0])
        return widget

    def hover(self, x: float, y: float) -> bool:
        """Follow the mouse, and say whether it has come onto another widget."""
        held = self.find(self.held)
        if held and held.grip and held.point:
            held.point(x, y)
            return False
        widget = self.at(x, y)
        key = widget.key if widget else None
        if key == self.hovered:
            return False
        self.hovered, self.rested = key, 0.0
        return widget is not None

    def mouse_down(self, x: float, y: float) -> None:
        widget = self.at(x, y)
        self.key = self.held = widget.key if widget else None
        if widget and widget.grip and widget.point:
            if widget.grip.holds(x, y):
                widget.point(x, y)
            else:
                self.held = None

    def mouse_up(self, x: float, y: float) -> Callable[[], object] | None:
        """What the click does, if it ends on the widget where it began."""
        widget, self.held = self.find(self.held), None
        if widget is None or widget.grip or not widget.holds(x, y):
            return None
        point = widget.point
        return (lambda: point(x, y)) if point else widget.press

    def wheel(self, x: float, y: float, distance: float) -> bool:
        """Scroll the list under a point, if there is one."""
        for scroll in self.shown_scrolls:
            if scroll.rect.holds(x, y):
                scroll.move(distance)
                return True
        return False

    def cycle(self, step: int) -> None:
        """Go to the next or the previous widget, as Tab does."""
        if widget := self.current():
            self._choose(self.widgets[(self.widgets.index(widget) + step) % len(self.widgets)])

    def move(self, dx: int, dy: int) -> None:
        """Go to the nearest widget in a direction."""
        start = self.current()
        if start is None:
            return
        ahead = [c for c in self.widgets if _distance(start.rect, c.rect, dx, dy) is not None]
        # A list keeps the focus until its end, though its hidden rows lie behind other widgets.
        within = [c for c in ahead if dy and start.scroll and c.scroll is start.scroll]
        in_view = [c for c in ahead if c.scroll is None or c.rect.touches(c.scroll.rect)]
        if dy and start.scroll and not within:
            before = start.scroll.offset
            start.scroll.move(dy * start.scroll.rect.height / 3)
            if start.scroll.offset != before:
                return
        if choices := within or in_view:
            self._choose(min(choices, key=lambda c: _distance(start.rect, c.rect, dx, dy) or 0))

    def _choose(self, widget: Widget) -> None:
        self.key, self.rested = widget.key, 0.0
        if (scroll := widget.scroll) and widget.rect.height < scroll.rect.height:
            above, below = scroll.rect.y - widget.rect.y, widget.rect.bottom - scroll.rect.bottom
            scroll.move(max(below + 8, 0) - max(above + 8, 0))


def _distance(start: Rect, end: Rect, dx: int, dy: int) -> float | None:
    """How far one box lies from another in a direction, with a penalty for lying to one side."""
    across = max(end.x - start.right, start.x - end.right)
    down = max(end.y - start.bottom, start.y - end.bottom)
    along, aside = (across, down) if dx else (down, across)
    shift_x, shift_y = end.centre[0] - start.centre[0], end.centre[1] - start.centre[1]
    if along < -2 or shift_x * dx + shift_y * dy <= 0:
        return None
    return along + 4 * max(aside + 1, 0) + abs(shift_y if dx else shift_x) / 100
