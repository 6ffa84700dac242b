"""Opening the window, or saying in plain words why there is none."""

import os
import sys
import warnings
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import arcade
    from pyglet.image import ImageData

SMALLEST = (1024, 640)
USUAL = (1280, 720)


class NoWindow(Exception):
    """There is no display, or no OpenGL 3.3."""


def open_window(size: tuple[int, int] | None = None) -> "arcade.Window":
    """A window of that size, or else of one that suits the screen."""
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        raise NoWindow("there is no display to open a window on")
    try:
        return _open(size)
    except Exception as error:
        # Each system and driver has its own exception for this, some of them raised on import.
        lacking = "Display" in type(error).__name__
        reason = "the display cannot be reached" if lacking else "OpenGL 3.3 is not available"
        raise NoWindow(f"{reason} ({error})") from error


def _open(size: tuple[int, int] | None) -> "arcade.Window":
    import pyglet

    pyglet.options.debug_gl = False
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        import arcade

    class Window(arcade.Window):
        # Arcade does not pass on pyglet's argument for dropped files.
        def _create(self) -> None:
            self._file_drops = True
            super()._create()

    if size is None:
        screen = pyglet.display.get_display().get_default_screen()
        # macOS gives the screen's size in the window's units; the others give pixels.
        density = 1 if sys.platform == "darwin" else screen.get_scale()
        room = min(screen.width / USUAL[0], screen.height / USUAL[1]) / density
        scale = max(room * 0.75, min(room, 1))
        size = (round(USUAL[0] * scale), round(USUAL[1] * scale))
    window = Window(
        *size, "Cannonade", resizable=True, antialiasing=False, vsync=True, enable_polling=False
    )
    window.set_minimum_size(min(SMALLEST[0], size[0]), min(SMALLEST[1], size[1]))
    window.set_icon(_icon())
    return window


def _icon() -> "ImageData":
    from PIL import Image, ImageDraw
    from pyglet.image import ImageData

    from cannonade_arcade.ui.icons import icon_mask

    image = Image.new("RGBA", (128, 128))
    ImageDraw.Draw(image).rounded_rectangle((4, 4, 123, 123), 26, "#b8362c", "#dba945", 5)
    image.paste("#f8ecd2", (22, 22), icon_mask("tower", 84))
    return ImageData(*image.size, "RGBA", image.tobytes(), pitch=-4 * image.width)
