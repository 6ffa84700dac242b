"""Draws draw lists into a window, at the quality that is asked for or that the machine allows."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from time import perf_counter

import arcade
from PIL import Image
from pyglet import gl

from cannonade_arcade.render.camera import Viewpoint
from cannonade_arcade.render.faults import DrawingFaults
from cannonade_arcade.render.gl import vertex_batch
from cannonade_arcade.render.gl.canvas import CachedCanvas, Canvas
from cannonade_arcade.render.gl.draw_list import DrawList
from cannonade_arcade.render.gl.passes import RenderPasses
from cannonade_arcade.render.meshes.cache import MeshCache, ModelMeshes
from cannonade_arcade.render.quality import PRESETS, QUALITIES, AutoQuality, Preset
from cannonade_arcade.render.scene.model_instance import ModelInstance
from cannonade_arcade.render.scene.model_picker import ModelPicker
from cannonade_arcade.render.scene.portrait import framing, lone_model
from cannonade_core.api import Catalog, Problem
from cannonade_core.frontend import ThemeDef

_PORTRAIT = Preset("portrait", cached=False, samples=0, shadow_size=512, pixels=0)
_PORTRAIT_YAW, _PORTRAIT_PITCH = -0.75, 32


class Renderer:
    """The GL side of the 3D view, one for each window. `quality` is "auto" or in `QUALITIES`."""

    def __init__(self, window: arcade.Window) -> None:
        self.window = window
        self.mesh_cache = MeshCache()
        self.faults = DrawingFaults()
        self.quality = "auto"
        self.reduced_motion = False
        self.theme = ThemeDef()
        """The theme whose stand-ins and colours the thumbnails have."""
        self._auto_quality = AutoQuality()
        self._passes = RenderPasses(window.ctx)
        self._canvas: Canvas | None = None
        self._thumbnails: dict[
            tuple[str, int | None, int],
            tuple[Catalog, ThemeDef, ModelMeshes | None, arcade.Texture],
        ] = {}

    @property
    def preset(self) -> Preset:
        """The preset in use."""
        if self.quality in QUALITIES:
            return PRESETS[QUALITIES.index(self.quality)]
        return self._auto_quality.preset

    @property
    def problems(self) -> list[Problem]:
        """What could not be drawn, and why."""
        return [
            *self.mesh_cache.problems,
            *self._passes.theme.problems,
            *self.faults.problems.values(),
        ]

    def draw(self, draw_list: DrawList, view: Viewpoint) -> None:
        """Fills the framebuffer in use."""
        timed = self.quality not in QUALITIES and self._auto_quality.wants_timing()
        if timed:
            gl.glFinish()
        began = perf_counter()
        screen = self.window.ctx.active_framebuffer
        with self._borrowed_state():
            canvas = self._fitting_canvas()
            self._passes.begin(draw_list)
            canvas.paint(draw_list, view)
            # Before the window is touched, which with vsync may wait for the screen's refresh.
            if timed:
                gl.glFinish()
                self._auto_quality.record(perf_counter() - began)
            screen.use(force=True)
            size = self.window.get_framebuffer_size()
            canvas.shown.present(size, round(size[1] * draw_list.jolt))

    def repeat_picture(self) -> None:
        """Fill the framebuffer in use with the last picture, for when no new one can be drawn."""
        screen = self.window.ctx.active_framebuffer
        screen.clear()
        if self._canvas:
            with self.faults.caught("the last picture"), self._borrowed_state():
                self._canvas.shown.present(self.window.get_framebuffer_size(), 0)

    def release(self, draw_list: DrawList) -> None:
        """Free the GL memory of a draw list that will not be drawn again."""
        self._passes.release(draw_list)

    def thumbnail(
        self, catalog: Catalog, building: str, seat: int | None = 0, pixels: int = 128
    ) -> arcade.Texture:
        """A picture of a building or a unit, with nothing round it."""
        key = (building, seat, pixels)
        known = self._thumbnails.get(key)
        if known is not None and known[0] is catalog and known[1] is self.theme:
            return known[3]
        what, meshes, image = (
            f"the picture of {building}",
            None,
            Image.new("RGBA", (pixels, pixels)),
        )
        self.faults.forget(what)
        with self.faults.caught(what):
            picker = ModelPicker(self.mesh_cache, catalog, self.theme)
            meshes, appearance, pose = lone_model(picker, building, seat)
            if known is not None and known[2] is meshes:
                self._thumbnails[key] = (catalog, self.theme, meshes, known[3])
                return known[3]
            pose.yaw = _PORTRAIT_YAW
            instance = ModelInstance(DrawList(), meshes, appearance, pose, vertex_batch.MOVING)
            image = self._portrait(instance, pixels)
        texture = arcade.Texture(image, hit_box_algorithm=arcade.hitbox.algo_bounding_box)
        self._thumbnails[key] = (catalog, self.theme, meshes, texture)
        return texture

    def _portrait(self, instance: ModelInstance, pixels: int) -> Image.Image:
        size = (pixels * 2, pixels * 2)
        view = Viewpoint.of(*framing(instance), _PORTRAIT_PITCH, (0, 0, *size), size)
        with self._borrowed_state():
            canvas = Canvas(self._passes, _PORTRAIT, size)
            self._passes.begin(instance.draw_list)
            canvas.paint(instance.draw_list, view)
            image = Image.frombytes("RGBA", size, canvas.picture.read())
            canvas.delete()
        self.release(instance.draw_list)
        return image.transpose(Image.Transpose.FLIP_TOP_BOTTOM).reduce(2)

    def _fitting_canvas(self) -> Canvas:
        preset, info = self.preset, self.window.ctx.info
        width, height = (max(side, 1) for side in self.window.get_framebuffer_size())
        scale = min(1.0, (preset.pixels / (width * height)) ** 0.5)
        size = (max(round(width * scale), 1), max(round(height * scale), 1))
        canvas = self._canvas
        if canvas is None or (canvas.preset.name, canvas.picture.size) != (preset.name, size):
            if canvas is not None:
                canvas.delete()
                self._canvas = None
            preset = replace(
                preset,
                samples=min(preset.samples, info.MAX_SAMPLES),
                shadow_size=min(preset.shadow_size, info.MAX_TEXTURE_SIZE),
            )
            kind = CachedCanvas if preset.cached else Canvas
            canvas = self._canvas = kind(self._passes, preset, size)
        return canvas

    @contextmanager
    def _borrowed_state(self) -> Iterator[None]:
        """Sets GL up for the passes, and then leaves it as Arcade believes it to be."""
        context = self.window.ctx
        screen, blending = context.active_framebuffer, context.blend_func
        gl.glEnable(gl.GL_SCISSOR_TEST)
        gl.glDepthFunc(gl.GL_LEQUAL)
        gl.glEnable(gl.GL_DEPTH_TEST)
        gl.glEnable(gl.GL_CULL_FACE)
        gl.glDisable(gl.GL_BLEND)
        try:
            yield
        finally:
            # A pass that raised may have left any of these changed.
            for switch in (gl.GL_DEPTH_TEST, gl.GL_CULL_FACE, gl.GL_BLEND):
                (gl.glEnable if context.is_enabled(switch) else gl.glDisable)(switch)
            gl.glColorMask(True, True, True, True)
            gl.glDepthMask(True)
            gl.glCullFace(gl.GL_BACK)
            gl.glDisable(gl.GL_DEPTH_CLAMP)
            gl.glDepthFunc(gl.GL_LESS)
            gl.glActiveTexture(gl.GL_TEXTURE0)
            context.blend_func = blending
            screen.use(force=True)
