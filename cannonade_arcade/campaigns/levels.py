"""A campaign's levels, with the briefing, the goals and the stars of the chosen one."""

from collections.abc import Callable, Sequence
from functools import partial

from cannonade_arcade.app import App
from cannonade_arcade.campaigns.epilogue import EpilogueScreen
from cannonade_arcade.screen import Screen
from cannonade_arcade.screens.achievements import paint_star
from cannonade_arcade.screens.map_picture import paint_map
from cannonade_arcade.seeds import fresh_seed
from cannonade_arcade.ui import Rect, Ui, Verbatim, theme
from cannonade_core.api import (
    Catalog,
    MapPlan,
    Misfit,
    Problem,
    Setup,
    SetupError,
    Text,
    UnknownName,
)
from cannonade_core.frontend import (
    CampaignDef,
    Level,
    Playthrough,
    drawn_map_of,
    mode_of,
    plan_for,
    star_texts,
)

_STAR, _PICTURE = 18, (270, 190)
_FACT = theme.Font(17)


def listed_campaigns(catalog: Catalog) -> list[CampaignDef]:
    """The campaigns that the menu offers, in their order."""
    listed = (campaign for campaign in catalog.of(CampaignDef).values() if campaign.listed)
    return sorted(listed, key=lambda campaign: (campaign.order, campaign.name))


