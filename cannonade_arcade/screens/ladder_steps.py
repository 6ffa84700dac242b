"""The picture of where a player stands on a ladder."""

from cannonade_arcade.ui import Rect, Ui, theme
from cannonade_core.api import Text
from cannonade_core.frontend import Ladder

_STEP = 20


def paint_ladder(ui: Ui, row: Rect, ladder: Ladder, climbed: int, *, dark: bool) -> None:
    """A disc for each rung, filled if it is beaten, and the name of the next opponent."""
    count = len(ladder.rungs)
    if climbed < count:
        words = Text("Next opponent: {bot}", bot=Text(ladder.rungs[climbed].name))
    else:
        words = Text("You have beaten them all")
    step = min(_STEP, row.width * 0.4 / count)
    font = ui.fitted(words, row.width - step * count - 8, theme.Font(17, "Bold"))
    row = row.centred(min(step * count + 8 + ui.measure(words, font), row.width), row.height)
    gold, faint = (
        (theme.BRIGHT_BRASS, theme.FAINT_CREAM) if dark else (theme.AMBER, theme.FAINT_INK)
    )
    for rung in range(count):
        disc = row.cut_left(step).centred(step - 4, step - 4)
        if rung < climbed:
            ui.box(disc, gold, step)
            ui.icon(disc.inset(step * 0.16), "tick", theme.DARK_OAK if dark else theme.CREAM)
        else:
            border, rim = (3, gold) if rung == climbed else (1.5, theme.faded(faint, 0.6))
            ui.box(disc, theme.CLEAR, step, border=border, rim=rim)
    row.cut_left(8)
    ui.label(row, words, font, theme.CREAM if dark else theme.INK)
