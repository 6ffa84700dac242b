"""The workbench's layout, its tabs and its keys."""

from collections.abc import Callable, Mapping
from functools import partial

from cannonade_arcade.input.presses import Press
from cannonade_arcade.match import hud
from cannonade_arcade.match.match_screen import MatchPanels, MatchScreen
from cannonade_arcade.match.workbench import event_list, time_controls
from cannonade_arcade.match.workbench.inspection import Inspection
from cannonade_arcade.match.workbench.placing import Placing
from cannonade_arcade.match.workbench.takes import Takes
from cannonade_arcade.ui import Rect, Ui, theme
from cannonade_core.api import Text
from cannonade_core.frontend import WorkbenchSession

_SIDE, _GAP = 384, 6
_PLAY, _INSPECT, _PLACE, _LOOP = "play", "inspect", "place", "loop"
_TABS: Mapping[str, tuple[Text, Text]] = {
    _PLAY: (Text("Play"), Text("Your clicks and keys go to the match.")),
    _INSPECT: (Text("Inspect"), Text("Point at anything. A click pins it.")),
    _PLACE: (Text("Place"), Text("Put down any building or unit.")),
    _LOOP: (Text("Loop"), Text("Play a stretch again after every save.")),
}


class WorkbenchPanels(MatchPanels):
    """The events and the time controls under the board, and a tab beside it."""

    def __init__(self, session: WorkbenchSession, close: Callable[[], object]) -> None:
        self._session, self._close = session, close
        self._time_controls = time_controls.TimeControls(session)
        self._inspection, self._placing = Inspection(session), Placing(session)
        self._takes = Takes(session)
        self._top = float(hud.HEIGHT)
        self._show(_INSPECT)

    def toggle_loop(self, screen: MatchScreen, seconds: float | None = None) -> None:
        """Stop the loop, or start one, which is by default as long as the last."""
        self._takes.toggle(screen, seconds)
        self._show(_LOOP)

    def update(self, screen: MatchScreen, seconds: float) -> None:
        self._time_controls.update(screen)
        if self._tab != _PLAY:
            # The bots' would hide what they point at.
            screen.view.cursors = ()
        self._takes.update(screen, marks=self._tab == _LOOP)
        if self._tab == _PLACE:
            self._placing.update(screen)
        elif self._tab != _LOOP:
            self._inspection.update(screen)

    def on_back(self, screen: MatchScreen) -> None:
        self._close()

    def allows_speed_keys(self, screen: MatchScreen) -> bool:
        return True

    def on_press(self, screen: MatchScreen, press: Press) -> bool:
        actions = self._time_controls.keys(screen) | {"r": partial(self.toggle_loop, screen)}
        if self._tab == _PLACE:
            actions["mouse_left"] = partial(self._placing.place, screen)
            actions["mouse_right"] = partial(self._placing.erase, screen)
        elif self._tab != _PLAY:
            actions["mouse_left"] = partial(self._pin, screen)
        if press.name in actions:
            actions[press.name]()
        return press.name in actions

    def compose(self, screen: MatchScreen, ui: Ui) -> None:
        match, shown, area = screen.match, screen.huds[0], ui.area.inset(10, 8)
        self._top = max(self._top, hud.height_for(ui, area.width, shown, match))
        top = area.cut_top(self._top, _GAP)
        side = area.cut_right(_SIDE, _GAP)
        below = area.cut_bottom(event_list.HEIGHT + time_controls.HEIGHT + 28, 4)
        screen.compose_board(ui, area)
        hud.paint_top(ui, top, shown, match)
        if match.held:
            hud.paint_middle(ui, shown, match, area.y, still=True)
        inside = ui.panel(below, dark=True, padding=10).inset(4, 0)
        only = self._inspection.pinned if self._tab in (_PLAY, _INSPECT) else None
        event_list.paint(ui, inside.cut_top(event_list.HEIGHT, 8), self._session, only)
        self._time_controls.compose(screen, ui, inside)
        self._paint_side(screen, ui, ui.panel(side, padding=12))

    def _paint_side(self, screen: MatchScreen, ui: Ui, panel: Rect) -> None:
        cells, font = panel.cut_top(34, 8).columns(len(_TABS), 4), theme.SMALL_STRONG
        for (tab, (name, how)), cell in zip(_TABS.items(), cells, strict=True):
            show = partial(self._show, tab)
            ui.button(cell, name, show, font=font, selected=tab == self._tab, tooltip=how)
        note = Text("F3 closes the workbench.")
        ui.label(panel.cut_bottom(16, 6), note, theme.Font(14), theme.FAINT_INK, "centre")
        if self._tab == _PLACE:
            self._placing.compose(screen, ui, panel)
        elif self._tab == _LOOP:
            self._takes.compose(screen, ui, panel)
        else:
            self._inspection.compose(screen, ui, panel)

    def _pin(self, screen: MatchScreen) -> None:
        self._show(_INSPECT)
        self._inspection.pin(screen)

    def _show(self, tab: str) -> None:
        self._tab, self._session.takes_commands = tab, tab == _PLAY
