"""The two sides' statistics, side by side."""

from collections.abc import Callable, Mapping

from cannonade_arcade.pictures import seat_colour
from cannonade_arcade.sandbox.side_names import SIDE_NAMES
from cannonade_arcade.ui import Rect, Ui, Words, theme
from cannonade_core.api import Text
from cannonade_core.frontend import SIDES

_COLUMN = 56


def paint_scoreboard(
    ui: Ui,
    column: Rect,
    title: Words,
    statistics: Mapping[str, str],
    text: Callable[[int, str], Text],
    row_height: float,
) -> None:
    """Paint a table of statistics at the top of `column`. `text` gives a side's figure for one."""
    head = column.cut_top(row_height + 2, 2)
    cells = head.cut_right(_COLUMN * len(SIDES)).columns(len(SIDES), 3)
    ui.label(head.inset(6, 0), title, theme.SMALL, theme.FAINT_INK)
    for side, cell in enumerate(cells):
        ui.box(cell, seat_colour(side), 5)
        ui.label(cell, SIDE_NAMES[side], theme.SMALL_STRONG, theme.CREAM, "centre")
    for number, (name, label) in enumerate(statistics.items()):
        row = column.cut_top(row_height)
        if number % 2 == 0:
            ui.box(row, theme.WELL, 4)
        for side, cell in enumerate(row.cut_right(_COLUMN * len(SIDES)).columns(len(SIDES), 3)):
            ui.label(cell, text(side, name), theme.SMALL_STRONG, align="centre")
        ui.label(row.inset(6, 0), Text(label), theme.SMALL)
