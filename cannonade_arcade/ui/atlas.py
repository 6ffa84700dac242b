"""One texture that holds every line of text, icon and picture on the screen."""

from collections.abc import Hashable
from typing import NamedTuple

from arcade.gl import Context
from PIL import Image


class Patch(NamedTuple):
    """Where an image lies in the atlas, and its corner's offset from its anchor, in pixels."""

    x: int
    y: int
    width: int
    height: int
    left: int
    top: int


class Atlas:
    """Packs images on shelves. When it is full it forgets them all and counts a `generation`."""

    def __init__(self, context: Context, side: int) -> None:
        self.side = side
        self.texture = context.texture((side, side), filter=(context.NEAREST, context.NEAREST))
        self.patches: dict[Hashable, Patch] = {}
        self.generation = 0
        self._shelves: dict[int, tuple[int, int]] = {}
        self._floor = 0

    def add(self, key: Hashable, image: Image.Image, left: int = 0, top: int = 0) -> Patch:
        """Store a picture, or a mask (mode "L"), which becomes white and can be tinted."""
        if max(image.size) > self.side:
            image = image.crop((0, 0, min(image.width, self.side), min(image.height, self.side)))
        if image.mode == "L":
            texels = bytearray(b"\xff") * (4 * image.width * image.height)
            texels[3::4] = image.tobytes()
        else:
            texels = bytearray(image.convert("RGBA").tobytes())
        x, y = self._reserve(*image.size)
        self.texture.write(bytes(texels), viewport=(x, y, *image.size))
        self.patches[key] = patch = Patch(x, y, image.width, image.height, left, top)
        return patch

    def _reserve(self, width: int, height: int) -> tuple[int, int]:
        height = -(-height // 8) * 8
        x, y = self._shelves.get(height, (self.side, 0))
        if x + width > self.side:
            if self._floor + height > self.side:
                self.patches.clear()
                self._shelves.clear()
                self._floor = 0
                self.generation += 1
            x, y = 0, self._floor
            self._floor += height
        self._shelves[height] = (x + width, y)
        return x, y
