"""Real pictures. Software GL is slow, so there are few of them."""

import numpy as np
import pytest
import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st

from cannonade_arcade.render import Cursor, ModelPreview, SceneView
from cannonade_arcade.render.gl.framebuffer import Framebuffer
from cannonade_arcade.render.quality import AutoQuality
from cannonade_core.api import Highlight, Preview, Text
from cannonade_core.formats.model import ModelDef, Part, Scatter, Shape

FORT = """
    . . . . . . . . . . . ~ ~
    . # # # # # . K K K . ~ ~
    . # . . . # . K K K . ~ ~
    . # c . . # . K K K . ~ ~
    . # . . . # . . . . . ~ ~
    . # # # # # . . . . . ~ ~
    . . . . . . . . . . . ~ ~
"""


@pytest.fixture
def renderer(window, _only_renderer):
    _only_renderer.quality = "low"
    yield _only_renderer
    _only_renderer.quality, _only_renderer.reduced_motion = "low", False


@pytest.fixture
def arena(workshop):
    return workshop.lay_out(FORT, {"c": "cannon", "k": "castle"})


@pytest.fixture
def scene(renderer, arena):
    scene = SceneView(renderer, arena.match)
    scene.update(0, arena.match.take_events())
    yield scene
    problems = list(renderer.faults.problems.values())
    scene.close()
    assert problems == []


def picture(window):
    width, height = window.get_framebuffer_size()
    pixels = window.ctx.screen.read(viewport=(0, 0, width, height), components=4)
    return np.frombuffer(pixels, np.uint8).reshape(height, width, 4).astype(int)


def colour_at(scene, window, point):
    x, y = (round(value * window.get_pixel_ratio()) for value in scene.camera.project(point))
    return picture(window)[y, x, :3]


def test_pointing_at_a_wall_picks_it_and_not_the_ground_behind(scene, arena):
    def picked(*point):
        return scene.pick(*scene.camera.project(point))

    scene.camera.look_at(3, 3, 2)
    assert picked(3.5, 0.6, 1.9) == picked(3.5, 0.3, 1) == (3, 1)
    assert picked(3.5, 0, 2.9) == (3, 2)
    assert picked(8.5, 0, 1.5) == (8, 1)
    assert picked(-0.5, 0, 0.5) == (-1, 0)
    arena.match.stack(arena[3, 1])
    scene.update(0, arena.match.take_events())
    assert picked(3.5, 1.1, 1.9) == (3, 1)


def test_a_castle_is_picked_by_its_roof_unless_something_is_being_placed(scene):
    roof, beside = (scene.camera.project(at) for at in ((8.5, 2.9, 4.6), (7.3, 3.4, 4.6)))
    assert scene.pick(*roof) == (8, 4)
    assert scene.pick(*beside)[1] > 5
    scene.draw(cursors=[Cursor(0, (7, 1), Preview(((7, 1),), "base:wall"))])
    assert scene.pick(*roof)[1] > 5


@pytest.mark.parametrize("through", [False, True])
def test_a_gap_behind_a_castle_shows_through_it(scene, window, through):
    scene.draw()
    before = picture(window)
    scene.draw([Highlight(((8, 6),), "warning", through)])
    x, y = (round(value) for value in scene.camera.project((8.5, 0, 6.4)))
    assert (abs(picture(window) - before)[y, x].max() > 30) == through


@pytest.mark.parametrize("quality", ["low", "medium", "high"])
def test_each_preset_shows_grass_water_walkways_and_a_refused_ghost(
    scene, renderer, window, quality
):
    renderer.quality = quality
    scene.draw(cursors=[Cursor(0, (7, 1), Preview(((7, 1),), "base:wall", Text("No")))])
    places = [(0.5, 0, 0.5), (12, 0, 3.5), (3.9, 0.62, 1.5), (7.5, 0.65, 1.5)]
    grass, water, walkway, ghost = (colour_at(scene, window, place) for place in places)
    assert [grass.argmax(), walkway.argmax(), ghost.argmax()] == [1, 2, 0]
    assert water[2] > 1.5 * water[0]
    assert picture(window)[..., 3].min() == 255
    assert window.ctx.error is None


def test_the_wait_for_the_screen_does_not_count_against_a_preset(scene, renderer, monkeypatch):
    clock = [0.0]
    monkeypatch.setattr("cannonade_arcade.render.renderer.perf_counter", lambda: clock[-1])
    monkeypatch.setattr(Framebuffer, "present", lambda *_: clock.append(clock[-1] + 1 / 60))
    monkeypatch.setattr(renderer, "_auto_quality", AutoQuality())
    renderer.quality = "auto"
    for _ in range(9):
        scene.draw()
    assert renderer.preset.name == "medium"


