"""A host and its guests on the loopback, behind a proxy that delays and cuts, in simulated time.

The sockets and the encryption are real. Only the clock is not, so a match takes no longer than its
processor time. benchmarks/online.py and the tests both use this.
"""

import random
import socket
from collections import deque
from collections.abc import Callable
from concurrent.futures import wait
from contextlib import suppress
from dataclasses import replace

from cannonade_core.api import BotDef, Setup
from cannonade_core.loading import Content
from cannonade_core.sessions.network.guest.remote_bot import RemoteBot
from cannonade_core.sessions.network.guest.room import GuestRoom
from cannonade_core.sessions.network.host.room import HostRoom
from cannonade_core.sessions.network.wire.invite import Address
from cannonade_core.sessions.network.wire.sockets import LOOPBACK, PortListener


class Proxy:
    """Passes bytes on after half of `delay`, the round trip, and up to `jitter` more."""

    def __init__(self, target: Address, delay: float, jitter: float, seed: int) -> None:
        self.delay, self.jitter, self.frozen = delay, jitter, False
        self.passed = bytearray()
        self._listener, self._target = PortListener(Address(LOOPBACK, 0)), target
        self.address = self._listener.address
        self._random = random.Random(seed)
        self._ways: list[tuple[socket.socket, socket.socket, deque[tuple[float, bytes]]]] = []

    def pump(self, now: float) -> None:
        for near in self._listener.arrivals():
            try:
                far = socket.create_connection((self._target.host, self._target.port))
            except OSError:
                near.close()
                continue
            for end in (near, far):
                end.setblocking(False)
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self._ways += [(near, far, deque()), (far, near, deque())]
        for source, sink, waiting in [] if self.frozen else self._ways:
            with suppress(OSError):
                due = now + (self.delay + self._random.uniform(0, self.jitter)) / 2
                waiting.append((due, source.recv(1 << 16)))
            with suppress(OSError):
                while waiting and waiting[0][0] <= now:
                    due, data = waiting[0]
                    sent = sink.send(data) if data else 0
                    self.passed += data[:sent]
                    waiting.popleft()
                    if not data:
                        sink.shutdown(socket.SHUT_WR)
                    elif data[sent:]:
                        waiting.appendleft((due, data[sent:]))

    def cut(self) -> None:
        """Break every connection, and lose what was on its way."""
        for source, _, _ in self._ways:
            source.close()
        self._ways.clear()

    def close(self) -> None:
        self.cut()
        self._listener.close()


class Table:
    """A host's room, and guests who each come through a proxy of their own."""

    def __init__(self, content: Content, setup: Setup, name: str | None = None) -> None:
        self.now, self.frame_seconds = 0.0, 1 / 30
        listener = PortListener(Address(LOOPBACK, 0))
        self.host = HostRoom(listener, content, setup, name, lambda: self.now)
        self.proxies: dict[GuestRoom, Proxy] = {}
        self.events: dict[GuestRoom, list[object]] = {}
        self.asleep: set[GuestRoom] = set()
        self._bots: dict[GuestRoom, BotDef] = {}
        self._played: set[object] = set()

    def join(
        self,
        local: Content,
        *,
        delay: float = 0,
        jitter: float = 0,
        bot: str | None = None,
        watch: bool = False,
        **changes: object,
    ) -> GuestRoom:
        """Begin to join. `changes` are to the invite."""
        proxy = Proxy(self.host.invite.address, delay, jitter, len(self.proxies))
        invite = replace(self.host.invite, **{"address": proxy.address, **changes})
        name = f"Guest {len(self.proxies) + 1}"
        guest = GuestRoom(invite, local, name, watch=watch, clock=lambda: self.now)
        self.proxies[guest], self.events[guest] = proxy, []
        if bot is not None:
            self._bots[guest] = local.catalog.get(BotDef, bot)
        return guest

    def frame(self) -> None:
        """Give the host and every guest one frame."""
        self.now += self.frame_seconds
        if self.host.session is None:
            self.host.pump()
        else:
            self.host.session.advance(self.frame_seconds)
            self.host.session.take_events()
        for guest, proxy in self.proxies.items():
            # Dialling takes real time, which must not count as simulated time.
            wait(filter(None, [guest.connection._dialling]))
            proxy.pump(self.now)
            if guest not in self.asleep:
                self.guest_frame(guest)
            proxy.pump(self.now)

    def guest_frame(self, guest: GuestRoom) -> None:
        session = guest.session
        if session is None:
            guest.pump()
            return
        if guest in self._bots and session not in self._played:
            self._played.add(session)
            RemoteBot(session, self._bots[guest].strategy)
        session.advance(self.frame_seconds)
        self.events[guest] += session.take_events()

    def run(self, seconds: float) -> None:
        end = self.now + seconds
        self.until(lambda: self.now >= end, seconds + 1)

    def until(self, condition: Callable[[], object], within: float = 20) -> None:
        end = self.now + within
        while not condition():
            if self.now > end:
                reasons = [(guest.status, guest.reason) for guest in self.proxies]
                raise TimeoutError(f"nothing came of {within} s: {reasons}")
            self.frame()

    def start(self) -> None:
        """Start a match as soon as all are in, and wait until they have it."""
        self.until(lambda: self.host.why_not_start(need_marks=False) is None)
        before = {guest: guest.session for guest in self.proxies}
        self.host.start()
        self.until(
            lambda: all(g.session is not s or g.status == "ended" for g, s in before.items())
        )

    def close(self) -> None:
        self.host.close()
        for guest, proxy in self.proxies.items():
            guest.close()
            proxy.close()
