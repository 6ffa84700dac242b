"""The host's lobby: the invite, the choice of the next match, and its start."""

from dataclasses import replace
from functools import partial

from cannonade_arcade.app import App
from cannonade_arcade.match.panels.end import ExitButton
from cannonade_arcade.match_setup import map_choices, match_terms
from cannonade_arcade.match_setup.map_choices import MapChoices
from cannonade_arcade.match_setup.match_terms import MatchTerms
from cannonade_arcade.match_setup.seat_choices import player_options
from cannonade_arcade.online.lobby import CHAT_WIDTH, LobbyScreen, paint_beside, paint_status
from cannonade_arcade.online.room_screen import InviteRow, RoomScreen, paint_removal
from cannonade_arcade.screens.dialog import Dialog
from cannonade_arcade.screens.modes import listed_modes
from cannonade_arcade.screens.mods import ModsScreen
from cannonade_arcade.seeds import fresh_seed
from cannonade_arcade.ui import Rect, Ui, Verbatim, theme
from cannonade_core.api import HUMAN, Catalog, Match, ModeDef, Seat, Setup, SetupError, Text
from cannonade_core.frontend import (
    HostRoom,
    ListedMod,
    Listener,
    Member,
    Resumed,
    mode_of,
    seats_of,
)


class HostLobby(LobbyScreen):
    """Opens a room. With `resumed`, its first match is that one. Raises `SetupError`."""

    _room: HostRoom
    _players: dict[int, str]
    _teams: tuple[int, ...]

    def __init__(
        self, app: App, listener: Listener, name: str, resumed: Resumed | None = None
    ) -> None:
        content = resumed.content if resumed else app.content
        if resumed:
            players = tuple(seat.player for seat in resumed.match.seats)
            setup = replace(resumed.match.setup, players=players)
        else:
            setup = _first_setup(content.catalog)
        super().__init__(app, HostRoom(listener, content, setup, name))
        self._resumed, self._is_own = resumed, content.mods == app.content.mods
        self._choose_mode(setup.mode)
        self._players, self._teams = dict(enumerate(setup.players)), setup.teams
        self._asked = setup
        self._mistake: str | None = None
        self._starts_when_ready, self._invite = False, InviteRow(app, self._room)

    @property
    def room(self) -> HostRoom:
        return self._room

    def update(self, seconds: float) -> None:
        self.app.mods.borrow(None if self._is_own else self._room.content.catalog)
        if not (self.match_screen or self._resumed):
            self._follow_choices()
        super().update(seconds)
        if self._starts_when_ready and not self.covered and self._why_not_start() is None:
            self._start()

    def leave_button(self) -> ExitButton:
        screen = RoomScreen(self.app, self._room, self.to_lobby)
        return ExitButton(Text("Your room…"), partial(self.app.push, screen))

    def rematch(self) -> None:
        self.to_lobby()
        self._starts_when_ready = True

    def to_lobby(self) -> None:
        had_match = self.match_screen is not None
        super().to_lobby()
        if had_match:
            self._room.end_match()

    def on_back(self) -> None:
        if len(self._members) < 2:
            self.app.to_menu()
            return
        question, answers = Text("Your guests are sent home."), {Text("Close"): self.app.to_menu}
        self.app.push(Dialog(self.app, Text("Close the room?"), question, answers))

    def on_catalog(self) -> None:
        if self._is_own:
            self._room.offer(self.app.content)

    def _mods(self) -> tuple[ListedMod, ...]:
        return self._room.shared.list.mods

    def _choose_mode(self, mode: str) -> None:
        self._mode, self._maps, self._terms = mode, MapChoices(self.app), MatchTerms("0")
        self._players, self._teams = {}, ()

    def _follow_choices(self) -> None:
        """Tell the room of a change, which takes the guests' ready marks off."""
        catalog = self.app.catalog
        if self._mode not in catalog.of(ModeDef):
            self._choose_mode(_first_setup(catalog).mode)
        mode, known = catalog.get(ModeDef, self._mode), player_options(catalog)
        chosen = (self._players.get(seat, HUMAN) for seat in range(len(mode.seats)))
        players = tuple(player if player in known else HUMAN for player in chosen)
        teams = self._teams if len(self._teams) == len(players) else ()
        setup = replace(self._terms.setup(mode, players, self._maps.in_play(mode)), teams=teams)
        if setup != self._asked:
            self._asked, self._mistake, self._starts_when_ready = setup, None, False
            try:
                self._room.set_up(setup)
            except SetupError as error:
                self._mistake = str(error)

    def _why_not_start(self) -> Text | Verbatim | None:
        if self._mistake:
            return Verbatim(self._mistake)
        return self._room.why_not_start(need_every_seat=False)

    def _start(self) -> None:
        room, resumed, self._starts_when_ready = self._room, self._resumed, False
        try:
            if resumed and room.content is not resumed.content:
                resumed.match.swap(room.content.catalog)
            if resumed:
                session = room.start(resumed.match, resumed.earlier)
            else:
                setup = replace(room.lobby.setup, seed=fresh_seed())
                session = room.start(Match(room.content.catalog, setup))
        except SetupError as error:
            self.app.notifications.say_error(Text("The match cannot start"), error)
            return
        self._resumed = None
        self._show_match(session)

    def _paint_head(self, ui: Ui, row: Rect) -> None:
        self._invite.compose(ui, row)

    def _paint_match(self, ui: Ui, area: Rect) -> None:
        catalog = self.app.catalog
        mode = catalog.of(ModeDef).get(self._mode)
        if mode is None:
            return
        row = area.cut_top(46, 10)
        if self._resumed:
            ui.label(row.cut_left(300, 16), Text(mode.name), theme.HEADING)
            about = Text("The match goes on from its recording. Take your seats again.")
            paint_beside(ui, row, about)
            self._paint_seats(ui, area, self._resumed.match.seats)
            return
        modes = {each.id: Text(each.name) for each in (*listed_modes(catalog), mode)}
        choice = row.cut_left(300, 16)
        ui.choice(choice, Text("Mode"), modes, mode.id, self._choose_mode, labelled=False)
        paint_beside(ui, row, Text(mode.description))
        terms = area.cut_bottom(match_terms.HEIGHT, 6)
        looks = terms.cut_right(match_terms.THEME_WIDTH, 10)
        self._terms.compose(ui, terms, mode, self._maps.in_play(mode))
        self._theme.compose(ui, looks, catalog)
        if self._maps.offered(mode):
            self._maps.compose(ui, area.cut_bottom(map_choices.HEIGHT, 6), mode)
        setup = replace(self._room.lobby.setup, map=None, rules={})
        if setup.mode == mode.id and not self._is_stale(setup):
            self._paint_seats(ui, area, seats_of(catalog, mode_of(catalog, setup), setup))

    def _is_stale(self, setup: Setup) -> bool:
        """Whether a save has just taken away a seat or a bot that the room's set-up names."""
        catalog = self.app.catalog
        is_whole = len(setup.players) == len(catalog.get(ModeDef, setup.mode).seats)
        return not (is_whole and {*setup.players} <= player_options(catalog).keys())

    def _paint_player(self, ui: Ui, rect: Rect, seat: Seat) -> None:
        if self._resumed:
            super()._paint_player(ui, rect, seat)
            return
        label, options = (
            Text("{seat} player", seat=Text(seat.name)),
            player_options(self.app.catalog),
        )
        change = partial(self._players.__setitem__, seat.index)
        ui.choice(rect, label, options, seat.player, change, labelled=False)

    def _paint_team(self, ui: Ui, rect: Rect, seat: Seat, seats: list[Seat]) -> None:
        if self._resumed:
            super()._paint_team(ui, rect, seat, seats)
            return
        is_chosen = len(self._teams) == len(seats)
        teams = self._teams if is_chosen else tuple(each.team + 1 for each in seats)

        def change(team: int) -> None:
            self._teams = (*teams[: seat.index], team, *teams[seat.index + 1 :])

        names = {n: Text("Team {number}", number=n) for n in range(1, len(seats) + 1)}
        label = Text("{seat} team", seat=Text(seat.name))
        ui.choice(rect, label, names, teams[seat.index], change, labelled=False)

    def _paint_removal(self, ui: Ui, rect: Rect, member: Member) -> None:
        paint_removal(ui, rect, self._room, member)

    def _paint_foot(self, ui: Ui, row: Rect) -> None:
        if self._is_own:
            change, about = lambda: self.app.push(ModsScreen(self.app)), Text("Mods and settings.")
            ui.button(row.cut_left(180, 14), Text("Change mods"), change, tooltip=about)
        why, start = self._why_not_start(), row.cut_right(CHAT_WIDTH, 14)
        ui.button(
            start, Text("Start"), self._start, style="primary", font=theme.HEADING, enabled=not why
        )
        if why is None and self._room.why_not_start():
            why = Text("An open seat gets a bot until somebody joins.")
        if why:
            paint_status(ui, row, why, theme.RED if self._mistake else theme.FAINT_INK)


def _first_setup(catalog: Catalog) -> Setup:
    """The first mode in which two can play, with every seat open. Raises `SetupError`."""
    modes = sorted(listed_modes(catalog), key=lambda mode: len(mode.seats) < 2)
    if not modes:
        raise SetupError("no mode could be loaded")
    return Setup(modes[0].id, players=(HUMAN,) * len(modes[0].seats))
