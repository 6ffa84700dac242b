import json
from base64 import b64encode
from contextlib import suppress
from math import pi

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cannonade_core.api import Asset
from cannonade_core.formats.meshes import read_mesh
from cannonade_core.formats.meshes.data import MAX_TRIANGLES, MeshError
from cannonade_core.formats.model import ModelDef

CORNERS = [0, 1, 2, 0, 2, 3]


def asset(content):
    return Asset("models/a.glb", "", lambda: content)


def only(content):
    (primitive,) = read_mesh(asset(content)).primitives
    return primitive


def facing(primitive):
    a, b, c = primitive.points.reshape(-1, 3, 3).transpose(1, 0, 2)
    return np.sign(np.cross(b - a, c - a)).tolist()


def textured(art, reference=(), image=None, **changes):
    uri = "data:image/png;base64," + b64encode(image or art.png([[(9, 9, 9)]])).decode()
    material = {"pbrMetallicRoughness": {"baseColorTexture": {"index": 0, **dict(reference)}}}
    return art.glb(material, **{"images": [{"uri": uri}], "textures": [{"source": 0}]} | changes)


def test_a_material_has_the_defaults_of_the_specification(art):
    material = only(textured(art)).material
    assert (material.colour, material.emission) == ((1, 1, 1, 1), (0, 0, 0))
    assert (material.metal, material.two_sided, material.alpha) == (True, False, "opaque")
    assert (material.cutoff, material.texture.wrap) == (0.5, ("repeat", "repeat"))


def test_a_node_is_scaled_then_turned_then_moved_and_then_its_parent(art):
    quarter = [0, 0.5**0.5, 0, 0.5**0.5]
    up = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 7, 0, 1]
    child = {"mesh": 0, "scale": [2, 1, 1], "rotation": quarter, "translation": [5, 0, 0]}
    nodes = [{"name": "top", "children": [1], "matrix": up}, child | {"name": "low"}, {"mesh": 0}]
    primitive = only(art.glb(nodes=nodes))
    assert primitive.nodes == ("low", "top")
    assert primitive.points[:3] == pytest.approx(np.array([(5, 7, 1), (5, 7, -1), (5, 8, -1)]))


def test_a_mirrored_node_keeps_its_faces_and_its_normals_outward(art):
    contents, buffer = art.gltf(more=[np.array([(0, 0, 1)] * 4, "f4")])
    contents["meshes"][0]["primitives"][0]["attributes"]["NORMAL"] = 3
    contents["nodes"][0]["scale"] = [-1, 1, 3]
    primitive = only(art.pack(contents, buffer))
    assert facing(primitive) == primitive.normals[::3].tolist() == [[0, 0, 1]] * 2


@pytest.mark.parametrize(("mode", "order"), [(5, [0, 1, 3, 2]), (6, [0, 1, 2, 3])])
def test_strips_and_fans_become_triangles_that_face_one_way(art, mode, order):
    meshes = [{"primitives": [{"attributes": {"POSITION": 0}, "mode": mode}]}]
    assert (
        facing(only(art.glb(None, np.array(art.SQUARE)[order], meshes=meshes))) == [[0, 0, 1]] * 2
    )


def test_accessors_may_be_interleaved_normalized_and_sparse(art):
    packed = np.array([(9, -128, 0, 0), (9, 127, 0, 0), (9, 127, 127, 0), (9, 0, 0, 0)], "i1")
    more = [packed, np.array([[3]], "u1"), np.array([(-127, 127, 0)], "i1")]
    contents, buffer = art.gltf(more=more)
    contents["bufferViews"][3]["byteStride"] = 4
    places = {"bufferView": 4, "componentType": 5121}
    sparse = {"count": 1, "indices": places, "values": {"bufferView": 5}}
    changes = {"byteOffset": 1, "type": "VEC3", "normalized": True, "sparse": sparse}
    contents["accessors"][0] = contents["accessors"][3] | changes
    wide = np.array(art.SQUARE) * (2, 1, 1)
    assert only(art.pack(contents, buffer)).points.tolist() == wide[CORNERS].tolist()


def test_a_skinned_mesh_stands_where_its_joints_put_it(art):
    halved = np.diag([0.5, 0.5, 0.5, 1]).astype("f4").reshape(1, 16)
    more = [np.zeros((4, 4), "u1"), np.array([(1, 0, 0, 0)] * 4, "f4"), halved]
    nodes = [{"mesh": 0, "skin": 0, "scale": [99] * 3}, {"translation": [0, 3, 0]}]
    skins = [{"joints": [1], "inverseBindMatrices": 5}]
    contents, buffer = art.gltf(more=more, nodes=nodes, skins=skins, scenes=[])
    contents["meshes"][0]["primitives"][0]["attributes"] |= {"JOINTS_0": 3, "WEIGHTS_0": 4}
    assert only(art.pack(contents, buffer)).points[2].tolist() == [0.25, 3.5, 0]


