"""A host's room: its members, the lobby, the chat, and the matches that it starts."""

import time
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from itertools import count

from cannonade_core.loading import Content
from cannonade_core.sessions.network import limits
from cannonade_core.sessions.network.host.admission import Admission, turn_away
from cannonade_core.sessions.network.host.guest import Guest
from cannonade_core.sessions.network.host.lineage import still_needed
from cannonade_core.sessions.network.host.session import HostSession
from cannonade_core.sessions.network.host.shared_content import SharedContent, parts_of
from cannonade_core.sessions.network.wire import messages
from cannonade_core.sessions.network.wire.invite import Invite
from cannonade_core.sessions.network.wire.link import Link
from cannonade_core.sessions.network.wire.messages import Hello, Lobby, Member, Said, plain_text
from cannonade_core.sessions.network.wire.sockets import Listener
from cannonade_core.sessions.recordings.playback import Playback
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
        listener: Listener,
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
        self._opened_with, self._loads = content, count(1)
        self.seat: int | None = None
        self._name = plain_text(name or "")[: limits.NAME_LETTERS]
        self._admission, self.clock = Admission(listener), clock
        self.guests: list[Guest] = []
        self._numbers, self._games = count(1), count(1)
        self._announced: Lobby | None = None
        self._held_back: Content | None = None
        self._displaced: list[HostRoom | Guest] = []
        self.set_up(setup)
        if name is not None:
            self.seat = self._free_seat()

    @property
    def invite(self) -> Invite:
        """What to give a friend. It changes when a guest is removed."""
        return self._admission.invite

    @property
    def content(self) -> Content:
        """What the room plays by."""
        return self.shared.content

    @property
    def lobby(self) -> Lobby:
        """The set-up and the members, as every guest sees them."""
        own = Member(number=self.member, name=self._name, seat=self.seat, ready=True, loaded=True)
        others = (guest.as_member(self.shared.number) for guest in self.guests)
        return Lobby(setup=self._setup, members=(own, *others), playing=self._is_playing)

    def set_up(self, setup: Setup) -> None:
        """Change the next match. Raises `SetupError`.

        Whoever loses their seat gets a free one, now or at a later change.
        """
        catalog = self.content.catalog
        seats = seats_of(catalog, mode_of(catalog, setup), setup)
        self._setup = replace(setup, players=tuple(seat.player for seat in seats))
        people = [seat.index for seat in seats if seat.player == HUMAN]
        members: list[HostRoom | Guest] = [self, *self.guests]
        waiting = [m for m in self._displaced if m.seat is None]
        unseated = [m for m in members if m in waiting or m.seat not in (None, *people)]
        for member in unseated:
            member.seat = None
        for member in unseated:
            member.seat = self._free_seat()
        self._displaced = [member for member in unseated if member.seat is None]
        for guest in self.guests:
            guest.ready = False

    def sit(self, seat: int | None) -> None:
        """Move the host to a free seat, or with None to none."""
        if not self._is_playing and (seat is None or seat in self._free_seats()):
            self.seat = seat

    def say(self, words: str) -> None:
        """Add a line of the host's to the chat."""
        self._add_to_chat(self._name, plain_text(words)[: limits.CHAT_LETTERS])

    def remove(self, member: int) -> None:
        """Send a guest away. The invite changes, so that they cannot come back with the old one."""
        for guest in [g for g in self.guests if g.number == member]:
            if guest.link is not None:
                turn_away(guest.link, "removed")
            self._admission.change_secret()
            self._forget(guest)

    def offer(self, content: Content) -> None:
        """Take a reload of the host's mods, and hand it on. Values of `--set` stay."""
        content = with_overrides(content, self.content.overrides)
        shared, session = SharedContent(next(self._loads), content, self.shared), self.session
        self._held_back = None
        if session is not None and self._is_playing:
            is_followed = any(guest.following for guest in self.guests)
            if shared.code != self.shared.code and is_followed and not session.match.held:
                self._held_back = content
                session.report(_CODE_HELD_BACK)
                return
            if shared.same_as(self.shared) and not session.problems:
                return
        self.shared = shared
        for guest in self.guests:
            guest.send(shared.list)
            guest.sent_files.clear()
        if session is not None and self._is_playing:
            session.take(shared)

    def why_not_start(
        self, *, need_marks: bool = True, need_every_seat: bool = True
    ) -> Text | None:
        """Return what the next match waits for, or None. A server needs no ready marks."""
        if need_every_seat and self._free_seats():
            return Text("Waiting for every seat to be taken")
        for guest in (g for g in self.guests if g.seat is not None):
            if guest.loaded != self.shared.number:
                return Text("Waiting for {name} to get the mods", name=guest.name)
            if need_marks and not guest.ready:
                return Text("Waiting for {name} to be ready", name=guest.name)
        return None

    def start(
        self, match: Match | None = None, earlier: Recording | None = None, timescale: float = 1.0
    ) -> HostSession:
        """Start a match of the set-up, or go on with a resumed one. Raises `SetupError`.

        A person's seat that nobody has taken gets a bot, until somebody joins.
        """
        match = match or Match(self.content.catalog, self._setup)
        self.end_match()
        before = self._lineage_of(earlier) if earlier else []
        self.session = HostSession(self, match, next(self._games), earlier, before, timescale)
        for guest in self.guests:
            guest.ready = False
            guest.messages.rate = limits.GUEST_MESSAGES_A_SECOND * max(1.0, timescale)
        return self.session

    def end_match(self) -> None:
        """Go back to the lobby."""
        if self.session is not None:
            self.session.close()
        self.session = None

    def send_lists(self, guest: Guest) -> None:
        """Tell a guest the files of the present content, and of those that the match needs."""
        for shared in self._contents():
            guest.send(shared.list_with(self.shared.code))

    def pump(self) -> None:
        """Let guests in, take their messages, and send what is due. It never waits."""
        now = self.clock()
        if self._held_back is not None and not self._is_playing:
            self.offer(self._held_back)
        for link, hello in self._admission.admitted(now, {g.token for g in self.guests}):
            self._welcome(link, hello, now)
        for guest in list(self.guests):
            self._listen_to(guest, now)
        if self.session is not None:
            self.session.keep_guests_up()
        if (lobby := self.lobby) != self._announced:
            self._announced, line = lobby, lobby.line()
            for guest in self.guests:
                guest.send(line)
        for guest in self.guests:
            if guest.link is not None:
                guest.link.flush()

    def close(self) -> None:
        """End the match, tell every guest, and stop listening."""
        self.end_match()
        self._admission.close()
        for guest in self.guests:
            if guest.link is not None:
                turn_away(guest.link, "closed")
        self.guests.clear()

    @property
    def _is_playing(self) -> bool:
        return self.session is not None and self.session.is_running

    def _free_seats(self) -> list[int]:
        taken = {self.seat, *(guest.seat for guest in self.guests)}
        return [n for n, p in enumerate(self._setup.players) if p == HUMAN and n not in taken]

    def _free_seat(self) -> int | None:
        return next(iter(self._free_seats()), None)

    def _welcome(self, link: Link, hello: Hello, now: float) -> None:
        guest = next((g for g in self.guests if g.is_back(hello)), None)
        if guest is None:
            seat = None if hello.watch else self._free_seat()
            is_full = len(self.guests) + 1 >= limits.MOST_MEMBERS
            if is_full or (seat is None and not hello.watch):
                turn_away(link, "full")
                return
            number = next(self._numbers)
            guest = Guest(number, self._distinct(hello.name, number), hello.instance, seat=seat)
            self.guests.append(guest)
        guest.connect(link, hello, now)
        self.send_lists(guest)
        self._announced = None

    def _distinct(self, name: str, number: int) -> str:
        """Two members with one name could pass for each other in the chat."""
        if name and name not in (self._name, *(guest.name for guest in self.guests)):
            return name
        return f"{name[: limits.NAME_LETTERS - 8]} #{number}".strip()[: limits.NAME_LETTERS]

    def _contents(self) -> list[SharedContent]:
        """The present content, after the earlier ones that the match still needs."""
        earlier = self.session.lineage if self.session else []
        return [*(shared for shared in earlier if shared is not self.shared), self.shared]

    def _lineage_of(self, earlier: Recording) -> list[SharedContent]:
        """The earlier contents that a resumed match still needs."""
        playback = Playback(earlier, self.content)
        contents = [*map(playback.content_at, range(len(earlier.contents))), self._opened_with]
        *needed, _ = still_needed([*contents, self.content], earlier.setup)
        return [SharedContent(next(self._loads), contents[n], self.shared) for n in needed]

    def _listen_to(self, guest: Guest, now: float) -> None:
        for message in guest.receive(now):
            self._take(guest, message, now)
        if guest.link is None and (guest.seat is None or self.session is None):
            self._forget(guest)

    def _take(self, guest: Guest, message: messages.FromGuest, now: float) -> None:
        match message:
            case messages.Say(words=words) if guest.chats.take(now):
                self._add_to_chat(guest.name, words)
            case messages.Sit(seat=seat) if not self._is_playing:
                if seat is None or seat in self._free_seats():
                    guest.seat, guest.ready = seat, False
            case messages.Ready(ready=ready):
                guest.ready = ready
            case messages.Want(digests=digests):
                self._send_files(guest, digests)
            case messages.Loaded(content=number):
                guest.loaded = number
            case messages.Ping():
                guest.send(message)
            case messages.Leave() if guest.link is not None:
                guest.link.close()
                guest.seat = None
            case messages.Order() | messages.Point() | messages.OutOfStep() if self.session:
                self.session.hear(guest, message)

    def _send_files(self, guest: Guest, digests: tuple[str, ...]) -> None:
        recent = [*self._contents(), *(self.session.recent if self.session else ())]
        for digest in digests:
            data = next((shared.files[digest] for shared in recent if digest in shared.files), None)
            if data is not None and guest.link is not None and digest not in guest.sent_files:
                guest.sent_files.add(digest)
                guest.link.send_bulk(parts_of(digest, data))

    def _add_to_chat(self, name: str, words: str) -> None:
        if words:
            self.chat.append(Said(name=name, words=words))
            for guest in self.guests:
                guest.send(self.chat[-1])

    def _forget(self, guest: Guest) -> None:
        if guest in self.guests:
            self.guests.remove(guest)
