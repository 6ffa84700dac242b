"""The widgets. Each call paints one and says what working it does."""

import re
from collections.abc import Callable, Hashable, Mapping
from functools import partial
from typing import Literal, TypeVar

from cannonade_arcade.ui import theme
from cannonade_arcade.ui.containers import ContainerPainter
from cannonade_arcade.ui.focus import Widget
from cannonade_arcade.ui.rect import Rect
from cannonade_arcade.ui.text.lettering import NOTHING, Verbatim, Words
from cannonade_arcade.ui.theme import Font, faded, mix
from cannonade_core.api import Text

T = TypeVar("T")
Action = Callable[[], object]

_BUTTONS = {
    "plain": (theme.BUTTON, theme.INK),
    "primary": (theme.colour("#4c9440"), theme.CREAM),
    "danger": (theme.colour("#c2453a"), theme.CREAM),
    "dark": (theme.DARK_BUTTON, theme.CREAM),
}


class Ui(ContainerPainter):
    """All that a screen describes itself with: these widgets, and what its bases paint."""

    def button(
        self,
        rect: Rect,
        label: Words,
        press: Action,
        *,
        style: Literal["plain", "primary", "danger", "dark"] = "plain",
        font: Font = theme.STRONG,
        icon: str | None = None,
        selected: bool = False,
        enabled: bool = True,
        tooltip: Words = NOTHING,
        key: Hashable = None,
    ) -> None:
        """A button. Keys start on a "primary" one. With an `icon` and no room, it shows no label.

        Give it a `key` if its label changes, so that it keeps the focus.
        """
        widget = Widget(
            key or label,
            self.translated(label),
            rect,
            press if enabled else None,
            tooltip=self.translated(tooltip),
        )
        widget.default = style == "primary"
        lit = (enabled or bool(tooltip)) and self.widget(widget) and enabled
        held = lit and widget.key == self.focus.held
        look = (rect.inset(0), label, style, font, icon, selected, enabled, lit, held)
        self.replayed(("button", len(self.focus.widgets)), look, partial(self._paint_button, *look))

    def _paint_button(
        self,
        rect: Rect,
        label: Words,
        style: str,
        font: Font,
        icon: str | None,
        selected: bool,
        enabled: bool,
        lit: bool,
        held: bool,
    ) -> None:
        fill, ink = (theme.BRASS, theme.INK) if selected else _BUTTONS[style]
        fill = self.themed(fill)
        if lit:
            fill = mix(fill, self.themed(theme.BRIGHT_BRASS), 0.55 if style == "plain" else 0.22)
        if not enabled:
            fill, ink = mix(fill, theme.colour("#c9bba2"), 0.7), faded(ink, 0.45)
        edge = mix(fill, theme.colour("#3a1c08"), 0.6 if enabled else 0.25)
        self.box(rect, edge, 9)
        face = Rect(rect.x, rect.y, rect.width, rect.height - 3)
        face = face.moved(0, 2) if held else face
        self.box(
            face, mix(fill, theme.WHITE, 0.12), 9, lower=mix(fill, edge, 0.14), border=1.5, rim=edge
        )
        if icon:
            size, words = font.size * 0.9, self.measure(label, font) + 9
            if size + words > face.width - 12:
                label, words = NOTHING, 0
            face = face.centred(size + words, face.height)
            self.icon(face.cut_left(size, 8), icon, ink)
        else:
            face = face.inset(6, 0)
        self.label(face, label, font, ink, "centre", shadow=ink == theme.CREAM)

    def row(
        self,
        rect: Rect,
        label: Words,
        press: Action,
        *,
        selected: bool = False,
        tooltip: Words = NOTHING,
        key: Hashable = None,
    ) -> Rect:
        """A row of a list, left empty for the caller to fill. Returns its inside."""
        lit = self.widget(
            Widget(
                key or label, self.translated(label), rect, press, tooltip=self.translated(tooltip)
            ),
            8,
        )
        if selected:
            self.box(rect, faded(theme.BRIGHT_BRASS, 0.75), 8, border=1.5, rim=theme.AMBER)
        else:
            self.box(rect, faded(theme.BRASS, 0.35) if lit else theme.WELL, 8)
        return rect.inset(12, 0)

    def toggle(
        self,
        rect: Rect,
        label: Words,
        on: bool,
        change: Callable[[bool], object],
        tooltip: Words = NOTHING,
    ) -> None:
        """A labelled switch."""
        widget = Widget(
            label,
            self.translated(label),
            rect,
            lambda: change(not on),
            tooltip=self.translated(tooltip),
        )
        room = self._setting(widget, 52)
        track = room.centred(52, 26)
        self.box(track, theme.GREEN if on else faded(theme.INK, 0.3), 13)
        knob = (track.cut_right(26) if on else track.cut_left(26)).inset(3)
        self.box(knob, theme.CREAM, 10)
        if on:
            self.icon(track.moved(3, 0).centred(13, 13), "tick", theme.CREAM)

    def slider(
        self,
        rect: Rect,
        label: Words,
        share: float,
        change: Callable[[float], object],
        *,
        text: Words = NOTHING,
        steps: int = 20,
    ) -> None:
        """A labelled slider from 0 to 1, in so many `steps` of a key. It shows `text`, or a %."""

        def slide(to: float) -> None:
            change(round(max(0.0, min(to, 1.0)), 2 if steps <= 20 else 4))

        widget = Widget(
            label, self.translated(label), rect, step=lambda by: slide(share + by / steps)
        )
        room = self._setting(widget, rect.width * 0.6)
        self.label(
            room.cut_right(64 if text else 48, 10),
            text or Text("{share:.0%}", share=share),
            theme.BODY,
            theme.INK,
            "right",
        )
        track = room.centred(room.width - 20, 10)
        widget.grip = room.inset(-6, 0)
        widget.point = lambda x, y: slide((x - track.x) / track.width)
        self.bar(track, share)
        knob = Rect(track.x + track.width * share - 11, track.y - 6, 22, 22)
        self.box(knob, theme.CREAM, 11, lower=theme.OLD_PARCHMENT, border=2, rim=theme.INK)

    def choice(
        self,
        rect: Rect,
        label: Words,
        options: Mapping[T, Words],
        value: T,
        change: Callable[[T], object],
        tooltip: Words = NOTHING,
        *,
        labelled: bool = True,
    ) -> None:
        """One of several values, each with its name, stepped through by two arrows."""
        values = list(options)

        def step(by: int) -> None:
            if values:
                change(values[(values.index(value) + by) % len(values) if value in values else 0])

        widget = Widget(
            label,
            self.translated(label),
            rect,
            lambda: step(1),
            step=step,
            tooltip=self.translated(tooltip),
        )
        room = self._setting(widget, rect.width * 0.58 if labelled else None)
        back = room.cut_left(26)
        widget.point = lambda x, y: step(-1 if back.x - 12 <= x < back.right + 16 else 1)
        self.icon(back.centred(16, 16), "left", theme.AMBER)
        self.icon(room.cut_right(26).centred(16, 16), "right", theme.AMBER)
        name = options.get(value, Verbatim(str(value)))
        self.label(room, name, theme.STRONG, theme.INK, "centre")

    def field(
        self,
        rect: Rect,
        label: Words,
        text: str,
        change: Callable[[str], object],
        *,
        submit: Action | None = None,
        placeholder: Words = NOTHING,
        pattern: str = ".{0,60}",
        labelled: bool = True,
    ) -> None:
        """A line to type in while it has the focus. Text that misses `pattern` is not taken."""

        def edit(character: str) -> None:
            typed = text[:-1] if character == "\b" else text + character
            if re.fullmatch(pattern, typed):
                change(typed)

        widget = Widget(label, self.translated(label), rect, submit, lambda x, y: None, edit=edit)
        room = self._setting(widget, rect.width * 0.58 if labelled else None)
        room = room.centred(room.width, rect.height - 10)
        typing = widget.key == self.focus.key
        self.box(room, theme.CREAM, 6, border=1.5, rim=theme.BLUE if typing else theme.FAINT_CREAM)
        room = room.inset(9, 5)
        shown = Verbatim(text)
        while shown and self.measure(shown) > room.width - 3:
            shown = Verbatim(shown[1:])
        if not text:
            self.label(room.moved(4, 0), placeholder, theme.ASIDE, theme.FAINT_INK)
        self.label(room, shown)
        if typing:
            self.box(Rect(room.x + self.measure(shown) + 1, room.y, 1.5, room.height), theme.INK)

    def _setting(self, widget: Widget, width: float | None) -> Rect:
        """A row with a label on the left, unless `width` is None. Returns the room on its right."""
        lit = self.widget(widget, 8)
        self.box(widget.rect, faded(theme.BRASS, 0.3) if lit else theme.WELL, 8)
        if width is None:
            return widget.rect.inset(5, 0)
        inside = widget.rect.inset(12, 0)
        room = inside.cut_right(width, 4)
        self.label(inside, Verbatim(widget.label))
        return room
