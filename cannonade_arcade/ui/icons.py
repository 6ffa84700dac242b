"""Small pictures, as polygons on a square of 20 by 20."""

from collections.abc import Mapping
from math import cos, sin, tau

from PIL import Image, ImageDraw

_Outline = tuple[float, ...]
_OVERSAMPLING = 4


def _star(points: int, outer: float, inner: float) -> _Outline:
    corners: list[float] = []
    for i in range(points * 2):
        radius, angle = (inner if i % 2 else outer), tau * i / (points * 2)
        corners += (10 + radius * sin(angle), 10 - radius * cos(angle))
    return tuple(corners)


# fmt: off
_ICONS: Mapping[str, tuple[_Outline, ...]] = {
    "left": ((13, 2, 15.5, 4.5, 10, 10, 15.5, 15.5, 13, 18, 5, 10),),
    "right": ((7, 2, 4.5, 4.5, 10, 10, 4.5, 15.5, 7, 18, 15, 10),),
    "down": ((2, 2, 18, 2, 10, 20),),
    "tick": ((1, 11, 4, 8, 8, 12, 16.5, 2.5, 19.5, 5.5, 8, 18),),
    "cross": ((2, 5, 5, 2, 18, 15, 15, 18), (15, 2, 18, 5, 5, 18, 2, 15)),
    "alert": ((7.5, 1, 12.5, 1, 11.6, 12.5, 8.4, 12.5), (10, 14, 12.7, 16.7, 10, 19.4, 7.3, 16.7)),
    "play": ((4, 2, 18, 10, 4, 18),),
    "pause": ((4, 3, 8.5, 3, 8.5, 17, 4, 17), (11.5, 3, 16, 3, 16, 17, 11.5, 17)),
    "previous": ((3, 3, 6, 3, 6, 17, 3, 17), (17, 3, 6.5, 10, 17, 17)),
    "next": ((14, 3, 17, 3, 17, 17, 14, 17), (3, 3, 13.5, 10, 3, 17)),
    "undo": ((1, 7.5, 8, 1.5, 8, 5.5, 13, 5.5, 17, 7.5, 19, 11.5, 17, 15.5, 13, 17.5, 7, 17.5,
              7, 14, 12.5, 14, 14.5, 13, 15.3, 11.5, 14.5, 10, 12.5, 9.2, 8, 9.2, 8, 13),),
    "redo": ((19, 7.5, 12, 1.5, 12, 5.5, 7, 5.5, 3, 7.5, 1, 11.5, 3, 15.5, 7, 17.5, 13, 17.5,
              13, 14, 7.5, 14, 5.5, 13, 4.7, 11.5, 5.5, 10, 7.5, 9.2, 12, 9.2, 12, 13),),
    "menu": ((2, 3, 18, 3, 18, 6, 2, 6), (2, 8.5, 18, 8.5, 18, 11.5, 2, 11.5),
             (2, 14, 18, 14, 18, 17, 2, 17)),
    "book": ((1, 3, 6, 3, 9.3, 5, 9.3, 18, 6, 16, 1, 16),
             (19, 3, 14, 3, 10.7, 5, 10.7, 18, 14, 16, 19, 16)),
    "tower": ((3, 1, 6.4, 1, 6.4, 4, 8.3, 4, 8.3, 1, 11.7, 1, 11.7, 4, 13.6, 4, 13.6, 1, 17, 1,
               17, 7, 15, 9, 16, 19, 12, 19, 12, 14, 10, 12, 8, 14, 8, 19, 4, 19, 5, 9, 3, 7),),
    "crown": ((1, 4, 6, 9, 10, 2, 14, 9, 19, 4, 17, 14, 3, 14), (3, 15.5, 17, 15.5, 17, 18, 3, 18)),
    "circle": (_star(16, 8.5, 8.5),),
    "triangle": ((10, 1.5, 19.5, 17.5, 0.5, 17.5),),
    "square": ((2.5, 2.5, 17.5, 2.5, 17.5, 17.5, 2.5, 17.5),),
    "diamond": ((10, 0, 19, 10, 10, 20, 1, 10),),
    "star": (_star(5, 10, 4.5),),
}
# fmt: on


def icon_mask(name: str, size: int) -> Image.Image:
    """An icon, `size` pixels wide. An unknown name gives a star."""
    side = size * _OVERSAMPLING
    mask = Image.new("L", (side, side))
    for outline in _ICONS.get(name, _ICONS["star"]):
        ImageDraw.Draw(mask).polygon([edge * side / 20 for edge in outline], 255)
    return mask.reduce(_OVERSAMPLING)
