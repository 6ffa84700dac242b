"""The battles of the last run, any of which can be watched."""

from collections.abc import Callable, Sequence
from functools import partial

from cannonade_arcade.app import App
from cannonade_arcade.pictures import seat_colour
from cannonade_arcade.sandbox.background_run import last_run
from cannonade_arcade.screen import Screen
from cannonade_arcade.ui import Rect, Ui, theme
from cannonade_core.frontend import DRAW, SIDES, Row

_PAGE = 100
_ALL = "all"
_FILTERS = {_ALL: "All", **{side: f"Won by {side}" for side in SIDES}, DRAW: "Draws"}


class BattleList(Screen):
    """A run's battles, by winner and in pages. `watch` gets the one that is clicked."""

    overlay = dims = True

    def __init__(self, app: App, rows: Sequence[Row], watch: Callable[[Row], object]) -> None:
        super().__init__(app)
        self._rows, self._watch = rows, watch
        self._filter, self._first = _ALL, 0

    def compose(self, ui: Ui) -> None:
        page = ui.page("Watch a battle", 680, 620)
        footer = page.cut_bottom(44, 10)
        ui.label(page.cut_bottom(20, 6), str(last_run()), theme.SMALL, theme.FAINT_INK)
        cells = page.cut_top(38, 12).columns(len(_FILTERS), 8)
        for (winner, label), cell in zip(_FILTERS.items(), cells, strict=True):
            ui.button(cell, label, partial(self._show, winner), selected=winner == self._filter)
        rows = [row for row in self._rows if self._filter in (_ALL, row.winner)]
        with ui.scroll(page, (self._filter, self._first)) as column:
            for row in rows[self._first : self._first + _PAGE]:
                self._paint_row(ui, column.cut_top(34, 4), row)
            if not rows:
                ui.label(column.cut_top(60), "There are none.", theme.ASIDE, align="centre")
        ui.button(footer.cut_left(150), "Back", self.app.pop)
        if len(rows) > _PAGE:
            firsts = range(0, len(rows), _PAGE)
            pages = {n: f"{n + 1} to {min(n + _PAGE, len(rows))}" for n in firsts}
            turn = partial(setattr, self, "_first")
            ui.choice(footer.cut_right(240), "Page", pages, self._first, turn, labelled=False)

    def _show(self, winner: str) -> None:
        self._filter, self._first = winner, 0

    def _paint_row(self, ui: Ui, rect: Rect, row: Row) -> None:
        name = f"Seed {row.battle.seed}{', swapped' * row.battle.swapped}"
        inside = ui.row(rect, name, partial(self._watch, row))
        ui.label(inside.cut_right(80, 14), f"{row.seconds:.1f} s", align="right")
        pill = inside.cut_right(130).inset(0, 5)
        won = row.winner != DRAW
        ui.box(pill, seat_colour(SIDES.index(row.winner)) if won else theme.FAINT_INK, 12)
        outcome = f"{row.winner.capitalize()}'s layout" if won else "Draw"
        ui.label(pill, outcome, theme.SMALL_STRONG, theme.CREAM, "centre")
        ui.label(inside, name, theme.STRONG)
