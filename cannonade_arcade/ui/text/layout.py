"""Lines of text as images, at the screen's own resolution.

FreeType takes milliseconds over a line, and a clock needs a new one every second. So it draws each
letter once, and lines are put together from those. In a script whose letters join, it draws each
word once.
"""

import functools
import math
import re
import unicodedata
from bisect import bisect_right
from itertools import accumulate, zip_longest

from PIL import Image, ImageDraw, ImageFont

from cannonade_arcade.ui.text import scripts
from cannonade_arcade.ui.text.font_chain import FontChain
from cannonade_arcade.ui.theme import Weight

# Mods supply text of any length, and no window shows more of one line or paragraph than this.
_LONGEST_LINE = 400
_LONGEST_PARAGRAPH = 4000
_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f\ud800-\udfff]")
# Marks of direction and of variation, which have no look of their own.
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff]")
# The font's own space is so narrow that small words run together.
_SPACE = 0.23
# Its letters are tight too: on a small screen "rn" would read as "m".
_TRACKING = 0.012
# Letters are measured at this size, where hinting no longer rounds their widths.
_EM = 1000
_MOST_SHRUNK = 2 / 3
_BOX_WIDTH = 0.6
_DIGITS = frozenset("0123456789")

_Placed = tuple[Image.Image, int, int]


