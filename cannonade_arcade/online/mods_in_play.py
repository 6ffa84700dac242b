"""The list of a room's mods, with their settings and every file that guests are sent."""

from collections.abc import Callable
from functools import partial

from cannonade_arcade.app import App
from cannonade_arcade.screen import Screen
from cannonade_arcade.ui import Rect, Ui, Verbatim, theme
from cannonade_core.api import Text
from cannonade_core.frontend import ListedMod

_LINE = 22


class ModsInPlayScreen(Screen):
    """Shows what `mods` returns, which a save may change."""

    overlay = dims = True

    def __init__(
        self, app: App, mods: Callable[[], tuple[ListedMod, ...]], *, is_host: bool
    ) -> None:
        super().__init__(app)
        self._mods, self._is_host = mods, is_host
        self._chosen: str | None = None

    def compose(self, ui: Ui) -> None:
        page = ui.page(Text("Mods in play"), 980, 540)
        foot = page.cut_bottom(46, 14)
        ui.button(foot.cut_left(160, 16), Text("Back"), self.app.pop)
        if self._is_host:
            note = Text("Guests are sent these files, unless they have them. Python is never sent.")
        else:
            note = Text("These are the host's. They are in a cache, and not among your own mods.")
        ui.label(foot, note, theme.ASIDE, theme.FAINT_INK)
        mods = self._mods()[::-1]
        chosen = next((mod for mod in mods if mod.id == self._chosen), mods[0] if mods else None)
        with ui.scroll(page.cut_left(340, 24), "mods") as column:
            for mod in mods:
                choose, name = partial(setattr, self, "_chosen", mod.id), Verbatim(mod.id)
                row = ui.row(column.cut_top(36, 4), name, choose, selected=mod is chosen)
                count = Text.plural("{n} file", "{n} files", n=len(mod.files))
                ui.label(row.cut_right(100, 4), count, theme.SMALL, theme.FAINT_INK, "right")
                ui.label(row, name, theme.STRONG)
        if chosen:
            _paint_mod(ui, page, chosen)


def _paint_mod(ui: Ui, area: Rect, mod: ListedMod) -> None:
    ui.label(area.cut_top(36, 4), Verbatim(f"{mod.id} {mod.version}"), theme.HEADING)
    with ui.scroll(area, ("files", mod.id), readable=True) as column:
        if mod.code_digest:
            ui.paragraph(column, Text("It has Python, which everybody must have already."), gap=8)
        if mod.settings:
            ui.heading(column, Text("Settings"))
        for name, value in mod.settings.items():
            _paint_pair(ui, column, Text.of_key(name, capital=True), _in_words(value))
        ui.heading(column, Text("Files"))
        for path, (_, size) in mod.files.items():
            _paint_pair(ui, column, Verbatim(path), Text("{n:,} B", n=size))


def _in_words(setting: bool | float | str) -> Text:
    if isinstance(setting, bool):
        return Text.in_context("switch", "On" if setting else "Off")
    if isinstance(setting, str):
        return Text.of_key(setting, capital=True)
    return Text("{n:.7g}", n=setting)


def _paint_pair(ui: Ui, column: Rect, name: Text | Verbatim, value: Text | Verbatim) -> None:
    row = column.cut_top(_LINE)
    ui.label(row.cut_right(130, 8), value, theme.SMALL, theme.FAINT_INK, "right")
    ui.label(row, name, theme.SMALL)
