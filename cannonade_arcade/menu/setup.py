"""Match set-up: the mode, who sits where, the clocks, the size and the seed."""

from functools import partial

from cannonade_arcade.app import App
from cannonade_arcade.match.local_game import MatchOptions, start_match
from cannonade_arcade.match_setup import map_choices, match_terms
from cannonade_arcade.match_setup.map_choices import MapChoices
from cannonade_arcade.match_setup.match_terms import MatchTerms, ThemeChoice
from cannonade_arcade.match_setup.seat_choices import SeatChoices
from cannonade_arcade.screen import Screen
from cannonade_arcade.screens.achievements import SCORES_HEIGHT, paint_best_scores
from cannonade_arcade.screens.ladder_steps import paint_ladder
from cannonade_arcade.screens.modes import grouped, listed_modes
from cannonade_arcade.ui import Rect, Ui, theme
from cannonade_core.api import ModeDef, Text
from cannonade_core.frontend import BEST_SCORES, Ladder, best_scores


class SetupScreen(Screen):
    """The screen on which a match is set up and started. It opens at `mode`."""

    dims = True

    def __init__(self, app: App, mode: str) -> None:
        super().__init__(app)
        self._terms = MatchTerms()
        self._choose_mode(mode)

    def compose(self, ui: Ui) -> None:
        page = ui.page(Text("New match"), 1080, 640)
        side = page.cut_left(250, 28)
        back, footer = side.cut_bottom(50, 14), page.cut_bottom(50, 14)
        self._paint_modes(ui, side)
        ui.button(back, Text("Back"), self.app.pop)
        if mode := self.app.catalog.of(ModeDef).get(self._mode):
            self._paint_mode(ui, page, mode)
            start, button = partial(self._start, mode), footer.cut_right(240)
            self._terms.compose_seed(ui, footer.cut_left(440).inset(0, 3), start)
            ui.button(button, Text("Start"), start, style="primary", font=theme.HEADING)

    def _choose_mode(self, mode: str) -> None:
        self._mode, self._maps = mode, MapChoices(self.app)
        self._theme = ThemeChoice()
        self._seats, self._terms = SeatChoices(self.app), MatchTerms(self._terms.seed)

    def _paint_modes(self, ui: Ui, area: Rect) -> None:
        with ui.scroll(area, "modes") as column:
            for heading, modes in grouped(listed_modes(self.app.catalog)).items():
                ui.label(column.cut_top(24, 2), heading, theme.SMALL_STRONG, theme.AMBER)
                for mode in modes:
                    choose, selected = partial(self._choose_mode, mode.id), mode.id == self._mode
                    name = Text(mode.name)
                    row = ui.row(column.cut_top(34, 3), name, choose, selected=selected)
                    ui.label(row, name, theme.STRONG)

    def _paint_mode(self, ui: Ui, area: Rect, mode: ModeDef) -> None:
        heading = area.cut_top(40)
        if ladder := Ladder.of(self.app.catalog, mode):
            climbed = ladder.climbed(self.app.progress_file.progress)
            paint_ladder(ui, heading.cut_right(360), ladder, climbed, dark=False)
        ui.label(heading, Text(mode.name), theme.Font(32, "Black"))
        ui.paragraph(area.cut_top(50), Text(mode.description), most=2)
        terms = area.cut_bottom(match_terms.HEIGHT, 6)
        looks = terms.cut_right(match_terms.THEME_WIDTH, 10)
        self._terms.compose(ui, terms, mode, self._maps.in_play(mode))
        self._theme.compose(ui, looks, self.app.catalog)
        if self._maps.offered(mode):
            self._maps.compose(ui, area.cut_bottom(map_choices.HEIGHT, 6), mode)
        if BEST_SCORES in mode.tags:
            lines = best_scores(mode.id, self.app.progress_file.progress)
            paint_best_scores(ui, area.cut_bottom(SCORES_HEIGHT + 14).cut_top(SCORES_HEIGHT), lines)
        ui.heading(area, Text("Seats"))
        self._seats.compose(ui, area, mode)

    def _start(self, mode: ModeDef) -> None:
        players = tuple(seat.player for seat in self._seats.seats(mode))
        setup = self._terms.setup(mode, players, self._maps.in_play(mode))
        devices = self._seats.chosen_devices(mode)
        start_match(self.app, MatchOptions(setup, devices, counts=True, theme=self._theme.chosen))
