import re
from pathlib import Path

import pytest

from cannonade_core.formats.model import MAX_SHAPES, PALETTE, ModelDef

BOX = "[shapes.body]\nsize = [1, 1, 1]\n"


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
    manual = (Path(__file__).parents[3] / "docs/modders/models.md").read_text(encoding="utf-8")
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


def test_a_size_too_small_to_scale_by_is_refused_at_its_line(workshop):
    problem = only_problem(workshop, "size = 5e-324\n" + BOX)
    assert (problem.line, "0.001" in problem.message) == (1, True)
