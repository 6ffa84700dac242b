"""One building or unit, turning on a small island."""

import numpy as np

from cannonade_arcade.render.camera import View
from cannonade_arcade.render.gl import vertex_batch
from cannonade_arcade.render.gl.draw_list import Decal, Stage
from cannonade_arcade.render.renderer import Renderer
from cannonade_arcade.render.scene.model_instance import Figure
from cannonade_arcade.render.scene.portrait import framing, sitter
from cannonade_arcade.render.terrain.ground_maps import Ground
from cannonade_core.sim.content.catalog import Catalog

_ISLAND = 10
_SPIN = 0.5


class Turntable:
    """`catalog`, `seat` and the damage `stage` may be changed at any time."""

    def __init__(self, renderer: Renderer, catalog: Catalog, building: str, seat: int = 0) -> None:
        self._renderer, self._building = renderer, building
        self.catalog, self.seat, self.stage = catalog, seat, 0
        self._stage = Stage(Ground(np.zeros((_ISLAND, _ISLAND), np.bool_), sea=True, seed=0))
        self._figure: Figure | None = None
        self._shown: tuple[Catalog, int, int] | None = None
        self._yaw, self._pitch, self._zoom = -0.75, 32.0, 1.0

    def update(self, seconds: float) -> None:
        self._stage.calm = self._renderer.reduced_motion
        self._stage.advance(seconds)
        if not self._stage.calm:
            self._yaw += _SPIN * seconds

    def drag(self, dx: float, dy: float) -> None:
        self._yaw += dx * 0.01
        self._pitch = min(max(self._pitch - dy * 0.25, 18), 85)

    def zoom(self, steps: float) -> None:
        self._zoom = min(max(self._zoom * 1.15 ** min(max(steps, -20), 20), 0.4), 3)

    def draw(self) -> None:
        figure = self._current()
        figure.stance.yaw = self._yaw
        figure.pose()
        self._stage.decals.clear()
        if self._renderer.preset.cached:
            # What turns casts no shadow on a cached picture.
            reach = figure.mesh.radius * figure.scale * 1.4
            self._stage.stamp(Decal.SHADOW, figure.stance.place, reach, (0.02, 0.06, 0.1, 0.45))
        size = self._renderer.window.get_size()
        focus, distance = framing(figure)
        view = View.of(focus, distance * 1.5 / self._zoom, self._pitch, (0, 0, *size), size)
        self._renderer.draw(self._stage, view)

    def close(self) -> None:
        self._renderer.release(self._stage)

    def _current(self) -> Figure:
        wanted = (self.catalog, self.seat, self.stage)
        if self._figure is None or wanted != self._shown:
            if self._figure is not None:
                self._figure.remove()
            kit, form, stance = sitter(self._renderer.kits, self.catalog, self._building, self.seat)
            stance.place = (_ISLAND / 2, 0, _ISLAND / 2)
            form = form._replace(stage=self.stage)
            self._figure = Figure(self._stage, kit, form, stance, vertex_batch.MOVING)
            self._shown = wanted
        return self._figure
