"""A mistake in a mod, as the validator, the menu and the running match report it."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple


class Call(NamedTuple):
    """A function that was running when a fault came, and the line that it had reached."""

    function: str
    file: str
    line: int
    text: str


@dataclass(frozen=True)
class Problem:
    """One mistake. Lines and columns count characters from 1.

    `excerpt` is the text of the line, and `length` says how much of it to underline.
    """

    severity: Literal["error", "warning"]
    code: str
    message: str
    hint: str | None = None
    mod: str | None = None
    file: str | None = None
    line: int | None = None
    column: int | None = None
    excerpt: str | None = None
    length: int = 1
    stack: tuple[Call, ...] = field(default=(), compare=False, repr=False)
    """Internal: the calls in mods' code that led to a fault, innermost first."""


@dataclass(frozen=True)
class Finding:
    """A mistake that a check found in an entry. The loader adds the file and the line.

    `key` is the dotted key at fault, such as `behaviours.cannon.reload`. An error leaves out the
    entry, or drops the patch that supplied the value. If the value is text, `offset` may give the
    index of the character at fault.
    """

    kind: str
    id: str
    key: str
    code: str
    message: str
    hint: str | None = None
    severity: Literal["error", "warning"] = "error"
    offset: int | None = None


@dataclass(frozen=True)
class Objection:
    """What a mechanic's `check` finds wrong with one of its own fields."""

    field: str
    message: str
    hint: str | None = None
    code: str = "bad-value"
    severity: Literal["error", "warning"] = "error"
