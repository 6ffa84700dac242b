"""Finding a font that has some characters: the game's own, a mod's, or one of the system's."""

import functools
import io
import os
import sys
import unicodedata
from collections.abc import Sequence
from pathlib import Path

from PIL import ImageFont

from cannonade_arcade.ui.theme import Weight
from cannonade_core.api import Asset

FontFile = Path | Asset

_OURS = Path(__file__).parents[1] / "fonts"
_SUFFIXES = (".ttf", ".otf", ".ttc")
_NO_CHARACTER = "\uffff"
_PROBE_SIZE = 14
_BLOCK = 128


class FontChain:
    """The fonts in the order in which they are tried: `preferred`, ours, `spare`, the system's."""

    def __init__(self, spare: Sequence[Asset] = (), preferred: Asset | None = None) -> None:
        self.spare, self.preferred = tuple(spare), preferred
        self._useful: dict[bool, list[Path]] = {False: [], True: []}
        self._lacking_blocks: set[int] = set()
        self.face = functools.lru_cache(64)(_open)
        self.font_for = functools.lru_cache(8192)(self._find)
        self._probe = functools.lru_cache(32)(_Probe)

    def _find(self, characters: str, weight: Weight) -> FontFile | None:
        """The first font with all the characters, if there is one."""
        ours = _OURS / f"CannonadeSans-{weight}.ttf"
        if self.preferred is None and characters.isascii():
            return ours
        is_bold = weight in ("Bold", "Black")
        for font in (self.preferred, ours, *self.spare, *self._useful[is_bold]):
            if font is not None and self._probe(font).has(characters):
                return font
        # A search opens every font of the system, so one that fails is not made again for the
        # neighbours of that character.
        block = ord(characters[0]) // _BLOCK
        if block not in self._lacking_blocks:
            for path in sorted(self._system, key=lambda each: _unsuitability(each, is_bold)):
                if _Probe(path).has(characters):
                    self._useful[is_bold].append(path)
                    return path
            self._lacking_blocks.add(block)
        return None

    @functools.cached_property
    def _system(self) -> list[Path]:
        files = (path for folder in _system_folders() for path in folder.rglob("*"))
        return [path for path in files if path.suffix.lower() in _SUFFIXES]


class _Probe:
    """Tells which characters a font has, by whether it draws them unlike one that none has."""

    def __init__(self, font: FontFile) -> None:
        try:
            self._face = _open(font, _PROBE_SIZE, ImageFont.Layout.BASIC)
            self._missing: object = self._look(_NO_CHARACTER)
        except OSError:
            self._missing = None

    def has(self, characters: str) -> bool:
        letters = (each for each in characters if unicodedata.category(each) != "Cf")
        try:
            return self._missing is not None and self._missing not in map(self._look, letters)
        except OSError:
            return False

    def _look(self, character: str) -> object:
        mask = self._face.getmask(character)
        return mask.size, bytes(mask)


def _open(
    font: FontFile, size: int, layout: ImageFont.Layout | None = None
) -> ImageFont.FreeTypeFont:
    source = font if isinstance(font, Path) else io.BytesIO(font.read())
    return ImageFont.FreeTypeFont(source, max(size, 1), layout_engine=layout)


def _unsuitability(path: Path, is_bold: bool) -> tuple[object, ...]:
    name = path.stem.lower()
    is_odd = any(word in name for word in ("italic", "oblique", "mono", "condensed", "light"))
    return is_odd, "sans" not in name, ("bold" in name) != is_bold, "noto" not in name, name


def _system_folders() -> list[Path]:
    home = Path.home()
    folders = {
        "win32": [
            Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts"),
            home / "AppData/Local/Microsoft/Windows/Fonts",
        ],
        "darwin": [Path("/System/Library/Fonts"), Path("/Library/Fonts"), home / "Library/Fonts"],
    }
    shared = [Path("/usr/share/fonts"), Path("/usr/local/share/fonts")]
    return folders.get(sys.platform, [*shared, home / ".local/share/fonts", home / ".fonts"])
