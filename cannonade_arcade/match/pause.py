"""The menu in a match. Under a rule set that allows no pause it is a prompt to resume."""

from collections.abc import Callable

from cannonade_arcade.app import App
from cannonade_arcade.input.presses import Press
from cannonade_arcade.screen import Screen
from cannonade_arcade.screens.settings import SettingsScreen, volume_sliders
from cannonade_arcade.ui import Ui, theme

_BUTTON, _GAP = 46, 12


class PauseScreen(Screen):
    """Resume, settings and the ways out of a match. `paused` says whether the match waits."""

    overlay = True

    def __init__(
        self,
        app: App,
        paused: bool,
        restart: Callable[[], object] | None,
        open_book: Callable[[], object],
    ) -> None:
        super().__init__(app)
        self._paused, self._restart, self._open_book = paused, restart, open_book
        self.dims = paused

    def compose(self, ui: Ui) -> None:
        app = self.app
        if self._paused:
            page = ui.page("Paused", 480, 394)
        else:
            page = ui.page("The match goes on", 480, 272)
            note = "These rules have no pause. Click the board to go back."
            ui.label(page.cut_top(24, 12), note, theme.ASIDE, theme.FAINT_INK, "centre")
        ui.button(page.cut_top(_BUTTON, _GAP + 4), "Resume", app.pop, style="primary")
        if self._paused:
            volume_sliders(app, ui, page)
            page.cut_top(8)
        book, settings = page.cut_top(_BUTTON, _GAP).columns(2, _GAP)
        ui.button(book, "Book", self._open_book)
        ui.button(settings, "Settings", lambda: app.push(SettingsScreen(app)))
        restart, leave = page.cut_top(_BUTTON).columns(2, _GAP)
        if self._restart:
            ui.button(restart, "Restart", self._restart)
        ui.button(leave, "Quit to menu", app.to_menu)

    def on_press(self, press: Press) -> bool:
        resumes = press.name == "mouse_left" and not self._paused
        if resumes:
            self.app.pop()
        return resumes
