import pytest

from cannonade_core.api import Removed

LEGEND = {"s": "soldier", "c": "cannon", "r": "rig"}


@pytest.fixture
def soldier(write):
    def soldier(more="", to='side = "enemy", roles = ["fires"]'):
        walker = f"[behaviours.walker]\nspeed = 5\ndamage = 10\nreload = 0.2\nto = {{ {to} }}"
        write("units/soldier", f"{walker}\n{more}")

    return soldier


def test_it_goes_round_walls_and_water_and_attacks(workshop, soldier):
    soldier()
    arena = workshop.lay_out(". . . . .\n. . ~ . .\n. . % . .\ns . % . C", LEGEND)
    arena.run(0.5)
    arena.check_conformance(4)
    arena.run(4)
    assert [event.definition for event in arena.events(Removed)] == ["base:cannon"]


def test_with_no_way_round_it_breaks_through_once(workshop, soldier):
    soldier()
    arena = workshop.lay_out("% % % % .\n. . . % .\nC . . % s", LEGEND)
    arena.run(4)
    assert [event.definition for event in arena.events(Removed)] == ["base:wall", "base:cannon"]


@pytest.mark.parametrize(
    ("over", "destroyed"),
    [("land", []), ("both", ["base:wall", "base:cannon"]), ("air", ["base:cannon"])],
)
def test_it_can_wade_or_fly(workshop, soldier, over, destroyed):
    soldier(f'over = "{over}"')
    arena = workshop.lay_out("~ ~ ~ ~ ~ .\n% % % % ~ .\nC . . % ~ s", LEGEND)
    arena.run(4)
    assert [event.definition for event in arena.events(Removed)] == destroyed


def test_a_file_of_them_all_get_there(workshop, soldier):
    soldier('[behaviours.trigger]\non = "arrived"\neffects.count.name = "in"\neffects.destroy = {}')
    arena = workshop.lay_out("s s ~ . .\ns s ~ . .\ns s . . R", {**LEGEND, "r": "cannon"})
    arena["R"].health = 1000
    arena.run(10)
    assert arena.match.counter(0, "in") == 6


def test_a_boat_sails_to_the_shore(workshop, soldier):
    soldier(
        'over = "water"\n[behaviours.trigger]\non = "arrived"\neffects.spawn.building = "wall"',
        'tiles = "shore"',
    )
    arena = workshop.lay_out("\n".join(["~ ~ ~ ~ ~ ."] * 9), LEGEND)
    boat = arena.match.spawn_unit("soldier", 0, (0, 0))
    arena.run(3)
    assert boat.tile == (4, 0)
    assert arena[5, 0].definition.id == "base:wall"


def test_a_unit_sets_off_what_it_touches_and_takes_an_aura_as_it_passes(workshop, soldier, write):
    soldier()
    write("statuses/mired", "modifiers.speed.times = 0.5")
    write(
        "buildings/rig",
        """
        behaviours.aura = { status = "mired", to.radius = 1 }
        [behaviours.trigger]
        on = "touched"
        once = true
        effects.damage = { amount = 3, to.around = "other" }
    """,
    )
    arena = workshop.lay_out(". . . . R . . . . .\ns . . . . . . . . C", LEGEND)
    unit = arena["s"]
    arena.run_until(lambda: unit.statuses, 2)
    arena.run_until(lambda: not unit.statuses, 3)
    assert (unit.health, unit.tile[0] >= 6) == (7, True)


def test_a_blocking_unit_keeps_its_tile_from_being_built_on(workshop, soldier):
    soldier("blocks = true")
    arena = workshop.lay_out("s . . . . . . . C", LEGEND)
    match, unit = arena.match, arena["s"]
    arena.run(0.5)
    taken = [x for x in range(8) if not match.board.vacant(match.tick)[x, 0]]
    assert taken == [unit.tile[0]] != [0]
    match.remove(unit)
    assert match.board.vacant(match.tick)[:8, 0].all()


def test_a_faster_walker_catches_one_that_walks_away(workshop, write):
    write("units/hare", 'tags = ["hare"]\n[behaviours.walker]\nspeed = 2\nto.roles = ["fires"]')
    write("units/hound", '[behaviours.walker]\nspeed = 3\ndamage = 10\nto.tags = ["hare"]')
    arena = workshop.lay_out(
        "D . . h" + " ." * 24 + " c", {"d": "hound", "h": "hare", "c": "cannon"}
    )
    hare = arena["h"]
    arena.run(5)
    assert not hare.alive


def test_a_walker_without_a_goal_sets_out_within_a_second_of_getting_one(workshop, write):
    write("units/hound", '[behaviours.walker]\nspeed = 3\nto.roles = ["fires"]')
    arena = workshop.lay_out("d . . . . . .", {"d": "hound"})
    hound = arena["d"]
    arena.run(0.5)
    arena.match.spawn("base:cannon", 1, (6, 0))
    arena.run(1)
    assert hound.tile != (0, 0)
