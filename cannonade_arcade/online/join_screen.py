"""The screen that takes an invite, and connects. Nothing connects before its button."""

from contextlib import suppress

from cannonade_arcade.app import App
from cannonade_arcade.online.form import GAP, ROW, Form
from cannonade_arcade.online.guest_lobby import GuestLobby
from cannonade_arcade.ui import Rect, Ui, theme
from cannonade_core.api import Text
from cannonade_core.frontend import GuestRoom, Invite, NetworkError, last_invite


class JoinScreen(Form):
    """With an `invite` it connects at once. Without, it offers the last one that let it in."""

    def __init__(
        self,
        app: App,
        invite: Invite | None = None,
        name: str | None = None,
        *,
        watch: bool = False,
    ) -> None:
        super().__init__(app, name)
        self._invite, self._watch = str(invite or last_invite() or ""), watch
        self._room: GuestRoom | None = None
        if invite:
            self._submit()

    def update(self, seconds: float) -> None:
        if (room := self._room) is None:
            return
        room.pump()
        if room.status == "ended":
            self._room, self.error = None, room.reason
        elif room.content is not None and room.lobby is not None:
            self._room = None
            self.app.show(GuestLobby(self.app, room))

    def on_back(self) -> None:
        if self._room is None:
            self.app.pop()
        self.close()

    def close(self) -> None:
        if self._room is not None:
            self._room.close()
        self._room = None

    def compose(self, ui: Ui) -> None:
        page = ui.page(Text("Join a game"), 860, 450)
        self._paint_name(ui, page)
        ui.heading(page, Text("The invite from your host"))
        row = page.cut_top(ROW, GAP)
        paste = row.cut_right(130, GAP)
        ui.field(
            row,
            Text("Invite"),
            self._invite,
            self._edit,
            submit=self._submit,
            placeholder=Text("Paste it here"),
            pattern="(?s).{0,4400}",
            labelled=False,
        )
        ui.button(paste, Text("Paste"), lambda: self._edit(self.app.window.get_clipboard_text()))
        ui.toggle(page.cut_top(ROW, GAP), Text("Only watch"), self._watch, self._choose_watch)
        self._paint_foot(ui, page, Text("Join"), enabled=self._room is None)
        if self._room:
            _paint_progress(ui, page, self._room)
        elif not self.error:
            note = Text("The host's mods come with the match, and leave yours as they are.")
            ui.label(page, note, theme.ASIDE, theme.FAINT_INK, "centre")

    def _choose_watch(self, watch: bool) -> None:
        self._watch = watch

    def _edit(self, text: str) -> None:
        """An invite that is pasted after another takes its place, and any words around it go."""
        start = max(text.rfind("cannonade:"), 0)
        self._invite, self.error = "".join(text[start:][:400].split()), None
        with suppress(NetworkError):
            self._invite = str(Invite.parse(self._invite))

    def _submit(self) -> None:
        self.close()
        try:
            invite = Invite.parse(self._invite)
        except NetworkError as error:
            self.error = error.text
            return
        name, self.error = self._remembered_name(Text("Guest")), None
        self._room = GuestRoom(invite, self.app.content, name, watch=self._watch)


def _paint_progress(ui: Ui, area: Rect, room: GuestRoom) -> None:
    is_in, area = room.status == "joined", area.centred(420, 44)
    doing = Text("Getting the mods" if is_in else "Calling the host")
    ui.label(area.cut_top(28, 4), doing, theme.ASIDE, theme.FAINT_INK, "centre")
    ui.bar(area, room.files.progress if is_in else 0)
