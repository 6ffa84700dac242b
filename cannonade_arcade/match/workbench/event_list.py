"""The list of the events and triggers of a match, newest first."""

from cannonade_arcade.match.workbench.time_controls import exact_clock
from cannonade_arcade.ui import Rect, Ui, Verbatim, theme
from cannonade_core.api import Text
from cannonade_core.frontend import WorkbenchSession

_ROW, _ROWS = 17, 6
HEIGHT = _ROW * _ROWS

_FONT, _STRONG = theme.Font(14), theme.Font(14, "Bold")


def paint(ui: Ui, rect: Rect, session: WorkbenchSession, only: int | None) -> None:
    """Paint the lines up to the tick that is shown: all, or `only` those that name an entity."""
    now = session.match.tick
    lines = [
        line
        for line in reversed(session.log.lines)
        if line.tick <= now and (only is None or only in line.entities)
    ]
    if not lines:
        note = Text("Events and triggers are listed here as they fire.")
        ui.label(rect, note, theme.SMALL, theme.FAINT_CREAM, "centre")
    with ui.scroll(rect.inset(0, 4), "events") as column:
        rows = column.cut_top(_ROW * len(lines))
        first = max(int((ui.clip.y - rows.y) / _ROW), 0)
        rows.cut_top(first * _ROW)
        for line in lines[first : first + _ROWS + 2]:
            row, ink = rows.cut_top(_ROW), theme.GOLD if line.is_trace else theme.CREAM
            clock = theme.CREAM if line.tick == now else theme.faded(theme.FAINT_CREAM, 0.7)
            ui.label(row.cut_left(54, 4), exact_clock(line.tick), _FONT, clock)
            title = Verbatim(line.title)
            width = min(max(ui.measure(title, _STRONG) + 2, 96), 240)
            ui.label(row.cut_left(width, 6), title, _STRONG, ink)
            ui.label(
                row, Verbatim(line.details), _FONT, ink if line.is_trace else theme.FAINT_CREAM
            )
