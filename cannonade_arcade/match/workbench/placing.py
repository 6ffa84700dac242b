"""The workbench's tab for putting down any building or unit."""

from functools import partial

from cannonade_arcade.match.match_screen import MatchScreen
from cannonade_arcade.match.workbench.inspection import pointed_tile
from cannonade_arcade.match.workbench.time_controls import rewinding
from cannonade_arcade.pictures import building_picture
from cannonade_arcade.render import Cursor
from cannonade_arcade.ui import Rect, Ui, Verbatim, Words, theme
from cannonade_core.api import BuildingDef, Preview, Text, Tile, UnitDef, middle
from cannonade_core.frontend import WorkbenchSession

_ACROSS, _CELL, _GAP = 4, 72, 3
_NAME = theme.Font(12, "Bold")


class Placing:
    """A palette of all that is loaded, whether or not the mode deals it. Mods' own come first."""

    def __init__(self, session: WorkbenchSession) -> None:
        self._session = session
        self._chosen: tuple[str, str] | None = None
        self._owner: int | None = 0

    def update(self, screen: MatchScreen) -> None:
        """Show the ghost under the mouse."""
        if (tile := pointed_tile(screen)) and (chosen := self._definition()):
            corner = _corner(chosen, tile)
            reason = self._session.refusal_to_place(chosen, corner)
            ghost = Preview(
                (corner,), chosen.id if isinstance(chosen, BuildingDef) else None, reason
            )
            screen.view.cursors = [Cursor(self._owner or 0, tile, ghost)]

    def place(self, screen: MatchScreen) -> None:
        """Put what is chosen under the mouse."""
        if (tile := pointed_tile(screen)) and (chosen := self._definition()):
            with rewinding(screen):
                if refusal := self._session.place(chosen, self._owner, _corner(chosen, tile)):
                    screen.view.float_up(refusal, middle(tile, 1), "bad")

    def erase(self, screen: MatchScreen) -> None:
        """Take away what is under the mouse."""
        if tile := pointed_tile(screen):
            with rewinding(screen):
                self._session.erase(tile)

    def compose(self, screen: MatchScreen, ui: Ui, panel: Rect) -> None:
        """Paint the choice of an owner, and the palette."""
        owners: dict[int | None, Words] = {s.index: Text(s.name) for s in screen.match.seats}
        owners[None], own = Text("Nobody"), partial(setattr, self, "_owner")
        ui.choice(panel.cut_top(36, 6), Text("Owner"), owners, self._owner, own)
        how = Text("A click places it, and a right click erases.")
        if self._session.loop:
            how = Text("A click places it at the loop's start, and a right click erases.")
        ui.paragraph(panel, how, theme.SMALL, theme.FAINT_INK, gap=10)
        app, palette, chosen = screen.app, self._palette(), self._definition()
        with ui.scroll(panel, "palette") as column:
            for first in range(0, len(palette), _ACROSS):
                cells = column.cut_top(_CELL, _GAP).columns(_ACROSS, _GAP)
                for entry, cell in zip(palette[first:], cells, strict=False):
                    key, name = (entry.folder, entry.id), Text(entry.name)
                    choose, tip = partial(setattr, self, "_chosen", key), Verbatim(entry.id)
                    ui.row(cell, name, choose, selected=entry is chosen, tooltip=tip, key=key)
                    ui.label(cell.cut_bottom(20).inset(2, 0), name, _NAME, align="centre")
                    if cell.touches(ui.clip):
                        catalog, seat = self._session.content.catalog, self._owner or 0
                        building_picture(ui, cell.inset(2), app.renderer, catalog, entry.id, seat)

    def _palette(self) -> list[BuildingDef | UnitDef]:
        content = self._session.content
        order = {mod.id: place for place, mod in enumerate(content.mods)}
        entries: list[BuildingDef | UnitDef] = [*content.catalog.of(BuildingDef).values()]
        entries += content.catalog.of(UnitDef).values()
        return sorted(entries, key=lambda entry: -order.get(entry.id.partition(":")[0], 0))

    def _definition(self) -> BuildingDef | UnitDef | None:
        palette = self._palette()
        chosen = (entry for entry in palette if (entry.folder, entry.id) == self._chosen)
        return next(chosen, palette[0] if palette else None)


def _corner(definition: BuildingDef | UnitDef, middle: Tile) -> Tile:
    half = (definition.size - 1) // 2 if isinstance(definition, BuildingDef) else 0
    return middle[0] - half, middle[1] - half
