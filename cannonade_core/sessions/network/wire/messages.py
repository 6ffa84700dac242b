"""What a host and its guests say to each other: one JSON object a line, validated on arrival."""

import json
import unicodedata
from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, TypeAdapter

from cannonade_core.loading import Override
from cannonade_core.sessions.network import limits
from cannonade_core.sessions.recordings.records import Tick
from cannonade_core.sim.content.catalog import SettingValue
from cannonade_core.sim.mechanics.types import Setup


def plain_text(text: str) -> str:
    """Return a person's words on one line, without what could steer a terminal or a layout."""
    kept = (" " if unicodedata.category(c)[0] in "CZ" else c for c in text)
    return " ".join("".join(kept).split())


Name = Annotated[str, Field(max_length=limits.NAME_LETTERS), AfterValidator(plain_text)]
Words = Annotated[str, Field(max_length=limits.CHAT_LETTERS), AfterValidator(plain_text)]
Digest = Annotated[str, Field(pattern=r"^[0-9a-f]{64}$")]
_Token = Annotated[str, Field(pattern=r"^[0-9A-Za-z.+_-]{0,64}$")]
_Word = Annotated[str, Field(max_length=200)]
_Number = Annotated[int, Field(ge=0, lt=2**31)]
_Seat = Annotated[int, Field(ge=0, lt=8)]
_Whole = Annotated[int, Field(gt=-(2**31), lt=2**31)]
_Tile = tuple[_Whole, _Whole]


class Message(BaseModel):
    """One line."""

    model_config = ConfigDict(frozen=True, defer_build=True, allow_inf_nan=False)

    def line(self) -> bytes:
        """Return the message as JSON, without what is at its default."""
        fields = self.model_dump(mode="json", exclude_defaults=True)
        return json.dumps({"type": vars(self)["type"], **fields}, separators=(",", ":")).encode()


class Hello(Message):
    """A guest's first message. Its fields never change, so that any two releases can part kindly.

    `token` is from an earlier `Welcome`, and `instance` is new in each run of the game.
    """

    type: Literal["hello"] = "hello"
    release: _Token
    engine: _Token
    secret: _Token
    name: Name
    watch: bool = False
    token: _Token = ""
    instance: _Token = ""


class Say(Message):
    """A line of chat."""

    type: Literal["say"] = "say"
    words: Words


class Sit(Message):
    """Take a free seat in the lobby, or with None stand up and watch."""

    type: Literal["sit"] = "sit"
    seat: _Seat | None


class Ready(Message):
    """Set one's mark in the lobby."""

    type: Literal["ready"] = "ready"
    ready: bool


class Want(Message):
    """Ask for files that are not in the cache."""

    type: Literal["want"] = "want"
    digests: tuple[Digest, ...]


class Loaded(Message):
    """The guest has loaded the content of this number."""

    type: Literal["loaded"] = "loaded"
    content: _Number


class Order(Message):
    """A command for the guest's own seat, to be given at `tick` or as soon after as it comes."""

    type: Literal["order"] = "order"
    game: _Number
    number: _Number
    tick: Tick
    action: _Word
    tile: _Tile | None = None
    value: _Whole | _Word | None = None


class Point(Message):
    """Where the guest's cursor is."""

    type: Literal["point"] = "point"
    tile: _Tile | None = None


class OutOfStep(Message):
    """The guest's match differs from the host's, and it asks for a snapshot."""

    type: Literal["out of step"] = "out of step"


class Ping(Message):
    """A guest's clock, which the host sends back."""

    type: Literal["ping"] = "ping"
    sent: float


class Leave(Message):
    """The guest goes, and gives up its seat."""

    type: Literal["leave"] = "leave"


class Welcome(Message):
    """The guest is in, as the member of this number. `token` brings it back to its seat."""

    type: Literal["welcome"] = "welcome"
    member: _Number
    token: _Token


Reason = Literal["version", "invite", "full", "removed", "closed"]


class Farewell(Message):
    """Why the host closes the link. It is a code, since a host's words could mislead."""

    type: Literal["farewell"] = "farewell"
    reason: Reason
    release: _Token = ""


