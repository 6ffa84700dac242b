"""A guest's connection to a host: dialling, timing the round trip, and coming back after a cut."""

import socket
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from typing import Literal

from cannonade_core.sessions.network import limits
from cannonade_core.sessions.network.wire import messages
from cannonade_core.sessions.network.wire.invite import Invite, NetworkError
from cannonade_core.sessions.network.wire.link import Link
from cannonade_core.sessions.network.wire.sockets import dial
from cannonade_core.sessions.network.wire.tls import guest_context
from cannonade_core.sim.values.text import Text

UNREADABLE = Text("The host sent something that this game cannot read")

Status = Literal["joining", "joined", "rejoining", "ended"]

_PING_SECONDS, _RETRY_SECONDS = 0.5, 0.25
_MESSAGES_A_FRAME = 500


class HostConnection:
    """One link to a host after another. `connect` and `receive` raise `NetworkError` to give up."""

    def __init__(self, invite: Invite, clock: Callable[[], float]) -> None:
        self.status: Status = "joining"
        self.link: Link | None = None
        self._invite, self._clock = invite, clock
        self._context = guest_context()
        self._dialling: Future[socket.socket] | None = dial(invite)
        self._heard_at = self._pinged_at = self._dialled_at = self._timed_from = clock()
        self._give_up_at = self._heard_at + limits.CONNECT_SECONDS + 1
        self._trips: deque[float] = deque(maxlen=8)

    @property
    def round_trip(self) -> float | None:
        """Seconds to the host and back, erring on the long side. None while the link is cut."""
        trips = sorted(self._trips) or [0.1]
        return trips[len(trips) * 2 // 3] if self.status == "joined" else None

    def connect(self) -> bool:
        """Go on dialling if there is no link. True means a new one, which waits for a `Hello`."""
        if self.link is not None:
            return False
        now, is_first = self._clock(), self.status == "joining"
        if self._dialling is None:
            if now - self._dialled_at >= _RETRY_SECONDS:
                self._dialling, self._dialled_at = dial(self._invite), now
        elif self._dialling.done():
            dialled, self._dialling = self._dialling, None
            if is_first or dialled.exception() is None:
                longest, fingerprint = limits.HOST_LINE_BYTES, self._invite.fingerprint
                self.link = Link(dialled.result(), self._context, longest, fingerprint)
                self._heard_at = now
                return True
        if now > self._give_up_at:
            raise NetworkError(self._no_answer() if is_first else Text("The host is gone"))
        return False

    def send(self, message: messages.Message) -> None:
        """Send a message at once, if there is a link."""
        if self.link is not None:
            self.link.send(message.line())
            self.link.flush()

    def receive(self) -> Iterator[messages.FromHost]:
        """Yield the host's new messages. Then drop a link that is cut or silent."""
        if (link := self.link) is None:
            return
        now = self._clock()
        if self.status == "joined" and now - self._pinged_at >= _PING_SECONDS:
            self._pinged_at = now
            link.send(messages.Ping(sent=now).line())
        for line in link.receive(_MESSAGES_A_FRAME):
            self._heard_at = now
            try:
                message = messages.from_host(line)
            except ValueError:
                raise NetworkError(UNREADABLE) from None
            if isinstance(message, messages.Welcome):
                self.status, self._pinged_at = "joined", float("-inf")
            elif isinstance(message, messages.Ping) and message.sent >= self._timed_from:
                self._trips.append(max(0.0, min(now - message.sent, 1.0)))
            yield message
        link.flush()
        patience = limits.SILENT_SECONDS if self.status == "joined" else limits.CONNECT_SECONDS
        if link.ended or now - self._heard_at > patience:
            self._lose(link, now)

    def forget_pings(self) -> None:
        """Do not time the pings that are under way, whose answers this machine has kept waiting."""
        self._timed_from = self._clock()

    def close(self) -> None:
        """Close the link, and any that is still being made."""
        if self.link is not None:
            self.link.close()
        if self._dialling is not None:
            self._dialling.add_done_callback(_hang_up)
        self.status, self.link, self._dialling = "ended", None, None

    def _lose(self, link: Link, now: float) -> None:
        link.close()
        self.link = None
        if link.ended == "impostor":
            raise NetworkError(Text("Another host answers there now. Ask for a new invite."))
        if link.ended == "garbled":
            raise NetworkError(UNREADABLE)
        if self.status == "joining":
            raise NetworkError(self._no_answer())
        if self.status == "joined":
            self.status, self._give_up_at = "rejoining", now + limits.REJOIN_SECONDS

    def _no_answer(self) -> Text:
        return Text("Nobody answers at {address}", address=str(self._invite.address))


def _hang_up(dialled: Future[socket.socket]) -> None:
    if dialled.exception() is None:
        dialled.result().close()
