import pytest

from cannonade_core.api import Cause, Subject

LEGEND = {"r": "rig", "s": "soldier", "c": "cannon"}


@pytest.mark.parametrize(
    ("distance", "before", "after"),
    [
        (2, "r S . . .", "r . . S ."),
        (9, "r S . % .", "r . S % ."),
        (9, "r S . ~ .", "r . S ~ ."),
        (-9, "r . . . S", "r S . . ."),
        (-9, "r S . . S", "r S S . ."),
        (1, "r C .", "r C ."),
        (1, ". . .\n. S .\nr . .", ". . S\n. . .\nr . ."),
        (1, ". % .\n. S %\nr . .", ". % .\n. S %\nr . ."),
    ],
)
def test_units_slide_until_something_is_in_the_way(workshop, rig, distance, before, after):
    rig(f"every = 1\neffects.push = {{ distance = {distance}, to.radius = 9 }}")
    arena = workshop.lay_out(before, LEGEND)
    arena.run(1.5)
    arena.assert_board(after)


def test_a_walker_that_is_hit_goes_back_and_then_walks_on_step_by_step(workshop, write):
    write("units/soldier", 'health = 99\nbehaviours.walker.to.side = "enemy"')
    write("projectiles/gust", 'extends = "shell"\neffects.push.distance = 4')
    arena = workshop.lay_out("c . . . . . S", LEGEND)
    soldier = arena["S"]
    arena.run(2.1)
    gust = arena.match.catalog.entries["projectiles"]["test:gust"]
    arena.match.run_effects(
        gust.effects, Cause(Subject.of(arena["c"], 0), None, (4, 0), (soldier.id,))
    )
    path = []
    for _ in range(4):
        arena.run(0.9)
        path.append(soldier.tile[0])
    assert path == [8, 7, 6, 5]
