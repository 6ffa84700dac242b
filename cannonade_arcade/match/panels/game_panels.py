"""What surrounds the board in a game: the HUD, the prompts, and the pause and end screens."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import cycle

from cannonade_arcade.input.bindings import meaning
from cannonade_arcade.input.devices import MOUSE
from cannonade_arcade.input.presses import Press
from cannonade_arcade.match import hud
from cannonade_arcade.match.match_screen import SPEEDS, MatchPanels, MatchScreen
from cannonade_arcade.match.panels.end import REST_SECONDS, EndScreen, ExitButton, Footer
from cannonade_arcade.match.panels.finale import Finale
from cannonade_arcade.match.panels.pause import PauseScreen
from cannonade_arcade.match.panels.recipe_cards import RecipeCards
from cannonade_arcade.match.panels.result_recorder import BeatenRung, ResultRecorder
from cannonade_arcade.match.people import cards, prompts
from cannonade_arcade.match.people.prompts import Advice
from cannonade_arcade.screens.achievements import SCORES_HEIGHT, paint_best_scores
from cannonade_arcade.screens.prompt_bar import PROMPTS_HEIGHT, Prompt, paint_prompts
from cannonade_arcade.screens.save_recording import SaveRecordingScreen
from cannonade_arcade.ui import Rect, Ui, Verbatim
from cannonade_core.api import Text
from cannonade_core.frontend import RecordedSession, best_scores

_MARGIN = 8


class GamePanels(MatchPanels):
    """The panels of an ordinary game.

    `restart` starts the same match again, and `rematch` one on a new map. `recorder` takes the
    result to the ladder. Any may be None.
    """

    def __init__(
        self,
        restart: Callable[[], object] | None = None,
        rematch: Callable[[], object] | None = None,
        recorder: ResultRecorder | None = None,
    ) -> None:
        self._restart, self._rematch, self._recorder = restart, rematch, recorder
        self._finale: Finale | None = None
        self._beaten: BeatenRung | None = None
        self._decided = self._ended = False
        self._since_firing = REST_SECONDS
        self._top: tuple[float, object, float] = (0, None, hud.HEIGHT)
        self._recipes = RecipeCards()

    def update(self, screen: MatchScreen, seconds: float) -> None:
        match, settings = screen.match, screen.app.settings
        self._since_firing += seconds
        self._finale = finale = self._finale or Finale(screen.view)
        tally, still = bool(screen.huds[0].tally), settings.reduced_motion
        finale.update(match, screen.people.seats, seconds, tally=tally, still=still)
        if not match.result:
            self._decided = self._ended = False
        elif not self._decided:
            recorder = None if screen.session.used_workbench else self._recorder
            self._decided, self._beaten = True, recorder.finish(match) if recorder else None
        elif finale.over and not (self._ended or screen.covered):
            self._show_end(screen)

    def on_press(self, screen: MatchScreen, press: Press) -> bool:
        action = meaning(screen.app.bindings, press.name)
        if action and action[1] == "primary":
            self._since_firing = 0.0
        return False

    def compose(self, screen: MatchScreen, ui: Ui) -> None:
        match, people, shown = screen.match, screen.people.all, screen.huds[0]
        area = ui.area.inset(_MARGIN + 2, _MARGIN)
        top = area.cut_top(self._top_height(ui, area.width, screen), 4)
        rows = [area.cut_bottom(PROMPTS_HEIGHT, 6) for _ in range(0, len(people) or 1, 2)]
        strip = area.cut_bottom(prompts.ADVICE_HEIGHT, 2) if people else Rect(0, 0, 0, 0)
        screen.compose_board(ui, area)
        hud.paint_top(ui, top, shown, match, screen.names)
        if self._ended or (screen.covered and screen.session.can_pause):
            if not screen.covered:
                paint_prompts(ui, rows[0], [Prompt.of("escape", Text("Result"))])
            return
        if self._finale and self._finale.announcing:
            self._finale.compose(ui, area)
            return
        if not match.result:
            advice = _advice(screen)
            ui.replayed("advice", (advice, strip), partial(prompts.paint_advice, ui, strip, advice))
            _paint_prompts(screen, ui, rows[::-1])
            self._paint_sides(screen, ui, area.inset(0, 6))
        # Where the camera leans in, the middle of the window is the player's own ring.
        y = area.y + 48 if screen.framing.leaning and not screen.framing.shared else area.centre[1]
        still = screen.app.settings.reduced_motion
        hud.paint_middle(ui, shown, match, y, screen.names, still=still)

    def on_back(self, screen: MatchScreen) -> None:
        if screen.match.result:
            self._show_end(screen)
            return
        pauses, goal = screen.session.can_pause, Text(screen.match.mode.description)
        offered = self._restart, screen.open_book, goal, _saver(screen), self.leave_button(screen)
        screen.app.push(PauseScreen(screen.app, pauses, *offered))

    def next_buttons(self) -> list[ExitButton]:
        """The buttons that lead on from the result."""
        exits = []
        if self._restart:
            exits.append(
                ExitButton(Text("Same map"), self._restart, Text("Again, with the same seed."))
            )
        if self._rematch:
            exits.append(ExitButton(Text("Rematch"), self._rematch, Text("On a new map.")))
        return exits

    def leave_button(self, screen: MatchScreen) -> ExitButton | None:
        """The button that leaves the match, unless it is the usual one to the menu."""
        return None

    def footer(self, screen: MatchScreen) -> Footer | None:
        """What the end screen shows over its buttons: the best scores, if the mode keeps them."""
        mode, new = screen.match.mode, self._recorder.score if self._recorder else None
        lines = best_scores(mode.id, screen.app.progress_file.progress)
        paint = partial(paint_best_scores, lines=lines, new=new)
        return Footer(SCORES_HEIGHT, paint) if lines else None

    def paint_over_sides(self, ui: Ui, left: Rect) -> None:
        """Paint what stands above the cards on the left, and cut it off that column."""

    def _top_height(self, ui: Ui, width: float, screen: MatchScreen) -> float:
        """It only grows, so that the board does not jump as readings come and go."""
        known_width, known, height = self._top
        panels = screen.huds[0].panels
        if (width, panels) != (known_width, known):
            needed = hud.height_for(ui, width, screen.huds[0], screen.match)
            height = max(needed, height) if width == known_width else needed
            self._top = width, panels, height
        return height

    def _paint_sides(self, screen: MatchScreen, ui: Ui, area: Rect) -> None:
        """Down the edges, where the board is narrow: people's cards, and then the recipes."""
        people = screen.people.all
        left, right = area.cut_left(cards.WIDTH), area.cut_right(cards.WIDTH)
        self.paint_over_sides(ui, left)
        share = (left.height - 8) / max((len(people) + 1) // 2, 1)
        for person, side in zip(people, cycle((left, right)), strict=False):
            if person.cards.shown:
                how = prompts.card_prompts(screen.app, person, alone=len(people) == 1)
                room = Rect(side.x, side.y, side.width, share)
                side.cut_top(person.cards.compose(ui, room, person.seat, how), 8)
        if people and screen.app.settings.hints:
            self._recipes.compose(screen, left, right)

    def _show_end(self, screen: MatchScreen) -> None:
        if self._finale and not self._ended:
            self._finale.release_camera()
        app, seats, firing = screen.app, screen.session.seats, self._since_firing < REST_SECONDS
        self._ended = True
        app.push(
            EndScreen(
                app,
                screen.match,
                seats,
                self.next_buttons(),
                self._beaten,
                still_firing=firing,
                names=screen.names,
                leave_button=self.leave_button(screen),
                footer=self.footer(screen),
            )
        )


def _saver(screen: MatchScreen) -> Callable[[], None] | None:
    """Return what asks for a name and saves the match, if it is being recorded."""
    app, session = screen.app, screen.session
    if not isinstance(session, RecordedSession):
        return None
    return lambda: app.push(
        SaveRecordingScreen(app, lambda: session.recorder.recording(session.match))
    )


def _advice(screen: MatchScreen) -> list[Advice]:
    """Each person's warning, else their hint; one line for all if they agree."""
    if not screen.people.all:
        return []
    if screen.watching:
        return [Advice(Text("You are out. Watch on, or leave by the menu."), False)]
    lines = []
    for seat, shown in zip(screen.people.seats, screen.huds, strict=True):
        if shown.warning:
            lines.append(Advice(shown.warning, True, seat))
        elif shown.hint and screen.app.settings.hints:
            lines.append(Advice(shown.hint, False, seat))
    if len(lines) == len(screen.huds) and len({line.text for line in lines}) == 1:
        return [lines[0]._replace(seat=None)]
    return lines


def _paint_prompts(screen: MatchScreen, ui: Ui, rows: Sequence[Rect]) -> None:
    app, session, people = screen.app, screen.session, screen.people.all
    if not app.router.mouse_captured:
        icon = "pause" if session.can_pause else "menu"
        ui.button(rows[-1].cut_right(40, 6), Text("Menu"), screen.on_back, style="dark", icon=icon)
        ui.button(
            rows[-1].cut_left(40, 6), Text("Book"), screen.open_book, style="dark", icon="book"
        )
    device = people[0].device if people else MOUSE
    general = prompts.general_prompts(app, device, pausable=session.can_pause)
    if screen.watching:
        speed = Prompt(tuple(map(Verbatim, SPEEDS)), Text("Speed ×{speed:g}", speed=session.speed))  # noqa: RUF001
        paint_prompts(ui, rows[-1], [speed] * screen.takes_speed_keys + general)
        return
    alone = len(people) == 1
    cells = [cell for row in rows for cell in row.columns(1 if alone else 2, 10)]
    for person, cell in zip(people, cells, strict=False):
        own = prompts.prompts_for(app, person, alone=alone)
        paint_prompts(ui, cell, own + general * alone, None if alone else person.seat)
