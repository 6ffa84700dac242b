"""What a guest sees after a room: why it ended, the way to host on, and the mods to keep."""

from functools import partial

from cannonade_arcade.app import App
from cannonade_arcade.online.host_screen import host_on
from cannonade_arcade.screen import Screen
from cannonade_arcade.screens.dialog import Dialog
from cannonade_arcade.ui import Rect, Ui, Verbatim, theme
from cannonade_core.api import Text
from cannonade_core.frontend import HostContent, ListedMod, Recording, Refused

_WIDTH, _ROW, _MOST_ROWS = 680, 44, 5


class RoomEndedScreen(Screen):
    """`recording` is that of a match which was cut short, if there was one."""

    overlay = dims = own_style = True

    def __init__(
        self, app: App, reason: Text | None, files: HostContent, recording: Recording | None
    ) -> None:
        super().__init__(app)
        self._files, self._recording = files, recording
        self._mods, self._kept = files.keepable(), set[str]()
        self._paragraphs = [(reason, theme.HEADING)] if reason else []
        if recording:
            words = Text("You have the match's recording. Any of you can host on from it.")
            self._paragraphs.append((words, theme.BODY))
        if self._mods:
            words = Text("You played with these mods of the host's. Keep any that you like.")
            self._paragraphs.append((words, theme.BODY))

    def compose(self, ui: Ui) -> None:
        height = 140.0 + min(len(self._mods), _MOST_ROWS) * _ROW
        for words, font in self._paragraphs:
            height += min(len(ui.lines(words, _WIDTH - 52, font)), 6) * font.line + 10
        page = ui.page(Text("Farewell"), _WIDTH, min(height, 650))
        close, *rest = page.cut_bottom(46, 14).columns(1 + bool(self._recording), 14)
        for words, font in self._paragraphs:
            ui.paragraph(page, words, font, align="centre", gap=10, most=6)
        ui.button(close, Text("Close"), self.app.pop)
        if self._recording:
            go_on = partial(host_on, self.app, self._recording)
            ui.button(rest[0], Text("Host on"), go_on, style="primary")
        with ui.scroll(page, "mods") as column:
            for mod in self._mods:
                self._paint_mod(ui, column.cut_top(_ROW - 4, 4), mod)

    def _paint_mod(self, ui: Ui, rect: Rect, mod: ListedMod) -> None:
        ui.box(rect, theme.WELL, 8)
        row, is_kept = rect.inset(12, 3), mod.id in self._kept
        label, ask = Text("Kept" if is_kept else "Keep…"), partial(self._ask, mod)
        ui.button(row.cut_right(130, 8), label, ask, enabled=not is_kept, key=mod.id)
        ui.label(row, Verbatim(f"{mod.id} {mod.version}"), theme.STRONG)

    def _ask(self, mod: ListedMod) -> None:
        title = Text("Keep {mod}?", mod=mod.id)
        question = Text(
            "It is installed among your mods, and then changes your own matches too. "
            "It has no Python. You can turn it off or uninstall it under Mods."
        )
        answers = {Text.in_context("verb", "Keep"): partial(self._keep, mod)}
        self.app.push(Dialog(self.app, title, question, answers))

    def _keep(self, mod: ListedMod) -> None:
        try:
            self._files.keep(mod)
        except (Refused, OSError) as error:
            self.app.notifications.say_error(Text("{mod} was not kept", mod=mod.id), error)
            return
        self._kept.add(mod.id)
        self.app.mods.reload(asked=False)
