"""The bar at the foot of a screen that says which buttons do what."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from cannonade_arcade.input.presses import usual_caption
from cannonade_arcade.pictures import seat_emblem
from cannonade_arcade.ui import Rect, Ui, Words, theme

PROMPTS_HEIGHT = 34

_GAP = 14


class Prompt(NamedTuple):
    """The caps of some buttons, and what they do."""

    caps: tuple[Words, ...]
    label: Words

    @classmethod
    def of(cls, name: str, label: Words) -> "Prompt":
        """The prompt for a button that cannot be rebound, such as "escape" or "wheel"."""
        return cls((usual_caption(name),), label)


def paint_prompts(ui: Ui, cell: Rect, prompts: Sequence[Prompt], seat: int | None = None) -> None:
    """Paint as many prompts as fit the cell. With a `seat`, they carry that seat's emblem."""
    paint = partial(_paint_prompts, ui, cell, prompts, seat)
    ui.replayed(f"prompts {seat}", (cell, prompts), paint)


def _paint_prompts(ui: Ui, cell: Rect, prompts: Sequence[Prompt], seat: int | None) -> None:
    width = 14.0 if seat is None else 40.0
    shown = []
    for prompt in prompts:
        words = ui.measure(prompt.label, theme.SMALL_STRONG)
        needed = sum(map(ui.keycap_width, prompt.caps)) + 3 + words + _GAP
        if width + needed <= cell.width:
            shown.append((prompt, words))
            width += needed
    if not shown and seat is None:
        return
    rect = cell.centred(width, cell.height)
    ui.plaque(rect)
    rect.cut_left(11)
    if seat is not None:
        seat_emblem(ui, rect.cut_left(22, 5), seat)
    for prompt, words in shown:
        for cap in prompt.caps:
            ui.keycap(rect, cap)
        rect.cut_left(3)
        ui.label(rect.cut_left(words, _GAP), prompt.label, theme.SMALL_STRONG, theme.CREAM)
