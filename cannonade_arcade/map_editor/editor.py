"""The map editor's screen: the board, its brushes, and the bar that works on the whole map."""

from collections.abc import Callable, Sequence
from functools import partial

from cannonade_arcade.app import App
from cannonade_arcade.editing.draft import UNTITLED
from cannonade_arcade.editing.editor_screen import BUTTON_FONT, EditorScreen, bar_button
from cannonade_arcade.map_editor import files, palette, side_panel
from cannonade_arcade.map_editor.brushes import Brush, brushes
from cannonade_arcade.map_editor.edited_map import EditedMap
from cannonade_arcade.map_editor.trial import try_map
from cannonade_arcade.render import Cursor
from cannonade_arcade.screens.prompt_bar import PROMPTS_HEIGHT, Prompt, paint_prompts
from cannonade_arcade.ui import Rect, Ui, Words
from cannonade_core.api import Highlight, Mark, Match, Preview, Text, Tile, UnknownName
from cannonade_core.frontend import Refused, map_files, tiles_of


class MapEditor(EditorScreen[EditedMap]):
    """The screen on which a map is painted."""

    def __init__(self, app: App, draft: EditedMap) -> None:
        super().__init__(app, draft, draft.preview.match)
        self._panel = side_panel.SidePanel()
        self._content = app.content
        self._new_zones: list[str] = []
        self._brushes: list[Brush] = []
        self._brushes_for: object = None
        self._chosen = ("ground", "land")

    @property
    def _match(self) -> Match:
        return self.draft.preview.match

    @property
    def _name(self) -> Words:
        name = self.draft.drawn.name
        return Text("Untitled") if name == UNTITLED else Text(name)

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
        ui.button(panel.cut_bottom(36, 8), Text("New zone"), self._ask_for_zone, font=BUTTON_FONT)
        self._panel.compose(ui, panel, self.draft)
        prompts = [Prompt.of("drag", Text("Paint")), Prompt.of("right_drag", Text("Erase"))]
        prompts += [Prompt.of("wheel", Text("Zoom")), Prompt.of("middle_drag", Text("Pan"))]
        paint_prompts(ui, keys, prompts)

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

    def _ghost(self, at: Tile) -> Preview:
        brush, board = self._brush, self._match.board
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
        if misfit and misfit.tile and misfit.tile in self._match.board:
            marks.append(Highlight((misfit.tile,), "bad", through=True))
        return marks

    def _click(self, button: str, tile: Tile) -> None:
        self._use(button, [tile])

    def _drag(self, button: str, path: list[Tile]) -> None:
        path = [tile for tile in path if tile in self._match.board]
        # A large building would only push the last one out of its way.
        if path and (self._brush.size == 1 or button == "mouse_right"):
            self._use(button, path)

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
        button = partial(bar_button, ui, bar.cut_left)
        button(Text("Menu"), self.on_back)
        button(Text("New"), partial(self._ask_if_unsaved, partial(self._open, None)))
        button(Text.in_context("verb", "Open"), self._list_maps)
        button(Text("Save"), self._save, tooltip=Text("Ctrl+S"))
        self._paint_history(ui, bar)