class Member(BaseModel):
    """Somebody in the room. The host is number 0. `loaded` says whether they have the mods."""

    model_config = Message.model_config

    number: _Number
    name: Name
    seat: _Seat | None = None
    ready: bool = False
    loaded: bool = False
    connected: bool = True


class Lobby(Message):
    """The room as it is now. A seat whose player is "human" is for one of the members."""

    type: Literal["lobby"] = "lobby"
    setup: Setup
    members: Annotated[tuple[Member, ...], Field(max_length=limits.MOST_MEMBERS)]
    playing: bool = False


class Said(Message):
    """A member's line of chat."""

    type: Literal["said"] = "said"
    name: Name
    words: Words


class ListedMod(BaseModel):
    """A mod in play: each of its files with its digest and its size, and none of its code."""

    model_config = Message.model_config

    id: Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]{0,99}$")]
    version: _Token
    code_digest: _Token | None = None
    settings: Mapping[_Word, SettingValue] = {}
    files: Mapping[Annotated[str, Field(max_length=1000)], tuple[Digest, _Number]]


class FileList(Message):
    """The content of a number."""

    type: Literal["files"] = "files"
    content: _Number
    mods: Annotated[tuple[ListedMod, ...], Field(max_length=1000)]
    overrides: Annotated[tuple[Override, ...], Field(max_length=1000)] = ()


class FilePart(Message):
    """More of a file that was wanted."""

    type: Literal["part"] = "part"
    digest: Digest
    base64: str


class State(Message):
    """A whole match. It began on the first of `contents`, and has reloaded each of the others.

    `game` counts the matches of a room.
    """

    type: Literal["state"] = "state"
    game: _Number
    setup: Setup
    contents: Annotated[tuple[_Number, ...], Field(min_length=1, max_length=64)]
    saved: Any
    done: _Number = 0


Given = tuple[Tick, _Seat, _Word, _Tile | None, _Whole | _Word | None]
"""A command that was carried out: its tick, seat, action, tile and value."""


class Steps(Message):
    """The match has reached `tick`, by these commands. `hash` is its state's, now and then.

    `done` is the number of the guest's last order that was dealt with, and `refused` has those of
    them that failed. `speed` is 0 while the host holds the match.
    """

    type: Literal["steps"] = "steps"
    tick: Tick
    commands: Annotated[tuple[Given, ...], Field(max_length=limits.MOST_WAITING)] = ()
    done: _Number = 0
    refused: tuple[_Number, ...] = ()
    hash: _Token | None = None
    speed: Annotated[float, Field(ge=0, le=1000)] = 1
    cursors: Mapping[_Seat, _Tile | None] = {}


class Reload(Message):
    """The match takes the content of this number, after the steps so far."""

    type: Literal["reload"] = "reload"
    content: _Number


class Reseat(Message):
    """A bot takes a seat, or a person takes it back, after the steps so far."""

    type: Literal["reseat"] = "reseat"
    seat: _Seat
    player: _Word


FromGuest = Hello | Say | Sit | Ready | Want | Loaded | Order | Point | OutOfStep | Ping | Leave
OfMatch = State | Steps | Reload | Reseat
FromHost = Welcome | Farewell | Lobby | Said | FileList | FilePart | Ping | OfMatch

_LAZY = ConfigDict(defer_build=True)
_FROM_GUEST: TypeAdapter[FromGuest] = TypeAdapter(
    Annotated[FromGuest, Field(discriminator="type")], config=_LAZY
)
_FROM_HOST: TypeAdapter[FromHost] = TypeAdapter(
    Annotated[FromHost, Field(discriminator="type")], config=_LAZY
)


def from_guest(line: bytes) -> FromGuest:
    """Return the message on a guest's line. Raises `ValueError`."""
    return _FROM_GUEST.validate_json(line)


def from_host(line: bytes) -> FromHost:
    """Return the message on a host's line. Raises `ValueError`."""
    return _FROM_HOST.validate_json(line)
