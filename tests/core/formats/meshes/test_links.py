"""A mesh's buffers, materials and textures, as files beside it in a mod."""

import json

import pytest

from cannonade_core.formats.model import ModelDef
from cannonade_core.loading import Loader
from cannonade_core.loading.unbundling import unbundle

TEXTURED = {"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}
OBJ = "mtllib hut.mtl\nv 0 0 0\nv 1 0 0\nv 1 1 0\nusemtl a\nf 1 2 3"


def glb(art, uri):
    return art.glb(TEXTURED, images=[{"uri": uri}], textures=[{"source": 0}])


@pytest.fixture(params=["glb", "gltf", "obj"])
def loader(request, art):
    uri = "Textures/colour%20map.png"
    contents, buffer = art.gltf(TEXTURED, images=[{"uri": uri}], textures=[{"source": 0}])
    contents["buffers"][0]["uri"] = "hut.bin"
    files = {
        "glb": {"models/hut.glb": glb(art, uri)},
        "gltf": {"models/hut.gltf": json.dumps(contents), "models/hut.bin": buffer},
        "obj": {
            "models/hut.obj": OBJ,
            "models/hut.mtl": "newmtl a\nmap_Kd textures\\colour map.png",
        },
    }[request.param]
    return Loader(
        [art.save(files | {"models/Textures/colour map.png": art.png([[1]])})], search=False
    )


def hut(content):
    return content.catalog.get(ModelDef, "hut")


def image(content):
    return hut(content).mesh.primitives[0].material.texture.image


def test_a_saved_texture_reloads_and_a_broken_one_leaves_the_last_good(loader, art):
    first = loader.reload()
    assert (first.problems, image(first)) == ((), art.png([[1]]))
    assert hut(loader.reload()) is hut(first)
    art.save({"models/Textures/colour map.png": art.png([[2, 2]])})
    second = loader.reload()
    assert hut(second) != hut(first)
    art.save({"models/Textures/colour map.png": b"half a file"})
    third = loader.reload()
    assert ["map.png is not a PNG" in problem.message for problem in third.problems] == [True]
    assert image(second) == image(third) == art.png([[2, 2]])


def test_the_files_travel_in_a_bundle(loader, art):
    assert image(unbundle(loader.reload().bundle())) == art.png([[1]])


@pytest.mark.parametrize(
    "uri", ["../../secret.png", "{root}/secret.png", "file://{root}/secret.png"]
)
def test_a_file_outside_the_mod_is_not_read(art, workshop, tmp_path, uri):
    (tmp_path / "secret.png").write_bytes(art.png([[1]]))
    workshop.add(art.save({"models/hut.glb": glb(art, uri.format(root=tmp_path.as_posix()))}))
    (problem,) = workshop.problems()
    assert problem.message.endswith("which is not in the mod")
    assert problem.hint == "put that file at models/secret.png"


def test_a_glb_counts_before_an_obj_of_the_same_name(art, workshop):
    workshop.add(
        art.save({"models/hut.gltf": "", "models/hut.glb": art.glb(), "models/hut.obj": ""})
    )
    assert workshop.load().get(ModelDef, "hut").file.path == "models/hut.glb"
