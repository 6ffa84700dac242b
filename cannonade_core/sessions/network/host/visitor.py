"""What a host knows of one guest."""

import secrets
from collections import deque
from dataclasses import dataclass, field

from cannonade_core.sessions.network import limits
from cannonade_core.sessions.network.wire.link import Link
from cannonade_core.sessions.network.wire.messages import Member, Message, Order
from cannonade_core.sessions.network.wire.pace import Pace
from cannonade_core.sim.values.space import Tile


@dataclass(eq=False)
class Visitor:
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
    messages: Pace = field(default_factory=lambda: Pace(limits.GUEST_MESSAGES_A_SECOND, 240))
    commands: Pace = field(default_factory=lambda: Pace(limits.COMMANDS_A_SECOND, 20))
    chats: Pace = field(default_factory=lambda: Pace(limits.CHATS_A_SECOND, 5))
    states: Pace = field(default_factory=lambda: Pace(0.5, 3))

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
