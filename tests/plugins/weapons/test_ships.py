from itertools import pairwise

from cannonade_core.api import Activity, Arc, Landed, Terrain, steps

HARBOUR = """
    ~~~~~~~~
    ~~~~~~~~
    ........
    ########
    ########
    ########
    c.......
"""


def harbour(workshop, seed=0):
    arena = workshop.lay_out(HARBOUR, {"c": "cannon"}, seed=seed)
    return arena, arena.match.spawn_unit("ship", None, (3, 6))


def test_a_ship_sails_a_tile_in_two_and_a_half_seconds_and_then_pauses(workshop):
    arena, ship = harbour(workshop)
    trips = []
    for _ in range(12):
        before, last = ship.tile, ship.motion
        arena.run_until(lambda last=last: ship.motion is not last)
        assert steps(before, ship.tile) == 1
        assert arena.match.board.terrain[ship.tile] == Terrain.WATER
        trips.append(ship.motion)
    assert {trip.arrives - trip.departs for trip in trips} == {75}
    assert all(15 <= b.departs - a.arrives <= 60 for a, b in pairwise(trips))


def test_a_loaded_ship_fires_at_a_wall_six_times_in_ten(workshop):
    workshop.write("patches/base/units/ship.toml", "behaviours.cannon.damage = 0")
    arena, _ = harbour(workshop)
    arena.run(1500)
    landings = arena.events(Landed)
    assert 0.53 < len(landings) / (1500 / 3.75) < 0.67
    assert {landing.tile[1] for landing in landings} == {1, 2, 3}


def test_a_ship_acts_only_in_battle(workshop):
    arena, ship = harbour(workshop)
    arena.match.begin_phase("walls", Activity.BUILD, 1, None)
    arena.run(30)
    assert (ship.motion, arena.events(Landed)) == (None, [])
    arena.match.begin_phase("battle", Activity.BATTLE, 1, None)
    arena.run(30)
    assert arena.events(Landed)


def test_one_shell_sinks_a_ship_where_it_is_when_the_shell_lands(workshop):
    arena, ship = harbour(workshop)
    arena.run_until(lambda: ship.motion)
    arena.match.launch("shell", arena["c"], ship.tile, 10, Arc(10))
    arena.run(1)
    assert ship.alive
    arena.match.launch("shell", arena["c"], ship.tile, 10, Arc(30))
    arena.run(1)
    assert not ship.alive
