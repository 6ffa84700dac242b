from math import atan2, pi

import numpy as np
import pytest

from cannonade_arcade.render import Cursor
from cannonade_arcade.render.gl import vertex_batch
from cannonade_arcade.render.gl.draw_list import Decal, ParticleKind
from cannonade_arcade.render.scene.match_scene import MatchScene
from cannonade_arcade.render.team_colours import colours_of
from cannonade_arcade.render.terrain.shoreline import MARGIN
from cannonade_core.api import (
    Aim,
    Beam,
    Burst,
    Dome,
    Fusion,
    Hide,
    Highlight,
    Preview,
    Prop,
    Ring,
    Terrain,
    Text,
)
from cannonade_core.formats.theme import ThemeDef

FORT = """
    # # # # # . . . . .
    # . . . # . . . . .
    # c . . # . . . 1 .
    # . . . # . . . . .
    # # # # # . . . ~ ~
"""
CASTLES = """
    k k k . K K K
    k k k . K K K
    k k k . K K K
"""


def yaw(pose):
    return -2 * atan2(pose[5], pose[7])


def kinds(seen):
    return {ParticleKind(int(kind)) for kind in seen.draw_list.particles.rows[:, 14]}


def on_the_board(pixels):
    return pixels[MARGIN:-MARGIN, MARGIN:-MARGIN]


def test_a_wall_joins_its_owners_walls_only(show):
    seen = show("# # %")
    assert seen.instance((1, 0)).appearance.beside == (0, 0, 0, 0, 0, 0, 1, 0)
    seen.match.remove(seen.arena[0, 0])
    seen.run(2 / 30)
    assert not any(seen.instance((1, 0)).appearance.beside)


def test_four_seats_are_dealt_four_wall_looks_and_the_deal_follows_the_seed(show):
    legend = {symbol: ("wall", seat) for seat, symbol in enumerate("abcd")}
    deals = [show("a b c d", legend, seed=seed) for seed in (0, 1)]
    looks = [[seen.instance((x, 0)).appearance.look for x in range(4)] for seen in deals]
    assert len(set(looks[0])) == 4
    assert looks[0] != looks[1]


def test_a_storey_raises_a_wall_and_shatters_when_it_is_hit(show):
    seen = show("#")
    low = seen.match_scene.entity_models.walls[0, 0]
    seen.match.stack(seen.arena["#"])
    seen.frame()
    assert seen.match_scene.entity_models.walls[0, 0] == pytest.approx(low + 0.5)
    seen.match.damage(seen.arena["#"], 10)
    seen.frame()
    assert seen.match_scene.entity_models.walls[0, 0] == low
    assert seen.debris[:, 1].min() > 0.5


def test_a_castle_looks_worse_after_each_three_shells_and_better_when_mended(show):
    seen, stages = show(CASTLES), []
    for _ in range(11):
        seen.match.damage(seen.arena["k"], 10)
        seen.frame()
        stages.append(seen.instance("k").appearance.stage)
    assert stages == [0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 3]
    seen.match.heal(seen.arena["k"], 120)
    seen.frame()
    assert seen.instance("k").appearance.stage == 0


def test_a_capture_changes_the_colours_with_a_fanfare(show):
    seen = show(CASTLES)
    seen.match.transfer(seen.arena["k"], 1)
    seen.frame()
    assert seen.part("k", "flag")[1][8:11] == pytest.approx(colours_of(1).tint)
    assert {ParticleKind.RIPPLE, ParticleKind.SPARK} <= kinds(seen)


@pytest.mark.parametrize("way", [-1, 1])
def test_debris_flies_away_from_the_blow_and_is_gone_soon_after(show, way):
    seen = show(". . . . . #")
    seen.match.damage(seen.arena["#"], 10, origin=(5.5 - 4 * way, 1, 0.5))
    seen.frame()
    assert len(seen.debris) > 8
    assert seen.debris[:, vertex_batch.VELOCITY].mean(axis=0)[0] * way > 1
    seen.run(3)
    assert len(seen.debris) == len(seen.draw_list.particles.rows) == 0


