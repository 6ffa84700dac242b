"""The panel beside a scenario's battle, played or watched."""

from collections.abc import Callable
from functools import partial

from cannonade_arcade.app import App
from cannonade_arcade.input.presses import Press
from cannonade_arcade.match import hud
from cannonade_arcade.match.match_screen import SPEEDS, MatchPanels, MatchScreen
from cannonade_arcade.match.workbench.screen import WorkbenchScreen
from cannonade_arcade.pictures import seat_colour
from cannonade_arcade.sandbox.scoreboard import paint_scoreboard
from cannonade_arcade.screens.prompt_bar import PROMPTS_HEIGHT, Prompt, paint_prompts
from cannonade_arcade.ui import NOTHING, Rect, Ui, Verbatim, theme
from cannonade_core.api import TICKS_PER_SECOND, Match, Text
from cannonade_core.frontend import LocalSession, WorkbenchSession

PANEL_WIDTH = 300


def show_battle(
    app: App, match: Match, again: Callable[[], object], person: int | None, note: Text
) -> None:
    """Show a battle over the editor, in place of any other. `person` is the player's seat."""
    seats, panels = () if person is None else (person,), BattlePanels(again, note)
    if match.catalog is app.catalog:
        session = WorkbenchSession(match, app.content, seats=seats)
        screen: MatchScreen = WorkbenchScreen(app, session, panels, decorations=False)
    else:  # A battle of the lab from before a reload, whose data a recording would not have.
        screen = MatchScreen(app, LocalSession(match, seats), panels, decorations=False)
    if isinstance(app.top, MatchScreen):
        app.pop()
    app.push(screen)


class BattlePanels(MatchPanels):
    """The clock, the speeds and the statistics. `note` says which battle this is."""

    def __init__(self, again: Callable[[], object], note: Text) -> None:
        self._again, self._note = again, note

    def compose(self, screen: MatchScreen, ui: Ui) -> None:
        area = ui.area.inset(8)
        side = area.cut_right(PANEL_WIDTH, 8)
        keys = [Prompt.of("mouse_left", Text("Fire"))] * bool(screen.people.all)
        keys += [
            Prompt.of("space", Text("Pause")),
            Prompt(tuple(map(Verbatim, SPEEDS)), Text("Speed")),
        ]
        keys += [Prompt.of("wheel", Text("Zoom")), Prompt.of("escape", Text("Back"))]
        footer = area.cut_bottom(PROMPTS_HEIGHT, 6)
        screen.compose_board(ui, area)
        paint_prompts(ui, footer, keys)
        hud.paint_middle(ui, screen.huds[0], screen.match, ui.area.centre[1], still=True)
        self._paint_panel(screen, ui, ui.panel(side, padding=14))

    def on_press(self, screen: MatchScreen, press: Press) -> bool:
        if press.name == "space":
            _toggle_pause(screen)
        return press.name == "space"

    def on_back(self, screen: MatchScreen) -> None:
        screen.app.pop()

    def allows_speed_keys(self, screen: MatchScreen) -> bool:
        return True

    def _paint_panel(self, screen: MatchScreen, ui: Ui, panel: Rect) -> None:
        match = screen.match
        ui.button(panel.cut_bottom(44, 8), Text("Back to editing"), screen.on_back, style="primary")
        ui.button(panel.cut_bottom(40, 8), Text("Again"), self._again)
        ui.heading(panel, Text("Battle"))
        ui.paragraph(panel, self._note, theme.SMALL, theme.FAINT_INK, gap=6)
        seconds, ends = match.tick / TICKS_PER_SECOND, match.phase.ends
        if ends is None:
            clock = Text("{seconds:.1f} s", seconds=seconds)
        else:
            clock = Text("{seconds:.1f} of {all:g} s", seconds=seconds, all=ends / TICKS_PER_SECOND)
        ui.label(panel.cut_top(32), clock, theme.HEADING)
        ui.bar(panel.cut_top(8, 12), match.tick / ends if ends else 0)
        pause, *cells = panel.cut_top(38, 14).columns(1 + len(SPEEDS), 5)
        toggle = partial(_toggle_pause, screen)
        ui.button(pause, Text("Pause"), toggle, icon="pause", selected=screen.paused)
        for speed, cell in zip(SPEEDS.values(), cells, strict=True):
            chosen = speed == screen.session.speed and not screen.paused
            label = Text("{speed:g}×", speed=speed)  # noqa: RUF001
            ui.button(cell, label, partial(screen.set_speed, speed), selected=chosen)
        _paint_result(ui, panel.cut_bottom(76, 10), match)

        def count(seat: int, statistic: str) -> Text:
            return Text("{n}", n=match.seats[seat].statistics.get(statistic, 0))

        with ui.scroll(panel, "statistics") as column:
            paint_scoreboard(ui, column, NOTHING, match.rules.statistics, count, 27)


def _toggle_pause(screen: MatchScreen) -> None:
    screen.paused = not screen.paused


def _paint_result(ui: Ui, rect: Rect, match: Match) -> None:
    result = match.result
    if result is None:
        return
    winner = result.winners[0] if len(result.winners) == 1 else None
    ui.plaque(rect, theme.OAK if winner is None else seat_colour(winner))
    inside = rect.inset(10)
    title = Text("A draw")
    if winner is not None:
        title = Text("{name} wins", name=Text(match.seats[winner].name))
    ui.label(inside.cut_top(32), title, theme.HEADING, theme.CREAM, "centre", shadow=True)
    ui.label(inside, result.reason or NOTHING, theme.SMALL, theme.CREAM, "centre")
