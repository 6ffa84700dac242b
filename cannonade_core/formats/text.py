"""Bytes as text, in whichever encoding an editor saved them."""

import math
from typing import NamedTuple

from charset_normalizer import CharsetMatch, from_bytes

LEGACY_ENCODING = "cp1252"
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "utf_16_le", "utf_16_be", LEGACY_ENCODING]


class Decoded(NamedTuple):
    """A file's text, and the name of the codec that read it."""

    text: str
    encoding: str


def decode(content: bytes) -> Decoded | None:
    """Read UTF-8, UTF-16, UTF-32 or Windows-1252. Return None if it is none of those."""
    readings = from_bytes(content, cp_isolation=_ENCODINGS, threshold=math.inf)
    # `best()` goes by how the text looks, and takes some short UTF-8 files for something else.
    best = min(readings, key=_rank, default=None)
    return None if best is None else Decoded(str(best), best.encoding)


def _rank(reading: CharsetMatch) -> tuple[bool, bool, bool]:
    return "\0" in str(reading), reading.encoding != "utf_8", reading.encoding != LEGACY_ENCODING
