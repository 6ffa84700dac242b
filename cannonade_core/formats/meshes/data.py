"""What a mesh file holds, whatever its format. Axes and colours are glTF's: colours are linear."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from cannonade_core.formats.image import MAX_PIXELS, ImageError, image_size

MAX_TRIANGLES = 50_000
MAX_PRIMITIVES = 2000
_FARTHEST = 1e9

Floats = NDArray[np.floating[Any]]
Wrap = Literal["repeat", "clamp", "mirror"]


class MeshError(ValueError):
    """A mesh file cannot be drawn. Its text is the cause and, on a second line, the fix."""

    def __init__(self, message: str, hint: str) -> None:
        super().__init__(f"{message}\n{hint}")


@dataclass(frozen=True, eq=False)
class Texture:
    """An image file's bytes, and how the image is laid on a surface.

    `transform` is the two rows of the matrix that takes (u, v, 1) to the image, whose top left
    corner is (0, 0).
    """

    name: str
    image: bytes
    wrap: tuple[Wrap, Wrap] = ("repeat", "repeat")
    smooth: bool = True
    mipmaps: bool = True
    transform: tuple[float, ...] = (1, 0, 0, 0, 1, 0)

    def __post_init__(self) -> None:
        check_numbers(self.transform)


@dataclass(frozen=True, eq=False)
class MeshMaterial:
    """A surface. Each texture multiplies the colour before it, and `emission` is added unlit.

    With the `alpha` "mask", what is less opaque than `cutoff` is left out.
    """

    name: str = ""
    colour: tuple[float, ...] = (1, 1, 1, 1)
    texture: Texture | None = None
    emission: tuple[float, ...] = (0, 0, 0)
    emission_texture: Texture | None = None
    alpha: Literal["opaque", "mask", "blend"] = "opaque"
    cutoff: float = 0.5
    metal: bool = False
    unlit: bool = False
    two_sided: bool = False

    def __post_init__(self) -> None:
        check_numbers((*self.colour, *self.emission, self.cutoff))


@dataclass(frozen=True, eq=False)
class Primitive:
    """Triangles of one material. Each array has a row for each corner of each triangle.

    `nodes` are the names of its node and of those above it, nearest first.
    """

    nodes: tuple[str, ...]
    material: MeshMaterial
    points: Floats
    normals: Floats | None = None
    uvs: Floats | None = None
    colours: Floats | None = None

    def __post_init__(self) -> None:
        for values in (self.points, self.normals, self.uvs, self.colours):
            if values is not None:
                check_numbers(values)


@dataclass(frozen=True, eq=False)
class MeshFile:
    """A mesh file's triangles, the names of its nodes, and what in it the game does not draw."""

    primitives: tuple[Primitive, ...]
    nodes: frozenset[str]
    unsupported: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if not self.primitives:
            raise MeshError("the file holds no triangles", "export it again, with its meshes")
        _check_images(primitive.material for primitive in self.primitives)


def check_size(triangles: int, primitives: int) -> None:
    """Raise `MeshError` for a mesh past the limits. Readers call it before they build arrays."""
    if triangles > MAX_TRIANGLES:
        message = f"a mesh may have {MAX_TRIANGLES:,} triangles; this has {triangles:,}"
        raise MeshError(message, "simplify it, as with Blender's Decimate modifier")
    if primitives > MAX_PRIMITIVES:
        message = f"a mesh may have {MAX_PRIMITIVES:,} separate pieces; this has {primitives:,}"
        raise MeshError(message, "join the objects that never move apart")


def check_numbers(values: Floats | tuple[float, ...]) -> None:
    """Raise `MeshError` for a number that is infinite, undefined or too large to draw."""
    if not (np.abs(values) <= _FARTHEST).all():
        raise MeshError(
            "the mesh holds a number that is infinite or far too large", "export it again"
        )


def _check_images(materials: Iterable[MeshMaterial]) -> None:
    textures = (t for m in materials for t in (m.texture, m.emission_texture) if t)
    pixels = 0
    for image, name in {texture.image: texture.name for texture in textures}.items():
        try:
            width, height = image_size(image)
        except ImageError as error:
            raise MeshError(f"the texture {name} {error}", error.hint) from None
        pixels += width * height
    if pixels > MAX_PIXELS:
        message = f"a mesh's textures may have {MAX_PIXELS:,} pixels in all; these have {pixels:,}"
        raise MeshError(message, "scale them down: 1024 x 1024 is plenty")
