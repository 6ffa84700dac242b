"""A building, a unit or a model on a turntable, beside its facts. Both follow each save."""

from collections.abc import Iterator
from functools import partial

from cannonade_arcade.app import App
from cannonade_arcade.render import ModelPreview, colours_of
from cannonade_arcade.screen import Screen
from cannonade_arcade.screens.building_facts import paint_facts
from cannonade_arcade.screens.prompt_bar import PROMPTS_HEIGHT, Prompt, paint_prompts
from cannonade_arcade.ui import Ui, Verbatim, theme
from cannonade_core.api import BuildingDef, Text
from cannonade_core.frontend import ModelDef, book_lines

_SEATS, _STAGES = range(4), range(4)
_PROMPTS = (
    Prompt.of("drag", Text("Turn")),
    Prompt.of("wheel", Text("Zoom")),
    Prompt.of("escape", Text("Quit")),
)


class PreviewScreen(Screen):
    """The screen of the `preview` command."""

    has_picture = True

    def __init__(self, app: App, id: str, kind: str = BuildingDef.folder) -> None:
        super().__init__(app)
        self._catalog, self._id, self._kind = app.catalog, id, kind
        self.turntable = ModelPreview(app.renderer, app.catalog, id, kind=kind)

    def on_catalog(self) -> None:
        # An entry whose file is gone stays as it last was.
        if self._id in self.app.catalog.entries[self._kind]:
            self._catalog = self.turntable.catalog = self.app.catalog

    def update(self, seconds: float) -> None:
        self.turntable.update(seconds)

    def draw_picture(self) -> None:
        self.turntable.draw()

    def compose(self, ui: Ui) -> None:
        area, table = ui.area.inset(16), self.turntable
        entry = self._catalog.entries[self._kind][self._id]
        side = ui.panel(area.cut_left(290, 16), padding=18)
        ui.label(
            side.cut_top(34),
            Text(getattr(entry, "name", entry.id.partition(":")[2])),
            theme.HEADING,
        )
        ui.label(side.cut_top(20, 10), Verbatim(entry.id), theme.SMALL, theme.FAINT_INK)
        owners = {seat: colours_of(seat).name for seat in _SEATS}
        ui.choice(
            side.cut_top(40, 8), Text("Owner"), owners, table.seat, partial(setattr, table, "seat")
        )
        stages = {stage: Text("{n}" if stage else "None", n=stage) for stage in _STAGES}
        ui.choice(
            side.cut_top(40, 16),
            Text("Damage"),
            stages,
            table.stage,
            partial(setattr, table, "stage"),
        )
        with ui.scroll(side, "facts", readable=True) as column:
            if isinstance(entry, BuildingDef):
                paint_facts(ui, column, entry, book_lines(entry, self._catalog), self._catalog)
            elif isinstance(entry, ModelDef):
                for line in _model_facts(entry):
                    ui.paragraph(column, line, gap=8)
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


def _model_facts(model: ModelDef) -> Iterator[Text]:
    if model.file and model.mesh:
        triangles = sum(len(primitive.points) for primitive in model.mesh.primitives) // 3
        yield Text.plural(
            "{file}: {n:,} triangle", "{file}: {n:,} triangles", n=triangles, file=model.file.path
        )
        yield from (Text("With {file}", file=file.path) for file in model.file.linked)
    if model.shapes:
        yield Text("Shapes: {n}", n=len(model.shapes))
    yield Text("Parts: {names}", names=", ".join(sorted(model.part_names)) or Text("None"))
