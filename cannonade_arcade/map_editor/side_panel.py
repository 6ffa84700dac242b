"""The panel beside the board: the brush, the shape of the map, and whether it can be played."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from cannonade_arcade.map_editor.edited_map import EditedMap
from cannonade_arcade.ui import Rect, Ui, Verbatim, theme
from cannonade_core.api import Text
from cannonade_core.frontend import LARGEST_BOARD, SMALLEST_BOARD, MapCanvas, MirrorName

WIDTH = 268

_MIRRORS: Mapping[MirrorName | None, Text] = {
    None: Text("None"),
    "z": Text("Near and far"),
    "x": Text("Left and right"),
    "turn_z": Text("Near and far, turned"),
    "turn_x": Text("Left and right, turned"),
    "xz": Text("Four corners"),
}
_BRUSH_WIDTHS = (1, 2, 3, 5)
_SEATS, _ROW = 4, 32


class SidePanel:
    """The choices beside the board. `seat` and `width` are those of the brush."""

    def __init__(self) -> None:
        self.seat: int | None = 0
        self.width = 1

    def compose(self, ui: Ui, panel: Rect, draft: EditedMap) -> None:
        owners = _owners(draft)
        owner = self.seat if self.seat in owners else 0
        _choice(ui, panel, Text("Owner"), owners, owner, partial(setattr, self, "seat"))
        widths = {n: Text.plural("{n} tile", "{n} tiles", n=n) for n in _BRUSH_WIDTHS}
        _choice(ui, panel, Text("Brush"), widths, self.width, partial(setattr, self, "width"))
        _choice(ui, panel, Text("Symmetry"), _MIRRORS, draft.drawn.mirror, partial(_fold, draft))
        sides = zip(
            (Text("Width"), Text("Depth")), panel.cut_top(_ROW + 22).columns(2, 6), strict=True
        )
        for axis, (label, cell) in enumerate(sides):
            side = draft.drawn.copies.shape[axis]
            # In this order the arrows step by two, and stop at the limits.
            steps = [n for n in (side - 2, side, side + 2) if SMALLEST_BOARD <= n <= LARGEST_BOARD]
            sizes = {n: Verbatim(str(n)) for n in steps}
            _choice(ui, cell, label, sizes, side, partial(_resize, draft, axis))
        modes = {mode.id: Text(mode.name) for mode in draft.modes()}
        _choice(ui, panel, Text("Mode"), modes, draft.mode.id, draft.choose_mode)
        _paint_verdict(ui, panel, draft)


def _owners(draft: EditedMap) -> dict[int | None, Text]:
    copies = draft.drawn.copies
    if copies.name and copies.seats <= 1:
        return {0: Text("Each seat"), None: Text("Nobody")}
    seats = range(copies.seats if copies.name else max(_SEATS, copies.seats))
    return {**{seat: Text("Seat {n}", n=seat) for seat in seats}, None: Text("Nobody")}


def _choice(
    ui: Ui, area: Rect, label: Text, options: Mapping[Any, Any], value: object, change: Any
) -> None:
    ui.label(area.cut_top(18), label, theme.SMALL_STRONG, theme.AMBER)
    ui.choice(area.cut_top(_ROW, 4), label, options, value, change, labelled=False)


def _fold(draft: EditedMap, mirror: MirrorName | None) -> None:
    """Between two symmetries the drawing is kept as it is, so that stepping on loses nothing."""
    if mirror is None:
        draft.step(MapCanvas.unfold)
    elif draft.drawn.mirror is None:
        draft.step(partial(MapCanvas.fold, mirror=mirror))
    else:
        draft.step(partial(MapCanvas.repeat, mirror=mirror))


def _resize(draft: EditedMap, axis: int, side: int) -> None:
    by = (side - draft.drawn.copies.shape[axis]) // 2
    draft.step(lambda canvas: canvas.grow(by * (axis == 0), by * (axis == 1)))


def _paint_verdict(ui: Ui, area: Rect, draft: EditedMap) -> None:
    area.cut_top(6)
    if misfit := draft.preview.misfit:
        ui.paragraph(area, Text("It cannot be played yet."), theme.SMALL_STRONG, theme.RED, gap=2)
        ui.paragraph(area, misfit.text, theme.SMALL, most=4)
    else:
        ready = Text.plural(
            "It is ready for {n} seat.", "It is ready for {n} seats.", n=len(draft.mode.seats)
        )
        ui.paragraph(area, ready, theme.SMALL_STRONG, theme.GREEN)
