"""A host's room in the middle of a match: the invite for latecomers, the guests, and the end."""

import time
from collections.abc import Callable
from functools import partial

from cannonade_arcade.app import App
from cannonade_arcade.pictures import seat_emblem
from cannonade_arcade.screen import Screen
from cannonade_arcade.screens.dialog import Dialog
from cannonade_arcade.ui import Rect, Ui, Verbatim, theme
from cannonade_core.api import Text
from cannonade_core.frontend import HostRoom, Member

_COPIED_SECONDS = 2.0


class InviteRow:
    """A room's invite, with the button that copies it."""

    def __init__(self, app: App, room: HostRoom) -> None:
        self._app, self._room = app, room
        self._copied_at = float("-inf")

    def compose(self, ui: Ui, row: Rect) -> None:
        is_copied = time.monotonic() - self._copied_at < _COPIED_SECONDS
        ui.button(
            row.cut_right(150, 10),
            Text("Copied" if is_copied else "Copy"),
            self._copy,
            icon="tick" if is_copied else None,
            selected=True,
            tooltip=Text("Whoever has the invite can come in."),
            key="copy",
        )
        caption = Text("Send your friends this invite")
        ui.label(row.cut_left(ui.measure(caption, theme.STRONG), 14), caption, theme.STRONG)
        ui.box(row.inset(0, 2), theme.CREAM, 8, border=1.5, rim=theme.FAINT_CREAM)
        ui.label(row.inset(12, 0), Verbatim(str(self._room.invite)), theme.SMALL)

    def _copy(self) -> None:
        self._app.window.set_clipboard_text(str(self._room.invite))
        self._copied_at = time.monotonic()


def paint_removal(ui: Ui, rect: Rect, room: HostRoom, member: Member) -> None:
    """Paint the button that sends a guest away."""
    about = Text("The invite changes, so that they cannot come back with it.")
    remove, key = partial(room.remove, member.number), ("remove", member.number)
    ui.button(rect, Text("Remove"), remove, font=theme.BODY, tooltip=about, key=key)


class RoomScreen(Screen):
    """`end_match` takes everybody back to the lobby."""

    dims = True

    def __init__(self, app: App, room: HostRoom, end_match: Callable[[], object]) -> None:
        super().__init__(app)
        self._room, self._end_match, self._invite = room, end_match, InviteRow(app, room)

    def compose(self, ui: Ui) -> None:
        page = ui.page(Text("Your room"), 1060, 440)
        self._invite.compose(ui, page.cut_top(44, 12))
        foot = page.cut_bottom(46, 12)
        ui.button(foot.cut_left(160), Text("Back"), self.app.pop)
        ui.button(foot.cut_right(260), Text("End the match…"), self._ask, style="danger")
        ui.heading(page, Text("Guests"))
        with ui.scroll(page, "guests") as column:
            for member in self._room.lobby.members[1:]:
                ui.box(rect := column.cut_top(42, 4), theme.WELL, 8)
                row = rect.inset(8, 4)
                paint_removal(ui, row.cut_right(130, 12), self._room, member)
                emblem = row.cut_left(30, 10)
                if member.seat is not None:
                    seat_emblem(ui, emblem, member.seat)
                if not member.connected or member.seat is None:
                    state = Text("Watching" if member.connected else "Not connected")
                    ui.label(row.cut_right(240), state, theme.ASIDE, theme.FAINT_INK, "right")
                ui.label(row, Verbatim(member.name), theme.STRONG)

    def _ask(self) -> None:
        question = Text("Everybody goes back to the lobby, and keeps the recording.")
        answers = {Text("End it"): self._end_match}
        self.app.push(Dialog(self.app, Text("End the match?"), question, answers))
