"""The sandbox's editor: the board, its tools, and the bar that works on the whole layout."""

from collections.abc import Callable, Sequence
from functools import partial

from cannonade_arcade.app import App
from cannonade_arcade.editing.editor_screen import BUTTON_FONT, EditorScreen, bar_button
from cannonade_arcade.input.presses import Press
from cannonade_arcade.match.board.labels import paint_tag, tag_rect
from cannonade_arcade.pictures import seat_colour, seat_emblem
from cannonade_arcade.render import Cursor
from cannonade_arcade.sandbox import palette
from cannonade_arcade.sandbox.battle import PANEL_WIDTH
from cannonade_arcade.sandbox.edited_scenario import EditedScenario
from cannonade_arcade.sandbox.files import SaveScenarioScreen, ScenarioList, name_of
from cannonade_arcade.sandbox.lab_panel import LabPanel
from cannonade_arcade.sandbox.side_names import SIDE_NAMES
from cannonade_arcade.screens.prompt_bar import PROMPTS_HEIGHT, Prompt, paint_prompts
from cannonade_arcade.ui import Rect, Ui, Verbatim, Words, theme
from cannonade_core.api import (
    Command,
    Control,
    Match,
    Preview,
    Problem,
    SetupError,
    Text,
    Tile,
    UnknownName,
)
from cannonade_core.frontend import SIDES, ScenarioDef

_SIZES = {size: Text("{n} × {n}", n=size) for size in (20, 30, 40)}  # noqa: RUF001
_SIDE_KEYS = {"1": 0, "2": 1}


