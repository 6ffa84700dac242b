"""A match being played or watched."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from cannonade_arcade.app import App
from cannonade_arcade.input.bindings import meaning
from cannonade_arcade.input.devices import MOUSE, InputDevice
from cannonade_arcade.input.presses import Press
from cannonade_arcade.match import hud, prompts
from cannonade_arcade.match.board_view import BoardView
from cannonade_arcade.match.clock import Clock
from cannonade_arcade.match.end import EndScreen
from cannonade_arcade.match.local_players import LocalPlayers
from cannonade_arcade.match.pause import PauseScreen
from cannonade_arcade.match.prompts import Advice, Prompt
from cannonade_arcade.match.readable import readable_controls, readable_hud
from cannonade_arcade.screens.book import BookScreen
from cannonade_arcade.screens.screen import Screen
from cannonade_arcade.seeds import fresh_seed
from cannonade_arcade.ui import Rect, Ui
from cannonade_core.api import Activity, Hud, Mark, Match, Problem, Setup, SetupError, middle
from cannonade_core.frontend import Supervisor

# Long enough to watch the last castle fall, or to read the last score.
_SECONDS_BEFORE_THE_END, _SECONDS_FOR_A_TALLY = 2.0, 4.0
_MARGIN = 8
_SPEEDS: Mapping[str, float] = {"1": 1, "2": 2, "3": 4, "4": 8}


@dataclass(frozen=True)
class MatchOptions:
    """A set-up, and how it is played in this window. `devices` has a choice or None a seat."""

    setup: Setup
    devices: tuple[InputDevice | None, ...] = ()
    speed: float = 1.0
    decorations: bool = True


def start_match(app: App, plan: MatchOptions) -> None:
    """Go to a new match by way of the loading screen, or stay and say why it cannot start."""
    try:
        launch_match(app, plan)
    except SetupError as error:
        app.notifications.say("The match cannot start", [str(error)], "bad")


def launch_match(app: App, plan: MatchOptions) -> "MatchScreen":
    """Go to a new match by way of the loading screen. Raises `SetupError`."""
    with app.loading("Cannonade") as progress:
        progress(0.05, "Drawing the map")
        supervisor = Supervisor(Match(app.catalog, plan.setup))
        progress(0.4, "Raising the castles")
        screen = MatchScreen(app, plan, supervisor)
        progress(0.8, "Hoisting the flags")
        app.show(screen)
        app.laid_out()  # Which fits the camera, before a cursor is placed by it.
    return screen


class MatchScreen(Screen):
    navigable = False
    view: BoardView

    def __init__(self, app: App, plan: MatchOptions, supervisor: Supervisor) -> None:
        super().__init__(app)
        self.plan, self.supervisor = plan, supervisor
        self.view = BoardView(app, supervisor.match, decorations=plan.decorations)
        self.clock = Clock(supervisor, self.view, plan.speed)
        self.people = LocalPlayers(app, supervisor, self.view, plan.devices)
        self.music = "music_build"
        self._counted: int | None = None
        self._since_result = 0.0
        self._ended = False
        self._huds: list[Hud] = []
        self.update(0)

    @property
    def match(self) -> Match:
        return self.supervisor.match

    def problems(self) -> Sequence[Problem]:
        return self.match.problems

    def update(self, seconds: float) -> None:
        paused = self.covered and self.match.rules.pausable and not self.match.result
        self.clock.run(0 if paused else seconds, self.people.seats)
        self.people.update(seconds, active=not self.covered)
        match = self.match
        viewers: list[int | None] = [*self.people.seats] or [None]
        self._huds = [readable_hud(match, seat) for seat in viewers]
        self.view.marks = _merged([match.marks(seat) for seat in viewers])
        playing = bool(self.people.all) and not match.result
        self.captures_mouse = playing and match.rules.captures_mouse
        if match.result:
            self._finish(seconds)
        else:
            self._keep_time()

    def compose(self, ui: Ui) -> None:
        match, people, shown = self.match, self.people.all, self._huds[0]
        area = ui.area.inset(_MARGIN + 2, _MARGIN)
        top = area.cut_top(hud.HEIGHT, 4)
        rows = [area.cut_bottom(prompts.PROMPTS_HEIGHT, 6) for _ in range(0, len(people) or 1, 2)]
        strip = area.cut_bottom(prompts.ADVICE_HEIGHT, 2) if people else Rect(0, 0, 0, 0)
        self.view.fit(area)
        self.view.compose(ui)
        self.people.compose(ui)
        hud.paint_top(ui, top, shown, match)
        if self._ended or (self.covered and match.rules.pausable):
            if not self.covered:
                prompts.paint_prompts(ui, rows[0], [Prompt(("Esc",), "Result")])
            return
        if not match.result:
            advice = self._advice()
            ui.replayed("advice", (advice, strip), partial(prompts.paint_advice, ui, strip, advice))
            self._paint_prompts(ui, rows[::-1])
        hud.paint_middle(ui, shown, match, still=self.app.settings.reduced_motion)

    def on_press(self, press: Press) -> bool:
        if self.people.on_press(press):
            return True
        action = meaning(self.app.bindings, press.name)
        if action == ("general", "book"):
            self._open_book()
        elif action and action[0] == "general":
            self._zoom(2 if action[1] == "zoom_in" else -2)
        elif press.name in _SPEEDS and self._watching():
            self.clock.speed = self.plan.speed * _SPEEDS[press.name]
        else:
            return False
        return True

    def on_release(self, press: Press) -> None:
        self.people.on_release(press)

    def on_point(self, dx: float, dy: float) -> None:
        self.people.on_point()
        self.view.follow_mouse(dx, dy)

    def on_wheel(self, steps: float) -> None:
        self.view.zoom(steps)

    def on_back(self) -> None:
        if self.match.result:
            self._show_end()
        else:
            restart = partial(start_match, self.app, self.plan)
            self.app.push(
                PauseScreen(self.app, self.match.rules.pausable, restart, self._open_book)
            )

    def on_focus_lost(self) -> None:
        # Other matches run on, so that a modder can watch a saved file take effect.
        if self.captures_mouse:
            self.on_back()

    def on_catalog(self) -> None:
        self.supervisor.swap(self.app.catalog)

    def _watching(self) -> bool:
        return all(self.match.seats[seat].out for seat in self.people.seats)

    def _keep_time(self) -> None:
        """The music of the phase, and a tick for each of its last seconds."""
        match = self.match
        if match.phase.activity != Activity.WAIT:
            self.music = (
                "music_battle" if match.phase.activity == Activity.BATTLE else "music_build"
            )
        shown = self._huds[0]
        left = hud.seconds_left(shown, match) if hud.is_urgent(shown, match) else None
        if left and left != self._counted:
            self.app.audio.play("countdown")
        self._counted = left

    def _finish(self, seconds: float) -> None:
        winners = set(self.match.result.winners if self.match.result else ())
        won = winners & set(self.people.seats) if self.people.seats else winners
        self.music = "music_win" if won else "music_loss"
        self._since_result += seconds
        wait = _SECONDS_FOR_A_TALLY if self._huds[0].tally else _SECONDS_BEFORE_THE_END
        if self._since_result >= wait and not (self._ended or self.covered):
            self._show_end()

    def _show_end(self) -> None:
        self._ended = True
        elsewhere = replace(self.plan, setup=replace(self.plan.setup, seed=fresh_seed()))
        rematch, replay = (partial(start_match, self.app, plan) for plan in (elsewhere, self.plan))
        self.app.push(EndScreen(self.app, self.match, rematch, replay))

    def _open_book(self) -> None:
        self.app.push(BookScreen(self.app, self.match.mode.id))

    def _zoom(self, steps: float) -> None:
        steering = [person for person in self.people.all if not person.by_mouse]
        if steering:
            self.view.zoom(steps, self.view.project(middle(steering[0].tile)))
        else:
            self.view.zoom(steps, None if self.people.all else self.app.ui.area.centre)

    def _advice(self) -> list[Advice]:
        """Each person's warning, else their hint; one line for all if they agree."""
        if self._watching():
            return [Advice("You are out. Watch on, or leave by the menu.", False)] * bool(
                self.people.all
            )
        lines = []
        for seat, shown in zip(self.people.seats, self._huds, strict=True):
            if shown.warning:
                lines.append(Advice(str(shown.warning), True, seat))
            elif shown.hint and self.app.settings.hints:
                lines.append(Advice(str(shown.hint), False, seat))
        if len(lines) == len(self._huds) and len({line.text for line in lines}) == 1:
            return [lines[0]._replace(seat=None)]
        return lines

    def _paint_prompts(self, ui: Ui, rows: Sequence[Rect]) -> None:
        match, people, bindings = self.match, self.people.all, self.app.bindings
        if not self.app.mouse_captured:
            icon = "pause" if match.rules.pausable else "menu"
            ui.button(rows[-1].cut_right(40, 6), "Menu", self.on_back, style="dark", icon=icon)
            ui.button(rows[-1].cut_left(40, 6), "Book", self._open_book, style="dark", icon="book")
        device = people[0].device if people else MOUSE
        general = prompts.general_prompts(device, bindings, pausable=match.rules.pausable)
        if self._watching():
            speed = Prompt(tuple(_SPEEDS), f"Speed ×{self.clock.speed:g}")  # noqa: RUF001
            prompts.paint_prompts(ui, rows[-1], [speed, *general])
            return
        alone = len(people) == 1
        cells = [cell for row in rows for cell in row.columns(1 if alone else 2, 10)]
        for person, cell in zip(people, cells, strict=False):
            own = prompts.prompts_for(
                readable_controls(match, person.seat), person.device, bindings
            )
            prompts.paint_prompts(ui, cell, own + general * alone, None if alone else person.seat)


def _merged(views: Sequence[list[Mark]]) -> list[Mark]:
    """What any seat is shown. Most marks are shown to all, in the same order."""
    marks = views[0]
    for view in views[1:]:
        start = next((n for n, (a, b) in enumerate(zip(marks, view, strict=False)) if a != b), None)
        start = min(len(marks), len(view)) if start is None else start
        marks = marks + [mark for mark in view[start:] if mark not in marks[start:]]
    return marks
