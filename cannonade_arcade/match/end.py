"""Who won, what each seat did, and the way to another match."""

from collections.abc import Callable, Mapping, Sequence

from cannonade_arcade.app import App
from cannonade_arcade.match.hud import paint_seat_head
from cannonade_arcade.screen import Screen
from cannonade_arcade.ui import Rect, Ui, theme
from cannonade_core.api import TICKS_PER_SECOND, Match
from cannonade_core.frontend import listed

_ROW, _LABELS = 32, 200


class EndScreen(Screen):
    """The result, told from the side of `seats`: those of the people at this screen."""

    dims = True

    def __init__(
        self,
        app: App,
        match: Match,
        seats: Sequence[int],
        rematch: Callable[[], object] | None,
        replay: Callable[[], object] | None,
    ) -> None:
        super().__init__(app)
        self._match, self._rematch, self._replay = match, rematch, replay
        self._seats = seats
        self._statistics = match.look("shown_statistics", self._shown, match.rules.statistics)

    def compose(self, ui: Ui) -> None:
        match = self._match
        statistics = self._statistics
        width = min(max(260 + 170 * len(match.seats), 720), 1100)
        page = ui.page(_title(match, self._seats), width, min(256 + _ROW * len(statistics), 640))
        menu, board, replay, rematch = page.cut_bottom(46, 14).columns(4, 12)
        reason = str(match.result.reason or "") if match.result else ""
        ui.label(page.cut_top(30), reason or match.mode.name, theme.HEADING, align="centre")
        ui.label(page.cut_top(26, 14), _facts(match), theme.ASIDE, theme.FAINT_INK, "centre")
        for seat, cell in enumerate(_cells(page.cut_top(38, 8), match)):
            paint_seat_head(ui, cell, match, seat)
        with ui.scroll(page, "statistics", readable=True) as column:
            for number, (key, label) in enumerate(statistics.items()):
                row = column.cut_top(_ROW)
                if number % 2 == 0:
                    ui.box(row, theme.WELL, 6)
                ui.label(row.inset(0).cut_left(_LABELS).inset(10, 0), str(label))
                for each, cell in zip(match.seats, _cells(row, match), strict=True):
                    ui.label(cell, f"{each.statistics.get(key, 0):,}", theme.STRONG, align="centre")
        ui.button(menu, "Menu", self.app.to_menu)
        ui.button(board, "See the board", self.app.pop, tooltip="Esc brings this back.")
        if self._replay:
            ui.button(replay, "Same map", self._replay, tooltip="Again, with the same seed.")
        if self._rematch:
            ui.button(rematch, "Rematch", self._rematch, style="primary", tooltip="On a new map.")

    def on_back(self) -> None:
        self.app.to_menu()

    def _shown(self) -> Mapping[str, str]:
        rules = self._match.rules
        return {key: rules.statistics[key] for key in rules.shown_statistics(self._match)}


def _cells(row: Rect, match: Match) -> list[Rect]:
    row.cut_left(_LABELS)
    return row.columns(len(match.seats), 8)


def _title(match: Match, seats: Sequence[int]) -> str:
    winners = match.result.winners if match.result else ()
    people = [match.seats[seat] for seat in seats]
    if not winners:
        return "Draw" if len({seat.team for seat in match.seats}) > 1 else "Defeat"
    if len({seat.team for seat in people}) == 1:
        return "Victory" if any(seat.index in winners for seat in people) else "Defeat"
    names = [match.seats[seat].name for seat in winners]
    return f"{names[0]} wins" if len(names) == 1 else f"{listed(names)} win"


def _facts(match: Match) -> str:
    minutes, seconds = divmod(match.tick // TICKS_PER_SECOND, 60)
    return f"Round {match.phase.round}  ·  {minutes}:{seconds:02}  ·  Seed {match.setup.seed}"
