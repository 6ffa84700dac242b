"""The book: every building of a mode, with its numbers and how to make it."""

from functools import partial

from cannonade_arcade.app import App
from cannonade_arcade.input.bindings import meaning
from cannonade_arcade.input.presses import Press
from cannonade_arcade.pictures import building_picture
from cannonade_arcade.screen import Screen
from cannonade_arcade.screens.building_facts import paint_facts, paint_keys
from cannonade_arcade.screens.modes import listed_modes
from cannonade_arcade.screens.recipes import ShownRecipe, paint_grid, shown_recipes
from cannonade_arcade.ui import Rect, Ui, theme
from cannonade_core.api import BuildingDef, Match, Setup, SetupError, Text
from cannonade_core.frontend import book_lines

_CELL = 72


class BookScreen(Screen):
    """A list of a mode's buildings, beside the page of the chosen one."""

    dims = True

    def __init__(self, app: App, mode: str) -> None:
        super().__init__(app)
        self._chosen = ""
        self._for_modders = False
        self._open_at(mode)

    def on_catalog(self) -> None:
        self._open_at(self._mode)

    def update(self, seconds: float) -> None:
        """Keys and a controller turn to the page of the row that they are on."""
        lit = self.focus.key
        if self.app.ui.by_keys and isinstance(lit, tuple) and lit[0] in self._buildings:
            self._chosen = lit[0]

    def on_press(self, press: Press) -> bool:
        closes = meaning(self.app.bindings, press.name) == ("general", "book")
        if closes:
            self.app.pop()
        return closes

    def compose(self, ui: Ui) -> None:
        page = ui.page(Text("Book of buildings"), 1100, 640)
        side = page.cut_left(290, 26)
        back = side.cut_bottom(46, 14)
        modes = {mode.id: Text(mode.name) for mode in listed_modes(self.app.catalog)}
        ui.choice(
            side.cut_top(40, 14), Text("Mode"), modes, self._mode, self._open_at, labelled=False
        )
        chosen = self._buildings.get(self._chosen) or next(iter(self._buildings.values()), None)
        with ui.scroll(side, ("buildings", self._mode)) as column:
            for building in self._buildings.values():
                choose = partial(setattr, self, "_chosen", building.id)
                rect, name = column.cut_top(48, 5), Text(building.name)
                row = ui.row(rect, name, choose, selected=building is chosen, key=building.id)
                self._picture(ui, row.cut_left(44, 10), building.id)
                idle = self._place_in_the_book(building)[0]
                ui.label(row, name, theme.STRONG, theme.faded(theme.INK, 0.5 if idle else 1))
        ui.button(back, Text("Back"), self.app.pop)
        if chosen:
            switch, show = page.cut_bottom(40, 8).cut_right(300), self._show_keys
            ui.toggle(switch, Text("For modders"), self._for_modders, show)
            self._paint_entry(ui, page, chosen)

    def _show_keys(self, shown: bool) -> None:
        self._for_modders = shown

    def _open_at(self, mode: str) -> None:
        """Recipes are asked in a match of the book's own, where a mod's fault spoils nothing."""
        self._mode = mode
        self._buildings: dict[str, BuildingDef] = {}
        self._recipes: dict[str, list[ShownRecipe]] = {}
        self._lines: dict[str, list[Text]] = {}
        try:
            match = Match(self.app.catalog, Setup(mode), bots=False)
        except SetupError:
            return
        self._recipes = shown_recipes(match)
        order = sorted(match.stock.buildings.values(), key=self._place_in_the_book)
        self._buildings = {building.id: building for building in order}

    def _place_in_the_book(self, building: BuildingDef) -> tuple[bool, bool, int, str]:
        """What can be had, then what the rules provide, and last what is out of reach."""
        recipes = self._recipes.get(building.id, [])
        had = bool(building.draw_weight) or any(not recipe.lacking for recipe in recipes)
        idle = not had and (bool(recipes) or not building.behaviours)
        return idle, not had, building.size, building.name

    def _paint_entry(self, ui: Ui, area: Rect, building: BuildingDef) -> None:
        head = area.cut_top(150, 14)
        frame = head.cut_left(150, 20)
        ui.box(frame, theme.colour("#bfe0f2"), 12, lower=theme.colour("#8fc46a"), border=2)
        self._picture(ui, frame.inset(6), building.id)
        ui.label(head.cut_top(46), Text(building.name), theme.Font(34, "Black"))
        ui.paragraph(head, Text(building.description), most=4)
        facts, making = area.cut_left(430, 24), area
        with ui.scroll(facts, ("facts", building.id), readable=True) as column:
            self._paint_facts(ui, column, building)
        with ui.scroll(making, ("making", building.id), readable=True) as column:
            self._paint_making(ui, column, building)

    def _paint_facts(self, ui: Ui, column: Rect, building: BuildingDef) -> None:
        catalog = self.app.catalog
        if self._for_modders:
            paint_keys(ui, column, building, catalog)
            return
        if building.id not in self._lines:
            self._lines[building.id] = book_lines(building, catalog)
        ui.heading(column, Text("What it does"))
        paint_facts(ui, column, building, self._lines[building.id], catalog)

    def _paint_making(self, ui: Ui, column: Rect, building: BuildingDef) -> None:
        recipes = self._recipes.get(building.id, [])
        ui.heading(column, Text("How to get it"))
        if building.draw_weight:
            ui.paragraph(column, Text("It is dealt to you."), gap=10)
        elif not recipes:
            ui.paragraph(column, Text("The map or the rules provide it."), gap=10)
        for recipe in recipes:
            ui.paragraph(column, recipe.sentence, gap=6)
            if recipe.grid:
                paint_grid(self.app, column, recipe.grid, _CELL)
            for name in recipe.lacking:
                ui.paragraph(column, Text("This mode has no {name}.", name=Text(name)), gap=10)
        products = [
            Text(self._buildings[product].name)
            for product, ways in self._recipes.items()
            if any(building.id in stack for way in ways for stack in way.grid.values())
        ]
        if products:
            ui.heading(column, Text("It goes into"))
            ui.paragraph(column, Text.listed(products))

    def _picture(self, ui: Ui, rect: Rect, building: str) -> None:
        building_picture(ui, rect, self.app.renderer, self.app.catalog, building)
