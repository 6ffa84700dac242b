"""Who won, what each seat did, and the way to another match."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from cannonade_arcade.app import App
from cannonade_arcade.input.presses import Press
from cannonade_arcade.match.hud import paint_seat_head
from cannonade_arcade.match.panels.finale import verdict_of
from cannonade_arcade.match.panels.result_recorder import BeatenRung
from cannonade_arcade.screen import Screen
from cannonade_arcade.screens.ladder_steps import paint_ladder
from cannonade_arcade.ui import NOTHING, Rect, Ui, Words, theme
from cannonade_core.api import TICKS_PER_SECOND, Match, Text

REST_SECONDS = 2.0
"""For so long after a person last fired, a press is taken for one more shot and does nothing."""

_ROW, _LABELS, _LADDER = 30, 220, 34
_SETTLING_SECONDS = 0.5
_NAVIGATION = frozenset({"up", "down", "left", "right", "tab"})


class ExitButton(NamedTuple):
    """A button that leaves the end screen or the pause menu."""

    label: Text
    go: Callable[[], object]
    tooltip: Words = NOTHING


class Footer(NamedTuple):
    """Something of a height that is painted between the statistics and the buttons."""

    height: float
    paint: Callable[[Ui, Rect], object]


class EndScreen(Screen):
    """The result, told from the side of `seats`: those of the people at this screen.

    Keys start on the last of the `exits`. If somebody is `still_firing`, the buttons wait until
    they rest or turn to the buttons. `leave_button` takes the place of the button to the menu.
    """

    def __init__(
        self,
        app: App,
        match: Match,
        seats: Sequence[int],
        exits: Sequence[ExitButton],
        beaten: BeatenRung | None = None,
        *,
        still_firing: bool = False,
        names: Mapping[int, str] = {},
        leave_button: ExitButton | None = None,
        footer: Footer | None = None,
    ) -> None:
        super().__init__(app)
        self._match, self._beaten, self._names = match, beaten, names
        self._footer = footer
        self._verdict = verdict_of(match, seats)
        self._rows = _rows(match)
        self._exits = [
            leave_button or ExitButton(Text("Menu"), app.to_menu),
            ExitButton(Text("See the board"), app.pop, Text("Esc brings this back.")),
            *exits,
        ]
        if beaten and beaten.go_on:
            bot = beaten.ladder.rungs[beaten.rung + 1]
            self._exits.append(
                ExitButton(
                    Text("Next: {bot}", bot=Text(bot.name)), beaten.go_on, Text(bot.description)
                )
            )
        self._locked_for = REST_SECONDS * still_firing
        self._age = 0.0

    def update(self, seconds: float) -> None:
        self._locked_for -= seconds
        self._age += seconds

    def compose(self, ui: Ui) -> None:
        match, beaten = self._match, self._beaten
        if self._verdict.lost:
            ui.box(ui.area, theme.faded(theme.SLATE, 0.6))
        width = min(max(280 + 170 * len(match.seats), 52 + 170 * len(self._exits), 720), 1100)
        reason = (match.result and match.result.reason) or Text(match.mode.name)
        lines = min(len(ui.lines(reason, width - 52, theme.HEADING)), 3)
        height = 226 + lines * theme.HEADING.line + _ROW * len(self._rows) + _LADDER * bool(beaten)
        height += self._footer.height + 10 if self._footer else 0
        page = ui.page(self._verdict.title, width, min(height, 640), self._verdict.plate)
        buttons = page.cut_bottom(46, 12)
        if self._footer:
            self._footer.paint(ui, page.cut_bottom(self._footer.height, 10))
        if beaten:
            paint_ladder(
                ui, page.cut_bottom(_LADDER - 6, 6), beaten.ladder, beaten.rung + 1, dark=False
            )
        ui.paragraph(page, reason, theme.HEADING, align="centre", most=3)
        ui.label(page.cut_top(26, 14), _facts(match), theme.ASIDE, theme.FAINT_INK, "centre")
        self._paint_table(ui, page)
        for button, cell in zip(self._exits, buttons.columns(len(self._exits), 12), strict=True):
            leads = button is self._exits[-1] and len(self._exits) > 2
            go = partial(self._go, button)
            ui.button(
                cell,
                button.label,
                go,
                style="primary" if leads else "plain",
                tooltip=button.tooltip,
            )

    def on_press(self, press: Press) -> bool:
        if press.name.removeprefix("pad_") in _NAVIGATION:
            self._turn_to_the_buttons()
        elif self._locked_for > 0 and press.name not in ("escape", "pad_start"):
            self._locked_for = REST_SECONDS
            return True
        return False

    def on_point(self, dx: float, dy: float) -> None:
        if dx or dy:
            self._turn_to_the_buttons()

    def on_back(self) -> None:
        self._exits[0].go()

    def _turn_to_the_buttons(self) -> None:
        """At first a movement is still the aiming of the next shot."""
        if self._age > _SETTLING_SECONDS:
            self._locked_for = 0

    def _go(self, button: ExitButton) -> None:
        if self._locked_for > 0:
            self._locked_for = REST_SECONDS
        else:
            button.go()

    def _paint_table(self, ui: Ui, area: Rect) -> None:
        match = self._match
        for seat, cell in enumerate(_cells(area.cut_top(38, 8), match)):
            paint_seat_head(ui, cell, match, seat, self._names)
        with ui.scroll(area, "statistics", readable=True) as column:
            for number, (label, values) in enumerate(self._rows):
                row = column.cut_top(_ROW)
                if number % 2 == 0:
                    ui.box(row, theme.WELL, 6)
                ui.label(row.inset(0).cut_left(_LABELS).inset(10, 0), label)
                for value, cell in zip(values, _cells(row, match), strict=True):
                    ui.label(cell, Text("{n:,}", n=value), theme.STRONG, align="centre")


def _rows(match: Match) -> list[tuple[Text, list[int]]]:
    """The mode's counters, and then those of the rule set's statistics that anybody scored in."""
    rules, counters = match.rules, match.mode.counters

    def shown() -> Mapping[str, str]:
        return {key: rules.statistics[key] for key in rules.shown_statistics(match)}

    rows = [
        (
            Text(each.name),
            [match.counter(None if each.shared else s.index, key) for s in match.seats],
        )
        for key, each in counters.items()
        if each.end_screen
    ]
    for key, label in match.look("shown_statistics", shown, rules.statistics).items():
        values = [seat.statistics.get(key, 0) for seat in match.seats]
        if any(values) and key not in counters:
            rows.append((Text(str(label)), values))
    return rows


def _cells(row: Rect, match: Match) -> list[Rect]:
    row.cut_left(_LABELS)
    return row.columns(len(match.seats), 8)


def _facts(match: Match) -> Text:
    minutes, seconds = divmod(match.tick // TICKS_PER_SECOND, 60)
    time, seed = f"{minutes}:{seconds:02}", match.setup.seed
    return Text("Round {n}  ·  {time}  ·  Seed {seed}", n=match.phase.round, time=time, seed=seed)
