"""Saving a map into a mod, choosing one to open, and naming a zone."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from cannonade_arcade.app import App
from cannonade_arcade.editing.saving import SaveDraftScreen, problem_line
from cannonade_arcade.map_editor.edited_map import EditedMap
from cannonade_arcade.screen import Screen
from cannonade_arcade.screens.dialog import Dialog
from cannonade_arcade.ui import Ui, Verbatim, theme
from cannonade_core.api import Problem, Text
from cannonade_core.frontend import MapDef, Refused, loading, map_draft, map_files


class SaveMapScreen(SaveDraftScreen):
    """Saves a map into a mod that the user chooses."""

    def __init__(self, app: App, draft: EditedMap, then: Callable[[], object]) -> None:
        super().__init__(app, draft.drawn.name, then)
        self._draft = draft
        self._mod = draft.file.document.mod if draft.file.path else map_files.OWN_MOD

    def compose(self, ui: Ui) -> None:
        page = ui.page(Text("Save the map"), 660, 296)
        self._paint_name(ui, page.cut_top(48, 8), Text("A name for this map"), labelled=True)
        mods = {map_files.OWN_MOD: Text("My maps")}
        mods |= {mod.id: Text(mod.name) for mod in map_files.writable_mods(self.app.content)}
        ui.choice(page.cut_top(48, 8), Text("Mod"), mods, self._mod, partial(setattr, self, "_mod"))
        self._paint_foot(ui, page)

    def _path(self) -> Path:
        """Under its own name and in its own mod, it stays in its own file."""
        file, name = self._draft.file, self._name
        if file.path and (name, self._mod) == (file.drawn.name, file.document.mod):
            return file.path
        return map_files.path_for(self.app.content, self._mod, name)

    def _overwrite_question(self, path: Path) -> Text | None:
        if path == self._draft.file.path or not path.exists():
            return None
        return Text("There is a map in {file} already. Put this one in its place?", file=path.name)

    def _write(self) -> None:
        app, draft, path = self.app, self._draft, self._path()
        try:
            if not self._has_latest(path):
                return
            named = map_draft.changed(draft.drawn, name=self._name)
            draft.take_file(
                map_files.save(app.content, draft.file, named, self._mod, path), drawing_too=False
            )
        except Refused as refusal:
            tell(app, Text("The map is not saved"), refusal.problems)
            return
        app.pop()
        app.mods.reload(asked=False)
        for mod in app.content.mods:
            if mod.id == self._mod and mod.state == "disabled":
                app.mods.change(mod, partial(loading.enable, mod))
        self._finish(path)

    def _has_latest(self, path: Path) -> bool:
        """What was written into the file since the last reload must not be overwritten."""
        if path != self._draft.file.path or not path.exists():
            return True
        if changed := self._draft.follow(self.app.content):
            ask_which(self.app, self._draft, changed)
        return changed is None


class MapList(Screen):
    """Every mod's maps, to open one. Those that cannot be played yet are among them."""

    overlay = dims = True

    def __init__(self, app: App, choose: Callable[[str], object]) -> None:
        super().__init__(app)
        self._choose = choose

    def compose(self, ui: Ui) -> None:
        page = ui.page(Text("Maps"), 760, 560)
        ui.button(page.cut_bottom(44, 12).cut_left(150), Text("Back"), self.app.pop)
        in_play = self.app.catalog.of(MapDef)
        with ui.scroll(page, "maps") as column:
            for full_id in reversed(map_files.map_ids(self.app.content)):
                drawn = in_play.get(full_id)
                name = Text(drawn.name) if drawn else Verbatim(full_id)
                row = ui.row(column.cut_top(56, 6), name, partial(self._open, full_id), key=full_id)
                row = row.inset(0, 5)
                head = row.cut_top(26)
                ui.label(
                    head.cut_right(260, 8), Verbatim(full_id), theme.SMALL, theme.AMBER, "right"
                )
                ui.label(head, name, theme.STRONG)
                about = Text(drawn.description) if drawn else Text("It cannot be played yet.")
                font = ui.fitted(about, row.width, theme.SMALL)
                ui.label(row, about, font, theme.FAINT_INK if drawn else theme.RED)

    def _open(self, full_id: str) -> None:
        self.app.pop()
        self._choose(full_id)


class ZoneNameScreen(Screen):
    """Asks what a new zone is to be called."""

    overlay = dims = True

    def __init__(self, app: App, add: Callable[[str], object]) -> None:
        super().__init__(app)
        self._add, self._name = add, ""
        self.focus.key = (Text("Name"), 1)

    def compose(self, ui: Ui) -> None:
        page = ui.page(Text("New zone"), 560, 200)
        cancel, add = page.cut_bottom(46, 8).columns(2, 14)
        change = partial(setattr, self, "_name")
        ui.field(
            page.cut_top(48),
            Text("Name"),
            self._name,
            change,
            submit=self._done,
            pattern=r"\w{0,24}",
        )
        ui.button(cancel, Text("Cancel"), self.app.pop)
        ui.button(add, Text("Add"), self._done, style="primary", enabled=bool(self._name))

    def _done(self) -> None:
        if self._name:
            self.app.pop()
            self._add(self._name)


def ask_which(app: App, draft: EditedMap, file: "map_files.MapFile") -> None:
    """Ask whose drawing is to count, when the file has changed under unsaved work."""

    def take(drawing_too: bool) -> None:
        try:
            draft.take_file(file, drawing_too=drawing_too)
        except Refused as refusal:
            tell(app, Text("The map cannot open"), refusal.problems)

    answers = {
        Text("Take the file's"): partial(take, True),
        Text("Keep mine"): partial(take, False),
    }
    question = Text("The drawing in the file has changed, and you have changes that are not saved.")
    app.push(Dialog(app, Text("Two drawings"), question, answers))


def tell(app: App, title: Text, problems: Sequence[Problem]) -> None:
    """Show why something was refused."""
    app.notifications.say(title, [problem_line(problem) for problem in problems], "bad")
