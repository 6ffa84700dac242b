"""A small picture of a map, as one mode would lay it out."""

from collections.abc import Hashable
from functools import partial

import numpy as np
from PIL import Image

from cannonade_arcade.render import colours_of
from cannonade_arcade.ui import Rect, Ui
from cannonade_core.api import Figure, MapPlan, Role, Terrain
from cannonade_core.frontend import grown

GROUND_COLOURS = {
    Terrain.LAND: (126, 176, 88),
    Terrain.WATER: (74, 144, 196),
    Terrain.HOLE: (58, 44, 38),
}
ZONE_COLOUR = (232, 196, 92)
_SHALLOWS, _NEUTRAL, _SCENERY = (122, 184, 218), (244, 238, 222), (112, 106, 98)
# Tiles are drawn this many times too large and then shrunk, so that a thin wall never drops out.
_OVERSIZE = 3


def paint_map(ui: Ui, rect: Rect, key: Hashable, plan: MapPlan) -> None:
    """Paint a plan as wide as a box. The picture is made once for each `key`."""
    ratio = rect.height / rect.width
    ui.picture(rect.centred(rect.width, rect.width), ("map", key), partial(_picture, plan, ratio))


def _picture(plan: MapPlan, ratio: float, side: int) -> Image.Image:
    """A square, in the middle of which the board fits a band of so much height to its width."""
    pixels = np.array([GROUND_COLOURS[terrain] for terrain in Terrain], np.uint8)[plan.terrain]
    pixels[grown(plan.land()) & (plan.terrain == Terrain.WATER)] = _SHALLOWS
    for zone in plan.zones.values():
        pixels[zone] = ZONE_COLOUR
    for figure in plan.figures:
        (x, z), size = figure.tile, figure.size
        pixels[x : x + size, z : z + size] = _colour(figure)
    board = Image.fromarray(np.ascontiguousarray(pixels.transpose(1, 0, 2)[::-1]))
    band = max(1, min(side, round(side * ratio)))
    scale = min(side / board.width, band / board.height)
    width, height = (max(1, round(length * scale)) for length in board.size)
    board = board.resize((width * _OVERSIZE, height * _OVERSIZE), Image.Resampling.NEAREST)
    picture, top = Image.new("RGBA", (side, side)), (side - band) // 2
    picture.paste(GROUND_COLOURS[Terrain.WATER], (0, top, side, top + band))
    picture.paste(board.reduce(_OVERSIZE), ((side - width) // 2, top + (band - height) // 2))
    return picture


def _colour(figure: Figure) -> tuple[int, ...]:
    if figure.owner is not None:
        return tuple(colours_of(figure.owner).dark)
    return _NEUTRAL if Role.CASTLE in figure.definition.roles else _SCENERY
