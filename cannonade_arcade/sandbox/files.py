"""Saving a scenario under a name, and choosing one to open."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from cannonade_arcade.app import App
from cannonade_arcade.editing.draft import UNTITLED
from cannonade_arcade.editing.saving import SaveDraftScreen, problem_line
from cannonade_arcade.sandbox.edited_scenario import EditedScenario
from cannonade_arcade.screen import Screen
from cannonade_arcade.screens.dialog import Dialog
from cannonade_arcade.ui import Ui, Verbatim, Words, theme
from cannonade_core.api import Catalog, Problem, Text
from cannonade_core.frontend import Refused, ScenarioDef, reason_of, scenario_store


class SaveScenarioScreen(SaveDraftScreen):
    """Saves a scenario among the user's own."""

    def __init__(self, app: App, draft: EditedScenario, then: Callable[[], object]) -> None:
        super().__init__(app, draft.saved.name, then)
        self._draft = draft

    def compose(self, ui: Ui) -> None:
        page = ui.page(Text("Save"), 620, 232)
        self._paint_name(ui, page.cut_top(48, 8), Text("A name for this scenario"), labelled=False)
        self._paint_foot(ui, page)

    def _path(self) -> Path:
        return scenario_store.path_for(self._name)

    def _overwrite_question(self, path: Path) -> Text | None:
        if path not in scenario_store.saved():
            return None
        return Text(
            "You already have a scenario in {file}. Put this one in its place?", file=path.name
        )

    def _write(self) -> None:
        app, draft, name = self.app, self._draft, self._name
        # Under another name it is another scenario, of which the old words may be untrue.
        about = draft.saved.description if name == draft.saved.name else ""
        scenario = draft.scenario.model_copy(update={"id": "", "name": name, "description": about})
        try:
            path = scenario_store.save(scenario, app.content)
        except Refused as refusal:
            lines = [
                *map(problem_line, refusal.problems),
                Text("It could not be opened again like this."),
            ]
            app.notifications.say(Text("It is not saved"), lines, "bad")
            return
        except OSError as error:
            app.notifications.say(
                Text("It could not be saved"), [Verbatim(f"{reason_of(error)}.")], "bad"
            )
            return
        draft.mark_saved(scenario)
        app.pop()
        self._finish(path)


_Source = tuple[Words, Words, Callable[..., ScenarioDef], Path | None]
"""A scenario's name, whose it is, the function that reads it, and its file."""


class _Listing(NamedTuple):
    name: Words
    source: Words
    about: Words
    scenario: ScenarioDef | None
    problems: Sequence[Problem]
    path: Path | None
    """Its file, if it is the user's own."""


class ScenarioList(Screen):
    """The user's scenarios and the mods'. One that cannot be opened says why."""

    overlay = dims = True

    def __init__(self, app: App, choose: Callable[[ScenarioDef], object]) -> None:
        super().__init__(app)
        self._choose = choose
        self.on_catalog()

    def on_catalog(self) -> None:
        content = self.app.content
        own: list[_Source] = [
            (Verbatim(path.stem), Text("Yours"), partial(scenario_store.read, path), path)
            for path in scenario_store.saved()
        ]
        shipped: list[_Source] = [
            (
                Text(scenario.name),
                Verbatim(full_id.partition(":")[0]),
                partial(scenario_store.find, full_id),
                None,
            )
            for full_id, scenario in content.catalog.of(ScenarioDef).items()
        ]
        self._listings = []
        for name, source, read, path in (*own, *shipped):
            warnings: list[Problem] = []
            try:
                found = read(content, warnings.extend)
            except Refused as refusal:
                why = refusal.problems
                self._listings.append(_Listing(name, source, problem_line(why[0]), None, why, path))
            else:
                # A user's own words are not translated.
                show: Callable[[str], Words] = Verbatim if path else Text
                size = Verbatim(f"{found.width} × {found.depth}")  # noqa: RUF001
                about = show(found.description) if found.description else size
                listing = _Listing(show(found.name), source, about, found, warnings, path)
                self._listings.append(listing)

    def compose(self, ui: Ui) -> None:
        page = ui.page(Text("Scenarios"), 760, 560)
        footer = page.cut_bottom(44, 12)
        with ui.scroll(page, "scenarios") as column:
            for listing in self._listings:
                opened = partial(self._open, listing)
                rect = column.cut_top(56, 6)
                button = rect.cut_right(120, 8).inset(0, 8) if listing.path else None
                row = ui.row(rect, listing.name, opened).inset(0, 5)
                if listing.path and button:
                    ui.button(
                        button, Text("Delete"), partial(self._ask, listing.name, listing.path)
                    )
                ui.label(row.cut_right(110, 8), listing.source, theme.SMALL, theme.AMBER, "right")
                ui.label(row.cut_top(26), listing.name, theme.STRONG)
                colour = theme.FAINT_INK if listing.scenario else theme.RED
                about = Verbatim(ui.translated(listing.about).partition("\n")[0])
                ui.label(row, about, theme.SMALL, colour)
        ui.button(footer.cut_left(150, 14), Text("Back"), self.app.pop)
        ui.label(
            footer, Verbatim(str(scenario_store.folder())), theme.SMALL, theme.FAINT_INK, "right"
        )

    def _ask(self, name: Words, path: Path) -> None:
        question = Text("Delete the scenario {name}?", name=name)
        answers = {Text("Delete"): partial(self._delete, path)}
        self.app.push(Dialog(self.app, Text("Delete?"), question, answers))

    def _delete(self, path: Path) -> None:
        say = self.app.notifications.say
        try:
            kept = scenario_store.delete(path)
        except OSError as error:
            say(Text("It could not be deleted"), [Verbatim(f"{reason_of(error)}.")], "bad")
        else:
            say(Text("Deleted"), [Text("A copy of it is kept as {path}.", path=str(kept))])
        self.on_catalog()

    def _open(self, listing: _Listing) -> None:
        if listing.scenario is None:
            lines = [problem_line(problem) for problem in listing.problems]
            self.app.notifications.say(Text("{name} cannot open", name=listing.name), lines, "bad")
        else:
            tell_warnings(self.app, listing.problems)
            self.app.pop()
            self._choose(listing.scenario)


def tell_warnings(app: App, warnings: Sequence[Problem]) -> None:
    """Show a scenario's warnings as a notification, if it has any."""
    if warnings:
        app.notifications.say(
            Text("About this scenario"), list(map(problem_line, warnings)), "warning"
        )


def name_of(scenario: ScenarioDef, catalog: Catalog) -> Words:
    """A scenario's name. That of a user's own is not translated."""
    if scenario.name == UNTITLED:
        return Text("Untitled")
    return (
        Text(scenario.name) if scenario.id in catalog.of(ScenarioDef) else Verbatim(scenario.name)
    )
