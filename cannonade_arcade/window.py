"""The game's window: Arcade's, with keys that go by position and one behaviour on every system."""

import functools
import importlib
import sys
from typing import Any

import arcade
from PIL import Image, ImageDraw
from pyglet.image import ImageData

from cannonade_arcade.input import keyboard_layout
from cannonade_arcade.input.keyboard import X11_OFFSET, symbol_at
from cannonade_arcade.ui.icons import icon_mask

_SMALLEST = (1024, 640)


class Window(arcade.Window):
    """Reports a key that prints something as the key in that place on a US keyboard.

    Text still arrives as it was typed.
    """

    def __init__(self, size: tuple[int, int]) -> None:
        super().__init__(
            *size, "Cannonade", resizable=True, antialiasing=False, vsync=True, enable_polling=False
        )
        self.set_minimum_size(min(_SMALLEST[0], size[0]), min(_SMALLEST[1], size[1]))
        self.set_icon(_icon())
        if sys.platform == "darwin":
            keyboard_layout.report_mac_keys_by_position()
            _make_quit_close_the_window()

    def _create(self) -> None:
        # Arcade does not pass on pyglet's argument for dropped files.
        self._file_drops = True
        super()._create()

    if sys.platform == "linux":

        def _event_text_symbol(self, event: Any) -> tuple[str | None, int]:
            text, symbol = super()._event_text_symbol(event)
            return text, symbol_at(event.xkey.keycode - X11_OFFSET) or symbol

    elif sys.platform == "win32":

        @functools.wraps(arcade.Window._event_key)  # Which keeps it subscribed to its messages.
        def _event_key(self, message: int, virtual_key: int, details: int) -> int | None:
            extended, was_down, is_up = (details >> bit & 1 for bit in (24, 30, 31))
            symbol = None if extended else symbol_at(details >> 16 & 0xFF)
            if symbol is None:
                return super()._event_key(message, virtual_key, details)
            if is_up or not was_down:
                event = "on_key_release" if is_up else "on_key_press"
                self.dispatch_event(event, symbol, self._get_modifiers(details))
            return None


def _make_quit_close_the_window() -> None:
    """On macOS, pyglet's Quit ends the process before the game can ask about unsaved work."""
    cocoapy = importlib.import_module("pyglet.libs.darwin.cocoapy")

    bar = cocoapy.ObjCClass("NSApplication").sharedApplication().mainMenu()
    menu = bar and bar.itemAtIndex_(0).submenu()
    for index in range(menu.numberOfItems() if menu else 0):
        item = menu.itemAtIndex_(index)
        if cocoapy.cfstring_to_string(item.keyEquivalent()) == "q":
            item.setAction_(cocoapy.get_selector("performClose:"))


def _icon() -> ImageData:
    image = Image.new("RGBA", (128, 128))
    ImageDraw.Draw(image).rounded_rectangle((4, 4, 123, 123), 26, "#b8362c", "#dba945", 5)
    image.paste("#f8ecd2", (22, 22), icon_mask("tower", 84))
    return ImageData(*image.size, "RGBA", image.tobytes(), pitch=-4 * image.width)
