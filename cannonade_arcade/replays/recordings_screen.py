"""The list of the player's recordings."""

from functools import partial
from pathlib import Path

from cannonade_arcade.app import App
from cannonade_arcade.pictures import seat_emblem
from cannonade_arcade.replays.opening import continue_from, host_on_from
from cannonade_arcade.replays.summary import Summary, summary_of
from cannonade_arcade.replays.viewer import watch
from cannonade_arcade.screen import Screen
from cannonade_arcade.ui import Rect, Ui, Verbatim, theme
from cannonade_core.api import Text
from cannonade_core.frontend import recordings_library as library

_ROW, _GAP, _MOST_EMBLEMS = 58, 6, 4


class RecordingsScreen(Screen):
    """The named recordings and the automatic ones, to watch or to resume."""

    overlay = dims = True

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._named, self._automatic = library.named(), library.automatic()
        self._summaries: dict[Path, Summary] = {}
        self._was_covered = False

    def update(self, seconds: float) -> None:
        if self._was_covered and not self.covered:
            # The viewer may have saved one.
            self._named, self._summaries = library.named(), {}
        self._was_covered = self.covered
        # One a frame, so that the list opens at once however many there are.
        unread = (path for path in (*self._named, *self._automatic) if path not in self._summaries)
        if path := next(unread, None):
            self._summaries[path] = summary_of(path, self.app.catalog)

    def compose(self, ui: Ui) -> None:
        page = ui.page(Text("Recordings"), 900, 630)
        foot = page.cut_bottom(46, 14)
        ui.button(foot.cut_right(150, 14), Text("Back"), self.app.pop)
        note = Text("Drop a recording on the window to watch it. Yours are in this folder:")
        ui.label(foot.cut_top(23), note, theme.SMALL, theme.FAINT_INK)
        ui.label(foot, Verbatim(str(library.folder())), theme.SMALL, theme.FAINT_INK)
        if not (self._named or self._automatic):
            empty = Text("Every match that you play is recorded, and will be here.")
            ui.label(page, empty, theme.ASIDE, theme.FAINT_INK, "centre")
        latest = Text("Latest matches (the last {n} are kept)", n=library.MOST_AUTOMATIC)
        with ui.scroll(page, "recordings") as column:
            saved = Text.in_context("heading", "Saved")
            for heading, paths in ((saved, self._named), (latest, self._automatic)):
                if paths:
                    ui.label(column.cut_top(26, 4), heading, theme.SMALL_STRONG, theme.AMBER)
                for path in paths:
                    self._paint_row(ui, column.cut_top(_ROW, _GAP), path, paths is self._named)

    def _paint_row(self, ui: Ui, rect: Rect, path: Path, is_named: bool) -> None:
        ui.box(rect, theme.WELL, 8)
        if (summary := self._summaries.get(path)) is None:
            return
        row, app = rect.inset(12, 9), self.app
        resuming, watching = row.cut_right(120, 8), row.cut_right(110, 16)
        if summary.seats:
            ui.button(watching, Text("Watch"), partial(watch, app, path), key=("watch", path))
            _paint_seats(ui, row.cut_right(30 * _MOST_EMBLEMS, 10), summary)
        if summary.can_continue:
            go_on = partial(host_on_from if summary.is_online else continue_from, app, path)
            label = Text("Host on" if summary.is_online else "Resume")
            ui.button(resuming, label, go_on, style="primary", key=("resume", path))
        title, details = row.cut_top(21), row
        ui.label(
            title.cut_right(140), Verbatim(summary.date), theme.SMALL, theme.FAINT_INK, "right"
        )
        ui.label(title, Verbatim(path.stem) if is_named else summary.mode, theme.STRONG)
        if is_named and summary.seats:
            ui.label(details.cut_right(200), summary.mode, theme.SMALL, theme.FAINT_INK, "right")
        ui.label(details, summary.facts, theme.SMALL, theme.INK if summary.seats else theme.RED)


def _paint_seats(ui: Ui, area: Rect, summary: Summary) -> None:
    for seat in reversed(range(min(summary.seats, _MOST_EMBLEMS))):
        cell = area.cut_right(26, 4)
        if seat in summary.winners:
            ui.icon(cell.centred(15, 15).moved(0, -17), "crown", theme.AMBER)
        seat_emblem(ui, cell.moved(0, 3), seat)
