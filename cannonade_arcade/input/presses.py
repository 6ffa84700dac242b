"""A press of a key, a mouse button or a controller's button, and their names."""

from collections.abc import Mapping
from dataclasses import dataclass

_CAPTIONS: Mapping[str, str] = {
    "mouse_left": "Click",
    "mouse_right": "Right click",
    "mouse_middle": "Middle click",
    "escape": "Esc",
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
    "lshift": "Left Shift",
    "rshift": "Right Shift",
    "lctrl": "Left Ctrl",
    "rctrl": "Right Ctrl",
    "pageup": "Page Up",
    "pagedown": "Page Down",
    "pad_up": "Pad ↑",
    "pad_down": "Pad ↓",
    "pad_left": "Pad ←",
    "pad_right": "Pad →",
    "pad_a": "(A)",
    "pad_b": "(B)",
    "pad_x": "(X)",
    "pad_y": "(Y)",
    "pad_leftshoulder": "LB",
    "pad_rightshoulder": "RB",
    "pad_lefttrigger": "LT",
    "pad_righttrigger": "RT",
    "pad_leftstick": "L3",
    "pad_rightstick": "R3",
    "pad_start": "Start",
    "pad_back": "Select",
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


def usual_caption(name: str) -> str:
    """A button's name as it is shown to a player with a US keyboard."""
    return _CAPTIONS.get(name) or name.replace("_", " ").title()
