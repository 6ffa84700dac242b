from math import pi

import pytest

from cannonade_arcade.render.gl import vertex_batch
from cannonade_arcade.render.scene.match_scene import MatchScene
from cannonade_arcade.render.team_colours import colours_of
from cannonade_arcade.render.terrain.shoreline import MARGIN
from cannonade_core.api import (
    Prop,
    Terrain,
)
from cannonade_core.formats.theme import ThemeDef

FORT = """
    # # # # # . . . . .
    # . . . # . . . . .
    # c . . # . . . 1 .
    # . . . # . . . . .
    # # # # # . . . ~ ~
"""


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
