"""The maps from which the ground is painted. Like the board's grids they are indexed [x, z]."""

import numpy as np

from cannonade_arcade.render.meshes.transforms import Box, Floats, Ints, Mask
from cannonade_arcade.render.team_colours import TEAM_COLOURS
from cannonade_arcade.render.terrain.noise import Pixels
from cannonade_arcade.render.terrain.shoreline import MARGIN, map_shore
from cannonade_core.api import NOBODY, Board, Terrain, Tile

_BOARD = np.s_[MARGIN:-MARGIN, MARGIN:-MARGIN]
_SPREAD_SPEED = 16.0
_LONGEST_SPREAD = 1.0
_LAYING_SECONDS = 0.25
_FEW_TILES = 12
_FADE, _FADE_TICKS = 0.05, 240
"""Scorches fade in steps, since each step has a cached picture redrawn."""


class GroundMaps:
    """What the ground shader reads, a texel for each tile.

    `paving` holds a colour and how much of it is laid. `soft`, which is read blurred, holds the
    shade of what stands there, scorch, embers and holes. Each has a revision, which grows when it
    changes.
    """

    def __init__(self, water: Mask, sea: bool, seed: int) -> None:
        self.size: tuple[int, int] = (water.shape[0], water.shape[1])
        self.water = water
        self.shore = map_shore(water, sea, seed)
        # Laid out a row of z at a time, as a texture is, so that an upload is a plain copy.
        self.paving: Pixels = np.zeros((*self.shore.inland.T.shape, 4), np.uint8).swapaxes(0, 1)
        self.soft: Pixels = np.zeros_like(self.paving)
        self.paving_revision = self.soft_revision = 0
        self.decks: Floats = np.zeros(self.size, np.float32)
        """The height of what stands on each tile."""
        self._holders: Ints = np.full(self.size, NOBODY, np.int8)
        self._shown: Ints = self._holders.copy()
        self._laid: Floats = np.zeros(self.size, np.float32)
        self._starts: Floats = np.zeros(self.size)
        self._spreading = False
        self._scars = np.zeros(self.size, np.int32)
        self._scorch: Floats = np.zeros(self.size)
        self._fade_step = 0
        self._scarred: object = None
        self._colours = np.array([colours_of.colour for colours_of in TEAM_COLOURS], np.uint8)

    @property
    def paved(self) -> Mask:
        """The tiles that have any paving."""
        return self._laid > 0

    def crowd(self, tile: Tile, size: int, amount: float) -> None:
        """Darken the ground round what stands on it. The caller has the picture redrawn."""
        x, z = tile[0] + MARGIN, tile[1] + MARGIN
        self.soft[x : x + size, z : z + size, 0] = round(255 * amount)
        self.soft_revision += 1

    def scar(self, board: Board, tick: int) -> list[Box]:
        """Follow the board's scorches, fires and holes, and return where they changed."""
        step = tick // _FADE_TICKS
        state = (step, board.revision, board.scars.tobytes(), (board.burning > tick).tobytes())
        if state == self._scarred:
            return []
        self._scarred = state
        faded = self._scorch - _FADE * max(step - self._fade_step, 0)
        fresh = np.maximum(faded + 0.2, 0.45 + 0.15 * board.craters())
        self._scorch = np.where(board.scars > self._scars, fresh, faded).clip(0, 1) * (
            board.scars > 0
        )
        self._scars, self._fade_step = board.scars.copy(), step
        marks = np.empty((*self.size, 3), np.uint8)
        marks[..., 0] = self._scorch * 255
        marks[..., 1] = (board.burning > tick) * 255
        marks[..., 2] = (board.terrain == Terrain.HOLE) * 255
        shown = self.soft[_BOARD][..., 1:]
        x, z, _ = np.nonzero(marks != shown)
        if not len(x):
            return []
        shown[:] = marks
        self.soft_revision += 1
        return _boxes(x, z, reach=1.0)

    def hold(self, holders: Ints, now: float, source: Tile | None) -> None:
        """Starts paving what is held, and lifting the rest, outward from `source` or at once."""
        if holders.tobytes() == self._holders.tobytes():
            return
        x, z = np.nonzero(holders != self._holders)
        self._holders = holders.copy()
        self._spreading = True
        if source is None:
            self._starts[x, z] = now - 2 * _LAYING_SECONDS
            return
        away = np.hypot(x - source[0], z - source[1])
        delays = (away - away.min()) / _SPREAD_SPEED
        self._starts[x, z] = now + delays / max(1.0, delays.max() / _LONGEST_SPREAD)

    def spread(self, now: float, seconds: float) -> list[Box]:
        """Carries the paving on, and says where it changed."""
        if not self._spreading:
            return []
        unfinished = (self._shown != self._holders) | ((self._holders != NOBODY) & (self._laid < 1))
        self._spreading = bool(unfinished.any())
        x, z = np.nonzero(unfinished & (self._starts < now))
        if not len(x):
            return []
        holders, laid = self._holders[x, z], self._laid[x, z]
        age = now - self._starts[x, z]
        step = np.where(age >= 2 * _LAYING_SECONDS, 2, np.minimum(age, seconds) / _LAYING_SECONDS)
        laid = np.where(self._shown[x, z] == holders, laid + step, laid - step)
        self._shown[x, z] = shown = np.where(laid <= 0, holders, self._shown[x, z])
        self._laid[x, z] = laid = np.minimum(np.abs(laid), 1) * (shown != NOBODY)
        paving = self.paving[_BOARD]
        paving[x, z, :3] = self._colours[shown % len(self._colours)]
        paving[x, z, 3] = laid * 255
        self.paving_revision += 1
        return _boxes(x, z, reach=0)


def _boxes(x: Ints, z: Ints, reach: float) -> list[Box]:
    corners = [(i, j, i, j) for i, j in zip(x[:_FEW_TILES].tolist(), z.tolist(), strict=False)]
    if len(x) > _FEW_TILES:
        corners = [(int(x.min()), int(z.min()), int(x.max()), int(z.max()))]
    return [(a - reach, b - reach, c + 1 + reach, d + 1 + reach, 0.0) for a, b, c, d in corners]
