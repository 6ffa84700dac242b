"""What a building does, in words and numbers from its definition, so that a mod's is there too."""

from collections.abc import Iterable, Mapping

from cannonade_arcade.ui import Rect, Ui, Verbatim, theme
from cannonade_core.api import Behaviour, BuildingDef, Catalog, Role, Text

_ROW = 25


def paint_facts(
    ui: Ui, column: Rect, building: BuildingDef, lines: Iterable[Text], catalog: Catalog
) -> None:
    """Paint a building's own numbers and its `lines` for players, at the top of `column`.

    A behaviour that has no words for players gets the list of its numbers.
    """
    size = Text("{n} × {n}", n=building.size)  # noqa: RUF001
    own: dict[Text, object] = {Text("Health"): building.health, Text("Size"): size}
    notes = []
    if Role.IMMUNE in building.roles:
        del own[Text("Health")]
        notes.append(Text("Shots do not harm it."))
    if (building.parts is not None or building.draw_weight) and building.cost:
        own[Text("Parts")] = building.cost
        notes.append(Text("Parts limit how much you can have standing. Castles give you more."))
    own |= {Text("Needs {what}", what=Text.of_key(k)): n for k, n in building.consumes.items()}
    own |= {Text("Gives {what}", what=Text.of_key(k)): n for k, n in building.produces.items()}
    _paint_table(ui, column, own, catalog)
    for line in lines:
        ui.paragraph(column, line, gap=5)
    for note in notes:
        ui.paragraph(column, note, theme.ASIDE, theme.FAINT_INK, gap=5)
    for slot, behaviour in building.behaviours.items():
        if type(behaviour).book_lines is Behaviour.book_lines and _rows(_keys(behaviour), catalog):
            _paint_behaviour(ui, column, slot, behaviour, catalog)


def paint_keys(ui: Ui, column: Rect, building: BuildingDef, catalog: Catalog) -> None:
    """Paint what a modder needs: the id, and every behaviour with its parameters."""
    ui.label(column.cut_top(_ROW, 6), Verbatim(building.id), theme.STRONG)
    for slot, behaviour in building.behaviours.items():
        _paint_behaviour(ui, column, slot, behaviour, catalog)


def _paint_behaviour(
    ui: Ui, column: Rect, slot: str, behaviour: Behaviour, catalog: Catalog
) -> None:
    ui.heading(column, _as_words(slot))
    if summary := behaviour.book_summary():
        ui.paragraph(column, Text(summary), theme.ASIDE, gap=6)
    _paint_table(ui, column, _keys(behaviour), catalog)


def _keys(behaviour: Behaviour) -> dict[Text, object]:
    return {_as_words(name): getattr(behaviour, name) for name in type(behaviour).model_fields}


def _rows(values: Mapping[Text, object], catalog: Catalog) -> list[tuple[Text, Text]]:
    return [(label, text) for label, value in values.items() if (text := _spelt(value, catalog))]


def _paint_table(ui: Ui, column: Rect, values: Mapping[Text, object], catalog: Catalog) -> None:
    rows = _rows(values, catalog)
    across = 2 if column.width > 380 else 1
    for first in range(0, len(rows), across):
        cells = column.cut_top(_ROW, 3).columns(across, 8)
        for (label, text), cell in zip(rows[first : first + across], cells, strict=False):
            ui.box(cell, theme.WELL, 5)
            cell = cell.inset(8, 0)
            width = min(ui.measure(text, theme.SMALL_STRONG), cell.width * 0.6)
            value = cell.cut_right(width, 4)
            ui.label(cell, label, theme.SMALL)
            ui.label(value, text, theme.SMALL_STRONG, align="right")
    column.cut_top(8)


def _spelt(value: object, catalog: Catalog) -> Text | None:
    """A value in words. Tables, and the ids of sounds and models, have none."""
    if isinstance(value, Text):
        return value
    if isinstance(value, bool):
        return Text("Yes") if value else Text("No")
    if isinstance(value, int | float):
        return Text("{n:.7g}", n=value)
    if isinstance(value, tuple):
        parts = [text for item in value if (text := _spelt(item, catalog))]
        return Text.listed(parts) if parts else None
    if isinstance(value, str):
        entries = [held[value] for held in catalog.entries.values() if value in held]
        names = [str(getattr(entry, "name", "")) for entry in entries]
        text = Text(max(names, key=bool)) if names else Text.of_key(value)
        return text if text.template else None
    return None


def _as_words(key: str) -> Text:
    return Text.of_key(key, capital=True)
