"""What the commands of online play share."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from cannonade_core.cli.output import Failed, WrongCall

if TYPE_CHECKING:
    from cannonade_core.sessions.network.wire.invite import Address, Invite

_FRAME_SECONDS = 1 / 60


def address_from(option: str, text: str) -> "Address":
    """Return the address that an option gives. Raises `WrongCall`."""
    from cannonade_core.sessions.network.wire.invite import Address, NetworkError

    try:
        return Address.parse(text)
    except NetworkError:
        raise WrongCall(f'{option} takes HOST:PORT, such as localhost:7777, not "{text}"') from None


def invite_from(text: str) -> "Invite":
    """Return the invite in an argument. Raises `WrongCall`."""
    from cannonade_core.sessions.network.wire.invite import Invite, NetworkError

    try:
        return Invite.parse(text)
    except NetworkError as error:
        raise WrongCall(str(error)) from None


@contextmanager
def network_errors_reported() -> Iterator[None]:
    """Turn a failure to listen or to connect into a message and an exit status."""
    from cannonade_core.sessions.network.wire.invite import NetworkError

    try:
        yield
    except NetworkError as error:
        raise Failed(str(error)) from None


def frames() -> Iterator[float]:
    """Yield the seconds since the last time, about sixty times a second, for ever."""
    last = time.monotonic()
    while True:
        time.sleep(max(0.001, last + _FRAME_SECONDS - time.monotonic()))
        before, last = last, time.monotonic()
        yield last - before
