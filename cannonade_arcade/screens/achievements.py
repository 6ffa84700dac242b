"""Stars and tables of best scores, and saving the progress that they show."""

from collections.abc import Callable, Sequence

from cannonade_arcade.app import App
from cannonade_arcade.ui import Rect, Ui, Verbatim, theme
from cannonade_core.api import Text
from cannonade_core.frontend import PLACES, BestScore, Progress, reason_of

SCORES_HEIGHT = 80


def save_progress(app: App, change: Callable[[Progress], object]) -> None:
    """Change the progress file, and say so if that fails or the file was damaged."""
    say = app.notifications.say
    try:
        kept = app.progress_file.update(change)
    except OSError as error:
        why = Text("It holds until you quit: {reason}.", reason=reason_of(error))
        say(Text("Your progress could not be saved"), [why], "warning")
        return
    if kept:
        where = Text("A copy of it is kept as {path}.", path=str(kept))
        say(Text("Your progress file was damaged"), [where], "warning")


def paint_star(ui: Ui, box: Rect, *, earned: bool) -> None:
    """A gold star, or the faint place for one."""
    if earned:
        ui.icon(box, "star", theme.AMBER)
        ui.icon(box.inset(box.width * 0.12), "star", theme.GOLD)
    else:
        ui.icon(box, "star", theme.faded(theme.INK, 0.2))


def paint_best_scores(
    ui: Ui, area: Rect, lines: Sequence[BestScore], new: BestScore | None = None
) -> None:
    """A cell for each place, best first. That of the `new` score is lit."""
    lit = max((n for n, line in enumerate(lines) if line == new), default=None)
    heading = Text("A new best score!") if lit == 0 else Text("Best scores")
    ui.label(area.cut_top(24, 2), heading, theme.SMALL_STRONG, theme.AMBER, "centre")
    for place, cell in enumerate(area.columns(PLACES, 8)):
        ui.box(cell, theme.faded(theme.BRIGHT_BRASS, 0.75) if place == lit else theme.WELL, 8)
        if place < len(lines):
            line, inside = lines[place], cell.inset(4, 4)
            score = Text("{n:,}", n=line.score)
            ui.label(inside.cut_top(26), score, theme.STRONG, align="centre")
            ui.label(inside, Verbatim(line.date), theme.Font(14), theme.FAINT_INK, "centre")
