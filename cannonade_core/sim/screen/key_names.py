"""The names that `Control.button` may have."""

from collections.abc import Mapping
from string import ascii_lowercase, digits

from cannonade_core.spelling import did_you_mean

ACTION_BUTTONS = frozenset({"primary", "turn_right", "turn_left", "discard", "ready", "point"})
"""The buttons that are no key: players bind them, or the cursor gives them."""

KEY_ALIASES: Mapping[str, tuple[str, ...]] = {
    "plus": ("equal", "num_add"),
    "num_enter": ("enter",),
    "grave": ("quoteleft",),
}
"""Names under which no key arrives, and the keys that work a control of that name."""

_KEYS = """
enter escape space tab backspace delete insert home end pageup pagedown up down left right
comma period slash backslash semicolon apostrophe quoteleft minus equal bracketleft bracketright
lshift rshift lctrl rctrl lalt ralt capslock pause num_add num_subtract num_multiply num_divide
num_decimal mouse_left mouse_right mouse_middle
"""
_PAD = """
a b x y up down left right start back guide leftshoulder rightshoulder lefttrigger righttrigger
leftstick rightstick
"""
_FIXED_F_KEYS = (2, 5, 11)  # The game keeps these for problems, reload and full screen.

BUTTONS = frozenset(
    [
        *ACTION_BUTTONS,
        *KEY_ALIASES,
        *_KEYS.split(),
        *ascii_lowercase,
        *digits,
        *(f"num_{digit}" for digit in digits),
        *(f"f{number}" for number in range(1, 13) if number not in _FIXED_F_KEYS),
        *(f"pad_{name}" for name in _PAD.split()),
    ]
)


def hint_for_button(name: str) -> str | None:
    """How to mend a name that is no button's, or None if it is one."""
    fallback = 'name a key, such as "enter" or "k"'
    return None if name in BUTTONS else did_you_mean(name, sorted(BUTTONS)) or fallback
