"""The window's events, handed to the top screen's widgets or to the screen itself."""

import contextlib
import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from pyglet.window import key, mouse

from cannonade_arcade.input.keyboard import key_name
from cannonade_arcade.input.pads import Pads
from cannonade_arcade.input.presses import Press
from cannonade_arcade.ui import Rect
from cannonade_arcade.ui.focus import Widget

if TYPE_CHECKING:
    from cannonade_arcade.app import App

_MOUSE: Mapping[int, str] = {
    mouse.LEFT: "mouse_left",
    mouse.MIDDLE: "mouse_middle",
    mouse.RIGHT: "mouse_right",
    mouse.MOUSE4: "mouse_4",
    mouse.MOUSE5: "mouse_5",
}
_DIRECTIONS: Mapping[str, tuple[int, int]] = {
    "up": (0, -1),
    "down": (0, 1),
    "left": (-1, 0),
    "right": (1, 0),
}
_REPEAT_AFTER, _REPEAT_EVERY = 0.4, 0.09
_WHEEL_STEP = 60
_MOST_PASTED = 4000
_SECONDS_BETWEEN_LAYOUT_CHECKS = 1.0
_LEAVE_A_FIELD = frozenset({"enter", "escape", "tab", *_DIRECTIONS})
WHEEL_UP = -1 if sys.platform == "darwin" else 1
"""On macOS pyglet counts the wheel downward, against the system's own setting."""


