"""Mesh files' materials in real pictures: thumbnails of an upright square."""

from base64 import b64encode

import numpy as np
import pytest

from cannonade_core.api import Asset, Catalog
from cannonade_core.formats.model import ModelDef

RED, GREEN, BLUE = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255)
UNLIT = {"extensions": {"KHR_materials_unlit": {}}}


@pytest.fixture
def picture(art, window, _only_renderer):
    def draw(material, image=None, sampler=(), transform=(), **changes):
        if image:
            uri = "data:;base64," + b64encode(art.png(image)).decode()
            changes |= {"images": [{"uri": uri}], "textures": [{"source": 0, "sampler": 0}]}
            changes["samplers"] = [{"magFilter": 9728, **dict(sampler)}]
            texture = {"index": 0, "extensions": {"KHR_texture_transform": dict(transform)}}
            material = {"pbrMetallicRoughness": {"baseColorTexture": texture}} | material
        glb = art.glb(material, **changes)
        model = ModelDef(id="m:a", file=Asset("a.glb", str(hash(glb)), lambda: glb), outline=False)
        texture = _only_renderer.thumbnail(Catalog({"models": {"m:a": model}}), "m:a", 0, 48)
        assert (_only_renderer.faults.problems, window.ctx.error) == ({}, None)
        return np.asarray(texture.image)

    return draw


def where(pixels, colour):
    """The rows and the columns that have a colour."""
    return (pixels == colour).all(axis=2).nonzero()


def test_a_texture_lies_the_right_way_round_and_a_mask_cuts_it(picture):
    pixels = picture(UNLIT | {"alphaMode": "MASK"}, [[RED, GREEN], [BLUE, (255, 255, 255, 9)]])
    red, green, blue = (np.mean(where(pixels, colour), axis=1) for colour in (RED, GREEN, BLUE))
    assert (red[1] < green[1], red[0] < blue[0]) == (True, True)
    assert pixels[..., :3].min(axis=2).max() == 0


@pytest.mark.parametrize(("wrap", "share"), [(10497, 1 / 2), (33071, 1 / 8)])
def test_a_texture_repeats_or_is_clamped(picture, wrap, share):
    pixels = picture(UNLIT, [[RED, BLUE]], {"wrapS": wrap}, {"scale": [4, 1]}).sum(axis=(0, 1))
    assert pixels[0] / (pixels[0] + pixels[2]) == pytest.approx(share, abs=0.07)


def test_uvs_on_the_edge_of_a_patch_take_nothing_from_the_next(picture):
    pixels = picture(UNLIT, [[RED, BLUE]], {"minFilter": 9728}, {"scale": [0.5, 1]})
    assert (pixels[..., 0].max(), pixels[..., 2].max()) == (255, 0)


@pytest.mark.parametrize("two_sided", [False, True])
def test_a_back_shows_only_if_the_material_is_double_sided(picture, two_sided):
    pixels = picture({"doubleSided": two_sided}, nodes=[{"mesh": 0, "rotation": [0, 1, 0, 0]}])
    assert (pixels[..., :3].mean() > 20) == two_sided


def test_emission_shines_on_a_black_surface(picture):
    black = {"baseColorFactor": [0, 0, 0, 1], "metallicFactor": 0}
    pixels = picture({"pbrMetallicRoughness": black, "emissiveFactor": [1, 0.25, 0]})
    assert pixels[24, 24].tolist() == pytest.approx([255, 128, 0, 255], abs=2)


def test_a_blended_surface_covers_as_much_as_its_alpha(picture):
    glass = {"pbrMetallicRoughness": {"baseColorFactor": [1, 1, 1, 0.3]}}
    solid, clear = (
        picture(glass | {"alphaMode": mode})[..., 3].sum() for mode in ("OPAQUE", "BLEND")
    )
    assert clear / solid == pytest.approx(0.3, abs=0.03)
