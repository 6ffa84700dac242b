from collections import Counter

import pytest
from hypothesis import given, strategies

from cannonade_core.formats.scenario import Plot, ScenarioDef, mirrored
from cannonade_core.loading import Loader
from cannonade_core.sim.mechanics.recipe import Placement

TILES = strategies.tuples(strategies.integers(0, 5), strategies.integers(0, 5))


@pytest.fixture(scope="module")
def catalog():
    return Loader(search=False).reload().catalog


def test_width_and_depth_give_a_row_or_an_outline():
    assert Plot(building="", x=1, z=2, width=3).corners(2) == [(1, 2), (3, 2), (5, 2)]
    assert Plot(building="", x=1, z=2, depth=3).corners() == [(1, 2), (1, 3), (1, 4)]
    outline = Plot(building="", x=0, z=0, width=3, depth=3).corners()
    assert sorted(outline) == [(x, z) for x in range(3) for z in range(3) if (x, z) != (1, 1)]


@given(strategies.dictionaries(TILES, strategies.sampled_from("wwwwwsWc"), max_size=36))
def test_any_layout_comes_back_whole_with_its_guns_in_order(catalog, drawn):
    kinds = {"w": ("wall", 0, 0), "s": ("wall", 0, 1), "W": ("wall", 1, 0), "c": ("cannon", 0, 0)}
    layout = [
        Placement(f"base:{name}", owner, tile, storeys=storeys)
        for tile, sign in drawn.items()
        for name, owner, storeys in [kinds[sign]]
    ]
    back = ScenarioDef(name="x").with_layout(layout, catalog).layout(catalog)
    assert Counter(back) == Counter(layout)
    guns = [placed for placed in layout if placed.building == "base:cannon"]
    assert [placed for placed in back if placed.building == "base:cannon"] == guns


def test_a_forts_walls_become_one_line_for_each_ring(catalog):
    forts = catalog.get(ScenarioDef, "mirror_forts")
    assert forts.with_layout(forts.layout(catalog), catalog) == forts


def test_red_in_mirror_forts_is_the_exact_image_of_blue(catalog):
    layout = catalog.get(ScenarioDef, "mirror_forts").layout(catalog)
    assert {mirrored(placed, 30, catalog) for placed in layout} == set(layout)
