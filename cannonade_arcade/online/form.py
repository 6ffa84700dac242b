"""What the screens for hosting and for joining share: a name, a message, and two buttons."""

from abc import ABC, abstractmethod
from functools import partial

from cannonade_arcade.app import App
from cannonade_arcade.screen import Screen
from cannonade_arcade.ui import Rect, Ui, Verbatim, theme
from cannonade_core.api import Text
from cannonade_core.frontend import network_limits

ROW, GAP = 46, 8


class Form(Screen, ABC):
    """The base of both. `error` is shown over the buttons."""

    dims = True

    def __init__(self, app: App, name: str | None = None) -> None:
        super().__init__(app)
        self._name = (name or app.settings.online_name)[: network_limits.NAME_LETTERS]
        self.error: Text | Verbatim | None = None

    @abstractmethod
    def _submit(self) -> None:
        """Do what the main button says."""

    def _paint_name(self, ui: Ui, area: Rect) -> None:
        ui.field(
            area.cut_top(ROW, GAP),
            Text("Your name"),
            self._name,
            partial(setattr, self, "_name"),
            submit=self._submit,
            placeholder=Text("What the others see you as"),
            pattern=f".{{0,{network_limits.NAME_LETTERS}}}",
        )
        if not (self._name or self.focus.key):
            self.focus.key = self.focus.widgets[-1].key

    def _paint_foot(self, ui: Ui, area: Rect, label: Text, *, enabled: bool = True) -> None:
        back, ahead = area.cut_bottom(50, 8).columns(2, 14)
        ui.button(back, Text("Back"), self.on_back)
        ui.button(ahead, label, self._submit, style="primary", font=theme.HEADING, enabled=enabled)
        if self.error:
            lines = min(len(ui.lines(self.error, area.width)), 3)
            box = area.cut_bottom(lines * theme.BODY.line)
            ui.paragraph(box, self.error, theme.BODY, theme.RED, "centre", most=3)

    def _remembered_name(self, otherwise: Text) -> str:
        """Store the name that was typed, and return it."""
        self.app.change_settings(online_name=self._name.strip())
        return self._name.strip() or self.app.ui.translated(otherwise)
