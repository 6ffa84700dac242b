"""The GL buffers and textures that mirror a draw list's arrays."""

from collections.abc import Sequence
from ctypes import byref

import numpy as np
from arcade.gl import BufferDescription, Context, Program, Texture2D
from pyglet import gl

from cannonade_arcade.render.gl.draw_list import Row
from cannonade_arcade.render.gl.shader_programs import TextureUnit
from cannonade_arcade.render.gl.vertex_batch import POSE, SLOTS_A_ROW, VertexBatch
from cannonade_arcade.render.meshes.primitives import VERTEX
from cannonade_arcade.render.meshes.transforms import Floats, Ints
from cannonade_arcade.render.terrain.ground_maps import GroundMaps
from cannonade_arcade.render.terrain.noise import Pixels

_PACKED = ("normal_material", "swell_motion", "colour_team")


class BatchBuffers:
    """A `VertexBatch` in GL: a vertex buffer, and a texture that holds the parts' poses."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._reserve(1024)
        self._poses = self._pose_texture(1)

    def send(self, batch: VertexBatch) -> None:
        """Brings GL up to date, and binds the poses."""
        if batch.length * VERTEX.itemsize > self._vertices.size:
            old = self._vertices
            self._reserve(batch.length * 3 // 2)
            self._vertices.copy_from_buffer(old)
            old.delete()
        for start, vertices in batch.unsent.items():
            if vertices:
                self._vertices.write(vertices, start * VERTEX.itemsize)
        batch.unsent.clear()
        rows = len(batch.poses) // SLOTS_A_ROW
        if rows != self._poses.height:
            self._poses = self._pose_texture(rows)
        _upload(self._poses, TextureUnit.POSES, batch.poses, gl.GL_FLOAT)

    def draw(self, program: Program, batch: VertexBatch, slots: Ints) -> None:
        """Draw the parts in some slots, with one call."""
        # Mesa gives up on the whole call if the first piece is empty.
        if len(slots := slots[batch.counts[slots] > 0]):
            firsts, counts = batch.firsts[slots], batch.counts[slots]
            program.use()  # type: ignore[no-untyped-call]
            gl.glBindVertexArray(self._geometry.instance(program).glo)  # type: ignore[attr-defined]
            gl.glMultiDrawArrays(
                gl.GL_TRIANGLES,
                gl.GLint.from_buffer(firsts.data),
                gl.GLsizei.from_buffer(counts.data),
                len(slots),
            )

    def _reserve(self, vertices: int) -> None:
        self._vertices = self._context.buffer(reserve=vertices * VERTEX.itemsize, usage="dynamic")
        names = ("position_slot", "surface", *_PACKED)
        layout = BufferDescription(self._vertices, "4f 2f 4f1 4f1 4f1", names, _PACKED)
        self._geometry = self._context.geometry([layout])

    def _pose_texture(self, rows: int) -> Texture2D:
        nearest = (self._context.NEAREST, self._context.NEAREST)
        return self._context.texture((SLOTS_A_ROW * POSE // 4, rows), dtype="f4", filter=nearest)


class GroundTextures:
    """The maps of a `GroundMaps` as GL textures, or blank ones if there is no ground."""

    def __init__(self, context: Context, ground: GroundMaps | None) -> None:
        self._context, self._ground = context, ground
        blank = np.zeros((1, 1, 4), np.uint8)
        self._shore = self._texture(ground.shore.pixels if ground else blank)
        self._relief = self._texture(ground.shore.relief if ground else blank)
        self._soft = self._texture(ground.soft if ground else blank)
        self._paving = self._texture(ground.paving if ground else blank)
        self._paving.filter = (context.NEAREST, context.NEAREST)
        self._soft_revision = ground.soft_revision if ground else 0
        self._paving_revision = ground.paving_revision if ground else 0

    def send(self) -> None:
        """Brings GL up to date, and binds the maps."""
        ground = self._ground
        if ground is not None and ground.soft_revision != self._soft_revision:
            self._soft_revision = ground.soft_revision
            _upload(
                self._soft, TextureUnit.SOFT_MAP, ground.soft.swapaxes(0, 1), gl.GL_UNSIGNED_BYTE
            )
        if ground is not None and ground.paving_revision != self._paving_revision:
            self._paving_revision = ground.paving_revision
            _upload(
                self._paving,
                TextureUnit.PAVING_MAP,
                ground.paving.swapaxes(0, 1),
                gl.GL_UNSIGNED_BYTE,
            )
        self._shore.use(TextureUnit.SHORE_MAP)
        self._relief.use(TextureUnit.RELIEF_MAP)
        self._soft.use(TextureUnit.SOFT_MAP)
        self._paving.use(TextureUnit.PAVING_MAP)

    def _texture(self, pixels: Pixels) -> Texture2D:
        width, depth, components = pixels.shape
        edge = self._context.CLAMP_TO_EDGE
        return self._context.texture(
            (width, depth), components=components, data=_rows(pixels), wrap_x=edge, wrap_y=edge
        )


def _rows(pixels: Pixels) -> bytes:
    """A grid is indexed [x, z], and a texture is stored a row of z at a time."""
    return pixels.swapaxes(0, 1).tobytes()


def _upload(texture: Texture2D, unit: int, rows: Floats | Pixels, channel_type: int) -> None:
    """Bind a texture of four channels and fill it, in far fewer calls than Arcade's `write`."""
    texture.use(unit)
    texels = byref(gl.GLubyte.from_buffer(rows.data))
    gl.glTexSubImage2D(gl.GL_TEXTURE_2D, 0, 0, 0, *texture.size, gl.GL_RGBA, channel_type, texels)


class SpriteBuffer:
    """Instanced drawing: a small shape, which the shader makes up, for each row of numbers."""

    def __init__(
        self, context: Context, program: Program, names: Sequence[str], vertices: int = 4
    ) -> None:
        self._program, self._vertices = program, vertices
        self._buffer = context.buffer(reserve=len(names) * 16 * 64, usage="stream")
        layout = BufferDescription(
            self._buffer, " ".join(["4f"] * len(names)), names, instanced=True
        )
        self._mode = context.TRIANGLE_STRIP if vertices == 4 else context.TRIANGLES
        self._array = context.geometry([layout]).instance(program)
        self._sent = b""

    def draw(self, rows: Floats | Sequence[Row]) -> None:
        """Draw the rows, which are uploaded unless they are those of the last call."""
        if len(rows):
            data = np.asarray(rows, np.float32).tobytes()
            if data != self._sent:
                gl.glBindBuffer(gl.GL_ARRAY_BUFFER, self._buffer.glo)  # type: ignore[attr-defined]
                gl.glBufferData(gl.GL_ARRAY_BUFFER, len(data), data, gl.GL_STREAM_DRAW)
                self._sent = data
            self._program.use()  # type: ignore[no-untyped-call]
            gl.glBindVertexArray(self._array.glo)  # type: ignore[attr-defined]
            gl.glDrawArraysInstanced(self._mode, 0, self._vertices, len(rows))
