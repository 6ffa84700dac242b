"""The recipes that a rule set suggests, as cards beside the board."""

from collections.abc import Mapping, Sequence
from functools import partial

from cannonade_arcade.match.match_screen import MatchScreen
from cannonade_arcade.screens.recipes import ShownRecipe, paint_grid, shown_recipes
from cannonade_arcade.ui import Rect, theme
from cannonade_core.api import Catalog, Text, Tile

_WIDTH, _GAP = 124, 6
_TILES = (28, 25, 22, 19)

_Grid = Mapping[Tile, list[str]]


class RecipeCards:
    """Paints them down the two edges, as large as fits. Those that use what is in hand are lit."""

    def __init__(self) -> None:
        self._known: tuple[Catalog, Mapping[str, list[ShownRecipe]]] | None = None

    def compose(self, screen: MatchScreen, left: Rect, right: Rect) -> None:
        wanted = [*dict.fromkeys(product for shown in screen.huds for product in shown.recipes)]
        if not wanted:
            return
        held = {cursor.preview.building for cursor in screen.people.cursors if cursor.preview}
        columns = [left.cut_left(_WIDTH), right.cut_right(_WIDTH)]
        shows = (wanted, held, [column.inset(0) for column in columns], screen.match.catalog)
        screen.app.ui.replayed(
            "recipes", shows, partial(self._paint, screen, wanted, held, columns)
        )

    def _paint(
        self, screen: MatchScreen, wanted: Sequence[str], held: set[str | None], columns: list[Rect]
    ) -> None:
        match, ui = screen.match, screen.app.ui
        if self._known is None or self._known[0] is not match.catalog:
            self._known = (match.catalog, shown_recipes(match))
        grids: dict[str, _Grid] = {}
        for product in wanted:
            recipes = self._known[1].get(product, ())
            if grid := next((each.grid for each in recipes if not each.lacking), None):
                grids[product] = grid
        for tile in _TILES:
            cards = _laid_out(grids, tile, columns)
            if len(cards) == len(grids):
                break
        for product, card in cards.items():
            uses_hand = any(name in held for stack in grids[product].values() for name in stack)
            ui.plaque(card, theme.BRIGHT_BRASS if uses_hand else theme.PARCHMENT)
            inside, name = card.inset(8, 5), Text(match.stock.buildings[product].name)
            ui.label(inside.cut_top(20, 1), name, ui.fitted(name, inside.width, theme.SMALL_STRONG))
            paint_grid(screen.app, inside, grids[product], tile, screen.people.seats[0])


def _laid_out(grids: Mapping[str, _Grid], tile: float, columns: Sequence[Rect]) -> dict[str, Rect]:
    """The card of each product that there is room for, with tiles of a size."""
    room, cards = [column.inset(0) for column in columns], {}
    for product, grid in grids.items():
        rows = max(z for _, z in grid) - min(z for _, z in grid) + 1
        column, height = max(room, key=lambda each: each.height), rows * tile + 32
        if height <= column.height:
            cards[product] = column.cut_top(height, _GAP)
    return cards
