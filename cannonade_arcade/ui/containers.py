"""What holds widgets: panels, pages and scrolling lists, and the record of what lies where."""

import contextlib
from collections.abc import Hashable, Iterator

from arcade.gl import Context

from cannonade_arcade.ui import theme
from cannonade_arcade.ui.focus import Focus, Scroll, Widget
from cannonade_arcade.ui.ornaments import OrnamentPainter
from cannonade_arcade.ui.rect import Rect
from cannonade_arcade.ui.text.lettering import Verbatim, Words
from cannonade_arcade.ui.theme import Colour, faded

_TOOLTIP_DELAY = 0.35


class ContainerPainter(OrnamentPainter):
    """Records each frame's widgets in `focus`. `by_keys` is true since the last key or pad."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.by_keys = False
        self.turn_to(Focus())

    def turn_to(self, focus: Focus) -> None:
        """Record what follows for another screen."""
        self.focus = focus
        self._scroll: Scroll | None = None
        self._seen: dict[Hashable, int] = {}
        focus.begin()

    def panel(self, rect: Rect, *, dark: bool = False, padding: float = 20) -> Rect:
        """A framed sheet of parchment or oak, which stops the mouse. Returns its inside."""
        self.plaque(rect, theme.OAK if dark else theme.PARCHMENT, radius=14)
        self.focus.panels.append(rect.inset(0))
        return rect.inset(padding)

    def page(
        self, title: Words, width: float, height: float, ribbon: Colour = theme.ACCENT
    ) -> Rect:
        """A panel in the middle of the window, under a title ribbon. Returns its inside."""
        width = min(width, self.area.width - 16)
        rect = self.area.centred(width, height).moved(0, 12)
        inside = self.panel(rect, padding=26)
        span = min(self.measure(title, theme.TITLE) + 90, width - 40)
        plate = Rect(rect.centre[0] - span / 2, rect.y - 28, span, 56)
        self.plaque(plate, ribbon)
        ink = theme.ink_on(ribbon)
        self.label(plate.inset(16, 0), title, theme.TITLE, ink, "centre", shadow=ink == theme.CREAM)
        inside.cut_top(18)
        return inside

    def widget(self, widget: Widget, radius: float = 9) -> bool:
        """Register a widget, ring it if keys have chosen it, and say whether it is lit.

        Controls with one key are told apart by their order.
        """
        count = self._seen[widget.key] = self._seen.get(widget.key, 0) + 1
        widget.key, widget.scroll = (widget.key, count), self._scroll
        widget.rect = widget.rect.inset(0)
        self.focus.widgets.append(widget)
        if not self.by_keys:
            return widget.key == self.focus.hovered
        if widget.key == self.focus.key:
            ring = widget.rect.inset(-4)
            self.box(ring, theme.CLEAR, radius + 4, border=4.5, rim=theme.BLUE)
            self.box(ring.inset(2.5), theme.CLEAR, radius + 2, border=2, rim=theme.WHITE)
        return widget.key == self.focus.key

    @contextlib.contextmanager
    def scroll(self, rect: Rect, key: Hashable, *, readable: bool = False) -> Iterator[Rect]:
        """Yields a column without end, to cut rows from; what does not fit the box scrolls.

        One that holds no widgets must be `readable`, so that keys can reach and scroll it.
        """
        scroll = self.focus.scrolls.setdefault(key, Scroll(rect))
        scroll.rect = rect.inset(-5)
        scroll.move(0)
        self.focus.shown_scrolls.append(scroll)
        long = scroll.length > scroll.rect.height + 1
        if readable and long:
            self.widget(Widget(("text", key), "", rect))
            self.focus.widgets[-1].scroll = scroll
        column = Rect(rect.x, rect.y - scroll.offset, rect.width - 16 * long, 1e6)
        outer = self.clip
        self.clip_to(scroll.rect.overlap(outer))
        self._scroll = scroll
        try:
            yield column
        finally:
            self._scroll = None
            self.clip_to(outer)
        scroll.length = column.y + scroll.offset - rect.y + 4
        if long:
            self._scroll_bar(Rect(rect.right - 8, rect.y, 8, rect.height), scroll, key)

    def tooltip(self) -> None:
        """Explain the lit widget, once the player has rested on it. Comes last in a frame."""
        widget = self.focus.find(self.focus.key if self.by_keys else self.focus.hovered)
        if widget is None or not widget.tooltip or self.focus.rested < _TOOLTIP_DELAY:
            return
        lines = self.lines(Verbatim(widget.tooltip), 340, theme.SMALL)[:16]
        width = max(self.measure(line, theme.SMALL) for line in lines) + 26
        height = len(lines) * theme.SMALL.line + 18
        anchor = widget.rect
        y = anchor.y - height - 10 if anchor.y > height + 20 else anchor.bottom + 10
        rect = Rect(anchor.centre[0] - width / 2, y, width, height).kept_inside(self.area.inset(8))
        self.plaque(rect, radius=8)
        inside = rect.inset(12, 9)
        for line in lines:
            self.label(inside.cut_top(theme.SMALL.line), line, theme.SMALL, theme.CREAM)

    def _scroll_bar(self, track: Rect, scroll: Scroll, key: Hashable) -> None:
        hidden = max(scroll.length - scroll.rect.height, 1)
        height = max(track.height * min(scroll.rect.height / scroll.length, 1), 24)
        travel = max(track.height - height, 1)

        grip = track.inset(-5, 0)

        def drag(x: float, y: float) -> None:
            scroll.move((y - track.y - height / 2) / travel * hidden - scroll.offset)

        self.focus.bars.append(Widget(("bar", key), "", grip, point=drag, grip=grip))
        self.box(track, theme.WELL, 4)
        top = track.y + travel * min(scroll.offset / hidden, 1)
        self.box(Rect(track.x, top, track.width, height), faded(theme.AMBER, 0.7), 4)
