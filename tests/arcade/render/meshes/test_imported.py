import numpy as np
import pytest

from cannonade_arcade.render.meshes.cache import Appearance, MeshCache
from cannonade_core.api import Asset
from cannonade_core.formats.meshes import with_linked_files
from cannonade_core.formats.model import ModelDef

TEXTURED = {"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}


def meshes(glb, png=b"", **keys):
    file = with_linked_files(
        Asset("a.glb", "", lambda: glb), lambda path: Asset(path, "", lambda: png)
    )
    return MeshCache().of(ModelDef(file=file, **keys))


def textured(art):
    return art.glb(TEXTURED, images=[{"uri": "a.png"}], textures=[{"source": 0}])


@pytest.mark.parametrize(
    ("scale", "shift", "keys", "left", "right"),
    [
        (5, 0, {}, -0.5, 0.5),
        (0.01, 0, {}, -0.5, 0.5),
        (4, 2, {}, -0.5, 0.5),
        (1, 30, {}, -0.5, 0.5),
        (1.4, 0.3, {}, -0.4, 1),
        (5, 0, {"size": 1}, -2.5, 2.5),
    ],
)
def test_a_mesh_without_a_size_is_fitted_unless_it_was_made_for_a_tile(
    art, scale, shift, keys, left, right
):
    glb = art.glb(None, np.array(art.SQUARE) * scale + (shift, 0, 0))
    x = meshes(glb, **keys).mesh(Appearance()).vertices["position"][:, 0]
    assert (x.min(), x.max()) == pytest.approx((left, right), abs=1e-5)


def test_a_pivot_is_fitted_with_its_mesh(art):
    glb = art.glb(nodes=[{"name": "Turret", "mesh": 0, "scale": [10] * 3}])
    _, turret = meshes(glb, parts={"turret": {"pivot": [2, 0, 0]}}).mesh(Appearance()).pieces
    assert turret.pivot == pytest.approx((0.2, 0, 0))


def test_two_nodes_of_one_name_are_one_part(art):
    nodes = [{"name": "barrel", "mesh": 0, "translation": [0, 0, z]} for z in (-0.2, 0.2)]
    mesh = meshes(art.glb(nodes=nodes, scenes=[])).mesh(Appearance())
    assert [(p.names, n) for p, n in zip(mesh.pieces, mesh.counts, strict=True)][1:] == [
        (("barrel",), 12)
    ]


def test_debris_takes_the_colours_of_the_texture(art):
    shards = meshes(textured(art), art.png([[(200, 10, 30)]])).shards(Appearance())
    assert np.unique(shards.mesh.vertices["colour"], axis=0).tolist() == [[200, 10, 30]]


def test_a_texture_that_fails_only_when_decoded_is_a_problem_and_a_plain_model(art):
    bmp = b"BM" + bytes(8) + np.array([54, 40, 9, 9, 0x180001, 0, 0, 0, 0, 0, 0], "<u4").tobytes()
    broken = meshes(textured(art), bmp)
    assert "is damaged" in broken.problem.message
    assert broken.mesh(Appearance()).height == pytest.approx(0.88)


def test_a_mesh_keeps_its_parts_its_colours_and_its_front(art):
    red = {"pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1]}}
    paints = [{"primitives": [{"attributes": {"POSITION": 0}, "material": n}]} for n in (0, 1)]
    nodes = [
        {"name": "turret", "mesh": 0, "children": [1]},
        {"name": "barrel", "mesh": 1, "translation": [0, 0, 0.4]},
    ]
    glb = art.glb(nodes=nodes, meshes=paints, materials=[red | {"name": "Team.001"}, red])
    mesh = meshes(glb).mesh(Appearance())
    parts = {piece.names: mesh.vertices[mesh.owners == n] for n, piece in enumerate(mesh.pieces)}
    turret, barrel = parts["turret",], parts["barrel", "turret"]
    assert barrel["position"][:, 2] == pytest.approx(-0.4)
    assert (barrel["colour"] == (255, 0, 0)).all()
    assert (barrel["team"].max(), turret["team"].min()) == (0, 255)
    assert (barrel["normal"] == (128, 128, 0)).all()
