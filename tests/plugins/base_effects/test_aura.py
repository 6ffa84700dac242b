import pytest

LEGEND = {"r": "rig", "c": "cannon"}


@pytest.fixture
def aura(workshop, write):
    def aura(board, more="", to='radius = 2, side = "ally", roles = ["fires"]'):
        write("statuses/drilled", "seconds = 1\nmodifiers.reload.times = 0.5")
        write("buildings/rig", f'[behaviours.aura]\nstatus = "drilled"\nto = {{ {to} }}\n{more}')
        return workshop.lay_out(board, LEGEND)

    return aura


def drilled(arena, seconds=0.1):
    arena.run(seconds)
    return [entity.tile[0] for entity in arena.match.entities if entity.statuses]


def test_an_aura_follows_what_comes_goes_and_changes_hands(aura):
    arena = aura("c . r C . c")
    match = arena.match
    assert drilled(arena, 5) == [0]
    match.spawn("cannon", 0, (4, 0))
    assert drilled(arena) == [0, 4]
    match.transfer(arena["r"], 1)
    assert drilled(arena) == [3]
    arena.check_conformance(1)
    match.remove(arena["r"])
    assert drilled(arena) == []


def test_an_aura_stops_while_its_bearer_does_not_work(aura):
    arena = aura("c r")
    arena.match.stun(arena["r"], 2)
    assert (drilled(arena, 1), drilled(arena, 1.1)) == ([], [0])


def test_two_auras_count_once_and_either_keeps_the_status_up(aura):
    arena = aura("r c r")
    assert (drilled(arena), len(arena["c"].statuses)) == ([1], 1)
    arena.match.remove(arena["r"])
    assert drilled(arena) == [1]


def test_an_aura_keeps_testing_its_conditions(aura):
    arena = aura("c r c", to="radius = 1, when.health_below = 0.5")
    assert drilled(arena) == []
    arena.match.damage(arena["c"], 30)
    assert drilled(arena, 1) == [0]


def test_a_quiet_aura_costs_no_work(aura):
    arena = aura("c r")
    arena.run(1)
    arena.match.spawn("wall", 0, (12, 12))
    assert arena.match.state.schedule.next_tick() is None


def test_a_save_that_narrows_or_removes_an_aura_takes_the_status_back(aura, write):
    arena = aura("c c r")
    assert drilled(arena) == [0, 1]
    write("buildings/rig", 'behaviours.aura = { status = "drilled", to.radius = 1 }')
    arena.reload()
    assert drilled(arena) == [1]
    write("buildings/rig")
    arena.reload()
    assert drilled(arena) == []
