import sys

import numpy as np
import pytest

from cannonade_arcade.render.meshes.cache import Appearance, MeshCache
from cannonade_arcade.render.meshes.primitives import face_normals
from cannonade_core.formats.model import STAGES, ModelDef
from cannonade_core.sim.values.definition import Asset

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


@pytest.fixture(scope="module")
def gun_glb():
    """A red base, and a turret in the team's colour with a barrel toward glTF's front."""
    trimesh = pytest.importorskip("trimesh")
    scene = trimesh.Scene()
    for name, parent, size, place, paint in (
        ("base", None, (1, 0.2, 1), (0, 0.1, 0), "red"),
        ("turret", None, (0.5, 0.4, 0.5), (0, 0.4, 0), "Team.001"),
        ("barrel", "turret", (0.1, 0.1, 1), (0, 0, 0.5), "red"),
    ):
        box = trimesh.creation.box(size)
        material = trimesh.visual.material.PBRMaterial(paint, baseColorFactor=(255, 0, 0, 255))
        box.visual = trimesh.visual.TextureVisuals(material=material)
        move = trimesh.transformations.translation_matrix(place)
        scene.add_geometry(box, node_name=name, parent_node_name=parent, transform=move)
    return scene.export(file_type="glb")


def test_a_glb_keeps_its_parts_its_colours_and_its_front(gun_glb):
    mesh = MeshCache().of(ModelDef(file=Asset("gun.glb", "", lambda: gun_glb))).mesh(Appearance())
    parts = {p.names[:2]: mesh.vertices[mesh.owners == i] for i, p in enumerate(mesh.pieces)}
    barrel = parts["barrel", "turret"]
    turret = next(part for names, part in parts.items() if names[:1] == ("turret",))
    assert bounds(barrel["position"]) == [-0.05, 0.35, -1, 0.05, 0.45, 0]
    assert (barrel["colour"] == (255, 0, 0)).all()
    assert (barrel["team"].max(), turret["team"].min()) == (0, 255)
    triangles = turret["position"].reshape(-1, 3, 3)
    outward = triangles.mean(axis=1) - (0, 0.4, 0)
    assert ((face_normals(triangles) * outward).sum(axis=1) > 0).all()


def test_without_the_extra_a_glb_is_drawn_plain_and_the_problem_says_what_to_install(
    gun_glb, monkeypatch
):
    monkeypatch.setitem(sys.modules, "trimesh", None)
    mesh_cache = MeshCache()
    meshes = mesh_cache.of(ModelDef(id="mod:gun", file=Asset("gun.glb", "", lambda: gun_glb)))
    assert meshes.mesh(Appearance()).height == pytest.approx(0.88)
    assert [(p.mod, p.hint) for p in mesh_cache.problems] == [
        ("mod", 'pip install "cannonade[mesh]"')
    ]
    mesh_cache.keep_only({})
    assert mesh_cache.problems == []


def test_a_glb_with_damaged_vertices_is_a_problem_and_no_crash(gun_glb):
    start = gun_glb.index(b"BIN\0") + 4
    damaged = gun_glb[:start] + b"\xff" * (len(gun_glb) - start)
    meshes = MeshCache().of(ModelDef(file=Asset("gun.glb", "", lambda: damaged)))
    assert "gun.glb" in meshes.problem.message
