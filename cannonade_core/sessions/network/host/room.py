"""A host's room: its members, the lobby, the chat, and the matches that it starts."""

import time
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from itertools import count

from cannonade_core.loading import Content
from cannonade_core.sessions.network import limits
from cannonade_core.sessions.network.host.gate import Gate, turn_away
from cannonade_core.sessions.network.host.session import HostSession
from cannonade_core.sessions.network.host.shared_content import SharedContent, parts_of
from cannonade_core.sessions.network.host.visitor import Visitor
from cannonade_core.sessions.network.wire import messages
from cannonade_core.sessions.network.wire.doors import Door
from cannonade_core.sessions.network.wire.invite import Invite
from cannonade_core.sessions.network.wire.link import Link
from cannonade_core.sessions.network.wire.messages import Hello, Lobby, Member, Said, plain_text
from cannonade_core.sessions.recordings.recording import Recording
from cannonade_core.sessions.recordings.resuming import with_overrides
from cannonade_core.sim.match import Match
from cannonade_core.sim.mechanics.types import HUMAN, Setup
from cannonade_core.sim.setup import mode_of, seats_of
from cannonade_core.sim.values.problem import Problem
from cannonade_core.sim.values.text import Text

_CHAT_KEPT = 200
_CODE_HELD_BACK = Problem(
    "warning",
    "code-differs",
    "a mod's Python has changed, which guests are never sent, so the match goes on without it",
    "give them the new version, and start another match",
)


