"""The main menu, over a match between bots."""

from functools import partial

from cannonade_arcade.app import App
from cannonade_arcade.menu.backdrop import Backdrop
from cannonade_arcade.menu.setup import SetupScreen
from cannonade_arcade.screen import Screen
from cannonade_arcade.screens.book import BookScreen
from cannonade_arcade.screens.modes import listed_modes
from cannonade_arcade.screens.mods import ModsScreen, ask_about_new_code
from cannonade_arcade.screens.settings import SettingsScreen
from cannonade_arcade.ui import Rect, Ui, theme
from cannonade_arcade.ui.notifications import counted
from cannonade_arcade.ui.problem_card import card_height, paint_card
from cannonade_core.api import ModeDef, SetupError
from cannonade_core.frontend import Refused

_WIDTH = 372
_BUTTON, _GAP = 44, 10


class MainMenu(Screen):
    """The first screen: the modes, the ways to the other screens, and the first problems."""

    music = "music_menu"
    lists_problems = True

    def __init__(self, app: App, *, backdrop: bool = True) -> None:
        super().__init__(app)
        self._backdrop = Backdrop(app) if backdrop else None

    def update(self, seconds: float) -> None:
        if not self.covered:
            ask_about_new_code(self.app)
        if self._backdrop:
            self._backdrop.update(seconds)
            self.view = self._backdrop.view

    def on_catalog(self) -> None:
        if self._backdrop:
            self._backdrop.on_catalog()

    def on_back(self) -> None:
        """There is nothing behind the menu, and Esc pressed once too often should not quit."""

    def compose(self, ui: Ui) -> None:
        area = ui.area
        area.cut_left(24)
        side = area.cut_left(_WIDTH).centred(_WIDTH, 680)
        if self._backdrop:
            self._backdrop.compose(ui, area)
        inside = ui.panel(side, dark=True, padding=22)
        _paint_title(ui, inside.cut_top(112, 14))
        foot = inside.cut_bottom(2 * _BUTTON + _GAP, 14)
        ui.box(inside.cut_bottom(1.5, 8), theme.faded(theme.BRASS, 0.4))
        about = inside.cut_bottom(64, 8)
        modes = listed_modes(self.app.catalog)
        self._paint_modes(ui, inside, about, modes)
        self._paint_places(ui, foot, modes)
        self._paint_problems(ui, area.inset(24, 20))

    def _paint_modes(self, ui: Ui, area: Rect, about: Rect, modes: list[ModeDef]) -> None:
        with ui.scroll(area, "modes") as column:
            for mode in modes[:1]:
                rect, choose = column.cut_top(56, _GAP), partial(self._set_up, mode)
                ui.button(rect, mode.name, choose, style="primary", font=theme.HEADING, key=mode.id)
            for first in range(1, len(modes), 2):
                cells = column.cut_top(_BUTTON, _GAP).columns(2, _GAP)
                for mode, rect in zip(modes[first : first + 2], cells, strict=False):
                    font = ui.fitted(mode.name, rect.width - 14, theme.STRONG)
                    ui.button(rect, mode.name, partial(self._set_up, mode), font=font, key=mode.id)
        lit = self.focus.key if ui.by_keys else self.focus.hovered
        shown = next((mode for mode in modes if lit == (mode.id, 1)), modes[0] if modes else None)
        text = shown.description if shown else "No mode could be loaded."
        ui.paragraph(
            about, text, theme.Font(17, "MediumItalic"), theme.FAINT_CREAM, "centre", most=3
        )

    def _paint_places(self, ui: Ui, area: Rect, modes: list[ModeDef]) -> None:
        app = self.app
        places = {
            "Sandbox": self._open_sandbox,
            "Book": lambda: app.push(BookScreen(app, modes[0].id if modes else "")),
            "Mods": lambda: app.push(ModsScreen(app)),
            "Settings": lambda: app.push(SettingsScreen(app)),
            "Quit": app.quit,
        }
        cells = [*area.cut_top(_BUTTON, _GAP).columns(3, _GAP), *area.columns(2, _GAP)]
        for (label, go), cell in zip(places.items(), cells, strict=True):
            ui.button(cell, label, go, style="dark")

    def _paint_problems(self, ui: Ui, area: Rect) -> None:
        problems = self.app.problems
        if not problems:
            return
        area = area.cut_right(min(area.width, 640))
        shown = problems[: 1 if len(problems) > 2 else 2]
        height = sum(card_height(ui, problem, area.width - 36) + 12 for problem in shown)
        inside = ui.panel(area.cut_bottom(height + 74), dark=True, padding=18)
        footer = inside.cut_bottom(38)
        for problem in shown:
            paint_card(ui, inside, problem, dark=True)
        ui.button(footer.cut_right(170), "All problems", self.app.show_problems)
        ui.label(footer, counted(problems), theme.STRONG, theme.CREAM)

    def _set_up(self, mode: ModeDef) -> None:
        self.app.push(SetupScreen(self.app, mode.id))

    def _open_sandbox(self) -> None:
        from cannonade_arcade.sandbox import open_sandbox  # It brings the lab, which is slow.

        try:
            open_sandbox(self.app)
        except (Refused, SetupError) as error:
            self.app.notifications.say("The sandbox cannot open", str(error).split("\n"), "bad")


def _paint_title(ui: Ui, area: Rect) -> None:
    crest = area.cut_top(26)
    ui.icon(crest.centred(26, 26), "tower", theme.BRASS)
    for side in (-1, 1):
        ui.box(crest.centred(110, 2).moved(side * 80, 4), theme.faded(theme.BRASS, 0.6), 1)
    font = theme.Font(64, "Black")
    ui.label(area.cut_top(62), "Cannonade", font, theme.BRIGHT_BRASS, "centre", shadow=True)
    motto = "Wall in. Arm. Fire. Rebuild."
    ui.label(area, motto, theme.ASIDE, theme.FAINT_CREAM, "centre")
