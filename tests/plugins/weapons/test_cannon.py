import pytest

from cannonade_core.api import Landed, Ring, Role
from cannonade_weapons import Cannon

GUNS = {"c": "cannon", "h": "cannon22a", "k": "castle"}


def shell(arena, gun, target):
    """Fire as soon as the gun is loaded, and wait for the landing."""
    arena.run_until(lambda: arena.match.can_fire(arena[gun]))
    arena.fire(gun, target)
    arena.run_until(lambda: not arena.match.shots)


@pytest.mark.parametrize(
    ("arc", "away", "flight"), [("flat", 16, 22), ("flat", 62, 104), ("steep", 16, 175)]
)
def test_flight_time_follows_from_range_and_gravity(arc, away, flight):
    assert Cannon(arc=arc).flight(away).ticks == flight


def test_the_top_of_the_parabola_is_g_t_squared_over_eight():
    assert Cannon().flight(65).height == pytest.approx(65 / 4)


def test_a_copy_with_other_numbers_has_their_firepower():
    cannon = Cannon(damage=10)
    assert cannon.firepower().damage == 10
    assert cannon.model_copy(update={"damage": 3}).firepower().damage == 3


def test_a_shell_lands_when_its_flight_is_over(workshop):
    arena = workshop.lay_out("c" + "." * 15 + "%", GUNS)
    arena.fire("c", "%")
    arena.match.advance(21)
    assert arena["%"].alive
    arena.match.advance(1)
    assert not arena["%"].alive


def test_a_gun_reloads_in_two_seconds_and_shows_it(workshop):
    arena = workshop.lay_out("c . . 1", GUNS)
    arena.fire("c", "1")
    arena.run(1)
    assert Ring(arena["c"].id, 0.5) in arena.match.marks()
    arena.run_until(lambda: arena.match.can_fire(arena["c"]))
    assert arena.match.tick == 60


@pytest.mark.parametrize(("hits", "reload"), [(1, 90), (2, 135), (3, 203)])
def test_each_hit_survived_slows_the_reload_by_half(workshop, hits, reload):
    arena = workshop.lay_out("c . . 1", GUNS)
    for _ in range(hits):
        arena.match.damage(arena["c"], 10)
    arena.fire("c", "1")
    arena.run_until(lambda: arena.match.can_fire(arena["c"]))
    assert arena.match.tick == reload


def test_range_is_euclidean_and_has_a_minimum(workshop):
    workshop.write("patches/base/buildings/cannon.toml", "behaviours.cannon.max_range = 5")
    arena = workshop.lay_out("c", GUNS)
    reaches = {t: arena.match.can_fire(arena["c"], t) for t in [(0, 0), (1, 0), (3, 4), (4, 4)]}
    assert reaches == {(0, 0): False, (1, 0): True, (3, 4): True, (4, 4): False}


def test_a_minimum_range_beyond_the_maximum_is_an_error(workshop):
    workshop.write("patches/base/buildings/cannon.toml", "behaviours.cannon.min_range = 70")
    assert ["min_range, 70" in problem.message for problem in workshop.problems()] == [True]


@pytest.mark.parametrize(
    ("gun", "target", "shells"), [("c", "C", 4), ("c", "H", 8), ("c", "K", 12), ("h", "K", 3)]
)
def test_shells_to_destroy(workshop, gun, target, shells):
    arena = workshop.lay_out(
        """
        . . . . . . . K K K
        h h . . H H . K K K
        h h c C H H . K K K
        """,
        GUNS,
    )
    for _ in range(shells):
        assert arena[target].alive
        shell(arena, gun, target)
    assert not arena[target].alive


def test_a_shell_hits_its_own_side_too_and_that_is_no_hit(workshop):
    arena = workshop.lay_out("c . # %", GUNS)
    shell(arena, "c", "#")
    shell(arena, "c", "%")
    assert arena.match.seats[0].statistics == {"shots": 2, "hits": 1, "walls_lost": 1}


def test_a_storey_soaks_one_whole_hit_of_any_size(workshop):
    arena = workshop.lay_out("h h . .\nh h . %", GUNS)
    arena.match.stack(arena["%"])
    shell(arena, "h", "%")
    assert (arena["%"].storeys, arena["%"].health) == (0, 10)
    shell(arena, "h", "%")
    assert not arena["%"].alive


def test_ground_damage_adds_up_to_three_crater_stages(workshop):
    arena = workshop.lay_out("c . 1", GUNS)
    stages = []
    for _ in range(6):
        shell(arena, "c", "1")
        stages.append(arena.match.board.craters()[2, 0])
    assert stages == [1, 1, 2, 2, 3, 3]


def test_a_killing_blow_scars_the_tiles_that_it_frees_and_building_heals_them(workshop):
    arena = workshop.lay_out("h h . .\nh h . %", GUNS)
    shell(arena, "h", "%")
    assert arena.match.board.craters()[3, 0] == 2
    arena.match.spawn("wall", 1, (3, 0))
    assert arena.match.board.craters()[3, 0] == 0


def test_water_never_scars(workshop):
    arena = workshop.lay_out("c . ~", GUNS)
    shell(arena, "c", (2, 0))
    assert not arena.match.board.craters().any()


def test_a_shell_clears_rocks_and_leaves_no_mark_on_a_mountain(workshop):
    arena = workshop.lay_out("c . * * ^", {**GUNS, "*": "rocks", "^": "mountain"})
    shell(arena, "c", "*")
    shell(arena, "c", "^")
    arena.assert_board("c . . * ^")
    assert Role.IMMUNE in arena["^"].roles


def test_splash_hits_every_tile_of_its_square_but_a_big_building_once(workshop):
    workshop.write("patches/base/projectiles/shell.toml", "splash_range = 1")
    arena = workshop.lay_out(
        """
        . . % % % % %
        . . % % H H %
        c . % % H H %
        """,
        GUNS,
    )
    shell(arena, "c", (4, 1))
    arena.assert_board(
        """
        . . % . . . %
        . . % . H H %
        c . % . H H %
        """
    )
    assert arena["H"].health == 70
    assert len(arena.events(Landed)[0].struck) == 6
