"""A piece of text that can be translated, as it was found."""

from typing import NamedTuple


class SourceText(NamedTuple):
    """A `msgid`, the file that holds it, and what a translator should know of it."""

    template: str
    file: str
    comment: str = ""
    plural: str | None = None
    context: str | None = None
