"""The tools under the board, as the rule set lists them."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil

from cannonade_arcade.app import App
from cannonade_arcade.pictures import building_picture
from cannonade_arcade.ui import Rect, Ui, theme
from cannonade_core.api import BuildingDef, Tool

_WIDTH, _HEIGHT, _GAP = 62, 56, 3
_MOST_ROWS = 2
_NAME = theme.Font(12, "Bold")
_ICONS = {"erase": "cross", "stack": "tower"}


def height(tools: Sequence[Tool], width: float) -> float:
    """The height of the palette at a width. More rows than two scroll."""
    return min(ceil(len(tools) / _across(width)), _MOST_ROWS) * (_HEIGHT + _GAP) - _GAP


def paint(
    ui: Ui,
    rect: Rect,
    app: App,
    tools: Sequence[Tool],
    chosen: Tool | None,
    seat: int,
    choose: Callable[[Tool], object],
) -> None:
    """Paint a button for each tool, with its building in a seat's colours."""
    with ui.scroll(rect, "palette") as column:
        across = min(_across(rect.width), max(ceil(len(tools) / _MOST_ROWS), 1))
        across = len(tools) if len(tools) <= _across(rect.width) else across
        for first in range(0, len(tools), max(across, 1)):
            cells = column.cut_top(_HEIGHT, _GAP).columns(across, _GAP)
            for tool, cell in zip(tools[first:], cells, strict=False):
                building = app.catalog.of(BuildingDef).get(tool.building or "")
                name, press = str(tool.label), partial(choose, tool)
                key, tooltip = (tool.action, tool.value), _tooltip(tool, building)
                ui.row(cell, name, press, selected=tool is chosen, tooltip=tooltip, key=key)
                label = cell.inset(2).cut_bottom(13)
                picture = Rect(cell.x, cell.y + 1, cell.width, _HEIGHT - 14).centred(42, 42)
                if (pictured := building.id if building else tool.unit) is None:
                    ui.icon(picture.inset(9), _ICONS.get(tool.action, "star"), theme.AMBER)
                elif cell.touches(ui.clip):
                    building_picture(ui, picture, app.renderer, app.catalog, pictured, seat)
                ui.label(label, name, ui.fitted(name, label.width, _NAME), align="centre")


def _across(width: float) -> int:
    return max(int((width + _GAP) // (_WIDTH + _GAP)), 1)


def _tooltip(tool: Tool, building: BuildingDef | None) -> str:
    lines = [str(tool.label), *([str(tool.description)] if tool.description else [])]
    if building is not None:
        facts = [f"{building.size} × {building.size}", f"health {building.health}"]  # noqa: RUF001
        facts += [f"needs {amount} {name}" for name, amount in building.consumes.items()]
        facts += [f"gives {amount} {name}" for name, amount in building.produces.items()]
        lines.append(", ".join(facts))
        for slot, behaviour in building.behaviours.items():
            values = ((name, getattr(behaviour, name)) for name in type(behaviour).model_fields)
            numbers = [f"{key} {value:g}" for key, value in values if type(value) in (int, float)]
            lines += [f"{slot}: {', '.join(numbers)}"] if numbers else []
        lines.append(building.id)
    return "\n".join(lines)
