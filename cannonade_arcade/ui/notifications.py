"""Messages over whatever screen is up: what a reload changed, and what is wrong."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from cannonade_arcade.ui import Rect, Ui, Verbatim, Words, theme
from cannonade_arcade.ui.placement import clearest_place
from cannonade_arcade.ui.problem_card import card_height, paint_card
from cannonade_core.api import Problem, Text, Tone

_MESSAGE_SECONDS, _PROBLEM_SECONDS, _FADE_SECONDS = 5.0, 14.0, 0.4
_MOST_MESSAGES, _MOST_LINES = 3, 6
_TOP, _WIDTH, _NARROW, _GAP = 84, 600, 280, 8
_SECONDS_IN_ONE_PLACE = 0.5
_WEIGHT_OF_WORDS = 5  # A line that is half hidden is lost, and a ring that is half hidden is not.


@dataclass
class _Message:
    title: Words
    lines: tuple[Words, ...]
    tone: Tone
    left: float
    shown: bool = False


class Notifications:
    """The messages and the newest problem, shown over any screen, where they hide least.

    A new problem shows in full for a while, and then as a count until it is mended.
    """

    def __init__(self) -> None:
        self.problems: tuple[Problem, ...] = ()
        self._messages: list[_Message] = []
        self._newest: Problem | None = None
        self._newest_left = 0.0
        self._place: tuple[object, Rect] | None = None
        self._until_moving = 0.0

    def say(self, title: Words, lines: Sequence[Words] = (), tone: Tone = "plain") -> None:
        """Show a message for a few seconds, in place of any other with that title."""
        if len(lines) > _MOST_LINES:
            rest = Text("and {n} more", n=len(lines) - _MOST_LINES + 1)
            lines = (*lines[: _MOST_LINES - 1], rest)
        seconds = _MESSAGE_SECONDS * (1 if tone in ("plain", "good") else 2)
        others = [message for message in self._messages if message.title != title]
        message = _Message(title, tuple(lines), tone, seconds)
        self._messages = [*others, message][-_MOST_MESSAGES:]

    def say_error(self, title: Words, error: Exception | str) -> None:
        """Show why something failed, in the error's own lines."""
        self.say(title, [*map(Verbatim, str(error).split("\n"))], "bad")

    def drop_shown(self) -> None:
        """Drop the messages that have been on the screen. Those said just now stay."""
        self._messages = [message for message in self._messages if not message.shown]

    def report(self, problems: tuple[Problem, ...], *, again: bool = False) -> bool:
        """Take all that is wrong at present. Says whether any of it is news; `again`, it all is."""
        if problems == self.problems and not again:
            return False
        known = set() if again else set(self.problems)
        news = [problem for problem in problems if problem not in known]
        self.problems = problems
        if news:
            self._newest = min(news, key=lambda problem: problem.severity != "error")
            self._newest_left = _PROBLEM_SECONDS
        elif self._newest not in problems:
            self._newest = None
        return bool(news)

    def update(self, seconds: float) -> None:
        for message in self._messages:
            message.left -= seconds
            message.shown = True
        self._messages = [message for message in self._messages if message.left > 0]
        self._newest_left -= seconds
        self._until_moving -= seconds

    def compose(
        self, ui: Ui, in_play: Callable[[], Sequence[Rect]], *, with_problems: bool
    ) -> None:
        """Paint them after the screens. `in_play` gives what else they should keep clear of."""
        problem = self._newest if with_problems and self._newest_left > 0 else None
        if with_problems and self.problems and not problem:
            self._paint_count(ui)
        if not (problem or self._messages):
            self._place = None
            return
        column = self._column(ui, problem, in_play)
        if problem:
            self._paint_problem(ui, column, problem)
        for message in reversed(self._messages):
            _paint_message(ui, column, message)

    def _column(
        self, ui: Ui, problem: Problem | None, in_play: Callable[[], Sequence[Rect]]
    ) -> Rect:
        """The box for all that is shown. It stays where it is, unless another place is clearer."""
        key = (problem, [(each.title, each.lines) for each in self._messages], ui.area, ui.focus)
        if self._place and self._place[0] == key and self._until_moving > 0:
            return self._place[1].inset(0)
        sizes = []
        for most in (_WIDTH,) if problem else (_WIDTH, _NARROW):
            width = _WIDTH if problem else max(_width(ui, each, most) for each in self._messages)
            heights = [_height(ui, each, width) for each in self._messages]
            heights += [_problem_height(ui, problem)] if problem else []
            sizes.append((width, sum(heights) + _GAP * (len(heights) - 1)))
        area, last = ui.area.inset(_GAP), self._place[1] if self._place else None
        widgets = [widget.rect for widget in ui.focus.widgets if widget.holds(*widget.rect.centre)]
        words = [rect.inset(-12) for _, rect in ui.words]
        taken = [*words * _WEIGHT_OF_WORDS, *widgets, *in_play()]
        favourite = (last.right, last.y) if last else (area.right, _TOP)
        self._place = key, clearest_place(sizes, area, taken, favourite)
        self._until_moving = _SECONDS_IN_ONE_PLACE
        return self._place[1].inset(0)

    def _paint_problem(self, ui: Ui, column: Rect, problem: Problem) -> None:
        rect = column.cut_top(_problem_height(ui, problem), _GAP)
        ui.plaque(rect)
        inside = rect.inset(16, 13)
        footer = inside.cut_bottom(20)
        paint_card(ui, inside, problem, dark=True)
        more = len(self.problems) - 1
        note = Text("Save the file again to mend it")
        if more:
            note = Text("F2 shows this and {n} more", n=more)
        ui.label(footer, note, theme.SMALL, theme.FAINT_CREAM, "right")

    def _paint_count(self, ui: Ui) -> None:
        text = Verbatim(f"{ui.translated(counted(self.problems))}  ·  F2")
        # It may stay for a whole match, so it hangs from the clock, clear of the board.
        rect = Rect(0, _TOP - 22, ui.area.width, 20).centred(
            ui.measure(text, theme.SMALL_STRONG) + 28, 20
        )
        failing = any(problem.severity == "error" for problem in self.problems)
        ui.plaque(rect, theme.RED if failing else theme.AMBER, radius=13)
        ui.label(rect, text, theme.SMALL_STRONG, theme.CREAM, "centre")


