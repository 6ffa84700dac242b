"""A building's model on a turntable, beside its numbers. Both follow each save."""

from functools import partial

from cannonade_arcade.app import App
from cannonade_arcade.render import ModelPreview, colours_of
from cannonade_arcade.screen import Screen
from cannonade_arcade.screens.building_facts import paint_facts
from cannonade_arcade.screens.prompt_bar import PROMPTS_HEIGHT, Prompt, paint_prompts
from cannonade_arcade.ui import Ui, theme
from cannonade_core.api import BuildingDef

_SEATS, _STAGES = range(4), range(4)
_PROMPTS = (Prompt(("Drag",), "Turn"), Prompt(("Wheel",), "Zoom"), Prompt(("Esc",), "Quit"))


class PreviewScreen(Screen):
    """The screen of the `preview` command."""

    has_picture = True

    def __init__(self, app: App, building: str) -> None:
        super().__init__(app)
        self._catalog, self._building = app.catalog, building
        self.turntable = ModelPreview(app.renderer, app.catalog, building)

    def on_catalog(self) -> None:
        # A building whose file is gone stays as it last was.
        if self._building in self.app.catalog.of(BuildingDef):
            self._catalog = self.turntable.catalog = self.app.catalog

    def update(self, seconds: float) -> None:
        self.turntable.update(seconds)

    def draw_picture(self) -> None:
        self.turntable.draw()

    def compose(self, ui: Ui) -> None:
        area, table = ui.area.inset(16), self.turntable
        building = self._catalog.of(BuildingDef)[self._building]
        side = ui.panel(area.cut_left(290, 16), padding=18)
        ui.label(side.cut_top(34), building.name, theme.HEADING)
        ui.label(side.cut_top(20, 10), building.id, theme.SMALL, theme.FAINT_INK)
        owners = {seat: colours_of(seat).name for seat in _SEATS}
        ui.choice(side.cut_top(40, 8), "Owner", owners, table.seat, partial(setattr, table, "seat"))
        stages = {stage: str(stage or "None") for stage in _STAGES}
        ui.choice(
            side.cut_top(40, 16), "Damage", stages, table.stage, partial(setattr, table, "stage")
        )
        with ui.scroll(side, "facts", readable=True) as column:
            paint_facts(ui, column, building, self._catalog)
        paint_prompts(ui, area.cut_bottom(PROMPTS_HEIGHT), _PROMPTS)

    def on_point(self, dx: float, dy: float) -> None:
        if self.app.is_held("mouse_left") and not self.focus.covers(*self.app.pointer):
            self.turntable.drag(dx * self.app.unit, -dy * self.app.unit)

    def on_wheel(self, steps: float) -> None:
        self.turntable.zoom(steps)

    def on_back(self) -> None:
        self.app.quit()

    def close(self) -> None:
        self.turntable.close()