class ScenarioEditor(EditorScreen[EditedScenario]):
    """The sandbox's first screen, on which a scenario is laid out."""

    def __init__(self, app: App, draft: EditedScenario) -> None:
        super().__init__(app, draft, draft.match)
        self.lab = LabPanel(app, lambda: self.draft)
        self._side = 0
        self._size = 30
        self._tools = draft.match.tools()
        self._tool = next(iter(self._tools), None)
        self._ghost: Preview | None = None

    def problems(self) -> Sequence[Problem]:
        trial = self.lab.trial
        # A save may have mended the fault in the last run.
        fresh = trial is not None and trial.catalog is self.app.catalog
        return [*self.draft.match.problems, *(trial.study.problems if trial and fresh else ())]

    def update(self, seconds: float) -> None:
        self.lab.update()
        match = self.draft.match
        if self.view.scene.match is not match:
            self.view.scene.match = match
        self.view.advance(seconds, match.take_events())
        self.view.marks = match.marks()
        tile = None if self.covered else self._pointed()
        command = tile and self._command(
            self._stroke.button if self._stroke else "mouse_left", tile
        )
        self._ghost = match.preview(command) if command and not self._stroke else None
        self.view.cursors = [Cursor(self._side, tile, self._ghost)] if tile else []

    def compose(self, ui: Ui) -> None:
        area = ui.area.inset(8)
        panel = area.cut_right(PANEL_WIDTH, 8)
        bar = area.cut_top(40, 6)
        keys = area.cut_bottom(PROMPTS_HEIGHT - 4, 6)
        tray = area.cut_bottom(palette.height(self._tools, area.width - 104) + 18, 4)
        self.view.fit(area)
        self.view.compose(ui)
        if self._ghost and self._ghost.reason and self._ghost.building:
            x, y = self.app.pointer
            reason = self._ghost.reason
            paint_tag(ui, tag_rect(ui, x, y + 34, reason).kept_inside(ui.area), reason, "bad")
        self._paint_bar(ui, bar)
        self._paint_tray(ui, ui.panel(tray, padding=9))
        paint_prompts(ui, keys, self._prompts())
        self.lab.compose(ui, ui.panel(panel, padding=14))

    def on_press(self, press: Press) -> bool:
        if super().on_press(press):
            return True
        if press.name in _SIDE_KEYS:
            self._side = _SIDE_KEYS[press.name]
        elif control := self._control(press.name):
            self.draft.match.command(Command(self._side, control.action, None, control.value))
        else:
            return False
        return True

    def on_catalog(self) -> None:
        saved = self.draft.saved
        source = self.app.catalog.of(ScenarioDef).get(saved.id)
        if source is not None and source != saved and not self.draft.unsaved:
            self._open(source)
        self.draft.swap(self.app.catalog)
        self._take_tools()

    def close(self) -> None:
        self.lab.close()

    @property
    def _match(self) -> Match:
        return self.draft.match

    @property
    def _name(self) -> Words:
        return name_of(self.draft.saved, self.app.catalog)

    def _control(self, button: str) -> Control | None:
        return next((c for c in self.draft.match.controls(self._side) if c.button == button), None)

    def _command(self, button: str, tile: Tile) -> Command | None:
        """The left button uses the tool, and the right one the rule set's "discard"."""
        source = self._tool if button == "mouse_left" else self._control("discard")
        return Command(self._side, source.action, tile, source.value) if source else None

    def _click(self, button: str, tile: Tile) -> None:
        if not self._use(button, tile):
            self.app.audio.play("refused")

    def _drag(self, button: str, path: list[Tile]) -> None:
        for tile in path:
            self._use(button, tile)

    def _use(self, button: str, tile: Tile) -> bool:
        command = self._command(button, tile)
        done = command is not None and self.draft.edit(command) is None
        if done:
            self.app.audio.play("piece_placed" if button == "mouse_left" else "discard")
        return done

    def _take_tools(self) -> None:
        held = self._tool and (self._tool.action, self._tool.value)
        self._tools = self.draft.match.tools()
        same = (tool for tool in self._tools if (tool.action, tool.value) == held)
        self._tool = next(same, next(iter(self._tools), None))

    def _mirror(self) -> None:
        if left_out := self.draft.mirror(self._side):
            lines = [Text("{n} would have stood on this side's own, past the middle.", n=left_out)]
            self.app.notifications.say(Text("Not all could be mirrored"), lines, "warning")

    def _save(self, then: Callable[[], object] = lambda: None) -> None:
        self.app.push(SaveScenarioScreen(self.app, self.draft, then))

    def _open(self, scenario: ScenarioDef | None) -> None:
        catalog = self.app.catalog
        try:
            self.draft = (
                EditedScenario(catalog, scenario)
                if scenario
                else EditedScenario.new(catalog, self._size)
            )
        except (SetupError, UnknownName) as error:
            self.app.notifications.say_error(Text("The scenario cannot open"), error)
        self._take_tools()

    def _list_scenarios(self) -> None:
        def choose(scenario: ScenarioDef) -> None:
            self._ask_if_unsaved(partial(self._open, scenario))

        self.app.push(ScenarioList(self.app, choose))

    def _paint_bar(self, ui: Ui, bar: Rect) -> None:
        other = SIDE_NAMES[1 - self._side]
        button = partial(bar_button, ui, bar.cut_left)
        button(Text("Menu"), self.on_back)
        button(Text("New"), partial(self._ask_if_unsaved, partial(self._open, None)))
        size = ui.panel(bar.cut_left(132, 4).inset(1, 2), padding=2)
        ui.choice(
            size, Text("Size"), _SIZES, self._size, partial(setattr, self, "_size"), labelled=False
        )
        button(Text("Scenarios"), self._list_scenarios)
        button(Text("Save"), self._save, tooltip=Text("Ctrl+S"))
        about = Text(
            "Replace {other}'s side with a mirror image of {own}'s",
            other=other,
            own=SIDE_NAMES[self._side],
        )
        bar_button(ui, bar.cut_right, Text("Mirror"), self._mirror, tooltip=about)
        self._paint_history(ui, bar)

    def _paint_tray(self, ui: Ui, tray: Rect) -> None:
        sides = tray.cut_left(78, 8)
        height = (sides.height - 3) / len(SIDES)
        for side, name in enumerate(SIDE_NAMES):
            rect, chosen = sides.cut_top(height, 3), side == self._side
            ui.row(rect, name, partial(setattr, self, "_side", side))
            if chosen:
                ui.box(rect, seat_colour(side), 8, border=2, rim=theme.BRASS)
            inside = rect.inset(6, 0)
            seat_emblem(ui, inside.cut_left(22, 5), side)
            ui.label(inside, name, BUTTON_FONT, theme.CREAM if chosen else theme.INK)
        choose = partial(setattr, self, "_tool")
        palette.paint(ui, tray, self.app, self._tools, self._tool, self._side, choose)

    def _prompts(self) -> list[Prompt]:
        shown, caption = [Prompt.of("drag", Text("Place"))], self.app.keyboard.caption
        for control in self.draft.match.controls(self._side):
            cap = caption("right_drag" if control.button == "discard" else control.button)
            shown.append(Prompt((cap,), control.label))
        shown += [
            Prompt(tuple(map(Verbatim, _SIDE_KEYS)), Text("Side")),
            Prompt.of("wheel", Text("Zoom")),
        ]
        return [*shown, Prompt.of("middle_drag", Text("Pan"))]
