from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cannonade_core.api import Asset
from cannonade_core.formats.meshes import read_mesh
from cannonade_core.formats.meshes.data import MeshError

POINTS = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n"


def read(text, encoding="utf-8", **linked):
    files = [Asset(name.replace("_", "."), "", lambda c=c: c) for name, c in linked.items()]
    return read_mesh(Asset("a.obj", "", lambda: text.encode(encoding), linked=tuple(files)))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_objects_are_nodes_and_corners_count_from_either_end(encoding):
    text = f"{POINTS}vt 0.25 1\nvn 0 0 1\no Tür\nf 1/1/1 2/1/1 3/1/1\ng lid\nf -4 -3 -2 -1 # a quad"
    door, lid = read(text.replace("\n", "\r\n"), encoding).primitives
    assert (door.nodes, lid.nodes) == (("Tür",), ("lid", "Tür"))
    assert (door.uvs[0].tolist(), door.normals[0].tolist()) == ([0.25, 0], [0, 0, 1])
    assert (len(lid.points), lid.uvs, lid.normals) == (6, None, None)


@pytest.mark.parametrize("first", range(6))
def test_a_concave_face_keeps_its_outline(first):
    ell = np.roll([(0, 0), (2, 0), (2, 1), (1, 1), (1, 2), (0, 2)], first, axis=0)
    (primitive,) = read("".join(f"v {x} 0 {z}\n" for x, z in ell) + "f 1 2 3 4 5 6").primitives
    a, b, c = primitive.points.reshape(-1, 3, 3).transpose(1, 0, 2)
    areas = np.cross(c - a, b - a)[:, 1] / 2
    assert (areas.min() >= 0, areas.sum()) == (True, 3)


def test_materials_give_colours_and_textures(art):
    mtl = b"newmtl red\nKd 1 0 0\nd 0.5\nnewmtl skin\nKd 0 0 0\nmap_Kd -s 2 2 1 C:\\Art\\a.png"
    text = f"mtllib a.mtl\n{POINTS}usemtl red\nf 1 2 3\nusemtl skin\nf 1 3 4"
    red, skin = (p.material for p in read(text, a_mtl=mtl, a_png=art.png([[0]])).primitives)
    assert (red.colour, red.alpha) == ((1, 0, 0, 0.5), "blend")
    assert (skin.colour, skin.texture.transform) == ((1, 1, 1, 1), (2, 0, 0, 0, 2, -1))


@pytest.mark.parametrize("line", ["f 1 2 5", "f 1 2", "f 0 1 2", "v 1,5 0 0", "f 1/1 2/1 3/1"])
def test_a_damaged_line_is_named(line):
    with pytest.raises(MeshError, match=r"line 5 of a\.obj"):
        read(POINTS + line)


@settings(max_examples=200)
@given(st.lists(st.sampled_from([*"\n\n   123/-#", "\nf ", "\nv ", "\nvt ", "nan", "1e999", "\\"])))
def test_any_text_is_read_or_refused(words):
    with suppress(MeshError):
        mesh = read(f"{POINTS}f 1 2 3 4 " + "".join(words))
        assert all(np.isfinite(primitive.points).all() for primitive in mesh.primitives)
