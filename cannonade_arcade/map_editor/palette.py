"""The brushes under the board."""

from collections.abc import Callable, Sequence
from functools import partial

from cannonade_arcade.app import App
from cannonade_arcade.map_editor.brushes import Brush
from cannonade_arcade.pictures import building_picture, seat_colour
from cannonade_arcade.screens.map_picture import GROUND_COLOURS, ZONE_COLOUR
from cannonade_arcade.ui import Rect, Ui, theme
from cannonade_core.api import Terrain

_WIDTH, _HEIGHT, _GAP = 72, 56, 3
HEIGHT = 2 * _HEIGHT + _GAP

_NAME = theme.Font(12, "Bold")


def paint(
    ui: Ui,
    rect: Rect,
    app: App,
    brushes: Sequence[Brush],
    chosen: Brush,
    seat: int | None,
    choose: Callable[[Brush], object],
) -> None:
    """Paint a button for each brush. More rows than two scroll."""
    across = max(1, int(rect.width // (_WIDTH + _GAP)))
    with ui.scroll(rect, "brushes") as column:
        for first in range(0, len(brushes), across):
            cells = column.cut_top(_HEIGHT, _GAP).columns(across, _GAP)
            for brush, cell in zip(brushes[first:], cells, strict=False):
                press, key = partial(choose, brush), (brush.kind, brush.value)
                ui.row(
                    cell, brush.label, press, selected=brush == chosen, tooltip=brush.about, key=key
                )
                label = cell.inset(2).cut_bottom(13)
                _paint_picture(ui, Rect(cell.x, cell.y + 1, cell.width, 42), app, brush, seat)
                ui.label(
                    label, brush.label, ui.fitted(brush.label, label.width, _NAME), align="centre"
                )


def _paint_picture(ui: Ui, rect: Rect, app: App, brush: Brush, seat: int | None) -> None:
    if brush.building:
        building_picture(ui, rect, app.renderer, app.catalog, brush.building, seat or 0)
    elif brush.kind == "figure":
        ui.icon(rect.centred(24, 24), "triangle", theme.AMBER)
    else:
        ui.box(rect.centred(40, 26), _swatch(brush, seat), 6, border=1.5, rim=theme.FAINT_INK)


def _swatch(brush: Brush, seat: int | None) -> theme.Colour:
    if brush.kind == "home":
        return seat_colour(seat)
    is_zone = brush.kind == "zone"
    red, green, blue = ZONE_COLOUR if is_zone else GROUND_COLOURS[Terrain[brush.value.upper()]]
    return red / 255, green / 255, blue / 255, 1.0