def counted(problems: Sequence[Problem]) -> Text:
    """The number of problems in words, such as "1 error and 2 warnings"."""
    count = sum(problem.severity == "error" for problem in problems)
    errors = Text.plural("{n} error", "{n} errors", n=count)
    warnings = Text.plural("{n} warning", "{n} warnings", n=len(problems) - count)
    if 0 < count < len(problems):
        return Text("{first} and {second}", first=errors, second=warnings)
    return errors if count else warnings


def _problem_height(ui: Ui, problem: Problem) -> float:
    return card_height(ui, problem, _WIDTH - 32) + 52


def _lines(ui: Ui, message: _Message, width: float) -> list[tuple[Verbatim, theme.Font]]:
    title = [(line, theme.STRONG) for line in ui.lines(message.title, width - 32, theme.STRONG)]
    body = [(part, theme.BODY) for line in message.lines for part in ui.lines(line, width - 32)]
    return title[:3] + body[: 10 if width > _NARROW else 22]


def _width(ui: Ui, message: _Message, most: float) -> float:
    return min(max(ui.measure(*line) for line in _lines(ui, message, most)) + 34, most)


def _height(ui: Ui, message: _Message, width: float) -> float:
    return 16 + sum(font.line for _, font in _lines(ui, message, width))


def _paint_message(ui: Ui, column: Rect, message: _Message) -> None:
    alpha = min(message.left / _FADE_SECONDS, 1)
    rect = column.cut_top(_height(ui, message, column.width), _GAP)
    ui.plaque(rect, alpha=alpha)
    inside = rect.inset(15, 8)
    for line, font in _lines(ui, message, column.width):
        ink = theme.ON_OAK[message.tone] if font == theme.STRONG else theme.CREAM
        ui.label(inside.cut_top(font.line), line, font, theme.faded(ink, alpha), "centre")
