import pytest

from cannonade_core.lab.errors import BadCall
from cannonade_core.lab.values.variations import Variations
from cannonade_core.sim.content.entries import ProjectileDef


def test_several_sweeps_make_a_grid(content):
    grid = Variations(content, (), ["cannon.reload=1,2", "cannon.arc=flat,steep"]).grid
    assert grid == [(1, "flat"), (1, "steep"), (2, "flat"), (2, "steep")]


def test_one_value_cannot_be_swept_twice_under_two_names(content):
    with pytest.raises(BadCall, match="swept twice"):
        Variations(content, (), ["cannon.reload=1,2", "cannon.cannon.reload=3"]).at((1, 3))


def test_a_search_tries_fractions_only_where_the_field_takes_them(content):
    assert Variations(content, balance="cannon.damage=1:3").grid == [(1,), (2,), (3,)]
    assert (1.5,) in Variations(content, balance="cannon.reload=1:3").grid


def test_a_swept_path_follows_an_id_that_is_swept_before_it(content):
    swept = ["cannon.projectile=shell,heavy_shell", "cannon.projectile.splash_range=0,3"]
    catalog = Variations(content, (), swept).at(("heavy_shell", 3)).catalog
    assert catalog.get(ProjectileDef, "heavy_shell").splash_range == 3
    assert catalog.get(ProjectileDef, "shell").splash_range == 0