def test_a_texture_transform_turns_as_in_the_extensions_example(art):
    transform = {"offset": [0, 1], "rotation": pi / 2, "scale": [0.5, 0.5]}
    texture = only(
        textured(art, {"extensions": {"KHR_texture_transform": transform}})
    ).material.texture
    assert np.reshape(texture.transform, (2, 3)) @ (1, 1, 1) == pytest.approx((0.5, 0.5))


def test_a_gltf_may_hold_its_buffer_as_text(art):
    contents, buffer = art.gltf()
    contents["buffers"][0]["uri"] = (
        f"data:application/gltf-buffer;base64,{b64encode(buffer).decode()}"
    )
    assert len(only(json.dumps(contents).encode("utf-8-sig")).points) == 6


def test_a_node_is_a_part_under_its_own_name_and_its_plain_one(art):
    nodes = [{"name": "Turret.001", "children": [1]}, {"name": "Barrel", "mesh": 0}]
    shapes = {"cloth": {"size": [1, 1, 1], "part": "flag"}}
    model = ModelDef(shapes=shapes, file=asset(art.glb(nodes=nodes)))
    assert model.part_names == {"flag", "Turret.001", "turret", "Barrel", "barrel"}


def test_what_is_not_drawn_is_a_warning_at_the_line_of_the_file(art, workshop):
    glb = art.glb(animations=[{}], extensionsUsed=["KHR_materials_sheen", "KHR_materials_unlit"])
    workshop.add(art.save({"models/a.toml": '\nfile = "a.glb"', "a.glb": glb}))
    (problem,) = workshop.problems()
    assert (problem.severity, problem.line) == ("warning", 2)
    assert problem.message.endswith("without the extension KHR_materials_sheen, animations")


BAD = {
    "not a GLB": lambda art: b"",
    "is glTF 1.0": lambda art: art.glb(asset={"version": "1.0"}),
    "a.glb is cut short": lambda art: art.glb()[:-5],
    "data of models/a.glb is cut short": lambda art: art.pack(art.gltf()[0], b""),
    "is damaged": lambda art: art.glb(meshes=[]),
    "no triangles": lambda art: art.glb(nodes=[{}]),
    "compression off": lambda art: art.glb(extensionsRequired=["KHR_draco_mesh_compression"]),
    "needs the extension X": lambda art: art.glb(extensionsRequired=["X"]),
    "own parent": lambda art: art.glb(nodes=[{"mesh": 0, "children": [0]}]),
    "infinite": lambda art: art.glb(None, np.full((4, 3), np.nan)),
    "far too large": lambda art: art.glb(nodes=[{"mesh": 0, "scale": [1e300] * 3}]),
    "50,000 triangles": lambda art: art.glb(accessors=[{"count": MAX_TRIANGLES * 3 + 3}] * 3),
    "2,000 separate": lambda art: art.glb(nodes=[{"mesh": 0}] * 2001, scenes=[]),
    "not a PNG": lambda art: textured(art, image=b"GIF89a"),
    "texture 0 is damaged": lambda art: textured(art, image=art.png([[(9, 9, 9)]])[:-20]),
    "larger than 8192 x 8192": lambda art: textured(art, image=art.png([[0] * 8193])),
}


@pytest.mark.parametrize("cause", BAD)
def test_a_mesh_that_cannot_be_drawn_is_refused_with_its_cause(art, cause):
    with pytest.raises(ValueError, match=cause):
        ModelDef(file=asset(BAD[cause](art)))


def places_in(value):
    keys = (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    )
    return [each for key in keys for each in [(value, key), *places_in(value[key])]]


def test_a_file_with_any_value_changed_is_read_or_refused(art):
    odd = [None, -1, 0, 1, 2**40, 1e300, 0.5, float("nan"), "", "x", [], [0], [[]], {}, True]

    @settings(max_examples=300)
    @given(st.integers(0, 999), st.sampled_from(odd))
    def read(place, value):
        material = {"emissiveFactor": [1, 1, 1], "alphaCutoff": 0.5, "alphaMode": "MASK"}
        contents, buffer = art.gltf(material, nodes=[{"mesh": 0, "scale": [1, 1, 1]}])
        places = places_in(contents)
        holder, key = places[place % len(places)]
        holder[key] = value
        with suppress(MeshError):
            primitives = read_mesh(asset(art.pack(contents, buffer))).primitives
            assert all(p.points.shape[1] == 3 and np.isfinite(p.points).all() for p in primitives)

    read()
