"""The battles of the last run, any of which can be watched."""

from collections.abc import Callable, Sequence
from functools import partial

from cannonade_arcade.app import App
from cannonade_arcade.pictures import seat_colour
from cannonade_arcade.sandbox.background_run import last_run
from cannonade_arcade.sandbox.side_names import SIDE_NAMES
from cannonade_arcade.screen import Screen
from cannonade_arcade.ui import Rect, Ui, Verbatim, theme
from cannonade_core.api import Text
from cannonade_core.frontend import DRAW, SIDES, Row

_PAGE = 100
_ALL = "all"
_FILTERS = {
    _ALL: Text("All"),
    SIDES[0]: Text("Won by blue"),
    SIDES[1]: Text("Won by red"),
    DRAW: Text("Draws"),
}


class BattleList(Screen):
    """A run's battles, by winner and in pages. `watch` gets the one that is clicked."""

    overlay = dims = True

    def __init__(self, app: App, rows: Sequence[Row], watch: Callable[[Row], object]) -> None:
        super().__init__(app)
        self._rows, self._watch = rows, watch
        self._filter, self._first = _ALL, 0

    def compose(self, ui: Ui) -> None:
        page = ui.page(Text("Watch a battle"), 680, 620)
        footer = page.cut_bottom(44, 10)
        ui.label(page.cut_bottom(20, 6), Verbatim(str(last_run())), theme.SMALL, theme.FAINT_INK)
        cells = page.cut_top(38, 12).columns(len(_FILTERS), 8)
        for (winner, label), cell in zip(_FILTERS.items(), cells, strict=True):
            ui.button(cell, label, partial(self._show, winner), selected=winner == self._filter)
        rows = [row for row in self._rows if self._filter in (_ALL, row.winner)]
        with ui.scroll(page, (self._filter, self._first)) as column:
            for row in rows[self._first : self._first + _PAGE]:
                self._paint_row(ui, column.cut_top(34, 4), row)
            if not rows:
                ui.label(column.cut_top(60), Text("There are none."), theme.ASIDE, align="centre")
        ui.button(footer.cut_left(150), Text("Back"), self.app.pop)
        if len(rows) > _PAGE:
            firsts = range(0, len(rows), _PAGE)
            pages = {
                n: Text("{first} to {last}", first=n + 1, last=min(n + _PAGE, len(rows)))
                for n in firsts
            }
            turn = partial(setattr, self, "_first")
            ui.choice(footer.cut_right(240), Text("Page"), pages, self._first, turn, labelled=False)

    def _show(self, winner: str) -> None:
        self._filter, self._first = winner, 0

    def _paint_row(self, ui: Ui, rect: Rect, row: Row) -> None:
        name = Text("Seed {n}, swapped" if row.battle.swapped else "Seed {n}", n=row.battle.seed)
        inside = ui.row(rect, name, partial(self._watch, row))
        length = Text("{seconds:.1f} s", seconds=row.seconds)
        ui.label(inside.cut_right(80, 14), length, align="right")
        pill = inside.cut_right(130).inset(0, 5)
        won = row.winner != DRAW
        ui.box(pill, seat_colour(SIDES.index(row.winner)) if won else theme.FAINT_INK, 12)
        outcome = Text.in_context("nobody won", "Draw")
        if won:
            outcome = Text("{side}'s layout", side=SIDE_NAMES[SIDES.index(row.winner)])
        ui.label(pill, outcome, theme.SMALL_STRONG, theme.CREAM, "centre")
        ui.label(inside, name, theme.STRONG)
