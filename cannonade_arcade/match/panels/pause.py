"""The menu in a match. Under a rule set that allows no pause it is a prompt to resume."""

from collections.abc import Callable

from cannonade_arcade.app import App
from cannonade_arcade.input.presses import Press
from cannonade_arcade.match.panels.end import ExitButton
from cannonade_arcade.screen import Screen
from cannonade_arcade.screens.settings import SettingsScreen, volume_sliders
from cannonade_arcade.ui import Ui, theme
from cannonade_core.api import Text

_WIDTH, _BUTTON, _GAP = 520, 46, 12


class PauseScreen(Screen):
    """The `goal` of a match, its settings and the ways out. `paused` says whether it waits."""

    overlay = True

    def __init__(
        self,
        app: App,
        paused: bool,
        restart: Callable[[], object] | None,
        open_book: Callable[[], object],
        goal: Text,
        save: Callable[[], object] | None = None,
        leave_button: ExitButton | None = None,
    ) -> None:
        super().__init__(app)
        self._paused, self._restart, self._open_book = paused, restart, open_book
        self._goal, self._save = goal, save
        self._leave_button = leave_button or ExitButton(Text("Quit to menu"), app.to_menu)
        self.dims = paused

    def compose(self, ui: Ui) -> None:
        app = self.app
        goal = min(len(ui.lines(self._goal, _WIDTH - 52, theme.ASIDE)), 4) * theme.ASIDE.line + 12
        if self._paused:
            page = ui.page(Text("Paused"), _WIDTH, 394 + goal)
        else:
            page = ui.page(Text("The match goes on"), _WIDTH, 272 + goal)
            note = Text("This match has no pause. Click the board to go back.")
            ui.label(page.cut_top(24, 12), note, theme.ASIDE, theme.FAINT_INK, "centre")
        ui.paragraph(page.cut_top(goal), self._goal, theme.ASIDE, align="centre", most=4)
        ui.button(page.cut_top(_BUTTON, _GAP + 4), Text("Resume"), app.pop, style="primary")
        if self._paused:
            volume_sliders(app, ui, page)
            page.cut_top(8)
        *first, book, settings = page.cut_top(_BUTTON, _GAP).columns(2 + bool(self._save), _GAP)
        if self._save:
            ui.button(first[0], Text("Save"), self._save)
        ui.button(book, Text("Book"), self._open_book)
        ui.button(settings, Text("Settings"), lambda: app.push(SettingsScreen(app)))
        *restart, leave = page.cut_top(_BUTTON).columns(1 + bool(self._restart), _GAP)
        if self._restart:
            ui.button(restart[0], Text("Restart"), self._restart)
        ui.button(leave, self._leave_button.label, self._leave_button.go)

    def on_press(self, press: Press) -> bool:
        resumes = press.name == "mouse_left" and not self._paused
        if resumes:
            self.app.pop()
        return resumes
