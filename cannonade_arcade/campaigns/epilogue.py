"""What follows a level that is won: its closing words, and the choice of a reward."""

from functools import partial

from cannonade_arcade.app import App
from cannonade_arcade.screen import Screen
from cannonade_arcade.screens.achievements import save_progress
from cannonade_arcade.ui import Rect, Ui, theme
from cannonade_core.api import Text
from cannonade_core.frontend import CampaignDef, Playthrough, take_reward

_WIDTH, _CARD, _MOST_TEXT = 820, 150, 300


class EpilogueScreen(Screen):
    """Push it over the levels. Taking a reward closes it."""

    dims = True

    def __init__(self, app: App, campaign: CampaignDef, label: str) -> None:
        super().__init__(app)
        self._campaign, self._label = campaign, label

    def compose(self, ui: Ui) -> None:
        level = self._campaign.levels[self._label]
        words = Text(level.epilogue)
        height = min(len(ui.lines(words, _WIDTH - 52)) * theme.BODY.line + 8, _MOST_TEXT)
        foot = _CARD + 66 if level.rewards else 48
        page = ui.page(Text(level.title(self._label)), _WIDTH, height + foot + 88, theme.GOLD)
        with ui.scroll(page.cut_top(height, 14), "epilogue", readable=True) as column:
            ui.paragraph(column, words, align="centre")
        if not level.rewards:
            ui.button(page.centred(240, 48), Text("Onward"), self.app.pop, style="primary")
            return
        ui.label(page.cut_top(32, 4), Text("Choose a reward"), theme.HEADING, theme.RED, "centre")
        note = Text("It stays with you in every later level. You can come back and change it.")
        ui.label(page.cut_bottom(22, 8), note, theme.SMALL, theme.FAINT_INK, "centre")
        rewards = [name for name in level.rewards if name in self._campaign.upgrades]
        for name, card in zip(rewards, page.columns(max(1, len(rewards)), 14), strict=False):
            self._paint_card(ui, card, name)

    def _paint_card(self, ui: Ui, card: Rect, reward: str) -> None:
        upgrade = self._campaign.upgrades[reward]
        taken = (
            Playthrough(self._campaign, self.app.progress_file.progress).record(self._label).reward
        )
        name, take = Text(upgrade.name), partial(self._take, reward)
        inside = ui.row(card, name, take, selected=reward == taken, key=reward).inset(4, 10)
        ui.icon(inside.cut_top(28).centred(24, 24), "crown", theme.AMBER)
        font = ui.fitted(name, inside.width, theme.HEADING)
        ui.label(inside.cut_top(34, 2), name, font, align="centre")
        ui.paragraph(inside, Text(upgrade.description), theme.Font(17), align="centre", most=3)

    def _take(self, reward: str) -> None:
        self.app.pop()
        save_progress(self.app, partial(take_reward, self._campaign.id, self._label, reward))
