"""Draws the ground: the board, and with a cheaper program what lies round it."""

from functools import lru_cache
from itertools import pairwise, product

import numpy as np
from arcade.gl import Context
from pyglet import gl

from cannonade_arcade.render.gl.buffers import SpriteBuffer
from cannonade_arcade.render.gl.shader_programs import Programs
from cannonade_arcade.render.meshes.transforms import Floats
from cannonade_arcade.render.terrain.ground_maps import GroundMaps

_VERGE, _COAST = 0.6, 5.0
"""How far beyond the board craters reach, and how far a coast and its trees' shadows do."""
_HORIZON = 40
"""In widths of the board."""


class GroundPlane:
    """The ground's programs, each linked when it is first needed."""

    def __init__(self, context: Context, programs: Programs) -> None:
        self._context, self._programs = context, programs
        self._buffers: dict[frozenset[str], SpriteBuffer] = {}

    def draw(self, ground: GroundMaps, switches: frozenset[str]) -> None:
        """Draw nine rectangles that share their corners, so that no crack opens between them."""
        board, around = _rectangles(ground.size, ground.shore.sea)
        gl.glEnable(gl.GL_DEPTH_CLAMP)
        gl.glDisable(gl.GL_CULL_FACE)
        self._buffer(switches | {"BOARD"}).draw(board)
        self._buffer(switches if ground.shore.sea else switches | {"TERRACED"}).draw(around)
        gl.glEnable(gl.GL_CULL_FACE)
        gl.glDisable(gl.GL_DEPTH_CLAMP)

    def _buffer(self, switches: frozenset[str]) -> SpriteBuffer:
        if switches not in self._buffers:
            program = self._programs.link_ground(switches)
            self._buffers[switches] = SpriteBuffer(self._context, program, ("bounds",))
        return self._buffers[switches]


@lru_cache(maxsize=4)
def _rectangles(size: tuple[int, int], sea: bool) -> tuple[Floats, Floats]:
    """The board's rectangle, and the eight round it."""
    near, far = _COAST if sea else _VERGE, _HORIZON * max(size)
    xs, zs = (pairwise((-far, -near, side + near, side + far)) for side in size)
    around = [(x[0], z[0], x[1], z[1]) for x, z in product(xs, zs)]
    board = around.pop(4)
    return np.array([board], np.float32), np.array(around, np.float32)
