"""The lines under the board: advice, and which buttons do what."""

from collections.abc import Sequence
from typing import NamedTuple

from cannonade_arcade.app import App
from cannonade_arcade.input.devices import InputDevice
from cannonade_arcade.match.people.local_player import LocalPlayer
from cannonade_arcade.pictures import seat_emblem
from cannonade_arcade.screens.prompt_bar import Prompt
from cannonade_arcade.ui import Rect, Ui, Verbatim, Words, theme
from cannonade_core.api import Text

ADVICE_HEIGHT = 30

_TURNS = frozenset({"turn_left", "turn_right"})
_READING_ORDER = ("up", "left", "down", "right")
_ADVICE = theme.Font(18, "Bold")


class Advice(NamedTuple):
    """A hint or a warning under the board. `seat` is None if it is for everybody."""

    text: Text
    warning: bool
    seat: int | None = None


def prompts_for(app: App, person: LocalPlayer, *, alone: bool) -> list[Prompt]:
    """A person's controls, as their device has them. Those of one label share a prompt.

    Keys that the device lacks, or that people would have to share, go by the button "more".
    """
    kind, keyboard = person.device.kind, app.keyboard
    bound, by_pad = app.bindings[kind], kind == "controller"
    claimed = {control.button for control in person.controls}
    obvious = kind == "mouse" and claimed - {"point"}
    caps: dict[Text, list[Words]] = {} if obvious else {Text("Move"): [_mover(app, kind)]}
    cards = person.cards.all
    for control in (each for each in person.controls if each.button != "point"):
        turns = control.button in _TURNS and claimed >= _TURNS
        label = Text("Turn") if turns else control.label
        if control.button in bound:
            names = [name for name in bound[control.button] if name not in claimed][:1]
        elif control.button.startswith("pad_") == by_pad and (alone or by_pad):
            names = [*keyboard.keys_for(control.button)[:1]]
        elif not person.cards.shown:
            names, label = [*bound["more"][:1]], label if len(cards) == 1 else person.cards.title
        else:
            continue
        known = caps.setdefault(label, [])
        known += [cap for cap in map(keyboard.caption, names) if cap not in known]
    return [Prompt(tuple(names), label) for label, names in caps.items() if names]


def card_prompts(app: App, person: LocalPlayer, *, alone: bool) -> list[Prompt]:
    """How a person works the cards before them."""
    kind, cards = person.device.kind, person.cards

    def caps(action: str) -> tuple[Words, ...]:
        return tuple(map(app.keyboard.caption, app.bindings[kind][action][:1]))

    if cards.lit is not None:
        mover = caps("more") if kind == "mouse" else (_mover(app, kind),)
        return [Prompt(mover, Text("Next")), Prompt(caps("primary"), Text("Take it"))]
    if alone and kind != "controller":
        numbers = (Verbatim(f"1 – {len(cards.all)}" if len(cards.all) > 1 else "1"),)  # noqa: RUF001
        clicks = kind == "mouse" and not app.router.mouse_captured
        return [Prompt(caps("primary") * clicks + numbers, Text("Take one"))]
    return [Prompt(caps("more"), Text("Choose"))]


def _mover(app: App, kind: str) -> Words:
    """The cap of what moves a device's cursor."""
    if kind.endswith("keys"):
        names = (name for move in _READING_ORDER for name in app.bindings[kind][move][:1])
        return Verbatim(" ".join(map(app.ui.translated, map(app.keyboard.caption, names))))
    return Text("Mouse") if kind == "mouse" else Text("Stick")


def general_prompts(app: App, device: InputDevice, *, pausable: bool) -> list[Prompt]:
    """Zoom, the book and pause."""
    by_pad = device.kind == "controller"
    bindings, caption = app.bindings, app.keyboard.caption

    def caps(*actions: str) -> tuple[Words, ...]:
        suited = (
            [n for n in bindings["general"][a] if n.startswith("pad_") == by_pad] for a in actions
        )
        return tuple(caption(names[0]) for names in suited if names)

    prompts = [
        Prompt(
            (caption("pad_start" if by_pad else "escape"),),
            Text("Pause") if pausable else Text("Menu"),
        ),
        Prompt(caps("book"), Text("Book")),
        Prompt(
            (caption("wheel"),) if device.kind == "mouse" else caps("zoom_out", "zoom_in"),
            Text("Zoom"),
        ),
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
