"""Which control the mouse, the keys or a controller is working, and what that does to it."""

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
class Control:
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
    """The state of one screen's controls, which outlasts each frame's layout."""

    def __init__(self) -> None:
        self.controls: list[Control] = []
        self.bars: list[Control] = []
        self.panels: list[Rect] = []
        self.scrolls: dict[Hashable, Scroll] = {}
        self.shown_scrolls: list[Scroll] = []
        self.key: Hashable = None
        self.hovered: Hashable = None
        self.held: Hashable = None
        self.rested = 0.0

    def begin(self) -> None:
        self.controls, self.bars, self.panels, self.shown_scrolls = [], [], [], []

    def find(self, key: Hashable) -> Control | None:
        return next((control for control in self.controls + self.bars if control.key == key), None)

    def at(self, x: float, y: float) -> Control | None:
        return next((c for c in reversed(self.controls + self.bars) if c.holds(x, y)), None)

    def covers(self, x: float, y: float) -> bool:
        """Whether a point is on the interface, and so not on the board behind it."""
        return self.at(x, y) is not None or any(panel.holds(x, y) for panel in self.panels)

    def current(self) -> Control | None:
        """The control that keys work: the chosen one, else the default, else the first."""
        control = next((each for each in self.controls if each.key == self.key), None)
        if control is None and self.controls:
            control = next((each for each in self.controls if each.default), self.controls[0])
        return control

    def hover(self, x: float, y: float) -> bool:
        """Follow the mouse, and say whether it has come onto another control."""
        held = self.find(self.held)
        if held and held.grip and held.point:
            held.point(x, y)
            return False
        control = self.at(x, y)
        key = control.key if control else None
        if key == self.hovered:
            return False
        self.hovered, self.rested = key, 0.0
        return control is not None

    def mouse_down(self, x: float, y: float) -> None:
        control = self.at(x, y)
        self.key = self.held = control.key if control else None
        if control and control.grip and control.point:
            if control.grip.holds(x, y):
                control.point(x, y)
            else:
                self.held = None

    def mouse_up(self, x: float, y: float) -> Callable[[], object] | None:
        """What the click does, if it ends on the control where it began."""
        control, self.held = self.find(self.held), None
        if control is None or control.grip or not control.holds(x, y):
            return None
        point = control.point
        return (lambda: point(x, y)) if point else control.press

    def wheel(self, x: float, y: float, distance: float) -> bool:
        """Scroll the list under a point, if there is one."""
        for scroll in self.shown_scrolls:
            if scroll.rect.holds(x, y):
                scroll.move(distance)
                return True
        return False

    def cycle(self, step: int) -> None:
        """Go to the next or the previous control, as Tab does."""
        if control := self.current():
            self._choose(self.controls[(self.controls.index(control) + step) % len(self.controls)])

    def move(self, dx: int, dy: int) -> None:
        """Go to the nearest control in a direction."""
        start = self.current()
        if start is None:
            return
        ahead = [c for c in self.controls if _distance(start.rect, c.rect, dx, dy) is not None]
        # A list keeps the focus until its end, though its hidden rows lie behind other controls.
        within = [c for c in ahead if dy and start.scroll and c.scroll is start.scroll]
        in_view = [c for c in ahead if c.scroll is None or c.rect.touches(c.scroll.rect)]
        if dy and start.scroll and not within:
            before = start.scroll.offset
            start.scroll.move(dy * start.scroll.rect.height / 3)
            if start.scroll.offset != before:
                return
        if choices := within or in_view:
            self._choose(min(choices, key=lambda c: _distance(start.rect, c.rect, dx, dy) or 0))

    def _choose(self, control: Control) -> None:
        self.key, self.rested = control.key, 0.0
        if (scroll := control.scroll) and control.rect.height < scroll.rect.height:
            above, below = scroll.rect.y - control.rect.y, control.rect.bottom - scroll.rect.bottom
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
