"""A question with a few answers."""

from collections.abc import Callable, Mapping
from functools import partial

from cannonade_arcade.app import App
from cannonade_arcade.screen import Screen
from cannonade_arcade.ui import Ui, Words, theme
from cannonade_core.api import Text

_WIDTH = 620
_CANCEL = Text("Cancel")


class Dialog(Screen):
    """Push it to ask. It closes itself, then runs the answer. Keys start on `cancel`."""

    overlay = dims = own_style = True
    lists_problems = True  # It has none, but a card would cover the question.

    def __init__(
        self,
        app: App,
        title: Words,
        question: Words,
        answers: Mapping[Text, Callable[[], object]],
        cancel: Words = _CANCEL,
    ) -> None:
        super().__init__(app)
        self._title, self._question, self._answers, self._cancel = title, question, answers, cancel

    def compose(self, ui: Ui) -> None:
        lines = min(len(ui.lines(self._question, _WIDTH - 52)), 14)
        page = ui.page(self._title, _WIDTH, lines * theme.BODY.line + 146)
        cancel, *rest = page.cut_bottom(46).columns(len(self._answers) + 1, 14)
        ui.paragraph(page, self._question, align="centre", most=lines)
        ui.button(cancel, self._cancel, self.app.pop)
        for rect, (label, answer) in zip(rest, self._answers.items(), strict=True):
            ui.button(rect, label, partial(self._answer, answer), style="danger")

    def _answer(self, answer: Callable[[], object]) -> None:
        self.app.pop()
        answer()
