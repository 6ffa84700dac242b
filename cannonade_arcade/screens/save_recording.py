"""The question under which name a recording is to be kept."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from cannonade_arcade.app import App
from cannonade_arcade.screen import Screen
from cannonade_arcade.ui import Ui, theme
from cannonade_core.api import Text
from cannonade_core.frontend import Recording, reason_of, recordings_library, write_recording


class SaveRecordingScreen(Screen):
    """Asks for a name, and then writes what `recording` gives at that moment."""

    overlay = dims = own_style = True

    def __init__(self, app: App, recording: Callable[[], Recording]) -> None:
        super().__init__(app)
        self._recording, self._name = recording, ""
        self._taken = recordings_library.named()

    def compose(self, ui: Ui) -> None:
        page, path = ui.page(Text("Save"), 560, 250), recordings_library.path_for(self._name)
        is_named = bool(self._name.strip())
        save = partial(self._save, path) if is_named else None
        ui.field(
            page.cut_top(48, 8),
            Text("Name"),
            self._name,
            partial(setattr, self, "_name"),
            submit=save,
            pattern=recordings_library.NAME_PATTERN,
            placeholder=Text("A name for this match"),
            labelled=False,
        )
        self.focus.key = self.focus.key or self.focus.widgets[0].key
        cancel, confirm = page.cut_bottom(46, 6).columns(2, 14)
        is_taken = is_named and path in self._taken
        if is_taken:
            note = Text("That name is taken. The earlier recording is kept as a .bak file.")
        else:
            note = Text("It stays under Recordings in the menu, to watch or to play on.")
        colour = theme.AMBER if is_taken else theme.FAINT_INK
        ui.paragraph(page, note, theme.ASIDE, colour, "centre", most=2)
        ui.button(cancel, Text("Cancel"), self.app.pop)
        label = Text("Replace") if is_taken else Text("Save")
        ui.button(confirm, label, partial(self._save, path), enabled=is_named, key="save")

    def _save(self, path: Path) -> None:
        say = self.app.notifications.say
        try:
            kept = write_recording(path, self._recording())
        except (OSError, ValueError) as error:
            reason = reason_of(error)
            why = Text("{path} cannot be written: {reason}", path=str(path), reason=reason)
            say(Text("The match was not saved"), [why], "bad")
            return
        self.app.pop()
        notes = [Text("The earlier one is kept as {path}.", path=kept.name)] if kept else []
        say(Text("Saved as {name}", name=path.stem), notes, "good")