def test_debris_comes_to_rest_on_the_ground_or_on_a_wall(show):
    seen = show("\n".join([". . . . . # # # #"] * 4 + [". . . . # # # # #"] * 5))
    seen.match.damage(seen.arena[4, 4], 10, origin=(0, 1, 4.5))
    seen.frame()
    flight, rise = seen.debris[:, vertex_batch.FLIGHT], seen.debris[:, 5]
    rest = seen.debris[:, 1] + (rise - vertex_batch.DEBRIS_GRAVITY / 2 * flight) * flight
    assert ((rest > 0) & (rest < 0.8)).all()
    assert (rest > 0.6).sum() > len(rest) / 2


def test_what_burns_is_left_black_in_flames(show):
    seen = show("c")
    seen.match.remove(seen.arena["c"], "burned")
    seen.frame()
    assert seen.debris[:, 12].max() < 0.5
    assert ParticleKind.TONGUE in kinds(seen)


def test_a_shot_turns_the_gun_kicks_its_barrel_back_and_flashes_at_its_mouth(show):
    seen = show(FORT)
    seen.match.fire(seen.arena["c"], (8, 2))
    seen.frame()
    _, barrel = seen.part("c", "barrel")
    assert yaw(barrel) == pytest.approx(pi / 2)
    assert barrel[0] < 1.5 - 0.1
    flash = next(row for row in seen.draw_list.particles.rows if int(row[14]) == ParticleKind.FLASH)
    assert flash[:3] == pytest.approx((2.05, 0.85, 2.5), abs=0.15)
    seen.run(1)
    assert seen.part("c", "barrel")[1][0] == pytest.approx(1.5)


def test_a_barrel_swings_round_the_short_way(show):
    seen = show(FORT)
    gun = seen.arena["c"].id
    seen.frame(marks=[Aim(gun, (2.5, 0, 12.5))])
    turned = []
    for _ in range(40):
        seen.frame(marks=[Aim(gun, (0.5, 0, 12.5))])
        turned.append(yaw(seen.part("c", "turret")[1]) % (2 * pi))
    assert turned == sorted(turned)
    assert (turned[0], turned[-1]) == pytest.approx((pi - 0.1, pi + 0.1), abs=0.002)


def test_a_shell_moves_between_ticks_and_trails_a_ribbon(show):
    seen = show(FORT)
    seen.match.fire(seen.arena["c"], (15, 15))
    seen.run(0.3)
    (shot,) = seen.match.shots.values()
    seen.frame(fraction=0.5)
    assert seen.match_scene.projectiles.places == [shot.position(seen.match.tick + 0.5)]
    assert seen.draw_list.ribbons.rows[-1, :3] == pytest.approx(
        seen.match_scene.projectiles.places[0]
    )
    seen.run(3)
    assert seen.match_scene.projectiles.places == []
    assert len(seen.draw_list.ribbons.rows) == 0


def test_a_ship_sails_between_ticks_with_its_bow_ahead(show):
    seen = show("s ~ ~ ~")
    ship = seen.arena["s"]
    seen.match.move(ship, (3, 0), seen.match.tick + 300)
    for _ in range(120):
        seen.frame(fraction=0.5)
    assert seen.instance("s").pose.place == pytest.approx((0.505, 0, 0.5))
    assert seen.instance("s").pose.yaw == pytest.approx(pi / 2, abs=0.01)


@pytest.mark.parametrize(("target", "fire"), [((8, 0), False), ((8, 2), True)])
def test_a_shell_splashes_on_water_and_bursts_on_land(show, target, fire):
    seen = show(FORT)
    seen.match.fire(seen.arena["c"], target)
    while seen.match.shots:
        seen.run(1 / 30)
    rows = seen.draw_list.particles.rows
    landing = {int(kind) for kind in rows[rows[:, 0] > 7, 14]}
    assert ParticleKind.RIPPLE in landing
    assert (ParticleKind.FLAME in landing) == fire


def test_the_ground_shows_scorches_fires_and_holes(show):
    seen = show(".")
    for x, damage in enumerate((10, 25, 50)):
        seen.match.board.scar((x, 0), damage)
    seen.match.board.ignite((3, 0), seen.match.after(1))
    seen.match.board.set_terrain([(4, 0)], Terrain.HOLE)
    seen.frame()
    soft = on_the_board(seen.match_scene.ground.soft)[:5, 0, 1:]
    assert 0 < soft[0, 0] < soft[1, 0] < soft[2, 0]
    assert soft[3:].tolist() == [[0, 255, 0], [0, 0, 255]]
    seen.run(1.1)
    assert soft[3].tolist() == [0, 0, 0]


