"""A guest's side of a room: joining, the lobby and the chat, and coming back after a cut."""

import secrets
import socket
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from typing import Literal

from cannonade_core.loading import Content
from cannonade_core.loading.bundle import engine_digest
from cannonade_core.loading.discovery.load_order import engine_version
from cannonade_core.sessions.network import limits
from cannonade_core.sessions.network.guest import file_cache
from cannonade_core.sessions.network.guest.host_content import HostContent
from cannonade_core.sessions.network.guest.session import GuestSession, match_of
from cannonade_core.sessions.network.wire import messages
from cannonade_core.sessions.network.wire.doors import dial
from cannonade_core.sessions.network.wire.invite import Invite, NetworkError
from cannonade_core.sessions.network.wire.link import Link
from cannonade_core.sessions.network.wire.messages import Lobby, Said, plain_text
from cannonade_core.sessions.network.wire.tls import guest_context
from cannonade_core.sim.mechanics.types import SetupError
from cannonade_core.sim.saving import SnapshotError
from cannonade_core.sim.values.text import Text

_PING_SECONDS, _RETRY_SECONDS = 0.5, 0.25
_CHAT_KEPT = 200
_MESSAGES_A_FRAME = 500
_LONGEST_FOLLOWING = 0.5
_UNREADABLE = Text("The host sent something that this game cannot read")


