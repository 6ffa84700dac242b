"""A guest's lobby: what the host has set up, and the way into each match that it starts."""

from contextlib import suppress
from functools import partial

from cannonade_arcade.app import App
from cannonade_arcade.match.panels.end import ExitButton
from cannonade_arcade.match_setup import match_terms
from cannonade_arcade.online.lobby import CHAT_WIDTH, LobbyScreen, paint_beside, paint_status
from cannonade_arcade.online.room_ended import RoomEndedScreen
from cannonade_arcade.screens.map_picture import paint_map
from cannonade_arcade.ui import Rect, Ui, Verbatim, theme
from cannonade_core.api import Catalog, MapPlan, ModeDef, Seat, Setup, SetupError, Text
from cannonade_core.frontend import (
    GuestRoom,
    GuestSession,
    ListedMod,
    MapDef,
    map_of,
    mode_of,
    plan_for,
    seats_of,
)

_MAP_HEIGHT = 96


class _Announced:
    """A host's set-up, worked out under its content. Raises `SetupError`."""

    def __init__(self, catalog: Catalog, setup: Setup) -> None:
        self.mode: ModeDef = mode_of(catalog, setup)
        self.seats: list[Seat] = seats_of(catalog, self.mode, setup)
        self.map: tuple[MapDef, MapPlan] | None = None
        plain = catalog.get(ModeDef, setup.mode)
        if drawn := catalog.get(MapDef, setup.map) if setup.map else map_of(plain, catalog):
            self.map = drawn, plan_for(drawn, plain, catalog)


class GuestLobby(LobbyScreen):
    """Takes over a room that has been joined. Meanwhile every screen shows the host's catalog."""

    _room: GuestRoom

    def __init__(self, app: App, room: GuestRoom) -> None:
        super().__init__(app, room)
        self._played: GuestSession | None = None
        self._content, self._was_cut = room.content, False
        self._known: tuple[Catalog, Setup] | None = None
        self._announced: _Announced | None = None

    @property
    def room(self) -> GuestRoom:
        return self._room

    def update(self, seconds: float) -> None:
        super().update(seconds)
        room, shown = self._room, self.match_screen
        self._follow_content()
        if self._was_cut and room.status == "joined" and shown and room.seat is not None:
            self.chat.tell(Text("You are back. A bot may have played for you meanwhile."))
        self._was_cut = room.status == "rejoining"
        is_undecided = shown is not None and not (self._played and self._played.confirmed.result)
        if room.status == "ended":
            # A result stays until the player has seen enough of it.
            if shown is None or is_undecided:
                self._part(room.reason, can_host_on=is_undecided)
        elif room.session is not self._played and room.session is not None:
            self._played = room.session
            self._show_match(room.session)
        elif is_undecided and room.is_match_over:
            self.to_lobby()
            self.app.notifications.say(Text("The host has ended the match"))

    def why_stopped(self) -> Text | None:
        session = self._played
        if session is None or session.confirmed.result:
            return None
        if self._room.status == "rejoining":
            return Text("The connection is lost. Trying again…")
        return Text("The host holds the match") if session.is_held_by_host else None

    def leave_button(self) -> ExitButton:
        return ExitButton(Text("Leave the room"), self.on_back)

    def rematch(self) -> None:
        self._room.set_ready(True)
        self.to_lobby()

    def on_back(self) -> None:
        self._part(None, can_host_on=False)

    def _mods(self) -> tuple[ListedMod, ...]:
        return self._room.files.mods

    def _follow_content(self) -> None:
        room = self._room
        if (content := room.content) is None or room.lobby is None:
            return
        self.app.mods.borrow(content.catalog)
        if content is not self._content:
            self._content, changes = content, [*map(Verbatim, content.changes)]
            self.app.notifications.say(Text("The host's mods have changed"), changes, "good")
            self.app.audio.play("reload_ok")
        if self._known != (content.catalog, room.lobby.setup):
            self._known, self._announced = (content.catalog, room.lobby.setup), None
            # The set-up may name what is in files that are still on their way.
            with suppress(SetupError):
                self._announced = _Announced(*self._known)

    def _part(self, reason: Text | None, *, can_host_on: bool) -> None:
        app, session, files = self.app, self._played, self._room.files
        app.to_menu()
        recording = session.recorder.recording() if session and can_host_on else None
        if reason or files.keepable():
            app.push(RoomEndedScreen(app, reason, files, recording))

    def _paint_head(self, ui: Ui, row: Rect) -> None:
        host = next((member.name for member in self._members if not member.number), "")
        if (trip := self._room.round_trip) is None:
            link, colour = Text("The connection is lost. Trying again…"), theme.RED
        else:
            link, colour = (
                Text("{n} ms to the host and back", n=round(trip * 1000)),
                theme.FAINT_INK,
            )
        ui.label(row.cut_right(CHAT_WIDTH, 22), link, theme.ASIDE, colour, "right")
        title = Text("You are a guest of {name}", name=host) if host else Text("You are a guest")
        ui.label(row, title, theme.STRONG, theme.AMBER)

    def _paint_match(self, ui: Ui, area: Rect) -> None:
        if (announced := self._announced) is None:
            ui.label(area, Text("Getting the mods"), theme.ASIDE, theme.FAINT_INK, "centre")
            return
        mode, row = announced.mode, area.cut_top(46, 10)
        ui.label(row.cut_left(300, 16), Text(mode.name), theme.Font(32, "Black"))
        paint_beside(ui, row, Text(mode.description))
        terms = area.cut_bottom(match_terms.HEIGHT, 6)
        self._theme.compose(ui, terms.cut_right(match_terms.THEME_WIDTH, 10), self.app.catalog)
        match_terms.paint_terms(ui, terms, mode)
        _paint_map(ui, area.cut_bottom(_MAP_HEIGHT, 6), announced)
        self._paint_seats(ui, area, announced.seats)

    def _paint_foot(self, ui: Ui, row: Rect) -> None:
        room = self._room
        is_ready = any(member.ready for member in self._members if member.number == room.member)
        if room.seat is not None:
            ui.button(
                row.cut_right(CHAT_WIDTH, 14),
                Text("Ready" if is_ready else "I am ready"),
                partial(room.set_ready, not is_ready),
                style="primary",
                font=theme.HEADING,
                icon="tick" if is_ready else None,
                selected=is_ready,
                key="ready",
            )
        if is_ready or room.seat is None:
            paint_status(ui, row, Text("Waiting for the host to start"), theme.FAINT_INK)


def _paint_map(ui: Ui, strip: Rect, announced: _Announced) -> None:
    picture = strip.cut_left(140, 16)
    name, about = Text("Random"), Text("A new map for each match.")
    if announced.map:
        drawn, plan = announced.map
        name, about = Text(drawn.name), Text(drawn.description)
        paint_map(ui, picture, (drawn.id, announced.mode.id, _MAP_HEIGHT), plan)
    else:
        ui.box(picture, theme.WELL, 8)
        ui.icon(picture.centred(36, 36), "star", theme.AMBER)
    ui.label(strip.cut_top(34), name, theme.STRONG)
    ui.paragraph(strip, about, theme.SMALL, most=3)
