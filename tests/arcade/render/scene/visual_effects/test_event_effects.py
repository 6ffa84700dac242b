from math import atan2, pi

import pytest

from cannonade_arcade.render.gl import vertex_batch
from cannonade_arcade.render.gl.draw_list import ParticleKind
from cannonade_arcade.render.team_colours import colours_of
from cannonade_core.api import (
    Aim,
    Beam,
    Burst,
    Terrain,
)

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
