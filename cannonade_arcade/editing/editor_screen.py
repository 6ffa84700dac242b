"""The base of the screens on which a board is edited with the mouse."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial
from typing import Any, Generic, TypeVar

from cannonade_arcade.app import App
from cannonade_arcade.editing.draft import Draft
from cannonade_arcade.editing.stroke import Stroke
from cannonade_arcade.input.presses import Press
from cannonade_arcade.match.board.view import BoardView
from cannonade_arcade.screen import Screen
from cannonade_arcade.screens.dialog import Dialog
from cannonade_arcade.ui import NOTHING, Rect, Ui, Words, theme
from cannonade_core.api import Match, Text, Tile

BUTTON_FONT = theme.Font(18, "Bold")

Edited = TypeVar("Edited", bound=Draft[Any])


def bar_button(
    ui: Ui,
    cut: Callable[[float, float], Rect],
    label: Text,
    press: Callable[[], object],
    tooltip: Words = NOTHING,
) -> None:
    """A button as wide as its label, for which `cut` takes room off one end of the top bar."""
    rect = cut(min(ui.measure(label, BUTTON_FONT) + 24, 120), 4)
    ui.button(rect, label, press, style="dark", font=BUTTON_FONT, tooltip=tooltip)


class EditorScreen(Screen, ABC, Generic[Edited]):
    """Has the camera, the strokes, undo and the keys, and asks before unsaved work is dropped."""

    navigable = False
    music = "music_build"
    view: BoardView

    def __init__(self, app: App, draft: Edited, shown: Match) -> None:
        super().__init__(app)
        self.draft = draft
        self.view = BoardView(app, shown, decorations=False)
        self._stroke: Stroke | None = None

    @property
    @abstractmethod
    def _match(self) -> Match:
        """The match whose board shows the draft."""

    @property
    @abstractmethod
    def _name(self) -> Words:
        """The draft's name."""

    @abstractmethod
    def _save(self, then: Callable[[], object] = lambda: None) -> None:
        """Ask where to save the draft. `then` runs once it is saved."""

    @abstractmethod
    def _click(self, button: str, tile: Tile) -> None:
        """Use a mouse button on the first tile of a stroke."""

    @abstractmethod
    def _drag(self, button: str, path: list[Tile]) -> None:
        """Use a mouse button on the next tiles of a stroke. Some may be just off the board."""

    def on_press(self, press: Press) -> bool:
        letter = self.app.keyboard.letter(press.name)
        if press.ctrl and letter in ("z", "y"):
            (self.draft.redo if letter == "y" or press.shift else self.draft.undo)()
        elif press.ctrl and letter == "s":
            self._save()
        elif press.name not in ("mouse_left", "mouse_right"):
            return False
        elif tile := self._pointed():
            self.draft.end_stroke()
            self._stroke = Stroke(press.name, self.app.pointer, tile)
            self._click(press.name, tile)
        return True

    def on_release(self, press: Press) -> None:
        if self._stroke and press.name == self._stroke.button:
            self._stroke = None

    def on_point(self, dx: float, dy: float) -> None:
        self.view.follow_mouse(dx, dy)
        if self._stroke and not self.app.is_held(self._stroke.button):
            # It came up under another screen.
            self._stroke = None
        if self._stroke and not self.focus.covers(*self.app.pointer):
            (x, z), board = self.view.tile_at(*self.app.pointer), self._match.board
            # Near the horizon the pointer is any number of tiles away.
            near = (max(-1, min(x, board.width)), max(-1, min(z, board.depth)))
            self._drag(self._stroke.button, list(self._stroke.move_to(self.app.pointer, near)))

    def on_wheel(self, steps: float) -> None:
        self.view.zoom(steps)

    def on_back(self) -> None:
        self._ask_if_unsaved(self.app.to_menu)

    def may_quit(self) -> bool:
        if self.draft.unsaved:
            while self.covered:
                self.app.pop()
            self._ask_if_unsaved(partial(self.app.quit, force=True))
        return not self.draft.unsaved

    def _pointed(self) -> Tile | None:
        if self.focus.covers(*self.app.pointer):
            return None
        tile = self.view.tile_at(*self.app.pointer)
        return tile if tile in self._match.board else None

    def _ask_if_unsaved(self, action: Callable[[], object]) -> None:
        """Do something that drops the draft, after asking if it is unsaved."""
        if not self.draft.unsaved:
            action()
            return
        save: Callable[[], object] = partial(self._save, action)
        answers = {Text("Save…"): save, Text("Drop the changes"): action}
        question = Text("{name} has changes that are not saved.", name=self._name)
        self.app.push(Dialog(self.app, Text("Unsaved work"), question, answers))

    def _paint_history(self, ui: Ui, bar: Rect) -> None:
        """Fill what is left of the top bar with the draft's name, Undo and Redo."""
        draft, button = self.draft, partial(ui.button, style="dark", font=BUTTON_FONT)
        for icon, label, action, enabled, about in (
            ("redo", Text("Redo"), draft.redo, draft.can_redo, Text("Redo (Ctrl+Y)")),
            ("undo", Text("Undo"), draft.undo, draft.can_undo, Text("Undo (Ctrl+Z)")),
        ):
            button(bar.cut_right(44, 4), label, action, icon=icon, enabled=enabled, tooltip=about)
        title = ui.panel(bar.inset(1, 2), padding=0).inset(10, 0)
        if draft.unsaved:
            note = title.cut_right(max(52, title.width / 3), 4)
            ui.label(note, Text("unsaved"), theme.Font(14), theme.AMBER, "right")
        ui.label(title, self._name, ui.fitted(self._name, title.width, BUTTON_FONT))
