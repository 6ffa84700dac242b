"""Messages over whatever screen is up: what a reload changed, and what is wrong."""

from collections.abc import Sequence
from dataclasses import dataclass

from cannonade_arcade.ui import Rect, Ui, theme
from cannonade_arcade.ui.problem_card import card_height, paint_card
from cannonade_core.api import Problem, Tone

_MESSAGE_SECONDS, _PROBLEM_SECONDS, _FADE_SECONDS = 5.0, 14.0, 0.4
_MOST_MESSAGES, _MOST_LINES = 3, 6
_TOP, _WIDTH = 84, 600


@dataclass
class _Message:
    title: str
    lines: tuple[str, ...]
    tone: Tone
    left: float


class Notifications:
    """The messages and the newest problem, shown over any screen.

    A new problem shows in full for a while, and then as a count until it is mended.
    """

    def __init__(self) -> None:
        self.problems: tuple[Problem, ...] = ()
        self._messages: list[_Message] = []
        self._newest: Problem | None = None
        self._newest_left = 0.0

    def say(self, title: str, lines: Sequence[str] = (), tone: Tone = "plain") -> None:
        """Show a message for a few seconds, in place of any other with that title."""
        if len(lines) > _MOST_LINES:
            lines = (*lines[: _MOST_LINES - 1], f"and {len(lines) - _MOST_LINES + 1} more")
        seconds = _MESSAGE_SECONDS * (1 if tone in ("plain", "good") else 2)
        others = [message for message in self._messages if message.title != title]
        self._messages = [*others, _Message(title, tuple(lines), tone, seconds)][-_MOST_MESSAGES:]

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
        self._messages = [message for message in self._messages if message.left > 0]
        self._newest_left -= seconds

    def compose(self, ui: Ui, *, with_problems: bool) -> None:
        column = Rect(ui.area.centre[0] - _WIDTH / 2, _TOP, _WIDTH, 0)
        if with_problems and self._newest and self._newest_left > 0:
            self._paint_problem(ui, column, self._newest)
        elif with_problems and self.problems:
            self._paint_count(ui, column)
        for message in reversed(self._messages):
            _paint_message(ui, column, message)

    def _paint_problem(self, ui: Ui, column: Rect, problem: Problem) -> None:
        rect = column.cut_top(card_height(ui, problem, _WIDTH - 32) + 52, 10)
        ui.plaque(rect)
        inside = rect.inset(16, 13)
        footer = inside.cut_bottom(20)
        paint_card(ui, inside, problem, dark=True)
        more = len(self.problems) - 1
        note = f"F2 shows this and {more} more" if more else "Save the file again to mend it"
        ui.label(footer, note, theme.SMALL, theme.FAINT_CREAM, "right")

    def _paint_count(self, ui: Ui, column: Rect) -> None:
        text = f"{counted(self.problems)}  ·  F2"
        # It may stay for a whole match, so it hangs from the clock, clear of the board.
        rect = Rect(column.x, _TOP - 22, _WIDTH, 20).centred(
            ui.measure(text, theme.SMALL_STRONG) + 28, 20
        )
        failing = any(problem.severity == "error" for problem in self.problems)
        ui.plaque(rect, theme.RED if failing else theme.AMBER, radius=13)
        ui.label(rect, text, theme.SMALL_STRONG, theme.CREAM, "centre")


def counted(problems: Sequence[Problem]) -> str:
    """The number of problems in words, such as "1 error and 2 warnings"."""
    errors = sum(problem.severity == "error" for problem in problems)
    counts = {"error": errors, "warning": len(problems) - errors}
    return " and ".join(f"{n} {word}{'s' * (n > 1)}" for word, n in counts.items() if n)


def _paint_message(ui: Ui, column: Rect, message: _Message) -> None:
    alpha = min(message.left / _FADE_SECONDS, 1)
    lines = [part for line in message.lines for part in ui.lines(line, _WIDTH - 44)[:3]][:8]
    widths = (ui.measure(message.title, theme.STRONG), *map(ui.measure, lines))
    height = 46 + len(lines) * theme.BODY.line
    rect = column.cut_top(height, 10).centred(min(max(widths) + 44, _WIDTH), height)
    ui.plaque(rect, alpha=alpha)
    inside = rect.inset(16, 10)
    tone = theme.faded(theme.ON_OAK.get(message.tone, theme.CREAM), alpha)
    ui.label(inside.cut_top(25), message.title, theme.STRONG, tone, "centre")
    for line in lines:
        cream = theme.faded(theme.CREAM, alpha)
        ui.label(inside.cut_top(theme.BODY.line), line, theme.BODY, cream, "centre")
