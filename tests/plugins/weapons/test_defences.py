import pytest
from hypothesis import given
from hypothesis import strategies as st

from cannonade_core.api import Arc, Beam, Dome, Downed, Landed, Shot
from cannonade_weapons import Shield
from cannonade_weapons.interception import enters_box, enters_dome

LEGEND = {"c": "cannon", "f": "flak22", "d": "shield22", "s": "supply"}
FLAK = """
    ..................FF...................
    c...............1.FFS.................3
"""
SHIELD = FLAK.replace("F", "D")


def lob(arena, target="1", flight=30, height=0, damage=10, gun="c"):
    arc = Arc(flight, height)
    return arena.match.launch("shell", arena[gun], arena.tile(target), damage, arc)


def test_flak_downs_a_shell_as_it_comes_within_four_tiles(workshop):
    arena = workshop.lay_out(FLAK, LEGEND)
    lob(arena, flight=16)
    arena.run_until(lambda: not arena.match.shots)
    assert arena.match.tick == 15
    assert arena.events(Downed)[0].at[0] == pytest.approx(15)
    assert arena.match.seats[1].statistics == {"intercepted": 1}
    assert arena.events(Beam)[0].style == "tracer"
    assert not arena.events(Landed)


def test_flak_takes_the_oldest_shell_and_then_needs_two_seconds(workshop):
    arena = workshop.lay_out(FLAK, LEGEND)
    first, second = lob(arena, flight=16), lob(arena, flight=16)
    early, late = lob(arena, flight=74), lob(arena, flight=75)
    arena.run(3)
    assert [event.shot for event in arena.events(Downed)] == [first.id, late.id]
    assert [event.shot for event in arena.events(Landed)] == [second.id, early.id]


def test_flak_never_wastes_a_salvo_on_a_shell_that_is_already_down(workshop):
    arena = workshop.lay_out(FLAK, LEGEND)
    arena.match.spawn("supply", 1, (20, 2))
    twin = arena.match.spawn("flak22", 1, (18, 2))
    lob(arena, flight=16)
    lob(arena, flight=40)
    arena.run(2)
    assert [event.by for event in arena.events(Downed)] == [arena["F"].id, twin.id]


def test_flak_cannot_reach_above_height_six(workshop):
    arena = workshop.lay_out(FLAK, LEGEND)
    high, low = lob(arena, "3", height=6.5), lob(arena, "3", height=5)
    arena.run(2)
    assert [event.shot for event in arena.events(Landed)] == [high.id]
    assert [event.shot for event in arena.events(Downed)] == [low.id]


@pytest.mark.parametrize("board", [FLAK, SHIELD], ids=["flak", "shield"])
def test_a_shell_that_crosses_in_less_than_a_tick_cannot_slip_through(workshop, board):
    arena = workshop.lay_out(board, LEGEND)
    lob(arena, "3", flight=1)
    arena.run(1)
    assert len(arena.events(Downed)) == 1
    assert not arena.events(Landed)


@pytest.mark.parametrize("board", [FLAK, SHIELD], ids=["flak", "shield"])
@pytest.mark.parametrize("why", ["own", "allied", "unsupplied", "not interceptable"])
def test_a_defence_lets_a_shell_pass(workshop, board, why):
    if why == "not interceptable":
        workshop.write("patches/base/projectiles/shell.toml", "interceptable = false")
    arena = workshop.lay_out(board, LEGEND)
    if why == "own":
        arena.match.transfer(arena["c"], 1)
    elif why == "allied":
        arena.match.seats[1].team = arena.match.seats[0].team
    elif why == "unsupplied":
        arena.match.remove(arena["S"])
    lob(arena)
    arena.run(2)
    assert len(arena.events(Landed)) == 1


def charge(arena):
    return arena["D"].behaviour(Shield).charge(arena["D"], arena.match)


def test_a_shield_loses_the_damage_that_it_swallows_and_regains_it(workshop):
    arena = workshop.lay_out(SHIELD, LEGEND)
    lob(arena), lob(arena)
    arena.run_until(lambda: not arena.match.shots)
    assert charge(arena) == 11
    assert Dome(arena["D"].id, 7, 11 / 31) in arena.match.marks()
    arena.run(2)
    assert charge(arena) == 26.5
    arena.run(2)
    assert charge(arena) == 31
    assert arena.match.seats[1].statistics == {"absorbed": 2}


def test_an_emptied_shield_is_off_for_four_seconds_and_returns_with_one(workshop):
    arena = workshop.lay_out(SHIELD, LEGEND)
    for _ in range(5):
        lob(arena)
    arena.run_until(lambda: arena.events(Downed))
    emptied = arena.match.tick
    arena.run_until(lambda: charge(arena) > 0)
    assert (len(arena.events(Downed)), len(arena.events(Landed))) == (4, 1)
    assert (arena.match.tick - emptied, charge(arena)) == (120, 1)
    lob(arena, flight=5, damage=500)
    arena.run(1)
    assert len(arena.events(Downed)) == 5


def test_a_shell_flies_over_a_dome(workshop):
    arena = workshop.lay_out(SHIELD, LEGEND)
    lob(arena, "3", height=9)
    arena.run(2)
    assert len(arena.events(Landed)) == 1


def test_defences_play_alike_in_copies_and_across_reloads(workshop):
    arena = workshop.lay_out(SHIELD, LEGEND)
    arena.match.spawn("flak22", 1, (8, 2))
    arena.match.spawn("supply", 1, (8, 5))
    for flight in range(10, 200, 9):
        lob(arena, flight=flight)
    arena.check_conformance(8)


places = st.tuples(st.floats(-20, 20), st.floats(0, 9), st.floats(-20, 20))


@given(places, places, st.floats(0, 25), st.integers(1, 90), st.floats(0, 1))
def test_crossings_agree_with_sampling_the_flight(start, end, height, flight, late):
    shot = Shot(1, None, 0, None, 1, (0, 0), start, end, 0, flight, flight, height)
    since = late * flight

    def in_box(point, slack):
        return max(abs(point[0]), abs(point[2])) <= 4 + slack and point[1] < 6 + slack

    def in_dome(point, slack):
        return sum(value * value for value in point) ** 0.5 <= 7 + slack

    times = [since + (flight - since) * step / 400 for step in range(401)]
    centre = (0, 0, 0)
    for met, inside in (
        (enters_box(shot, since, centre, 4, 6), in_box),
        (enters_dome(shot, since, centre, 7), in_dome),
    ):
        sampled = next((time for time in times if inside(shot.position(time), -0.03)), None)
        if sampled is not None:
            assert met is not None
            assert met <= sampled + 1e-6
        if met is not None:
            assert inside(shot.position(met), 0.03)
