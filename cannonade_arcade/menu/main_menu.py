"""The main menu, over a match between bots."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil
from typing import Literal, NamedTuple

from cannonade_arcade.app import App
from cannonade_arcade.campaigns.levels import LevelsScreen, listed_campaigns
from cannonade_arcade.match.local_game import start_level
from cannonade_arcade.menu.backdrop import Backdrop
from cannonade_arcade.menu.setup import SetupScreen
from cannonade_arcade.replays.continue_card import ContinueCard
from cannonade_arcade.replays.recordings_screen import RecordingsScreen
from cannonade_arcade.screen import Screen
from cannonade_arcade.screens.book import BookScreen
from cannonade_arcade.screens.ladder_steps import paint_ladder
from cannonade_arcade.screens.modes import grouped, listed_modes
from cannonade_arcade.screens.mods import ModsScreen, ask_about_new_code
from cannonade_arcade.screens.settings import SettingsScreen
from cannonade_arcade.ui import Rect, Ui, Verbatim, theme
from cannonade_arcade.ui.notifications import counted
from cannonade_arcade.ui.problem_card import card_height, paint_card
from cannonade_core.api import ModeDef, SetupError, Text
from cannonade_core.frontend import CampaignDef, Ladder, Refused

_WIDTH = 420
_BUTTON, _GAP, _ACROSS = 30, 6, 3


class MenuButton(NamedTuple):
    """A small button of the menu. That of a mode has the mode's id as its `key`."""

    label: Text
    press: Callable[[], object]
    key: str | None = None


