"""The materials of a glTF file, with the defaults of its specification."""

from math import cos, sin
from typing import Any, Literal

from cannonade_core.formats.meshes.data import MeshMaterial, Texture, Wrap
from cannonade_core.formats.meshes.gltf_file import GltfFile

_WRAPS: dict[int, Wrap] = {10497: "repeat", 33071: "clamp", 33648: "mirror"}
_ALPHAS: dict[str, Literal["mask", "blend"]] = {"MASK": "mask", "BLEND": "blend"}
_NEAREST, _LINEAR = 9728, 9729


def read_material(file: GltfFile, index: int) -> tuple[MeshMaterial, list[int]]:
    """Return a material, and the UV set of each of its textures."""
    material = file.json["materials"][index]
    extensions = material.get("extensions", {})
    pbr = material.get("pbrMetallicRoughness", {})
    colour, colour_map = pbr.get("baseColorFactor"), pbr.get("baseColorTexture")
    # With a texture of metalness, the factor is only an upper bound.
    metal = pbr.get("metallicFactor", 1) > 0.5 and "metallicRoughnessTexture" not in pbr
    if (glossy := extensions.get("KHR_materials_pbrSpecularGlossiness")) is not None:
        colour, colour_map, metal = glossy.get("diffuseFactor"), glossy.get("diffuseTexture"), False
    strength = extensions.get("KHR_materials_emissive_strength", {}).get("emissiveStrength", 1)
    emission = tuple(v * strength for v in _numbers(material.get("emissiveFactor"), (0, 0, 0)))
    emission_map = material.get("emissiveTexture") if any(emission) else None
    result = MeshMaterial(
        name=str(material.get("name", "")),
        colour=_numbers(colour, (1, 1, 1, 1)),
        texture=_texture(file, colour_map),
        emission=emission,
        emission_texture=_texture(file, emission_map),
        alpha=_ALPHAS.get(material.get("alphaMode"), "opaque"),
        cutoff=float(material.get("alphaCutoff", 0.5)),
        metal=metal,
        unlit="KHR_materials_unlit" in extensions,
        two_sided=bool(material.get("doubleSided")),
    )
    maps = filter(None, (colour_map, emission_map))
    return result, [_transform(each).get("texCoord", each.get("texCoord", 0)) for each in maps]


def _texture(file: GltfFile, reference: Any) -> Texture | None:
    if not reference:
        return None
    texture = file.json["textures"][reference["index"]]
    source = texture.get("extensions", {}).get("EXT_texture_webp", texture).get("source")
    if source is None:
        return None
    sampler = file.json["samplers"][texture["sampler"]] if "sampler" in texture else {}
    transform = _transform(reference)
    u, v = _numbers(transform.get("offset"), (0, 0))
    wide, high = _numbers(transform.get("scale"), (1, 1))
    c, s = (function(transform.get("rotation", 0)) for function in (cos, sin))
    return Texture(
        *file.image(source),
        wrap=(_WRAPS[sampler.get("wrapS", 10497)], _WRAPS[sampler.get("wrapT", 10497)]),
        smooth=sampler.get("magFilter") != _NEAREST,
        mipmaps=sampler.get("minFilter") not in (_NEAREST, _LINEAR),
        transform=(c * wide, s * high, u, -s * wide, c * high, v),
    )


def _transform(reference: Any) -> Any:
    return reference.get("extensions", {}).get("KHR_texture_transform", {})


def _numbers(values: Any, default: tuple[float, ...]) -> tuple[float, ...]:
    return tuple(float(value) for value, _ in zip(values or default, default, strict=True))
