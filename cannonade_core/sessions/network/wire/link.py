"""One encrypted connection that carries lines, and never makes its owner wait."""

import hmac
import socket
import ssl
import zlib
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from typing import Literal

from cannonade_core.sessions.network import limits
from cannonade_core.sessions.network.wire.tls import fingerprint_of

_WAITS = (ssl.SSLWantReadError, ssl.SSLWantWriteError, BlockingIOError)
_CHUNK = 16 * 1024
# What one call sends of files, and reads, so that no frame is held up for long.
_BULK_A_CALL, _READ_A_CALL = 96 * 1024, 512 * 1024

End = Literal["cut", "impostor", "garbled", "slow", "closed"]


class Link:
    """Lines in both directions, compressed and then encrypted. No method raises or blocks.

    A guest gives the `fingerprint` that it expects, and nothing is sent to any other host.
    """

    def __init__(
        self,
        connection: socket.socket,
        context: ssl.SSLContext,
        longest_line: int,
        fingerprint: bytes | None = None,
    ) -> None:
        self.ended: End | None = None
        """Why it is closed, if it is."""
        self._longest_line, self._fingerprint = longest_line, fingerprint
        self._is_secure = False
        self._lines: deque[bytes] = deque()
        self._bulk: deque[Iterator[bytes]] = deque()
        self._bulk_left = 0
        self._packer, self._unpacker = zlib.compressobj(3), zlib.decompressobj()
        self._outgoing, self._incoming, self._searched = bytearray(), bytearray(), 0
        try:
            connection.setblocking(False)
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self._socket = context.wrap_socket(
                connection, server_side=fingerprint is None, do_handshake_on_connect=False
            )
        except OSError:
            connection.close()
            self.ended = "cut"

    def send(self, line: bytes) -> None:
        """Queue a line, which must have no line break."""
        self._lines.append(line)
        if len(self._lines) > limits.MOST_WAITING:
            self.close("slow")

    def send_bulk(self, lines: Iterator[bytes]) -> None:
        """Queue many lines, which are made as there is room, and give way to all others."""
        self._bulk.append(lines)
        if len(self._bulk) > limits.MOST_FILES:
            self.close("slow")

    def flush(self) -> None:
        """Send as much as the connection takes now."""
        try:
            if self._shake_hands():
                self._bulk_left = _BULK_A_CALL
                while self._outgoing or self._pack():
                    sent = self._socket.send(self._outgoing[:_CHUNK])
                    del self._outgoing[:sent]
        except _WAITS:
            pass
        except OSError:
            self.close("cut")

    def receive(self, most: int) -> list[bytes]:
        """Return up to so many of the lines that have come. The rest hold the sender up."""
        lines: list[bytes] = []
        try:
            read = 0
            while len(lines) < most and self._shake_hands():
                end = self._incoming.find(b"\n", self._searched)
                if (len(self._incoming) if end < 0 else end) > self._longest_line:
                    self.close("garbled")
                elif end >= 0:
                    lines.append(bytes(self._incoming[:end]))
                    del self._incoming[: end + 1]
                    self._searched = 0
                elif read < _READ_A_CALL:
                    self._searched = len(self._incoming)
                    read += self._read()
                else:
                    break
        except _WAITS:
            pass
        except zlib.error:
            self.close("garbled")
        except OSError:
            self.close("cut")
        return lines

    def close(self, why: End = "closed") -> None:
        """Close it. What was flushed before still arrives."""
        if self.ended is None:
            self.ended = why
            self._lines.clear()
            self._bulk.clear()
            # Closing with unread bytes would reset the connection, and lose the last words.
            with suppress(OSError):
                self._socket.shutdown(socket.SHUT_WR)
                self._socket.recv(_READ_A_CALL)
            self._socket.close()

    def _shake_hands(self) -> bool:
        if self.ended is None and not self._is_secure:
            self._socket.do_handshake()
            if self._fingerprint is not None:
                shown = fingerprint_of(self._socket.getpeercert(binary_form=True) or b"")
                if not hmac.compare_digest(shown, self._fingerprint):
                    self.close("impostor")
            self._is_secure = True
        return self.ended is None

    def _pack(self) -> bool:
        """Fill the outgoing bytes, and say whether there was anything to send."""
        lines = [self._lines.popleft() for _ in range(len(self._lines))]
        while not lines and self._bulk and self._bulk_left > 0:
            if (line := next(self._bulk[0], None)) is None:
                self._bulk.popleft()
            else:
                lines.append(line)
                self._bulk_left -= len(line)
        if not lines:
            return False
        self._outgoing += self._packer.compress(b"\n".join([*lines, b""]))
        self._outgoing += self._packer.flush(zlib.Z_SYNC_FLUSH)
        return True

    def _read(self) -> int:
        """Unpack some more, and return what that counts as against one call's share."""
        packed = self._unpacker.unconsumed_tail
        unpacked = self._unpacker.decompress(packed, 4 * _CHUNK)
        if not (packed or unpacked):
            packed = self._socket.recv(_CHUNK)
            if not packed or self._unpacker.eof:
                raise ConnectionResetError
            unpacked = self._unpacker.decompress(packed, 4 * _CHUNK)
        self._incoming += unpacked
        return max(len(unpacked), 1024)
