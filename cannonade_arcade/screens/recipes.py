"""A building's recipes as the player is shown them: a sentence, and a picture of the layout."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

from cannonade_arcade.app import App
from cannonade_arcade.pictures import building_picture
from cannonade_arcade.ui import Rect, Verbatim, theme
from cannonade_core.api import BuildingDef, Match, Recipe, Text, Tile


@dataclass(frozen=True)
class ShownRecipe:
    """One way to make a building. `grid` has the buildings to lay on each tile, in order.

    `lacking` names the ingredients that the mode does not have.
    """

    sentence: Text
    grid: Mapping[Tile, list[str]]
    lacking: tuple[str, ...]


def shown_recipes(match: Match) -> dict[str, list[ShownRecipe]]:
    """The match's recipes, by the id of what they make. One whose code fails is left out."""
    found: dict[str, list[ShownRecipe]] = {}
    for product, recipe in match.stock.recipes:
        question = f"book/{product.id}/{recipe.slot}"
        if shown := match.look(question, partial(_shown, recipe, product, match), None):
            found.setdefault(product.id, []).append(shown)
    return found


def paint_grid(
    app: App, column: Rect, grid: Mapping[Tile, list[str]], largest: float, seat: int = 0
) -> None:
    """A layout as on the board, cut off the top of `column`, with tiles of at most `largest`.

    Buildings that go on one tile stand side by side, with a plus between them.
    """
    ui = app.ui
    left, far = min(x for x, _ in grid), max(z for _, z in grid)
    rows = far - min(z for _, z in grid) + 1
    stacked = max(map(len, grid.values()))
    across = (max(x for x, _ in grid) - left + 1) * stacked
    side = min(largest, column.width / (across + 0.4 * (stacked - 1)))
    area = column.cut_top(rows * side, side / 5)
    for (x, z), stack in grid.items():
        for level, name in enumerate(stack):
            offset = ((x - left) * stacked + level * 1.4) * side
            cell = Rect(area.x + offset, area.y + (far - z) * side, side, side).inset(2)
            ui.box(cell, theme.WELL, 6, border=1, rim=theme.FAINT_CREAM)
            if level:
                ui.label(
                    cell.moved(-0.7 * side, 0),
                    Verbatim("+"),
                    theme.Font(side * 0.35, "Black"),
                    align="centre",
                )
            if name in app.catalog.of(BuildingDef):
                building_picture(ui, cell.inset(1), app.renderer, app.catalog, name, seat)
            else:
                ui.label(cell, Text("any"), theme.SMALL, theme.FAINT_INK, "centre")


def _shown(recipe: Recipe, product: BuildingDef, match: Match) -> ShownRecipe:
    grid: dict[Tile, list[str]] = {}
    for name, (x, z) in next(iter(recipe.layouts(product)), ()):
        grid.setdefault((int(x), int(z)), []).append(str(name))
    known = match.catalog.of(BuildingDef)
    absent = [name for name in recipe.ingredients() if name not in match.stock.buildings]
    lacking = sorted({known[name].name for name in absent if name in known})
    said = recipe.describe(product, match)
    sentence = said if isinstance(said, Text) else Text(str(said))
    return ShownRecipe(sentence, grid, tuple(lacking))