class HostRoom:
    """Call `pump` once a frame, in the lobby and in a match alike, and `close` at the end.

    In `setup`, a seat whose player is "human" is for a member. With a `name`, the host takes the
    first such seat; without, it is a server that only watches. Raises `SetupError`.
    """

    member = 0
    """The host's number among the lobby's members."""

    def __init__(
        self,
        door: Door,
        content: Content,
        setup: Setup,
        name: str | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.session: HostSession | None = None
        """The running or the last match."""
        self.chat: deque[Said] = deque(maxlen=_CHAT_KEPT)
        self.shared = SharedContent(0, content, None)
        """What guests are sent."""
        self.seat: int | None = None
        self._name = plain_text(name or "")[: limits.NAME_LETTERS]
        self._gate, self.clock = Gate(door), clock
        self.visitors: list[Visitor] = []
        self._numbers, self._games = count(1), count(1)
        self._announced: Lobby | None = None
        self._held_back: Content | None = None
        self._displaced: list[HostRoom | Visitor] = []
        self.set_up(setup)
        if name is not None:
            self.seat = self._free_seat()

    @property
    def invite(self) -> Invite:
        """What to give a friend. It changes when a guest is removed."""
        return self._gate.invite

    @property
    def content(self) -> Content:
        """What the room plays by."""
        return self.shared.content

    @property
    def lobby(self) -> Lobby:
        """The set-up and the members, as every guest sees them."""
        own = Member(number=self.member, name=self._name, seat=self.seat, ready=True, loaded=True)
        others = (visitor.as_member(self.shared.number) for visitor in self.visitors)
        return Lobby(setup=self._setup, members=(own, *others), playing=self._is_playing)

    def set_up(self, setup: Setup) -> None:
        """Change the next match. Raises `SetupError`.

        Whoever loses their seat gets a free one, now or at a later change.
        """
        catalog = self.content.catalog
        seats = seats_of(catalog, mode_of(catalog, setup), setup)
        self._setup = replace(setup, players=tuple(seat.player for seat in seats))
        people = [seat.index for seat in seats if seat.player == HUMAN]
        members: list[HostRoom | Visitor] = [self, *self.visitors]
        waiting = [m for m in self._displaced if m.seat is None]
        unseated = [m for m in members if m in waiting or m.seat not in (None, *people)]
        for member in unseated:
            member.seat = None
        for member in unseated:
            member.seat = self._free_seat()
        self._displaced = [member for member in unseated if member.seat is None]
        for visitor in self.visitors:
            visitor.ready = False

    def sit(self, seat: int | None) -> None:
        """Move the host to a free seat, or with None to none."""
        if not self._is_playing and (seat is None or seat in self._free_seats()):
            self.seat = seat

    def say(self, words: str) -> None:
        """Add a line of the host's to the chat."""
        self._spread(self._name, plain_text(words)[: limits.CHAT_LETTERS])

    def remove(self, member: int) -> None:
        """Send a guest away. The invite changes, so that they cannot come back with the old one."""
        for visitor in [v for v in self.visitors if v.number == member]:
            if visitor.link is not None:
                turn_away(visitor.link, "removed")
            self._gate.change_secret()
            self._forget(visitor)

    def offer(self, content: Content) -> None:
        """Take a reload of the host's mods, and hand it on. Values of `--set` stay."""
        content = with_overrides(content, self.content.overrides)
        shared, session = SharedContent(self.shared.number + 1, content, self.shared), self.session
        self._held_back = None
        if session is not None and self._is_playing:
            is_followed = any(visitor.following for visitor in self.visitors)
            if shared.code != self.shared.code and is_followed and not session.match.held:
                self._held_back = content
                session.report(_CODE_HELD_BACK)
                return
            if shared.same_as(self.shared) and not session.problems:
                return
        self.shared = shared
        for visitor in self.visitors:
            visitor.send(shared.list)
            visitor.sent_files.clear()
        if session is not None and self._is_playing:
            session.take(shared)

    def why_not_start(
        self, *, need_marks: bool = True, need_every_seat: bool = True
    ) -> Text | None:
        """Return what the next match waits for, or None. A server needs no ready marks."""
        if need_every_seat and self._free_seats():
            return Text("Waiting for every seat to be taken")
        for visitor in (v for v in self.visitors if v.seat is not None):
            if visitor.loaded != self.shared.number:
                return Text("Waiting for {name} to get the mods", name=visitor.name)
            if need_marks and not visitor.ready:
                return Text("Waiting for {name} to be ready", name=visitor.name)
        return None

    def start(
        self, match: Match | None = None, earlier: Recording | None = None, timescale: float = 1.0
    ) -> HostSession:
        """Start a match of the set-up, or go on with a resumed one. Raises `SetupError`.

        A person's seat that nobody has taken gets a bot, until somebody joins.
        """
        match = match or Match(self.content.catalog, self._setup)
        self.end_match()
        self.session = HostSession(self, match, next(self._games), earlier, timescale)
        for visitor in self.visitors:
            visitor.ready = False
            visitor.messages.rate = limits.GUEST_MESSAGES_A_SECOND * max(1.0, timescale)
        return self.session

    def end_match(self) -> None:
        """Go back to the lobby."""
        if self.session is not None:
            self.session.close()
        self.session = None

    def pump(self) -> None:
        """Let guests in, take their messages, and send what is due. It never waits."""
        now = self.clock()
        if self._held_back is not None and not self._is_playing:
            self.offer(self._held_back)
        for link, hello in self._gate.admitted(now, {v.token for v in self.visitors}):
            self._welcome(link, hello, now)
        for visitor in list(self.visitors):
            self._listen_to(visitor, now)
        if self.session is not None:
            self.session.keep_guests_up()
        if (lobby := self.lobby) != self._announced:
            self._announced, line = lobby, lobby.line()
            for visitor in self.visitors:
                visitor.send(line)
        for visitor in self.visitors:
            if visitor.link is not None:
                visitor.link.flush()

    def close(self) -> None:
        """End the match, tell every guest, and stop listening."""
        self.end_match()
        self._gate.close()
        for visitor in self.visitors:
            if visitor.link is not None:
                turn_away(visitor.link, "closed")
        self.visitors.clear()

    @property
    def _is_playing(self) -> bool:
        return self.session is not None and self.session.is_running

    def _free_seats(self) -> list[int]:
        taken = {self.seat, *(visitor.seat for visitor in self.visitors)}
        return [n for n, p in enumerate(self._setup.players) if p == HUMAN and n not in taken]

    def _free_seat(self) -> int | None:
        return next(iter(self._free_seats()), None)

    def _welcome(self, link: Link, hello: Hello, now: float) -> None:
        visitor = next((v for v in self.visitors if self._is_back(v, hello)), None)
        if visitor is None:
            seat = None if hello.watch else self._free_seat()
            is_full = len(self.visitors) + 1 >= limits.MOST_MEMBERS
            if is_full or (seat is None and not hello.watch):
                turn_away(link, "full")
                return
            number = next(self._numbers)
            visitor = Visitor(number, self._distinct(hello.name, number), hello.instance, seat=seat)
            self.visitors.append(visitor)
        elif visitor.link is not None:
            visitor.link.close()
        visitor.link, visitor.heard_at, visitor.instance = link, now, hello.instance
        visitor.loaded, visitor.following, visitor.sent_files = None, False, set()
        visitor.orders.clear()
        visitor.send(messages.Welcome(member=visitor.number, token=visitor.token))
        for shared in self._contents():
            visitor.send(shared.list)
        self._announced = None

    def _is_back(self, visitor: Visitor, hello: Hello) -> bool:
        """The same game may come back before its old link is missed; another only after that."""
        if hello.token == visitor.token and hello.instance == visitor.instance:
            return True
        return hello.token == visitor.token and visitor.link is None and not hello.watch

    def _distinct(self, name: str, number: int) -> str:
        """Two members with one name could pass for each other in the chat."""
        if name and name not in (self._name, *(visitor.name for visitor in self.visitors)):
            return name
        return f"{name[: limits.NAME_LETTERS - 8]} #{number}".strip()[: limits.NAME_LETTERS]

    def _contents(self) -> list[SharedContent]:
        """The present content, after the earlier ones that the match still needs."""
        earlier = self.session.lineage if self.session else []
        return [*(shared for shared in earlier if shared is not self.shared), self.shared]

    def _listen_to(self, visitor: Visitor, now: float) -> None:
        link = visitor.link
        if link is not None:
            lines = link.receive(visitor.messages.allowance(now))
            visitor.messages.take(now, len(lines))
            visitor.heard_at = now if lines else visitor.heard_at
            for line in lines:
                try:
                    message = messages.from_guest(line)
                except ValueError:
                    link.close("garbled")
                    break
                self._take(visitor, message, now)
            if link.ended or now - visitor.heard_at > limits.SILENT_SECONDS:
                link.close()
                visitor.link = visitor.cursor = visitor.loaded = None
                visitor.following = False
        if visitor.link is None and (visitor.seat is None or self.session is None):
            self._forget(visitor)

    def _take(self, visitor: Visitor, message: messages.FromGuest, now: float) -> None:
        match message:
            case messages.Say(words=words) if visitor.chats.take(now):
                self._spread(visitor.name, words)
            case messages.Sit(seat=seat) if not self._is_playing:
                if seat is None or seat in self._free_seats():
                    visitor.seat, visitor.ready = seat, False
            case messages.Ready(ready=ready):
                visitor.ready = ready
            case messages.Want(digests=digests):
                self._send_files(visitor, digests)
            case messages.Loaded(content=number):
                visitor.loaded = number
            case messages.Ping():
                visitor.send(message)
            case messages.Leave() if visitor.link is not None:
                visitor.link.close()
                visitor.seat = None
            case messages.Order() | messages.Point() | messages.OutOfStep() if self.session:
                self.session.hear(visitor, message)

    def _send_files(self, visitor: Visitor, digests: tuple[str, ...]) -> None:
        recent = [*self._contents(), *(self.session.recent if self.session else ())]
        for digest in digests:
            data = next((shared.files[digest] for shared in recent if digest in shared.files), None)
            if data is not None and visitor.link is not None and digest not in visitor.sent_files:
                visitor.sent_files.add(digest)
                visitor.link.send_bulk(parts_of(digest, data))

    def _spread(self, name: str, words: str) -> None:
        if words:
            self.chat.append(Said(name=name, words=words))
            for visitor in self.visitors:
                visitor.send(self.chat[-1])

    def _forget(self, visitor: Visitor) -> None:
        if visitor in self.visitors:
            self.visitors.remove(visitor)
