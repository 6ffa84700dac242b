"""A building's numbers in words, taken from its definition, so that a mod's are there too."""

from collections.abc import Mapping
from inspect import cleandoc

from cannonade_arcade.ui import Rect, Ui, theme
from cannonade_core.api import BuildingDef, Catalog, Definition

_ROW = 25


def paint_facts(ui: Ui, column: Rect, building: BuildingDef, catalog: Catalog) -> None:
    """Paint a building's numbers and then each behaviour's, at the top of `column`."""
    own = {"Health": building.health, "Size": f"{building.size} × {building.size}"}  # noqa: RUF001
    if building.parts is not None or building.draw_weight:
        own["Parts"] = building.cost
    own |= {f"Needs {name}": amount for name, amount in building.consumes.items()}
    own |= {f"Gives {name}": amount for name, amount in building.produces.items()}
    _paint_table(ui, column, own, catalog)
    for slot, behaviour in building.behaviours.items():
        ui.heading(column, _as_words(slot))
        if summary := cleandoc(type(behaviour).__doc__ or "").split("\n\n")[0]:
            ui.paragraph(column, summary.replace("\n", " ").replace("`", ""), theme.ASIDE, gap=6)
        values = {
            _as_words(name): getattr(behaviour, name) for name in type(behaviour).model_fields
        }
        _paint_table(ui, column, values, catalog)


def _paint_table(ui: Ui, column: Rect, values: Mapping[str, object], catalog: Catalog) -> None:
    rows = [(label, text) for label, value in values.items() if (text := _spelt(value, catalog))]
    across = 2 if column.width > 380 else 1
    for first in range(0, len(rows), across):
        cells = column.cut_top(_ROW, 3).columns(across, 8)
        for (label, text), cell in zip(rows[first : first + across], cells, strict=False):
            ui.box(cell, theme.WELL, 5)
            cell = cell.inset(8, 0)
            width = min(ui.measure(text, theme.SMALL_STRONG), cell.width * 0.6)
            ui.label(cell.cut_right(width, 4), text, theme.SMALL_STRONG, align="right")
            ui.label(cell, label, theme.SMALL)
    column.cut_top(8)


def _spelt(value: object, catalog: Catalog) -> str:
    """A value for players. Tables, and the ids of sounds and models, are left to modders."""
    if value is None or isinstance(value, Definition | Mapping):
        return ""
    if isinstance(value, bool):
        return "Yes" if value else "No"
    if isinstance(value, int | float):
        return f"{value:.7g}"
    if isinstance(value, tuple):
        return ", ".join(filter(None, (_spelt(item, catalog) for item in value)))
    if isinstance(value, str):
        entries = [held[value] for held in catalog.entries.values() if value in held]
        names = [str(getattr(entry, "name", "")) for entry in entries]
        return max(names, key=bool) if names else value
    return ""


def _as_words(key: str) -> str:
    return key.replace("_", " ").capitalize()
