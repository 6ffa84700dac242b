"""What a host's lobby and a guest's have in common. It stays under the match that it starts."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from functools import partial

from cannonade_arcade.app import App
from cannonade_arcade.match.local_game import ONLINE, keep_recording
from cannonade_arcade.match.panels.end import ExitButton
from cannonade_arcade.match_setup.match_terms import ThemeChoice
from cannonade_arcade.match_setup.seat_choices import player_options
from cannonade_arcade.online.chat import Chat
from cannonade_arcade.online.mods_in_play import ModsInPlayScreen
from cannonade_arcade.online.online_match import OnlineMatchScreen
from cannonade_arcade.pictures import seat_emblem
from cannonade_arcade.screen import Screen
from cannonade_arcade.ui import Rect, Ui, Verbatim, theme
from cannonade_core.api import HUMAN, Seat, Text
from cannonade_core.frontend import (
    GuestRoom,
    GuestSession,
    HostRoom,
    HostSession,
    ListedMod,
    Member,
)

CHAT_WIDTH = 270
_SEA, _DEEP_SEA = theme.colour("#2f77ad"), theme.colour("#1d4f80")
_ROW, _GAP = 40, 5


class LobbyScreen(Screen, ABC):
    """The lowest screen for as long as a room lasts, so that it is pumped in every frame."""

    music = "music_menu"

    def __init__(self, app: App, room: HostRoom | GuestRoom) -> None:
        super().__init__(app)
        self._room = room
        self.chat, self._theme = Chat(app, room), ThemeChoice()
        self.match_screen: OnlineMatchScreen | None = None
        self._members: tuple[Member, ...] = ()

    @property
    def names(self) -> Mapping[int, str]:
        """The name of the member in each seat."""
        return {member.seat: member.name for member in self._members if member.seat is not None}

    @abstractmethod
    def leave_button(self) -> ExitButton:
        """Return the button that leaves a running match."""

    @abstractmethod
    def rematch(self) -> None:
        """Ask for another match."""

    def why_stopped(self) -> Text | None:
        """Return why the match stands still for this player, if it does."""
        return None

    def to_lobby(self) -> None:
        """Close every screen over this one."""
        while self.covered:
            self.app.pop()
        self.match_screen = None

    def update(self, seconds: float) -> None:
        self._room.pump()
        lobby, shown = self._room.lobby, self.match_screen
        self._members = lobby.members if lobby else ()
        self.chat.update(seconds, shown.match if shown else None)

    def close(self) -> None:
        self._room.close()
        self.app.mods.borrow(None)

    def compose(self, ui: Ui) -> None:
        ui.box(ui.area, _SEA, lower=_DEEP_SEA)
        page = ui.page(Text("Lobby"), 1220, 660)
        self._paint_head(ui, page.cut_top(44, 12))
        foot, side = page.cut_bottom(48, 10), page.cut_right(CHAT_WIDTH, 22)
        self._paint_match(ui, page)
        self._paint_watchers(ui, side)
        self.chat.compose(ui, side)
        ui.button(foot.cut_left(130, 10), Text("Leave"), self.on_back)
        mods = ModsInPlayScreen(self.app, self._mods, is_host=isinstance(self._room, HostRoom))
        ui.button(foot.cut_left(180, 10), Text("Mods in play"), partial(self.app.push, mods))
        self._paint_foot(ui, foot)

    @abstractmethod
    def _mods(self) -> tuple[ListedMod, ...]:
        """Return the mods that the room plays by."""

    @abstractmethod
    def _paint_head(self, ui: Ui, row: Rect) -> None: ...

    @abstractmethod
    def _paint_match(self, ui: Ui, area: Rect) -> None: ...

    @abstractmethod
    def _paint_foot(self, ui: Ui, row: Rect) -> None: ...

    def _show_match(self, session: HostSession | GuestSession) -> None:
        app = self.app
        self.to_lobby()
        with app.loading(Text("Cannonade")) as progress:
            progress(0.4, Text("Raising the castles"))
            self.match_screen = OnlineMatchScreen(app, session, self, self._theme.chosen)
            app.push(self.match_screen)
            app.laid_out()  # Which fits the camera, before a cursor is placed by it.
        session.recorder.note(ONLINE, self._room.seat)
        keep_recording(app, session.recorder)

    def _paint_seats(self, ui: Ui, area: Rect, seats: list[Seat]) -> None:
        ui.heading(area, Text("Seats"))
        with ui.scroll(area, "seats") as column:
            for seat in seats:
                row = column.cut_top(_ROW, _GAP)
                seat_emblem(ui, row.cut_left(34, 8), seat.index)
                ui.label(row.cut_left(80, 4), Text(seat.name), theme.STRONG)
                if len(seats) > 2:
                    self._paint_team(ui, row.cut_right(160, 8), seat, seats)
                if member := next((m for m in self._members if m.seat == seat.index), None):
                    self._paint_member(ui, row, member)
                else:
                    self._paint_empty_seat(ui, row, seat)

    def _paint_team(self, ui: Ui, rect: Rect, seat: Seat, seats: list[Seat]) -> None:
        team = Text("Team {number}", number=seat.team + 1)
        ui.label(rect, team, theme.BODY, theme.FAINT_INK, "centre")

    def _paint_empty_seat(self, ui: Ui, row: Rect, seat: Seat) -> None:
        self._paint_player(ui, row.cut_left(240, 12), seat)
        if seat.player == HUMAN:
            sit = partial(self._room.sit, seat.index)
            ui.button(row.cut_right(120, 8).inset(0, 2), Text("Sit here"), sit, font=theme.BODY)
            ui.label(row, Text("Open for a friend"), theme.ASIDE, theme.FAINT_INK)

    def _paint_player(self, ui: Ui, rect: Rect, seat: Seat) -> None:
        ui.box(rect, theme.WELL, 8)
        name = player_options(self.app.catalog)[seat.player]
        ui.label(rect.inset(12, 0), name, theme.BODY, theme.FAINT_INK, "centre")

    def _paint_member(self, ui: Ui, row: Rect, member: Member) -> None:
        is_own = member.number == self._room.member
        name = row.cut_left(240, 12)
        ui.box(name, theme.faded(theme.BRIGHT_BRASS, 0.75) if is_own else theme.WELL, 8)
        ui.label(name.inset(12, 0), Verbatim(member.name), theme.STRONG, align="centre")
        button = row.cut_right(120, 8).inset(0, 2)
        if is_own:
            stand_up, about = partial(self._room.sit, None), Text("Give up the seat.")
            ui.button(button, Text("Watch"), stand_up, font=theme.BODY, tooltip=about)
        else:
            self._paint_removal(ui, button, member)
        state, colour = _state_of(member)
        if colour == theme.GREEN:
            ui.icon(row.cut_left(18, 6), "tick" if member.number else "crown", colour)
        ui.label(row, state, theme.ASIDE, colour)

    def _paint_removal(self, ui: Ui, rect: Rect, member: Member) -> None:
        """Only a host has a button for it."""

    def _paint_watchers(self, ui: Ui, area: Rect) -> None:
        watchers = [member for member in self._members if member.seat is None]
        if not watchers:
            return
        ui.label(area.cut_top(22, 2), Text("Watching"), theme.SMALL_STRONG, theme.AMBER)
        with ui.scroll(area.cut_top(min(len(watchers), 3) * 32, 8), "watchers") as column:
            for member in watchers:
                row = column.cut_top(30, 2)
                if member.number != self._room.member:
                    self._paint_removal(ui, row.cut_right(110, 8), member)
                ui.label(row, Verbatim(member.name))


def paint_beside(ui: Ui, rect: Rect, text: Text) -> None:
    """Paint a line or two beside the mode's name."""
    lines = min(len(ui.lines(text, rect.width, theme.SMALL)), 3)
    ui.paragraph(rect.centred(rect.width, lines * theme.SMALL.line), text, theme.SMALL, most=3)


def paint_status(ui: Ui, rect: Rect, text: Text | Verbatim, colour: theme.Colour) -> None:
    """Paint a line or two beside the lobby's main button."""
    lines = min(len(ui.lines(text, rect.width, theme.ASIDE)), 2)
    box = rect.centred(rect.width, lines * theme.ASIDE.line)
    ui.paragraph(box, text, theme.ASIDE, colour, "right", most=2)


def _state_of(member: Member) -> tuple[Text, theme.Colour]:
    if not member.number:
        return Text("The host"), theme.GREEN
    if not member.connected:
        return Text("Not connected"), theme.RED
    if not member.loaded:
        return Text("Getting the mods"), theme.AMBER
    return (Text("Ready"), theme.GREEN) if member.ready else (Text("Not ready"), theme.FAINT_INK)
