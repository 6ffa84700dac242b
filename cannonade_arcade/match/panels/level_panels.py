"""What a level of a campaign adds to a game: its goals, its stars, and the way to the next."""

from collections.abc import Callable, Sequence
from functools import partial

from cannonade_arcade.app import App
from cannonade_arcade.campaigns.epilogue import EpilogueScreen
from cannonade_arcade.campaigns.levels import LevelsScreen
from cannonade_arcade.match.match_screen import MatchScreen
from cannonade_arcade.match.panels.end import ExitButton, Footer
from cannonade_arcade.match.panels.game_panels import GamePanels
from cannonade_arcade.match.panels.result_recorder import ResultRecorder
from cannonade_arcade.match.people import cards
from cannonade_arcade.screens.achievements import paint_star
from cannonade_arcade.ui import Rect, Ui, theme
from cannonade_core.api import Match, Setup, Text
from cannonade_core.frontend import (
    CampaignDef,
    Playthrough,
    ShownGoal,
    is_won,
    level_of,
    shown_goals,
    star_texts,
    stars_earned,
)

_GOAL, _HINT = theme.Font(17, "Bold"), theme.Font(15, "MediumItalic")
_PADDING, _MARK = 10, 24


class LevelPanels(GamePanels):
    """The panels of a level. `again` starts it anew, and `play` starts any level."""

    def __init__(
        self,
        app: App,
        setup: Setup,
        again: Callable[[], object],
        play: Callable[[Setup], object],
        recorder: ResultRecorder,
    ) -> None:
        super().__init__(again, None, recorder)
        self._app, self._setup, self._again, self._play = app, setup, again, play
        self._goals: Sequence[ShownGoal] = ()
        self._is_won = False

    def update(self, screen: MatchScreen, seconds: float) -> None:
        self._goals, self._is_won = shown_goals(screen.match), is_won(screen.match)
        super().update(screen, seconds)

    def paint_over_sides(self, ui: Ui, left: Rect) -> None:
        if self._goals:
            width = cards.WIDTH - 2 * _PADDING - _MARK
            height = 2 * _PADDING - 4 + sum(_height(ui, goal, width) for goal in self._goals)
            panel = left.cut_top(height, 8)
            ui.replayed(
                "goals", (self._goals, panel), partial(_paint_goals, ui, panel, self._goals)
            )

    def next_buttons(self) -> list[ExitButton]:
        exits = [ExitButton(Text("Play again") if self._is_won else Text("Try again"), self._again)]
        is_kept = self._is_won and self._recorder and self._recorder.counted
        return [*exits, ExitButton(Text("Onward"), self._go_on)] if is_kept else exits

    def leave_button(self, screen: MatchScreen) -> ExitButton | None:
        return ExitButton(Text("Levels"), partial(self._to_levels, self._setup.level))

    def footer(self, screen: MatchScreen) -> Footer | None:
        is_kept = bool(self._recorder and self._recorder.counted)
        paint = partial(_paint_stars, screen.match, is_kept)
        return Footer(104 if is_kept else 126, paint) if self._is_won else None

    def _to_levels(self, label: str | None) -> None:
        self._app.to_menu()
        self._app.push(LevelsScreen(self._app, self._setup.campaign or "", self._play, label))

    def _go_on(self) -> None:
        """To the next level, by way of this one's epilogue."""
        app, label = self._app, self._setup.level or ""
        campaign = app.catalog.of(CampaignDef).get(self._setup.campaign or "")
        if campaign is None or label not in campaign.levels:
            self._to_levels(None)
            return
        self._to_levels(Playthrough(campaign, app.progress_file.progress).after(label) or label)
        if campaign.levels[label].epilogue or campaign.levels[label].rewards:
            app.push(EpilogueScreen(app, campaign, label))


def _words(goal: ShownGoal) -> Text:
    if goal.progress is None:
        return goal.text
    return Text("{goal}: {progress}", goal=goal.text, progress=goal.progress)


def _height(ui: Ui, goal: ShownGoal, width: float) -> float:
    hint = len(ui.lines(goal.hint, width, _HINT)) * _HINT.line if goal.hint else 0
    return len(ui.lines(_words(goal), width, _GOAL)) * _GOAL.line + hint + 4


def _paint_goals(ui: Ui, panel: Rect, goals: Sequence[ShownGoal]) -> None:
    ui.plaque(panel, alpha=0.88)
    inside = panel.inset(_PADDING)
    for goal in goals:
        row = inside.cut_top(_height(ui, goal, inside.width - _MARK))
        mark = row.cut_left(_MARK).cut_top(_GOAL.line).centred(14, 14).moved(-3, 0)
        ink = theme.ON_OAK["good" if goal.met else "plain"]
        ui.icon(mark, "tick" if goal.met else "diamond", ink if goal.met else theme.BRASS)
        ui.paragraph(row, _words(goal), _GOAL, ink)
        if goal.hint:
            ui.paragraph(row, goal.hint, _HINT, theme.BRIGHT_BRASS)


def _paint_stars(match: Match, is_kept: bool, ui: Ui, area: Rect) -> None:
    level = level_of(match.catalog, match.setup)
    if level is None:
        return
    if not is_kept:
        note = Text("This was a trial, so it earns no progress.")
        ui.label(area.cut_bottom(22), note, theme.SMALL, theme.FAINT_INK, "centre")
    texts, earned = star_texts(level, match.catalog), stars_earned(level, match)
    cells = area.centred(min(area.width, 260 * len(texts)), area.height).columns(len(texts), 10)
    for (label, text), cell in zip(texts.items(), cells, strict=True):
        paint_star(ui, cell.cut_top(52, 4).centred(50, 50), earned=label in earned)
        ink = theme.INK if label in earned else theme.FAINT_INK
        ui.paragraph(cell, text, theme.SMALL, ink, "centre", most=2)