class LevelsScreen(Screen):
    """It opens at the `level` with a label, or else at the next to win. `play` starts a level."""

    dims = True

    def __init__(
        self, app: App, campaign: str, play: Callable[[Setup], object], level: str | None = None
    ) -> None:
        super().__init__(app)
        self._campaign, self._play, self._level = campaign, play, level
        self._plans: dict[str, MapPlan | None] = {}

    def on_catalog(self) -> None:
        self._plans.clear()

    def problems(self) -> Sequence[Problem]:
        campaign = self.app.catalog.of(CampaignDef).get(self._campaign)
        return Playthrough(campaign, self.app.progress_file.progress).problems if campaign else ()

    def compose(self, ui: Ui) -> None:
        campaign = self.app.catalog.of(CampaignDef).get(self._campaign)
        page = ui.page(Text(campaign.name) if campaign else Text("Campaign"), 1120, 640)
        side = page.cut_left(310, 28)
        back = side.cut_bottom(50, 12)
        if campaign is None:
            ui.paragraph(page, Text("The mod with this campaign is no longer loaded."))
        else:
            playthrough = Playthrough(campaign, self.app.progress_file.progress)
            label = self._level if self._level in playthrough.open_levels else None
            self._paint_list(ui, side, playthrough, label or playthrough.current)
            self._paint_level(ui, page, playthrough, label or playthrough.current)
        ui.button(back, Text("Back"), self.app.pop)

    def _paint_list(self, ui: Ui, area: Rect, playthrough: Playthrough, chosen: str) -> None:
        levels, opened = playthrough.campaign.levels, playthrough.open_levels
        most = sum(level.most_stars for level in levels.values())
        total = Text("Stars: {n} of {most}", n=sum(map(playthrough.stars, levels)), most=most)
        ui.label(area.cut_bottom(24, 4), total, theme.SMALL_STRONG, theme.AMBER, "centre")
        with ui.scroll(area, "levels") as column:
            for number, (label, level) in enumerate(levels.items(), 1):
                name, row = Text(level.title(label)), column.cut_top(44, 5)
                if label in opened:
                    choose = partial(setattr, self, "_level", label)
                    row = ui.row(row, name, choose, selected=label == chosen, key=label)
                    for star in reversed(range(level.most_stars)):
                        box = row.cut_right(_STAR, 1).centred(_STAR, _STAR)
                        paint_star(ui, box, earned=star < playthrough.stars(label))
                else:
                    row = row.inset(12, 0)
                ink = theme.INK if label in opened else theme.faded(theme.INK, 0.35)
                ui.label(row.cut_left(26), Verbatim(str(number)), theme.SMALL_STRONG, ink)
                ui.label(row, name, ui.fitted(name, row.width, theme.Font(19, "Bold")), ink)

    def _paint_level(self, ui: Ui, area: Rect, playthrough: Playthrough, label: str) -> None:
        level = playthrough.campaign.levels[label]
        self._paint_buttons(ui, area.cut_bottom(50, 12), playthrough, label)
        ui.label(area.cut_top(42, 6), Text(level.title(label)), theme.Font(32, "Black"))
        facts = area.cut_right(_PICTURE[0], 24)
        if plan := self._plan(playthrough, label):
            picture = facts.cut_top(_PICTURE[1], 10)
            paint_map(ui, picture, (self._campaign, label, self.app.catalog), plan)
        with ui.scroll(facts, ("upgrades", label), readable=True) as column:
            _paint_upgrades(ui, column, playthrough, label)
        with ui.scroll(area, ("briefing", label), readable=True) as column:
            ui.paragraph(column, Text(level.briefing), gap=12)
            self._paint_aims(ui, column, level)

    def _paint_aims(self, ui: Ui, column: Rect, level: Level) -> None:
        stars = star_texts(level, self.app.catalog)
        goals = [Text(goal.text) for goal in level.goals.values()]
        aims = [("diamond", text) for text in goals]
        aims += [("star", text) for label, text in stars.items() if label or not goals]
        ui.heading(column, Text("Goals and stars"))
        for icon, text in aims:
            row = column.cut_top(len(ui.lines(text, column.width - 26, _FACT)) * _FACT.line, 4)
            ui.icon(row.cut_left(18, 8).cut_top(_FACT.line).centred(15, 15), icon, theme.AMBER)
            ui.paragraph(row, text, _FACT)

    def _paint_buttons(self, ui: Ui, row: Rect, playthrough: Playthrough, label: str) -> None:
        level, record = playthrough.campaign.levels[label], playthrough.record(label)
        play = partial(self._start, playthrough, label)
        ui.button(row.cut_right(240, 12), Text("Play"), play, style="primary", font=theme.HEADING)
        if record.stars and (level.rewards or level.epilogue):
            words = Text("Change reward") if level.rewards else Text("Epilogue")
            reread = partial(self.app.push, EpilogueScreen(self.app, playthrough.campaign, label))
            ui.button(row.cut_right(230, 12), words, reread)
        if record.score:
            ui.label(row, Text("Best score: {n:,}", n=record.score), theme.STRONG, theme.AMBER)

    def _start(self, playthrough: Playthrough, label: str) -> None:
        self._play(playthrough.setup(label, fresh_seed()))

    def _plan(self, playthrough: Playthrough, label: str) -> MapPlan | None:
        if label not in self._plans:
            catalog, setup = self.app.catalog, playthrough.setup(label, 0)
            try:
                self._plans[label] = _plan_shown(catalog, setup)
            except (SetupError, Misfit, UnknownName):
                self._plans[label] = None  # Starting it says why.
        return self._plans[label]


def _plan_shown(catalog: Catalog, setup: Setup) -> MapPlan | None:
    """The plan of a level's drawn map, without its hidden zones."""
    drawn = drawn_map_of(catalog, setup)
    if drawn is None:
        return None
    plan = plan_for(drawn, mode_of(catalog, setup), catalog)
    for name in (name for name, zone in drawn.zones.items() if zone.hidden):
        plan.zones.pop(name, None)
    return plan


def _paint_upgrades(ui: Ui, column: Rect, playthrough: Playthrough, label: str) -> None:
    counters = playthrough.counters(label)
    held = [each for name, each in playthrough.campaign.upgrades.items() if counters.get(name)]
    if held:
        ui.heading(column, Text("Your upgrades"))
    for upgrade in held:
        ui.paragraph(column, Text(upgrade.name), theme.SMALL_STRONG)
        ui.paragraph(column, Text(upgrade.description), theme.Font(14), theme.FAINT_INK, gap=3)
