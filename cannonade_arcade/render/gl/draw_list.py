"""Everything that is to be drawn, as plain arrays. It needs no GL: the renderer reads it."""

from collections.abc import Sequence
from enum import IntEnum
from math import sin

import numpy as np

from cannonade_arcade.render.gl.chores import Chores
from cannonade_arcade.render.gl.vertex_batch import VertexBatch
from cannonade_arcade.render.meshes.transforms import Box, Floats
from cannonade_arcade.render.terrain.ground_maps import GroundMaps
from cannonade_core.api import Point
from cannonade_core.frontend import ThemeDef

Row = tuple[float, ...]
_MOST_CHANGES = 128
_SWEEP_SECONDS = 0.25
DOME_SIDES, DOME_BANDS = 40, 9


class ParticleKind(IntEnum):
    """How a particle is drawn."""

    PUFF = 0
    FLAME = 1
    SPARK = 2
    FLASH = 3
    RIPPLE = 4
    TONGUE = 5


class Decal(IntEnum):
    """A flat sign on the board."""

    TILE = 0
    RING = 1
    CROSSHAIR = 2
    SHADOW = 3
    HATCHED_TILE = 4


class SpritePool:
    """Short-lived sprites, a row each. Column 3 is a row's birth and column 7 its lifetime.

    The shaders hide the dead, so `rows` is swept only now and then.
    """

    def __init__(self, limit: int) -> None:
        self._rows: Floats = np.zeros((limit, 16), np.float32)
        self._count = 0
        self._swept = 0.0

    @property
    def rows(self) -> Floats:
        """The sprites, of which some may have died since the last sweep."""
        return self._rows[: self._count]

    def add(self, rows: Floats | Sequence[Row]) -> None:
        """Add sprites. When the pool is full, the oldest make room."""
        limit = len(self._rows)
        rows = rows[-limit:]
        if (excess := self._count + len(rows) - limit) > 0:
            self._keep(self.rows[excess:])
        self._rows[self._count : self._count + len(rows)] = rows
        self._count += len(rows)

    def sweep(self, now: float) -> None:
        """Drop the dead, unless that was done a moment ago."""
        if self._count and now > self._swept + _SWEEP_SECONDS:
            self._swept, rows = now, self.rows
            self._keep(rows[rows[:, 3] + rows[:, 7] > now])

    def _keep(self, rows: Floats) -> None:
        self._count = len(rows)
        self._rows[: self._count] = rows


class DrawList:
    """One scene's theme, ground, models, particles, ribbons, decals and domes, and its clock.

    `changes` holds where still things have changed, until a renderer has caught up.
    """

    def __init__(self, ground: GroundMaps | None = None) -> None:
        self.ground = ground
        self.theme = ThemeDef()
        self.batch = VertexBatch()
        self.particles = SpritePool(limit=2500)
        self.ribbons = SpritePool(limit=2500)
        self.decals: list[Row] = []
        self.hidden_decals: list[Row] = []
        self.domes: list[Row] = []
        self.changes: set[Box] = set()
        self.chores = Chores()
        self.now = 0.0
        self.reduced_motion = False
        self.tremor = 0.0

    @property
    def jolt(self) -> float:
        """How far a great blast has shaken the picture, as a share of its height."""
        return 0.0 if self.reduced_motion else 0.006 * self.tremor**2 * sin(self.now * 53)

    def stamp(
        self,
        kind: Decal,
        centre: Point,
        radius: float,
        colour: tuple[float, float, float, float],
        amount: float = 0.0,
        *,
        emblem: int = 0,
        above: bool = False,
        hidden: bool = False,
    ) -> None:
        """Add a decal to this frame.

        With `above` nothing hides it. With `hidden` it shows only where something would hide it.
        """
        decals = self.hidden_decals if hidden else self.decals
        decals.append((*centre, radius, *colour, kind, amount, emblem, above))

    def change(self, box: Box) -> None:
        """Record that something still has changed within a box of the world."""
        self.changes.add(box)
        if len(self.changes) > _MOST_CHANGES:
            boxes = np.array(list(self.changes))
            x, z = boxes[:, :2].min(axis=0).tolist()
            far_x, far_z, height = boxes[:, 2:].max(axis=0).tolist()
            self.changes = {(x, z, far_x, far_z, height)}

    def advance(self, seconds: float) -> None:
        """Move the clock on."""
        self.now += seconds
        self.tremor = max(0.0, self.tremor - 2.5 * seconds)
        self.particles.sweep(self.now)
        self.ribbons.sweep(self.now)
