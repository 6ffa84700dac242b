"""The screen of a local match, on which F3 opens and closes the workbench."""

from collections.abc import Sequence

from cannonade_arcade.app import App
from cannonade_arcade.input.bindings import meaning
from cannonade_arcade.input.devices import InputDevice
from cannonade_arcade.input.presses import Press
from cannonade_arcade.match.match_screen import MatchPanels, MatchScreen
from cannonade_arcade.match.workbench.panels import WorkbenchPanels
from cannonade_arcade.screens.dialog import Dialog
from cannonade_arcade.ui import Rect
from cannonade_core.api import Text
from cannonade_core.frontend import WorkbenchSession

_WEIGHT_OF_PANELS = 3


class WorkbenchScreen(MatchScreen):
    """A match screen whose panels give way to the workbench's.

    It asks before it first opens if progress is `at_stake`.
    """

    session: WorkbenchSession

    def __init__(
        self,
        app: App,
        session: WorkbenchSession,
        panels: MatchPanels,
        devices: Sequence[InputDevice | None] = (),
        *,
        decorations: bool = True,
        theme: str | None = None,
        at_stake: bool = False,
    ) -> None:
        self._usual, self._at_stake = panels, at_stake
        self.workbench = WorkbenchPanels(session, self.close_workbench)
        super().__init__(app, session, panels, devices, decorations=decorations, theme=theme)

    def open_workbench(self) -> None:
        """Pause, and show the workbench."""
        self.session.open_workbench()
        self.panels, self.paused = self.workbench, True
        # Such as the ending's scene, which the workbench would otherwise show for good.
        self.view.staged = None
        self.view.camera.frame(None)

    def loop_from_here(self, seconds: float) -> None:
        """Show the workbench over any other screen, and loop the seconds to come."""
        while self.covered:
            self.app.pop()
        self.open_workbench()
        self.workbench.toggle_loop(self, seconds)

    def close_workbench(self) -> None:
        """Play on from what is shown."""
        self.session.close_workbench()
        self.panels, self.paused = self._usual, False

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self.captures_mouse &= not self.session.is_open

    def in_play(self) -> Sequence[Rect]:
        # Each change is announced just as the panels show what it did.
        panels = self.focus.panels * _WEIGHT_OF_PANELS if self.session.is_open else []
        return [*super().in_play(), *panels]

    def on_press(self, press: Press) -> bool:
        if press.name != "f3" or meaning(self.app.bindings, press.name):
            return super().on_press(press)
        if self.session.is_open:
            self.close_workbench()
        elif self._at_stake and not (self.session.used_workbench or self.match.result):
            question = Text("It can rewind and change this match, so its result will not count.")
            answers = {Text.in_context("verb", "Open"): self.open_workbench}
            self.app.push(Dialog(self.app, Text("Open the workbench?"), question, answers))
        else:
            self.open_workbench()
        return True
