"""The render passes. Which of them run, and into which framebuffer, is up to a canvas."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from struct import pack

import numpy as np
from arcade.gl import Context, Program
from pyglet import gl

from cannonade_arcade.render.camera import Viewpoint
from cannonade_arcade.render.gl import vertex_batch
from cannonade_arcade.render.gl.buffers import BatchBuffers, GroundTextures, SpriteBuffer
from cannonade_arcade.render.gl.draw_list import DOME_BANDS, DOME_SIDES, DrawList
from cannonade_arcade.render.gl.ground_plane import GroundPlane
from cannonade_arcade.render.gl.lighting import way_to_sun
from cannonade_arcade.render.gl.shader_programs import (
    FRAME_BINDING,
    ModelPass,
    Programs,
    TextureUnit,
)
from cannonade_arcade.render.gl.surfaces import SurfaceTextures
from cannonade_arcade.render.gl.theme_uniforms import ThemeUniforms
from cannonade_arcade.render.meshes.transforms import Floats, Ints
from cannonade_arcade.render.terrain.shoreline import MARGIN
from cannonade_core.api import Point

_GHOST_OPACITY = 0.8
_GLINTS = 420
_FRAME_FLOATS = 68


@dataclass(frozen=True)
class _Copies:
    batch: BatchBuffers
    ground: GroundTextures


class RenderPasses:
    """Issues the GL calls of each pass. Call `begin` for each picture, and then its passes."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._programs = programs = Programs(context)
        self._frame = context.buffer(reserve=_FRAME_FLOATS * 4, usage="stream")
        self._screen = context.geometry(mode=context.TRIANGLE_STRIP)
        self._particles = SpriteBuffer(
            context, programs.particle, ("origin_birth", "velocity_life", "tint", "sizes_kind_fall")
        )
        self._ribbons = SpriteBuffer(
            context, programs.ribbon, ("head_birth", "tail_life", "tint", "width_lag_glow")
        )
        self._decals = SpriteBuffer(
            context, programs.decal, ("centre_radius", "tint", "kind_amount_emblem_above")
        )
        self._domes = SpriteBuffer(
            context, programs.dome, ("centre_radius", "tint_charge"), DOME_SIDES * DOME_BANDS * 6
        )
        self._surf = SpriteBuffer(context, programs.surf, ("bounds",))
        self._ground = GroundPlane(context, programs)
        self._surfaces = SurfaceTextures(context)
        self.theme = ThemeUniforms(context)
        self._copies: dict[DrawList, _Copies] = {}
        self._looked: tuple[object, ...] = ()
        self._optics = b""
        self._opacities: dict[Program, float] = {}

    def release(self, draw_list: DrawList) -> None:
        """Forget GL's copies of a draw list."""
        self._copies.pop(draw_list, None)

    def begin(self, draw_list: DrawList) -> None:
        """Upload what has changed in a draw list, and bind its textures."""
        if draw_list not in self._copies:
            context = self._context
            self._copies[draw_list] = _Copies(
                BatchBuffers(context), GroundTextures(context, draw_list.ground)
            )
        self._copies[draw_list].batch.send(draw_list.batch)
        self._copies[draw_list].ground.send()
        self.theme.use(draw_list.theme)
        self._frame.bind_to_uniform_block(FRAME_BINDING)
        self._programs.noise.use(TextureUnit.NOISE)
        self._programs.emblems.use(TextureUnit.EMBLEMS)

    def look(
        self, draw_list: DrawList, view: Viewpoint, pixels: int, sun: Floats, shadow_size: int
    ) -> None:
        """Tells the shaders about the eye and the sun, for a picture that is `pixels` high."""
        if self._looked[:3] != (view, pixels, shadow_size) or sun is not self._looked[3]:
            self._looked = (view, pixels, shadow_size, sun)
            self._optics = _optics(view, pixels, sun, way_to_sun(draw_list.theme), shadow_size)
        board = draw_list.ground.size if draw_list.ground else (1, 1)
        self._frame.write(
            pack("4f", draw_list.now, 0 if draw_list.reduced_motion else draw_list.now, *board)
            + self._optics
        )

    def shadows(self, draw_list: DrawList, slots: Ints) -> None:
        """Draw parts into the shadow map."""
        self._models("shadow", draw_list, slots)

    def solids(self, draw_list: DrawList, slots: Ints, *, draft: bool = False) -> None:
        """Draw parts, lit and opaque, and then their outlines. A draft has no fine detail."""
        self._models("solid", draw_list, slots, draft=draft)
        if not draft:
            gl.glCullFace(gl.GL_FRONT)
            outlined = draw_list.batch.having(vertex_batch.OUTLINED, slots)
            self._models("outline", draw_list, outlined)
            gl.glCullFace(gl.GL_BACK)

    def ground(self, draw_list: DrawList, *, draft: bool = False) -> None:
        """Draw the ground and the still water, over the whole picture."""
        if draw_list.ground is not None:
            switches = self.theme.switches
            self._ground.draw(draw_list.ground, switches | {"DRAFT"} if draft else switches)

    def translucent(self, draw_list: DrawList) -> None:
        """Draw waves, ghosts, ribbons, particles, weather, domes and decals over the rest."""
        gl.glEnable(gl.GL_BLEND)
        gl.glBlendFunc(gl.GL_ONE, gl.GL_ONE_MINUS_SRC_ALPHA)
        # Before the ghosts, which would count as hiding their own outlines.
        with _blended_over():
            if draw_list.ground:
                self._surf.draw(draw_list.ground.shore.surf)
                self._screen.render(self._programs.glint, vertices=4, instances=_GLINTS)
            gl.glDepthFunc(gl.GL_GREATER)
            self._decals.draw(draw_list.hidden_decals)
            gl.glDepthFunc(gl.GL_LEQUAL)
        if len(ghosts := draw_list.batch.having(vertex_batch.GHOST)):
            # Depth first, so that a ghost's inside does not show through it.
            for paints in (False, True):
                gl.glColorMask(paints, paints, paints, paints)
                self._models("solid", draw_list, ghosts, _GHOST_OPACITY)
        with _blended_over():
            self._ribbons.draw(draw_list.ribbons.rows)
            self._particles.draw(draw_list.particles.rows)
            if self.theme.specks and draw_list.ground and not draw_list.reduced_motion:
                self._screen.render(self._programs.weather, vertices=4, instances=self.theme.specks)
            self._domes.draw(draw_list.domes)
            self._decals.draw(draw_list.decals)
        gl.glDisable(gl.GL_BLEND)

    def _models(
        self,
        name: ModelPass,
        draw_list: DrawList,
        slots: Ints,
        opacity: float = 1.0,
        *,
        draft: bool = False,
    ) -> None:
        buffers, batch = self._copies[draw_list].batch, draw_list.batch
        for surface, group in batch.by_surface(slots):
            program = self._programs.for_models(name, surface is not None, draft)
            if name == "solid" and self._opacities.get(program) != opacity:
                program["opacity"] = self._opacities[program] = opacity
            if surface is None:
                buffers.draw(program, batch, group)
                continue
            with self._surfaces.bound(surface, program, outline=name == "outline"):
                buffers.draw(program, batch, group)


@contextmanager
def _blended_over() -> Iterator[None]:
    """Draw both sides of flat things, and leave the depths as they are."""
    gl.glDepthMask(False)
    gl.glDisable(gl.GL_CULL_FACE)
    yield
    gl.glEnable(gl.GL_CULL_FACE)
    gl.glDepthMask(True)


def _optics(view: Viewpoint, pixels: int, sun: Floats, way: Point, shadow_size: int) -> bytes:
    """The shaders' block `Frame`, from its first matrix on."""
    tile_pixels = view.focal_length / view.distance * pixels / view.size[1]
    outline = 0.012 + view.distance * 0.00042
    to_ground = np.identity(4)
    to_ground[:3, :3] = np.linalg.inv(view.matrix[np.ix_((0, 1, 3), (0, 2, 3))])
    matrices = (view.matrix.T.ravel(), sun.T.ravel(), to_ground.T.ravel())
    right, up, _ = view.axes
    vectors = (*view.eye, tile_pixels, *right, outline, *up, MARGIN, *way, shadow_size)
    return np.concatenate([*matrices, vectors], dtype=np.float32).tobytes()
