"""The relay, which joins a guest's connection to a host's and copies bytes between them.

Each connection begins with one line, and gets one in answer. `host KEY` holds the room that the key
names, and is then sent a ticket for each guest. `join ROOM` waits until `take TICKET` comes. All
that follows is the two sides' TLS, which the relay cannot read. It keeps nothing.
"""

import asyncio
import secrets
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256

from cannonade_core.sessions.network import limits

GREETING = "cannonade-relay/1"
GRANTED, NO_ROOM, FULL = "ok", "no room", "full"
LONGEST_LINE = 128
HEARTBEAT_SECONDS = 10.0

_CHUNK = 32 * 1024

_End = tuple[asyncio.StreamReader, asyncio.StreamWriter]


def room_of(key: str) -> str:
    """Return the name of a key's room. Guests learn the name, and cannot claim the room with it."""
    return sha256(key.encode()).hexdigest()[:16]


@dataclass
class _Room:
    host: asyncio.StreamWriter
    guests: int = 0


class Relay:
    """The rooms of one relay. Give `serve` to `asyncio.start_server`."""

    def __init__(self) -> None:
        self._rooms: dict[str, _Room] = {}
        self._tickets: dict[str, asyncio.Future[_End]] = {}
        self._connections = 0

    async def serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        """Look after one connection until it ends."""
        self._connections += 1
        handed_over = False
        try:
            with suppress(OSError, ValueError, TimeoutError):
                line = await asyncio.wait_for(reader.readline(), limits.CONNECT_SECONDS)
                greeting, request, word = line[:LONGEST_LINE].decode("ascii").split()
                if greeting != GREETING:
                    return
                if self._connections > limits.RELAY_CONNECTIONS:
                    _answer(writer, FULL)
                elif request == "host":
                    await self._hold_room(room_of(word), (reader, writer))
                elif request == "join":
                    await self._join(word, (reader, writer))
                elif request == "take" and (ticket := self._tickets.pop(word, None)):
                    handed_over = not ticket.done()
                    if handed_over:
                        ticket.set_result((reader, writer))
        finally:
            self._connections -= 1
            if not handed_over:
                writer.close()

    async def _hold_room(self, name: str, end: _End) -> None:
        reader, writer = end
        if name not in self._rooms and len(self._rooms) >= limits.RELAY_ROOMS:
            _answer(writer, FULL)
            return
        room = self._rooms[name] = _Room(writer)
        try:
            _answer(writer, GRANTED)
            # The host answers every line, so silence means that it is gone.
            while True:
                _answer(writer, "")
                if not await asyncio.wait_for(reader.read(_CHUNK), HEARTBEAT_SECONDS):
                    return
                with suppress(TimeoutError):
                    async with asyncio.timeout(HEARTBEAT_SECONDS):
                        for _ in range(4 * limits.RELAY_GUESTS_A_ROOM):
                            if not await reader.read(_CHUNK):
                                return
                        await asyncio.sleep(HEARTBEAT_SECONDS)
        finally:
            if self._rooms.get(name) is room:
                del self._rooms[name]

    async def _join(self, name: str, guest: _End) -> None:
        room = self._rooms.get(name)
        if room is None or room.guests >= limits.RELAY_GUESTS_A_ROOM:
            _answer(guest[1], NO_ROOM if room is None else FULL)
            return
        ticket = secrets.token_hex(16)
        taken = self._tickets[ticket] = asyncio.get_running_loop().create_future()
        room.guests += 1
        try:
            _answer(room.host, ticket)
            host = await asyncio.wait_for(taken, limits.CONNECT_SECONDS - 1)
        except TimeoutError:
            _answer(guest[1], NO_ROOM)
        else:
            _answer(guest[1], GRANTED)
            _answer(host[1], GRANTED)
            await asyncio.gather(_copy(guest[0], host[1]), _copy(host[0], guest[1]))
        finally:
            room.guests -= 1
            self._tickets.pop(ticket, None)


def _answer(writer: asyncio.StreamWriter, line: str) -> None:
    if not writer.is_closing():
        writer.write(f"{line}\n".encode())


async def _copy(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    """Copy until either side ends or falls silent. A slow reader holds the sender up."""
    try:
        while True:
            async with asyncio.timeout(4 * limits.SILENT_SECONDS):
                if not (chunk := await reader.read(_CHUNK)):
                    break
                writer.write(chunk)
                await writer.drain()
        writer.close()
    except (OSError, TimeoutError):
        writer.transport.abort()
