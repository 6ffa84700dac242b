"""Each seat's colour, and the emblem that tells it apart without colour."""

from dataclasses import dataclass
from math import cos, sin, tau

from PIL import Image, ImageDraw

from cannonade_core.api import Text

Rgb = tuple[int, int, int]
Tint = tuple[float, float, float]
"""A colour from 0 to 1, as the shaders take it."""

_Outline = tuple[tuple[float, float], ...]


@dataclass(frozen=True)
class TeamColours:
    """A seat's colour and emblem. `dark` is the colour for a plaque under light text."""

    name: Text
    colour: Rgb
    dark: Rgb
    emblem: str
    outline: _Outline = ()

    @property
    def tint(self) -> Tint:
        """The colour from 0 to 1, as the shaders take it."""
        return (self.colour[0] / 255, self.colour[1] / 255, self.colour[2] / 255)


def _star(points: int, outer: float, inner: float, drop: float = 0.0) -> _Outline:
    """A star with a point at the top, in a square from -1 to 1 whose y runs down."""
    corners = ((tau * i / (2 * points), inner if i % 2 else outer) for i in range(2 * points))
    return tuple((radius * sin(angle), drop - radius * cos(angle)) for angle, radius in corners)


def _four_ways(quarter: _Outline) -> _Outline:
    half = quarter + tuple((-y, x) for x, y in quarter)
    return half + tuple((-x, -y) for x, y in half)


# The first four differ in lightness as well as hue, so they stay apart for colour-blind players.
TEAM_COLOURS = (
    TeamColours(Text("Blue"), (66, 135, 232), (40, 90, 178), "disc", _star(16, 0.8, 0.8)),
    TeamColours(Text("Red"), (222, 74, 54), (172, 48, 40), "triangle", _star(3, 1.1, 0.55, 0.24)),
    TeamColours(Text("Gold"), (255, 208, 56), (146, 104, 10), "star", _star(5, 1.04, 0.46, 0.08)),
    TeamColours(
        Text("Plum"),
        (98, 48, 122),
        (84, 40, 106),
        "cross",
        _four_ways(((-0.3, -0.9), (0.3, -0.9), (0.3, -0.3))),
    ),
    TeamColours(Text("Teal"), (44, 200, 184), (16, 116, 108), "diamond", _star(2, 1.0, 0.72)),
    TeamColours(
        Text("Rose"), (255, 150, 196), (170, 66, 116), "square", _four_ways(((0.7, -0.7),))
    ),
    TeamColours(Text("Black"), (52, 52, 60), (40, 40, 48), "sun", _star(8, 1.0, 0.58)),
    TeamColours(Text("Orange"), (255, 142, 40), (170, 84, 12), "spark", _star(4, 1.0, 0.34)),
)
NOBODY = TeamColours(Text("Neutral"), (150, 158, 166), (84, 90, 98), "none")


def colours_of(seat: int | None) -> TeamColours:
    """Return a seat's colours, or the grey of what nobody owns."""
    return NOBODY if seat is None else TEAM_COLOURS[seat % len(TEAM_COLOURS)]


def emblem_index(seat: int | None) -> int:
    """A seat's cell in `emblem_sheet`."""
    return 0 if seat is None else 1 + seat % len(TEAM_COLOURS)


def emblem(seat: int | None, pixels: int) -> Image.Image:
    """A seat's emblem, in white on nothing."""
    large = pixels * 4
    mask = Image.new("L", (large, large))
    if outline := colours_of(seat).outline:
        corners = [((x + 1) * large / 2, (y + 1) * large / 2) for x, y in outline]
        ImageDraw.Draw(mask).polygon(corners, fill=255)
    image = Image.new("RGBA", (pixels, pixels), "white")
    image.putalpha(mask.resize((pixels, pixels), Image.Resampling.LANCZOS))
    return image


def emblem_sheet(cell: int = 64) -> Image.Image:
    """The emblems side by side as one channel, each in the middle half of its cell."""
    sheet = Image.new("L", (cell * (len(TEAM_COLOURS) + 1), cell))
    for seat in range(len(TEAM_COLOURS)):
        corner = (emblem_index(seat) * cell + cell // 4, cell // 4)
        sheet.paste(emblem(seat, cell // 2).getchannel("A"), corner)
    return sheet


def tint_of(colour: str) -> Tint:
    """Return "#rrggbb" as three numbers from 0 to 1."""
    red, green, blue = bytes.fromhex(colour[1:])
    return (red / 255, green / 255, blue / 255)
