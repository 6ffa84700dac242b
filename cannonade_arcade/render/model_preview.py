"""One building, unit or model, turning on a small island."""

import numpy as np

from cannonade_arcade.render.camera import Viewpoint
from cannonade_arcade.render.gl import vertex_batch
from cannonade_arcade.render.gl.draw_list import Decal, DrawList
from cannonade_arcade.render.renderer import Renderer
from cannonade_arcade.render.scene.model_instance import ModelInstance
from cannonade_arcade.render.scene.model_picker import ModelPicker
from cannonade_arcade.render.scene.portrait import framing, lone_model
from cannonade_arcade.render.terrain.ground_maps import GroundMaps
from cannonade_core.api import Catalog

_ISLAND = 10
_SPIN = 0.5


class ModelPreview:
    """A turntable view of one model. `catalog`, `seat` and the damage `stage` may be changed."""

    def __init__(
        self, renderer: Renderer, catalog: Catalog, id: str, seat: int = 0, kind: str | None = None
    ) -> None:
        self._renderer, self._id, self._kind = renderer, id, kind
        self.catalog, self.seat, self.stage = catalog, seat, 0
        self._draw_list = DrawList(
            GroundMaps(np.zeros((_ISLAND, _ISLAND), np.bool_), sea=True, seed=0)
        )
        self._instance: ModelInstance | None = None
        self._shown: tuple[Catalog, int, int] | None = None
        self._yaw, self._pitch, self._zoom = -0.75, 32.0, 1.0

    def update(self, seconds: float) -> None:
        """Let time pass, which turns the model."""
        self._draw_list.reduced_motion = self._renderer.reduced_motion
        self._draw_list.advance(seconds)
        if not self._draw_list.reduced_motion:
            self._yaw += _SPIN * seconds

    def drag(self, dx: float, dy: float) -> None:
        """Turn and tilt the view by a movement of the mouse."""
        self._yaw += dx * 0.01
        self._pitch = min(max(self._pitch - dy * 0.25, 18), 85)

    def zoom(self, steps: float) -> None:
        """Zoom in by steps of the wheel, or out."""
        self._zoom = min(max(self._zoom * 1.15 ** min(max(steps, -20), 20), 0.4), 3)

    def draw(self) -> None:
        """Fill the window."""
        with self._renderer.faults.caught(self._id):
            self._draw()
            self._renderer.faults.forget(self._id)
            return
        self._renderer.repeat_picture()

    def _draw(self) -> None:
        instance = self._current()
        instance.pose.yaw = self._yaw
        instance.write_poses()
        self._draw_list.decals.clear()
        if self._renderer.preset.cached:
            # What turns casts no shadow on a cached picture.
            reach = instance.mesh.radius * instance.scale * 1.4
            self._draw_list.stamp(Decal.SHADOW, instance.pose.place, reach, (0.02, 0.06, 0.1, 0.45))
        size = self._renderer.window.get_size()
        focus, distance = framing(instance)
        view = Viewpoint.of(focus, distance * 1.5 / self._zoom, self._pitch, (0, 0, *size), size)
        self._renderer.draw(self._draw_list, view)

    def close(self) -> None:
        """Free its GL memory."""
        self._renderer.release(self._draw_list)

    def _current(self) -> ModelInstance:
        wanted = (self.catalog, self.seat, self.stage)
        if self._instance is None or wanted != self._shown:
            if self._instance is not None:
                self._instance.remove()
                self._instance = None
            picker = ModelPicker(self._renderer.mesh_cache, self.catalog, self._draw_list.theme)
            meshes, appearance, pose = lone_model(picker, self._id, self.seat, self._kind)
            appearance = appearance._replace(stage=self.stage)
            mesh = meshes.mesh(appearance)
            # What is drawn round its origin, as a projectile is, would be half under the ground.
            low = float(mesh.vertices["position"][:, 1].min(initial=0))
            lift = -low * pose.size / meshes.model.size if -low > mesh.height / 4 else 0
            pose.place = (_ISLAND / 2, lift, _ISLAND / 2)
            self._instance = ModelInstance(
                self._draw_list, meshes, appearance, pose, vertex_batch.MOVING
            )
            self._shown = wanted
        return self._instance
