import numpy as np
import pytest

from cannonade_arcade.render.meshes.cache import Appearance, MeshCache
from cannonade_arcade.render.meshes.primitives import face_normals
from cannonade_core.formats.model import STAGES, ModelDef

SOLIDS = ["box", "cylinder", "cone", "sphere", "prism"]


def kit_of(**shapes):
    return MeshCache().of(ModelDef(shapes=shapes))


def points(meshes, **appearance):
    return meshes.mesh(Appearance(**appearance)).vertices["position"]


def bounds(vertices):
    return [round(float(side), 3) for side in (*vertices.min(axis=0), *vertices.max(axis=0))]


@pytest.mark.parametrize("shape", SOLIDS)
def test_a_shape_fills_its_size_above_the_middle_of_its_base(shape):
    meshes = kit_of(it={"shape": shape, "size": [2, 3, 1], "at": [1, 0.5, -1], "sides": 24})
    assert bounds(points(meshes)) == pytest.approx([0, 0.5, -1.5, 2, 3.5, -0.5], abs=0.04)


@pytest.mark.parametrize("shape", SOLIDS)
def test_every_face_looks_outward_even_when_mirrored(shape):
    keys = {"size": [1, 2, 1], "at": [5, 1, 0], "bevel": 0.1, "taper": 0.6, "mirror": "x"}
    vertices = kit_of(it={"shape": shape, **keys}).mesh(Appearance()).vertices
    triangles = vertices["position"].reshape(-1, 3, 3)
    middles = triangles.mean(axis=1)
    outward = middles - (0, 1.5, 0) - np.sign(middles * (1, 0, 0)) * 5
    assert ((face_normals(triangles) * outward).sum(axis=1) > 0).all()
    assert vertices["normal"][::3] / 127.5 - 1 == pytest.approx(face_normals(triangles), abs=0.02)


@pytest.mark.parametrize(
    ("turn", "top"),
    [([90, 0, 0], (0, 0, -3)), ([0, 0, 90], (3, 0, 0)), ([90, 90, 0], (3, 0, 0))],
)
def test_a_turn_leans_toward_the_viewer_then_right_then_anticlockwise(turn, top):
    meshes = kit_of(it={"size": [0.01, 1, 0.01], "turn": turn, "along": 2})
    farthest = max(points(meshes), key=np.linalg.norm)
    assert farthest == pytest.approx(top, abs=0.02)


def test_stages_looks_and_variants_choose_the_shapes():
    meshes = kit_of(
        always={"size": [1, 1, 1]},
        worn={"size": [1, 2, 1], "stages": [2, 3]},
        tall={"size": [1, 3, 1], "looks": ["tall"]},
        mast={"size": [1, 4, 1], "variants": ["masted"]},
    )
    appearances = [
        Appearance(),
        Appearance(stage=1),
        Appearance(stage=2),
        Appearance(look="tall"),
        Appearance(variant="masted"),
    ]
    assert [meshes.mesh(appearance).height for appearance in appearances] == [1, 1, 2, 3, 4]


@pytest.mark.parametrize(
    ("side", "at", "beside", "where"),
    [
        ("joined", [0, 0, -1], (0, 0, 1, 0, 0, 0, 0, 0), (1, 0)),
        ("open", [0, 0, -1], (1, 1, 1, 1, 0, 1, 1, 1), (0, 1)),
        ("filled", [1, 0, -1], (1, 0, 0, 0, 1, 1, 1, 0), (-1, 1)),
    ],
)
def test_a_shape_for_a_side_goes_on_the_sides_that_fit(side, at, beside, where):
    meshes = kit_of(it={"size": [0.1, 0.1, 0.1], "at": at, "side": side})
    assert abs(points(meshes, beside=beside)[:, ::2] - where).max() < 0.06


def test_storeys_stand_one_on_another_and_only_the_top_has_the_roof():
    shapes = {
        "block": {"size": [1, 0.5, 1]},
        "roof": {"size": [2, 0.1, 2], "at": [0, 0.5, 0], "storey": "top"},
    }
    vertices = points(MeshCache().of(ModelDef(shapes=shapes, storey_height=0.5)), storeys=3)
    assert bounds(vertices[abs(vertices[:, 0]) > 0.9]) == [-1, 1.5, -1, 1, 1.6, 1]


def test_a_kit_is_built_again_only_when_its_model_differs():
    mesh_cache = MeshCache()
    first, same, other = (ModelDef(id="a", shapes={"s": {"size": [n, 1, 1]}}) for n in (1, 1, 2))
    assert mesh_cache.of(first) is mesh_cache.of(same)
    assert mesh_cache.of(first) is not mesh_cache.of(other)


def test_a_model_whose_shapes_are_all_left_out_is_empty():
    meshes = kit_of(it={"size": [1, 1, 1], "stages": [3]})
    assert (meshes.mesh(Appearance()).deck, len(meshes.shards(Appearance()).radii)) == (0, 0)


def test_every_base_model_builds_and_shatters(workshop, mesh_cache):
    for model in workshop.load().of(ModelDef).values():
        meshes = mesh_cache.of(model)
        appearance = Appearance(
            *(names[0] if names else "" for names in (meshes.looks, meshes.variants))
        )
        assert np.isfinite(meshes.mesh(appearance).vertices["position"]).all(), model.id
        assert len(meshes.shards(appearance).radii) > 0, model.id


def test_the_castle_looks_different_at_each_stage(workshop, mesh_cache):
    meshes = mesh_cache.of(workshop.load().get(ModelDef, "castle"))
    assert len({points(meshes, stage=stage).tobytes() for stage in range(STAGES)}) == STAGES


def test_a_guns_mouth_is_the_end_of_its_barrel():
    tube = {"shape": "cylinder", "size": [0.2, 2, 0.2], "at": [0, 1, 0], "turn": [60, 0, 0]}
    _, barrel = kit_of(tube=tube | {"part": "barrel"}).mesh(Appearance()).pieces
    assert barrel.tip == pytest.approx((0, 2, -(3**0.5)), abs=0.02)
    assert barrel.bore == pytest.approx((0, 0.5, -(3**0.5) / 2), abs=0.02)
