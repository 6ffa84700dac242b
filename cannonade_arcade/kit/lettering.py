"""Lines of text as images, at the screen's own resolution."""

import functools
import re

import fontpkg_alegreya_sans
from PIL import Image, ImageDraw, ImageFont, features

from cannonade_arcade.kit.theme import Weight

# Mods supply text of any length, and no window shows more of one line or paragraph than this.
_LONGEST_LINE = 400
_LONGEST_PARAGRAPH = 4000
# The font's own space is so narrow that small words run together. Its hair space is wider.
_SPACE = "\u200a"
_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f\ud800-\udfff]")


class Lettering:
    """Measures, wraps and draws text. All sizes are in pixels."""

    def __init__(self) -> None:
        # Figures of even height need text shaping, which not every build of Pillow has.
        self._features = ["lnum"] if features.check("raqm") else None
        self._face = functools.lru_cache(64)(self._load)
        self.width = functools.lru_cache(8192)(self._width)
        self.elided = functools.lru_cache(2048)(self._elided)
        self.wrapped = functools.lru_cache(512)(self._wrapped)

    def image(self, text: str, size: int, weight: Weight) -> tuple[Image.Image, int, int]:
        """A line as a mask, and its corner's offset from the start of the baseline."""
        face, text = self._face(size, weight), text.replace(" ", _SPACE)
        box = face.getbbox(text, anchor="ls", features=self._features)
        left, top, right, bottom = (int(edge) for edge in box)
        mask = Image.new("L", (max(right - left, 1), max(bottom - top, 1)))
        ImageDraw.Draw(mask).text((-left, -top), text, 255, face, "ls", features=self._features)
        return mask, left, top

    def _load(self, size: int, weight: Weight) -> ImageFont.FreeTypeFont:
        path = fontpkg_alegreya_sans.ROOT / "files" / f"AlegreyaSans-{weight}.ttf"
        return ImageFont.truetype(path, max(size, 1))

    def _width(self, text: str, size: int, weight: Weight) -> float:
        text = _UNPRINTABLE.sub(" ", text[:_LONGEST_LINE]).replace(" ", _SPACE)
        return self._face(size, weight).getlength(text, features=self._features)

    def _fitting(self, text: str, size: int, weight: Weight, width: float) -> int:
        """How many characters of the text fit in a width."""
        low, high = 0, min(len(text), _LONGEST_LINE)
        while low < high:
            middle = (low + high + 1) // 2
            if self._width(text[:middle], size, weight) <= width:
                low = middle
            else:
                high = middle - 1
        return low

    def _elided(self, text: str, size: int, weight: Weight, width: int) -> str:
        text = _UNPRINTABLE.sub(" ", text[:_LONGEST_LINE]).replace("\n", " ")
        if self.width(text, size, weight) <= width:
            return text
        room = width - self.width("…", size, weight)
        return text[: self._fitting(text, size, weight, room)].rstrip() + "…"

    def _wrapped(self, text: str, size: int, weight: Weight, width: int) -> tuple[str, ...]:
        lines = []
        for rest in _UNPRINTABLE.sub(" ", text[:_LONGEST_PARAGRAPH]).split("\n"):
            while self._width(rest, size, weight) > width and len(rest) > 1:
                end = max(self._fitting(rest, size, weight, width), 1)
                space = rest.rfind(" ", 1, end + 1)
                end = space if space > 0 else end
                lines.append(rest[:end])
                rest = rest[end:].lstrip(" ")
            lines.append(rest)
        return tuple(lines)
