"""The installed mods: what each is, whether it runs, and why not."""

import os
import subprocess
import sys
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from PIL import Image, ImageOps

from cannonade_arcade.app import App
from cannonade_arcade.screen import Screen
from cannonade_arcade.screens.dialog import Dialog
from cannonade_arcade.screens.mod_settings import ModSettings
from cannonade_arcade.ui import Rect, Ui, Verbatim, theme
from cannonade_arcade.ui.problem_card import paint_card
from cannonade_core.api import Asset, Text
from cannonade_core.frontend import Mod, decode_image, loading, user_folder

_STATES: Mapping[str, tuple[Text, theme.Colour]] = {
    "loaded": (Text.in_context("switch", "On"), theme.GREEN),
    "disabled": (Text.in_context("switch", "Off"), theme.FAINT_INK),
    "untrusted": (Text("Not trusted"), theme.AMBER),
    "broken": (Text("Broken"), theme.RED),
    "blocked": (Text("Blocked"), theme.RED),
}
_FORMS = {"folder": Text("A folder"), "zip": Text("A zip"), "package": Text("A Python package")}
_MOST_PROBLEMS = 30


class ModsScreen(Screen):
    """The list of mods, beside the details and the switches of the chosen one."""

    dims = lists_problems = True

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._chosen: Path | None = None
        self._settings = ModSettings(app)

    def update(self, seconds: float) -> None:
        self._settings.update(is_dragging=self.focus.held is not None)
        if not self.covered:
            ask_about_new_code(self.app)

    def compose(self, ui: Ui) -> None:
        page = ui.page(Text("Mods"), 1060, 630)
        footer = page.cut_bottom(46, 16)
        # What the player added comes before what the game is made of.
        mods = sorted(self.app.content.mods, key=lambda mod: (mod.required, mod.form == "package"))
        chosen = next((mod for mod in mods if mod.path == self._chosen), mods[0] if mods else None)
        with ui.scroll(page.cut_left(380, 26), "mods") as column:
            for mod in mods:
                self._row(ui, column.cut_top(46, 6), mod, mod is chosen)
        if chosen:
            self._details(ui, page, chosen)
        ui.button(footer.cut_left(160, 14), Text("Back"), self.app.pop)
        ui.button(footer.cut_right(220, 14), Text("Open my mods folder"), self._open_mods_folder)
        note = Text("Drop a mod's zip on this window to install it.")
        ui.label(footer, note, theme.ASIDE, theme.FAINT_INK, "centre")

    def _row(self, ui: Ui, rect: Rect, mod: Mod, chosen: bool) -> None:
        choose = partial(setattr, self, "_chosen", mod.path)
        row = ui.row(rect, Text(mod.name), choose, selected=chosen, key=mod.path)
        state, colour = _STATES[mod.state]
        if mod.state == "loaded" and any(p.mod == mod.id for p in self.app.problems):
            state, colour = Text("Problems"), theme.AMBER
        pill = row.cut_right(max(ui.measure(state, theme.SMALL_STRONG) + 20, 48), 8).inset(0, 11)
        ui.box(pill, colour, 12)
        ui.label(pill, state, theme.SMALL_STRONG, theme.CREAM, "centre")
        ui.label(row.cut_right(54, 6), Verbatim(mod.version), theme.SMALL, theme.FAINT_INK, "right")
        _paint_icon(ui, row.cut_left(32, 10), mod)
        ui.label(row, Text(mod.name), theme.STRONG)

    def _details(self, ui: Ui, area: Rect, mod: Mod) -> None:
        app = self.app
        title = area.cut_top(58, 12)
        _paint_icon(ui, title.cut_left(58, 14), mod)
        ui.label(title.cut_top(36), Text(mod.name), theme.HEADING)
        # Translators: {form} is "A folder", "A zip" or "A Python package".
        holds = Text("{form} with Python code" if mod.has_code else "{form} of data alone")
        form = ui.translated(holds.with_arguments(form=_FORMS[mod.form]))
        facts = Verbatim(f"{mod.id} {mod.version}  ·  {form}")
        ui.label(title, facts, theme.SMALL, theme.FAINT_INK)
        buttons = area.cut_top(44, 14)
        switch = buttons.cut_left(170, 12)
        trust, uninstall, folder = buttons.columns(3, 12)
        on = mod.state != "disabled"
        if mod.required:
            ui.label(switch, Text("The game needs it."), theme.ASIDE, theme.FAINT_INK)
        else:
            change = partial(_change, app, loading.disable if on else loading.enable, mod)
            ui.toggle(switch, Text("Enabled"), on, lambda _: change())
        if mod.state == "untrusted":
            ui.button(trust, Text("Trust…"), partial(_ask_to_trust, app, mod), style="danger")
        if mod.path.parent == user_folder() / "mods":
            ui.button(uninstall, Text("Uninstall…"), partial(_ask_to_uninstall, app, mod))
        place = mod.path.parent if mod.form == "zip" else mod.path
        ui.button(
            folder,
            Text("Open folder"),
            partial(_open_folder, app, place),
            tooltip=Verbatim(str(mod.path)),
        )
        with ui.scroll(area, ("details", mod.path), readable=True) as column:
            ui.paragraph(column, Text(mod.description or "It has no description."), gap=14)
            self._settings.compose(ui, column, mod)
            if problems := [problem for problem in app.problems if problem.mod == mod.id]:
                ui.heading(column, Text("Problems"))
            for problem in problems[:_MOST_PROBLEMS]:
                paint_card(ui, column, problem)

    def _open_mods_folder(self) -> None:
        _open_folder(self.app, user_folder() / "mods")