class MainMenu(Screen):
    """The first screen: the modes, the ways to the other screens, and the first problems."""

    music = "music_menu"
    lists_problems = True

    def __init__(self, app: App, *, backdrop: bool = True) -> None:
        super().__init__(app)
        self._backdrop = Backdrop(app) if backdrop else None
        self._continue = ContinueCard(app)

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
        side = area.cut_left(_WIDTH).centred(_WIDTH, 692)
        if self._backdrop:
            self._backdrop.compose(ui, area)
        inside = ui.panel(side, dark=True, padding=20)
        _paint_title(ui, inside.cut_top(104, 12))
        modes = listed_modes(self.app.catalog)
        places = self._places(modes)
        foot = inside.cut_bottom(_height_of(len(places)) - _GAP, 10)
        ui.box(inside.cut_bottom(1.5, 4), theme.faded(theme.BRASS, 0.4))
        self._paint_description(ui, inside.cut_bottom(62, 6), modes)
        if modes:
            self._paint_start(ui, inside, modes[0])
        with ui.scroll(inside, "modes") as column:
            for heading, buttons in self._groups(modes).items():
                ui.label(column.cut_top(22, 2), heading, theme.SMALL_STRONG, theme.BRASS)
                _paint_buttons(ui, column, buttons, "plain")
        _paint_buttons(ui, foot, places, "dark")
        self._continue.compose(ui, area.inset(24, 20))
        self._paint_problems(ui, area.inset(24, 20))

    def _groups(self, modes: list[ModeDef]) -> dict[Text, list[MenuButton]]:
        """The ways to play besides the first mode, under their headings."""
        groups: dict[Text, list[MenuButton]] = {}
        for campaign in listed_campaigns(self.app.catalog):
            button = MenuButton(
                Text(campaign.name), partial(self._open_levels, campaign), _key_of(campaign)
            )
            groups.setdefault(Text("On your own"), []).append(button)
        for heading, members in grouped(modes).items():
            for mode in (each for each in members if each is not modes[0]):
                button = MenuButton(Text(mode.name), partial(self._set_up, mode), mode.id)
                groups.setdefault(heading, []).append(button)
        return groups

    def _places(self, modes: list[ModeDef]) -> list[MenuButton]:
        """The screens that are no way to play."""
        app, first = self.app, modes[0].id if modes else ""
        return [
            MenuButton(Text("Host a game"), self._host),
            MenuButton(Text("Join a game"), self._join),
            MenuButton(Text("Sandbox"), self._open_sandbox),
            MenuButton(Text("Map editor"), self._open_map_editor),
            MenuButton(Text("Recordings"), lambda: app.push(RecordingsScreen(app))),
            MenuButton(Text("Book"), lambda: app.push(BookScreen(app, first))),
            MenuButton(Text("Mods"), lambda: app.push(ModsScreen(app))),
            MenuButton(Text("Settings"), lambda: app.push(SettingsScreen(app))),
            MenuButton(Text("Quit"), app.quit),
        ]

    def _paint_start(self, ui: Ui, area: Rect, mode: ModeDef) -> None:
        """The one large button, and under it the player's place on that mode's ladder."""
        start, font = partial(self._set_up, mode), theme.Font(32, "Black")
        ui.button(
            area.cut_top(62, 4), Text(mode.name), start, style="primary", font=font, key=mode.id
        )
        if ladder := Ladder.of(self.app.catalog, mode):
            climbed = ladder.climbed(self.app.progress_file.progress)
            paint_ladder(ui, area.cut_top(26, 4), ladder, climbed, dark=True)

    def _paint_description(self, ui: Ui, area: Rect, modes: list[ModeDef]) -> None:
        lit = self.focus.key if ui.by_keys else self.focus.hovered
        shown = next((mode for mode in modes if lit == (mode.id, 1)), modes[0] if modes else None)
        text, font = Text("No mode could be loaded."), theme.Font(17, "MediumItalic")
        if shown:
            text = Text(shown.description)
        for campaign in listed_campaigns(self.app.catalog):
            if lit == (_key_of(campaign), 1):
                text = Text(campaign.description)
        box = area.centred(area.width, min(len(ui.lines(text, area.width, font)), 3) * font.line)
        ui.paragraph(box, text, font, theme.FAINT_CREAM, "centre", most=3)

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
        ui.button(footer.cut_right(170), Text("All problems"), self.app.show_problems)
        ui.label(footer, counted(problems), theme.STRONG, theme.CREAM)

    def _open_levels(self, campaign: CampaignDef) -> None:
        self.app.push(LevelsScreen(self.app, campaign.id, partial(start_level, self.app)))

    def _set_up(self, mode: ModeDef) -> None:
        self.app.push(SetupScreen(self.app, mode.id))

    def _host(self) -> None:
        from cannonade_arcade.online.host_screen import HostScreen  # It brings the cryptography.

        self.app.push(HostScreen(self.app))

    def _join(self) -> None:
        from cannonade_arcade.online.join_screen import JoinScreen

        self.app.push(JoinScreen(self.app))

    def _open_map_editor(self) -> None:
        from cannonade_arcade.map_editor import open_map_editor  # It brings the sandbox.

        open_map_editor(self.app)

    def _open_sandbox(self) -> None:
        from cannonade_arcade.sandbox import open_sandbox  # It brings the lab, which is slow.

        try:
            open_sandbox(self.app)
        except (Refused, SetupError) as error:
            self.app.notifications.say_error(Text("The sandbox cannot open"), error)


def _key_of(campaign: CampaignDef) -> str:
    """A mode may have the same id."""
    return f"{campaign.folder}/{campaign.id}"


def _height_of(buttons: int) -> float:
    return ceil(buttons / _ACROSS) * (_BUTTON + _GAP)


def _paint_buttons(
    ui: Ui, column: Rect, buttons: Sequence[MenuButton], style: Literal["plain", "dark"]
) -> None:
    """Rows of buttons, cut off the top of a column."""
    for first in range(0, len(buttons), _ACROSS):
        cells = column.cut_top(_BUTTON, _GAP).columns(_ACROSS, _GAP)
        for (label, press, key), cell in zip(buttons[first:], cells, strict=False):
            ui.button(cell, label, press, style=style, font=theme.Font(18, "Bold"), key=key)


def _paint_title(ui: Ui, area: Rect) -> None:
    crest = area.cut_top(22)
    ui.icon(crest.centred(26, 26), "tower", theme.BRASS)
    for side in (-1, 1):
        ui.box(crest.centred(110, 2).moved(side * 80, 4), theme.faded(theme.BRASS, 0.6), 1)
    font = theme.Font(64, "Black")
    ui.label(
        area.cut_top(62), Verbatim("Cannonade"), font, theme.BRIGHT_BRASS, "centre", shadow=True
    )
    motto = Text("Wall in. Arm. Fire. Rebuild.")
    ui.label(area, motto, theme.ASIDE, theme.FAINT_CREAM, "centre")
