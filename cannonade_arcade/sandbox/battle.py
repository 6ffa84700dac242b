"""A scenario's battle, played or watched."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from cannonade_arcade.app import App
from cannonade_arcade.input.presses import Press
from cannonade_arcade.match import hud, prompts
from cannonade_arcade.match.board_view import BoardView
from cannonade_arcade.match.clock import Clock
from cannonade_arcade.match.prompts import Prompt
from cannonade_arcade.pictures import seat_colour
from cannonade_arcade.render import Cursor
from cannonade_arcade.sandbox.scoreboard import paint_scoreboard
from cannonade_arcade.screens.screen import Screen
from cannonade_arcade.ui import Rect, Ui, theme
from cannonade_core.api import TICKS_PER_SECOND, Command, Match, Problem, middle
from cannonade_core.frontend import Supervisor

PANEL_WIDTH = 300

_SPEEDS: Mapping[str, float] = {"1": 1, "2": 2, "3": 4, "4": 8}


class BattleScreen(Screen):
    """Lies over the editor, whose layout it never touches. `person` is the seat with the mouse."""

    navigable = False
    music = "music_battle"
    view: BoardView

    def __init__(
        self, app: App, match: Match, again: Callable[[], object], person: int | None, note: str
    ) -> None:
        super().__init__(app)
        self._again, self._person, self._note = again, person, note
        self._supervisor = Supervisor(match)
        self.view = BoardView(app, match, decorations=False)
        self._clock = Clock(self._supervisor, self.view)
        self._paused = False

    @property
    def match(self) -> Match:
        return self._supervisor.match

    def problems(self) -> Sequence[Problem]:
        return self.match.problems

    def update(self, seconds: float) -> None:
        seats = () if self._person is None else (self._person,)
        self._clock.run(0 if self._paused or self.covered else seconds, seats)
        self.view.marks = self.match.marks(self._person)
        command = self._shot()
        ghost = command and self.match.preview(command)
        self.view.hands = [Cursor(command.seat, ghost.tiles[0], ghost)] if command and ghost else []

    def compose(self, ui: Ui) -> None:
        area = ui.area.inset(8)
        panel = ui.panel(area.cut_right(PANEL_WIDTH, 8), padding=14)
        keys = [Prompt(("Click",), "Fire")] * (self._person is not None)
        keys += [Prompt(("Space",), "Pause"), Prompt(tuple(_SPEEDS), "Speed")]
        keys += [Prompt(("Wheel",), "Zoom"), Prompt(("Esc",), "Back")]
        footer = area.cut_bottom(prompts.PROMPTS_HEIGHT, 6)
        self.view.fit(area)
        self.view.compose(ui)
        prompts.paint_prompts(ui, footer, keys)
        hud.paint_middle(ui, self.match.hud(self._person), self.match, still=True)
        self._paint_panel(ui, panel)

    def on_press(self, press: Press) -> bool:
        if press.name == "space":
            self._paused = not self._paused
        elif press.name in _SPEEDS:
            self._set_speed(_SPEEDS[press.name])
        elif press.name == "mouse_left" and (command := self._shot()):
            reason = self._supervisor.command(command)
            if reason is not None and command.tile:
                self.view.float_up(str(reason), middle(command.tile), "warning")
                self.app.audio.play("refused")
        else:
            return False
        return True

    def on_point(self, dx: float, dy: float) -> None:
        self.view.follow_mouse(dx, dy)

    def on_wheel(self, steps: float) -> None:
        self.view.zoom(steps)

    def on_catalog(self) -> None:
        self._supervisor.swap(self.app.catalog)

    def _shot(self) -> Command | None:
        """What a click would ask for."""
        if self._person is None or self._paused or self.focus.covers(*self.app.pointer):
            return None
        tile = self.view.tile_at(*self.app.pointer)
        controls = self.match.controls(self._person) if tile in self.match.board else []
        primary = next((control for control in controls if control.button == "primary"), None)
        return Command(self._person, primary.action, tile, primary.value) if primary else None

    def _set_speed(self, speed: float) -> None:
        self._clock.speed, self._paused = speed, False

    def _paint_panel(self, ui: Ui, panel: Rect) -> None:
        match = self.match
        ui.button(panel.cut_bottom(44, 8), "Back to editing", self.app.pop, style="primary")
        ui.button(panel.cut_bottom(40, 8), "Again", self._again)
        ui.heading(panel, "Battle")
        ui.paragraph(panel, self._note, theme.SMALL, theme.FAINT_INK, gap=6)
        seconds, ends = match.tick / TICKS_PER_SECOND, match.phase.ends
        limit = "" if ends is None else f" of {ends / TICKS_PER_SECOND:g}"
        ui.label(panel.cut_top(32), f"{seconds:.1f}{limit} s", theme.HEADING)
        ui.bar(panel.cut_top(8, 12), match.tick / ends if ends else 0)
        pause, *cells = panel.cut_top(38, 14).columns(1 + len(_SPEEDS), 5)
        toggle = partial(setattr, self, "_paused", not self._paused)
        ui.button(pause, "Pause", toggle, icon="pause", selected=self._paused)
        for speed, cell in zip(_SPEEDS.values(), cells, strict=True):
            chosen = speed == self._clock.speed and not self._paused
            label = f"{speed:g}×"  # noqa: RUF001
            ui.button(cell, label, partial(self._set_speed, speed), selected=chosen)
        self._paint_result(ui, panel.cut_bottom(76, 10))
        with ui.scroll(panel, "statistics") as column:
            paint_scoreboard(ui, column, "", match.rules.statistics, self._count, 27)

    def _count(self, seat: int, statistic: str) -> str:
        return str(self.match.seats[seat].statistics.get(statistic, 0))

    def _paint_result(self, ui: Ui, rect: Rect) -> None:
        result = self.match.result
        if result is None:
            return
        winner = result.winners[0] if len(result.winners) == 1 else None
        ui.plaque(rect, theme.OAK if winner is None else seat_colour(winner))
        inside = rect.inset(10)
        title = "A draw" if winner is None else f"{self.match.seats[winner].name} wins"
        ui.label(inside.cut_top(32), title, theme.HEADING, theme.CREAM, "centre", shadow=True)
        ui.label(inside, str(result.reason or ""), theme.SMALL, theme.CREAM, "centre")
