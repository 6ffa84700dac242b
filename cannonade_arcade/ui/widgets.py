"""The widgets. Each call paints one and says what working it does."""

import contextlib
import re
from collections.abc import Callable, Hashable, Iterator, Mapping
from typing import Literal, TypeVar

from arcade.gl import Context

from cannonade_arcade.ui import theme
from cannonade_arcade.ui.focus import Focus, Scroll, Widget
from cannonade_arcade.ui.painter import QuadPainter
from cannonade_arcade.ui.rect import Rect
from cannonade_arcade.ui.theme import Colour, Font, faded, mix

T = TypeVar("T")
Action = Callable[[], object]

_TOOLTIP_DELAY = 0.35
_BUTTONS = {
    "plain": (theme.colour("#fbefd3"), theme.INK),
    "primary": (theme.colour("#4c9440"), theme.CREAM),
    "danger": (theme.colour("#c2453a"), theme.CREAM),
    "dark": (theme.colour("#4d3834"), theme.CREAM),
}


class Ui(QuadPainter):
    """Paints widgets and records them in `focus`. `by_keys` is true since the last key or pad."""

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

    def plaque(
        self, rect: Rect, fill: Colour = theme.OAK, *, radius: float = 10, alpha: float = 1
    ) -> None:
        """A brass-edged plate that the mouse passes through."""
        lower = theme.OLD_PARCHMENT if fill == theme.PARCHMENT else mix(fill, theme.DARK_OAK, 0.3)
        self.box(rect.moved(0, 3), faded(theme.SHADOW, alpha), radius, blur=6)
        edge, brass = faded(theme.DARK_OAK, alpha), faded(theme.BRASS, alpha)
        self.box(rect.inset(-1.5), theme.CLEAR, radius + 1.5, border=2.5, rim=edge)
        self.box(rect, faded(fill, alpha), radius, lower=faded(lower, alpha), border=2, rim=brass)

    def page(self, title: str, width: float, height: float) -> Rect:
        """A panel in the middle of the window, under a title ribbon. Returns its inside."""
        rect = self.area.centred(width, height).moved(0, 12)
        inside = self.panel(rect, padding=26)
        span = min(self.measure(title, theme.TITLE) + 90, width - 40)
        ribbon = Rect(rect.centre[0] - span / 2, rect.y - 28, span, 56)
        self.plaque(ribbon, theme.RED)
        self.label(ribbon.inset(16, 0), title, theme.TITLE, theme.CREAM, "centre", shadow=True)
        inside.cut_top(18)
        return inside

    def heading(self, area: Rect, text: str) -> None:
        """A section's name over a thin line, cut off the top of `area`."""
        self.label(area.cut_top(28), text, theme.STRONG, theme.AMBER)
        self.box(area.cut_top(1.5, 8), faded(theme.AMBER, 0.35))

    def bar(self, rect: Rect, share: float, colour: Colour = theme.BRASS) -> None:
        """A bar filled from 0 to 1."""
        self.box(rect, faded(theme.DARK_OAK, 0.3), rect.height / 2)
        filled = Rect(rect.x, rect.y, rect.width * max(0, min(share, 1)), rect.height)
        self.box(filled, mix(colour, theme.WHITE, 0.2), rect.height / 2, lower=colour)

    def keycap(self, area: Rect, name: str, alpha: float = 1) -> None:
        """A key's name on a cap, cut off the left of `area`. It takes `keycap_width`."""
        rect = area.cut_left(self.keycap_width(name))
        rect = rect.centred(rect.width - 4, 22)
        self.box(rect.moved(0, 2), faded(theme.colour("#9c8158"), alpha), 5)
        self.box(rect, faded(theme.PARCHMENT, alpha), 5)
        self.label(rect, name, theme.SMALL_STRONG, faded(theme.INK, alpha), "centre")

    def keycap_width(self, name: str) -> float:
        return max(self.measure(name, theme.SMALL_STRONG) + 12, 22) + 4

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

    def button(
        self,
        rect: Rect,
        label: str,
        press: Action,
        *,
        style: Literal["plain", "primary", "danger", "dark"] = "plain",
        font: Font = theme.STRONG,
        icon: str | None = None,
        selected: bool = False,
        enabled: bool = True,
        tooltip: str = "",
        key: Hashable = None,
    ) -> None:
        """A button. Keys start on a "primary" one. With an `icon` and no room, it shows no label.

        Give it a `key` if its label changes, so that it keeps the focus.
        """
        fill, ink = (theme.BRASS, theme.INK) if selected else _BUTTONS[style]
        widget = Widget(key or label, label, rect, press if enabled else None, tooltip=tooltip)
        widget.default = style == "primary"
        lit = (enabled or bool(tooltip)) and self.widget(widget) and enabled
        if lit:
            fill = mix(fill, theme.BRIGHT_BRASS, 0.55 if style == "plain" else 0.22)
        if not enabled:
            fill, ink = mix(fill, theme.colour("#c9bba2"), 0.7), faded(ink, 0.45)
        edge = mix(fill, theme.colour("#3a1c08"), 0.6 if enabled else 0.25)
        self.box(rect, edge, 9)
        face = Rect(rect.x, rect.y, rect.width, rect.height - 3)
        face = face.moved(0, 2) if lit and widget.key == self.focus.held else face
        self.box(
            face, mix(fill, theme.WHITE, 0.12), 9, lower=mix(fill, edge, 0.14), border=1.5, rim=edge
        )
        if icon:
            size, words = font.size * 0.9, self.measure(label, font) + 9
            if size + words > face.width - 12:
                label, words = "", 0
            face = face.centred(size + words, face.height)
            self.icon(face.cut_left(size, 8), icon, ink)
        else:
            face = face.inset(6, 0)
        self.label(face, label, font, ink, "centre", shadow=ink == theme.CREAM)

    def row(
        self,
        rect: Rect,
        label: str,
        press: Action,
        *,
        selected: bool = False,
        tooltip: str = "",
        key: Hashable = None,
    ) -> Rect:
        """A row of a list, left empty for the caller to fill. Returns its inside."""
        lit = self.widget(Widget(key or label, label, rect, press, tooltip=tooltip), 8)
        if selected:
            self.box(rect, faded(theme.BRIGHT_BRASS, 0.75), 8, border=1.5, rim=theme.AMBER)
        else:
            self.box(rect, faded(theme.BRASS, 0.35) if lit else theme.WELL, 8)
        return rect.inset(12, 0)

    def toggle(
        self, rect: Rect, label: str, on: bool, change: Callable[[bool], object], tooltip: str = ""
    ) -> None:
        """A labelled switch."""
        widget = Widget(label, label, rect, lambda: change(not on), tooltip=tooltip)
        room = self._setting(widget, 52)
        track = room.centred(52, 26)
        self.box(track, theme.GREEN if on else faded(theme.INK, 0.3), 13)
        knob = (track.cut_right(26) if on else track.cut_left(26)).inset(3)
        self.box(knob, theme.CREAM, 10)
        if on:
            self.icon(track.moved(3, 0).centred(13, 13), "tick", theme.CREAM)

    def slider(
        self, rect: Rect, label: str, share: float, change: Callable[[float], object]
    ) -> None:
        """A labelled slider from 0 to 1."""

        def slide(to: float) -> None:
            change(round(max(0.0, min(to, 1.0)), 2))

        widget = Widget(label, label, rect, step=lambda by: slide(share + by / 20))
        room = self._setting(widget, rect.width * 0.6)
        self.label(room.cut_right(48, 10), f"{share:.0%}", theme.BODY, theme.INK, "right")
        track = room.centred(room.width - 20, 10)
        widget.grip = room.inset(-6, 0)
        widget.point = lambda x, y: slide((x - track.x) / track.width)
        self.bar(track, share)
        knob = Rect(track.x + track.width * share - 11, track.y - 6, 22, 22)
        self.box(knob, theme.CREAM, 11, lower=theme.OLD_PARCHMENT, border=2, rim=theme.INK)

    def choice(
        self,
        rect: Rect,
        label: str,
        options: Mapping[T, str],
        value: T,
        change: Callable[[T], object],
        tooltip: str = "",
        *,
        labelled: bool = True,
    ) -> None:
        """One of several values, each with its name, stepped through by two arrows."""
        values = list(options)

        def step(by: int) -> None:
            if values:
                change(values[(values.index(value) + by) % len(values) if value in values else 0])

        widget = Widget(label, label, rect, lambda: step(1), step=step, tooltip=tooltip)
        room = self._setting(widget, rect.width * 0.58 if labelled else None)
        back = room.cut_left(26)
        widget.point = lambda x, y: step(-1 if back.x - 12 <= x < back.right + 16 else 1)
        self.icon(back.centred(16, 16), "left", theme.AMBER)
        self.icon(room.cut_right(26).centred(16, 16), "right", theme.AMBER)
        self.label(room, options.get(value, str(value)), theme.STRONG, theme.INK, "centre")

    def field(
        self,
        rect: Rect,
        label: str,
        text: str,
        change: Callable[[str], object],
        *,
        submit: Action | None = None,
        placeholder: str = "",
        pattern: str = ".{0,60}",
        labelled: bool = True,
    ) -> None:
        """A line to type in while it has the focus. Text that misses `pattern` is not taken."""

        def edit(character: str) -> None:
            typed = text[:-1] if character == "\b" else text + character
            if re.fullmatch(pattern, typed):
                change(typed)

        widget = Widget(label, label, rect, submit, lambda x, y: None, edit=edit)
        room = self._setting(widget, rect.width * 0.58 if labelled else None)
        room = room.centred(room.width, rect.height - 10)
        typing = widget.key == self.focus.key
        self.box(room, theme.CREAM, 6, border=1.5, rim=theme.BLUE if typing else theme.FAINT_CREAM)
        room = room.inset(9, 5)
        shown = text
        while shown and self.measure(shown) > room.width - 3:
            shown = shown[1:]
        if not text:
            self.label(room.moved(4, 0), placeholder, theme.ASIDE, theme.FAINT_INK)
        self.label(room, shown)
        if typing:
            self.box(Rect(room.x + self.measure(shown) + 1, room.y, 1.5, room.height), theme.INK)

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
        lines = self.lines(widget.tooltip, 340, theme.SMALL)[:16]
        width = max(self.measure(line, theme.SMALL) for line in lines) + 26
        height = len(lines) * theme.SMALL.line + 18
        anchor = widget.rect
        y = anchor.y - height - 10 if anchor.y > height + 20 else anchor.bottom + 10
        rect = Rect(anchor.centre[0] - width / 2, y, width, height).kept_inside(self.area.inset(8))
        self.plaque(rect, radius=8)
        inside = rect.inset(12, 9)
        for line in lines:
            self.label(inside.cut_top(theme.SMALL.line), line, theme.SMALL, theme.CREAM)

    def _setting(self, widget: Widget, width: float | None) -> Rect:
        """A row with a label on the left, unless `width` is None. Returns the room on its right."""
        lit = self.widget(widget, 8)
        self.box(widget.rect, faded(theme.BRASS, 0.3) if lit else theme.WELL, 8)
        if width is None:
            return widget.rect.inset(5, 0)
        inside = widget.rect.inset(12, 0)
        room = inside.cut_right(width, 4)
        self.label(inside, widget.label)
        return room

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
