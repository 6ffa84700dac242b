"""Keys by position, and the legend that each has in the player's layout.

A key is named after the one in its place on a US keyboard. So "w" is always above "s", though on a
French keyboard it is shown as Z.
"""

import ctypes
import sys
from collections.abc import Callable, Mapping

from pyglet.window import key

from cannonade_arcade.input.presses import usual_caption
from cannonade_arcade.ui import Verbatim, Words
from cannonade_core.frontend import BUTTONS, KEY_ALIASES

_ROWS = {2: "1234567890-=", 16: "qwertyuiop[]", 30: "asdfghjkl;'`", 43: "\\zxcvbnm,./", 86: "<"}
US_LAYOUT: Mapping[int, str] = {
    first + place: character for first, row in _ROWS.items() for place, character in enumerate(row)
}
"""What the keys that differ between layouts print on a US keyboard, by their PC scancodes."""

X11_OFFSET = 8
"""X11 numbers keys by their scancodes plus this."""

_X11_TAB = 23


def symbol_at(scancode: int) -> int | None:
    """pyglet's symbol for the key in a position, or None if no layout changes that key."""
    return ord(US_LAYOUT[scancode]) if scancode in US_LAYOUT else None


def key_name(symbol: int) -> str:
    """The name that bindings use for one of pyglet's symbols."""
    if symbol in (key.ENTER, key.NUM_ENTER):
        return "enter"
    if sys.platform == "linux" and symbol == key.user_key(_X11_TAB):
        return "tab"  # With Shift, X11 gives it a symbol that pyglet has no name for.
    return key.symbol_string(symbol).lower().removeprefix("_")


class Keyboard:
    """The player's present layout. `read_legends` gives what each scancode prints in it."""

    def __init__(self, read_legends: Callable[[], Mapping[int, str]]) -> None:
        self._read_legends = read_legends
        self._legends: dict[str, str] = {}

    def refresh(self) -> None:
        """Read the layout again: the player can switch it at any time."""
        self._legends = {
            key_name(ord(US_LAYOUT[scancode])): legend.lower()
            for scancode, legend in self._read_legends().items()
            if legend.strip() and legend.isprintable()
        }

    def caption(self, name: str) -> Words:
        """A button's name as it is shown to the player."""
        # Every keyboard has its digits written on the top row, even where they need Shift.
        if name.isdigit() or name not in self._legends:
            return usual_caption(name)
        legend = self._legends[name]
        return Verbatim(legend.upper() if len(legend.upper()) == 1 else legend)

    def letter(self, name: str) -> str:
        """A key's letter in a shortcut such as Ctrl+Z: its legend, if the layout is a Latin one."""
        if "z" not in self._legends.values():
            return name
        return self._legends.get(name, name)

    def keys_for(self, button: str) -> tuple[str, ...]:
        """The keys that work a mod's control. A name that is no position goes by what it prints."""
        if button in BUTTONS and button not in KEY_ALIASES:
            return (button,)
        printing, aliases = self.position_of(button), KEY_ALIASES.get(button, ())
        return aliases if aliases and printing == button else (printing, *aliases[1:])

    def position_of(self, name: str) -> str:
        """The key that prints the character with this name. If none does, the name stands."""
        for position, legend in self._legends.items():
            if len(legend) == 1 and key_name(ord(legend)) == name:
                return position
        if name.startswith("user_key("):
            return self._position_of_code(name)
        return name

    def _position_of_code(self, name: str) -> str:
        """pyglet names a key by the system's code if it has no name for what the key prints."""
        codes = {f"user_key({self._system_code(each):x})": each for each in US_LAYOUT}
        return key_name(ord(US_LAYOUT[codes[name]])) if name in codes else name

    @staticmethod
    def _system_code(scancode: int) -> int:
        if sys.platform == "win32":
            return int(ctypes.windll.user32.MapVirtualKeyW(scancode, 1))
        return scancode + X11_OFFSET
