"""The files that hosts have sent, kept by digest in the user's folder, and never in mods/."""

import os
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from cannonade_core import home
from cannonade_core.sessions.network import limits
from cannonade_core.sessions.network.wire.invite import Invite, NetworkError


def folder() -> Path:
    """Return where the cache is. It can be deleted at any time."""
    return home.user_folder() / "cache" / "hosts"


def read(digest: str) -> bytes | None:
    """Return the file with a digest, unless it is not there or is damaged."""
    path = folder() / digest
    try:
        data = path.read_bytes()
        os.utime(path)
    except OSError:
        return None
    return data if sha256(data).hexdigest() == digest else None


def write(data: bytes) -> None:
    """Keep a file, if the disk takes it. Its name is made from its content alone.

    `read` notices one that was cut short, so this need not wait for the disk as users' files do.
    With thousands of files, that wait would take minutes.
    """
    with suppress(OSError):
        (place := folder()).mkdir(parents=True, exist_ok=True)
        (place / sha256(data).hexdigest()).write_bytes(data)


def prune() -> None:
    """Delete the longest unused files until the cache is within its size."""
    with suppress(OSError):
        files = [(path.stat(), path) for path in folder().iterdir()]
        total = 0
        for status, path in sorted(files, key=lambda file: file[0].st_mtime, reverse=True):
            # A tiny file takes a whole block.
            total += max(status.st_size, 4096)
            if total > limits.CACHE_BYTES:
                path.unlink()


def remembered_token(fingerprint: bytes) -> str:
    """Return the token with which an earlier run of the game sat in a host's room, or ""."""
    try:
        return bytes.fromhex(_token_file(fingerprint).read_text("ascii")[:64]).hex()
    except (OSError, ValueError):
        return ""


def remember_token(fingerprint: bytes, token: str) -> None:
    """Keep a token, so that a player gets their seat back after a crash."""
    with suppress(OSError):
        home.write_atomically(_token_file(fingerprint), token)


def last_invite() -> Invite | None:
    """Return the invite that last let this player in."""
    try:
        return Invite.parse((folder() / "invite").read_text("ascii"))
    except (OSError, ValueError, NetworkError):
        return None


def remember_invite(invite: Invite) -> None:
    """Keep an invite, so that a player need not look for it after a crash."""
    with suppress(OSError):
        home.write_atomically(folder() / "invite", str(invite))


def _token_file(fingerprint: bytes) -> Path:
    return folder() / f"seat-{fingerprint.hex()}"
