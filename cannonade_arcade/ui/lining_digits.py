"""Figures of even height without text shaping, which Pillow lacks on most Windows and Mac machines.

The font's usual figures are old-style, and their 0 reads as an o. It holds lining ones too, so its
table of characters is pointed at those, in memory.
"""

import struct
from collections.abc import Iterator

_LINING = b"zero.lf one.lf two.lf three.lf four.lf five.lf six.lf seven.lf eight.lf nine.lf".split()
_STANDARD_NAMES = 258
_NAMED_GLYPHS, _SEGMENTS = 0x20000, 4


def with_lining_figures(font: bytes) -> bytes:
    """A TrueType font, which is unchanged if it has no such figures."""
    entries = struct.iter_unpack(">4s4xI4x", font[12 : 12 + 16 * _short(font, 4)])
    tables = dict(entries)
    glyphs = _glyphs_by_name(font, tables[b"post"])
    changed = bytearray(font)
    for character, name in enumerate(_LINING, ord("0")):
        for place in _listings(font, tables[b"cmap"], character) if name in glyphs else ():
            struct.pack_into(">H", changed, place, glyphs[name])
    return bytes(changed)


def _glyphs_by_name(font: bytes, post: int) -> dict[bytes, int]:
    if struct.unpack_from(">I", font, post)[0] != _NAMED_GLYPHS:
        return {}
    numbers = struct.unpack_from(f">{_short(font, post + 32)}H", font, post + 34)
    names, place = {}, post + 34 + 2 * len(numbers)
    for number in range(_STANDARD_NAMES, max(numbers) + 1):
        names[number] = font[place + 1 : place + 1 + font[place]]
        place += 1 + font[place]
    return {names[number]: glyph for glyph, number in enumerate(numbers) if number in names}


def _listings(font: bytes, cmap: int, character: int) -> Iterator[int]:
    """Where each of the font's maps lists a character's glyph."""
    for (offset,) in struct.iter_unpack(">4xI", font[cmap + 4 :][: 8 * _short(font, cmap + 2)]):
        if _short(font, cmap + offset) != _SEGMENTS:
            continue
        # Four columns, with a row for each run of characters: last, first, shift, way to its list.
        top, column = cmap + offset + 14, _short(font, cmap + offset + 6)
        for row in range(top, top + column, 2):
            cells = (row, *(row + 2 + column * n for n in (1, 2, 3)))
            last, first, shift, way = (_short(font, cell) for cell in cells)
            if first <= character <= last and way and not shift:
                yield cells[3] + way + 2 * (character - first)


def _short(font: bytes, place: int) -> int:
    return int.from_bytes(font[place : place + 2], "big")
