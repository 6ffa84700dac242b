"""The first start's offer of the campaign that teaches the game."""

from collections.abc import Callable

from cannonade_arcade.app import App
from cannonade_arcade.campaigns.levels import LevelsScreen, listed_campaigns
from cannonade_arcade.screen import Screen
from cannonade_arcade.screens.achievements import save_progress
from cannonade_arcade.ui import Ui, theme
from cannonade_core.api import Setup, Text
from cannonade_core.frontend import INTRODUCTION, CampaignDef

_WIDTH = 620


def offer_introduction(app: App, play: Callable[[Setup], object]) -> None:
    """Ask a player who has neither been asked nor won anything whether they want the lessons."""
    progress = app.progress_file.progress
    is_new = not (progress.introduced or progress.wins or progress.campaigns or progress.scores)
    offered = [each for each in listed_campaigns(app.catalog) if INTRODUCTION in each.tags]
    if offered and is_new and not app.progress_file.problems:
        app.push(WelcomeScreen(app, offered[0], play))


class WelcomeScreen(Screen):
    """Either answer is noted, so that the question never comes again."""

    overlay = dims = True

    def __init__(self, app: App, campaign: CampaignDef, play: Callable[[Setup], object]) -> None:
        super().__init__(app)
        self._campaign, self._play = campaign, play

    def compose(self, ui: Ui) -> None:
        about, note = Text(self._campaign.description), Text("They stay in the menu for later.")
        lines = min(len(ui.lines(about, _WIDTH - 52)), 6)
        page = ui.page(Text("Welcome"), _WIDTH, lines * theme.BODY.line + 212)
        ui.label(page.cut_top(34, 6), Text("New to the walls?"), theme.HEADING, align="centre")
        ui.paragraph(page, about, align="centre", most=lines, gap=4)
        ui.label(page.cut_top(24), note, theme.ASIDE, theme.FAINT_INK, "centre")
        later, now = page.cut_bottom(46).columns(2, 14)
        ui.button(later, Text("No, thank you"), self.on_back)
        ui.button(now, Text("Teach me"), self._accept, style="primary")

    def on_back(self) -> None:
        self.app.pop()
        save_progress(self.app, lambda progress: setattr(progress, "introduced", True))

    def _accept(self) -> None:
        self.on_back()
        self.app.push(LevelsScreen(self.app, self._campaign.id, self._play))
