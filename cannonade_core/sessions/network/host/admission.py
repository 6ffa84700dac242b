"""Letting guests in: the invite, the handshake, and the check of their first message."""

import hmac
import secrets
from collections.abc import Container, Iterator

from cannonade_core.loading.bundle import engine_digest
from cannonade_core.loading.discovery.load_order import engine_version
from cannonade_core.sessions.network import limits
from cannonade_core.sessions.network.wire import messages
from cannonade_core.sessions.network.wire.invite import SECRET_BYTES, Invite
from cannonade_core.sessions.network.wire.link import Link
from cannonade_core.sessions.network.wire.messages import Farewell, Hello, Reason
from cannonade_core.sessions.network.wire.sockets import Listener
from cannonade_core.sessions.network.wire.tls import host_context


class Admission:
    """Turns the connections on a listener into links whose guests have shown the invite."""

    def __init__(self, listener: Listener) -> None:
        self._listener = listener
        self._context, self._fingerprint = host_context()
        self._secret = secrets.token_bytes(SECRET_BYTES)
        self._strangers: dict[Link, float] = {}

    @property
    def invite(self) -> Invite:
        """The invite that lets a guest in now."""
        return Invite(self._listener.address, self._listener.room, self._fingerprint, self._secret)

    def change_secret(self) -> None:
        """Make the invites so far worthless."""
        self._secret = secrets.token_bytes(SECRET_BYTES)

    def admitted(self, now: float, tokens: Container[str]) -> Iterator[tuple[Link, Hello]]:
        """Yield each new guest that has the invite's secret, or one of the `tokens`."""
        for connection in self._listener.arrivals():
            if len(self._strangers) >= limits.MOST_STRANGERS:
                # The oldest goes, so that idle connections cannot keep a friend out.
                self._drop(next(iter(self._strangers)))
            self._strangers[Link(connection, self._context, limits.GUEST_LINE_BYTES)] = now
        for link, since in list(self._strangers.items()):
            lines = link.receive(1)
            if link.ended or (not lines and now - since > limits.CONNECT_SECONDS):
                self._drop(link)
            elif lines:
                del self._strangers[link]
                if (hello := self._checked(link, lines[0], tokens)) is not None:
                    yield link, hello

    def close(self) -> None:
        """Let nobody else in."""
        self._listener.close()
        for link in list(self._strangers):
            self._drop(link)

    def _checked(self, link: Link, line: bytes, tokens: Container[str]) -> Hello | None:
        try:
            hello = messages.from_guest(line)
        except ValueError:
            hello = None
        if not isinstance(hello, Hello):
            link.close()
        elif not (hmac.compare_digest(hello.secret, self._secret.hex()) or hello.token in tokens):
            turn_away(link, "invite")
        elif (hello.release, hello.engine) != (engine_version(), engine_digest()):
            turn_away(link, "version")
        else:
            return hello
        return None

    def _drop(self, link: Link) -> None:
        del self._strangers[link]
        link.close()


def turn_away(link: Link, reason: Reason) -> None:
    """Tell a guest why, and close its link."""
    link.send(Farewell(reason=reason, release=engine_version() * (reason == "version")).line())
    link.flush()
    link.close()
