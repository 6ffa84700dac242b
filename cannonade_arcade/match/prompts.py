"""The lines under the board: advice, and which buttons do what."""

from collections.abc import Sequence
from typing import NamedTuple

from cannonade_arcade.app import App
from cannonade_arcade.input.devices import InputDevice
from cannonade_arcade.pictures import seat_emblem
from cannonade_arcade.screens.prompt_bar import Prompt
from cannonade_arcade.ui import Rect, Ui, theme
from cannonade_core.api import Control

ADVICE_HEIGHT = 30

_TURNS = frozenset({"turn_left", "turn_right"})
_READING_ORDER = ("up", "left", "down", "right")
_ADVICE = theme.Font(18, "Bold")


class Advice(NamedTuple):
    """A hint or a warning under the board. `seat` is None if it is for everybody."""

    text: str
    warning: bool
    seat: int | None = None


def prompts_for(app: App, controls: Sequence[Control], device: InputDevice) -> list[Prompt]:
    """The rule set's controls, as a person's device has them. Those of one label share a prompt."""
    bound, caption = app.bindings[device.kind], app.keyboard.caption
    claimed = {control.button for control in controls}
    if device.kind.endswith("keys"):
        mover = " ".join(caption(name) for move in _READING_ORDER for name in bound[move][:1])
    else:
        mover = "Mouse" if device.kind == "mouse" else "Stick"
    obvious = device.kind == "mouse" and claimed - {"point"}
    caps: dict[str, list[str]] = {} if obvious else {"Move": [mover]}
    for control in (each for each in controls if each.button != "point"):
        names = [control.button]
        if control.button in bound:
            names = [name for name in bound[control.button] if name not in claimed][:1]
        label = "Turn" if control.button in _TURNS and claimed >= _TURNS else str(control.label)
        caps.setdefault(label, []).extend(map(caption, names))
    return [Prompt(tuple(names), label) for label, names in caps.items() if names]


def general_prompts(app: App, device: InputDevice, *, pausable: bool) -> list[Prompt]:
    """Zoom, the book and pause."""
    by_pad = device.kind == "controller"
    bindings, caption = app.bindings, app.keyboard.caption

    def caps(*actions: str) -> tuple[str, ...]:
        suited = (
            [n for n in bindings["general"][a] if n.startswith("pad_") == by_pad] for a in actions
        )
        return tuple(caption(names[0]) for names in suited if names)

    prompts = [
        Prompt(("Start" if by_pad else "Esc",), "Pause" if pausable else "Menu"),
        Prompt(caps("book"), "Book"),
        Prompt(("Wheel",) if device.kind == "mouse" else caps("zoom_out", "zoom_in"), "Zoom"),
    ]
    return [prompt for prompt in prompts if prompt.caps]


def paint_advice(ui: Ui, strip: Rect, advice: Sequence[Advice]) -> None:
    """Paint hints and warnings side by side in a strip."""
    for each, cell in zip(advice, strip.columns(len(advice), 10), strict=True):
        font = ui.fitted(each.text, cell.width - 56, _ADVICE)
        rect = cell.centred(min(ui.measure(each.text, font) + 56, cell.width), cell.height)
        ui.plaque(rect, theme.RED if each.warning else theme.PARCHMENT, radius=15)
        ink = theme.CREAM if each.warning else theme.INK
        inside = rect.inset(12, 4)
        sign = inside.cut_left(22, 6)
        if each.seat is not None:
            seat_emblem(ui, sign, each.seat)
        else:
            ui.icon(sign.inset(3), *(("alert", ink) if each.warning else ("star", theme.AMBER)))
        ui.label(inside, each.text, font, ink)
