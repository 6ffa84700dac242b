"""Opening the window, or saying in plain words why there is none."""

import os
import sys
import warnings
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cannonade_arcade.window import Window

USUAL = (1280, 720)
# XAudio2 is left out: it falls silent while Python holds the GIL, and crashes on a replug.
_SOUND_DRIVERS = ("directsound", "openal", "pulse", "silent")

# By name, since pyglet has a class for each system and Arcade may fail while it is imported.
_NO_DISPLAY = frozenset({"NoSuchDisplayException"})
_NO_OPENGL = frozenset(
    {"NoOpenGLException", "NoSuchConfigException", "ContextException", "MissingFunctionException"}
)


class NoWindow(Exception):
    """The window could not be opened. The message gives the cause."""


def open_window(size: tuple[int, int] | None = None, *, sound: bool = True) -> "Window":
    """A window of that size, or else of one that suits the screen. Raises `NoWindow`."""
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        raise NoWindow("there is no display to open a window on")
    try:
        return _open(size, sound)
    except Exception as error:
        raise NoWindow(_cause(error)) from error


def _cause(error: Exception) -> str:
    kind = type(error).__name__
    if kind in _NO_DISPLAY:
        return f"the display cannot be reached ({error})"
    if kind in _NO_OPENGL:
        return f"OpenGL 3.3 is not available ({error})"
    return f"{kind}: {error}"


def _open(size: tuple[int, int] | None, sound: bool) -> "Window":
    import pyglet

    pyglet.options.debug_gl = False
    # Importing Arcade opens the sound device, before Arcade has set an order of its own.
    pyglet.options.audio = _SOUND_DRIVERS if sound else ("silent",)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        from cannonade_arcade.window import Window

    if size is None:
        screen = pyglet.display.get_display().get_default_screen()
        # macOS gives the screen's size in the window's units; the others give pixels.
        density = 1 if sys.platform == "darwin" else screen.get_scale()
        room = min(screen.width / USUAL[0], screen.height / USUAL[1]) / density
        scale = max(room * 0.75, min(room, 1))
        size = (round(USUAL[0] * scale), round(USUAL[1] * scale))
    return Window(size)
