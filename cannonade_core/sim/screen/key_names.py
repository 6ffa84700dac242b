"""The names that `Control.button` may have."""

from string import ascii_lowercase, digits

from cannonade_core.spelling import did_you_mean

_ACTIONS = "primary turn_right turn_left discard ready point"
_KEYS = """
enter escape space tab backspace delete insert home end pageup pagedown up down left right
comma period slash backslash semicolon apostrophe grave minus equal plus bracketleft bracketright
lshift rshift lctrl rctrl lalt ralt capslock pause num_add num_subtract num_multiply num_divide
num_decimal num_enter mouse_left mouse_right mouse_middle
"""
_PAD = """
a b x y up down left right start back guide leftshoulder rightshoulder lefttrigger righttrigger
leftstick rightstick
"""

BUTTONS = frozenset(
    [
        *_ACTIONS.split(),
        *_KEYS.split(),
        *ascii_lowercase,
        *digits,
        *(f"num_{digit}" for digit in digits),
        *(f"f{number}" for number in range(1, 13)),
        *(f"pad_{name}" for name in _PAD.split()),
    ]
)


def hint_for_button(name: str) -> str | None:
    """How to mend a name that is no button's, or None if it is one."""
    fallback = 'name a key, such as "enter" or "k"'
    return None if name in BUTTONS else did_you_mean(name, sorted(BUTTONS)) or fallback
