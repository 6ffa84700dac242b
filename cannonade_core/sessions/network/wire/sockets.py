"""Making plain connections: listening for guests, waiting at a relay, and dialling.

Whatever could block, such as looking up a name, runs on a thread that does nothing else.
"""

import ipaddress
import queue
import secrets
import socket
import threading
from concurrent.futures import Future
from contextlib import suppress
from typing import Protocol

import ifaddr

from cannonade_core.home import reason_of
from cannonade_core.sessions.network import limits
from cannonade_core.sessions.network.wire import relay
from cannonade_core.sessions.network.wire.invite import Address, Invite, NetworkError
from cannonade_core.sim.values.text import Text

LOOPBACK = "127.0.0.1"


class Listener(Protocol):
    """A source of guests' connections. `address` and `room` go into the invite."""

    address: Address
    room: str | None

    def arrivals(self) -> list[socket.socket]:
        """Return the connections that have come since the last call."""

    def close(self) -> None:
        """Let nobody else in."""


def local_addresses() -> list[str]:
    """Return this machine's IPv4 addresses: those of its networks, and last the loopback."""
    found = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    numbers = [ipaddress.ip_address(ip) for ip in found if isinstance(ip, str)]
    return [*(str(n) for n in numbers if not (n.is_loopback or n.is_link_local)), LOOPBACK]


class PortListener:
    """A port on this machine. Raises `NetworkError` if it cannot be opened.

    `public` is the address under which guests reach it, where a router forwards a port.
    """

    room: str | None = None

    def __init__(self, listen: Address, public: Address | None = None) -> None:
        family = socket.AF_INET6 if ":" in listen.host else socket.AF_INET
        try:
            self._socket = socket.create_server((listen.host, listen.port), family=family)
        except (OSError, UnicodeError) as error:
            reason = reason_of(error)
            text = Text("Cannot listen on {address}: {reason}", address=str(listen), reason=reason)
            raise NetworkError(text) from None
        self._socket.setblocking(False)
        host, port = self._socket.getsockname()[:2]
        is_any = ipaddress.ip_address(host).is_unspecified
        self.address = public or Address(local_addresses()[0] if is_any else listen.host, port)

    def arrivals(self) -> list[socket.socket]:
        arrived = []
        with suppress(OSError):
            for _ in range(limits.MOST_STRANGERS):
                arrived.append(self._socket.accept()[0])
        return arrived

    def close(self) -> None:
        self._socket.close()


class RelayListener:
    """A room at a relay. It waits for the relay's answer, and raises `NetworkError` without one.

    If the relay is lost later, it keeps asking for the same room.
    """

    def __init__(self, address: Address) -> None:
        self.address, self._key = address, secrets.token_hex(16)
        self.room: str | None = relay.room_of(self._key)
        self._arrived: queue.SimpleQueue[socket.socket] = queue.SimpleQueue()
        self._closed = threading.Event()
        self._control = _connect(address, f"host {self._key}")
        threading.Thread(target=self._keep_room, name="relay", daemon=True).start()

    def arrivals(self) -> list[socket.socket]:
        return [self._arrived.get() for _ in range(self._arrived.qsize())]

    def close(self) -> None:
        self._closed.set()
        with suppress(OSError):
            self._control.shutdown(socket.SHUT_RDWR)
        for connection in self.arrivals():
            connection.close()

    def _keep_room(self) -> None:
        while True:
            with self._control, suppress(OSError):
                self._control.settimeout(3 * relay.HEARTBEAT_SECONDS)
                while not self._closed.is_set():
                    self._answer(_read_line(self._control))
            if self._closed.wait(1):
                return
            with suppress(NetworkError):
                self._control = _connect(self.address, f"host {self._key}")

    def _answer(self, line: str) -> None:
        self._control.sendall(b"\n")
        if line.isalnum() and self._arrived.qsize() < limits.MOST_STRANGERS:
            with suppress(NetworkError):
                self._arrived.put(_connect(self.address, f"take {line}"))


def dial(invite: Invite) -> Future[socket.socket]:
    """Begin to connect to an invite's host. The future may hold a `NetworkError`."""
    future: Future[socket.socket] = Future()

    def run() -> None:
        try:
            future.set_result(_connect(invite.address, invite.room and f"join {invite.room}"))
        except NetworkError as error:
            future.set_exception(error)

    threading.Thread(target=run, name="dial", daemon=True).start()
    return future


def _connect(address: Address, request: str | None) -> socket.socket:
    """Connect, and with a `request` have a relay grant it."""
    try:
        connection = socket.create_connection((address.host, address.port), limits.CONNECT_SECONDS)
    except (OSError, UnicodeError):
        raise NetworkError(Text("Nobody answers at {address}", address=str(address))) from None
    answer = relay.GRANTED
    if request is not None:
        try:
            connection.sendall(f"{relay.GREETING} {request}\n".encode())
            answer = _read_line(connection)
        except OSError:
            answer = ""
    if answer == relay.GRANTED:
        return connection
    connection.close()
    reasons = {
        relay.NO_ROOM: Text("The host is no longer at that relay"),
        relay.FULL: Text("That relay is full"),
    }
    wrong = Text("What answers at {address} is no relay of this game", address=str(address))
    raise NetworkError(reasons.get(answer, wrong))


def _read_line(connection: socket.socket) -> str:
    """A byte at a time, since what follows the line is not ours."""
    line = b""
    while not line.endswith(b"\n"):
        if len(line) > relay.LONGEST_LINE or not (byte := connection.recv(1)):
            raise ConnectionResetError
        line += byte
    return line.decode("ascii", "replace").strip()
