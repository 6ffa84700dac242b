"""The Settings screen: language, sound, picture and controls."""

from collections.abc import Mapping
from functools import partial

from cannonade_arcade.app import App
from cannonade_arcade.input import bindings
from cannonade_arcade.input.presses import Press
from cannonade_arcade.screen import Screen
from cannonade_arcade.settings import AUTO
from cannonade_arcade.ui import Rect, Ui, Verbatim, Words, theme
from cannonade_core.api import Text
from cannonade_core.frontend import own_name, system_languages

_VOLUMES: Mapping[str, Text] = {
    "master_volume": Text("Volume"),
    "sound_volume": Text("Sounds"),
    "music_volume": Text("Music"),
}
_SWITCHES: Mapping[str, tuple[Text, Text]] = {
    "full_screen": (Text("Full screen"), Text("F11 switches it at any time.")),
    "reduced_motion": (Text("Reduced motion"), Text("No shaking or sliding, and calmer effects.")),
    "hints": (Text("Hints"), Text("Advice during a match, such as when a ring is open.")),
    "lean_in": (Text("Camera leans in"), Text("It goes close to your ground while you build.")),
}
_SPEEDS = (0.25, 0.5, 0.75, 1.0, 1.25, 1.5, 2.0, 3.0, 4.0)
_ROW, _GAP = 39, 6
_QUALITIES = {"low": Text("Low"), "medium": Text("Medium"), "high": Text("High")}
_SECONDS_TO_PRESS = 6
# Translators: say in one short line who or what made this translation. It is shown under the
# choice of language.
_CREDIT = Text("translator-credits")


class SettingsScreen(Screen):
    """The language, volumes, picture options and bindings. A change applies at once."""

    dims = True

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._device = "mouse"

    def compose(self, ui: Ui) -> None:
        page = ui.page(Text("Settings"), 1040, 660)
        footer = page.cut_bottom(46, 12)
        left, right = page.columns(2, 36)
        self._language(ui, left)
        ui.heading(left, Text("Sound"))
        volume_sliders(self.app, ui, left)
        ui.heading(left, Text("Picture"))
        self._picture(ui, left)
        ui.heading(right, Text("Controls"))
        self._controls(ui, right)
        ui.button(footer.cut_left(160), Text("Back"), self.app.pop)
        reset = partial(self.app.change_settings, controls={})
        changed = bool(self.app.settings.controls)
        ui.button(footer.cut_right(200), Text("Reset controls"), reset, enabled=changed)

    def _language(self, ui: Ui, column: Rect) -> None:
        app, locales = self.app, self.app.content.locales
        wanted = app.language.flag or app.settings.language
        names: dict[str, Words] = {
            AUTO: Text("Auto ({chosen})", chosen=own_name(locales.best(system_languages()))),
            **{code: Verbatim(own_name(code)) for code in locales.codes},
        }
        ui.choice(
            column.cut_top(_ROW, _GAP),
            Text("Language"),
            names,
            wanted if wanted == AUTO else locales.best([wanted]),
            partial(_change, app, "language"),
            Text("Auto follows this computer's language. Mods can add more."),
        )
        if ui.translated(_CREDIT) != _CREDIT.template:
            ui.label(column.cut_top(18, _GAP), _CREDIT, theme.ASIDE, theme.FAINT_INK)

    def _picture(self, ui: Ui, column: Rect) -> None:
        app = self.app
        auto = Text("Auto")
        if app.settings.quality == "auto":
            auto = Text("Auto ({chosen})", chosen=_QUALITIES[app.renderer.preset.name])
        ui.choice(
            column.cut_top(_ROW, _GAP),
            Text("Quality"),
            {"auto": auto, **_QUALITIES},
            app.settings.quality,
            partial(_change, app, "quality"),
            Text("Auto picks the best look that this computer draws smoothly."),
        )
        for key, (label, tooltip) in _SWITCHES.items():
            change = partial(_change, app, key)
            ui.toggle(
                column.cut_top(_ROW, _GAP), label, getattr(app.settings, key), change, tooltip
            )

    def _controls(self, ui: Ui, column: Rect) -> None:
        app, device = self.app, self._device
        ui.choice(
            column.cut_top(_ROW, _GAP),
            Text("Device"),
            bindings.DEVICES,
            device,
            partial(setattr, self, "_device"),
            Text("Alone you can use them all. People who share the machine take one each."),
        )
        if device == "mouse":
            speeds = sorted({*_SPEEDS, app.settings.mouse_speed})
            ui.choice(
                column.cut_top(_ROW, _GAP),
                Text("Mouse speed"),
                {each: Text("{share:.0%}", share=each) for each in speeds},
                app.settings.mouse_speed,
                partial(_change, app, "mouse_speed"),
                Text("How fast the cursor moves in a match that holds the mouse in the window."),
            )
        for action, names in app.bindings[device].items():
            row = column.cut_top(36, 6).inset(12, 0)
            label = bindings.ACTIONS[action]
            for slot, rect in enumerate(row.cut_right(276).columns(2, 10)):
                ui.button(
                    rect,
                    app.keyboard.caption(names[slot]) if slot < len(names) else Verbatim("·"),
                    partial(self._rebind, action, min(slot, len(names))),
                    font=theme.SMALL_STRONG,
                    key=(device, action, slot),
                )
            ui.label(row, label, colour=theme.INK if names else theme.RED)

    def _rebind(self, action: str, slot: int) -> None:
        self.app.push(_ButtonPrompt(self.app, self._device, action, slot))


class _ButtonPrompt(Screen):
    """Waits for a button, but not for ever: the device may not be there to cancel with."""

    overlay = dims = True
    navigable = False

    def __init__(self, app: App, device: str, action: str, slot: int) -> None:
        super().__init__(app)
        self._device, self._action, self._slot = device, action, slot
        self._left: float = _SECONDS_TO_PRESS
        self._refusal: Text | None = None

    def update(self, seconds: float) -> None:
        self._left -= seconds
        if self._left <= 0 and not self.covered:
            self.app.pop()

    def compose(self, ui: Ui) -> None:
        rect = ui.area.centred(520, 170)
        ui.plaque(rect, theme.PARCHMENT)
        inside = rect.inset(24, 20)
        question = Text("Press a button for “{action}”", action=bindings.ACTIONS[self._action])
        ui.label(inside.cut_top(44), question, theme.HEADING, align="centre")
        note = self._refusal or Text("Esc cancels, and Delete clears it.")
        colour = theme.RED if self._refusal else theme.FAINT_INK
        ui.label(inside.cut_top(40), note, theme.BODY, colour, "centre")
        ui.bar(inside.cut_bottom(24).inset(60, 8), self._left / _SECONDS_TO_PRESS)

    def on_press(self, press: Press) -> bool:
        if press.name in ("escape", "pad_start"):
            return False
        name = None if press.name == "delete" else press.name
        if name and not bindings.suits(self._device, name):
            self._refusal = Text("{key} cannot be used here.", key=self.app.keyboard.caption(name))
            return True
        changes = bindings.rebound(self.app.bindings, self._device, self._action, self._slot, name)
        self.app.change_settings(controls=changes)
        self.app.pop()
        return True


def volume_sliders(app: App, ui: Ui, column: Rect) -> None:
    """Paint the three volume sliders, cut off the top of `column`."""
    for key, label in _VOLUMES.items():
        change = partial(_change, app, key)
        ui.slider(column.cut_top(_ROW, _GAP), label, getattr(app.settings, key), change)


def _change(app: App, key: str, value: object) -> None:
    app.change_settings(**{key: value})
