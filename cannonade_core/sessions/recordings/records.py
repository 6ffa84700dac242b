"""The lines of a recording, and their conversion to and from JSON.

This is a stored format: a field may be added with a default, and never changes its meaning.
"""

import json
from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, JsonValue, PrivateAttr, TypeAdapter

from cannonade_core.loading import Bundle, Override
from cannonade_core.sessions.recordings import limits
from cannonade_core.sim.mechanics.types import Activity, Command, Setup

Tick = Annotated[int, Field(ge=0, le=limits.LAST_TICK)]
_Count = Annotated[int, Field(ge=-(2**63), le=2**63)]
_Word = Annotated[str, Field(max_length=1000)]


class _Record(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)

    def line(self) -> bytes:
        """Return the record as one line of JSON, without a line break."""
        fields = self.model_dump(mode="json", exclude_defaults=True, fallback=_plain)
        return _as_json({"type": vars(self)["type"], **fields})


class Header(_Record):
    """The first line. `release` is that of the game which began the recording."""

    type: Literal["cannonade recording"] = "cannonade recording"
    format: int
    release: _Word
    setup: Setup


class FilePart(_Record):
    """A file of a mod, or with `appends` more of one. With neither content, the file is gone."""

    type: Literal["file"] = "file"
    mod: _Word
    path: _Word
    text: str | None = None
    base64: str | None = None
    appends: bool = False


class Mods(_Record):
    """Makes the files so far into the next content. `bundle` lists its mods, without files."""

    type: Literal["content"] = "content"
    bundle: Bundle
    overrides: tuple[Override, ...] = ()


class Given(_Record):
    """A command that was carried out."""

    type: Literal["command"] = "command"
    tick: Tick
    seat: int
    action: str
    tile: tuple[int, int] | None = None
    value: int | str | None = None

    @classmethod
    def of(cls, tick: int, command: Command) -> "Given":
        """Return the record of an entry of a match's log."""
        seat, action, tile, value = command.seat, command.action, command.tile, command.value
        return cls(tick=tick, seat=seat, action=action, tile=tile, value=value)

    @property
    def command(self) -> Command:
        """The command, to be given again."""
        return Command(self.seat, self.action, self.tile, self.value)


class Reload(_Record):
    """The match took other content. Contents count from 0, in the order of the file."""

    type: Literal["reload"] = "reload"
    tick: Tick
    content: Annotated[int, Field(ge=0)]


class Snapshot(_Record):
    """The whole state of the match, with a summary that can be read without any mod.

    With `jump`, the state was set from outside: it does not follow from the lines before, and
    those of them with a later tick no longer count. `standing` has a number for each seat.
    """

    type: Literal["snapshot"] = "snapshot"
    tick: Tick
    content: Annotated[int, Field(ge=0)]
    jump: bool = False
    phase: _Word
    activity: Activity
    round: _Count
    players: tuple[_Word, ...]
    out: tuple[int, ...] = ()
    winners: tuple[int, ...] | None = None
    standing: Mapping[_Word, tuple[_Count, ...]] = {}

    # As a line, which takes a tenth of the memory that it would as objects.
    _line: bytes = PrivateAttr(b"")

    def holding(self, saved: dict[str, Any]) -> "Snapshot":
        """Take the match's state in its compact form, and return the record itself."""
        self._line = b'%s,"saved":%s}' % (super().line()[:-1], _as_json(saved))
        return self

    def line(self) -> bytes:
        return self._line


class Grid(_Record):
    """A large layer of the board, which snapshots name by its number. Grids count from 0."""

    type: Literal["grid"] = "grid"
    data: str


class Time(_Record):
    """The match has reached a tick. With `closed`, the recording was ended in good order there."""

    type: Literal["time"] = "time"
    tick: Tick
    closed: bool = False


class Note(_Record):
    """A fact about the match that is no part of its state. The last of a name counts."""

    type: Literal["note"] = "note"
    name: _Word
    value: JsonValue


Step = Given | Reload | Snapshot
Record = Header | FilePart | Mods | Grid | Step | Time | Note

_RECORD: TypeAdapter[Record] = TypeAdapter(
    Annotated[Record, Field(discriminator="type")], config=ConfigDict(defer_build=True)
)


class NewerFormat(ValueError):
    """A header names a format that this release does not know."""


def parse(line: bytes) -> Record:
    """Return the record on a line. Raises `ValueError` or `RecursionError`."""
    fields = json.loads(line)
    match fields:
        case {"type": "cannonade recording", "format": int(number)} if number > limits.FORMAT:
            raise NewerFormat(f"{fields.get('release')!s:.40}")
        case {"tick": int(tick)} if tick > limits.LAST_TICK:
            raise ValueError(f"a recording lasts at most {limits.MOST_HOURS} hours")
    record = _RECORD.validate_python(fields)
    if isinstance(record, Snapshot):
        record._line = line
    return record


def _as_json(data: object) -> bytes:
    return json.dumps(data, separators=(",", ":"), default=_plain).encode()


def _plain(value: Any) -> object:
    """Convert a number or an array of numpy, which a mod may have put where a plain one belongs."""
    return value.tolist()
