"""The tools under the board, as the rule set lists them."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import ceil

from cannonade_arcade.app import App
from cannonade_arcade.pictures import building_picture
from cannonade_arcade.ui import Rect, Ui, Verbatim, Words, theme
from cannonade_core.api import BuildingDef, Text, Tool

_WIDTH, _HEIGHT, _GAP = 62, 62, 3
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
                name, press = tool.label, partial(choose, tool)
                key = (tool.action, tool.value)
                tooltip = Verbatim("\n".join(map(ui.translated, _tooltip(tool, building))))
                ui.row(cell, name, press, selected=tool is chosen, tooltip=tooltip, key=key)
                label = cell.inset(0, 1).cut_bottom(21)
                picture = Rect(cell.x, cell.y + 1, cell.width, _HEIGHT - 20).centred(42, 42)
                if (pictured := building.id if building else tool.unit) is None:
                    ui.icon(picture.inset(9), _ICONS.get(tool.action, "star"), theme.AMBER)
                elif cell.touches(ui.clip):
                    building_picture(ui, picture, app.renderer, app.catalog, pictured, seat)
                ui.label(label, name, _NAME, align="centre")


def _across(width: float) -> int:
    return max(int((width + _GAP) // (_WIDTH + _GAP)), 1)


def _tooltip(tool: Tool, building: BuildingDef | None) -> Iterator[Words]:
    yield tool.label
    if tool.description:
        yield tool.description
    if building is None:
        return
    size = Text("{n} × {n}", n=building.size)  # noqa: RUF001
    facts = [size, Text("health {n}", n=building.health)]
    for name, amount in building.consumes.items():
        facts.append(Text("needs {n} {resource}", n=amount, resource=Text.of_key(name)))
    for name, amount in building.produces.items():
        facts.append(Text("gives {n} {resource}", n=amount, resource=Text.of_key(name)))
    yield Text.listed(facts)
    # The rest is for modders, and spelt as in their files.
    for slot, behaviour in building.behaviours.items():
        values = ((name, getattr(behaviour, name)) for name in type(behaviour).model_fields)
        if numbers := [f"{key} {value:g}" for key, value in values if type(value) in (int, float)]:
            yield Verbatim(f"{slot}: {', '.join(numbers)}")
    yield Verbatim(building.id)
