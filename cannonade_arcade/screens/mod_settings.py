"""The settings of one mod, as a part of the Mods screen."""

from functools import partial

from cannonade_arcade.app import App
from cannonade_arcade.ui import Rect, Ui, theme
from cannonade_core.api import Text
from cannonade_core.frontend import Mod, loading

_ROW, _GAP = 42, 6

Value = bool | int | float | str


class ModSettings:
    """A widget for each setting of a mod. A change is stored, and the mods are reloaded."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._dragged: tuple[Mod, str, Value] | None = None

    def update(self, is_dragging: bool) -> None:
        """Store the value of a slider once it is let go, since a reload for each step would lag."""
        if self._dragged and not is_dragging:
            dragged, self._dragged = self._dragged, None
            self._store(*dragged)

    def compose(self, ui: Ui, column: Rect, mod: Mod) -> None:
        """Paint the settings, cut off the top of `column`."""
        if not mod.settings:
            return
        ui.heading(column, Text("Settings"))
        labels = [
            Text.of_key(each.name or name, capital=True) for name, each in mod.settings.items()
        ]
        for (name, setting), label in zip(mod.settings.items(), labels, strict=True):
            # A widget is known by its label, so no two may share one.
            is_unique = labels.count(label) == 1 and label not in (Text("Enabled"), Text("Back"))
            label = label if is_unique else Text("{label} ({key})", label=label, key=name)
            self._widget(ui, column.cut_top(_ROW, _GAP), mod, name, label)
            if setting.description:
                ui.paragraph(
                    column, Text(setting.description), theme.SMALL, theme.FAINT_INK, gap=10
                )
        is_changed = any(mod.values[name] != each.default for name, each in mod.settings.items())
        reset = partial(
            self._app.mods.change, mod, partial(loading.reset_settings, mod.id, mod.settings)
        )
        button = column.cut_top(38, 14).cut_right(190)
        ui.button(button, Text("Reset to defaults"), reset, enabled=is_changed)

    def _widget(self, ui: Ui, rect: Rect, mod: Mod, name: str, label: Text) -> None:
        setting, value = mod.settings[name], mod.values[name]
        if isinstance(value, bool):
            ui.toggle(rect, label, value, partial(self._store, mod, name))
            return
        if isinstance(value, str):
            options = {choice: Text.of_key(choice, capital=True) for choice in setting.choices}
            ui.choice(rect, label, options, value, partial(self._store, mod, name))
            return
        stops = sorted({*setting.offered, value})
        shown = self._dragged[2] if self._dragged and self._dragged[:2] == (mod, name) else value
        last = len(stops) - 1

        def slide(share: float) -> None:
            self._dragged = mod, name, stops[round(share * last)]

        share = stops.index(shown) / last if shown in stops else 0
        ui.slider(rect, label, share, slide, text=Text("{n:.10g}", n=shown), steps=last)

    def _store(self, mod: Mod, name: str, value: Value) -> None:
        if value != mod.values[name]:
            self._app.mods.change(mod, partial(loading.store_settings, mod, {name: value}))