class InputRouter:
    """Receives the window's input events. A fault in handling one is reported, and loses only it.

    `pointer` is in interface units, and `held` has the name and pad of each button that is down.
    `drops_presses` is set for those that queued up behind a loading screen. `openers` says by
    suffix what opens a file that is dropped on the window; any other is installed as a mod.
    """

    def __init__(self, app: "App") -> None:
        self._app = app
        self._repeating: Press | None = None
        self._until_repeat = 0.0
        self._until_layout_check = 0.0
        self._wants_mouse = False
        self.mouse_captured = False
        self.pads = Pads(self.down, self.up)
        self.pointer = (-1.0, -1.0)
        self.drops_presses = False
        self.openers: dict[str, Callable[[Path], object]] = {}
        self.latest = Press("mouse_left")
        self.held: set[tuple[str, int | None]] = set()

    def update(self, seconds: float) -> None:
        self._until_layout_check -= seconds
        if self._until_layout_check <= 0:
            self._until_layout_check = _SECONDS_BETWEEN_LAYOUT_CHECKS
            self._app.keyboard.refresh()
        self._until_repeat -= seconds
        if self._repeating and self._until_repeat <= 0 and self._app.top.navigable:
            self._navigate(self._repeating)
            self._until_repeat = _REPEAT_EVERY

    def capture_mouse(self, wanted: bool) -> None:
        """Hide the mouse and hold it in the window, or let it go."""
        if wanted == self._wants_mouse:
            return
        self._wants_mouse, self.mouse_captured = wanted, False
        # Some desktops refuse, each in its own way. The game then follows the free pointer.
        with contextlib.suppress(Exception):
            self._app.window.set_exclusive_mouse(wanted)
            self.mouse_captured = wanted

    def down(self, press: Press) -> None:
        with self._app.guard:
            self._down(press)

    def up(self, press: Press) -> None:
        with self._app.guard:
            self._up(press)

    # What follows are the window's own events. Returning True keeps one from the window's
    # defaults, which would close it on Esc.

    def on_key_press(self, symbol: int | None, modifiers: int) -> bool:
        if symbol is not None:  # macOS has no symbol for some keys.
            self.down(_press(key_name(symbol), modifiers))
        return True

    def on_key_release(self, symbol: int | None, modifiers: int) -> None:
        if symbol is not None:
            self.up(_press(key_name(symbol), modifiers))

    def on_text(self, text: str) -> None:
        for character in filter(str.isprintable, text):
            self._type(character)

    def on_text_motion(self, motion: int) -> None:
        if motion == key.MOTION_BACKSPACE:
            self._type("\b")

    def on_mouse_press(self, x: float, y: float, button: int, modifiers: int) -> None:
        self._place(x, y)
        self.down(_press(_MOUSE.get(button, "mouse_other"), modifiers))

    def on_mouse_release(self, x: float, y: float, button: int, modifiers: int) -> None:
        self._place(x, y)
        self.up(_press(_MOUSE.get(button, "mouse_other"), modifiers))

    def on_mouse_motion(self, x: float, y: float, dx: float, dy: float) -> None:
        with self._app.guard:
            self._move(x, y, dx, dy, dragging=False)

    def on_mouse_drag(self, x: float, y: float, dx: float, dy: float, *_: int) -> None:
        with self._app.guard:
            self._move(x, y, dx, dy, dragging=True)

    def on_mouse_scroll(self, x: float, y: float, across: float, steps: float) -> None:
        # The position is passed over: on Windows it is in pixels, unlike that of other events.
        steps *= WHEEL_UP
        with self._app.guard:
            screen = self._app.laid_out()
            if not screen.focus.wheel(*self.pointer, -steps * _WHEEL_STEP):
                screen.on_wheel(steps)

    def on_file_drop(self, x: float, y: float, paths: list[str]) -> None:
        for path in paths:
            with self._app.guard:
                self.openers.get(Path(path).suffix.lower(), self._app.mods.install)(Path(path))

    def on_deactivate(self) -> None:
        # The releases of whatever is down will go to another window.
        for name, pad in list(self.held):
            if pad is None:
                self._app.top.focus.held = None
                self.up(Press(name))
        with self._app.guard:
            self._app.top.on_focus_lost()

    def on_close(self) -> bool:
        with self._app.guard:
            self._app.quit()
        return True

    def _down(self, press: Press) -> None:
        app = self._app
        if self.drops_presses:
            return
        self.held.add((press.name, press.pad))
        self.latest = press
        screen = app.laid_out()
        typing, keyboard = self._typing(), app.keyboard
        if press.name == "f5":
            app.mods.reload()
        elif press.name == "f2":
            app.show_problems()
        elif press.name == "f11":
            app.change_settings(full_screen=not app.settings.full_screen)
        elif sys.platform == "darwin" and press.ctrl and keyboard.letter(press.name) == "q":
            app.quit()  # In full screen the menu's Quit is off, and the keys come here.
        elif press.by_mouse:
            self._mouse_down(press)
        elif typing and press.ctrl and keyboard.letter(press.name) == "v":
            pasted = " ".join(app.window.get_clipboard_text()[:_MOST_PASTED].split())
            self._type("".join(filter(str.isprintable, pasted)))
        elif typing and press.pad is None and not press.ctrl and press.name not in _LEAVE_A_FIELD:
            pass  # It comes again as text.
        elif typing and press.name in ("enter", "escape") and not screen.navigable:
            screen.focus.key = None
            if press.name == "enter":
                self._work(typing.press)
        elif screen.on_press(press):
            pass
        elif press.name in ("escape", "pad_start") or (press.name == "pad_b" and screen.navigable):
            app.audio.play("ui_back")
            screen.on_back()
        elif screen.navigable:
            self._navigate(press)

    def _up(self, press: Press) -> None:
        self.held.discard((press.name, press.pad))
        if self._repeating and self._repeating.name == press.name:
            self._repeating = None
        screen = self._app.laid_out()
        screen.on_release(press)
        if press.name == "mouse_left":
            self._work(screen.focus.mouse_up(*self.pointer))

    def _move(self, x: float, y: float, dx: float, dy: float, *, dragging: bool) -> None:
        app, before = self._app, self.pointer
        if self.mouse_captured:
            excess = _captured_excess(app.window.scale, dragging=dragging)
            factor = app.settings.mouse_speed / excess / app.unit
            dx, dy = dx * factor, -dy * factor
            moved = Rect(before[0] + dx, before[1] + dy, 0, 0)
            self.pointer = moved.kept_inside(app.ui.area.inset(1)).centre
        else:
            # Positions have one unit on every system, and distances do not.
            self._place(x, y)
            dx, dy = self.pointer[0] - before[0], self.pointer[1] - before[1]
        app.ui.by_keys = False
        # A mouse reports far more often than frames come, so this uses the last frame's layout.
        if app.top.focus.hover(*self.pointer) and not self.mouse_captured:
            app.audio.play("ui_hover")
        app.top.on_point(dx, dy)

    def _place(self, x: float, y: float) -> None:
        app = self._app
        if not self.mouse_captured:
            self.pointer = (x / app.unit, (app.window.height - y) / app.unit)

    def _mouse_down(self, press: Press) -> None:
        app, screen = self._app, self._app.top
        app.ui.by_keys = False
        on_widgets = not self.mouse_captured and screen.focus.covers(*self.pointer)
        if press.name == "mouse_left" and not self.mouse_captured:
            screen.focus.hover(*self.pointer)
            screen.focus.mouse_down(*self.pointer)
        if press.name == "mouse_middle" or not on_widgets:
            screen.on_press(press)

    def _navigate(self, press: Press) -> None:
        app = self._app
        focus = app.laid_out().focus
        name = press.name.removeprefix("pad_")
        widget = focus.current()
        if widget is None:
            return
        if name in _DIRECTIONS:
            self._repeating, self._until_repeat = press, _REPEAT_AFTER
            dx, dy = _DIRECTIONS[name]
            if not app.ui.by_keys and focus.key is None:
                focus.key = widget.key  # The first key only shows where the focus is.
            elif dx and widget.step:
                widget.step(dx)
            else:
                focus.move(dx, dy)
            app.audio.play("ui_hover")
        elif name == "tab":
            focus.cycle(-1 if press.shift else 1)
        elif press.name in ("enter", "space", "pad_a"):
            focus.key = widget.key
            self._work(widget.press)
        else:
            return
        app.ui.by_keys = True

    def _typing(self) -> Widget | None:
        focus = self._app.top.focus
        widget = focus.find(focus.key)
        return widget if widget and widget.edit else None

    def _type(self, character: str) -> None:
        with self._app.guard:
            self._app.laid_out()
            if (widget := self._typing()) and widget.edit:
                widget.edit(character)

    def _work(self, action: Callable[[], object] | None) -> None:
        if action:
            self._app.audio.play("ui_click")
            action()


def _press(name: str, modifiers: int) -> Press:
    ctrl = bool(modifiers & (key.MOD_CTRL | key.MOD_COMMAND))
    return Press(name, ctrl, bool(modifiers & key.MOD_SHIFT))


def _captured_excess(scale: float, *, dragging: bool) -> float:
    """By what factor pyglet overstates a captured mouse's movement, on a screen of that scale."""
    if sys.platform == "win32":
        return scale * scale if dragging else scale
    return scale if sys.platform == "darwin" and not dragging else 1
