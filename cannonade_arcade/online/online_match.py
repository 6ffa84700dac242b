"""The screen of an online match: an ordinary game's, with names, the chat and the link's state."""

from collections.abc import Mapping
from typing import Protocol

from cannonade_arcade.app import App
from cannonade_arcade.input.bindings import meaning
from cannonade_arcade.input.presses import Press
from cannonade_arcade.match.match_screen import MatchScreen
from cannonade_arcade.match.panels.end import ExitButton
from cannonade_arcade.match.panels.game_panels import GamePanels
from cannonade_arcade.online.chat import FIELD_HEIGHT, Chat
from cannonade_arcade.ui import Rect, Ui, theme
from cannonade_core.api import Text
from cannonade_core.frontend import Session

_CHAT_WIDTH, _CHAT_HEIGHT, _OVER_THE_PROMPTS = 270, 300, 86


class Room(Protocol):
    """What a match's screen needs of the lobby under it."""

    chat: Chat

    @property
    def names(self) -> Mapping[int, str]:
        """The name of the member in each seat."""

    def why_stopped(self) -> Text | None:
        """Return why the match stands still for this player, if it does."""

    def leave_button(self) -> ExitButton:
        """Return the button that leaves a running match."""

    def rematch(self) -> None:
        """Ask for another match."""

    def to_lobby(self) -> None:
        """Close the match's screen."""


class OnlineMatchScreen(MatchScreen):
    """It lies over its lobby, which keeps the room going and hands on the host's saves."""

    def __init__(self, app: App, session: Session, room: Room, theme: str | None) -> None:
        self._room = room
        self._names: dict[int, str] = {}
        super().__init__(app, session, _OnlinePanels(room), theme=theme)

    @property
    def names(self) -> Mapping[int, str]:
        # The result keeps the names of those who have left since.
        if not (self._names and self.match.result):
            self._names = {**self._room.names}
        return self._names

    def on_catalog(self) -> None:
        """The lobby has offered it to the room."""

    def on_focus_lost(self) -> None:
        """The menu that frees the mouse would hold a host's match for everybody."""
        if not self.session.can_pause:
            super().on_focus_lost()


class _OnlinePanels(GamePanels):
    def __init__(self, room: Room) -> None:
        super().__init__()
        self._room = room
        self._field: object = None

    def next_buttons(self) -> list[ExitButton]:
        about = Text("On a new map, once everybody is ready.")
        return [ExitButton(Text("Rematch"), self._room.rematch, about)]

    def leave_button(self, screen: MatchScreen) -> ExitButton:
        room = self._room
        return (
            ExitButton(Text("Lobby"), room.to_lobby) if screen.match.result else room.leave_button()
        )

    def allows_speed_keys(self, screen: MatchScreen) -> bool:
        """A host who is out must not hurry those who still play."""
        return screen.watching and all(screen.match.seats[s].out for s in screen.names)

    def on_press(self, screen: MatchScreen, press: Press) -> bool:
        if press.name == "enter" and (press.shift or not _plays_with_enter(screen)):
            screen.focus.key = self._field
            return True
        return super().on_press(screen, press)

    def compose(self, screen: MatchScreen, ui: Ui) -> None:
        super().compose(screen, ui)
        if why := self._room.why_stopped():
            rect = ui.area.centred(min(ui.measure(why, theme.HEADING) + 70, 1000), 58)
            ui.plaque(rect := rect.moved(0, -110), theme.OAK)
            ui.label(rect.inset(20, 0), why, theme.HEADING, theme.CREAM, "centre")
        foot = ui.area.bottom - _OVER_THE_PROMPTS
        area = Rect(10, foot - _CHAT_HEIGHT, _CHAT_WIDTH, _CHAT_HEIGHT)
        field, chat = area.cut_bottom(FIELD_HEIGHT, 3), self._room.chat
        self._field = Text("Chat"), 1
        if typing := screen.focus.key == self._field:
            chat.compose_field(ui, field, Text("Enter sends, Esc closes"))
        elif not screen.covered:
            hint = Text("Shift+Enter: chat" if _plays_with_enter(screen) else "Enter: chat")
            slip = field.cut_bottom(24).cut_left(ui.measure(hint, theme.SMALL) + 20)
            ui.box(slip, theme.faded(theme.DARK_OAK, 0.55), 7)
            ui.label(slip, hint, theme.SMALL, theme.CREAM, "centre")
        chat.compose_recent(ui, area, typing=typing)


def _plays_with_enter(screen: MatchScreen) -> bool:
    kind, _ = meaning(screen.app.bindings, "enter") or ("", "")
    return any(person.device.kind == kind for person in screen.people.all)