def test_a_scorch_fades_away_and_a_new_hit_brings_it_back(show):
    seen, shades = show("."), []
    for hit, seconds in ((10, 0), (0, 30), (0, 120), (1, 0)):
        seen.match.board.scar((0, 0), hit)
        seen.match.advance(seconds * 30)
        seen.frame()
        shades.append(on_the_board(seen.match_scene.ground.soft)[0, 0, 1])
    assert shades[3] == shades[0] > shades[1] > shades[2] == 0


@pytest.mark.parametrize(("board", "name"), [(CASTLES, "k"), ("s ~", "s")], ids=["castle", "ship"])
def test_a_castle_or_a_ship_leans_and_sinks_before_it_is_gone(show, board, name):
    seen = show(board)
    seen.match.board.set_terrain([(0, 0)] * (name == "s"), Terrain.WATER)
    seen.match.damage(seen.arena[name], 999)
    depths = []
    for _ in range(4):
        seen.run(0.5)
        (falling,) = seen.match_scene.event_effects.collapses._running
        depths.append(-falling.instance.pose.place[1])
    assert depths == sorted(depths)
    assert (depths[-1] > 0.8, abs(falling.instance.pose.tilt) > 0.2) == (True, True)
    seen.run(1)
    assert not seen.draw_list.batch.flags[falling.instance._allocation.slots].any()


def test_paving_spreads_from_the_block_that_closes_the_ring_and_lifts_at_a_breach(show):
    yard = """
        k k k . K K K . . . . . . . .
        k k k . K K K . . . . . . . .
        k k k . K K K . . . . . . . .
        # # # # # # # # # # # # # # #
        1 . . . . . . . . . . . . . #
        # # # # # # # # # # # # # # #
    """
    seen = show(yard, mode="practice")
    laid = on_the_board(seen.match_scene.ground.paving)[1:14, 1]
    wall = seen.match.spawn("wall", 0, (0, 1))
    seen.run(0.4)
    assert (laid[0].tolist(), laid[-1, 3]) == ([*colours_of(0).colour, 255], 0)
    seen.run(1)
    assert (laid[:, 3] == 255).all()
    seen.match.remove(wall)
    seen.run(1.5)
    assert (laid[:, 3] == 0).all()


def test_the_sea_surrounds_a_board_unless_water_seals(workshop, mesh_cache):
    for mode, sea in (("ai2", True), ("classic", False)):
        ground = MatchScene(mesh_cache, workshop.start(mode).match, ThemeDef(), False).ground
        assert (ground.shore.inland[0, 0] < 0) == sea
        inland = ground.shore.inland[MARGIN:-MARGIN, MARGIN:-MARGIN]
        assert ((inland < 0) == ground.water).all()


def test_decoration_follows_the_seed_and_leaves_the_match_alone(workshop, mesh_cache):
    def forest(seed):
        match = workshop.start("ai2", seed=seed).match
        before = match.state_hash()
        instances = MatchScene(mesh_cache, match, ThemeDef(), True).decorations.instances
        assert match.state_hash() == before
        assert not any(match.entities.at(tile) for tile in instances)
        return {tile: instance.meshes.model.id for tile, instance in instances.items()}

    assert forest(1) == forest(1) != forest(2)


def test_a_tree_shatters_when_its_tile_is_built_on_and_gives_way_to_a_prop(show):
    seen = show(".", decorated=True)
    trees = seen.match_scene.decorations.instances
    first, *_, last = (t for t, tree in trees.items() if t in seen.match.board and tree.top[1] > 1)
    seen.match.spawn("wall", 0, first)
    seen.frame(marks=[Prop("bonus", last)])
    assert first not in trees
    assert last not in trees
    assert len(seen.debris) > 0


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


@pytest.mark.parametrize("style", ["ray", "tracer", "lightning"])
def test_a_beam_runs_from_its_start_toward_its_end(show, style):
    seen = show(".")
    seen.match.emit(Beam((1, 1, 1), (9, 1, 1), style, "#ff0000"))
    seen.frame()
    rows = seen.draw_list.ribbons.rows
    assert rows[0, 4:7].tolist() == [1, 1, 1]
    assert rows[-1, 0] > 8
    assert (rows[:, 8:11] == (1, 0, 0)).all()


