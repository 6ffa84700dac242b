"""The interface's colours and type: parchment, dark oak and brass."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

Rgb = tuple[float, float, float]
Colour = tuple[float, float, float, float]
Weight = Literal["Medium", "Bold", "Black", "MediumItalic"]


def colour(code: str, alpha: float = 1.0) -> Colour:
    """The colour with a code such as "#rrggbb"."""
    red, green, blue = bytes.fromhex(code[1:])
    return red / 255, green / 255, blue / 255, alpha


def mix(a: Colour, b: Colour, share: float) -> Colour:
    """The colour that lies `share` of the way from `a` to `b`."""
    return (
        a[0] + (b[0] - a[0]) * share,
        a[1] + (b[1] - a[1]) * share,
        a[2] + (b[2] - a[2]) * share,
        a[3] + (b[3] - a[3]) * share,
    )


def faded(base: Colour, alpha: float) -> Colour:
    """A colour with its opacity multiplied by `alpha`."""
    return base[0], base[1], base[2], base[3] * alpha


CLEAR = colour("#000000", 0)
WHITE = colour("#ffffff")
INK = colour("#3b2618")
FAINT_INK = colour("#7a6046")
PARCHMENT = colour("#f8ecd2")
OLD_PARCHMENT = colour("#ecd9b2")
WELL = colour("#8a6630", 0.14)
OAK = colour("#3a2a28")
DARK_OAK = colour("#22181a")
BRASS = colour("#dba945")
BRIGHT_BRASS = colour("#ffdf8a")
CREAM = colour("#fff6e0")
FAINT_CREAM = colour("#cdb99a")
RED = colour("#b8362c")
ACCENT = colour("#b5322e")
"""Red as an ornament. A theme replaces it by its value, so it must differ from `RED`."""
BUTTON, DARK_BUTTON = colour("#fbefd3"), colour("#4d3834")
GREEN = colour("#3d7d36")
AMBER = colour("#a8620a")
BLUE = colour("#2f64b8")
GOLD = colour("#ffcb45")
SLATE = colour("#232c3d")
SHADOW = colour("#120a08", 0.45)

ON_PARCHMENT: Mapping[str, Colour] = {"plain": INK, "good": GREEN, "warning": AMBER, "bad": RED}
"""The colour of text in each tone."""

ON_OAK: Mapping[str, Colour] = {
    "plain": CREAM,
    "good": colour("#a6e58a"),
    "warning": colour("#ffcf5c"),
    "bad": colour("#ff9684"),
}


def ink_on(plate: Colour) -> Colour:
    """The colour of text that can be read on a plate."""
    return INK if sum(plate[:3]) > 1.8 else CREAM


@dataclass(frozen=True, slots=True)
class Font:
    """A size in interface units, and a weight."""

    size: float
    weight: Weight = "Medium"

    @property
    def line(self) -> float:
        """From one line of a paragraph to the next."""
        return self.size * 1.25


TITLE = Font(38, "Black")
HEADING = Font(25, "Black")
STRONG = Font(20, "Bold")
BODY = Font(19)
ASIDE = Font(18, "MediumItalic")
SMALL = Font(16)
SMALL_STRONG = Font(16, "Bold")
