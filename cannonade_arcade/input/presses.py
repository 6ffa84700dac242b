"""A press of a key, a mouse button or a controller's button, and their names."""

from collections.abc import Mapping
from dataclasses import dataclass

from cannonade_arcade.ui import Verbatim, Words
from cannonade_core.api import Text

# Translators: the name of a key or a button, or a use of the mouse. It goes on a small cap.
_NAMES: Mapping[str, Text] = {
    "mouse_left": Text.in_context("key", "Click"),
    "mouse_right": Text.in_context("key", "Right click"),
    "mouse_middle": Text.in_context("key", "Middle click"),
    "escape": Text.in_context("key", "Esc"),
    "lshift": Text.in_context("key", "Left Shift"),
    "rshift": Text.in_context("key", "Right Shift"),
    "lctrl": Text.in_context("key", "Left Ctrl"),
    "rctrl": Text.in_context("key", "Right Ctrl"),
    "pageup": Text.in_context("key", "Page Up"),
    "pagedown": Text.in_context("key", "Page Down"),
    "pad_up": Text.in_context("key", "Pad ↑"),
    "pad_down": Text.in_context("key", "Pad ↓"),
    "pad_left": Text.in_context("key", "Pad ←"),
    "pad_right": Text.in_context("key", "Pad →"),
    "pad_leftstick": Text.in_context("key", "Left stick"),
    "pad_rightstick": Text.in_context("key", "Right stick"),
    "pad_start": Text.in_context("key", "Start"),
    "pad_back": Text.in_context("key", "Select"),
    "enter": Text.in_context("key", "Enter"),
    "space": Text.in_context("key", "Space"),
    "tab": Text.in_context("key", "Tab"),
    "backspace": Text.in_context("key", "Backspace"),
    "delete": Text.in_context("key", "Delete"),
    "insert": Text.in_context("key", "Insert"),
    "home": Text.in_context("key", "Home"),
    "end": Text.in_context("key", "End"),
    "lalt": Text.in_context("key", "Left Alt"),
    "ralt": Text.in_context("key", "Right Alt"),
    "capslock": Text.in_context("key", "Caps Lock"),
    "pause": Text.in_context("key", "Pause"),
    "pad_guide": Text.in_context("key", "Guide"),
    "wheel": Text.in_context("key", "Wheel"),
    "drag": Text.in_context("key", "Drag"),
    "right_drag": Text.in_context("key", "Right drag"),
    "middle_drag": Text.in_context("key", "Middle drag"),
}
_SIGNS: Mapping[str, str] = {
    "up": "↑",
    "down": "↓",
    "left": "←",
    "right": "→",
    "comma": ",",
    "period": ".",
    "slash": "/",
    "semicolon": ";",
    "minus": "-",
    "equal": "=",
    "plus": "+",
    "pad_a": "(A)",
    "pad_b": "(B)",
    "pad_x": "(X)",
    "pad_y": "(Y)",
    "pad_leftshoulder": "LB",
    "pad_rightshoulder": "RB",
    "pad_lefttrigger": "LT",
    "pad_righttrigger": "RT",
    "apostrophe": "'",
    "grave": "`",
    "backslash": "\\",
    "bracketleft": "[",
    "bracketright": "]",
    "add": "+",
    "subtract": "-",
    "multiply": "*",
    "divide": "/",
    "decimal": ".",
}


@dataclass(frozen=True, slots=True)
class Press:
    """A button going down or up, named like "x", "1", "enter", "mouse_left" or "pad_a".

    `ctrl` is Command on macOS too. `pad` counts controllers from 0.
    """

    name: str
    ctrl: bool = False
    shift: bool = False
    pad: int | None = None

    @property
    def by_mouse(self) -> bool:
        return self.name.startswith("mouse_")


def usual_caption(name: str) -> Words:
    """A button's name as it is shown to a player with a US keyboard."""
    if name.startswith("num_"):
        # Translators: a key of the number pad.
        return Text.in_context("key", "Num {key}", key=usual_caption(name.removeprefix("num_")))
    return _NAMES.get(name) or Verbatim(_SIGNS.get(name) or name.replace("_", " ").title())
