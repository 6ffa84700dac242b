"""Offscreen framebuffers. Arcade's can neither multisample depth nor copy a rectangle."""

from pyglet import gl

from cannonade_arcade.render.meshes.transforms import Rectangle


class Framebuffer:
    """A colour and a depth buffer. One of them is a texture, unless it is multisampled."""

    def __init__(
        self, size: tuple[int, int], samples: int = 0, *, depth_only: bool = False
    ) -> None:
        self.size = size
        self.whole: Rectangle = (0, 0, *size)
        self._framebuffer, self._texture = gl.GLuint(), gl.GLuint()
        self._renderbuffers: list[gl.GLuint] = []
        gl.glGenFramebuffers(1, self._framebuffer)
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, self._framebuffer)
        if depth_only:
            self._attach_texture(gl.GL_DEPTH_ATTACHMENT, gl.GL_DEPTH_COMPONENT24)
            gl.glDrawBuffer(gl.GL_NONE)
            gl.glReadBuffer(gl.GL_NONE)
            return
        self._attach_renderbuffer(gl.GL_DEPTH_ATTACHMENT, gl.GL_DEPTH_COMPONENT24, samples)
        if samples:
            self._attach_renderbuffer(gl.GL_COLOR_ATTACHMENT0, gl.GL_RGBA8, samples)
        else:
            self._attach_texture(gl.GL_COLOR_ATTACHMENT0, gl.GL_RGBA8)

    def use(self, within: Rectangle | None = None, *, clear: bool = False) -> None:
        """Make it the target of drawing, all of it or only a rectangle."""
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, self._framebuffer)
        gl.glViewport(*self.whole)
        gl.glScissor(*(within or self.whole))
        if clear:
            gl.glClearColor(0, 0, 0, 0)
            gl.glClear(gl.GL_COLOR_BUFFER_BIT | gl.GL_DEPTH_BUFFER_BIT)

    def show(self, unit: int) -> None:
        """Binds its texture for the shaders."""
        gl.glActiveTexture(gl.GL_TEXTURE0 + unit)
        gl.glBindTexture(gl.GL_TEXTURE_2D, self._texture)

    def copy_to(
        self, other: "Framebuffer", within: Rectangle | None = None, *, depth: bool
    ) -> None:
        """Copies a rectangle to the same place, or the whole to the whole of the other."""
        other.use(within)
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, self._framebuffer)
        ends = [
            (x, y, x + w, y + h) for x, y, w, h in (within or self.whole, within or other.whole)
        ]
        buffers = gl.GL_COLOR_BUFFER_BIT | (gl.GL_DEPTH_BUFFER_BIT if depth else 0)
        gl.glBlitFramebuffer(*ends[0], *ends[1], buffers, gl.GL_NEAREST)

    def present(self, size: tuple[int, int], jolt: int) -> None:
        """Stretches it over the framebuffer in use, and then again `jolt` pixels higher."""
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, self._framebuffer)
        smooth = gl.GL_NEAREST if self.size == size else gl.GL_LINEAR
        for y in dict.fromkeys((0, jolt)):
            place = (0, y, size[0], y + size[1])
            gl.glBlitFramebuffer(*self.whole, *place, gl.GL_COLOR_BUFFER_BIT, smooth)

    def read(self) -> bytes:
        """Its RGBA pixels, from the bottom row up."""
        pixels = (gl.GLubyte * (self.size[0] * self.size[1] * 4))()
        self.use()
        gl.glReadPixels(*self.whole, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixels)
        return bytes(pixels)

    def delete(self) -> None:
        """Free its GL objects."""
        gl.glDeleteFramebuffers(1, self._framebuffer)
        gl.glDeleteTextures(1, self._texture)
        for renderbuffer in self._renderbuffers:
            gl.glDeleteRenderbuffers(1, renderbuffer)

    def _attach_renderbuffer(self, attachment: int, layout: int, samples: int) -> None:
        renderbuffer = gl.GLuint()
        gl.glGenRenderbuffers(1, renderbuffer)
        gl.glBindRenderbuffer(gl.GL_RENDERBUFFER, renderbuffer)
        gl.glRenderbufferStorageMultisample(gl.GL_RENDERBUFFER, samples, layout, *self.size)
        gl.glFramebufferRenderbuffer(
            gl.GL_FRAMEBUFFER, attachment, gl.GL_RENDERBUFFER, renderbuffer
        )
        self._renderbuffers.append(renderbuffer)

    def _attach_texture(self, attachment: int, layout: int) -> None:
        channels = gl.GL_RGBA if layout == gl.GL_RGBA8 else gl.GL_DEPTH_COMPONENT
        gl.glGenTextures(1, self._texture)
        self.show(0)
        gl.glTexImage2D(
            gl.GL_TEXTURE_2D, 0, layout, *self.size, 0, channels, gl.GL_UNSIGNED_BYTE, None
        )
        gl.glTexParameteri(gl.GL_TEXTURE_2D, gl.GL_TEXTURE_MIN_FILTER, gl.GL_NEAREST)
        gl.glFramebufferTexture2D(gl.GL_FRAMEBUFFER, attachment, gl.GL_TEXTURE_2D, self._texture, 0)