@pytest.mark.parametrize("style", ["blast", "smoke", "dust", "splash", "fire", "sparkle"])
def test_a_burst_takes_its_colour(show, style):
    seen = show(".")
    seen.match.emit(Burst((5, 1, 5), style, colour="#00ff00"))
    seen.frame()
    assert (abs(seen.draw_list.particles.rows[:, 8:11] - (0, 1, 0)) < 1e-6).all(axis=1).sum() >= 5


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


def test_reduced_motion_leaves_out_flashes_drops_and_shaking(show):
    shown = {}
    for reduced_motion in (False, True):
        seen = show(CASTLES)
        seen.draw_list.reduced_motion = reduced_motion
        seen.match.damage(seen.arena["K"], 500)
        seen.match.spawn("wall", 0, (9, 9))
        seen.frame()
        shown[reduced_motion] = (
            ParticleKind.FLASH in kinds(seen),
            seen.instance((9, 9)).busy,
            seen.draw_list.jolt != 0,
        )
    assert shown == {False: (True, True, True), True: (False, False, False)}


def test_a_saved_model_is_live_and_a_building_without_one_is_plain(show, workshop):
    workshop.write("buildings/hut.toml", 'name = "Hut"\nsize = 2')
    seen = show("u u\nu u", {"u": "hut"})
    assert seen.instance("u").top == pytest.approx((1, 1.76, 1))
    workshop.write("buildings/hut.toml", 'name = "Hut"\nsize = 2\nmodel = "hut"')
    for height in (3, 5):
        workshop.write("models/hut.toml", f"size = 4\nshapes.all.size = [4, {height}, 4]")
        seen.arena.reload()
        seen.frame()
        assert seen.instance("u").top == (1, height / 2, 1)


def test_a_model_too_heavy_for_its_numbers_becomes_blocks(show, workshop, mesh_cache, monkeypatch):
    monkeypatch.setattr(vertex_batch, "MOST_VERTICES", 40_000)
    ball = '{ shape = "sphere", size = [1, 1, 1], sides = 24, around = 8 }'
    workshop.write("models/heavy.toml", f"shapes.ball = {ball}")
    workshop.write("buildings/heavy.toml", 'name = "Heavy"\nmodel = "heavy"')
    seen = show("u u u u u u", {"u": "test:heavy"})
    assert seen.draw_list.batch.length < 41_000
    assert len(seen.poses(vertex_batch.STILL)) == 6
    assert "too detailed" in mesh_cache.problems[0].message


def test_it_follows_a_match_that_is_put_back(show):
    seen = show(FORT)
    earlier = seen.match.copy()
    seen.match.remove(seen.arena["c"])
    seen.match.spawn("cannon", 0, (7, 7))
    seen.frame()
    earlier.spawn("wall", 1, (9, 9))
    seen.match = earlier
    seen.frame()
    places = {
        id: instance.pose.place for id, instance in seen.match_scene.entity_models.instances.items()
    }
    assert places == {entity.id: entity.position(0) for entity in earlier.entities}
    assert (seen.match_scene.ground.decks > 0).tolist() == (earlier.board.occupant > 0).tolist()


def test_marks_on_what_is_gone_are_left_out_and_an_unknown_prop_is_plain(show):
    seen = show("c")
    pieces = len(seen.poses(0xFF))
    seen.frame(marks=[Aim(99, (3, 0, 4)), Ring(99, 1), Dome(99, 2), Prop("nothing", (4, 4))])
    assert seen.draw_list.decals == seen.draw_list.domes == []
    assert len(seen.poses(0xFF)) == pieces + 1


def test_building_and_destroying_for_ever_takes_no_more_room(show):
    seen, sizes = show("."), []
    for _ in range(4):
        for x in range(8):
            wall = seen.match.spawn("wall", 0, (x, 3))
            seen.frame()
            seen.match.damage(wall, 10)
            seen.frame(0.5)
        sizes.append((seen.draw_list.batch.length, len(seen.draw_list.batch.flags)))
    assert sizes[1] == sizes[3]