class TextLayout:
    """Measures, wraps and draws text. All sizes are in pixels."""

    def __init__(self, fonts: FontChain | None = None) -> None:
        self.fonts = fonts or FontChain()
        self._letter = functools.lru_cache(4096)(self._draw_letter)
        self._advance = functools.lru_cache(8192)(self._measure_advance)
        self._digits = functools.lru_cache(64)(self._prepare_digits)
        self._ends = functools.lru_cache(1024)(self._measure_ends)
        self.fitted = functools.lru_cache(2048)(self._fitted)
        self.elided = functools.lru_cache(2048)(self._elided)
        self.wrapped = functools.lru_cache(512)(self._wrapped)

    def width(self, text: str, size: int, weight: Weight) -> float:
        return self._ends(text[:_LONGEST_LINE], weight)[-1] * size

    def image(self, text: str, size: int, weight: Weight) -> _Placed:
        """A line as a mask, and its corner's offset from the start of the baseline."""
        # Small letters are set large and shrunk, or whole pixels would space them unevenly.
        finer = 3 if size < 32 else 1
        if not _DIGITS.isdisjoint(text):
            self._digits(size * finer, weight)
        placed = []
        parts = scripts.clusters(text)
        widths, start = self._widths(parts, weight), 0.0
        for index, cluster in scripts.display_order(parts):
            if not cluster.isspace():
                mask, left, top = self._letter(cluster, size * finer, weight)
                placed.append((mask, round(start * size * finer) + left, top))
            start += widths[index]
        left = min((x for _, x, _ in placed), default=0) // finer
        top = min((y for _, _, y in placed), default=0) // finer
        right = max((x + mask.width for mask, x, _ in placed), default=0) // finer + 1
        bottom = max((y + mask.height for mask, _, y in placed), default=0) // finer + 1
        line = Image.new("L", ((right - left) * finer, (bottom - top) * finer))
        for mask, x, y in placed:
            line.paste(255, (x - left * finer, y - top * finer), mask)
        return line.reduce(finer), left, top

    def _prepare_digits(self, size: int, weight: Weight) -> None:
        """A number that is shown will soon be another, and a battle's frames have no time then."""
        for digit in _DIGITS:
            self._letter(digit, size, weight)
            for following in ("", *_DIGITS):
                self._advance(digit, following, weight)

    def _draw_letter(self, cluster: str, size: int, weight: Weight) -> _Placed:
        font = self.fonts.font_for(cluster, weight)
        if font is None:
            return _box(size)
        face = self.fonts.face(font, size)
        if face.layout_engine == ImageFont.Layout.BASIC and scripts.runs_from_the_right(cluster):
            cluster = cluster[::-1]
        box = face.getbbox(cluster, anchor="ls")
        left, top, right, bottom = map(int, box)
        mask = Image.new("L", (max(right - left, 1), max(bottom - top, 1)))
        ImageDraw.Draw(mask).text((-left, -top), cluster, 255, face, "ls")
        return mask, left, top

    def _measure_advance(self, cluster: str, following: str, weight: Weight) -> float:
        """From one letter to the next, with their kerning, as a share of the size."""
        if cluster.isspace():
            return _SPACE
        font = self.fonts.font_for(cluster, weight)
        if font is None:
            return _BOX_WIDTH
        if len(cluster + following) != 2 or self.fonts.font_for(following, weight) != font:
            following = ""
        both = self.fonts.face(font, _EM).getlength(cluster + following)
        return both / _EM - (self._advance(following, "", weight) if following else 0)

    def _measure_ends(self, text: str, weight: Weight) -> tuple[float, ...]:
        """Where the line ends after no letter, one letter and so on, as shares of the size."""
        parts = scripts.clusters(_printable(text))
        advances: list[float] = []
        for cluster, width in zip(parts, self._widths(parts, weight), strict=True):
            # A word's width is shared among its letters, so that a line never begins with a mark.
            letters = [len(cluster) == 1 or unicodedata.category(c)[0] != "M" for c in cluster]
            letters[0] = True
            advances += (width / sum(letters) * is_letter for is_letter in letters)
        return tuple(accumulate(advances, initial=0.0))

    def _widths(self, parts: list[str], weight: Weight) -> list[float]:
        pairs = zip_longest(parts, parts[1:], fillvalue="")
        return [self._advance(this, after.strip(), weight) + _TRACKING for this, after in pairs]

    def _fitted(
        self, text: str, size: int, weight: Weight, width: int, height: int
    ) -> tuple[int, tuple[tuple[str, float], ...]]:
        """The size at which a label fits a box, and its one or two lines with their widths.

        It is made smaller by up to a third, then split at a space, and only then cut short.
        """
        needed, least = self.width(text, size, weight), size * _MOST_SHRUNK
        one_line = size if needed <= width else int(size * width / needed)
        lines = [text]
        if one_line >= least:
            size = one_line
        else:
            for smaller in range(min(size, height // 2), math.ceil(least) - 1, -1):
                halves = self.wrapped(text, smaller, weight, width)
                if len(halves) == 2 and " ".join(halves) == text:
                    size, lines = smaller, [*halves]
                    break
        lines = [self.elided(line, size, weight, width) for line in lines]
        return size, tuple((line, self.width(line, size, weight)) for line in lines)

    def _fitting(self, text: str, size: int, weight: Weight, width: float) -> int:
        """How many characters of the text fit in a width."""
        return max(
            bisect_right(self._ends(text[:_LONGEST_LINE], weight), width / max(size, 1)) - 1, 0
        )

    def _elided(self, text: str, size: int, weight: Weight, width: int) -> str:
        text = _printable(text[:_LONGEST_LINE]).replace("\n", " ")
        if self.width(text, size, weight) <= width:
            return text
        room = width - self.width("…", size, weight)
        return text[: self._fitting(text, size, weight, room)].rstrip() + "…"

    def _wrapped(self, text: str, size: int, weight: Weight, width: int) -> tuple[str, ...]:
        lines = []
        for rest in _printable(text[:_LONGEST_PARAGRAPH]).split("\n"):
            while (end := max(self._fitting(rest, size, weight, width), 1)) < len(rest):
                end = scripts.last_break(rest, end)
                lines.append(rest[:end])
                rest = rest[end:].lstrip(" ")
            lines.append(rest)
        return tuple(lines)


def _box(size: int) -> _Placed:
    """What stands for a letter that no font has."""
    width, height = max(round(size * 0.45), 2), max(round(size * 0.65), 2)
    mask = Image.new("L", (width, height))
    ImageDraw.Draw(mask).rectangle((0, 0, width - 1, height - 1), None, 255, max(size // 16, 1))
    return mask, size // 14, -height


def _printable(text: str) -> str:
    """With accents joined to their letters, as macOS does not write them in paths."""
    return unicodedata.normalize("NFC", _UNPRINTABLE.sub(" ", _INVISIBLE.sub("", text)))