def _paint_icon(ui: Ui, rect: Rect, mod: Mod) -> None:
    """Paint a mod's icon, or else the first letter of its name."""
    side = min(rect.width, rect.height)
    if mod.icon:
        ui.picture(rect, mod.icon, partial(_square_image, mod.icon))
    else:
        ui.box(rect.centred(side, side), theme.faded(theme.FAINT_INK, 0.2), side / 5)
        initial = Verbatim(ui.translated(Text(mod.name))[:1].upper())
        ui.label(rect, initial, theme.STRONG, theme.FAINT_INK, "centre")


def _square_image(file: Asset, side: int) -> Image.Image:
    try:
        return ImageOps.pad(decode_image(file.read(), side), (side, side))
    # Validation decodes no pixels, so it misses some damage to them.
    except ValueError:
        return Image.new("RGBA", (side, side))


def ask_about_new_code(app: App) -> None:
    """Ask whether to trust a mod that waits for it, once in a run of the game."""
    for mod in app.content.mods:
        if mod.state == "untrusted" and mod.identity not in app.mods.asked_to_trust:
            _ask_to_trust(app, mod)
            return


def _ask_to_trust(app: App, mod: Mod) -> None:
    app.mods.asked_to_trust.add(mod.identity)
    question = Text(
        "This mod has Python code, which can do anything on this computer that you can. "
        "Trust it only if you trust whoever made it.\n\n{id} {version}\n{path}",
        id=mod.id,
        version=mod.version,
        path=str(mod.path),
    )
    trust = partial(_change, app, loading.trust, mod)
    title = Text("Trust {mod}?", mod=mod.name)
    app.push(Dialog(app, title, question, {Text("Trust and run it"): trust}, Text("Not now")))


def _ask_to_uninstall(app: App, mod: Mod) -> None:
    question = Text(
        "It is moved out of your mods folder, and not deleted.\n\n{path}", path=str(mod.path)
    )
    answers = {Text("Uninstall"): partial(app.mods.uninstall, mod)}
    app.push(Dialog(app, Text("Uninstall {mod}?", mod=mod.name), question, answers))


def _change(app: App, change: Callable[[Mod], object], mod: Mod) -> None:
    app.mods.change(mod, partial(change, mod))


def _open_folder(app: App, folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if sys.platform == "win32":
            os.startfile(folder)
        else:
            opener = "open" if sys.platform == "darwin" else "xdg-open"
            quiet = subprocess.DEVNULL
            subprocess.Popen([opener, str(folder.absolute())], stdout=quiet, stderr=quiet)
    except OSError:
        app.notifications.say(
            Text("The folder could not be opened"), [Verbatim(str(folder))], "warning"
        )
