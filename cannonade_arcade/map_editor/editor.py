"""The map editor's screen: the board, its brushes, and the bar that works on the whole map."""

from collections.abc import Callable, Sequence
from functools import partial

from cannonade_arcade.app import App
from cannonade_arcade.input.presses import Press
from cannonade_arcade.map_editor import files, palette, side_panel
from cannonade_arcade.map_editor.brushes import Brush, brushes
from cannonade_arcade.map_editor.edited_map import UNTITLED, EditedMap
from cannonade_arcade.map_editor.trial import try_map
from cannonade_arcade.match.board.view import BoardView
from cannonade_arcade.render import Cursor
from cannonade_arcade.sandbox.brush import Stroke
from cannonade_arcade.screen import Screen
from cannonade_arcade.screens.dialog import Dialog
from cannonade_arcade.screens.prompt_bar import PROMPTS_HEIGHT, Prompt, paint_prompts
from cannonade_arcade.ui import Rect, Ui, theme
from cannonade_core.api import Highlight, Mark, Preview, Text, Tile, UnknownName
from cannonade_core.frontend import Refused, map_files, tiles_of

_BUTTON = theme.Font(18, "Bold")


class MapEditor(Screen):
    """The screen on which a map is painted."""

    navigable = False
    music = "music_build"
    view: BoardView

    def __init__(self, app: App, draft: EditedMap) -> None:
        super().__init__(app)
        self.draft = draft
        self.view = BoardView(app, draft.preview.match, decorations=False)
        self._panel = side_panel.SidePanel()
        self._content = app.content
        self._new_zones: list[str] = []
        self._brushes: list[Brush] = []
        self._brushes_for: object = None
        self._chosen = ("ground", "land")
        self._stroke: Stroke | None = None

    @property
    def _brush(self) -> Brush:
        offered = self._offered()
        return next((b for b in offered if (b.kind, b.value) == self._chosen), offered[0])

    def update(self, seconds: float) -> None:
        if self.covered:
            return
        if self._content is not self.app.content:
            self._follow_file()
        self.view.scene.match = match = self.draft.preview.match
        self.view.advance(seconds, match.take_events(), seats=None)
        self.view.marks = self._marks()
        tile = self._pointed()
        self.view.cursors = [Cursor(self._seat() or 0, tile, self._ghost(tile))] if tile else []

    def compose(self, ui: Ui) -> None:
        area = ui.area.inset(8)
        bar = area.cut_top(40, 6)
        keys = area.cut_bottom(PROMPTS_HEIGHT - 4, 6)
        panel = area.cut_right(side_panel.WIDTH, 8)
        tray = area.cut_bottom(palette.HEIGHT + 18, 4)
        self.view.fit(area)
        self._paint_bar(ui, bar)
        tray = ui.panel(tray, padding=9)
        palette.paint(ui, tray, self.app, self._offered(), self._brush, self._seat(), self._choose)
        panel = ui.panel(panel, padding=14)
        ready = self.draft.preview.misfit is None
        ui.button(
            panel.cut_bottom(46, 8), Text("Try it"), self._try, style="primary", enabled=ready
        )
        ui.button(panel.cut_bottom(36, 8), Text("New zone"), self._ask_for_zone, font=_BUTTON)
        self._panel.compose(ui, panel, self.draft)
        prompts = [Prompt.of("drag", Text("Paint")), Prompt.of("right_drag", Text("Erase"))]
        prompts += [Prompt.of("wheel", Text("Zoom")), Prompt.of("middle_drag", Text("Pan"))]
        paint_prompts(ui, keys, prompts)

    def on_press(self, press: Press) -> bool:
        letter = self.app.keyboard.letter(press.name)
        if press.ctrl and letter in ("z", "y"):
            (self.draft.redo if letter == "y" or press.shift else self.draft.undo)()
        elif press.ctrl and letter == "s":
            self._save()
        elif press.name in ("mouse_left", "mouse_right") and (tile := self._pointed()):
            self.draft.end_stroke()
            self._stroke = Stroke(press.name, self.app.pointer, tile)
            self._use(press.name, [tile])
        else:
            return False
        return True

    def on_release(self, press: Press) -> None:
        if self._stroke and press.name == self._stroke.button:
            self._stroke = None

    def on_point(self, dx: float, dy: float) -> None:
        self.view.follow_mouse(dx, dy)
        stroke = self._stroke
        if stroke and self.app.is_held(stroke.button) and (tile := self._pointed()):
            path = list(stroke.move_to(self.app.pointer, tile))
            # A large building would only push the last one out of its way.
            if path and (self._brush.size == 1 or stroke.button == "mouse_right"):
                self._use(stroke.button, path)

    def on_wheel(self, steps: float) -> None:
        self.view.zoom(steps)

    def on_back(self) -> None:
        self._ask_if_unsaved(self.app.to_menu)

    def may_quit(self) -> bool:
        if self.draft.unsaved:
            while self.covered:
                self.app.pop()
            self._ask_if_unsaved(partial(self.app.quit, force=True))
        return not self.draft.unsaved

    def _offered(self) -> list[Brush]:
        draft, catalog = self.draft, self.app.catalog
        # A zone's brush stays when its last tile is erased.
        self._new_zones += [zone for zone in draft.drawn.zone_names if zone not in self._new_zones]
        if self._brushes_for != (made_of := (catalog, draft.mode.id, *self._new_zones)):
            self._brushes_for = made_of
            self._brushes = brushes(draft.drawn, draft.mode, catalog, self._new_zones)
        return self._brushes

    def _choose(self, brush: Brush) -> None:
        self._chosen = brush.kind, brush.value

    def _seat(self) -> int | None:
        return None if self._brush.is_scenery else self._panel.seat

    def _pointed(self) -> Tile | None:
        if self.focus.covers(*self.app.pointer):
            return None
        tile = self.view.tile_at(*self.app.pointer)
        return tile if tile in self.draft.preview.match.board else None

    def _ghost(self, at: Tile) -> Preview:
        brush, board = self._brush, self.draft.preview.match.board
        tiles = brush.tiles(at, self._panel.width)
        if brush.building and all(tile in board for tile in tiles):
            return Preview((tiles[0],), brush.building)
        return Preview(tuple(tile for tile in tiles if tile in board))

    def _marks(self) -> list[Mark]:
        """The zones, the home ground while that is being painted, and what is in the way."""
        plan, misfit, brush = self.draft.preview.plan, self.draft.preview.misfit, self._brush
        marks: list[Mark] = [
            Highlight(tuple(tiles_of(zone)), "good" if name == brush.value else "warning")
            for name, zone in plan.zones.items()
        ]
        if brush.kind == "home":
            marks.append(Highlight(tuple(tiles_of(plan.homes == (self._seat() or 0))), "plain"))
        if misfit and misfit.tile and misfit.tile in self.draft.preview.match.board:
            marks.append(Highlight((misfit.tile,), "bad", through=True))
        return marks

    def _use(self, button: str, path: Sequence[Tile]) -> None:
        brush, width, seat = self._brush, self._panel.width, self._seat()
        if button == "mouse_left":
            if self.draft.paint(lambda canvas: brush.apply(canvas, path, width, seat)):
                self.app.audio.play("piece_placed")
        elif self.draft.paint(lambda canvas: brush.remove(canvas, path, width)):
            self.app.audio.play("discard")

    def _follow_file(self) -> None:
        self._content = self.app.content
        try:
            if changed := self.draft.follow(self._content):
                files.ask_which(self.app, self.draft, changed)
        except Refused:
            pass  # The loader shows what is wrong with the file, and the last good drawing stays.

    def _ask_for_zone(self) -> None:
        def add(name: str) -> None:
            self._new_zones.append(name)
            self._chosen = "zone", name

        self.app.push(files.ZoneNameScreen(self.app, add))

    def _try(self) -> None:
        try_map(self.app, self.draft.drawn, self.draft.mode)

    def _save(self, then: Callable[[], object] = lambda: None) -> None:
        self.app.push(files.SaveMapScreen(self.app, self.draft, then))

    def _ask_if_unsaved(self, action: Callable[[], object]) -> None:
        """Do something that drops the draft, after asking if it is unsaved."""
        if not self.draft.unsaved:
            action()
            return
        save: Callable[[], object] = partial(self._save, action)
        answers = {Text("Save…"): save, Text("Drop the changes"): action}
        question = Text("This map has changes that are not saved.")
        self.app.push(Dialog(self.app, Text("Unsaved work"), question, answers))

    def _open(self, name: str | None) -> None:
        content = self.app.content
        try:
            self.draft = EditedMap(
                content, None if name is None else map_files.open_map(content, name)
            )
        except Refused as refusal:
            files.tell(self.app, Text("The map cannot open"), refusal.problems)
        except UnknownName:
            self.app.notifications.say(
                Text("The map cannot open"), [Text("Its file is gone.")], "bad"
            )
        else:
            self._new_zones = []

    def _list_maps(self) -> None:
        def choose(name: str) -> None:
            self._ask_if_unsaved(partial(self._open, name))

        self.app.push(files.MapList(self.app, choose))

    def _paint_bar(self, ui: Ui, bar: Rect) -> None:
        draft, button = self.draft, partial(ui.button, style="dark", font=_BUTTON)
        button(bar.cut_left(96, 10), Text("Menu"), self.on_back)
        new = partial(self._ask_if_unsaved, partial(self._open, None))
        button(bar.cut_left(96, 3), Text("New"), new)
        button(bar.cut_left(96, 3), Text("Open"), self._list_maps)
        button(bar.cut_left(96, 10), Text("Save"), self._save, tooltip=Text("Ctrl+S"))
        redo, undo = bar.cut_right(96, 3), bar.cut_right(96, 10)
        button(redo, Text("Redo"), draft.redo, enabled=draft.can_redo, tooltip=Text("Ctrl+Y"))
        button(undo, Text("Undo"), draft.undo, enabled=draft.can_undo, tooltip=Text("Ctrl+Z"))
        title = ui.panel(bar.inset(1, 2), padding=0).inset(10, 0)
        if draft.unsaved:
            ui.label(title.cut_right(120, 4), Text("unsaved"), theme.Font(14), theme.AMBER, "right")
        name = Text("Untitled") if draft.drawn.name == UNTITLED else Text(draft.drawn.name)
        ui.label(title, name, ui.fitted(name, title.width, _BUTTON))
