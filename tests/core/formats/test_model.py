import json
import re
import struct
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cannonade_core.formats.glb import MAX_TRIANGLES, node_names
from cannonade_core.formats.model import MAX_SHAPES, PALETTE, ModelDef
from cannonade_core.sim.values.definition import Asset

BOX = "[shapes.body]\nsize = [1, 1, 1]\n"


def glb(triangles=1, version=2, **changes):
    contents = {
        "buffers": [{}],
        "accessors": [{"count": triangles * 3}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "nodes": [{"name": "turret", "children": [1]}, {"name": "barrel", "mesh": 0}, {}],
    }
    text = json.dumps(contents | changes).encode()
    return struct.pack("<4sIII4s", b"glTF", version, 20 + len(text), len(text), b"JSON") + text


def only_problem(workshop, text):
    workshop.write("models/thing.toml", text)
    (problem,) = workshop.problems()
    return problem


def test_a_size_is_all_that_a_shape_needs(workshop):
    workshop.write("models/thing.toml", BOX)
    shape = workshop.load().get(ModelDef, "test:thing").shapes["body"]
    assert (shape.shape, shape.colour, shape.at) == ("box", "stone", (0, 0, 0))


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ('colour = "irn"', '"iron"'),
        ('colour = "Team"', '"team"'),
        ('colour = "#12345"', "dark_wood"),
        ('color = "iron"', '"colour"'),
        ('shape = "cylnder"', '"cylinder"'),
    ],
)
def test_a_mistake_in_a_shape_is_shown_on_its_line_with_advice(workshop, line, advice):
    problem = only_problem(workshop, BOX + line)
    assert problem.line == 3
    assert advice in problem.hint


def test_the_manuals_files_load_and_it_names_every_colour(workshop):
    manual = (Path(__file__).parents[3] / "docs" / "models.md").read_text(encoding="utf-8")
    files = re.findall(r"```toml\n# (\S+\.toml)\n(.*?)```", manual, re.DOTALL)
    assert len(files) == 4
    for name, text in files:
        workshop.write(name, text)
    workshop.write("models/bombard.glb", "")
    (problem,) = workshop.problems()
    assert "not a GLB" in problem.message
    assert all(f"`{name}`" in manual for name in PALETTE)


def test_a_model_with_nothing_to_draw_is_refused(workshop):
    assert "[shapes] or a file" in only_problem(workshop, "size = 2").message


def test_a_listed_part_must_exist(workshop):
    text = f'parts.sail.motion = "roll"\n{BOX}part = "sails"'
    assert "parts are: sails" in only_problem(workshop, text).message


def test_copies_count_toward_the_limit_on_shapes():
    shapes = {f"s{n}": {"size": [1, 1, 1], "mirror": "xz", "around": 25} for n in range(20)}
    assert sum(shape.copies for shape in ModelDef(shapes=shapes).shapes.values()) == MAX_SHAPES
    with pytest.raises(ValueError, match=r"2,000 shapes.*2,001"):
        ModelDef(shapes=shapes | {"last": {"size": [1, 1, 1]}})


def test_the_parts_are_those_of_the_shapes_and_the_nodes_of_the_file():
    flag = {"cloth": {"size": [1, 1, 1], "part": "flag"}}
    model = ModelDef(shapes=flag, file=Asset("gun.glb", "", glb))
    assert model.part_names == {"flag", "turret", "barrel"}
    assert [model.motion_of(part) for part in ("flag", "barrel")] == ["wave", "still"]


def test_the_parts_are_unknown_once_the_file_has_gone(tmp_path):
    path = tmp_path / "gun.glb"
    path.write_bytes(glb())
    model = ModelDef(file=Asset("gun.glb", "", path.read_bytes))
    path.unlink()
    assert model.part_names is None


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b'{"asset": {"version": "2.0"}, "nodes": []}', "not a GLB"),
        (b"", "not a GLB"),
        (glb(version=1), "glTF 1"),
        (glb()[:-5], "cut short"),
        (glb().replace(b"{", b"<"), "damaged"),
        (glb(meshes=[]), "no mesh"),
        (glb(extensionsRequired=["KHR_draco_mesh_compression"]), "compression off"),
        (glb(buffers=[{"uri": "../gun.bin"}]), "another file"),
        (glb(images=[{"uri": "skin.png"}]), "another file"),
        (glb(nodes=[{"mesh": 0, "children": [1]}, {"children": [0]}]), "own parent"),
        (glb(MAX_TRIANGLES + 1), "50,000 triangles"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_mesh_that_cannot_be_drawn_is_refused_with_its_cause(data, cause):
    with pytest.raises(ValueError, match=cause):
        ModelDef(file=Asset("gun.glb", "", lambda: data))


def test_a_mesh_may_be_as_large_as_the_limit():
    assert node_names(glb(MAX_TRIANGLES)) == {"turret", "barrel"}


@settings(max_examples=50)
@given(
    st.sampled_from(["buffers", "accessors", "meshes", "nodes", "extensionsRequired"]),
    st.recursive(
        st.none() | st.integers() | st.text(max_size=3),
        lambda inner: (
            st.lists(inner, max_size=2)
            | st.dictionaries(st.sampled_from(["mesh", "name", "count", "uri"]), inner, max_size=2)
        ),
    ),
)
def test_any_table_of_contents_gives_names_or_a_value_error(key, value):
    with suppress(ValueError):
        assert all(isinstance(name, str) for name in node_names(glb(**{key: value})))


def test_a_size_too_small_to_scale_by_is_refused_at_its_line(workshop):
    problem = only_problem(workshop, "size = 5e-324\n" + BOX)
    assert (problem.line, "0.001" in problem.message) == (1, True)
