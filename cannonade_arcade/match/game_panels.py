"""What surrounds the board in a game: the HUD, the prompts, and the pause and end screens."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from cannonade_arcade.input.devices import MOUSE
from cannonade_arcade.match import hud, prompts
from cannonade_arcade.match.end import EndScreen
from cannonade_arcade.match.match_screen import SPEEDS, MatchPanels, MatchScreen
from cannonade_arcade.match.pause import PauseScreen
from cannonade_arcade.match.prompts import Advice
from cannonade_arcade.screens.prompt_bar import PROMPTS_HEIGHT, Prompt, paint_prompts
from cannonade_arcade.screens.recipes import ShownRecipe, paint_grid, shown_recipes
from cannonade_arcade.ui import Rect, Ui, theme
from cannonade_core.api import Catalog

# Long enough to watch the last castle fall, or to read the last score.
_SECONDS_BEFORE_THE_END, _SECONDS_FOR_A_TALLY = 2.0, 4.0
_MARGIN = 8
_RECIPE_WIDTH, _RECIPE_TILE, _MOST_RECIPES = 112, 26, 3


class GamePanels(MatchPanels):
    """The panels of an ordinary game.

    `restart` starts the same match again, and `rematch` one on a new map. Either may be None.
    """

    def __init__(
        self,
        restart: Callable[[], object] | None = None,
        rematch: Callable[[], object] | None = None,
    ) -> None:
        self._restart, self._rematch = restart, rematch
        self._since_result = 0.0
        self._ended = False
        self._recipes: tuple[Catalog, Mapping[str, list[ShownRecipe]]] | None = None

    def update(self, screen: MatchScreen, seconds: float) -> None:
        if not screen.match.result:
            self._since_result, self._ended = 0.0, False
            return
        self._since_result += seconds
        wait = _SECONDS_FOR_A_TALLY if screen.huds[0].tally else _SECONDS_BEFORE_THE_END
        if self._since_result >= wait and not (self._ended or screen.covered):
            self._show_end(screen)

    def compose(self, screen: MatchScreen, ui: Ui) -> None:
        match, people, shown = screen.match, screen.people.all, screen.huds[0]
        area = ui.area.inset(_MARGIN + 2, _MARGIN)
        top = area.cut_top(hud.HEIGHT, 4)
        rows = [area.cut_bottom(PROMPTS_HEIGHT, 6) for _ in range(0, len(people) or 1, 2)]
        strip = area.cut_bottom(prompts.ADVICE_HEIGHT, 2) if people else Rect(0, 0, 0, 0)
        screen.compose_board(ui, area)
        hud.paint_top(ui, top, shown, match)
        if self._ended or (screen.covered and screen.session.can_pause):
            if not screen.covered:
                paint_prompts(ui, rows[0], [Prompt(("Esc",), "Result")])
            return
        if not match.result:
            advice = _advice(screen)
            ui.replayed("advice", (advice, strip), partial(prompts.paint_advice, ui, strip, advice))
            _paint_prompts(screen, ui, rows[::-1])
            self._paint_recipes(screen, ui, area.cut_left(_RECIPE_WIDTH))
        hud.paint_middle(ui, shown, match, still=screen.app.settings.reduced_motion)

    def on_back(self, screen: MatchScreen) -> None:
        app = screen.app
        if screen.match.result:
            self._show_end(screen)
        else:
            app.push(PauseScreen(app, screen.session.can_pause, self._restart, screen.open_book))

    def _paint_recipes(self, screen: MatchScreen, ui: Ui, column: Rect) -> None:
        """The recipes that the rule set suggests, down the left edge, where the board is narrow."""
        match = screen.match
        wanted = dict.fromkeys(product for shown in screen.huds for product in shown.recipes)
        if not (wanted and screen.people.all and screen.app.settings.hints):
            return
        if self._recipes is None or self._recipes[0] is not match.catalog:
            self._recipes = (match.catalog, shown_recipes(match))
        for product in list(wanted)[:_MOST_RECIPES]:
            recipes = self._recipes[1].get(product, ())
            if grid := next((each.grid for each in recipes if not each.lacking), None):
                rows = max(z for _, z in grid) - min(z for _, z in grid) + 1
                card = column.cut_top(rows * _RECIPE_TILE + 38, 8)
                ui.plaque(card, theme.PARCHMENT)
                inside, name = card.inset(9, 7), match.stock.buildings[product].name
                font = ui.fitted(name, inside.width, theme.SMALL_STRONG)
                ui.label(inside.cut_top(20, 2), name, font)
                paint_grid(screen.app, inside, grid, _RECIPE_TILE, screen.people.seats[0])

    def _show_end(self, screen: MatchScreen) -> None:
        self._ended = True
        app, seats = screen.app, screen.session.seats
        app.push(EndScreen(app, screen.match, seats, self._rematch, self._restart))


def _advice(screen: MatchScreen) -> list[Advice]:
    """Each person's warning, else their hint; one line for all if they agree."""
    if not screen.people.all:
        return []
    if screen.watching:
        return [Advice("You are out. Watch on, or leave by the menu.", False)]
    lines = []
    for seat, shown in zip(screen.people.seats, screen.huds, strict=True):
        if shown.warning:
            lines.append(Advice(str(shown.warning), True, seat))
        elif shown.hint and screen.app.settings.hints:
            lines.append(Advice(str(shown.hint), False, seat))
    if len(lines) == len(screen.huds) and len({line.text for line in lines}) == 1:
        return [lines[0]._replace(seat=None)]
    return lines


def _paint_prompts(screen: MatchScreen, ui: Ui, rows: Sequence[Rect]) -> None:
    app, session, people = screen.app, screen.session, screen.people.all
    if not app.router.mouse_captured:
        icon = "pause" if session.can_pause else "menu"
        ui.button(rows[-1].cut_right(40, 6), "Menu", screen.on_back, style="dark", icon=icon)
        ui.button(rows[-1].cut_left(40, 6), "Book", screen.open_book, style="dark", icon="book")
    device = people[0].device if people else MOUSE
    general = prompts.general_prompts(app, device, pausable=session.can_pause)
    if screen.watching:
        speed = Prompt(tuple(SPEEDS), f"Speed ×{session.speed:g}")  # noqa: RUF001
        paint_prompts(ui, rows[-1], [speed] * screen.takes_speed_keys + general)
        return
    alone = len(people) == 1
    cells = [cell for row in rows for cell in row.columns(1 if alone else 2, 10)]
    for person, cell in zip(people, cells, strict=False):
        own = prompts.prompts_for(app, screen.match.controls(person.seat), person.device)
        paint_prompts(ui, cell, own + general * alone, None if alone else person.seat)
