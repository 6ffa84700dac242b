from cannonade_core.api import Badge, Text

LEGEND = {"f": "flak22", "s": "supply", "r": "rocket_station"}


def working(arena, *xs):
    return [arena.match.working(arena[x, 0]) for x in xs]


def test_supply_goes_to_the_oldest_first_and_one_left_short_shows_why(workshop):
    arena = workshop.lay_out("ffff.\nffffs", LEGEND)
    assert working(arena, 0, 2) == [True, False]
    why = Text("No {resource}", resource=Text("supply"))
    assert Badge(arena[2, 0].id, why) in arena.match.marks()
    arena.match.remove(arena[0, 0])
    assert working(arena, 2) == [True]


def test_one_left_short_takes_nothing(workshop):
    arena = workshop.lay_out("rrr....\nrrrff..\nrrrffss", LEGEND)
    assert working(arena, 0, 3) == [False, True]
    assert arena.match.spare(0) == {"supply": 4}


def test_each_seat_has_its_own_pool(workshop):
    arena = workshop.lay_out("ff.\nffS", LEGEND)
    assert working(arena, 0) == [False]
    arena.match.transfer(arena["S"], 0)
    assert working(arena, 0) == [True]


def test_a_mod_may_invent_resources_and_chain_them_in_any_order(workshop):
    workshop.write("buildings/gun.toml", 'name = "Gun"\nconsumes.powder = 1')
    workshop.write("buildings/mill.toml", 'name = "Mill"\nconsumes.coal = 2\nproduces.powder = 1')
    workshop.write("buildings/pit.toml", 'name = "Pit"\nproduces.coal = 2')
    arena = workshop.lay_out("gmp", {"g": "gun", "m": "mill", "p": "pit"})
    assert working(arena, 0, 1) == [True, True]
    arena.match.remove(arena["p"])
    assert (arena["g"].lacks, arena["m"].lacks) == ("powder", "coal")
