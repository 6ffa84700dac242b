"""What a host knows of one guest."""

import secrets
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field

from cannonade_core.sessions.network import limits
from cannonade_core.sessions.network.wire.link import Link
from cannonade_core.sessions.network.wire.messages import (
    FromGuest,
    Hello,
    Member,
    Message,
    Order,
    Welcome,
    from_guest,
)
from cannonade_core.sessions.network.wire.token_bucket import TokenBucket
from cannonade_core.sim.values.space import Tile


@dataclass(eq=False)
class Guest:
    """A guest who was let in. It outlives a cut link while it has a seat in a running match."""

    number: int
    name: str
    instance: str
    link: Link | None = None
    heard_at: float = 0.0
    token: str = field(default_factory=lambda: secrets.token_hex(16))
    seat: int | None = None
    ready: bool = False
    loaded: int | None = None
    """The number of the last content that it has loaded."""
    sent_files: set[str] = field(default_factory=set)
    following: bool = False
    """Whether it has been sent the running match, and so gets its steps."""
    has_followed: bool = False
    wants_state: bool = False
    orders: deque[Order] = field(default_factory=deque)
    done: int = 0
    refused: list[int] = field(default_factory=list)
    cursor: Tile | None = None
    messages: TokenBucket = field(
        default_factory=lambda: TokenBucket(limits.GUEST_MESSAGES_A_SECOND, 240)
    )
    commands: TokenBucket = field(default_factory=lambda: TokenBucket(limits.COMMANDS_A_SECOND, 20))
    chats: TokenBucket = field(default_factory=lambda: TokenBucket(limits.CHATS_A_SECOND, 5))
    states: TokenBucket = field(default_factory=lambda: TokenBucket(0.5, 3))

    def is_back(self, hello: Hello) -> bool:
        """Whether a new connection is this guest's.

        The same running game may come back before its old link is missed; another only after that.
        """
        if hello.token != self.token:
            return False
        return hello.instance == self.instance or (self.link is None and not hello.watch)

    def connect(self, link: Link, hello: Hello, now: float) -> None:
        """Start afresh on a new link, and send the welcome."""
        if self.link is not None:
            self.link.close()
        self.link, self.heard_at, self.instance = link, now, hello.instance
        self.loaded, self.following, self.sent_files = None, False, set()
        self.orders.clear()
        self.send(Welcome(member=self.number, token=self.token))

    def receive(self, now: float) -> Iterator[FromGuest]:
        """Yield as many messages as are allowed now. Then drop a link that is cut or silent."""
        if (link := self.link) is None:
            return
        lines = link.receive(self.messages.allowance(now))
        self.messages.take(now, len(lines))
        self.heard_at = now if lines else self.heard_at
        for line in lines:
            try:
                message = from_guest(line)
            except ValueError:
                link.close("garbled")
                break
            yield message
        if link.ended or now - self.heard_at > limits.SILENT_SECONDS:
            link.close()
            self.link = self.cursor = self.loaded = None
            self.following = False

    def send(self, message: Message | bytes) -> None:
        """Send a message or its line, if it is connected."""
        if self.link is not None:
            self.link.send(message if isinstance(message, bytes) else message.line())

    def as_member(self, content: int) -> Member:
        """Return what the others are told of it, given the number of the present content."""
        return Member(
            number=self.number,
            name=self.name,
            seat=self.seat,
            ready=self.ready,
            loaded=self.loaded == content,
            connected=self.link is not None,
        )