class GuestRoom:
    """Call `pump` once a frame, in the lobby and in a match alike, and `close` at the end.

    Nothing raises: once `status` is "ended", `reason` says why. `local` is the player's own
    content, of which only the code is used.
    """

    def __init__(
        self,
        invite: Invite,
        local: Content,
        name: str,
        *,
        watch: bool = False,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.status: Literal["joining", "joined", "rejoining", "ended"] = "joining"
        self.reason: Text | None = None
        self.lobby: Lobby | None = None
        self.member: int | None = None
        """This guest's number among the lobby's members."""
        self.chat: deque[Said] = deque(maxlen=_CHAT_KEPT)
        self.files = HostContent(local)
        self.content: Content | None = None
        """The host's content, once it is loaded."""
        self.session: GuestSession | None = None
        """The running or the last match. A rematch puts another here."""
        self.link: Link | None = None
        self._invite, self._clock, self._watch = invite, clock, watch
        self._name = plain_text(name)[: limits.NAME_LETTERS]
        self._token, self._instance = (
            file_cache.remembered_token(invite.fingerprint),
            secrets.token_hex(8),
        )
        self._context = guest_context()
        self._dialling: Future[socket.socket] | None = dial(invite)
        self._heard_at = self._pinged_at = self._dialled_at = self._loaded_at = clock()
        self._give_up_at = self._heard_at + limits.CONNECT_SECONDS + 1
        self._trips: deque[float] = deque(maxlen=8)
        self._backlog: deque[messages.OfMatch] = deque()
        self._told_loaded: int | None = None
        self._answered: Lobby | None = None
        self._has_played = False

    @property
    def seat(self) -> int | None:
        """This guest's seat, if it has one."""
        members = self.lobby.members if self.lobby else ()
        return next((member.seat for member in members if member.number == self.member), None)

    @property
    def round_trip(self) -> float | None:
        """Seconds to the host and back, erring on the long side. None while the link is cut."""
        trips = sorted(self._trips) or [0.1]
        return trips[len(trips) * 2 // 3] if self.status == "joined" else None

    @property
    def is_match_over(self) -> bool:
        """Whether there was a match, and the host has ended it or it is decided."""
        if self.session is None or self.lobby is None:
            return False
        has_stopped = not (self.lobby.playing or self._backlog) and self.status != "rejoining"
        return self.session.confirmed.result is not None or (has_stopped and self._has_played)

    def stay_ready(self) -> None:
        """Set this guest's mark whenever the lobby has it unset, as a bot does."""
        lobby = self.lobby
        if lobby is not None and lobby is not self._answered:
            self._answered = lobby
            if any(member.number == self.member and not member.ready for member in lobby.members):
                self.set_ready(True)

    def say(self, words: str) -> None:
        """Add a line to the chat."""
        self.send(messages.Say(words=plain_text(words)[: limits.CHAT_LETTERS]))

    def sit(self, seat: int | None) -> None:
        """Ask for a free seat in the lobby, or with None to watch."""
        self.send(messages.Sit(seat=seat))

    def set_ready(self, ready: bool) -> None:
        """Set this guest's mark in the lobby."""
        self.send(messages.Ready(ready=ready))

    def send(self, message: messages.Message) -> None:
        """Send a message at once, if there is a link."""
        if self.link is not None:
            self.link.send(message.line())
            self.link.flush()

    def pump(self) -> None:
        """Connect, take the host's messages, and follow its match. It never waits for the host."""
        if self.status == "ended":
            return
        try:
            if self.link is None:
                self._connect(self._clock())
            if self.link is not None:
                self._listen(self.link, self._clock())
            self._load()
            self._follow()
        except NetworkError as error:
            self._end(error.text)

    def close(self) -> None:
        """Leave the room, and give up the seat."""
        self.send(messages.Leave())
        self._end(self.reason or Text("You have left"))

    def _connect(self, now: float) -> None:
        is_first = self.status == "joining"
        if self._dialling is None:
            if now - self._dialled_at >= _RETRY_SECONDS:
                self._dialling, self._dialled_at = dial(self._invite), now
        elif self._dialling.done():
            dialled, self._dialling = self._dialling, None
            if is_first or dialled.exception() is None:
                self._greet(dialled.result(), now)
        if self.link is None and now > self._give_up_at:
            raise NetworkError(self._no_answer() if is_first else Text("The host is gone"))

    def _greet(self, connection: socket.socket, now: float) -> None:
        invite = self._invite
        self.link = Link(connection, self._context, limits.HOST_LINE_BYTES, invite.fingerprint)
        self._heard_at, self._told_loaded = now, None
        self.files.start_again()
        hello = messages.Hello(
            release=engine_version(),
            engine=engine_digest(),
            secret=invite.secret.hex(),
            name=self._name,
            watch=self._watch or (self.lobby is not None and self.seat is None),
            token=self._token,
            instance=self._instance,
        )
        self.send(hello)

    def _listen(self, link: Link, now: float) -> None:
        if self.status == "joined" and now - self._pinged_at >= _PING_SECONDS:
            self._pinged_at = now
            link.send(messages.Ping(sent=now).line())
        for line in link.receive(_MESSAGES_A_FRAME):
            self._heard_at = now
            try:
                message = messages.from_host(line)
            except ValueError:
                raise NetworkError(_UNREADABLE) from None
            self._take(message, now)
        link.flush()
        patience = limits.SILENT_SECONDS if self.status == "joined" else limits.CONNECT_SECONDS
        if link.ended or now - self._heard_at > patience:
            self._lose(link, now)

    def _lose(self, link: Link, now: float) -> None:
        link.close()
        self.link = None
        if link.ended == "impostor":
            raise NetworkError(Text("Another host answers there now. Ask for a new invite."))
        if link.ended == "garbled":
            raise NetworkError(_UNREADABLE)
        if self.status == "joining":
            raise NetworkError(self._no_answer())
        if self.status == "joined":
            self.status, self._give_up_at = "rejoining", now + limits.REJOIN_SECONDS

    def _take(self, message: messages.FromHost, now: float) -> None:
        match message:
            case messages.Welcome():
                self.status, self.member, self._token = "joined", message.member, message.token
                self._pinged_at = float("-inf")
                self._backlog.clear()
                file_cache.remember_invite(self._invite)
                if not self._watch:
                    file_cache.remember_token(self._invite.fingerprint, message.token)
            case messages.Farewell():
                self._follow()
                raise NetworkError(_farewell(message))
            case Lobby():
                self.lobby, self._has_played = message, self._has_played or message.playing
            case Said():
                self.chat.append(message)
            case messages.Ping():
                # An answer that waited while the mods were loading says nothing of the link.
                if message.sent >= self._loaded_at:
                    self._trips.append(max(0.0, min(now - message.sent, 1.0)))
            case messages.FileList():
                for want in self.files.add_list(message):
                    self.send(want)
            case messages.FilePart():
                self.files.add_part(message)
            case _:
                self._backlog.append(message)
                if len(self._backlog) > limits.MOST_WAITING:
                    raise NetworkError(Text("This machine cannot keep up with the host"))

    def _load(self) -> None:
        newest = self.files.newest
        if self.status == "joined" and newest is not None and newest != self._told_loaded:
            # In a match the contents are loaded in the order of its reloads.
            is_due = not any(isinstance(message, messages.Reload) for message in self._backlog)
            if is_due and (content := self.files.content(newest)) is not None:
                self.content, self._told_loaded = content, newest
                self._loaded_at = self._clock()
                self.send(messages.Loaded(content=newest))

    def _follow(self) -> None:
        """However much the host sends, the window gets its frames."""
        until = time.thread_time() + _LONGEST_FOLLOWING
        while self._backlog and time.thread_time() < until and self._play(self._backlog[0]):
            self._backlog.popleft()

    def _play(self, message: messages.OfMatch) -> bool:
        """Give a message to the match. False if it must wait, as for files."""
        session = self.session
        if isinstance(message, messages.State):
            return self._take_state(message)
        if session is None:
            return True
        if isinstance(message, messages.Steps):
            return session.take_steps(message)
        if isinstance(message, messages.Reseat):
            session.reseat(message.seat, message.player)
        elif (content := self.files.content(message.content)) is None:
            return False
        else:
            session.take_content(content)
        return True

    def _take_state(self, state: messages.State) -> bool:
        contents = []
        for number in state.contents:
            if (content := self.files.content(number)) is None:
                return False
            contents.append(content)
        try:
            match = match_of(state, contents)
        except (SetupError, SnapshotError):
            raise NetworkError(_UNREADABLE) from None
        if self.session is not None and self.session.game == state.game:
            self.session.take_state(match, contents[-1], state.done)
            return True
        if self.session is not None:
            self.session.close()
        # The lobby's word that this match is on may come a frame later.
        self._has_played = self.lobby is not None and self.lobby.playing
        self.session = GuestSession(self, state.game, match, contents[-1], self._clock)
        return True

    def _no_answer(self) -> Text:
        return Text("Nobody answers at {address}", address=str(self._invite.address))

    def _end(self, reason: Text) -> None:
        self.status, self.reason = "ended", reason
        if self.link is not None:
            self.link.close()
        if self._dialling is not None:
            self._dialling.add_done_callback(_hang_up)
        self.link = self._dialling = None
        if self.session is not None:
            self.session.close()


def _hang_up(dialled: Future[socket.socket]) -> None:
    if dialled.exception() is None:
        dialled.result().close()


def _farewell(message: messages.Farewell) -> Text:
    if message.reason == "version" and message.release == engine_version():
        return Text("The host has another build of Cannonade {release}", release=message.release)
    return {
        "version": Text(
            "The host has Cannonade {theirs}, and you have {yours}",
            theirs=message.release,
            yours=engine_version(),
        ),
        "invite": Text("That invite is wrong, or no longer good. Ask for a new one."),
        "full": Text("The room is full. You may be able to join as a watcher."),
        "removed": Text("The host has removed you"),
        "closed": Text("The host has closed the room"),
    }[message.reason]
