"""The screen on which a host says how friends reach it. Nothing listens before its button."""

from functools import partial
from typing import Literal

from cannonade_arcade.app import App
from cannonade_arcade.match.local_game import ONLINE
from cannonade_arcade.online.form import GAP, ROW, Form
from cannonade_arcade.online.host_lobby import HostLobby
from cannonade_arcade.ui import Rect, Ui, Verbatim, theme
from cannonade_core.api import HUMAN, SetupError, Text
from cannonade_core.frontend import (
    LOOPBACK,
    Address,
    Listener,
    NetworkError,
    Playback,
    PortListener,
    Recording,
    Refused,
    RelayListener,
    Resumed,
    local_addresses,
    resume,
    to_host_by,
)

_Route = Literal["near", "relay", "forwarded"]
_ROUTES: dict[_Route, tuple[Text, Text]] = {
    "near": (
        Text("On this network"),
        Text("For friends on the same Wi-Fi or cable, or in the same VPN."),
    ),
    "relay": (
        Text("Through a relay"),
        Text(
            "For friends anywhere, with no change to your router. One of you runs "
            "“cannonade relay” on a machine that all can reach. It cannot read what it passes."
        ),
    ),
    "forwarded": (
        Text("By a public address"),
        Text("For friends anywhere. Have your router forward that TCP port to this machine."),
    ),
}


def host_on(app: App, recording: Recording) -> None:
    """Ask how to host a recording's match from its end, or say why it cannot go on."""
    # A bot that stood in gives the seat back.
    people = {n: HUMAN for n, player in enumerate(recording.setup.players) if player == HUMAN}
    try:
        with app.loading(Text("Cannonade")) as progress:
            progress(0.1, Text("Reading the recording"))
            playback = Playback(recording, app.content, recording.end)
            resumed = resume(playback, to_host_by(playback, app.content), people)
    except Refused as refusal:
        app.notifications.say_error(Text("The match cannot go on from here"), refusal)
        return
    app.push(HostScreen(app, resumed))


class HostScreen(Form):
    """Opens a room, for new matches or first for a `resumed` one."""

    def __init__(self, app: App, resumed: Resumed | None = None) -> None:
        super().__init__(app)
        self._resumed = resumed
        self._relay, self._public = app.settings.relay, app.settings.public_address
        self._route: _Route = "near"
        self._addresses = local_addresses()
        self._address = self._addresses[0]

    def compose(self, ui: Ui) -> None:
        page = ui.page(Text("Host a game"), 780, 500)
        self._paint_name(ui, page)
        ui.heading(page, Text("How do your friends reach you?"))
        for (route, (label, _)), cell in zip(
            _ROUTES.items(), page.cut_top(ROW, GAP).columns(len(_ROUTES), GAP), strict=True
        ):
            ui.button(cell, label, partial(self._choose, route), selected=route == self._route)
        about = page.cut_top(3 * theme.SMALL.line)
        ui.paragraph(about, _ROUTES[self._route][1], theme.SMALL, theme.FAINT_INK, "centre", most=3)
        if self._route == "relay":
            self._paint_address(ui, page, Text("The relay"), "_relay", "example.org:7778")
        else:
            names: dict[str, Text | Verbatim] = {each: Verbatim(each) for each in self._addresses}
            names[LOOPBACK] = Text("This machine alone")
            change = partial(setattr, self, "_address")
            ui.choice(page.cut_top(ROW, GAP), Text("Your address"), names, self._address, change)
        if self._route == "forwarded":
            self._paint_address(ui, page, Text("Public address"), "_public", "203.0.113.5:7777")
        self._paint_foot(ui, page, Text("Open the room"))

    def _paint_address(self, ui: Ui, area: Rect, label: Text, field: str, example: str) -> None:
        ui.field(
            area.cut_top(ROW, GAP),
            label,
            getattr(self, field),
            partial(setattr, self, field),
            submit=self._submit,
            placeholder=Verbatim(example),
            pattern=r"\S{0,260}",
        )

    def _choose(self, route: _Route) -> None:
        self._route, self.error = route, None

    def _submit(self) -> None:
        app, resumed = self.app, self._resumed
        try:
            listener = self._listener()
        except NetworkError as error:
            self.error = error.text
            return
        try:
            lobby = HostLobby(app, listener, self._remembered_name(Text("Host")), resumed)
        except SetupError as error:
            listener.close()
            self.error = Verbatim(str(error))
            return
        if resumed and isinstance(seat := resumed.earlier.notes.get(ONLINE), int):
            lobby.room.sit(seat)
        app.show(lobby)

    def _listener(self) -> Listener:
        app = self.app
        if self._route == "near":
            return PortListener(Address(self._address, 0))
        if self._route == "forwarded":
            public = Address.parse(self._public)
            app.change_settings(public_address=self._public)
            return PortListener(Address(self._address, public.port), public)
        address = Address.parse(self._relay)
        app.change_settings(relay=self._relay)
        with app.loading(Text("Cannonade")) as progress:
            progress(0.3, Text("Calling the relay"))
            return RelayListener(address)
