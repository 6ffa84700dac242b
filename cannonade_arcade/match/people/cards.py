"""A list to choose from while the match goes on: an offer, or the keys that a device lacks."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from cannonade_arcade.pictures import seat_emblem
from cannonade_arcade.screens.prompt_bar import Prompt
from cannonade_arcade.ui import NOTHING, Rect, Ui, theme
from cannonade_core.api import Text

WIDTH = 264

_PADDING, _GAP, _HEAD, _FOOT, _NAME, _MOST_LINES = 10, 5, 30, 26, 32, 4
_STEPS = {"up": -1, "left": -1, "down": 1, "right": 1}
_SMALL = theme.Font(15)


class Card(NamedTuple):
    """One thing that can be chosen."""

    name: Text
    description: Text | None
    take: Callable[[], object]


class Cards:
    """The cards before one person. Their buttons play on, until "more" lights a card.

    `left` is the share of an offer's time that is left, or None if the cards are no offer.
    """

    def __init__(self) -> None:
        self.title = Text("")
        self.all: Sequence[Card] = ()
        self.left: float | None = None
        self.lit: int | None = None
        self._key: object = None

    @property
    def shown(self) -> bool:
        return bool(self.all) and (self.left is not None or self.lit is not None)

    def deal(self, key: object, title: Text, cards: Sequence[Card], left: float | None) -> None:
        """Set this frame's cards. With another `key` they are a new choice, and none is lit."""
        if key != self._key:
            self.lit = None
        self._key, self.title, self.all, self.left = key, title, cards, left

    def work(self, action: str) -> bool:
        """Do what one of the person's actions means here, and say whether it meant anything."""
        if not self.all or (self.lit is None and action != "more"):
            return False
        if self.lit is None and self.left is None and len(self.all) == 1:
            self.take(0)
        elif self.lit is None:
            self.lit = 0
        elif action == "more":
            self.lit = self.lit + 1 if self.lit + 1 < len(self.all) else None
        elif action in _STEPS:
            self.lit = (self.lit + _STEPS[action]) % len(self.all)
        elif action == "primary":
            self.take(self.lit)
        else:
            self.lit = None
        return True

    def take(self, number: int) -> None:
        self.lit = None
        self.all[number].take()

    def compose(self, ui: Ui, room: Rect, seat: int, prompts: Sequence[Prompt]) -> float:
        """Paint the cards at the top of `room`, over their prompts. Returns the height taken."""
        frame = 2 * _PADDING + _HEAD + 10 + _FOOT * len(prompts)
        each = (room.height - frame) / len(self.all) - _GAP
        most = min(max(int((each - _NAME) / _SMALL.line), 0), _MOST_LINES)
        counts = [
            min(len(ui.lines(card.description, room.width - 44, _SMALL)), most)
            if card.description
            else 0
            for card in self.all
        ]
        heights = [min(_NAME + count * _SMALL.line, each) for count in counts]
        height = frame + sum(heights) + _GAP * len(heights)
        inside = ui.panel(Rect(room.x, room.y, room.width, height), padding=_PADDING)
        head = inside.cut_top(_HEAD)
        seat_emblem(ui, head.cut_left(24, 6), seat)
        ui.label(head, self.title, ui.fitted(self.title, head.width, theme.STRONG), theme.ACCENT)
        clock = inside.cut_top(5, 5)
        if self.left is not None:
            ui.bar(clock, self.left)
        for number, count in enumerate(counts):
            self._paint_card(ui, inside.cut_top(heights[number], _GAP), seat, number, count)
        for prompt in prompts:
            row = inside.cut_top(_FOOT)
            for cap in prompt.caps:
                ui.keycap(row, cap)
            row.cut_left(4)
            ui.label(row, prompt.label, ui.fitted(prompt.label, row.width, theme.SMALL))
        return height

    def _paint_card(self, ui: Ui, rect: Rect, seat: int, number: int, lines: int) -> None:
        name, description, _ = self.all[number]
        take, lit, key = partial(self.take, number), number == self.lit, (seat, number)
        cut_short = description and len(ui.lines(description, rect.width - 24, _SMALL)) > lines
        tooltip = description if description and cut_short else NOTHING
        row = ui.row(rect, name, take, selected=lit, tooltip=tooltip, key=key).inset(0, 3)
        top = row.cut_top(min(_NAME - 6, row.height))
        ui.label(top, name, ui.fitted(name, row.width, theme.Font(19, "Bold")))
        if description and lines:
            ui.paragraph(row, description, _SMALL, most=lines)
