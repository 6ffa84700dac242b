from itertools import product

import pytest

from cannonade_arcade.render.camera import Camera


def camera(board=(52, 34), window=(1280, 720), area=(10, 60, 1260, 580)):
    made = Camera(board, window)
    made.fit(area)
    return made


@pytest.mark.parametrize("board", [(16, 16), (52, 34), (60, 60), (512, 16), (16, 512), (512, 512)])
@pytest.mark.parametrize("area", [(10, 60, 1260, 580), (300, 0, 500, 720), (0, 500, 1280, 200)])
def test_zoomed_out_the_board_is_inside_the_area_and_nearly_fills_it(board, area):
    seen = camera(board, area=area)
    corners = [seen.project((x, 0, z)) for x, z in product((0, board[0]), (0, board[1]))]
    xs, ys = zip(*corners, strict=True)
    left, bottom, width, height = area
    assert left <= min(xs) < max(xs) <= left + width
    assert bottom <= min(ys) < max(ys) <= bottom + height
    assert max((max(xs) - min(xs)) / width, (max(ys) - min(ys)) / height) > 0.8


def test_x_runs_right_and_z_runs_up_the_screen():
    seen = camera()
    here, right, away = (seen.project(p) for p in ((26, 0, 17), (27, 0, 17), (26, 0, 18)))
    assert right[0] > here[0]
    assert away[1] > here[1]


def test_the_ground_under_a_projected_point_is_that_point():
    seen = camera()
    seen.look_at(10, 30, 3)
    assert seen.ground_at(*seen.project((12.5, 1, 28.25)), 1) == pytest.approx((12.5, 28.25))


def test_zooming_keeps_the_ground_under_the_cursor_all_the_way():
    seen = camera()
    ground = seen.ground_at(900, 250)
    seen.zoom_at(900, 250, 4)
    for _ in range(30):
        seen.ease(1 / 60)
        assert seen.ground_at(900, 250) == pytest.approx(ground, abs=0.01)
    assert seen.view.distance == pytest.approx(camera().view.distance / 1.25**4)


def test_zooming_fully_out_shows_the_whole_board_again():
    seen = camera()
    seen.look_at(3, 3, 4)
    seen.zoom_at(100, 100, -1e9)
    seen.settle()
    assert seen.zoom == 1
    assert seen.project((0, 0, 0)) == pytest.approx(camera().project((0, 0, 0)))


def test_the_eye_comes_no_nearer_than_its_limit():
    seen = camera()
    seen.zoom_at(640, 360, 1e9)
    seen.settle()
    assert seen.view.distance == pytest.approx(16)


def test_a_pan_drags_the_ground_along_but_not_off_the_board():
    seen = camera()
    seen.look_at(26, 17, 3)
    ground = seen.ground_at(600, 300)
    seen.pan(700, 340, 100, 40)
    assert seen.ground_at(700, 340) == pytest.approx(ground)
    for _ in range(50):
        seen.pan(900, 340, 300, 0)
    assert seen.view.focus[0] == 0


def test_zoomed_out_a_pan_does_nothing():
    seen = camera()
    seen.pan(700, 340, 100, 40)
    assert seen.view.focus == camera().view.focus


def test_a_tile_out_of_sight_is_brought_into_it():
    seen = camera()
    seen.look_at(5, 5, 4)
    seen.reveal((45, 28))
    x, y = seen.project((45.5, 0, 28.5))
    assert 10 < x < 1270
    assert 60 < y < 640


def test_the_view_comes_back_after_the_window_was_minimised():
    seen = camera()
    seen.resize((52, 34), (0, 0))
    seen.resize((52, 34), (1280, 720))
    assert seen.project((3, 0, 4)) == camera().project((3, 0, 4))
