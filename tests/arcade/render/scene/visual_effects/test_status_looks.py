from math import pi

import pytest

from cannonade_arcade.render import Cursor
from cannonade_arcade.render.gl import vertex_batch
from cannonade_core.api import Preview

LEGEND = {"c": "cannon", "d": "drum", "s": "soldier"}


@pytest.fixture(autouse=True)
def entries(workshop):
    workshop.write("statuses/cold.toml", 'name = "C"\ntint = "#0000ff"\nparticles = "sparkle"')
    aura = 'status = "cold"\nto = { radius = 2, roles = ["fires"] }'
    workshop.write("buildings/drum.toml", f'name = "Drum"\n[behaviours.aura]\n{aura}')
    walker = 'speed = 3\ndamage = 1\nto = { side = "enemy" }'
    workshop.write("units/soldier.toml", f'name = "Soldier"\n[behaviours.walker]\n{walker}')


def test_a_status_dyes_its_bearer_and_does_not_build_it_again(show):
    seen = show("c", LEGEND)
    allocation = seen.instance("c")._allocation
    plain = seen.part("c", "barrel")[1][vertex_batch.EMBLEM]
    seen.match.apply_status(seen.arena["c"], "cold", seconds=1)
    seen.run(0.5)
    dyed = int(seen.part("c", "barrel")[1][vertex_batch.EMBLEM])
    assert (dyed & 15, dyed >> 4) == (plain, 0b1_00000_00000_11111)
    assert len(seen.draw_list.particles.rows)
    seen.run(1)
    assert seen.part("c", "barrel")[1][vertex_batch.EMBLEM] == plain
    assert seen.instance("c")._allocation is allocation


def test_an_aura_shows_its_reach_under_the_ghost_and_when_pointed_at(show):
    seen = show("d . c . . . . c", LEGEND)

    def squares(cursor):
        seen.frame(cursors=[cursor])
        return {(row[0], row[3]) for row in seen.draw_list.decals}

    before = seen.match.state_hash()
    assert {(0.5, 2.5), (2.5, 0.5)} <= squares(Cursor(0, (0, 0)))
    ghost = squares(Cursor(0, (5, 0), Preview(((5, 0),), building="test:drum")))
    assert {(5.5, 2.5), (7.5, 0.5)} <= ghost
    assert (2.5, 0.5) not in ghost
    assert seen.match.state_hash() == before


def test_a_walker_faces_its_way_and_lunges_at_what_it_strikes(show):
    seen = show("s . . C", LEGEND)
    seen.run(0.55)
    soldier = seen.instance("s")
    assert soldier.pose.yaw == pytest.approx(pi / 2, abs=0.05)
    seen.run(0.3)
    assert soldier.pose.place[0] > 2.6


def test_a_gun_on_loan_shows_its_new_owner_and_then_its_old_one(show):
    seen = show("c", LEGEND)
    seen.match.transfer(seen.arena["c"], 1, seconds=1)
    seen.run(0.5)
    assert seen.instance("c").pose.seat == 1
    seen.run(1)
    assert seen.instance("c").pose.seat == 0
