"""The two ways to get a picture of a draw list: draw all of it, or redraw what has changed."""

from weakref import ref

from cannonade_arcade.render.camera import Viewpoint
from cannonade_arcade.render.gl import chores, vertex_batch
from cannonade_arcade.render.gl.dirty_regions import DirtyRegions
from cannonade_arcade.render.gl.draw_list import DrawList
from cannonade_arcade.render.gl.framebuffer import Framebuffer
from cannonade_arcade.render.gl.lighting import sun_matrix, way_to_sun
from cannonade_arcade.render.gl.passes import RenderPasses
from cannonade_arcade.render.gl.shader_programs import TextureUnit
from cannonade_arcade.render.meshes.transforms import Floats
from cannonade_arcade.render.quality import Preset
from cannonade_core.frontend import ThemeDef

_TOUCH_UP_SHARE = 0.06
"""How much of a cached picture is redrawn in one frame."""


class Canvas:
    """Draws everything, every frame, into `picture`. `shown` holds the last frame."""

    def __init__(self, passes: RenderPasses, preset: Preset, size: tuple[int, int]) -> None:
        self._passes, self.preset = passes, preset
        self._framebuffers: list[Framebuffer] = []
        self.picture = self.shown = self._keep(Framebuffer(size))
        self._sampled = self._keep(Framebuffer(size, preset.samples))
        self._shadows = self._keep(Framebuffer((preset.shadow_size,) * 2, depth_only=True))

    def paint(self, draw_list: DrawList, view: Viewpoint) -> None:
        """Draw one frame into `picture`."""
        passes = self._passes
        self._look(draw_list, view)
        slots = draw_list.batch.having(vertex_batch.STILL | vertex_batch.MOVING)
        self._shadows.use(clear=True)
        passes.shadows(draw_list, slots)
        self._shadows.show(TextureUnit.SHADOW_MAP)
        self._sampled.use(clear=True)
        passes.solids(draw_list, slots)
        passes.ground(draw_list)
        passes.translucent(draw_list)
        self._sampled.copy_to(self.picture, depth=False)
        draw_list.changes.clear()

    def delete(self) -> None:
        """Free its framebuffers."""
        for target in self._framebuffers:
            target.delete()

    def _keep(self, target: Framebuffer) -> Framebuffer:
        self._framebuffers.append(target)
        return target

    def _look(self, draw_list: DrawList, view: Viewpoint) -> Floats:
        board = draw_list.ground.size if draw_list.ground else None
        sun = sun_matrix(view, way_to_sun(draw_list.theme), board)
        self._passes.look(draw_list, view, self.picture.size[1], sun, self.preset.shadow_size)
        return sun


class CachedCanvas(Canvas):
    """Keeps a picture of what stands still, and draws only what moves over a copy of it.

    While the camera moves, the frame is a small, rough draft, which sharpens once it has stopped.
    """

    def __init__(self, passes: RenderPasses, preset: Preset, size: tuple[int, int]) -> None:
        super().__init__(passes, preset, size)
        self._still = self._keep(Framebuffer(size))
        self._draft = self._keep(Framebuffer((max(size[0] // 2, 1), max(size[1] // 2, 1))))
        self._draw_list: ref[DrawList] | None = None
        self._theme: ThemeDef | None = None
        self._seen: DirtyRegions
        self._lit: DirtyRegions

    def paint(self, draw_list: DrawList, view: Viewpoint) -> None:
        """Redraw part of the cached picture, copy it into `picture`, and draw what moves."""
        sun = self._look(draw_list, view)
        first = self._draw_list is None or self._draw_list() is not draw_list
        moved = first or view.matrix.tobytes() != self._seen.matrix.tobytes()
        moved = moved or draw_list.theme is not self._theme
        self._draw_list, self._theme = ref(draw_list), draw_list.theme
        if first or sun is not self._lit.matrix:
            self._lit = DirtyRegions(sun, self._shadows.size)
        if moved:
            self._seen = DirtyRegions(view.matrix, self.picture.size)
        if first:
            draw_list.changes.clear()
        is_due = not (self._lit.clean and self._seen.clean)
        touches_up = is_due and (moved or draw_list.chores.take(chores.TOUCH_UP))
        # A patch costs half a millisecond of Python, so a frame with other work takes just one.
        patches = 1 if draw_list.changes or not self._lit.clean else 2
        if touches_up:
            self._touch_up_shadows(draw_list)
        self._shadows.show(TextureUnit.SHADOW_MAP)
        if moved or self.shown is self._draft:
            # Also for the first frame, so that its programs are not compiled in mid-zoom.
            self._sketch(draw_list, view, sun)
        if moved and not first:
            self.shown = self._draft
        else:
            if self.shown is self._draft:
                self._draft.copy_to(self._still, depth=True)
            if first or self.shown is self._draft:
                self._look(draw_list, view)
            self.shown = self.picture
            if touches_up:
                self._touch_up(draw_list, 1.0 if first else _TOUCH_UP_SHARE, patches)
        # This frame's changes wait for the next, since this one has paid for making them.
        self._mark_stale(draw_list)
        if moved or self._seen.clean:
            draw_list.batch.flags &= 0xFF & ~vertex_batch.FRESH
        if self.shown is self.picture:
            self._still.copy_to(self.picture, depth=True)
        self.shown.use()
        moving = draw_list.batch.having(vertex_batch.MOVING | vertex_batch.FRESH)
        self._passes.solids(draw_list, moving, draft=self.shown is self._draft)
        self._passes.translucent(draw_list)

    def _mark_stale(self, draw_list: DrawList) -> None:
        sun_x, sun_y, sun_z = way_to_sun(draw_list.theme)
        for box in draw_list.changes:
            left, near, right, far, height = box
            self._seen.mark_stale(box)
            if height:
                self._lit.mark_stale(box)
                x, z = -sun_x * height / sun_y, -sun_z * height / sun_y
                self._seen.mark_stale(
                    (left + min(x, 0), near + min(z, 0), right + max(x, 0), far + max(z, 0), 0)
                )
        draw_list.changes.clear()

    def _touch_up_shadows(self, draw_list: DrawList) -> None:
        for patch in self._lit.take():
            self._shadows.use(patch, clear=True)
            self._passes.shadows(
                draw_list, self._lit.showing(draw_list.batch, vertex_batch.LASTING_SHADOW, patch)
            )

    def _touch_up(self, draw_list: DrawList, share: float, patches: int) -> None:
        for patch in self._seen.take(share, patches):
            self._sampled.use(patch, clear=True)
            self._passes.solids(
                draw_list, self._seen.showing(draw_list.batch, vertex_batch.STILL, patch)
            )
            self._passes.ground(draw_list)
            self._sampled.copy_to(self._still, patch, depth=True)

    def _sketch(self, draw_list: DrawList, view: Viewpoint, sun: Floats) -> None:
        slots = self._seen.showing(draw_list.batch, vertex_batch.STILL, self.picture.whole)
        # The nearest first, so that what they hide is not shaded.
        slots = slots[draw_list.batch.boxes[1, slots].argsort()]
        self._passes.look(draw_list, view, self._draft.size[1], sun, self.preset.shadow_size)
        self._draft.use(clear=True)
        self._passes.solids(draw_list, slots, draft=True)
        self._passes.ground(draw_list, draft=True)
