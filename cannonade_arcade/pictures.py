"""The renderer's pictures, for use among the widgets."""

from PIL import Image

from cannonade_arcade.render import Renderer, colours_of, emblem
from cannonade_arcade.ui import Rect, Ui, theme
from cannonade_core.api import Catalog


def seat_colour(seat: int | None) -> theme.Colour:
    """A seat's colour, dark enough to carry light text."""
    red, green, blue = colours_of(seat).dark
    return red / 255, green / 255, blue / 255, 1.0


def seat_emblem(ui: Ui, rect: Rect, seat: int) -> None:
    """A seat's mark on a disc of its colour, so that colour alone never has to tell seats apart."""
    side = min(rect.width, rect.height)
    disc = rect.centred(side, side)
    ui.box(disc, seat_colour(seat), side / 2, border=1.5, rim=theme.CREAM)
    ui.picture(disc.inset(side * 0.2), ("emblem", seat), lambda size: emblem(seat, size))


def building_picture(
    ui: Ui, rect: Rect, renderer: Renderer, catalog: Catalog, building: str, seat: int = 0
) -> None:
    """A building's model, as large as fits the box."""

    def make(size: int) -> Image.Image:
        return renderer.thumbnail(catalog, building, seat, size).image

    ui.picture(rect, ("building", building, seat), make)
