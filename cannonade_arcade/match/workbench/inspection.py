"""The workbench's tab that describes what the mouse points at."""

from functools import partial
from math import dist
from pathlib import PurePath

from cannonade_arcade.match.match_screen import MatchScreen
from cannonade_arcade.ui import NOTHING, Rect, Ui, Verbatim, Words, theme
from cannonade_arcade.ui.focus import Widget
from cannonade_core.api import Highlight, Text, Tile
from cannonade_core.frontend import Fact, Inspector, Section, WorkbenchSession

_ROW, _NEAR_A_SHOT = 19, 14
_FONT, _STRONG, _PLACE = theme.Font(15), theme.Font(15, "Bold"), theme.Font(13)


def pointed_tile(screen: MatchScreen) -> Tile | None:
    """The tile under the mouse, unless that is on a panel or off the board."""
    pointer = screen.app.pointer
    if screen.focus.covers(*pointer):
        return None
    tile = screen.view.tile_at(*pointer)
    return tile if tile in screen.match.board else None


class Inspection:
    """Follows the mouse, or the entity or shot whose id is `pinned`.

    With nothing under the mouse it describes the rules. Over a panel it keeps what it had.
    """

    def __init__(self, session: WorkbenchSession) -> None:
        self._session = session
        self._inspector = Inspector(session.content)
        self._tile: Tile | None = None
        self._pointed: int | None = None
        self.pinned: int | None = None

    def update(self, screen: MatchScreen) -> None:
        """Find what is pointed at, and mark it on the board."""
        if not screen.focus.covers(*screen.app.pointer):
            self._tile = pointed_tile(screen)
            self._pointed = self._id_under_mouse(screen)
        if entity := screen.match.entities.get(self.pinned or self._pointed):
            tiles = (entity.standing_on(screen.match.tick),) if entity.is_unit else entity.tiles
            screen.view.marks = [*screen.view.marks, Highlight(tiles, "warning", through=True)]

    def pin(self, screen: MatchScreen) -> None:
        """Pin what is under the mouse, or let go if it is pinned or nothing is there."""
        self.update(screen)
        self.pinned = None if self._pointed == self.pinned else self._pointed

    def compose(self, screen: MatchScreen, ui: Ui, panel: Rect) -> None:
        """Paint the facts."""
        title, identity, sections = self._describe()
        head = panel.cut_top(28, 6)
        if self.pinned:
            let_go, how = partial(setattr, self, "pinned", None), Text("Unpin")
            ui.button(head.cut_right(30, 6), how, let_go, icon="cross", tooltip=how)
        width = min(ui.measure(title, theme.STRONG) + 2, head.width * 0.65)
        ui.label(head.cut_left(width, 8), title, theme.STRONG)
        ui.label(head, Verbatim(identity), _PLACE, theme.FAINT_INK, "right")
        with ui.scroll(panel, "facts") as column:
            for section in sections:
                ui.box(bar := column.cut_top(_ROW + 1, 2), theme.WELL, 4)
                ui.label(bar.inset(6, 0), section.title, _STRONG, theme.AMBER)
                for fact in section.facts:
                    if (row := column.cut_top(_ROW)).touches(ui.clip):
                        _paint_fact(screen, ui, row.inset(6, 0), fact)
                column.cut_top(5)

    def _describe(self) -> tuple[Words, str, list[Section]]:
        match, number = self._session.match, self.pinned or self._pointed
        if self._inspector.content is not self._session.shown_content:
            self._inspector = Inspector(self._session.shown_content)
        if entity := match.entities.get(number):
            name, identity = entity.definition.name, f"{entity.definition.id}#{number}"
            return Text(name), identity, self._inspector.of_entity(entity, match)
        if shot := match.shots.get(number or 0):
            name, identity = shot.definition.name, f"{shot.definition.id}#{number}"
            return Text(name), identity, self._inspector.of_shot(shot, match)
        if self.pinned:
            return Text("Not on the board now"), f"#{number}", []
        return Text(match.mode.name), match.mode.id, self._inspector.of_rules(match, self._tile)

    def _id_under_mouse(self, screen: MatchScreen) -> int | None:
        match, now = screen.match, screen.match.tick + screen.session.fraction
        for shot in match.shots.values():
            if dist(screen.view.project(shot.position(now)), screen.app.pointer) < _NEAR_A_SHOT:
                return shot.id
        entity = self._tile and match.entity_at(self._tile)
        return entity.id if entity else None


def _paint_fact(screen: MatchScreen, ui: Ui, row: Rect, fact: Fact) -> None:
    """The tooltip has what the row has no room for, and a click copies the file and the line."""
    places = [f"{source.file}:{source.line or 1}" for source in fact.sources]
    copy = partial(_copy, screen, places[-1]) if places else None
    whole = "\n".join([f"{fact.name} = {fact.value}", *places])
    if ui.widget(Widget(("fact", fact.name), fact.name, row, copy, tooltip=whole), 4):
        ui.box(row.inset(-6, 0), theme.faded(theme.BRASS, 0.3), 4)
    place = Verbatim(PurePath(places[-1]).name) if places else fact.remark or NOTHING
    width = min(ui.measure(place, _PLACE) + 2, row.width * 0.45)
    ui.label(row.cut_right(width, 6), place, _PLACE, theme.BLUE if places else theme.FAINT_INK)
    name = Verbatim(fact.name)
    width = min(ui.measure(name, _FONT) + 2, row.width * 0.7)
    ui.label(row.cut_left(width, 7), name, _FONT, theme.FAINT_INK)
    ui.label(row, Verbatim(fact.value), _FONT if fact.remark else _STRONG)


def _copy(screen: MatchScreen, place: str) -> None:
    screen.app.window.set_clipboard_text(place)
    screen.app.notifications.say(Text("Copied"), [Verbatim(place)])
