"""Asking X11, Windows or macOS what each key prints in the present layout. pyglet cannot."""

import ctypes
import sys
from collections.abc import Mapping
from typing import Any

from cannonade_arcade.input.keyboard import US_LAYOUT, X11_OFFSET

_X11_CORE_KEYBOARD, _X11_GROUP_SHIFT, _X11_KEY_PRESS = 0x100, 13, 2
_X11_DEAD_KEYS: Mapping[int, str] = dict(enumerate("`´^~¯˘˙¨˚˝ˇ¸˛", 0xFE50))  # noqa: RUF001
_WINDOWS_SCANCODE_TO_KEY, _WINDOWS_NO_STATE_CHANGE = 1, 4
# The keys of a US Mac in the order of their key codes, with a space for each of the others.
_MAC_KEYS = "asdfhgzxcv<bqweryt123465=97-80]ou[ip lj'k;\\,/nm.  `"


def read_legends(window: Any) -> dict[int, str]:
    """What each key prints when pressed alone, by its scancode. It may be nothing."""
    if sys.platform == "win32":
        return _windows_legends()
    if sys.platform == "darwin":
        return _mac_legends()
    return _x11_legends(window)


def report_mac_keys_by_position() -> None:
    """pyglet looks a key's code up in this table, and only failing that goes by its character."""
    from pyglet.libs.darwin.quartzkey import keymap

    keymap.update({code: ord(each) for code, each in enumerate(_MAC_KEYS) if each != " "})


def _x11_legends(window: Any) -> dict[int, str]:
    from pyglet.libs.x11 import xlib

    x11: Any = xlib
    state = ctypes.create_string_buffer(32)  # An XkbStateRec, which begins with the active layout.
    x11._lib.XkbGetState(window._x_display, _X11_CORE_KEYBOARD, state)
    event = x11.XKeyEvent(type=_X11_KEY_PRESS, display=window._x_display)
    event.state = state.raw[0] << _X11_GROUP_SHIFT
    text, symbol, legends = ctypes.create_string_buffer(16), x11.KeySym(), {}
    for scancode in US_LAYOUT:
        event.keycode, symbol.value = scancode + X11_OFFSET, 0
        length = x11.Xutf8LookupString(window._x_ic, event, text, 15, symbol, ctypes.c_int())
        printed = text.raw[:length].decode(errors="replace")
        legends[scancode] = _X11_DEAD_KEYS.get(symbol.value, printed)
    return legends


def _windows_legends() -> dict[int, str]:
    user32 = ctypes.WinDLL("user32")  # type: ignore[attr-defined,unused-ignore]
    nothing_held, text = ctypes.create_string_buffer(256), ctypes.create_unicode_buffer(8)
    legends = {}
    for scancode in US_LAYOUT:
        virtual_key = user32.MapVirtualKeyW(scancode, _WINDOWS_SCANCODE_TO_KEY)
        # A dead key gives -1, and its accent.
        if user32.ToUnicode(virtual_key, scancode, nothing_held, text, 8, _WINDOWS_NO_STATE_CHANGE):
            legends[scancode] = text.value[:1]
    return legends


def _mac_legends() -> dict[int, str]:
    quartz = ctypes.CDLL(
        "/System/Library/Frameworks/ApplicationServices.framework/ApplicationServices"
    )
    quartz.CGEventCreateKeyboardEvent.restype = ctypes.c_void_p
    text, length, legends = (ctypes.c_uint16 * 4)(), ctypes.c_ulong(), {}
    for scancode, character in US_LAYOUT.items():
        code = ctypes.c_uint16(_MAC_KEYS.index(character))
        event = ctypes.c_void_p(quartz.CGEventCreateKeyboardEvent(None, code, ctypes.c_bool(True)))
        if event:
            quartz.CGEventSetFlags(event, ctypes.c_uint64(0))
            room = ctypes.c_ulong(len(text))
            quartz.CGEventKeyboardGetUnicodeString(event, room, ctypes.byref(length), text)
            quartz.CFRelease(event)
            legends[scancode] = chr(text[0]) if length.value else ""
    return legends
