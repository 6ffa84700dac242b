"""A room's chat, with the news of who comes and goes among its lines."""

from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial

from cannonade_arcade.app import App
from cannonade_arcade.pictures import seat_emblem
from cannonade_arcade.ui import Rect, Ui, Verbatim, theme
from cannonade_core.api import HUMAN, Match, Text
from cannonade_core.frontend import GuestRoom, HostRoom, Member, Said, network_limits

FIELD_HEIGHT = 40

_KEPT, _SECONDS_OVER_THE_BOARD, _MOST_OVER_THE_BOARD = 100, 12.0, 5
_NEWS, _EMBLEM = theme.Font(16, "MediumItalic"), 22
_KEY = "chat"


@dataclass
class _Line:
    """What a member said, or without a name a piece of news."""

    words: Text | Verbatim
    name: str | None = None
    seat: int | None = None
    time: float = 0.0


class Chat:
    """The lines so far, and the one that is being typed. Call `update` once a frame."""

    def __init__(self, app: App, room: HostRoom | GuestRoom) -> None:
        self._app, self._room = app, room
        self._lines: deque[_Line] = deque(maxlen=_KEPT)
        self._typed, self._now = "", 0.0
        self._last_said: Said | None = None
        self._members = self._present()
        self._players: list[str] = []
        self._has_grown = False

    def update(self, seconds: float, match: Match | None) -> None:
        """Take what has been said, and what has changed in the room and in its running match."""
        self._now += seconds
        before, self._members = self._members, self._present()
        for news in (*_comings_and_goings(before, self._members), *self._stand_ins(match)):
            self.tell(news)
        said = list(self._room.chat)
        first = next((n + 1 for n, each in enumerate(said) if each is self._last_said), 0)
        for self._last_said in said[first:]:
            name, words = self._last_said.name, self._last_said.words
            seat = next((m.seat for m in self._members.values() if m.name == name), None)
            self._add(_Line(Verbatim(words), name, seat))
        if said[first:]:
            self._app.audio.play("ui_hover")

    def tell(self, news: Text) -> None:
        """Add a piece of news, which only this player sees."""
        self._add(_Line(news))

    def compose(self, ui: Ui, area: Rect) -> None:
        """Paint every line, the newest last, over the field."""
        self.compose_field(ui, area.cut_bottom(FIELD_HEIGHT, 6), Text("Say something"))
        ui.box(area, theme.WELL, 8)
        with ui.scroll(area.inset(10), _KEY, readable=True) as column:
            for line in self._lines:
                _paint_line(ui, column, line, dark=False)
        if self._has_grown:
            self._has_grown, scroll = False, ui.focus.scrolls[_KEY]
            scroll.move(scroll.length)

    def compose_recent(self, ui: Ui, area: Rect, *, typing: bool) -> None:
        """Paint the last lines upward from the foot of an area. Old ones show only while typing."""
        for line in list(self._lines)[: -_MOST_OVER_THE_BOARD - 1 : -1]:
            if not typing and self._now - line.time > _SECONDS_OVER_THE_BOARD:
                return
            height = _height_of(ui, area.width - 20, line)
            if height + 8 > area.height:
                return
            slip = area.cut_bottom(height + 4, 3)
            ui.box(slip, theme.faded(theme.DARK_OAK, 0.78), 7)
            _paint_line(ui, slip.inset(10, 4), line, dark=True)

    def compose_field(self, ui: Ui, rect: Rect, placeholder: Text) -> None:
        """Paint the field in which a line is typed. Enter sends it."""
        ui.field(
            rect,
            Text("Chat"),
            self._typed,
            partial(setattr, self, "_typed"),
            submit=self._send,
            placeholder=placeholder,
            pattern=f".{{0,{network_limits.CHAT_LETTERS}}}",
            labelled=False,
        )

    def _send(self) -> None:
        words, self._typed = self._typed.strip(), ""
        if words:
            self._room.say(words)

    def _add(self, line: _Line) -> None:
        line.time, self._has_grown = self._now, True
        self._lines.append(line)

    def _present(self) -> dict[int, Member]:
        lobby = self._room.lobby
        return {member.number: member for member in lobby.members} if lobby else {}

    def _stand_ins(self, match: Match | None) -> Iterator[Text]:
        before, self._players = self._players, [s.player for s in match.seats] if match else []
        if match and len(before) == len(self._players):
            for seat, was in zip(match.seats, before, strict=True):
                if was == HUMAN != seat.player:
                    yield Text("A bot stands in for {seat}.", seat=Text(seat.name))
                elif was != HUMAN == seat.player:
                    yield Text("The bot gives {seat} back.", seat=Text(seat.name))


def _comings_and_goings(before: Mapping[int, Member], now: Mapping[int, Member]) -> Iterator[Text]:
    for number, member in now.items():
        if number not in before:
            yield Text("{name} has joined.", name=member.name)
        elif member.connected and not before[number].connected:
            yield Text("{name} is back.", name=member.name)
        elif before[number].connected and not member.connected:
            yield Text("{name} has lost the connection.", name=member.name)
    for number in sorted(before.keys() - now.keys()):
        yield Text("{name} has left.", name=before[number].name)


def _height_of(ui: Ui, width: float, line: _Line) -> float:
    if line.name is None:
        return len(ui.lines(line.words, width, _NEWS)) * _NEWS.line + 4
    return (1 + len(ui.lines(line.words, width - _EMBLEM, theme.SMALL))) * theme.SMALL.line + 4


def _paint_line(ui: Ui, column: Rect, line: _Line, *, dark: bool) -> None:
    """A name has a line and a type of its own, so that nobody's words can pass for another's."""
    if line.name is None:
        colour = theme.ON_OAK["warning"] if dark else theme.FAINT_INK
        ui.paragraph(column, line.words, _NEWS, colour, gap=4)
        return
    rect = column.cut_top(_height_of(ui, column.width, line))
    mark = rect.cut_left(_EMBLEM).cut_top(theme.SMALL.line).cut_left(17)
    if line.seat is not None:
        seat_emblem(ui, mark, line.seat)
    head = rect.cut_top(theme.SMALL.line)
    ui.label(head, Verbatim(line.name), theme.SMALL_STRONG, theme.BRASS if dark else theme.AMBER)
    ui.paragraph(rect, line.words, theme.SMALL, theme.CREAM if dark else theme.INK)
