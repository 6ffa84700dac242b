import numpy as np
import pytest

from cannonade_arcade.render import Cursor
from cannonade_arcade.render.gl import vertex_batch
from cannonade_arcade.render.gl.draw_list import Decal
from cannonade_core.api import (
    Aim,
    Dome,
    Fusion,
    Hide,
    Highlight,
    Preview,
    Prop,
    Ring,
    Text,
)


def test_marks_last_for_as_long_as_they_are_given(show):
    seen = show("r r r\nr r r\nr r r")
    seen.run(4)
    station, pieces = seen.arena["r"].id, len(seen.poses(0xFF))
    marks = [
        Ring(station, 0.25),
        Dome(station, 7, 0.5),
        Highlight(((5, 5),)),
        Hide(station, "rocket"),
    ]
    seen.frame(marks=[*marks, Prop("bonus", (6, 6))])
    assert [(row[8], row[9]) for row in seen.draw_list.decals] == [
        (Decal.RING, 0.25),
        (Decal.TILE, 0.5),
    ]
    assert [(row[3], row[7]) for row in seen.draw_list.domes] == [(7, 0.5)]
    assert not seen.part("r", "rocket")[0]
    assert len(seen.poses(0xFF)) == pieces - 1 + 2
    seen.frame()
    assert seen.draw_list.decals == seen.draw_list.domes == []
    assert len(seen.poses(0xFF)) == pieces


def test_the_ghost_is_red_where_refused_and_on_top_where_it_stacks(show):
    seen = show("# #")
    piece = ((0, 0), (1, 0))
    seen.frame(cursors=[Cursor(0, (0, 0), Preview(piece, "base:wall", Text("No")))])
    assert seen.poses(vertex_batch.GHOST)[:, (1, 13)] == pytest.approx(np.array([(0.03, -0.8)] * 2))
    seen.frame(cursors=[Cursor(0, (0, 0), Preview(piece, "base:wall", storey=True))])
    assert seen.poses(vertex_batch.GHOST)[:, (1, 13)] == pytest.approx(np.array([(0.65, 0.04)] * 2))
    seen.frame()
    assert len(seen.poses(vertex_batch.GHOST)) == 0


def test_the_ghost_of_a_fusion_is_the_product_in_place_of_its_ingredients(show):
    seen = show("c .\nc c")
    fusion = Fusion("base:cannon22a", (0, 0), tuple(gun.id for gun in seen.match.entities))
    seen.frame(cursors=[Cursor(0, (1, 1), Preview(((1, 1),), "base:cannon", fusion=fusion))])
    assert seen.poses(vertex_batch.GHOST)[0, :3:2].tolist() == [1, 1]
    assert len(seen.poses(vertex_batch.STILL | vertex_batch.MOVING)) == 0
    seen.frame()
    assert len(seen.poses(vertex_batch.STILL)) == 9


def test_marks_on_what_is_gone_are_left_out_and_an_unknown_prop_is_plain(show):
    seen = show("c")
    pieces = len(seen.poses(0xFF))
    seen.frame(marks=[Aim(99, (3, 0, 4)), Ring(99, 1), Dome(99, 2), Prop("nothing", (4, 4))])
    assert seen.draw_list.decals == seen.draw_list.domes == []
    assert len(seen.poses(0xFF)) == pieces + 1
