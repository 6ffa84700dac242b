"""Sets GL up for the surface of a mesh file: its textures, emission, transparency and sides."""

from collections.abc import Iterator
from contextlib import contextmanager
from weakref import WeakKeyDictionary

from arcade.gl import Context, Program, Texture2D
from pyglet import gl

from cannonade_arcade.render.gl.shader_programs import TextureUnit
from cannonade_arcade.render.meshes.surface import DecodedTexture, Surface

_WRAPS = {"repeat": gl.GL_REPEAT, "clamp": gl.GL_CLAMP_TO_EDGE, "mirror": gl.GL_MIRRORED_REPEAT}
_UNTRANSFORMED = (1, 0, 0, 0, 1, 0)
_BLENDED = -1.0


class SurfaceTextures:
    """The GL textures of surfaces. Each lasts as long as the model that it came from."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._textures: WeakKeyDictionary[DecodedTexture, Texture2D] = WeakKeyDictionary()
        self._white = context.texture((1, 1), data=b"\xff" * 4)

    @contextmanager
    def bound(self, surface: Surface, program: Program, *, outline: bool) -> Iterator[None]:
        """Have a textured program draw with a surface. An outline is only ever back faces."""
        material = surface.material
        textures = [self._texture(each) for each in (surface.colour_map, surface.emission_map)]
        textures[0].use(TextureUnit.COLOUR_MAP)
        textures[1].use(TextureUnit.EMISSION_MAP)
        for name, texture in (
            ("colour", material.texture),
            ("emission", material.emission_texture),
        ):
            rows = texture.transform if texture else _UNTRANSFORMED
            program.set_uniform_safe(f"{name}_rows", tuple(rows))
        cutoff = {"opaque": 0, "mask": max(material.cutoff, 0), "blend": _BLENDED}[material.alpha]
        program.set_uniform_safe("alpha_cutoff", (max(material.colour[3], 0), cutoff))
        program.set_uniform_safe("emission_unlit", (*material.emission, material.unlit))
        if material.two_sided and not outline:
            gl.glDisable(gl.GL_CULL_FACE)
        yield
        gl.glEnable(gl.GL_CULL_FACE)

    def _texture(self, decoded: DecodedTexture | None) -> Texture2D:
        if decoded is None:
            return self._white
        if decoded not in self._textures:
            image, source = decoded.image, decoded.source
            wrap_x, wrap_y = (_WRAPS[wrap] for wrap in source.wrap)
            texture = self._textures[decoded] = self._context.texture(
                image.size, data=image.tobytes(), wrap_x=wrap_x, wrap_y=wrap_y
            )
            if source.mipmaps:
                texture.build_mipmaps()
            near = gl.GL_LINEAR if source.smooth else gl.GL_NEAREST
            texture.filter = (gl.GL_LINEAR_MIPMAP_LINEAR if source.mipmaps else near, near)
        return self._textures[decoded]