def test_a_touched_up_picture_equals_one_drawn_afresh(scene, arena, renderer, window):
    renderer.reduced_motion = True
    match = arena.match
    scene.draw()
    before = picture(window)
    match.damage(arena[3, 5], 10)
    match.damage(arena["K"], 100)
    match.stack(match.spawn("wall", 1, (6, 1)))
    match.board.scar((9, 1), 60)
    match.fire(arena["c"], (9, 9))
    for step in range(24):
        match.advance(8)
        scene.update(8 / 30, match.take_events())
        scene.draw(match.marks(None))
        if step == 2:
            scene.camera.look_at(6, 4, 1.2)
        if step == 16:
            match.remove(arena[5, 3])
    touched_up = picture(window)
    renderer.quality = "medium"
    renderer._fitting_canvas()
    renderer.quality = "low"
    scene.draw(match.marks(None))
    assert (abs(touched_up - before) > 40).any(axis=2).mean() > 0.05
    assert (abs(touched_up - picture(window)) > 40).any(axis=2).sum() < 20


def test_water_moves_unless_motion_is_reduced(scene, renderer, window):
    def moves():
        scene.update(0)
        scene.draw()
        before = picture(window)[:, :60]
        scene.update(1)
        scene.draw()
        return (picture(window)[:, :60] != before).any()

    assert moves()
    renderer.reduced_motion = True
    assert not moves()


def test_a_scene_takes_a_board_of_another_size(scene, workshop):
    scene.match = workshop.start("classic").match
    scene.update(0)
    assert scene.pick(*scene.camera.project((39.5, 0, 0.5))) == (39, 0)
    assert len(scene.match_scene.entity_models.instances) == len(scene.match.entities)


def test_a_thumbnail_is_the_model_in_the_seats_colour_on_nothing(renderer, workshop):
    catalog = workshop.load()
    blue, red = (renderer.thumbnail(catalog, "base:ship", seat, 64) for seat in (0, 1))
    assert renderer.thumbnail(catalog, "base:ship", 0, 64) is blue
    blue, red = np.asarray(blue.image).astype(int), np.asarray(red.image).astype(int)
    assert 0.08 < (blue[..., 3] == 255).mean() < 0.8
    assert blue[0, :, 3].max() == 0
    assert red[..., 0].sum() > blue[..., 0].sum()


def test_the_turntable_turns_and_shows_damage(renderer, workshop, window):
    table = ModelPreview(renderer, workshop.load(), "base:castle", seat=1)
    reds = []
    for table.stage, seconds in ((0, 0), (0, 1), (3, 0)):
        table.update(seconds)
        table.draw()
        pixels = picture(window)
        reds.append(pixels[..., 0] > 2.5 * pixels[..., 1])
    table.close()
    assert (reds[0] != reds[1]).sum() > 1000
    assert reds[2].sum() < reds[1].sum() / 2


@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_a_model_from_the_edges_of_its_ranges_is_drawn_as_a_gun_a_shot_and_debris(
    scene, arena, workshop, renderer, edges, window
):
    shape = edges(Shape, part=st.just("barrel"), around=st.sampled_from([1, 3]))

    @settings(max_examples=25)
    @given(edges(ModelDef), st.lists(shape, min_size=1, max_size=3), edges(Part), edges(Scatter))
    def drawn(model, shapes, part, scatter):
        shapes = {f"s{number}": each for number, each in enumerate(shapes)}
        shapes["s0"] |= {"part": "barrel"}
        model = model | {"shapes": shapes, "parts": {"barrel": part}, "scatter": scatter}
        workshop.write("models/odd.toml", tomli_w.dumps(model))
        for entry in ("buildings/cannon", "projectiles/shell"):
            workshop.write(f"patches/base/{entry}.toml", 'model = "odd"')
        arena.reload()
        gun = arena.match.spawn("cannon", 0, (6, 0))
        for act in (lambda: arena.match.fire(gun, (9, 9)), lambda: arena.match.damage(gun, 999)):
            act()
            arena.match.advance(2)
            scene.update(0.1, arena.match.take_events())
            scene.match_scene.compose(arena.match.marks(None), ())
            assert np.isfinite(scene.match_scene.draw_list.batch.poses).all()
        scene.draw()
        scene.pick(500, 300)
        renderer.thumbnail(arena.match.catalog, "base:cannon", 0, 8)
        assert renderer.faults.problems == {}
        assert window.ctx.error is None
        arena.match.advance(90)

    drawn()


@pytest.mark.parametrize(
    "place", ["scene.visual_effects.debris.Debris.sweep", "gl.buffers.SpriteBuffer.draw"]
)
def test_a_fault_in_the_drawing_is_a_problem_and_the_picture_comes_back(
    scene, arena, renderer, window, monkeypatch, workshop, place
):
    scene.draw()
    with monkeypatch.context() as patch:
        patch.setattr(f"cannonade_arcade.render.{place}", lambda *_: 1 / 0)
        scene.update(0.1)
        scene.draw()
    assert colour_at(scene, window, (0.5, 0, 0.5)).argmax() == 1
    assert [problem.code for problem in renderer.problems] == ["drawing-fault"]
    assert scene.pick(*scene.camera.project((8.5, 0, 0.5))) == (8, 0)
    workshop.write("patches/base/models/cannon.toml", "outline = false")
    arena.reload()
    scene.update(0.1)
    scene.draw()
    assert scene.above(arena["c"].id)
