"""The materials of mesh files that need more than vertex colours, with their images decoded."""

from dataclasses import dataclass

import numpy as np
from PIL.Image import Image

from cannonade_arcade.render.meshes.transforms import Floats
from cannonade_core.frontend import MeshMaterial, Texture, decode_image

_LARGEST_TEXTURE = 2048


@dataclass(frozen=True, eq=False)
class DecodedTexture:
    """An RGBA image, and the texture whose wrapping and filters it is drawn with."""

    image: Image
    source: Texture


@dataclass(frozen=True, eq=False)
class Surface:
    """A material with its images. The parts that have one surface are drawn in one call to GL."""

    material: MeshMaterial
    colour_map: DecodedTexture | None
    emission_map: DecodedTexture | None

    def colours_at(self, uvs: Floats) -> Floats:
        """Return the texture's colours, from 0 to 1, at some UVs. It is taken to repeat."""
        if self.colour_map is None or self.material.texture is None:
            return np.ones((len(uvs), 3))
        image, rows = self.colour_map.image, np.reshape(self.material.texture.transform, (2, 3))
        places = (uvs @ rows[:, :2].T + rows[:, 2]) % 1 * image.size
        x, y = np.minimum(places.astype(int), np.subtract(image.size, 1)).T
        colours: Floats = np.asarray(image)[y, x, :3] / 255
        return colours


class Surfaces:
    """The surfaces of one model. An image that several materials use is decoded once."""

    def __init__(self) -> None:
        self._surfaces: dict[MeshMaterial, Surface] = {}
        self._images: dict[bytes, Image] = {}
        self._textures: dict[object, DecodedTexture] = {}

    def of(self, material: MeshMaterial) -> Surface | None:
        """Return a material's surface, or None if vertex colours say all that there is to it."""
        special = material.unlit or material.two_sided or material.alpha != "opaque"
        if not (special or material.texture or any(material.emission)):
            return None
        if material not in self._surfaces:
            maps = map(self._decoded, (material.texture, material.emission_texture))
            self._surfaces[material] = Surface(material, *maps)
        return self._surfaces[material]

    def _decoded(self, texture: Texture | None) -> DecodedTexture | None:
        if texture is None:
            return None
        if texture.image not in self._images:
            self._images[texture.image] = decode_image(texture.image, _LARGEST_TEXTURE)
        key = (texture.image, texture.wrap, texture.smooth, texture.mipmaps)
        return self._textures.setdefault(key, DecodedTexture(self._images[texture.image], texture))
