"""The part of the set-up that offers the maps which fit the mode, each with its picture."""

from functools import partial

from cannonade_arcade.app import App
from cannonade_arcade.screens.map_picture import paint_map
from cannonade_arcade.ui import Rect, Ui, theme
from cannonade_core.api import Catalog, MapPlan, ModeDef, Text
from cannonade_core.frontend import MapDef, map_of, maps_for, plan_for

HEIGHT = 88

_ACROSS, _GAP, _CAPTION, _ARROW = 8, 4, 18, 26
_NAME = theme.Font(13, "Bold")


class MapChoices:
    """The map that was chosen in place of a mode's own."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._chosen: str | None = None
        self._first = 0
        self._known: tuple[Catalog, str, dict[str, MapPlan]] | None = None

    def in_play(self, mode: ModeDef) -> MapDef | None:
        """The chosen map, unless a reload has taken it away; else the mode's, if that is drawn."""
        catalog, name = self._app.catalog, self._valid_choice(mode)
        return catalog.of(MapDef)[name] if name else map_of(mode, catalog)

    def offered(self, mode: ModeDef) -> dict[str, MapPlan]:
        """The plan of each map that fits the mode, by its id. The mode's own is not among them."""
        own = map_of(mode, self._app.catalog)
        return {name: plan for name, plan in self._plans(mode).items() if not own or name != own.id}

    def compose(self, ui: Ui, row: Rect, mode: ModeDef) -> None:
        """Paint a card for the mode's own map and for each other, with arrows if they are many."""
        cards: list[str | None] = [None, *self.offered(mode)]
        if len(cards) > _ACROSS:
            for by, icon, label in (
                (-1, "left", Text("Earlier maps")),
                (1, "right", Text("More maps")),
            ):
                rect = (row.cut_left if by < 0 else row.cut_right)(_ARROW, _GAP)
                first = max(0, min(self._first + by * _ACROSS, len(cards) - _ACROSS))
                turn = partial(setattr, self, "_first", first)
                ui.button(rect, label, turn, icon=icon, enabled=first != self._first)
        shown = cards[max(0, min(self._first, len(cards) - _ACROSS)) :]
        for name, cell in zip(shown, row.columns(_ACROSS, _GAP), strict=False):
            self._paint_card(ui, cell, mode, name)

    def _plans(self, mode: ModeDef) -> dict[str, MapPlan]:
        catalog = self._app.catalog
        if self._known is None or self._known[:2] != (catalog, mode.id):
            maps = maps_for(mode, catalog)
            self._known = catalog, mode.id, {m.id: plan_for(m, mode, catalog) for m in maps}
        return self._known[2]

    def _valid_choice(self, mode: ModeDef) -> str | None:
        return self._chosen if self._chosen in self.offered(mode) else None

    def _paint_card(self, ui: Ui, cell: Rect, mode: ModeDef, name: str | None) -> None:
        catalog = self._app.catalog
        drawn = catalog.of(MapDef)[name] if name else map_of(mode, catalog)
        label = Text(drawn.name) if drawn else Text("Random")
        about = Text(drawn.description) if drawn else Text("A new map for each seed.")
        choose, selected = partial(setattr, self, "_chosen", name), name == self._valid_choice(mode)
        ui.row(cell, label, choose, selected=selected, tooltip=about, key=("map", name))
        inside = cell.inset(4)
        caption = inside.cut_bottom(_CAPTION)
        ui.label(caption, label, ui.fitted(label, caption.width, _NAME), align="centre")
        if drawn and (plan := self._plans(mode).get(drawn.id)):
            paint_map(ui, inside, (drawn.id, mode.id), plan)
        else:
            ui.icon(inside.centred(30, 30), "tower" if drawn else "star", theme.AMBER)
