"""A guest's side of a room: the lobby, the chat, the host's mods and its matches."""

import secrets
import time
from collections import deque
from collections.abc import Callable

from cannonade_core.loading import Content
from cannonade_core.loading.bundle import engine_digest
from cannonade_core.loading.discovery.load_order import engine_version
from cannonade_core.sessions.network import limits
from cannonade_core.sessions.network.guest import file_cache
from cannonade_core.sessions.network.guest.connection import UNREADABLE, HostConnection, Status
from cannonade_core.sessions.network.guest.host_content import HostContent
from cannonade_core.sessions.network.guest.session import GuestSession, match_of
from cannonade_core.sessions.network.wire import messages
from cannonade_core.sessions.network.wire.invite import Invite, NetworkError
from cannonade_core.sessions.network.wire.messages import Lobby, Said, plain_text
from cannonade_core.sim.mechanics.types import SetupError
from cannonade_core.sim.saving import SnapshotError
from cannonade_core.sim.values.text import Text

_CHAT_KEPT = 200
_LONGEST_FOLLOWING = 0.5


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
        self.connection = HostConnection(invite, clock)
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
        self._invite, self._clock, self._watch = invite, clock, watch
        self._name = plain_text(name)[: limits.NAME_LETTERS]
        self._token = file_cache.remembered_token(invite.fingerprint)
        self._instance = secrets.token_hex(8)
        self._backlog: deque[messages.OfMatch] = deque()
        self._told_loaded: int | None = None
        self._answered: Lobby | None = None
        self._has_played = False

    @property
    def status(self) -> Status:
        return self.connection.status

    @property
    def round_trip(self) -> float | None:
        """Seconds to the host and back. None while the link is cut."""
        return self.connection.round_trip

    @property
    def seat(self) -> int | None:
        """This guest's seat, if it has one."""
        members = self.lobby.members if self.lobby else ()
        return next((member.seat for member in members if member.number == self.member), None)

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
        self.connection.send(message)

    def pump(self) -> None:
        """Connect, take the host's messages, and follow its match. It never waits for the host."""
        if self.status == "ended":
            return
        try:
            if self.connection.connect():
                self._greet()
            for message in self.connection.receive():
                self._take(message)
            self._load()
            self._follow()
        except NetworkError as error:
            self._end(error.text)

    def close(self) -> None:
        """Leave the room, and give up the seat."""
        self.send(messages.Leave())
        self._end(self.reason or Text("You have left"))

    def _greet(self) -> None:
        self._told_loaded = None
        self.files.start_again()
        hello = messages.Hello(
            release=engine_version(),
            engine=engine_digest(),
            secret=self._invite.secret.hex(),
            name=self._name,
            watch=self._watch or (self.lobby is not None and self.seat is None),
            token=self._token,
            instance=self._instance,
        )
        self.send(hello)

    def _take(self, message: messages.FromHost) -> None:
        match message:
            case messages.Welcome():
                self.member, self._token = message.member, message.token
                self._backlog.clear()
                file_cache.remember_invite(self._invite)
                if not self._watch:
                    file_cache.remember_token(self._invite.fingerprint, message.token)
            case messages.Farewell():
                self._follow()
                raise NetworkError(_farewell(message, self._watch))
            case Lobby():
                self.lobby, self._has_played = message, self._has_played or message.playing
            case Said():
                self.chat.append(message)
            case messages.Ping():
                pass  # The connection has timed it.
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
                self.connection.forget_pings()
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
            raise NetworkError(UNREADABLE) from None
        if self.session is not None and self.session.game == state.game:
            self.session.take_state(match, contents, state.done)
            return True
        if self.session is not None:
            self.session.close()
        # The lobby's word that this match is on may come a frame later.
        self._has_played = self.lobby is not None and self.lobby.playing
        self.session = GuestSession(self, state.game, match, contents, self._clock)
        return True

    def _end(self, reason: Text) -> None:
        self.reason = reason
        self.connection.close()
        if self.session is not None:
            self.session.close()


def _farewell(message: messages.Farewell, is_watcher: bool) -> Text:
    if message.reason == "version" and message.release == engine_version():
        return Text("The host has another build of Cannonade {release}", release=message.release)
    if message.reason == "full" and is_watcher:
        return Text("The room is full. It holds {n} people.", n=limits.MOST_MEMBERS)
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
