import pytest

from cannonade_core.api import Arc, Badge, Hide, Landed, Terrain, Text, steps

LEGEND = {"m": "cannon22b", "r": "rocket_station", "s": "supply33", "c": "cannon"}
RANGE = """
    sss...............
    sss...............
    sss...............
    mm..............1.
    mm................
    ..................
    ..................
"""
SILO = """
    sssrrr......
    sssrrr......
    sssrrr.1.%.C
"""


def test_a_cluster_bomb_becomes_five_shards_at_seven_tenths_of_its_flight(workshop):
    arena = workshop.lay_out(RANGE, LEGEND)
    arena.fire("m", "1")
    (bomb,) = arena.match.shots.values()
    arena.run_until(lambda: bomb.id not in arena.match.shots)
    shards = list(arena.match.shots.values())
    assert arena.match.tick == round(0.7 * bomb.arrives)
    assert [shard.definition.id for shard in shards] == ["base:cluster_shard"] * 5
    assert len({shard.target for shard in shards}) == 5
    assert all(steps(shard.target, arena.tile("1")) <= 2 for shard in shards)
    assert not arena.events(Landed)


def test_a_shard_flies_straight_at_five_tiles_a_second(workshop):
    arena = workshop.lay_out("c" + "." * 19 + "1", LEGEND)
    shard = arena.match.launch("cluster_shard", arena["c"], arena.tile("1"), 10, Arc(7, 3))
    assert (shard.arrives, shard.height) == (120, 0)


def test_a_shard_burns_its_tiles_for_three_seconds_and_stuns_guns_for_two(workshop):
    arena = workshop.lay_out("....\nc.1C\n....", LEGEND)
    match = arena.match
    match.launch("cluster_shard", arena["c"], arena.tile("1"), 10, Arc(7, 3))
    arena.run_until(lambda: not match.shots)
    landed = match.tick
    assert (match.board.burning == landed + 90).sum() == 9
    assert Badge(arena["C"].id, Text("Silenced")) in match.marks()
    arena.run_until(lambda: match.can_fire(arena["C"]))
    assert match.tick == landed + 60
    arena.run_until(lambda: match.board.vacant(match.tick)[arena.tile("1")])
    assert match.tick == landed + 90


def test_a_bomb_that_breaks_into_itself_is_an_error(workshop):
    workshop.write("patches/base/projectiles/cluster_bomb.toml", 'flight.shard = "cluster_bomb"')
    assert ["for ever" in problem.message for problem in workshop.problems()] == [True]


def test_a_rocket_station_is_loaded_after_three_seconds_and_then_every_five(workshop):
    arena = workshop.lay_out(SILO, LEGEND)
    assert Hide(arena["r"].id, "rocket") in arena.match.marks()
    loaded = []
    for _ in range(2):
        arena.run_until(lambda: arena.match.can_fire(arena["r"]))
        loaded.append(arena.match.tick)
        arena.fire("r", "1")
    assert loaded == [90, 240]


def test_a_rocket_climbs_to_height_twenty(workshop):
    arena = workshop.lay_out(SILO, LEGEND)
    arena.run(3)
    arena.fire("r", "1")
    (rocket,) = arena.match.shots.values()
    assert rocket.arrives - rocket.departs == 200
    assert rocket.position(rocket.departs + 100)[1] == pytest.approx(20, abs=0.6)


@pytest.mark.parametrize(("target", "row"), [("1", "._.%.C"), ("%", "..._.C"), ("C", "...%.C")])
def test_a_rocket_makes_a_hole_and_takes_a_wall_but_no_other_building(workshop, target, row):
    arena = workshop.lay_out(SILO, LEGEND)
    arena.match.stack(arena["%"])
    arena.run(3)
    arena.fire("r", target)
    arena.run(10)
    assert arena.draw().replace(" ", "").endswith(row)
    hole = arena.match.board.terrain[arena.tile(target)] == Terrain.HOLE
    assert hole == (target != "C")
    assert not arena.match.fits("wall", arena.tile(target))


def test_a_chain_of_cluster_shells_that_would_swamp_a_match_is_refused_at_its_count(workshop):
    for name, shard in (("a", "b"), ("b", "c"), ("c", "d"), ("d", "shell")):
        flight = f'[flight]\nkind = "cluster"\nshard = "{shard}"\ncount = 100'
        workshop.write(f"projectiles/{name}.toml", f'name = "Link"\n{flight}')
    refused = [p for p in workshop.problems() if "one shot would become" in p.message]
    assert {(p.file.rpartition("/")[2], p.excerpt) for p in refused} == {
        ("a.toml", "count = 100"),
        ("b.toml", "count = 100"),
    }


def test_a_rocket_leaves_holes_as_wide_as_its_splash(workshop):
    workshop.write("patches/base/projectiles/rocket.toml", "splash_range = 1")
    arena = workshop.lay_out("c....\n..%%%\n...1.\n.....", {"c": "cannon"})
    arena.match.launch("rocket", arena["c"], arena.tile("1"), 0, Arc(1))
    arena.run(10)
    arena.assert_board("c....\n..___\n..___\n..___")
