"""The screen that asks under which name to save a draft, and the lines that say why it failed."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial
from pathlib import Path

from cannonade_arcade.app import App
from cannonade_arcade.editing.draft import UNTITLED
from cannonade_arcade.screen import Screen
from cannonade_arcade.screens.dialog import Dialog
from cannonade_arcade.ui import Rect, Ui, Verbatim, Words, theme
from cannonade_core.api import Problem, Text

_LONGEST_NAME = 60


class SaveDraftScreen(Screen, ABC):
    """Asks for a name, and before another file is overwritten. `then` runs once all is saved."""

    overlay = dims = own_style = True

    def __init__(self, app: App, name: str, then: Callable[[], object]) -> None:
        super().__init__(app)
        self._typed, self._then = "" if name == UNTITLED else name, then
        self.focus.key = (Text("Name"), 1)

    @property
    def _name(self) -> str:
        return self._typed.strip()

    @abstractmethod
    def _path(self) -> Path:
        """The file that the name leads to."""

    @abstractmethod
    def _overwrite_question(self, path: Path) -> Text | None:
        """What to ask before the file is written, or None if nothing would be lost."""

    @abstractmethod
    def _write(self) -> None:
        """Write the file, close this screen and call `_finish`; or say why not."""

    def _paint_name(self, ui: Ui, rect: Rect, placeholder: Text, *, labelled: bool) -> None:
        ui.field(
            rect,
            Text("Name"),
            self._typed,
            partial(setattr, self, "_typed"),
            submit=self._submit,
            placeholder=placeholder,
            pattern=f".{{0,{max(_LONGEST_NAME, len(self._typed))}}}",
            labelled=labelled,
        )

    def _paint_foot(self, ui: Ui, area: Rect) -> None:
        cancel, save = area.cut_bottom(46, 8).columns(2, 14)
        if self._name:
            ui.label(area, Verbatim(str(self._path())), theme.SMALL, theme.FAINT_INK, "centre")
        ui.button(cancel, Text("Cancel"), self.app.pop)
        ui.button(save, Text("Save"), self._submit, style="primary", enabled=bool(self._name))

    def _submit(self) -> None:
        if not self._name:
            return
        if question := self._overwrite_question(self._path()):
            answers = {Text("Overwrite"): self._write}
            self.app.push(Dialog(self.app, Text("Overwrite?"), question, answers))
        else:
            self._write()

    def _finish(self, path: Path) -> None:
        self.app.notifications.say(Text("Saved"), [Verbatim(str(path))], "good")
        self._then()


def problem_line(problem: Problem) -> Words:
    """A problem with its line number and its fix, for a notification."""
    words = Verbatim("; ".join(filter(None, (problem.message, problem.hint))))
    return Text("Line {n}: {problem}", n=problem.line, problem=words) if problem.line else words
