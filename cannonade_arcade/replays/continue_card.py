"""The menu's offer to continue the last match."""

from functools import cached_property, partial
from pathlib import Path

from cannonade_arcade.app import App
from cannonade_arcade.replays.opening import continue_from, host_on_from
from cannonade_arcade.replays.summary import Summary, summary_of
from cannonade_arcade.ui import Rect, Ui, theme
from cannonade_core.api import Text
from cannonade_core.frontend import recordings_library


class ContinueCard:
    """Shows only if a person was still in the last match when it stopped."""

    def __init__(self, app: App) -> None:
        self._app = app

    @cached_property
    def _last(self) -> tuple[Path, Summary] | None:
        """Read when first shown: a menu is made before the match that it follows is closed."""
        for path in recordings_library.automatic()[:1]:
            if (summary := summary_of(path, self._app.catalog)).can_continue:
                return path, summary
        return None

    def compose(self, ui: Ui, area: Rect) -> None:
        """Paint it in the top left corner of an area."""
        if self._last is None:
            return
        path, summary = self._last
        go_on = partial(host_on_from if summary.is_online else continue_from, self._app, path)
        label, font = Text("Host on" if summary.is_online else "Continue"), theme.Font(22, "Black")
        width = min(max(ui.measure(label, font) + 56, 160), 260)
        inside = ui.panel(Rect(area.x, area.y - 6, width + 280, 80), dark=True, padding=14)
        button = inside.cut_left(width, 16)
        ui.button(button, label, go_on, font=font, icon="play", selected=True)
        ui.label(inside.cut_top(28), summary.mode, theme.STRONG, theme.CREAM)
        ui.label(inside, summary.facts, theme.SMALL, theme.FAINT_CREAM)
