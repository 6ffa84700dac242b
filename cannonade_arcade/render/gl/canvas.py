"""The two ways to get a picture of a stage: draw all of it, or touch up the last one."""

from weakref import ref

from cannonade_arcade.render.camera import View
from cannonade_arcade.render.gl import vertex_batch
from cannonade_arcade.render.gl.dirty_regions import Patchwork
from cannonade_arcade.render.gl.draw_list import Stage
from cannonade_arcade.render.gl.framebuffer import Target
from cannonade_arcade.render.gl.lighting import SUN, sun_matrix
from cannonade_arcade.render.gl.passes import Painter
from cannonade_arcade.render.gl.shader_programs import Unit
from cannonade_arcade.render.meshes.transforms import Floats
from cannonade_arcade.render.quality import Preset

_TOUCH_UP_SHARE = 0.06
"""How much of a cached picture is redrawn in one frame."""


class Canvas:
    """Draws everything, every frame, into `picture`."""

    def __init__(self, painter: Painter, preset: Preset, size: tuple[int, int]) -> None:
        self._painter, self.preset = painter, preset
        self._targets: list[Target] = []
        self.picture = self._keep(Target(size))
        self._sampled = self._keep(Target(size, preset.samples))
        self._shadows = self._keep(Target((preset.shadow_size,) * 2, depth_only=True))

    def paint(self, stage: Stage, view: View) -> None:
        painter = self._painter
        self._look(stage, view)
        slots = stage.batch.having(vertex_batch.STILL | vertex_batch.MOVING)
        self._shadows.use(clear=True)
        painter.shadows(stage, slots)
        self._shadows.show(Unit.SHADOW_MAP)
        self._sampled.use(clear=True)
        painter.solids(stage, slots)
        if stage.ground is not None:
            painter.ground()
        painter.waves(stage)
        painter.veils(stage)
        self._sampled.copy_to(self.picture, depth=False)
        stage.changes.clear()

    def delete(self) -> None:
        for target in self._targets:
            target.delete()

    def _keep(self, target: Target) -> Target:
        self._targets.append(target)
        return target

    def _look(self, stage: Stage, view: View) -> Floats:
        sun = sun_matrix(view, stage.ground.size if stage.ground else None)
        self._painter.look(stage, view, self.picture.size[1], sun, self.preset.shadow_size)
        return sun


class CachedCanvas(Canvas):
    """Keeps a picture of what stands still, and draws only what moves over a copy of it.

    While the camera moves, that picture is a rough draft, which sharpens once it has stopped.
    """

    def __init__(self, painter: Painter, preset: Preset, size: tuple[int, int]) -> None:
        super().__init__(painter, preset, size)
        self._still = self._keep(Target(size))
        self._draft = self._keep(Target((max(size[0] // 2, 1), max(size[1] // 2, 1))))
        self._stage: ref[Stage] | None = None
        self._seen: Patchwork
        self._lit: Patchwork

    def paint(self, stage: Stage, view: View) -> None:
        sun = self._look(stage, view)
        first = self._stage is None or self._stage() is not stage
        moved = first or view.matrix.tobytes() != self._seen.matrix.tobytes()
        self._stage = ref(stage)
        if first or sun is not self._lit.matrix:
            self._lit = Patchwork(sun, self._shadows.size)
        if moved:
            self._seen = Patchwork(view.matrix, self.picture.size)
        if first:
            stage.changes.clear()
        # A patch costs half a millisecond of Python, so a frame with other work takes just one.
        patches = 1 if stage.changes or not self._lit.clean else 2
        self._touch_up_shadows(stage)
        if moved and not first:
            self._sketch(stage, view, sun)
        else:
            self._touch_up(stage, 1.0 if first else _TOUCH_UP_SHARE, patches)
        # This frame's changes wait for the next, since this one has paid for making them.
        self._soil(stage)
        if moved or self._seen.clean:
            stage.batch.flags &= 0xFF & ~vertex_batch.FRESH
        self._still.copy_to(self.picture, depth=True)
        self.picture.use()
        self._painter.waves(stage)
        self._painter.solids(stage, stage.batch.having(vertex_batch.MOVING | vertex_batch.FRESH))
        self._painter.veils(stage)

    def _soil(self, stage: Stage) -> None:
        for box in stage.changes:
            left, near, right, far, height = box
            self._seen.soil(box)
            if height:
                self._lit.soil(box)
                reach = height / SUN[1]
                self._seen.soil((left, near, right - SUN[0] * reach, far - SUN[2] * reach, 0))
        stage.changes.clear()

    def _touch_up_shadows(self, stage: Stage) -> None:
        for patch in self._lit.take():
            self._shadows.use(patch, clear=True)
            self._painter.shadows(
                stage, self._lit.showing(stage.batch, vertex_batch.LASTING_SHADOW, patch)
            )
        self._shadows.show(Unit.SHADOW_MAP)

    def _touch_up(self, stage: Stage, share: float, patches: int) -> None:
        for patch in self._seen.take(share, patches):
            self._sampled.use(patch, clear=True)
            self._painter.solids(stage, self._seen.showing(stage.batch, vertex_batch.STILL, patch))
            self._painter.ground()
            self._sampled.copy_to(self._still, patch, depth=True)

    def _sketch(self, stage: Stage, view: View, sun: Floats) -> None:
        slots = self._seen.showing(stage.batch, vertex_batch.STILL, self.picture.whole)
        self._painter.look(stage, view, self._draft.size[1], sun, shadow_size=0)
        self._draft.use(clear=True)
        self._painter.solids(stage, slots, outlines=False)
        self._painter.ground()
        self._draft.copy_to(self._still, depth=True)
        self._look(stage, view)
