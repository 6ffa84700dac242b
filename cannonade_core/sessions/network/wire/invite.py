"""Addresses, and the invite: one word that says where a host is, proves it, and lets a guest in."""

import re
from base64 import urlsafe_b64decode, urlsafe_b64encode
from dataclasses import dataclass

from cannonade_core.sim.values.text import Text

FINGERPRINT_BYTES, SECRET_BYTES = 18, 12

_ADDRESS = r"(?P<host>\[[0-9A-Fa-f:.]{2,45}\]|[A-Za-z0-9.-]{1,253}):(?P<port>[0-9]{1,5})"
_INVITE = rf"[Cc]annonade:{_ADDRESS}/(?:(?P<room>[0-9a-f]{{16}})/)?(?P<key>[A-Za-z0-9_-]{{40}})"


class NetworkError(Exception):
    """Hosting or joining failed. `text` says why, in words for a player."""

    def __init__(self, text: Text) -> None:
        super().__init__(str(text))
        self.text = text


@dataclass(frozen=True)
class Address:
    """A host's name or number, and a port."""

    host: str
    port: int

    @classmethod
    def parse(cls, text: str) -> "Address":
        """Read `HOST:PORT`. Raises `NetworkError`."""
        found = re.fullmatch(_ADDRESS, text.strip())
        if found is None or int(found["port"]) > 65535:
            raise NetworkError(Text("An address is a name and a port, such as localhost:7777"))
        return cls(found["host"].strip("[]"), int(found["port"]))

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


@dataclass(frozen=True)
class Invite:
    """With a `room`, the address is a relay's. `fingerprint` is that of the host's certificate."""

    address: Address
    room: str | None
    fingerprint: bytes
    secret: bytes

    @classmethod
    def parse(cls, text: str) -> "Invite":
        """Find an invite in a text, even one broken over lines. Raises `NetworkError`."""
        # Chats and mail add invisible breaks, quote a line with ">", and escape "_" as "\_".
        bare = "".join(c for c in text[:4000] if c.isprintable() and c not in " >\\")
        found = re.search(_INVITE, bare)
        if found is None:
            raise NetworkError(
                Text('That is no whole invite. Copy all of it: it begins with "cannonade:".')
            )
        address, key = Address.parse(f"{found['host']}:{found['port']}"), found["key"]
        both = urlsafe_b64decode(key)
        return cls(address, found["room"], both[:FINGERPRINT_BYTES], both[FINGERPRINT_BYTES:])

    def __str__(self) -> str:
        key = urlsafe_b64encode(self.fingerprint + self.secret).decode()
        return "/".join(filter(None, (f"cannonade:{self.address}", self.room, key)))
